//! The statistical mechanics of the prior (section 1.2 and appendix A).
//!
//! Everything is a sum over the levels, which stays accurate at g = ln 2 and for large n.

use super::Prior;
use super::prior::energy;
use super::settings::G;
use crate::data::Dataset;
use crate::math::entropy_in_bits;
use crate::settings::{Value, integer};
use crate::simd::{self, Lanes};
use crate::{Error, Result};
use serde::Serialize;
use std::f64::consts::LN_2;

const MOST_FEATURES: u32 = 1000;
const MOST_SADDLE_COLUMNS: usize = 2048;

/// The prior over up to 1000 features. Features are counted from 0 here, and from 1 in the paper.
#[derive(Clone, Debug)]
pub struct Theory {
    prior: Prior,
    levels: Vec<f64>,
    means: Vec<f64>,
}

/// The prior in a few numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// log Z (eq. 10).
    pub log_partition: f64,
    /// The mean number of the highest feature that is on.
    pub mean_level: f64,
    /// E\[ℋ\], the effective number of features (eq. 11, with its sign corrected).
    pub mean_energy: f64,
    /// The variance of ℋ (Fig. 1a).
    pub specific_heat: f64,
    /// H\[s\] in bits (eq. 12).
    pub resolution: f64,
    /// H\[E\] in bits: the entropy of the coding cost (eq. 6).
    pub relevance: f64,
    /// The g that describes the same prior once every feature is duplicated (eq. 36).
    pub duplicated_g: f64,
    /// The probability of each level, from 0 to n.
    pub levels: Vec<f64>,
    /// The probability that each feature is on (eq. 30).
    pub means: Vec<f64>,
}

impl Theory {
    /// The critical coupling, which is also the fixed point of duplication.
    pub const CRITICAL_G: f64 = LN_2;

    /// The theory of the prior with this many features.
    pub fn new(features: u32, g: f64) -> Result<Self> {
        integer(1, MOST_FEATURES).check("features", &Value::Number(features.into()))?;
        G.check("g", &Value::Number(g))?;
        let prior = Prior::unchecked(features as usize, g);
        Ok(Self { prior, levels: prior.level_probabilities(), means: prior.means() })
    }

    fn mean(&self, value: impl Fn(usize) -> f64) -> f64 {
        self.levels.iter().enumerate().map(|(level, p)| p * value(level)).sum()
    }

    /// Its scalar properties.
    pub fn summary(&self) -> Summary {
        let (g, log_partition, mean_energy) = (self.prior.g(), self.prior.log_partition(), self.mean(energy));
        // Levels 0 and 1 share a coding cost, and at g = 0 all levels do.
        let costs = [self.levels[0] + self.levels[1]].into_iter().chain(self.levels[2..].iter().copied());
        Summary {
            log_partition,
            mean_level: self.mean(|level| level as f64),
            mean_energy,
            specific_heat: self.mean(|level| (energy(level) - mean_energy) * (energy(level) - mean_energy)),
            resolution: (g * mean_energy + log_partition) / LN_2,
            relevance: if g == 0.0 { 0.0 } else { entropy_in_bits(costs) },
            duplicated_g: (Self::CRITICAL_G + g) / 2.0,
            levels: self.levels.clone(),
            means: self.means.clone(),
        }
    }

    /// The lowest and highest of some distinct features, and how many they are.
    fn span(&self, features: &[usize]) -> Result<(usize, usize, i32)> {
        let mut set = features.to_vec();
        set.sort_unstable();
        set.dedup();
        match (set.first(), set.last()) {
            (Some(&lowest), Some(&highest)) if highest < self.means.len() && set.len() == features.len() => {
                Ok((lowest, highest, set.len() as i32))
            }
            _ => Err(Error::Data(format!(
                "Give one or more distinct features, each from 0 to {}.",
                self.means.len() - 1
            ))),
        }
    }

