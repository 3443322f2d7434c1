//! The fixed prior over states (eq. 9).

use super::settings::G;
use super::state::{MAX_FEATURES, State, level};
use crate::Result;
use crate::format::{Stored, damaged, v1};
use crate::math::{exp, log_sum_exp};
use crate::random::Random;
use crate::settings::{Value, integer};
use std::f64::consts::LN_2;

/// p(s) ∝ exp(−g · max(level − 1, 0)).
///
/// Sums run over the levels in log space, because the paper's closed forms are 0/0 at g = ln 2.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[serde(into = "(u32, f64)", try_from = "(u32, f64)")]
pub struct Prior {
    features: usize,
    g: f64,
    log_z: f64,
}

/// The energy ℋ of a state at this level. 2^ℋ states share the level.
#[inline]
pub(super) fn energy(level: usize) -> f64 {
    level.saturating_sub(1) as f64
}

impl Prior {
    /// The prior over `features` bits.
    pub fn new(features: u32, g: f64) -> Result<Self> {
        integer(0, MAX_FEATURES).check("features", &Value::Number(features.into()))?;
        G.check("g", &Value::Number(g))?;
        Ok(Self::unchecked(features as usize, g))
    }

    pub(crate) fn unchecked(features: usize, g: f64) -> Self {
        Self { features, g, log_z: log_sum_exp((0..=features).map(|level| (LN_2 - g) * energy(level))) }
    }

    /// The number of features, n.
    pub fn features(&self) -> usize {
        self.features
    }

    /// The coupling g.
    pub fn g(&self) -> f64 {
        self.g
    }

    /// log Z (eq. 10).
    pub fn log_partition(&self) -> f64 {
        self.log_z
    }

    /// log p(s), for a state within the prior's features.
    #[inline]
    pub fn log_probability(&self, state: State) -> f64 {
        -self.g * energy(level(state)) - self.log_z
    }

    pub(crate) fn mean_log_probability(&self, states: &[State]) -> f64 {
        let total: u32 = match self.features {
            ..=32 => states.iter().map(|&state| (state as u32 | 1).ilog2()).sum(),
            _ => states.iter().map(|&state| (state | 1).ilog2()).sum(),
        };
        -self.g * f64::from(total) / states.len() as f64 - self.log_z
    }

    /// The probability of each level from 0 to n.
    pub fn level_probabilities(&self) -> Vec<f64> {
        (0..=self.features).map(|level| exp((LN_2 - self.g) * energy(level) - self.log_z)).collect()
    }

    /// The probability that each feature is on (eq. 30).
    pub fn means(&self) -> Vec<f64> {
        let levels = self.level_probabilities();
        (1..levels.len()).map(|k| levels[k] + levels[k + 1..].iter().sum::<f64>() / 2.0).collect()
    }

    /// Draws states directly: first the level, then fair coins for the features below it.
    pub(crate) fn draw(&self, count: usize, random: &mut Random) -> Vec<State> {
        let levels = self.level_probabilities();
        let mut draw = || match random.choose(levels.iter().copied()) {
            0 => 0,
            level => {
                let top: State = 1 << (level - 1);
                top | (State::from(random.bits()) << 64 | State::from(random.bits())) & (top - 1)
            }
        };
        (0..count).map(|_| draw()).collect()
    }
}

impl From<Prior> for (u32, f64) {
    fn from(prior: Prior) -> Self {
        (prior.features as u32, prior.g)
    }
}

impl TryFrom<(u32, f64)> for Prior {
    type Error = crate::Error;

    fn try_from((features, g): (u32, f64)) -> Result<Self> {
        Self::new(features, g)
    }
}

impl Stored for Prior {
    type V1 = v1::Prior;

    fn to_v1(&self) -> v1::Prior {
        (self.features as u32, self.g)
    }

    fn from_v1((features, g): v1::Prior) -> Result<Self> {
        Self::new(features, g).map_err(|_| damaged())
    }
}
