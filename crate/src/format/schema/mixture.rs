//! What a saved mixture holds.

use crate::format::schema::Random;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct State {
    pub present: Parameters,
    /// The parameters that the latest E-step used.
    pub of_e_step: Parameters,
    /// The best finished run, with its objective.
    pub best: Option<(Parameters, f64)>,
    pub objective_after_last_round: f64,
    /// What the latest rounds gained.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gains: Vec<f64>,
    /// The parameters of the latest E-steps since the last extrapolation.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trail: Vec<Parameters>,
    pub random: Random,
    pub last: Phase,
    pub next: Phase,
    pub steps: u32,
    pub run: u32,
    pub changed: usize,
}

/// Each class's share of the rows, and its probability of a 1 in each column.
#[derive(Serialize, Deserialize)]
pub struct Parameters {
    pub shares: Vec<f64>,
    pub probabilities: Vec<Vec<f64>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Start,
    EStep,
    MStep,
    Extrapolate,
    Restart,
    Choose,
    Done,
}
