//! Which kernel carries out each step.

use super::enumeration::Enumeration;
use super::projection::is_wide;
use super::regression::{self, Solver};
use super::scores::RowScore;
use super::{at_once, climb, exact, posteriors, search};
use crate::hfm::steps::{Assignment, Batch, Estimate, Expectations, Fitted, Move, Steps};
use crate::numerics::pacing;
use crate::numerics::simd::Lanes;
use crate::numerics::state::State;

/// The steps that a fit uses on the CPU.
pub(crate) struct Fast;

impl Steps for Fast {
    async fn best_states(&mut self, now: Estimate<'_>) -> Vec<Move> {
        match Enumeration::new(now.batch).await {
            Some(table) if is_wide(now.batch.data) => moves_to(now, table.best_states().await).await,
            Some(table) => moves(now, table.best_states().await, |row, state| table.score(row, state)).await,
            None => moves_to(now, best_states(now.batch).await).await,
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

/// Each row's best state and its log-likelihoods. Past the exact limit they come from a search.
pub(crate) async fn score_rows(batch: Batch<'_>, with_marginal: bool) -> Vec<RowScore> {
    if batch.is_exact() {
        exact::score_rows(batch, with_marginal).await
    } else {
        search::score_rows(batch).await
    }
}

/// Each row's best state.
pub(crate) async fn best_states(batch: Batch<'_>) -> Vec<State> {
    match Enumeration::new(batch).await {
        Some(table) => table.best_states().await,
        None => score_rows(batch, false).await.iter().map(|score| score.state).collect(),
    }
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
