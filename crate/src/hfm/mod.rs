//! The Hierarchical Feature Model of Xie and Marsili, fitted by EM.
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

mod assignment;
pub(crate) mod at_once;
mod auction;
pub(crate) mod batch;
mod candidate;
mod climb;
mod counts;
mod enumeration;
mod exact;
mod explain;
mod growth;
mod m_step;
mod machine;
mod moments;
mod outputs;
mod parameters;
mod prior;
mod projection;
mod relabel;
mod saved;
mod search;
pub(crate) mod settings;
mod soft;
pub(crate) mod state;
pub(crate) mod task;
pub mod theory;
mod update;

pub use batch::Likelihood;
pub use machine::{Hfm, Phase, Step};
pub use outputs::{Occupancy, Translation};
pub use parameters::Parameters;
pub(crate) use parameters::sum_softplus;
pub use prior::Prior;
pub use settings::{Backend, Growth, HfmSettings, MStep, Method};
pub use soft::MAX_SOFT_FEATURES;
pub use state::{MAX_FEATURES, State};
#[cfg(feature = "gpu")]
pub(crate) use {climb::MOST_FLIPS, m_step::NEWTON_TOLERANCE, search::RELAXATION_PASSES};
