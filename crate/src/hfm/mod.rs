//! The Hierarchical Feature Model of Xie and Marsili, fitted by EM.
//!
//! Equation numbers refer to their paper, *A simple probabilistic neural network for machine
//! understanding*. The files read best in this order:
//!
//! | File | Holds |
//! | --- | --- |
//! | [`equations.rs`](equations) | One plain function for each equation |
//! | [`textbook.rs`](textbook) | The algorithms as plain loops: soft EM, hard EM, growth, all features at once, and Monte Carlo EM |
//! | `em.rs`, `candidate.rs` | The same steps, one at a time, and the state of one run of EM |
//! | `effort.rs` | How hard EM works, and when it stops |
//! | `steps.rs`, `fast/` | The trait for the E- and M-steps, and those steps on vectors |
//! | `monte_carlo/` | Monte Carlo EM one step at a time, and the chains that give guesses and likelihoods |
//! | `start.rs`, `growth.rs`, `relabel.rs` | Where a fit and a new feature start, and the order of the features |
//!
//! ```
//! use hidden_bits::data::synthetic::{Pattern, SyntheticSettings, generate};
//! use hidden_bits::hfm::{Hfm, HfmSettings};
//!
//! let images = SyntheticSettings::default().pattern(Pattern::FourFeatures).rows(2000).seed(1);
//! let data = generate(&images)?.data;
//! let mut model = Hfm::new(&data, HfmSettings::default().features(4))?;
//! let featureless = model.likelihood(&data)?.marginal;
//! model.fit();
//! assert!(model.likelihood(&data)?.marginal > featureless + 1.0);
//! # Ok::<(), hidden_bits::Error>(())
//! ```

pub(crate) mod at_once;
mod candidate;
mod effort;
mod em;
pub mod equations;
mod explain;
pub(crate) mod fast;
mod growth;
mod model;
pub(crate) mod monte_carlo;
mod outputs;
mod predictive;
pub(crate) mod prior;
#[cfg(test)]
pub(crate) mod properties;
mod relabel;
mod report;
mod saddle;
mod saved;
mod settings;
mod start;
pub(crate) mod steps;
pub mod textbook;
pub mod theory;
mod tightness;
mod update;

pub use em::Hfm;
pub use fast::{Helper, NO_HELPERS, help};
pub use report::{Likelihood, Occupancy, Phase, Step, Tightness, Translation};
pub use settings::{Growth, HfmSettings, LatentPrior, MAX_SOFT_FEATURES, MStep, Method};
