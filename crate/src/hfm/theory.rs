//! The statistical mechanics of the prior (section 1.2 and appendix A), with one method for each
//! equation. The prior itself, eqs. 8 to 10, is in [`equations`](super::equations).
//!
//! Everything is a sum over the levels. Unlike the paper's closed forms, that stays accurate at
//! g = ln 2 and for large n.

use crate::model::Prior;
use crate::model::prior::{G, energy};
use crate::numerics::math::entropy_in_bits;
use crate::settings::{Value, integer};
use crate::{Error, Result};
use serde::Serialize;
use std::f64::consts::LN_2;

pub use super::saddle::saddle_matrix;

const MAX_THEORY_FEATURES: u32 = 1000;

/// The prior over up to 1000 features. Features are counted from 0 here, and from 1 in the paper.
#[derive(Clone, Debug)]
pub struct Theory {
    prior: Prior,
    levels: Vec<f64>,
    means: Vec<f64>,
}

/// The prior in a few numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "PriorSummary"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Summary {
    /// log Z (eq. 10).
    pub log_partition: f64,
    /// The mean number of the highest feature that is on.
    pub mean_level: f64,
    /// The mean energy, which is the effective number of features (eq. 11, with its sign corrected).
    pub mean_energy: f64,
    /// The variance of ℋ (Fig. 1a).
    pub specific_heat: f64,
    /// The entropy of the states, in bits (eq. 12).
    pub resolution: f64,
    /// The entropy of their coding costs, in bits (eq. 6).
    pub relevance: f64,
    /// The g that keeps the odds between high levels once every feature is duplicated (eq. 36).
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
        integer(1, MAX_THEORY_FEATURES).check("features", &Value::Number(features.into()))?;
        G.check("g", &Value::Number(g))?;
        let prior = Prior::unchecked(features as usize, g);
        Ok(Self { prior, levels: prior.level_probabilities(), means: prior.means() })
    }

    /// The prior mean of any function of the level.
    fn mean(&self, value: impl Fn(usize) -> f64) -> f64 {
        self.levels.iter().enumerate().map(|(level, p)| p * value(level)).sum()
    }

    /// Eq. 11: the mean energy E\[ℋ\] = Σₖ p(level k) max(k − 1, 0). In closed form it is
    /// ξ \[(n ξⁿ⁻¹ + 1) / (ξⁿ + ξ − 2) − 1 / (ξ − 1)\], where the paper has − 1 in the numerator by a slip.
    pub fn mean_energy(&self) -> f64 {
        self.mean(energy)
    }

    /// Eq. 13, at any g: the specific heat, which is the variance of ℋ.
    pub fn specific_heat(&self) -> f64 {
        let mean = self.mean_energy();
        self.mean(|level| (energy(level) - mean) * (energy(level) - mean))
    }

    /// Eq. 7 and eq. 12: the resolution H\[s\] = −E\[log₂ p(s)\] = (g E\[ℋ\] + log Z) / ln 2.
    pub fn resolution(&self) -> f64 {
        (self.prior.g() * self.mean_energy() + self.prior.log_partition()) / LN_2
    }

    /// Eq. 6: the relevance H\[E\], which is the entropy of the coding cost E = −log₂ p(s).
    pub fn relevance(&self) -> f64 {
        // Levels 0 and 1 share a coding cost, and at g = 0 all levels do.
        let by_cost = [self.levels[0] + self.levels[1]].into_iter().chain(self.levels[2..].iter().copied());
        if self.prior.g() == 0.0 { 0.0 } else { entropy_in_bits(by_cost) }
    }

    /// Eq. 36: the coupling (ln 2 + g) / 2 that keeps the odds between high levels the same, once every
    /// feature is duplicated.
    pub fn duplicated_g(&self) -> f64 {
        (Self::CRITICAL_G + self.prior.g()) / 2.0
    }

    /// Its scalar properties.
    pub fn summary(&self) -> Summary {
        Summary {
            log_partition: self.prior.log_partition(),
            mean_level: self.mean(|level| level as f64),
            mean_energy: self.mean_energy(),
            specific_heat: self.specific_heat(),
            resolution: self.resolution(),
            relevance: self.relevance(),
            duplicated_g: self.duplicated_g(),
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

    /// Eq. 31: the probability that all k of these features are on is 2^(1 − k) times that of the highest.
    pub fn moment(&self, features: &[usize]) -> Result<f64> {
        let (_, highest, order) = self.span(features)?;
        Ok(power_of_two(1 - order) * self.means[highest])
    }

    /// Eq. 15: the coefficient in log p(s) of the product of these k bits is J = (−1)ᵏ g i, where i is
    /// the lowest of them, counted from 0. Eq. 14 and eq. 34 define J, and eq. 35 is a sum for it.
    pub fn coupling(&self, features: &[usize]) -> Result<f64> {
        let (lowest, _, order) = self.span(features)?;
        Ok(alternating_sign(order) * self.prior.g() * lowest as f64)
    }

    /// Eq. 33: the coefficient in log p(s) of the product of these k spins, 2s − 1, is
    /// (−1)ᵏ g (2^(i + 1) − 2) / 2ⁿ, where i is the lowest of them, counted from 0.
    pub fn spin_coupling(&self, features: &[usize]) -> Result<f64> {
        let ((lowest, _, order), n) = (self.span(features)?, self.means.len() as i32);
        let size = power_of_two(lowest as i32 + 1 - n) - power_of_two(1 - n);
        Ok(alternating_sign(order) * self.prior.g() * size)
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

    /// Eq. 32: the connected correlations E\[sᵢ sⱼ\] − E\[sᵢ\] E\[sⱼ\], features × features.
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

/// (−1)ᵏ
fn alternating_sign(k: i32) -> f64 {
    if k % 2 == 0 { 1.0 } else { -1.0 }
}

/// 2ᵏ
fn power_of_two(k: i32) -> f64 {
    libm::scalbn(1.0, k)
}
