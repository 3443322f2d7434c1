//! Rukat's Hamming Machines, fitted by a search and then by Gibbs sampling.
//!
//! Each row switches on some binary codes. They combine into a field f for each cell, and
//! p(x = 1) = σ(λ f). The [`Kind`] says how they combine. Further layers explain the latent bits of
//! the layer beneath in the same way. Layers are counted from 0, nearest the data.
//!
//! ```
//! use hidden_bits::data::synthetic::{SyntheticSettings, generate};
//! use hidden_bits::hamming::{Hamming, HammingSettings};
//!
//! let clean = generate(&SyntheticSettings::default())?.data;
//! let noisy = clean.flipped(0.2, 1)?;
//! let mut machine = Hamming::new(&noisy, HammingSettings { codes: 7, ..Default::default() })?;
//! machine.fit();
//! assert!(clean.error_rate(&machine.reconstruction(0, 0..noisy.rows())?)? < 0.02);
//! # Ok::<(), hidden_bits::Error>(())
//! ```

mod chain;
mod codes;
mod conditionals;
mod draw;
mod explain;
mod fixed_point;
mod infer;
mod joint;
mod layer;
mod machine;
mod one_row;
mod outputs;
mod posterior;
mod report;
mod saved;
mod schedule;
mod search;
mod settings;
mod tally;
#[cfg(feature = "gpu")]
mod tally_task;
mod tempering;
mod top_prior;
mod update;
mod visible;

pub use machine::Hamming;
pub use one_row::{OneRow, OneRowSettings, one_row};
pub use report::{Bit, Phase, Stage, Step};
pub use settings::{CodePrior, HammingSettings, Kind, LatentPrior, MAX_CODES, Sampler, Scheme};
#[cfg(feature = "gpu")]
pub use {tally::Tally, tally_task::TallyTask};
