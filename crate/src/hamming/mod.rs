//! Rukat's Hamming Machines, fitted by a search and then by Gibbs sampling.
//!
//! Each row switches on some binary codes. They combine into a field f for each cell, and
//! p(x = 1) = σ(λ f). The [`Kind`] says how they combine. Further layers explain the latent bits of
//! the layer beneath in the same way. Layers are counted from 0, nearest the data. With
//! [`Noise::PerColumn`], each column of a minimal machine's data has two rates of its own in place of λ.
//!
//! The files read best in this order:
//!
//! | File | Holds |
//! | --- | --- |
//! | [`equations.rs`](equations) | One plain function for each equation |
//! | [`textbook.rs`](textbook) | The algorithm as a plain loop: a sweep redraws each latent bit, each entry of each code, and λ |
//! | `draw.rs` | The Gibbs and the metropolised rule for one variable |
//! | `gibbs.rs`, `fast/` | The same sweep, and its conditionals on packed bits |
//! | `schedule.rs`, `machine.rs`, `search.rs` | The whole fit: warm up, search, burn in, then keep samples |
//!
//! ```
//! use hidden_bits::data::synthetic::{SyntheticSettings, generate};
//! use hidden_bits::hamming::{Hamming, HammingSettings};
//!
//! let clean = generate(&SyntheticSettings::default())?.data;
//! let noisy = clean.flipped(0.2, 1)?;
//! let mut machine = Hamming::new(&noisy, HammingSettings::default().codes(7))?;
//! machine.fit();
//! assert!(clean.error_rate(&machine.reconstruction(0, 0..noisy.rows())?)? < 0.02);
//! # Ok::<(), hidden_bits::Error>(())
//! ```

// Without this feature, the compiler drops the code of the noise rates, which nothing then calls.
#![cfg_attr(not(feature = "column-noise"), allow(unused, clippy::match_single_binding))]

mod chain;
mod codes;
mod decoder;
mod draw;
pub mod equations;
mod explain;
mod fast;
mod gibbs;
mod infer;
mod joint;
mod layer;
mod machine;
mod model;
mod moves;
mod noise;
#[cfg(all(test, feature = "column-noise"))]
mod noise_properties;
mod one_row;
mod outputs;
mod posterior;
mod predictive;
mod problem;
#[cfg(test)]
pub(crate) mod properties;
mod report;
mod saved;
mod schedule;
mod search;
mod seeding;
mod settings;
#[cfg(feature = "column-noise")]
mod simulate;
#[cfg(feature = "gpu")]
mod tally_task;
mod tempering;
pub mod textbook;
mod top_prior;
mod update;
mod visible;

pub(crate) use draw::TIE;
pub use equations::NoiseRates;
pub use machine::Hamming;
pub use one_row::{OneRow, OneRowSettings, one_row};
pub use report::{Bit, Phase, Stage, Step};
pub use settings::{CodePrior, HammingSettings, Kind, LatentPrior, MAX_CODES, Noise, Sampler, Scheme};
#[cfg(feature = "column-noise")]
pub use simulate::simulate;
#[cfg(feature = "gpu")]
pub use {fast::Tally, tally_task::TallyTask};
