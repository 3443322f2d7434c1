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
mod format;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod hamming;
pub mod hfm;
mod load;
mod math;
mod random;
pub mod rbm;
pub mod settings;
mod simd;

pub use data::Dataset;
pub use error::{Error, Result};
pub use format::{Header as SavedHeader, ModelName, describe_saved, with_note};
pub use load::{Loaded, Loaded as Model, load};

/// Whether the hot loops of this build use vector instructions.
pub const SIMD: bool =
    cfg!(any(target_feature = "simd128", target_feature = "sse2", target_feature = "neon"));
