//! Which kernel carries out each step.

use super::enumeration::Enumeration;
use super::pruning::Pruner;
use super::regression::{self, Solver};
use super::scores::RowScore;
use super::{at_once, climb, coarse, exact, posteriors, search};
use crate::hfm::steps::{Assignment, Batch, Estimate, Expectations, Fitted, Move, Steps};
use crate::model::projection::is_wide;
use crate::numerics::pacing;
use crate::numerics::simd::Lanes;
use crate::numerics::state::State;

/// With fewer features than these, the coarse scan and the pruner save nothing.
const COARSE_FEATURES: usize = 8;
const PRUNED_FEATURES: usize = 11;
/// A marginal needs more of the states, so pruning pays only with more features, or with wider rows and so sharper posteriors.
const PRUNED_FOR_MARGINAL: usize = 15;
const COLUMNS_FOR_A_FEATURE: usize = 200;

/// The ways to find each row's best state from scratch.
enum Kernel<'a> {
    /// The states are too many to try.
    Search,
    /// No cell is missing, so several rows can go through the states together.
    Together(Enumeration),
    /// Each row goes through the states by itself, unless a pruner can rule most of them out.
    RowByRow(Option<Pruner<'a>>),
}

/// The one place where a kernel is chosen.
async fn choose(batch: Batch<'_>, with_marginal: bool) -> Kernel<'_> {
    let (features, is_complete) = (batch.parameters.features(), batch.data.missing().is_none());
    let pruning_pays = features >= PRUNED_FEATURES
        && (!with_marginal || features + batch.data.columns() / COLUMNS_FOR_A_FEATURE >= PRUNED_FOR_MARGINAL);
    if !batch.accuracy.lists_states {
        Kernel::Search
    } else if is_complete && !with_marginal {
        let is_coarse_first = (COARSE_FEATURES..=coarse::MAX_FEATURES).contains(&features);
        Kernel::Together(Enumeration::new(batch, is_coarse_first).await)
    } else if !is_complete && pruning_pays && Pruner::can_take(batch.parameters) {
        Kernel::RowByRow(Pruner::new(batch, with_marginal).await)
    } else {
        Kernel::RowByRow(None)
    }
}

impl Kernel<'_> {
    async fn scores(self, batch: Batch<'_>, with_marginal: bool) -> Vec<RowScore> {
        match self {
            Self::Search => search::score_rows(batch).await,
            Self::RowByRow(pruner) => exact::score_rows(batch, pruner, with_marginal).await,
            Self::Together(_) => exact::score_rows(batch, None, with_marginal).await,
        }
    }

    async fn states(self, batch: Batch<'_>) -> Vec<State> {
        match self {
            Self::Together(table) => table.best_states().await,
            other => other.scores(batch, false).await.iter().map(|score| score.state).collect(),
        }
    }
}

/// The steps that a fit uses on the CPU.
pub(crate) struct Fast;

impl Steps for Fast {
    async fn best_states(&mut self, now: Estimate<'_>) -> Vec<Move> {
        match choose(now.batch, false).await {
            // Its table gives the gains too, precisely enough unless the rows are wide.
            Kernel::Together(table) if !is_wide(now.batch.data) => {
                moves(now, table.best_states().await, |row, state| table.score(row, state)).await
            }
            kernel => moves_to(now, kernel.states(now.batch).await).await,
        }
    }

    async fn climb(&mut self, now: Estimate<'_>) -> Vec<Move> {
        moves_to(now, climb::climb_rows(now.batch, now.states).await).await
    }

    async fn posteriors(&mut self, batch: Batch<'_>) -> Expectations {
        posteriors::expectations(batch).await
    }

    async fn assign(&mut self, now: Estimate<'_>, order: &[usize]) -> Assignment {
        at_once::assign(now, order).await
    }

    async fn newton(&mut self, now: Estimate<'_>) -> Fitted {
        regression::fit(now, Solver::Newton).await
    }

    async fn gradient_ascent(&mut self, now: Estimate<'_>) -> Fitted {
        regression::fit(now, Solver::GradientAscent).await
    }

    async fn epoch(&mut self, now: Estimate<'_>, order: &[usize]) -> Fitted {
        at_once::epoch(now, order).await
    }
}

/// Each row's best state and its log-likelihoods. Unless the states are listed, they come from a search.
pub(crate) async fn score_rows(batch: Batch<'_>) -> Vec<RowScore> {
    choose(batch, true).await.scores(batch, true).await
}

/// Each row's best state.
pub(crate) async fn best_states(batch: Batch<'_>) -> Vec<State> {
    choose(batch, false).await.states(batch).await
}

/// The moves to some proposed states. Their gains are worked out afresh here, so that no mistake in
/// a search or on a device can lower the objective.
pub(crate) async fn moves_to(now: Estimate<'_>, proposals: Vec<State>) -> Vec<Move> {
    let Batch { data, parameters, prior, .. } = now.batch;
    let mut fields = vec![Lanes::ZERO; parameters.width()];
    moves(now, proposals, |row, state| {
        parameters.log_likelihood(data, row, state, &mut fields) + prior.log_probability(state)
    })
    .await
}

/// `score(row, state)` is log p(x, s), up to a constant for each row.
async fn moves(
    now: Estimate<'_>,
    proposals: Vec<State>,
    mut score: impl FnMut(usize, State) -> f64,
) -> Vec<Move> {
    let changes = now.states.iter().zip(proposals).enumerate().filter(|&(_, (&from, to))| from != to);
    let mut moves: Vec<Move> = changes.map(|(row, (_, to))| Move { row, to, gain: 0.0 }).collect();
    pacing::for_each(0..moves.len(), 2 * now.batch.parameters.row_work(), |index| {
        let Move { row, to, gain } = &mut moves[index];
        *gain = score(*row, *to) - score(*row, now.states[*row]);
    })
    .await;
    moves
}
