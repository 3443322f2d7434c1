//! Choosing a variable's next value from its full conditional. The probabilities of these moves are
//! written out in `equations.rs`, under "The samplers".

use super::settings::{Kind, Sampler};
use crate::numerics::math::{exp, sigmoid, softmax};
use crate::numerics::random::Random;

/// Log-odds within this of zero are a tie.
pub const TIE: f64 = 1e-9;
/// Beyond these log-odds no random number is drawn, since none is small enough to pick the unlikely value.
const CERTAIN: f64 = 38.0;

/// The next value of a bit, given its log-odds of being on. The metropolised rule flips it with probability
/// min(1, p′ / (1 − p′)), where p′ is the probability of its other value.
#[inline(always)]
pub fn bit(sampler: Sampler, current: bool, log_odds: f64, random: &mut Random) -> bool {
    if log_odds.abs() > CERTAIN {
        return log_odds > 0.0;
    }
    // Under the metropolised rule a tied bit would flip on every sweep, which can trap the chain.
    if sampler == Sampler::Gibbs || log_odds.abs() < TIE {
        return random.chance(sigmoid(log_odds));
    }
    let log_ratio = if current { -log_odds } else { log_odds };
    let flips = log_ratio > 0.0 || is_below_exp(random.uniform(), log_ratio);
    current != flips
}

/// Whether `draw` < eˣ, for x ≤ 0. The first terms of the series for e⁻ˣ rule out most draws, which saves
/// working out the exponential.
#[inline]
fn is_below_exp(draw: f64, x: f64) -> bool {
    draw * (1.0 - x * (1.0 - x * (0.5 - x / 6.0))) < 1.0 && draw < exp(x)
}

/// The next value of a code's entry, given the log weights of −1, 0 and +1.
#[inline(always)]
pub fn entry(sampler: Sampler, kind: Kind, current: i8, log_weights: [f64; 3], random: &mut Random) -> i8 {
    let [minus, zero, plus] = log_weights;
    let (off, log_odds) = match kind {
        Kind::Minimal => (0, plus - zero),
        Kind::Signed => (-1, plus - minus),
        Kind::Sparse => return one_of_three(sampler, (current + 1) as usize, log_weights, random) as i8 - 1,
    };
    if bit(sampler, current == 1, log_odds, random) { 1 } else { off }
}

/// Chooses among three values, given their log weights.
#[inline]
fn one_of_three(sampler: Sampler, current: usize, mut weights: [f64; 3], random: &mut Random) -> usize {
    softmax(&mut weights);
    if sampler == Sampler::Gibbs {
        return random.choose(weights.into_iter());
    }
    // Propose y′ ≠ y with chance p(y′) / (1 − p(y)); accept with (1 − p(y)) / (1 − p(y′)).
    let others = |value: usize| weights[(value + 1) % 3] + weights[(value + 2) % 3];
    let first = random.uniform() * others(current) < weights[(current + 1) % 3];
    let proposal = (current + if first { 1 } else { 2 }) % 3;
    if random.uniform() * others(proposal) < others(current) { proposal } else { current }
}

/// How a scan chooses each value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Sample(Sampler),
    /// Takes the most likely value. This is for searching, and is no Markov step.
    Greedy,
}

impl Rule {
    #[inline(always)]
    pub fn bit(self, current: bool, log_odds: f64, random: &mut Random) -> bool {
        match self {
            Self::Sample(sampler) => bit(sampler, current, log_odds, random),
            Self::Greedy if log_odds.abs() < TIE => current,
            Self::Greedy => log_odds > 0.0,
        }
    }

    #[inline(always)]
    pub fn entry(self, kind: Kind, current: i8, log_weights: [f64; 3], random: &mut Random) -> i8 {
        let weight = |value: i8| log_weights[(value + 1) as usize];
        let better = |best: i8, &value: &i8| if weight(value) > weight(best) + TIE { value } else { best };
        match self {
            Self::Sample(sampler) => entry(sampler, kind, current, log_weights, random),
            Self::Greedy => kind.values().iter().fold(current, better),
        }
    }
}
