//! How the exact E-step divides the states. A "run" is the states that differ only in their lowest bits,
//! and a "block" is the runs that differ only in the next few. Each lane of a vector holds another row.

use crate::hfm::settings::MAX_EXACT_LIMIT;
use crate::model::projection::Projections;
use crate::numerics::simd::{LANES, Lanes};
use std::ops::Add;

pub const RUN_BITS: usize = 3;
pub const RUN: usize = 1 << RUN_BITS;
const BLOCK_BITS: usize = 7;

/// Each x·wᵢ.
pub type Gains<T> = [T; (MAX_EXACT_LIMIT as usize).next_multiple_of(LANES)];

/// Puts the gains of four rows side by side.
#[inline]
pub fn load(gains: &mut Gains<Lanes>, projections: &Projections, rows: [usize; LANES]) {
    let [a, b, c, d] = rows.map(|row| projections.vectors(row));
    for (k, four) in gains.as_chunks_mut().0.iter_mut().enumerate().take(a.len()) {
        *four = Lanes::transpose([a[k], b[k], c[k], d[k]]);
    }
}

/// What each state of a run gains from its own lowest bits.
#[inline]
pub fn within<T: Copy + Default + Add<Output = T>>(&[low, middle, high, ..]: &Gains<T>) -> [T; RUN] {
    let both = low + middle;
    [T::default(), low, middle, both, high, low + high, middle + high, both + high]
}

/// The highest of a run's scores, in an order that lets the processor work on several at once.
#[inline(always)]
pub fn highest<T: Copy + Add<Output = T>>(
    cost: impl Fn(usize) -> T,
    within: &[T; RUN],
    max: impl Fn(T, T) -> T,
) -> T {
    let score = |k: usize| if k == 0 { cost(0) } else { within[k] + cost(k) };
    let pair = |k: usize| max(score(k), score(k + 1));
    max(max(pair(0), pair(2)), max(pair(4), pair(6)))
}

/// What each run gains from its bits above the lowest: `between` the runs of a block, and between `blocks`.
pub struct RunGains<T> {
    pub between: Vec<T>,
    pub blocks: Vec<T>,
}

impl<T: Copy + Default + Add<Output = T>> RunGains<T> {
    pub fn new(runs: usize) -> Self {
        let between = vec![T::default(); runs.min(1 << BLOCK_BITS)];
        Self { blocks: vec![T::default(); runs / between.len()], between }
    }

    #[inline]
    pub fn fill(&mut self, gains: &Gains<T>) {
        subset_sums(&mut self.between, &gains[RUN_BITS..]);
        subset_sums(&mut self.blocks, &gains[RUN_BITS + BLOCK_BITS..]);
    }
}

/// Fills in Σᵢ sᵢ gainᵢ for every state s. The first entry, for the empty state, must be zero.
#[inline]
fn subset_sums<T: Copy + Add<Output = T>>(sums: &mut [T], gains: &[T]) {
    for (bit, &gain) in gains.iter().enumerate().take(sums.len().ilog2() as usize) {
        let (off, on) = sums.split_at_mut(1 << bit);
        on.iter_mut().zip(off).for_each(|(on, off)| *on = *off + gain);
    }
}
