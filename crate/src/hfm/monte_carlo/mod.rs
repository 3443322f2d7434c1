//! Monte Carlo EM, and the Markov chains that stand in for sums over many states.
//!
//! | File | Holds |
//! | --- | --- |
//! | `run.rs` | The E-step, which is a Gibbs sweep, and the M-step, which is a gradient step |
//! | `schedule.rs` | The size of a mini-batch, the rate, and when to stop |
//! | `chains.rs` | Samples of a new row's posterior |
//! | `annealing.rs` | The likelihood, by annealed importance sampling |

pub(crate) mod annealing;
pub(super) mod chains;
#[cfg(test)]
mod properties;
mod run;
mod saved;
mod schedule;

pub(super) use run::{Fit, MonteCarlo};
