//! Hidden states: a row's hidden bits, held as the bits of one whole number.

use super::bits::ones_of_word;
use super::random::Random;
use super::simd::NIBBLES;

/// Which features a row has. The first feature is the lowest bit, so 0b101 has the first and the third.
pub type State = u128;

/// The most features that a [`State`] holds.
pub const MAX_FEATURES: u32 = State::BITS;

/// The number, counted from 1, of the highest feature that is on. It is 0 if none is.
#[inline]
pub fn level(state: State) -> usize {
    (State::BITS - state.leading_zeros()) as usize
}

/// Whether a feature, counted from 0, is on.
#[inline]
pub fn has(state: State, feature: usize) -> bool {
    state >> feature & 1 == 1
}

/// The same state with one feature set on or off.
#[inline]
pub fn with(state: State, feature: usize, on: bool) -> State {
    state & !(1 << feature) | State::from(on) << feature
}

/// All 2ⁿ states of n features. Only a small n can be listed.
pub fn all_states(n: usize) -> std::ops::Range<State> {
    0..1 << n
}

/// Draws a level in proportion to its weight, and then tosses a fair coin for each feature below it.
pub fn draw_by_level(weights: &[f64], random: &mut Random) -> State {
    match random.choose(weights.iter().copied()) {
        0 => 0,
        level => {
            let top: State = 1 << (level - 1);
            top | (State::from(random.bits()) << 64 | State::from(random.bits())) & (top - 1)
        }
    }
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

/// Keeps the `count` states with the lowest scores, in no particular order. Ties go to the lower state.
pub fn keep_lowest(scored: &mut Vec<(f64, State)>, count: usize) {
    if scored.len() > count {
        scored.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
        scored.truncate(count);
    }
}

/// States are sorted by this many bits at a time.
const DIGIT_BITS: usize = 11;

/// The rows, grouped by their states.
pub struct Groups {
    /// The distinct states in order, each with its number of rows.
    pub distinct: Vec<(State, f64)>,
    /// For each row, the place of its state in `distinct`.
    pub of_row: Vec<u32>,
}

impl Groups {
    pub fn new(states: &[State], features: usize) -> Self {
        // Counting into a table of all states is quicker than sorting, while that table is small.
        if features < 24 && 1 << features <= 8 * states.len() {
            let mut slots = vec![0u32; 1 << features];
            states.iter().for_each(|&state| slots[state as usize] += 1);
            let mut distinct = Vec::new();
            for (state, slot) in (0..).zip(&mut slots).filter(|(_, slot)| **slot > 0) {
                distinct.push((state, std::mem::replace(slot, distinct.len() as u32).into()));
            }
            return Self { distinct, of_row: states.iter().map(|&state| slots[state as usize]).collect() };
        }
        let mut order: Vec<u32> = (0..states.len() as u32).collect();
        // A stable sort by each digit in turn, from the lowest, leaves the rows in the order of their states.
        for shift in (0..features).step_by(DIGIT_BITS) {
            let digits: Vec<u16> =
                states.iter().map(|&state| (state >> shift) as u16 % (1 << DIGIT_BITS)).collect();
            let mut starts = vec![0; (1 << DIGIT_BITS) + 1];
            digits.iter().for_each(|&digit| starts[usize::from(digit) + 1] += 1);
            (1..starts.len()).for_each(|digit| starts[digit] += starts[digit - 1]);
            for row in order.clone() {
                let place = &mut starts[usize::from(digits[row as usize])];
                (order[*place], *place) = (row, *place + 1);
            }
        }
        let (mut distinct, mut of_row) = (Vec::with_capacity(states.len()), vec![0; states.len()]);
        for rows in order.chunk_by(|&a, &b| states[a as usize] == states[b as usize]) {
            rows.iter().for_each(|&row| of_row[row as usize] = distinct.len() as u32);
            distinct.push((states[rows[0] as usize], rows.len() as f64));
        }
        Self { distinct, of_row }
    }
}
