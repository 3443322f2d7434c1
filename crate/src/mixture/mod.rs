//! The Bernoulli mixture, or latent class model, fitted by EM.
//!
//! Each row belongs to one hidden class, and each class has its own probability of a 1 in each column.
//! It is the simplest model here, and the baseline for the others. The files read best in this order:
//!
//! | File | Holds |
//! | --- | --- |
//! | [`equations.rs`](equations) | One plain function for each equation. The fit's M-step is the one there. |
//! | [`textbook.rs`](textbook) | The algorithm, EM, as a plain loop |
//! | `em.rs` | The same steps, one at a time and from several starts |
//! | `fast.rs` | The E-step for a whole table |
//! | `start.rs` | Where a run starts |
//!
//! ```
//! use hidden_bits::data::synthetic::{SyntheticSettings, generate};
//! use hidden_bits::mixture::{Mixture, MixtureSettings};
//!
//! let clean = generate(&SyntheticSettings::default())?.data;
//! let noisy = clean.flipped(0.1, 1)?;
//! let mut model = Mixture::new(&noisy, MixtureSettings::default().classes(12))?;
//! model.fit();
//! assert!(clean.error_rate(&model.reconstruction(0..noisy.rows())?)? < 0.02);
//! # Ok::<(), hidden_bits::Error>(())
//! ```

mod em;
pub mod equations;
mod explain;
mod fast;
mod model;
mod outputs;
#[cfg(test)]
mod properties;
mod report;
mod saved;
mod settings;
mod start;
pub mod textbook;

pub use em::Mixture;
pub use report::{Likelihood, Phase, Step};
pub use settings::{Method, MixtureSettings};
