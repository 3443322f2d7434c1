//! A restricted Boltzmann machine, the model that Xie and Marsili compare theirs with.
//!
//! p(x, s) ∝ exp(b·x + c·s + Σᵢⱼ sᵢ uᵢⱼ xⱼ). The files read best in this order:
//!
//! | File | Holds |
//! | --- | --- |
//! | [`equations.rs`](equations) | One plain function for each equation |
//! | [`textbook.rs`](textbook) | The algorithm, contrastive divergence, as a plain loop |
//! | `training.rs` | The same steps, one at a time |
//! | `fast/` | Its Gibbs steps, its update and the likelihood, on vectors |
//!
//! ```
//! use hidden_bits::data::synthetic::{SyntheticSettings, generate};
//! use hidden_bits::rbm::{Rbm, RbmSettings};
//!
//! let data = generate(&SyntheticSettings::default())?.data;
//! let mut model = Rbm::new(&data, RbmSettings::default().features(8).epochs(50))?;
//! let untrained = model.likelihood(&data)?.marginal;
//! model.fit();
//! assert!(model.likelihood(&data)?.marginal > untrained + 10.0);
//! # Ok::<(), hidden_bits::Error>(())
//! ```

pub mod equations;
mod explain;
mod fast;
mod model;
mod outputs;
mod predictive;
#[cfg(test)]
mod properties;
mod report;
mod saved;
mod settings;
pub mod textbook;
mod training;
mod update;

pub use report::{Likelihood, Phase, Step};
pub use settings::{RbmSettings, Training};
pub use training::Rbm;
