//! Models that find hidden binary features in data, one visible step at a time.
//!
//! - [`hfm`]: Xie and Marsili's Hierarchical Feature Model, fitted by hard EM.
//! - [`hamming`]: Rukat's Hamming Machines, fitted by Gibbs sampling.
//! - [`rbm`]: a restricted Boltzmann machine, to compare with.
//!
//! Each model is a resumable state machine: `step()` does one phase and reports what changed, and
//! `fit()` is a loop over the same steps. Likelihoods are in nats per row.

pub mod analysis;
pub mod data;
mod error;
pub mod explain;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod hamming;
pub mod hfm;
mod math;
mod random;
pub mod rbm;
mod saved;
pub mod settings;
mod simd;

pub use data::Dataset;
pub use error::{Error, Result};
pub use saved::{Header as SavedHeader, Model, Name as ModelName, describe_saved, load, with_note};

/// Whether the hot loops of this build use vector instructions.
pub const SIMD: bool =
    cfg!(any(target_feature = "simd128", target_feature = "sse2", target_feature = "neon"));
