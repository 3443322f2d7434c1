//! What a saved Hamming Machine holds.

use crate::format::schema::{Prior, Random};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct State {
    pub chain: Chain,
    pub samples: Vec<Sample>,
    pub tempering: Option<Tempering>,
    pub random: Random,
    pub search: Option<Search>,
    pub schedule: Schedule,
    pub cursor: usize,
    pub last: (Stage, Phase, usize),
    pub changed: usize,
    pub steps: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Chain {
    pub layers: Vec<Layer>,
    pub top: TopPrior,
    pub inverse_temperature: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Layer {
    pub codes: Codes,
    pub latents: Vec<u64>,
    pub lambda: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub noise: Option<Noise>,
}

/// Each column's background rate and hit rate. Only a first layer with noise for each column has them.
pub type Noise = Vec<(f64, f64)>;

#[derive(Serialize, Deserialize)]
pub struct Codes {
    pub kind: Kind,
    pub count: usize,
    pub columns: Vec<Column>,
}

/// Which codes are +1 in a column and which are −1, with code 0 as the lowest bit.
#[derive(Serialize, Deserialize)]
pub struct Column {
    pub plus: u64,
    pub minus: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TopPrior {
    Rates { rates: Vec<f64>, learned: bool },
    Hierarchical(Prior),
}

#[derive(Serialize, Deserialize)]
pub struct Sample {
    pub layers: Vec<SampledLayer>,
    pub log_likelihood: f64,
}

#[derive(Serialize, Deserialize)]
pub struct SampledLayer {
    pub codes: Codes,
    pub lambda: f64,
    /// The latent bits, codes × rows.
    pub users: BitMatrix,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub noise: Option<Noise>,
}

/// Each row starts on a word.
#[derive(Serialize, Deserialize)]
pub struct BitMatrix {
    pub rows: usize,
    pub columns: usize,
    pub words: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct Tempering {
    pub hot: Vec<Chain>,
    pub swaps: Vec<u32>,
    pub rounds: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Search {
    pub best: Option<Score>,
    pub idle_moves: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Score {
    pub value: f64,
    pub exact: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Schedule {
    pub stage: Stage,
    pub layers: usize,
    pub remaining: Vec<(Phase, usize)>,
    pub rounds: u32,
    pub last_progress: u32,
    pub best_fit: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Minimal,
    Sparse,
    Signed,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Start,
    Latents,
    Joint,
    Codes,
    Lambda,
    Swap,
    Search,
    Done,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    WarmUp,
    Search,
    Reheating,
    FixedPoint,
    BurnIn,
    Sampling,
}
