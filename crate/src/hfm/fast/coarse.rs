//! A first scan of the states in 16-bit whole numbers, which takes eight rows at once. See [`super::enumeration`].
//!
//! Rounding moves a score by a known amount at most. A run of states that leads all others by more than that
//! is the one that the full scan would find. Only the few rows with no such run need the full scan.

use super::runs::{self, Gains, RUN, RUN_BITS, RunGains};
use crate::model::projection::Projections;
use crate::model::state_costs::subset_sums;
use crate::numerics::simd::{self, LANES, Lanes};
use bytemuck::cast;
use wide::{i16x8, u32x4};

/// With more features, the runs cannot be numbered in 16 bits.
pub const MAX_FEATURES: usize = RUN_BITS + 15;
/// No score is further from zero than this, before rounding.
const MAX_SCORE: f32 = 32_000.0;

pub struct Coarse {
    /// The middle of each gain's range. It is moved from the gains into the costs, which keeps both small.
    centres: Vec<f32>,
    /// How many whole numbers make a nat.
    scale: f32,
    /// c(s) by run. Each is held twice, since 32 bits are quicker to copy into every lane than 16.
    costs: Vec<[u32; RUN]>,
    gains: Gains<i16x8>,
    run_gains: RunGains<i16x8>,
}

/// The result for four rows.
pub struct Leaders {
    pub runs: [u32; LANES],
    /// It is 1 for a row whose run may not be the best, and otherwise 0.
    pub doubts: [u32; LANES],
}

#[inline]
fn low_halves(words: u32x4) -> u32x4 {
    words & u32x4::splat(0xffff)
}

/// The nearest whole numbers. Adding 1.5·2²³ leaves them in the low bits.
#[inline]
fn rounded(values: Lanes) -> u32x4 {
    low_halves((values + 12_582_912.0).to_bits())
}

/// The least and the most of each gain.
fn ranges(projections: &Projections, rows: usize, features: usize) -> Vec<(f32, f32)> {
    let of_four = |k: usize| {
        let (first, all) = (projections.vectors(0)[k], (0..rows).map(|row| projections.vectors(row)[k]));
        let (least, most) = all.fold((first, first), |(a, b), gain| (a.fast_min(gain), b.fast_max(gain)));
        least.to_array().into_iter().zip(most.to_array())
    };
    (0..simd::vectors_for(features)).flat_map(of_four).take(features).collect()
}

impl Coarse {
    pub fn new(projections: &Projections, rows: usize, features: usize, costs: &[Lanes]) -> Self {
        let ranges = ranges(projections, rows, features);
        let centres: Vec<f32> = ranges.iter().map(|(least, most)| (least + most) / 2.0).collect();
        let mut centred = vec![Lanes::ZERO; costs.len()];
        subset_sums(&mut centred, &centres);
        simd::add(&mut centred, costs);
        let top = simd::scalars(&centred).iter().copied().fold(f32::MIN, f32::max);

        // The gains part two states by less than `reach`, so a cost further below the top can be raised to there.
        let reach = 1.0 + ranges.iter().map(|(least, most)| (most - least) / 2.0).sum::<f32>();
        // The second limit keeps the rounding of single precision under one whole number.
        let size = top.abs() + 2.0 * ranges.iter().map(|(least, most)| most.max(-least)).sum::<f32>();
        let scale = (MAX_SCORE / (1.5 * reach)).min(1e5 / size);
        let whole = |cost: Lanes| {
            let once = rounded(((cost - top).fast_max(Lanes::splat(-reach)) + reach / 2.0) * scale);
            once | once << 16
        };
        let costs: Vec<[u32; RUN]> =
            centred.as_chunks::<2>().0.iter().map(|run| cast(run.map(whole))).collect();
        Self { centres, scale, gains: Gains::default(), run_gains: RunGains::new(costs.len()), costs }
    }

    /// The leading run for each of two groups of four rows.
    pub fn leaders(&mut self, [first, second]: &[Gains<Lanes>; 2]) -> [Leaders; 2] {
        for (feature, (gain, &centre)) in self.gains.iter_mut().zip(&self.centres).enumerate() {
            let whole = |gains: &Gains<Lanes>| rounded((gains[feature] - centre) * self.scale);
            *gain = cast(whole(first) | whole(second) << 16);
        }
        self.run_gains.fill(&self.gains);
        let (within, RunGains { between, blocks }) = (runs::within(&self.gains), &self.run_gains);

        let ([mut best, mut next_best], [mut leader, mut run]) = ([i16x8::MIN; 2], [i16x8::ZERO; 2]);
        for (costs, &block) in self.costs.chunks(between.len()).zip(blocks) {
            for (costs, &between) in costs.iter().zip(between) {
                let cost = |k: usize| cast(u32x4::splat(costs[k]));
                let score = runs::highest(cost, &within, i16x8::max) + (between + block);
                leader = leader.max(score.simd_gt(best) & run);
                (best, next_best) = (best.max(score), next_best.max(score.min(best)));
                run += i16x8::ONE;
            }
        }
        // Between two states, rounding comes to 1 for the costs, a half for each gain, and 1 for single precision.
        let margin = i16x8::splat(2 + self.centres.len().div_ceil(2) as i16);
        let both: [u32x4; 2] = cast([leader, (next_best + margin).simd_ge(best) & i16x8::ONE]);
        [0u32, 16].map(|shift| {
            let [runs, doubts] = both.map(|words| low_halves(words >> shift).to_array());
            Leaders { runs, doubts }
        })
    }
}
