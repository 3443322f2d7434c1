//! The prior that a batch is scored under: the paper's, or independent bits with learned rates.

use crate::model::Prior;
use crate::numerics::math::{sigmoid, softplus};
use crate::numerics::random::Random;
use crate::numerics::state::{State, active, with};

/// log p(s) = −g ℋ(s) + Σᵢ sᵢ bᵢ − log Z. The paper's prior has no bᵢ, and independent bits have g = 0.
#[derive(Clone, Copy)]
pub(crate) struct StatePrior<'a> {
    pub levels: Prior,
    /// Each bᵢ, which is the log-odds of a learned rate. There are none under the paper's prior.
    pub log_odds: &'a [f64],
    /// What the rates add to the log Z of equally likely states.
    log_z: f64,
}

impl<'a> StatePrior<'a> {
    pub fn hierarchical(features: usize, g: f64) -> Self {
        Self { levels: Prior::unchecked(features, g), log_odds: &[], log_z: 0.0 }
    }

    pub fn independent(log_odds: &'a [f64]) -> Self {
        let log_z = log_odds.iter().map(|&b| softplus(b) - std::f64::consts::LN_2).sum();
        Self { levels: Prior::unchecked(log_odds.len(), 0.0), log_odds, log_z }
    }

    pub fn is_learned(&self) -> bool {
        !self.log_odds.is_empty()
    }

    pub fn g(&self) -> f64 {
        self.levels.g()
    }

    #[inline]
    pub fn log_probability(&self, state: State) -> f64 {
        match self.log_odds {
            [] => self.levels.log_probability(state),
            log_odds => {
                active(state).fold(self.levels.log_probability(0) - self.log_z, |sum, i| sum + log_odds[i])
            }
        }
    }

    /// The probability that each bit is on.
    pub fn means(&self) -> Vec<f64> {
        if self.is_learned() {
            self.log_odds.iter().map(|&b| sigmoid(b)).collect()
        } else {
            self.levels.means()
        }
    }

    /// Draws independent states.
    pub fn draw(&self, count: usize, random: &mut Random) -> Vec<State> {
        if !self.is_learned() {
            return self.levels.draw(count, random);
        }
        let rates = self.means();
        (0..count).map(|_| (0..rates.len()).fold(0, |s, i| with(s, i, random.chance(rates[i])))).collect()
    }
}
