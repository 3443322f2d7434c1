//! What a saved HFM holds.

use crate::format::schema::{Parameters, Prior, Random};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct State {
    pub candidates: Vec<Candidate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub monte_carlo: Option<MonteCarlo>,
    pub random: Random,
    pub last: Phase,
    pub next: Phase,
    pub steps: u32,
    pub rounds: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Candidate {
    pub parameters: Parameters,
    pub states: Vec<u128>,
    pub expectations: Option<Expectations>,
    pub prior: Prior,
    pub progress: Progress,
    pub changed: usize,
    pub conditional: f64,
    pub log_prior: f64,
    pub penalty: f64,
    pub objective_after_last_round: f64,
    /// Under soft EM, what the latest rounds gained.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gains: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Expectations {
    pub occupancy: Vec<f64>,
    pub absent: Vec<f64>,
    pub targets: Vec<f64>,
    pub entropy: f64,
    pub marginal: f64,
    pub best: Vec<u128>,
}

#[derive(Serialize, Deserialize)]
pub enum Progress {
    Improving,
    Stalled,
    Converged,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Start,
    Grow,
    MStep,
    EStep,
    Assign,
    Relabel,
    Done,
}

/// A number for each column, in fours. The last four of a term is filled up.
pub type ByColumn = Vec<[f32; 4]>;

#[derive(Serialize, Deserialize)]
pub struct MonteCarlo {
    pub visits: Vec<(f32, f32)>,
    pub joint: f64,
    pub entropy: f64,
    pub sums: Option<Sums>,
    pub means: Vec<f64>,
    pub variances: ByColumn,
    pub squares: ByColumn,
    pub log_odds: Vec<f64>,
    pub ridges: Vec<f64>,
    pub schedule: Schedule,
}

#[derive(Serialize, Deserialize)]
pub struct Sums {
    pub gradient: ByColumn,
    pub variances: ByColumn,
    pub bits: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Schedule {
    pub objectives: Vec<f64>,
    pub steady_rounds: Option<u32>,
}
