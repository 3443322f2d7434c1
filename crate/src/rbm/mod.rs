//! A restricted Boltzmann machine, the model that Xie and Marsili compare theirs with.
//!
//! p(x, s) ∝ exp(b·x + c·s + sᵀWx). This is the usual sign; the paper's eq. 44 has the opposite.
//!
//! ```
//! use hidden_bits::data::synthetic::{SyntheticSettings, generate};
//! use hidden_bits::rbm::{Rbm, RbmSettings};
//!
//! let data = generate(&SyntheticSettings::default())?.data;
//! let mut model = Rbm::new(&data, RbmSettings { features: 8, epochs: 50, ..Default::default() })?;
//! let untrained = model.likelihood(&data)?.marginal;
//! model.fit();
//! assert!(model.likelihood(&data)?.marginal > untrained + 10.0);
//! # Ok::<(), hidden_bits::Error>(())
//! ```

mod explain;
mod gibbs;
mod likelihood;
mod machine;
mod network;
mod saved;
mod settings;

pub use likelihood::Likelihood;
pub use machine::{Phase, Rbm, Step};
pub use settings::{RbmSettings, Training};
