//! The exact E-step and marginal likelihood, by trying every state.
//!
//! log p(x, s) = x·a + Σᵢ sᵢ (x·wᵢ) + c(s), where c(s) = log p(s) − Σⱼ softplus(hⱼ(s)) is the same
//! for every row. A row therefore costs n dot products and 2ⁿ additions. [`project`],
//! [`state_costs`] and [`scan_states`] each have a shader of the same name.

use super::projection::{is_wide, project};
use super::scores::RowScore;
use crate::data::Dataset;
use crate::hfm::steps::Batch;
use crate::model::parameters::sum_softplus;
use crate::model::{Parameters, Prior};
use crate::numerics::bits::{count, ones};
use crate::numerics::math::{exp, log};
use crate::numerics::simd::{self, LANES, Lanes, LogProduct, MAX_FIELD};
use crate::numerics::state::State;
use std::ops::Range;

/// States are scanned in runs that differ only in their lowest bits.
const RUN_BITS: usize = 6;
const RUN: usize = 1 << RUN_BITS;
const RUN_VECTORS: usize = RUN / LANES;
const MAX_BLOCK: usize = RUN * RUN;
/// The most numbers in the table that corrects c(s) for missing cells.
const MAX_TABLE: usize = 1 << 20;
/// States this far below the best add nothing to the marginal.
const NEGLIGIBLE: f32 = 30.0;
pub(super) const IMPOSSIBLE: f32 = -1e30;

/// c(s) for a block of consecutive states, padded to whole runs.
pub(super) struct StateCosts {
    first: usize,
    pub complete: Vec<Lanes>,
    /// log p(s) and softplus(hⱼ(s)) by column, kept only if cells are missing.
    by_column: Option<(Vec<Lanes>, Vec<Lanes>)>,
}

/// Σⱼ softplus(hⱼ(s)) = log Πⱼ (1 + e^hⱼ(s)) for an aligned block of states, whose odds are products.
pub(super) fn normalisers(parameters: &Parameters, states: &Range<usize>) -> Vec<f64> {
    let max_field = |j: usize| {
        (0..=parameters.features()).map(|term| simd::scalars(parameters.term(term))[j].abs()).sum::<f32>()
    };
    if (0..parameters.columns()).any(|j| max_field(j) > MAX_FIELD) {
        let mut fields = vec![Lanes::ZERO; parameters.width()];
        let of_state = |state| {
            parameters.fields(state as State, &mut fields);
            sum_softplus(&fields)
        };
        return states.clone().map(of_state).collect();
    }
    let size = states.len().min(MAX_BLOCK / 8);
    let (mut odds, mut fields) = (vec![Lanes::ZERO; size], vec![Lanes::ZERO; parameters.width()]);
    let mut normalisers = Vec::with_capacity(states.len());
    for first in states.clone().step_by(size) {
        let mut products = vec![LogProduct::new(); size];
        parameters.fields(first as State, &mut fields);
        for (k, &field) in fields.iter().enumerate() {
            let weights = (1..=size.ilog2() as usize).map(|term| parameters.term(term)[k]);
            simd::subset_products(
                &mut odds,
                [field.fast_max(Lanes::splat(-MAX_FIELD))].into_iter().chain(weights),
            );
            products.iter_mut().zip(&odds).for_each(|(product, &odds)| product.multiply(odds + 1.0));
        }
        normalisers.extend(products.iter().map(LogProduct::log));
    }
    normalisers
}

pub(super) fn state_costs(
    parameters: &Parameters,
    prior: &Prior,
    states: Range<usize>,
    missing: bool,
) -> StateCosts {
    let size = states.len().max(RUN);
    let mut complete = vec![Lanes::splat(IMPOSSIBLE); size / LANES];
    let log_priors = states.clone().map(|state| prior.log_probability(state as State));
    let costs = log_priors.clone().zip(normalisers(parameters, &states));
    let by_column = missing.then(|| {
        let (mut priors, mut table) =
            (complete.clone(), vec![Lanes::ZERO; parameters.columns() * size / LANES]);
        simd::scalars_mut(&mut priors)
            .iter_mut()
            .zip(log_priors)
            .for_each(|(own, log_prior)| *own = log_prior as f32);
        let mut fields = vec![Lanes::ZERO; parameters.width()];
        for (index, state) in states.clone().enumerate() {
            parameters.fields(state as State, &mut fields);
            let terms = fields.iter().flat_map(|&field| simd::softplus(field).to_array());
            simd::scalars_mut(&mut table)
                .chunks_mut(size)
                .zip(terms)
                .for_each(|(column, term)| column[index] = term);
        }
        (priors, table)
    });
    simd::scalars_mut(&mut complete)
        .iter_mut()
        .zip(costs)
        .for_each(|(cost, (log_prior, normaliser))| *cost = (log_prior - normaliser) as f32);
    StateCosts { first: states.start, complete, by_column }
}

