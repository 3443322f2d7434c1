//! What a saved RBM holds.

use crate::format::schema::{Parameters, Random};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct State {
    pub network: Network,
    pub random: Random,
    pub order: Vec<usize>,
    pub positive: Vec<Particle>,
    pub negative: Vec<Particle>,
    pub last: Phase,
    pub next: Phase,
    pub steps: u32,
    pub epochs: u32,
    pub epochs_at_this_size: u32,
    pub batches: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Network {
    pub down: Parameters,
    pub hidden_bias: Vec<f32>,
}

/// A row of visible units, and the probability that each hidden unit is on.
pub type Particle = (Vec<f32>, Vec<f32>);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Start,
    Positive,
    Negative,
    Update,
    Grow,
    Done,
}
