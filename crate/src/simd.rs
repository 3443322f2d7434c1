//! Four-lane kernels for the hot loops.
//!
//! They use plain IEEE operations in a fixed order. `wide`'s own `exp` and `reduce_add` differ
//! between instruction sets, which would make a run depend on the platform.

use crate::math;
use std::f64::consts::LN_2;
use wide::u32x4;

pub use wide::f32x4 as Lanes;

pub const LANES: usize = 4;

/// How many vectors hold `len` numbers.
pub fn vectors_for(len: usize) -> usize {
    len.div_ceil(LANES)
}

pub fn scalars(vectors: &[Lanes]) -> &[f32] {
    bytemuck::cast_slice(vectors)
}

pub fn scalars_mut(vectors: &mut [Lanes]) -> &mut [f32] {
    bytemuck::cast_slice_mut(vectors)
}

#[inline]
pub fn sum(vector: Lanes) -> f64 {
    let [a, b, c, d] = vector.to_array().map(f64::from);
    (a + b) + (c + d)
}

#[inline]
pub fn add(target: &mut [Lanes], source: &[Lanes]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target += *source);
}

#[inline]
pub fn add_scaled(target: &mut [Lanes], factor: f32, source: &[Lanes]) {
    let factor = Lanes::splat(factor);
    target.iter_mut().zip(source).for_each(|(target, source)| *target += factor * *source);
}

#[inline]
pub fn dot(a: &[Lanes], b: &[Lanes]) -> f64 {
    sum(a.iter().zip(b).fold(Lanes::ZERO, |total, (a, b)| total + *a * *b))
}

/// eˣ, with x clamped to ±60 to stay clear of overflow and of slow subnormal numbers.
#[inline]
pub fn exp(x: Lanes) -> Lanes {
    // Adding 1.5·2²³ rounds to a whole number and leaves it in the low bits.
    const ROUND: f32 = 12_582_912.0;
    const LN_2_HIGH: f32 = 355.0 / 512.0;
    const LN_2_LOW: f32 = (LN_2 - LN_2_HIGH as f64) as f32;
    let x = x.fast_max(Lanes::splat(-60.0)).fast_min(Lanes::splat(60.0));
    let shifted = x * std::f32::consts::LOG2_E + ROUND;
    let whole = shifted - ROUND;
    let r = x - whole * LN_2_HIGH - whole * LN_2_LOW;
    let taylor = [720.0, 120.0, 24.0, 6.0, 2.0, 1.0, 1.0]
        .into_iter()
        .fold(Lanes::splat(1.0 / 5040.0), |series, factorial: f32| series * r + 1.0 / factorial);
    Lanes::from_bits(taylor.to_bits() + (shifted.to_bits() << 23))
}

/// log(1 + eˣ) and σ(x), which share their exponential.
#[inline]
pub fn softplus_and_sigmoid(x: Lanes) -> (Lanes, Lanes) {
    let small = exp(-x.abs().fast_min(Lanes::splat(40.0)));
    // log(1 + e) = 2 atanh(t) with t = e / (2 + e) ≤ ⅓, so the series converges quickly.
    let t = small / (small + 2.0);
    let square = t * t;
    let series = [11.0, 9.0, 7.0, 5.0, 3.0, 1.0]
        .into_iter()
        .fold(Lanes::splat(2.0 / 13.0), |series, odd: f32| series * square + 2.0 / odd);
    let sigmoid = x.simd_gt(Lanes::ZERO).select(Lanes::ONE, small) / (small + 1.0);
    (x.fast_max(Lanes::ZERO) + t * series, sigmoid)
}

#[inline]
pub fn softplus(x: Lanes) -> Lanes {
    softplus_and_sigmoid(x).0
}

#[inline]
pub fn sigmoid(x: Lanes) -> Lanes {
    Lanes::ONE / (exp(-x) + 1.0)
}

/// A sum of logarithms, kept as a product so that it costs one `log` in all.
pub struct LogProduct {
    mantissa: Lanes,
    biased_exponent: u32x4,
    factors: u32,
}

impl LogProduct {
    #[inline]
    pub fn new() -> Self {
        Self { mantissa: Lanes::ONE, biased_exponent: u32x4::splat(0), factors: 0 }
    }

    /// `factor` must lie between 2⁻¹²⁶ and 2¹²⁶.
    #[inline]
    pub fn multiply(&mut self, factor: Lanes) {
        let bits = (self.mantissa * factor).to_bits();
        self.biased_exponent += bits >> 23;
        self.mantissa = Lanes::from_bits(bits & u32x4::splat(0x007f_ffff) | Lanes::ONE.to_bits());
        self.factors += 1;
    }

    #[inline]
    pub fn log(&self) -> f64 {
        let exponent = self.biased_exponent.reduce_add() as f64 - (127 * LANES as u32 * self.factors) as f64;
        let [a, b, c, d] = self.mantissa.to_array().map(f64::from);
        exponent * LN_2 + math::log((a * b) * (c * d))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn seeded_lanes(reach: f64) -> impl Iterator<Item = Lanes> {
        let mut random = Random::new(1, 0);
        (0..5000)
            .map(move |_| Lanes::from_array([0; 4].map(|_| (reach * (2.0 * random.uniform() - 1.0)) as f32)))
    }

    fn assert_matches_scalar(reach: f64, kernel: fn(Lanes) -> Lanes, scalar: fn(f64) -> f64) {
        for input in seeded_lanes(reach) {
            for (x, found) in input.to_array().into_iter().zip(kernel(input).to_array()) {
                let wanted = scalar(x.into());
                let error = (f64::from(found) - wanted).abs();
                assert!(error <= 5e-7 * wanted + 1e-17, "at {x}: {found}, not {wanted}");
            }
        }
    }

    #[test]
    fn kernels_match_their_scalar_twins() {
        assert_matches_scalar(60.0, exp, math::exp);
        for reach in [1.0, 20.0, 1e4] {
            assert_matches_scalar(reach, softplus, math::softplus);
            assert_matches_scalar(reach, sigmoid, math::sigmoid);
            assert_matches_scalar(reach, |x| softplus_and_sigmoid(x).1, math::sigmoid);
        }
    }

    #[test]
    fn a_log_product_equals_the_sum_of_logs() {
        let (mut product, mut wanted) = (LogProduct::new(), 0.0);
        for factor in seeded_lanes(60.0).map(exp) {
            product.multiply(factor);
            wanted += factor.to_array().map(|lane| math::log(lane.into())).iter().sum::<f64>();
        }
        assert!((product.log() - wanted).abs() < 1e-4);
    }
}
