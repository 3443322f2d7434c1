//! The exact E-step and marginal likelihood, by trying every state.
//!
//! log p(x, s) = x·a + Σᵢ sᵢ (x·wᵢ) + c(s), where c(s) = log p(s) − Σⱼ softplus(hⱼ(s)) is the same
//! for every row. A row therefore costs n dot products and 2ⁿ additions. [`project`],
//! [`StateCosts`] and [`scan_states`] each have a shader of the same name.

use super::pruning::Pruner;
use super::scores::RowScore;
use crate::hfm::steps::Batch;
use crate::model::posterior::NEGLIGIBLE;
use crate::model::projection::{Projections, is_wide, project};
use crate::model::state_costs::{IMPOSSIBLE, MAX_BLOCK, RUN, RUN_BITS, RUN_VECTORS, StateCosts};
use crate::numerics::bits::ones;
use crate::numerics::math::{exp, log};
use crate::numerics::pacing;
use crate::numerics::simd::{self, Lanes};
use crate::numerics::state::State;

/// The best state so far, and Σ exp(score − best) over the states seen.
#[derive(Clone, Copy)]
struct RunningBest {
    state: usize,
    best: f32,
    mass: f64,
}

/// Adds one block of states to a row's running best. `gains` holds each x·wᵢ.
fn scan_states(first: usize, costs: &[Lanes], gains: &[f32], with_mass: bool, running: &mut RunningBest) {
    let gain = |feature: usize| gains.get(feature).copied().unwrap_or(0.0);
    let mut within = [Lanes::from_array([0.0, gain(0), gain(1), gain(0) + gain(1)]); RUN_VECTORS];
    for bit in 0..RUN_BITS - 2 {
        (0..1 << bit).for_each(|index| within[index | 1 << bit] = within[index] + gain(bit + 2));
    }
    let runs = costs.as_chunks::<RUN_VECTORS>().0;
    let mut between = [0.0; MAX_BLOCK / RUN];
    between[0] = ones(&[first as u64]).map(gain).sum();
    for run in 1..runs.len() {
        between[run] = between[run & (run - 1)] + gain(RUN_BITS + run.trailing_zeros() as usize);
    }

    let scores = |run: usize| runs[run].iter().zip(&within).map(|(&cost, &within)| cost + within);
    let (mut best_run, mut best) = (None, running.best);
    let mut peaks = [Lanes::ZERO; MAX_BLOCK / RUN];
    for run in 0..runs.len() {
        peaks[run] = scores(run).fold(Lanes::splat(IMPOSSIBLE), Lanes::fast_max) + between[run];
        if peaks[run].simd_gt(Lanes::splat(best)).any() {
            (best_run, best) = (Some(run), peaks[run].to_array().into_iter().fold(best, f32::max));
        }
    }
    if let Some(run) = best_run {
        let place =
            scores(run).flat_map(|score| (score + between[run]).to_array()).position(|score| score == best);
        let mass = if running.mass > 0.0 { running.mass * exp(f64::from(running.best - best)) } else { 0.0 };
        *running = RunningBest { state: first + run * RUN + place.unwrap_or(0), best, mass };
    }
    if with_mass {
        for run in (0..runs.len()).filter(|&run| peaks[run].simd_gt(Lanes::splat(best - NEGLIGIBLE)).any()) {
            let terms = scores(run).map(|score| simd::exp(score + between[run] - best));
            running.mass += simd::sum(terms.fold(Lanes::ZERO, |total, term| total + term));
        }
    }
}

/// log p(x, s) at a row's best state, given as x·a and the rest. In a wide row those two are large and
/// nearly cancel, so it is worked out afresh.
pub fn joint(batch: Batch, row: usize, state: State, [from_bias, rest]: [f32; 2]) -> f64 {
    if !is_wide(batch.data) {
        return f64::from(from_bias) + f64::from(rest);
    }
    let mut fields = vec![Lanes::ZERO; batch.parameters.width()];
    batch.parameters.log_likelihood(batch.data, row, state, &mut fields) + batch.prior.log_probability(state)
}

/// Takes some rows through every state, a block of states at a time.
async fn scan_rows(
    batch: Batch<'_>,
    rows: &[usize],
    gains: &Projections,
    with_mass: bool,
) -> Vec<RunningBest> {
    let (data, features) = (batch.data, batch.parameters.features());
    let mut bests = vec![RunningBest { state: 0, best: IMPOSSIBLE, mass: 0.0 }; rows.len()];
    let (mut scratch, mut work) = (Vec::new(), None);
    for states in StateCosts::blocks(batch.parameters, data).filter(|_| !rows.is_empty()) {
        let first = states.start;
        let costs = StateCosts::new(batch.parameters, batch.log_prior(), states, data).await;
        pacing::for_each(0..rows.len(), *work.get_or_insert_with(|| costs.row_work(data)), |index| {
            let (row, running) = (rows[index], &mut bests[index]);
            let costs = costs.for_row(data, row, &mut scratch);
            scan_states(first, costs, &gains.row(row)[1..=features], with_mass, running);
        })
        .await;
    }
    bests
}

/// A pruner settles what rows it can, and the others go through every state.
pub async fn score_rows(batch: Batch<'_>, pruner: Option<Pruner<'_>>, with_marginal: bool) -> Vec<RowScore> {
    let (rows, features) = (batch.data.rows(), batch.parameters.features());
    let projections = project(batch.data, batch.parameters).await;
    let mut bests = vec![None; rows];
    if let Some(pruner) = pruner {
        pacing::for_each(0..rows, pruner.row_work(), |row| {
            let found = pruner.best(row, &projections.row(row)[1..=features]);
            bests[row] = found.map(|(state, best, mass)| RunningBest { state, best, mass });
        })
        .await;
    }
    let left: Vec<usize> = (0..rows).filter(|&row| bests[row].is_none()).collect();
    for (&row, best) in left.iter().zip(scan_rows(batch, &left, &projections, with_marginal).await) {
        bests[row] = Some(best);
    }
    let mut scores = Vec::with_capacity(rows);
    pacing::for_each(0..rows, if is_wide(batch.data) { batch.parameters.row_work() } else { 50 }, |row| {
        scores.extend(bests[row].map(|RunningBest { state, best, mass }| {
            let joint = joint(batch, row, state as State, [projections.row(row)[0], best]);
            RowScore { state: state as State, joint, marginal: joint + log(mass.max(1.0)) }
        }))
    })
    .await;
    scores
}
