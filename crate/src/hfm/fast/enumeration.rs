//! The exact E-step for rows with no missing cell, which all share c(s). See [`super::exact`].
//!
//! Four rows go through the states together, one in each lane, so that nothing branches. With many states,
//! [`super::coarse`] settles most rows first.

use super::coarse::{Coarse, Leaders};
use super::runs::{self, Gains, RUN, RUN_BITS, RunGains};
use crate::hfm::steps::Batch;
use crate::model::projection::Projections;
use crate::model::state_costs::{IMPOSSIBLE, StateCosts};
use crate::numerics::pacing;
use crate::numerics::simd::{self, LANES, Lanes};
use crate::numerics::state::{State, active};
use std::array::from_fn;

pub(crate) struct Enumeration {
    rows: usize,
    features: usize,
    /// Each x·wᵢ.
    gains: Projections,
    /// c(s), padded to whole runs.
    costs: Vec<Lanes>,
    is_coarse_first: bool,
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

    /// Added to 2²³, the places stand in its low bits. That is quicker than converting them.
    #[inline]
    fn places(self) -> [u32; LANES] {
        let large = Lanes::splat((1 << 23) as f32);
        ((self.place + large).to_bits() ^ large.to_bits()).to_array()
    }
}

/// The run with the highest score.
#[inline]
fn best_run(
    costs: &[[f32; RUN]],
    within: &[Lanes; RUN],
    RunGains { between, blocks }: &RunGains<Lanes>,
) -> Peak {
    let (mut peak, mut run) = (Peak::NONE, Lanes::ZERO);
    for (costs, &block) in costs.chunks(between.len()).zip(blocks) {
        let mut in_block = Peak::NONE;
        for (costs, &between) in costs.iter().zip(between) {
            in_block.offer(runs::highest(|k| costs[k].into(), within, Lanes::fast_max) + between, run);
            run += Lanes::ONE;
        }
        peak.offer(in_block.score + block, in_block.place);
    }
    peak
}

impl Enumeration {
    pub async fn new(batch @ Batch { data, parameters, .. }: Batch<'_>, is_coarse_first: bool) -> Self {
        let features = parameters.features();
        let gains = Projections::new(data, (0..features).map(|feature| parameters.term(feature + 1))).await;
        let costs = StateCosts::new(parameters, batch.log_prior(), 0..1 << features, data).await.complete;
        Self { rows: data.rows(), features, gains, costs, is_coarse_first }
    }

    /// log p(x, s), less x·a.
    pub fn score(&self, row: usize, state: State) -> f64 {
        let gains = active(state).map(|feature| f64::from(self.gains.row(row)[feature]));
        f64::from(simd::scalars(&self.costs)[state as usize]) + gains.sum::<f64>()
    }

    pub async fn best_states(&self) -> Vec<State> {
        let mut states = vec![0; self.rows];
        let left = if self.is_coarse_first {
            self.scan_coarsely(&mut states).await
        } else {
            (0..self.rows).collect()
        };
        self.scan(&left, &mut states).await;
        states
    }

    /// Settles the states of most rows, and returns the other rows.
    async fn scan_coarsely(&self, states: &mut [State]) -> Vec<usize> {
        let mut coarse = Coarse::new(&self.gains, self.rows, self.features, &self.costs);
        let (mut gains, mut doubtful) = ([Gains::default(); 2], Vec::new());
        pacing::for_each(0..self.rows.div_ceil(2 * LANES), 2 << self.features, |eight| {
            let rows =
                [0, LANES].map(|half| from_fn(|lane| (2 * LANES * eight + half + lane).min(self.rows - 1)));
            (0..2).for_each(|half| runs::load(&mut gains[half], &self.gains, rows[half]));
            for (half, Leaders { runs, doubts }) in coarse.leaders(&gains).into_iter().enumerate() {
                self.settle(rows[half], runs, &runs::within(&gains[half]), states);
                if doubts != [0; LANES] {
                    doubtful
                        .extend((0..LANES).filter(|&lane| doubts[lane] == 1).map(|lane| rows[half][lane]));
                }
            }
        })
        .await;
        doubtful
    }

    /// Finds the best states of some rows.
    async fn scan(&self, rows: &[usize], states: &mut [State]) {
        let costs =
            &simd::scalars(&self.costs).as_chunks::<RUN>().0[..1 << self.features.saturating_sub(RUN_BITS)];
        let (mut gains, mut run_gains) = (Gains::default(), RunGains::new(costs.len()));
        pacing::for_each(0..rows.len().div_ceil(LANES), 2 << self.features.max(6), |four| {
            let rows = from_fn(|lane| rows[(LANES * four + lane).min(rows.len() - 1)]);
            runs::load(&mut gains, &self.gains, rows);
            run_gains.fill(&gains);
            let within = runs::within(&gains);
            self.settle(rows, best_run(costs, &within, &run_gains).places(), &within, states);
        })
        .await
    }

    /// Gives each of four rows the best state within its own run.
    #[inline(always)]
    fn settle(&self, rows: [usize; LANES], runs: [u32; LANES], within: &[Lanes; RUN], states: &mut [State]) {
        let mut peak = Peak::NONE;
        for half in 0..2 {
            let costs = Lanes::transpose(runs.map(|run| self.costs[2 * run as usize + half]));
            (0..LANES)
                .for_each(|k| peak.offer(costs[k] + within[4 * half + k], ((4 * half + k) as f32).into()));
        }
        let places = peak.places();
        (0..LANES).for_each(|lane| states[rows[lane]] = State::from(runs[lane] << RUN_BITS | places[lane]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hfm::settings::HfmSettings;
    use crate::model::Parameters;
    use crate::numerics::random::Random;
    use crate::testing::random_data;
    use pollster::block_on;

    /// Tiny weights, huge ones and a repeated feature all make for near ties.
    #[test]
    fn the_coarse_scan_changes_no_state_and_settles_most_rows() {
        let (mut random, settings) = (Random::new(1, 0), &HfmSettings { g: 0.1, ..Default::default() });
        for (rows, features) in [(1, 7), (1003, 7), (1003, 10), (301, 13), (21, 18)] {
            for (size, repeats) in [(1.0, false), (1.0, true), (1e-3, false), (30.0, false), (200.0, true)] {
                let data = &random_data(rows, 30, repeats, 0.0, &mut random);
                let mut terms: Vec<f32> =
                    (0..30 * (features + 1)).map(|_| size * random.normal() as f32).collect();
                if repeats {
                    terms.copy_within(30 * 5..30 * 6, 30 * 6);
                }
                let parameters = &Parameters::new(&terms[..30], &terms[30..]).unwrap();
                let batch = Batch::new(data, parameters, settings);
                let (table, mut states) = (block_on(Enumeration::new(batch, true)), vec![0; rows]);
                let doubtful = block_on(table.scan_coarsely(&mut states)).len();
                assert!(
                    size != 1.0 || repeats || doubtful <= rows / 2,
                    "{doubtful} of {rows} rows are in doubt"
                );
                block_on(table.scan(&Vec::from_iter(0..rows), &mut states));
                assert_eq!(block_on(table.best_states()), states, "{features} features of size {size}");
            }
        }
    }
}
