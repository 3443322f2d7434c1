//! What a saved model holds.
//!
//! The names and types of these fields are the format. They repeat the models' own structs on purpose, and
//! this folder imports none of those, so that renaming a field in a model breaks no saved file. Each model's
//! `saved.rs` converts to and from these types. A change here needs a new version, and a step in `upgrade.rs`.

pub mod hamming;
pub mod hfm;
pub mod mixture;
pub mod rbm;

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
