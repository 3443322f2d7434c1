//! The exact E-step and marginal likelihood, by trying every state.
//!
//! log p(x, s) = x·a + Σᵢ sᵢ (x·wᵢ) + c(s), where c(s) = log p(s) − Σⱼ softplus(hⱼ(s)) is the same
//! for every row. A row therefore costs n dot products and 2ⁿ additions. [`project`],
//! [`state_costs`] and [`scan_states`] each have a shader of the same name.

use super::batch::{Batch, RowScore};
use super::parameters::sum_softplus;
use super::{Parameters, Prior, State};
use crate::data::Dataset;
use crate::data::bits::{count, ones};
use crate::math::{exp, log};
use crate::simd::{self, LANES, Lanes};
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
const IMPOSSIBLE: f32 = -1e30;

/// For each row, x·a followed by each x·wᵢ.
pub(crate) struct Projections {
    width: usize,
    values: Vec<Lanes>,
}

impl Projections {
    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        simd::scalars(&self.values[row * self.width..][..self.width])
    }
}

pub(crate) fn project(data: &Dataset, parameters: &Parameters) -> Projections {
    let width = simd::vectors_for(parameters.features() + 1);
    let mut by_column = vec![Lanes::ZERO; data.columns() * width];
    for term in 0..=parameters.features() {
        let weights = simd::scalars(parameters.term(term));
        for (column, &weight) in by_column.chunks_mut(width).zip(weights) {
            simd::scalars_mut(column)[term] = weight;
        }
    }
    let mut values = vec![Lanes::ZERO; data.rows() * width];
    for (row, sums) in values.chunks_mut(width).enumerate() {
        data.for_each_nonzero(row, |column, x| {
            simd::add_scaled(sums, x, &by_column[column * width..][..width])
        });
    }
    Projections { width, values }
}

/// c(s) for a block of consecutive states, padded to whole runs.
struct StateCosts {
    first: usize,
    complete: Vec<Lanes>,
    /// log p(s) and softplus(hⱼ(s)) by column, kept only if cells are missing.
    by_column: Option<(Vec<Lanes>, Vec<Lanes>)>,
}

fn state_costs(parameters: &Parameters, prior: &Prior, states: Range<usize>, missing: bool) -> StateCosts {
    let size = states.len().max(RUN);
    let mut complete = vec![Lanes::splat(IMPOSSIBLE); size / LANES];
    let mut by_column =
        missing.then(|| (complete.clone(), vec![Lanes::ZERO; parameters.columns() * size / LANES]));
    let mut fields = vec![Lanes::ZERO; parameters.width()];
    for (index, state) in states.clone().enumerate() {
        let log_prior = prior.log_probability(state as State);
        parameters.fields(state as State, &mut fields);
        simd::scalars_mut(&mut complete)[index] = (log_prior - sum_softplus(&fields)) as f32;
        if let Some((log_priors, table)) = &mut by_column {
            simd::scalars_mut(log_priors)[index] = log_prior as f32;
            let terms = fields.iter().flat_map(|&field| simd::softplus(field).to_array());
            simd::scalars_mut(table)
                .chunks_mut(size)
                .zip(terms)
                .for_each(|(column, term)| column[index] = term);
        }
    }
    StateCosts { first: states.start, complete, by_column }
}

impl StateCosts {
    /// c(s) over the row's observed columns, built from whichever end takes fewer additions.
    fn for_row<'a>(&'a self, data: &Dataset, row: usize, scratch: &'a mut Vec<Lanes>) -> &'a [Lanes] {
        let missing = data.missing_in(row);
        let absent = count(missing) as usize;
        let Some((log_priors, table)) = self.by_column.as_ref().filter(|_| absent > 0) else {
            return &self.complete;
        };
        let column = |column: usize| &table[column * self.complete.len()..][..self.complete.len()];
        if 2 * absent <= data.columns() {
            scratch.clone_from(&self.complete);
            ones(missing).for_each(|j| simd::add(scratch, column(j)));
        } else {
            scratch.clone_from(log_priors);
            let observed = (0..data.columns()).filter(|&j| data.cell(row, j).is_some());
            observed.for_each(|j| simd::add_scaled(scratch, -1.0, column(j)));
        }
        scratch
    }
}

/// The best state so far, and Σ exp(score − best) over the states seen.
#[derive(Clone, Copy)]
struct Tally {
    state: usize,
    best: f32,
    mass: f64,
}

/// Adds one block of states to a row's tally. `gains` holds each x·wᵢ.
fn scan_states(first: usize, costs: &[Lanes], gains: &[f32], with_mass: bool, tally: &mut Tally) {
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
    let (mut best_run, mut best) = (None, tally.best);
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
        let mass = if tally.mass > 0.0 { tally.mass * exp(f64::from(tally.best - best)) } else { 0.0 };
        *tally = Tally { state: first + run * RUN + place.unwrap_or(0), best, mass };
    }
    if with_mass {
        for run in (0..runs.len()).filter(|&run| peaks[run].simd_gt(Lanes::splat(best - NEGLIGIBLE)).any()) {
            let terms = scores(run).map(|score| simd::exp(score + between[run] - best));
            tally.mass += simd::sum(terms.fold(Lanes::ZERO, |total, term| total + term));
        }
    }
}

pub(crate) fn score_rows(batch: &Batch) -> Vec<RowScore> {
    let Batch { data, parameters, prior, with_marginal } = *batch;
    let (features, missing) = (parameters.features(), data.missing().is_some());
    let block = if missing { (MAX_TABLE / data.columns()).next_power_of_two() } else { MAX_BLOCK };
    let block = block.clamp(RUN, MAX_BLOCK).min(1 << features);

    let projections = project(data, parameters);
    let mut tallies = vec![Tally { state: 0, best: IMPOSSIBLE, mass: 0.0 }; data.rows()];
    let mut scratch = Vec::new();
    for first in (0..1 << features).step_by(block) {
        let costs = state_costs(parameters, &prior, first..first + block, missing);
        for (row, tally) in tallies.iter_mut().enumerate() {
            let gains = &projections.row(row)[1..=features];
            scan_states(costs.first, costs.for_row(data, row, &mut scratch), gains, with_marginal, tally);
        }
    }
    let finish = |(row, tally): (usize, &Tally)| {
        let joint = f64::from(projections.row(row)[0]) + f64::from(tally.best);
        RowScore { state: tally.state as State, joint, marginal: joint + log(tally.mass.max(1.0)) }
    };
    tallies.iter().enumerate().map(finish).collect()
}

/// Calls `visit(row, score, entropy, posterior)` with each row's p(s | x) over all states. The
/// batch must have at most 12 features.
pub(super) fn for_each_posterior(batch: &Batch, mut visit: impl FnMut(usize, RowScore, f64, &mut [f32])) {
    let Batch { data, parameters, prior, .. } = *batch;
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
        let joint = f64::from(projections.row(row)[0]) + f64::from(best);
        let score = RowScore { state, joint, marginal: joint + log(mass) };
        visit(row, score, log(mass) - mean_gap / mass, &mut simd::scalars_mut(&mut scores)[..1 << features]);
    }
}
