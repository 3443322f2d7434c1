//! The E- and M-steps on packed bits and vectors. They give the textbook's results, to single precision.
//! `steps.rs` chooses among them.
//!
//! | Step | File | Idea |
//! | --- | --- | --- |
//! | Hard E-step | `enumeration.rs` | With no cell missing, four rows go through all states together |
//! | The same, with many states | `coarse.rs`, `runs.rs` | A first scan in whole numbers takes eight rows, and settles most |
//! | Hard E-step, marginal | `exact.rs` | One row at a time goes through all states |
//! | The same, with cells missing | `pruning.rs` | A bound rules out most states |
//! | Soft E-step | `posteriors.rs` | The sums that the M-step needs, over each row's posterior |
//! | Beyond `exact_limit` | `climb.rs`, `search.rs` | A few flips, and a beam search |
//! | M-step | `regression.rs`, `moments.rs`, `counts.rs` | Eight columns are fitted together |
//! | The same, with many states in use | `by_bytes.rs` | A state's bytes are looked up, and its sums go into small tables |
//! | All at once | `at_once.rs` | The assignment's costs, and the mini-batches |
//! | Monte Carlo EM | `sweep.rs`, `stochastic.rs` | A flip multiplies the cells' odds by factors from a table |
//! | Growth | `residuals.rs` | Power iteration |
//! | On several cores | `crew.rs`, `jobs.rs`, `wire.rs` | Helpers each take some rows, or some columns |

mod at_once;
mod by_bytes;
mod climb;
mod coarse;
mod counts;
mod crew;
mod enumeration;
mod exact;
mod jobs;
mod moments;
mod posteriors;
mod pruning;
mod regression;
mod residuals;
mod runs;
mod scores;
mod search;
mod steps;
mod stochastic;
mod sweep;
mod wire;

pub(super) use counts::move_row;
pub(crate) use crew::Crew;
pub use jobs::{Helper, NO_HELPERS, help};
pub(super) use posteriors::for_each_posterior;
pub(super) use residuals::along_residuals;
pub(crate) use scores::{RowScore, mean_scores};
pub(super) use search::{best_of, for_each_shortlist};
pub(crate) use steps::{Fast, best_states, score_rows};
pub(super) use stochastic::{Stride, Sums, adaptive_step, sweep_rows};
pub(super) use sweep::Sweeper;
#[cfg(feature = "gpu")]
pub(crate) use {
    climb::{MAX_FLIPS, climb_rows},
    search::RELAXATION_PASSES,
    steps::moves_to,
};