impl StateCosts {
    /// c(s) over the row's observed columns. It either takes the missing columns out of the complete
    /// sum or adds up the observed ones, whichever are fewer.
    fn for_row<'a>(&'a self, data: &Dataset, row: usize, scratch: &'a mut Vec<Lanes>) -> &'a [Lanes] {
        let missing = data.missing_in(row);
        let absent = count(missing) as usize;
        let Some((log_priors, table)) = self.by_column.as_ref().filter(|_| absent > 0) else {
            return &self.complete;
        };
        if 2 * absent <= data.columns() {
            scratch.clone_from(&self.complete);
            let absent: Vec<usize> = ones(missing).collect();
            simd::add_rows(scratch, table, absent.iter().map(|&j| (j, 1.0)));
        } else {
            scratch.clone_from(log_priors);
            let observed: Vec<usize> = (0..data.columns()).filter(|&j| data.cell(row, j).is_some()).collect();
            simd::add_rows(scratch, table, observed.iter().map(|&j| (j, -1.0)));
        }
        scratch
    }
}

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
fn joint(batch: Batch, row: usize, state: State, [from_bias, rest]: [f32; 2]) -> f64 {
    if !is_wide(batch.data) {
        return f64::from(from_bias) + f64::from(rest);
    }
    let mut fields = vec![Lanes::ZERO; batch.parameters.width()];
    batch.parameters.log_likelihood(batch.data, row, state, &mut fields) + batch.prior.log_probability(state)
}

pub fn score_rows(batch: Batch, with_marginal: bool) -> Vec<RowScore> {
    let Batch { data, parameters, prior, .. } = batch;
    let (features, missing) = (parameters.features(), data.missing().is_some());
    let block = if missing { (MAX_TABLE / data.columns()).next_power_of_two() } else { MAX_BLOCK };
    let block = block.clamp(RUN, MAX_BLOCK).min(1 << features);

    let projections = project(data, parameters);
    let mut bests = vec![RunningBest { state: 0, best: IMPOSSIBLE, mass: 0.0 }; data.rows()];
    let mut scratch = Vec::new();
    for first in (0..1 << features).step_by(block) {
        let costs = state_costs(parameters, &prior, first..first + block, missing);
        for (row, running) in bests.iter_mut().enumerate() {
            let gains = &projections.row(row)[1..=features];
            scan_states(costs.first, costs.for_row(data, row, &mut scratch), gains, with_marginal, running);
        }
    }
    let finish = |(row, running): (usize, &RunningBest)| {
        let joint = joint(batch, row, running.state as State, [projections.row(row)[0], running.best]);
        RowScore { state: running.state as State, joint, marginal: joint + log(running.mass.max(1.0)) }
    };
    bests.iter().enumerate().map(finish).collect()
}

/// Calls `visit(row, score, entropy, posterior)` with each row's p(s | x) over all states. The
/// batch must have at most 12 features.
pub fn for_each_posterior(batch: Batch, mut visit: impl FnMut(usize, RowScore, f64, &mut [f32])) {
    let Batch { data, parameters, prior, .. } = batch;
    let (features, projections) = (parameters.features(), project(data, parameters));
    let costs = state_costs(parameters, &prior, 0..1 << features, data.missing().is_some());
    let (mut scores, mut scratch) = (vec![Lanes::ZERO; costs.complete.len()], Vec::new());
    for row in 0..data.rows() {
        let sums = simd::scalars_mut(&mut scores);
        sums[0] = 0.0;
        for (feature, gain) in projections.row(row)[1..=features].iter().enumerate() {
            let (off, on) = sums.split_at_mut(1 << feature);
            on.iter_mut().zip(off).for_each(|(on, off)| *on = *off + gain);
        }
        simd::add(&mut scores, costs.for_row(data, row, &mut scratch));
        let best = scores.iter().fold(Lanes::splat(IMPOSSIBLE), |best, &score| best.fast_max(score));
        let best = best.to_array().into_iter().fold(IMPOSSIBLE, f32::max);
        let state = simd::scalars(&scores).iter().position(|&score| score == best).unwrap_or(0) as State;
        let (mut mass, mut mean_gap) = (0.0, 0.0);
        for run in scores.chunks_mut(RUN_VECTORS) {
            let (mut run_mass, mut run_gap) = (Lanes::ZERO, Lanes::ZERO);
            for score in run {
                let gap = (*score - best).fast_max(Lanes::splat(-NEGLIGIBLE));
                *score = simd::exp(gap);
                (run_mass, run_gap) = (run_mass + *score, run_gap + *score * gap);
            }
            (mass, mean_gap) = (mass + simd::sum(run_mass), mean_gap + simd::sum(run_gap));
        }
        scores.iter_mut().for_each(|weight| *weight *= Lanes::splat(1.0 / mass as f32));
        let joint = joint(batch, row, state, [projections.row(row)[0], best]);
        let score = RowScore { state, joint, marginal: joint + log(mass) };
        visit(row, score, log(mass) - mean_gap / mass, &mut simd::scalars_mut(&mut scores)[..1 << features]);
    }
}
