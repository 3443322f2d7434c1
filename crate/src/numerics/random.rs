//! Seeded, portable random numbers.

use crate::numerics::math::log;
use crate::numerics::simd::Lanes;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What a stream is for. One seed gives unrelated numbers to each purpose, so that a model never
/// retraces the draws that made its data.
pub mod stream {
    pub const DATA: u32 = 1;
    pub const NOISE: u32 = 2;
    pub const HIDING: u32 = 3;
    pub const TRAINING: u32 = 4;
    pub const INFERENCE: u32 = 5;
    pub const GENERATION: u32 = 6;
    pub const SPLIT: u32 = 7;
    pub const ROWS: u32 = 8;
    pub const ANSWERS: u32 = 9;
    pub const REFITS: u32 = 10;
}

/// A source of random numbers that gives the same ones on every machine.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The numbers that a fit with this seed starts from.
    pub fn from_seed(seed: u32) -> Self {
        Self::new(seed, stream::TRAINING)
    }

    pub(crate) fn new(seed: u32, stream: u32) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(u64::from(stream) << 32 | u64::from(seed)))
    }

    /// The generator as it was when its state was saved.
    pub(crate) fn from_state(words: [u64; 4]) -> Self {
        Self(Xoshiro256PlusPlus::from_seed(bytemuck::cast(words.map(u64::to_le_bytes))))
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform on the open interval (0, 1).
    pub fn uniform(&mut self) -> f64 {
        ((self.bits() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// Four uniforms on [0, 1), each of 24 bits.
    #[inline]
    pub(crate) fn uniform_lanes(&mut self) -> Lanes {
        let (a, b) = (self.bits(), self.bits());
        let words = wide::u32x4::from([a >> 32, a, b >> 32, b].map(|bits| bits as u32)) >> 8;
        Lanes::from_i32x4(bytemuck::cast(words)) * (1.0 / (1 << 24) as f32)
    }

    /// A standard normal, by the Box–Muller transform.
    pub fn normal(&mut self) -> f64 {
        (-2.0 * log(self.uniform())).sqrt() * libm::cos(std::f64::consts::TAU * self.uniform())
    }

    /// The numbers below `count`, in a random order.
    pub fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        (1..count).rev().for_each(|last| order.swap(last, self.below(last + 1)));
        order
    }

    /// For each probability, a 1 with that probability and otherwise a 0.
    pub fn bernoulli(&mut self, probabilities: impl Iterator<Item = f64>) -> Vec<f64> {
        probabilities.zip(self.uniforms()).map(|(p, uniform)| f64::from(uniform < p)).collect()
    }

    /// Uniforms on [0, 1), drawn four at a time as the vector kernels draw them.
    pub fn uniforms(&mut self) -> impl Iterator<Item = f64> {
        std::iter::repeat_with(|| self.uniform_lanes().to_array()).flatten().map(f64::from)
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.uniform() < probability
    }

    /// Uniform on `0..count`, whatever the width of `usize`.
    pub fn below(&mut self, count: usize) -> usize {
        (self.uniform() * count as f64) as usize
    }

    /// An index, drawn in proportion to its weight.
    pub fn choose(&mut self, weights: impl Iterator<Item = f64> + Clone) -> usize {
        let mut left = self.uniform() * weights.clone().sum::<f64>();
        let mut chosen = 0;
        for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
            chosen = index;
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        chosen
    }

    /// One slice-sampling step from `current`, shrinking from the whole interval (Neal 2003).
    pub fn slice(&mut self, current: f64, interval: (f64, f64), log_density: impl Fn(f64) -> f64) -> f64 {
        let level = log_density(current) + log(self.uniform());
        let (mut low, mut high) = interval;
        for _ in 0..100 {
            let proposal = low + self.uniform() * (high - low);
            if log_density(proposal) >= level {
                return proposal;
            }
            *(if proposal < current { &mut low } else { &mut high }) = proposal;
        }
        current
    }
}
