//! The E- and M-steps on packed bits and vectors. They give the textbook's results, to single precision.
//!
//! | Step | File | Idea |
//! | --- | --- | --- |
//! | Hard E-step | `enumeration.rs` | With no cell missing, four rows go through all states together |
//! | Hard E-step, marginal | `exact.rs` | One row at a time goes through all states |
//! | Soft E-step | `posteriors.rs` | The same, keeping the sums that the M-step needs |
//! | Beyond `exact_limit` | `climb.rs`, `search.rs` | Single flips, and a beam search |
//! | M-step | `regression.rs`, `moments.rs`, `counts.rs` | Sixteen columns are fitted together |
//! | All at once | `at_once.rs` | The assignment's costs, and the mini-batches |
//! | Growth | `residuals.rs` | Power iteration |
//! | Most of these | `projection.rs` | Each row's dot product with each feature, by looking up bytes |

mod at_once;
mod climb;
mod counts;
mod enumeration;
mod exact;
mod moments;
mod posteriors;
mod projection;
mod regression;
mod residuals;
mod scores;
mod search;
mod steps;

pub(super) use counts::move_row;
pub(super) use exact::for_each_posterior;
pub(super) use regression::featureless;
pub(super) use residuals::along_residuals;
pub(crate) use scores::{RowScore, mean_scores};
pub(super) use search::for_each_shortlist;
pub(crate) use steps::{Fast, best_states, score_rows};
#[cfg(feature = "gpu")]
pub(crate) use {
    climb::{MAX_FLIPS, climb_rows},
    search::RELAXATION_PASSES,
    steps::moves_to,
};