    /// The probability that all of these features are on (eq. 31).
    pub fn moment(&self, features: &[usize]) -> Result<f64> {
        let (_, highest, order) = self.span(features)?;
        Ok(libm::scalbn(self.means[highest], 1 - order))
    }

    /// The coefficient in log p(s) of the product of these bits (eq. 15).
    pub fn coupling(&self, features: &[usize]) -> Result<f64> {
        let (lowest, _, order) = self.span(features)?;
        Ok(f64::from(1 - 2 * (order % 2)) * self.prior.g() * lowest as f64)
    }

    /// The coefficient in log p(s) of the product of these spins, 2s − 1 (eq. 33).
    pub fn spin_coupling(&self, features: &[usize]) -> Result<f64> {
        let ((lowest, _, order), n) = (self.span(features)?, self.means.len() as i32);
        let size = libm::scalbn(1.0, lowest as i32 + 1 - n) - libm::scalbn(2.0, -n);
        Ok(f64::from(1 - 2 * (order % 2)) * self.prior.g() * size)
    }

    /// A symmetric matrix from a function of the chances of the lower, the higher and both bits.
    fn of_pairs(&self, value: impl Fn(f64, f64, f64) -> f64) -> Vec<f64> {
        let n = self.means.len();
        let entry = |index: usize| {
            let (i, j) = ((index / n).min(index % n), (index / n).max(index % n));
            value(self.means[i], self.means[j], if i == j { self.means[j] } else { self.means[j] / 2.0 })
        };
        (0..n * n).map(entry).collect()
    }

    /// The connected correlations, features × features (eq. 32).
    pub fn correlations(&self) -> Vec<f64> {
        self.of_pairs(|lower, higher, both| both - lower * higher)
    }

    /// The mutual information of each pair in bits, features × features (Fig. 1b).
    pub fn mutual_information(&self) -> Vec<f64> {
        self.of_pairs(|lower, higher, both| {
            let joint = entropy_in_bits([both, lower - both, higher - both, 1.0 - lower - higher + both]);
            (entropy_in_bits([lower, 1.0 - lower]) + entropy_in_bits([higher, 1.0 - higher]) - joint).max(0.0)
        })
    }

    /// Summing out all but the first `kept` features leaves a mixture of the prior over `kept`
    /// features and a flat distribution (appendix A). This is the weight of the former.
    pub fn marginal_weight(&self, kept: u32) -> Result<f64> {
        integer(0, self.means.len() as u32).check("kept", &Value::Number(kept.into()))?;
        Ok(self.levels[..=kept as usize].iter().sum())
    }
}

/// The matrix D of eq. 19, columns × columns: the curvature of the likelihood in the first
/// feature's weights, at the featureless model.
pub fn saddle_matrix(data: &Dataset) -> Result<Vec<f32>> {
    let (columns, width) = (data.columns(), simd::vectors_for(data.columns()));
    if columns > MOST_SADDLE_COLUMNS {
        return Err(Error::Data(format!(
            "The saddle matrix takes at most {MOST_SADDLE_COLUMNS} columns, not {columns}."
        )));
    }
    let (means, observed) = data.column_means();
    let (mut sums, mut centred) = (vec![Lanes::ZERO; columns * width], vec![Lanes::ZERO; width]);
    for row in 0..data.rows() {
        for (j, cell) in simd::scalars_mut(&mut centred)[..columns].iter_mut().enumerate() {
            *cell = data.cell(row, j).map_or(0.0, |x| x - means[j] as f32);
        }
        sums.chunks_mut(width)
            .zip(simd::scalars(&centred))
            .for_each(|(sums, &x)| simd::add_scaled(sums, x, &centred));
    }
    let mut matrix: Vec<f32> =
        sums.chunks(width).flat_map(|sums| &simd::scalars(sums)[..columns]).copied().collect();
    (0..columns)
        .for_each(|j| matrix[j * (columns + 1)] -= (observed[j] * means[j] * (1.0 - means[j])) as f32);
    Ok(matrix.iter().map(|sum| sum / (4.0 * data.rows() as f32)).collect())
}
