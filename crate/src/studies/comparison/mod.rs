//! Choosing a model and its size, by one score for all.
//!
//! | File | Holds |
//! | --- | --- |
//! | `family.rs` | A kind of model, with all but its size decided |
//! | `race.rs` | Which candidates to try on which folds, and which wins |
//! | `run.rs` | Carrying out the trials, and the report |

mod family;
mod race;
mod run;

pub use family::{Family, Named};
pub use run::{CandidateScore, Comparison, ComparisonStep, TrialId};
pub(crate) use {family::Cost, race::units_a_second};
