//! What the models share: the [`Model`] trait, explanations, guesses for missing cells, and two
//! distributions that more than one of them uses.

mod backend;
mod complexity;
pub mod explain;
pub(crate) mod guess;
mod interface;
pub(crate) mod parameters;
pub(crate) mod posterior;
pub(crate) mod prior;
pub(crate) mod projection;
pub(crate) mod state_costs;
pub(crate) mod stopping;

pub use crate::numerics::state::{MAX_FEATURES, State};
pub use backend::Backend;
pub use complexity::Complexity;
pub use guess::{AverageOver, Guess, GuessTerm};
pub use interface::Model;
pub(crate) use interface::inherent_methods;
pub use parameters::Parameters;
pub use prior::Prior;
