//! The exact E-step for rows with no missing cell, which all share c(s). See [`super::exact`].
//!
//! Four rows go through the states together, one in each lane, so that nothing branches.

use super::projection::Projections;
use super::state_costs::{IMPOSSIBLE, complete_costs};
use crate::hfm::steps::Batch;
use crate::numerics::pacing;
use crate::numerics::simd::{self, LANES, Lanes};
use crate::numerics::state::{State, active};
use std::ops::Range;

/// A "run" is the states that differ only in this many lowest bits. A "block" is the runs that differ
/// only in the next BLOCK_BITS.
const RUN_BITS: usize = 3;
const BLOCK_BITS: usize = 7;
const RUN: usize = 1 << RUN_BITS;

pub(crate) struct Enumeration {
    rows: usize,
    features: usize,
    /// Each x·wᵢ.
    gains: Projections,
    /// c(s), padded to whole runs.
    costs: Vec<Lanes>,
}

/// Fills in Σᵢ sᵢ gainᵢ for every state s. The first entry, for the empty state, must be zero.
#[inline]
fn subset_sums(sums: &mut [Lanes], gains: &[Lanes]) {
    for (bit, &gain) in gains.iter().enumerate().take(sums.len().ilog2() as usize) {
        let (off, on) = sums.split_at_mut(1 << bit);
        on.iter_mut().zip(off).for_each(|(on, off)| *on = *off + gain);
    }
}

/// The highest score so far, and the place of the first to reach it.
#[derive(Clone, Copy)]
struct Peak {
    score: Lanes,
    place: Lanes,
}

impl Peak {
    const NONE: Self = Self { score: Lanes::splat(IMPOSSIBLE), place: Lanes::ZERO };

    /// Places must come in rising order.
    #[inline]
    fn offer(&mut self, score: Lanes, place: Lanes) {
        self.place = self.place.fast_max(score.simd_gt(self.score) & place);
        self.score = self.score.fast_max(score);
    }
}

/// The run with the highest score. `within` is what each state of a run gains from its own lowest
/// bits, and `between` is what each run gains from the bits above those.
#[inline]
fn best_run(runs: &[[f32; RUN]], within: &[Lanes; RUN], between: &[Lanes]) -> Peak {
    let (mut peak, mut place) = (Peak::NONE, Lanes::ZERO);
    for (costs, &between) in runs.iter().zip(between) {
        let pair = |low: Lanes, high: usize| low.fast_max(within[high] + costs[high]);
        let [b, c, d] = [2, 4, 6].map(|low| pair(within[low] + costs[low], low + 1));
        peak.offer(pair(costs[0].into(), 1).fast_max(b).fast_max(c.fast_max(d)) + between, place);
        place += Lanes::ONE;
    }
    peak
}

impl Enumeration {
    /// Gives nothing if cells are missing, or if the states are too many to list.
    pub async fn new(batch @ Batch { data, parameters, prior, .. }: Batch<'_>) -> Option<Self> {
        if !batch.is_exact() || data.missing().is_some() {
            return None;
        }
        let features = parameters.features();
        let gains = Projections::new(data, (0..features).map(|feature| parameters.term(feature + 1))).await;
        let costs = complete_costs(parameters, &prior, 0..1 << features).await;
        Some(Self { rows: data.rows(), features, gains, costs })
    }

    /// log p(x, s), less x·a.
    pub fn score(&self, row: usize, state: State) -> f64 {
        let gains = active(state).map(|feature| f64::from(self.gains.row(row)[feature]));
        f64::from(simd::scalars(&self.costs)[state as usize]) + gains.sum::<f64>()
    }

    pub async fn best_states(&self) -> Vec<State> {
        let mut states = Vec::with_capacity(self.rows + LANES);
        let scan = |fours| self.scan(fours, &mut states);
        pacing::in_slices(0..self.rows.div_ceil(LANES), 2 << self.features.max(6), scan).await;
        states.truncate(self.rows);
        states
    }

    /// Adds the best states of some groups of four rows.
    fn scan(&self, fours: Range<usize>, states: &mut Vec<State>) {
        let (rows, run_count) = (self.rows, 1 << self.features.saturating_sub(RUN_BITS));
        let runs = &simd::scalars(&self.costs).as_chunks::<RUN>().0[..run_count];
        let mut between = vec![Lanes::ZERO; run_count.min(1 << BLOCK_BITS)];
        let mut offsets = vec![Lanes::ZERO; run_count / between.len()];
        let mut gains = vec![Lanes::ZERO; self.features.max(RUN_BITS + BLOCK_BITS).next_multiple_of(LANES)];
        for first in fours.map(|four| LANES * four) {
            let [a, b, c, d] = [0, 1, 2, 3].map(|lane| self.gains.vectors((first + lane).min(rows - 1)));
            for (k, four) in gains.as_chunks_mut().0.iter_mut().enumerate().take(a.len()) {
                *four = Lanes::transpose([a[k], b[k], c[k], d[k]]);
            }
            let (low, middle, high) = (gains[0], gains[1], gains[2]);
            let both = low + middle;
            let within = [Lanes::ZERO, low, middle, both, high, low + high, middle + high, both + high];
            subset_sums(&mut between, &gains[RUN_BITS..]);
            subset_sums(&mut offsets, &gains[RUN_BITS + BLOCK_BITS..]);

            let mut peak = Peak::NONE;
            for (block, (runs, &offset)) in runs.chunks(between.len()).zip(&offsets).enumerate() {
                let Peak { score, place } = best_run(runs, &within, &between);
                peak.offer(score + offset, place + (block << BLOCK_BITS) as f32);
            }
            // Only the winning run is searched for the state itself.
            let chosen = peak.place.to_array().map(|run| run as usize);
            let mut inner = Peak::NONE;
            for half in 0..2 {
                let costs = Lanes::transpose(chosen.map(|run| self.costs[2 * run + half]));
                (0..LANES).for_each(|k| {
                    inner.offer(costs[k] + within[4 * half + k], ((4 * half + k) as f32).into())
                });
            }
            let found = peak.place * RUN as f32 + inner.place;
            states.extend(found.to_array().map(|state| State::from(state as u32)));
        }
    }
}
