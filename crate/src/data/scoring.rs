//! Scoring predictions of a data set's cells.

use super::dataset::{Dataset, check_length};
use crate::Result;
use crate::numerics::math::{argmax, log};
use crate::numerics::random::{Random, stream};
use crate::settings::{Value, number};

/// Predictions are kept this far from certainty, so that one mistake cannot cost without limit.
pub(crate) const MIN_PROBABILITY: f64 = 1e-6;

impl Dataset {
    /// Hides a share of the cells, and of whole questions. Returns the data without them, and those cells alone.
    pub fn split_cells(&self, share: f64, seed: u32) -> Result<(Self, Self)> {
        number(0.0, 1.0).check("share", &Value::Number(share))?;
        let (mut kept, mut random, variables) =
            (self.values(), Random::new(seed, stream::SPLIT), self.variables());
        let mut held_out = vec![f32::NAN; kept.len()];
        for (kept, held_out) in kept.chunks_mut(self.columns()).zip(held_out.chunks_mut(self.columns())) {
            for variable in variables.iter().filter(|_| random.chance(share)) {
                kept[variable.clone()].swap_with_slice(&mut held_out[variable.clone()]);
            }
        }
        let table = |values| Self::from_vec(values, self.rows(), self.columns());
        Ok((
            table(kept)?.with_checked_header(self.header.clone()),
            table(held_out)?.with_checked_header(self.header.clone()),
        ))
    }

    /// The mean of `score(cells, predictions, is a question)` over the observed variables.
    fn mean_score(&self, prediction: &[f32], score: fn(&[f32], &[f32], bool) -> f64) -> Result<f64> {
        check_length(prediction.len(), self.rows() * self.columns(), "values", self.rows(), self.columns())?;
        let (mut total, mut cells, variables) = (0.0, Vec::new(), self.variables());
        for (row, predicted) in prediction.chunks(self.columns()).enumerate() {
            for variable in &variables {
                cells.clear();
                cells.extend(variable.clone().filter_map(|column| self.cell(row, column)));
                if !cells.is_empty() {
                    total += score(
                        &cells,
                        &predicted[variable.clone()],
                        self.question_of(variable.start).is_some(),
                    );
                }
            }
        }
        Ok(total / self.observed_variables().max(1) as f64)
    }

    /// The share of cells that `prediction` puts on the wrong side of one half. A question counts as one cell,
    /// which is right if its answer has the highest prediction. A tie or a NaN in the prediction is wrong, and
    /// cells missing from this data set are left out.
    pub fn error_rate(&self, prediction: &[f32]) -> Result<f64> {
        self.mean_score(prediction, |x, p, is_question| {
            let answer = argmax(0..x.len(), |option| x[option].into()).unwrap_or(0);
            let is_right = match is_question {
                true => (0..p.len()).all(|option| option == answer || p[option] < p[answer]),
                false if x[0] > 0.5 => p[0] > 0.5,
                false => p[0] < 0.5,
            };
            f64::from(!is_right)
        })
    }

    /// The mean log probability that `prediction` gives to an observed cell, in nats. A question counts as one
    /// cell, and the predictions for its options are scaled to add up to 1.
    pub fn log_score(&self, prediction: &[f32]) -> Result<f64> {
        self.mean_score(prediction, log_score_of_variable)
    }
}

/// The log probability of one cell x, or of the answer to a question, given that p was predicted.
pub(crate) fn log_score_of_variable(x: &[f32], p: &[f32], is_question: bool) -> f64 {
    let term = |x: f32, p: f64| f64::from(x) * log(p.max(MIN_PROBABILITY));
    if !is_question {
        return term(x[0], p[0].into()) + term(1.0 - x[0], 1.0 - f64::from(p[0]));
    }
    let total: f64 = p.iter().map(|&p| f64::from(p)).sum();
    x.iter().zip(p).map(|(&x, &p)| term(x, f64::from(p) / total)).sum()
}
