//! Scoring predictions of a data set's cells.

use super::dataset::{Dataset, check_length};
use crate::Result;
use crate::numerics::math::log;
use crate::numerics::random::{Random, stream};
use crate::settings::{Value, number};

/// Predictions are kept this far from certainty, so that one mistake cannot cost without limit.
pub(crate) const MIN_PROBABILITY: f64 = 1e-6;

impl Dataset {
    /// Hides a share of the cells. Returns the data without them, and those cells alone.
    pub fn split_cells(&self, share: f64, seed: u32) -> Result<(Self, Self)> {
        number(0.0, 1.0).check("share", &Value::Number(share))?;
        let (mut kept, mut random) = (self.values(), Random::new(seed, stream::SPLIT));
        let take = |x: &mut f32| if random.chance(share) { std::mem::replace(x, f32::NAN) } else { f32::NAN };
        let held_out: Vec<f32> = kept.iter_mut().map(take).collect();
        Ok((
            Self::from_values(&kept, self.rows(), self.columns())?,
            Self::from_values(&held_out, self.rows(), self.columns())?,
        ))
    }

    /// The mean of `score(x, p)` over the observed cells.
    fn mean_score(&self, prediction: &[f32], score: impl Fn(f64, f64) -> f64) -> Result<f64> {
        check_length(prediction.len(), self.rows() * self.columns(), "values", self.rows(), self.columns())?;
        let mut total = 0.0;
        for (row, predicted) in prediction.chunks(self.columns()).enumerate() {
            for (column, &p) in predicted.iter().enumerate() {
                total += self.cell(row, column).map_or(0.0, |x| score(x.into(), p.into()));
            }
        }
        Ok(total / (prediction.len() - self.missing_cells()).max(1) as f64)
    }

    /// The share of cells that `prediction` puts on the wrong side of one half. A tie or a NaN in
    /// the prediction is wrong, and cells missing from this data set are left out.
    pub fn error_rate(&self, prediction: &[f32]) -> Result<f64> {
        self.mean_score(prediction, |x, p| 1.0 - f64::from(if x > 0.5 { p > 0.5 } else { p < 0.5 }))
    }

    /// The mean log probability that `prediction` gives to an observed cell, in nats.
    pub fn log_score(&self, prediction: &[f32]) -> Result<f64> {
        self.mean_score(prediction, log_score_of_cell)
    }
}

/// The log probability of the cell x, given that p was predicted.
pub(crate) fn log_score_of_cell(x: f64, p: f64) -> f64 {
    x * log(p.max(MIN_PROBABILITY)) + (1.0 - x) * log((1.0 - p).max(MIN_PROBABILITY))
}
