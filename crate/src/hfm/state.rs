//! Hidden states.

use crate::data::bits::ones_of_word;
use crate::simd::NIBBLES;

/// Which features a row has: bit 0 is feature 1.
pub type State = u128;

/// The most features that a [`State`] holds.
pub const MAX_FEATURES: u32 = State::BITS;

/// The level of detail (eq. 8): the number of the highest feature that is on, or 0.
#[inline]
pub fn level(state: State) -> usize {
    (State::BITS - state.leading_zeros()) as usize
}

#[inline]
pub fn has(state: State, feature: usize) -> bool {
    state >> feature & 1 == 1
}

/// The features that are on, lowest first.
#[inline]
pub fn active(state: State) -> impl Iterator<Item = usize> + Clone {
    ones_of_word(state as u64).chain(ones_of_word((state >> 64) as u64).map(|feature| feature + 64))
}

/// States as zeros and ones, states × features.
pub fn to_values(states: &[State], features: usize) -> Vec<f32> {
    let mut values = vec![0.0; states.len() * features + 4];
    for (row, &state) in states.iter().enumerate() {
        for first in (0..features).step_by(4) {
            values[row * features + first..][..4].copy_from_slice(&NIBBLES[(state >> first) as usize & 15]);
        }
    }
    values.truncate(states.len() * features);
    values
}

/// Keeps the `count` least, in no particular order. Ties go to the lower state.
pub fn keep_least(scored: &mut Vec<(f64, State)>, count: usize) {
    if scored.len() > count {
        scored.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
        scored.truncate(count);
    }
}

/// The rows, grouped by their states.
pub struct Groups {
    /// The distinct states in order, each with its number of rows.
    pub distinct: Vec<(State, f64)>,
    pub of_row: Vec<u32>,
}

impl Groups {
    pub fn new(states: &[State], features: usize) -> Self {
        if features < 24 && 1 << features <= 8 * states.len() {
            let mut slots = vec![0u32; 1 << features];
            states.iter().for_each(|&state| slots[state as usize] += 1);
            let mut distinct = Vec::new();
            for (state, slot) in (0..).zip(&mut slots).filter(|(_, slot)| **slot > 0) {
                distinct.push((state, std::mem::replace(slot, distinct.len() as u32).into()));
            }
            return Self { distinct, of_row: states.iter().map(|&state| slots[state as usize]).collect() };
        }
        let mut order: Vec<(State, u32)> = states.iter().copied().zip(0..).collect();
        order.sort_unstable();
        let (mut distinct, mut of_row) = (Vec::new(), vec![0; states.len()]);
        for rows in order.chunk_by(|a, b| a.0 == b.0) {
            rows.iter().for_each(|&(_, row)| of_row[row as usize] = distinct.len() as u32);
            distinct.push((rows[0].0, rows.len() as f64));
        }
        Self { distinct, of_row }
    }
}
