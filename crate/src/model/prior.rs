//! The hierarchical prior over states: the HFM's own, which a Hamming Machine can also use for its
//! top layer. It keeps log Z at hand. The plain equations are in `hfm/equations.rs`.

use crate::Result;
use crate::format::{Stored, damaged, schema};
use crate::numerics::math::{exp, log_sum_exp};
use crate::numerics::random::Random;
use crate::numerics::state::{self, MAX_FEATURES, State, level};
use crate::settings::{Domain, Value, integer, number};
use std::f64::consts::LN_2;

/// The range of the coupling g.
pub(crate) const G: Domain = number(0.0, 20.0);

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
pub(crate) fn energy(level: usize) -> f64 {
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

    /// log Z (eq. 10 of the HFM paper).
    pub fn log_partition(&self) -> f64 {
        self.log_z
    }

    /// log p(s), for a state within the prior's features.
    #[inline]
    pub fn log_probability(&self, state: State) -> f64 {
        -self.g * energy(level(state)) - self.log_z
    }

    pub(crate) fn mean_log_probability(&self, states: &[State]) -> f64 {
        // The energy is the place of the highest bit, and 32-bit words are quicker where they suffice.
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

    /// The probability that each feature is on (eq. 30). By eq. 29 it is 1 at its own level, and ½ at
    /// each higher one.
    pub fn means(&self) -> Vec<f64> {
        let levels = self.level_probabilities();
        (1..levels.len()).map(|k| levels[k] + levels[k + 1..].iter().sum::<f64>() / 2.0).collect()
    }

    /// Draws independent states.
    pub(crate) fn draw(&self, count: usize, random: &mut Random) -> Vec<State> {
        let levels = self.level_probabilities();
        (0..count).map(|_| state::draw_by_level(&levels, random)).collect()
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
    type Schema = schema::Prior;

    fn to_schema(&self) -> schema::Prior {
        (self.features as u32, self.g)
    }

    fn from_schema((features, g): schema::Prior) -> Result<Self> {
        Self::new(features, g).map_err(|_| damaged())
    }
}
