//! What a saved model holds.
//!
//! The names and types of these fields are the format. They repeat the models' own structs on purpose, and
//! this file imports none of those, so that renaming a field in a model breaks no saved file. Each model's
//! `saved.rs` converts to and from these types. A change here needs a new version, and a step in `upgrade.rs`.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub model: String,
    pub rows: usize,
    pub columns: usize,
    pub data_checksum: u32,
    pub settings: BTreeMap<String, Setting>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The questions that the model was fitted with: each one's name, first column and end.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<(String, usize, usize)>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Setting {
    Number(f64),
    Text(String),
    Flag(bool),
    List(Vec<f64>),
}

/// The state of the xoshiro256++ generator.
#[derive(Serialize, Deserialize)]
pub struct Random {
    pub s: [u64; 4],
}

/// The bias, and the weights of one feature after another.
pub type Parameters = (Vec<f32>, Vec<f32>);

/// The hierarchical prior's number of features, and its g.
pub type Prior = (u32, f64);

pub mod mixture {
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
}

pub mod hfm {
    use crate::format::schema::{Parameters, Prior, Random};
    use serde::{Deserialize, Serialize};

    #[derive(Serialize, Deserialize)]
    pub struct State {
        pub candidates: Vec<Candidate>,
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
}

pub mod hamming {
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
    }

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
}

pub mod rbm {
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
}
