//! Hidden states.

use crate::data::bits::ones_of_word;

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
    states.iter().flat_map(|&state| (0..features).map(move |feature| has(state, feature).into())).collect()
}
