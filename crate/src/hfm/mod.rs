//! The Hierarchical Feature Model of Xie and Marsili, fitted by hard EM one feature at a time.
//!
//! Equation numbers refer to their paper, *A simple probabilistic neural network for machine
//! understanding*.
//!
//! ```
//! use hidden_bits::data::synthetic::{Pattern, SyntheticSettings, generate};
//! use hidden_bits::hfm::{Hfm, HfmSettings};
//!
//! let images = SyntheticSettings { pattern: Pattern::FourFeatures, rows: 2000, seed: 1 };
//! let data = generate(&images)?.data;
//! let mut model = Hfm::new(&data, HfmSettings { features: 4, ..Default::default() })?;
//! let featureless = model.likelihood(&data)?.marginal;
//! model.fit();
//! assert!(model.likelihood(&data)?.marginal > featureless + 1.0);
//! # Ok::<(), hidden_bits::Error>(())
//! ```

pub(crate) mod batch;
mod candidate;
mod climb;
pub(crate) mod exact;
mod growth;
mod m_step;
mod machine;
mod parameters;
mod prior;
mod relabel;
mod search;
mod settings;
mod state;

pub use batch::Likelihood;
pub use machine::{Hfm, Phase, Step};
pub use parameters::Parameters;
pub use prior::Prior;
pub use settings::{Backend, Growth, HfmSettings, MStep};
pub use state::{MAX_FEATURES, State};
