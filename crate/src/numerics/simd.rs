//! Four-lane kernels for the hot loops.
//!
//! They use plain IEEE operations in a fixed order. `wide`'s own `exp` and `reduce_add` differ
//! between instruction sets, which would make a run depend on the platform.

use super::math;
use std::f64::consts::LN_2;
use wide::u32x4;

pub use wide::f32x4 as Lanes;

/// Whether the lanes are real vector instructions in this build.
pub const ENABLED: bool =
    cfg!(any(target_feature = "simd128", target_feature = "sse2", target_feature = "neon"));

pub const LANES: usize = 4;
/// The exponential of a field larger than this could overflow single precision.
pub const MAX_FIELD: f32 = 80.0;

/// The four bits of each number below 16, lowest first.
pub static NIBBLES: [[f32; 4]; 16] = {
    let (mut table, mut at) = ([[0.0; 4]; 16], 0);
    while at < 64 {
        table[at / 4][at % 4] = (at >> 2 >> (at % 4) & 1) as f32;
        at += 1;
    }
    table
};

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
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b[..a.len()].as_chunks::<4>());
    let four = |(a, b): (&[Lanes; 4], &[Lanes; 4])| (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
    sum(a_fours.iter().zip(b_fours).map(four).fold(lane_dot(a_rest, b_rest), |total, four| total + four))
}

/// A dot product in each lane.
#[inline]
pub fn lane_dot(a: &[Lanes], b: &[Lanes]) -> Lanes {
    a.iter().zip(b).fold(Lanes::ZERO, |total, (a, b)| total + *a * *b)
}

/// A sum in each lane. Four partial sums let the processor work on four additions at once.
#[inline]
pub fn total(vectors: &[Lanes]) -> Lanes {
    let (fours, rest) = vectors.as_chunks::<4>();
    let mut sums = [Lanes::ZERO; 4];
    fours.iter().for_each(|four| add(&mut sums, four));
    rest.iter().fold((sums[0] + sums[1]) + (sums[2] + sums[3]), |total, &vector| total + vector)
}

/// Adds some rows of a table as wide as `target`, each given by its number and a factor.
#[inline(always)]
pub fn add_rows(target: &mut [Lanes], table: &[Lanes], rows: impl Iterator<Item = (usize, f32)> + Clone) {
    /// Works on N vectors at a time, so that their sums stay in registers.
    #[inline]
    fn part<const N: usize>(
        target: &mut [Lanes],
        start: &mut usize,
        table: &[Lanes],
        rows: &(impl Iterator<Item = (usize, f32)> + Clone),
    ) {
        let width = target.len();
        for target in target[*start..].as_chunks_mut::<N>().0 {
            let mut sums = *target;
            rows.clone()
                .for_each(|(row, factor)| add_scaled(&mut sums, factor, &table[row * width + *start..][..N]));
            *target = sums;
            *start += N;
        }
    }
    let mut start = 0;
    part::<8>(target, &mut start, table, &rows);
    part::<4>(target, &mut start, table, &rows);
    part::<1>(target, &mut start, table, &rows);
}

/// Transposes a matrix that is given line by line. The result has `length` rows of `width` vectors.
pub fn transposed<'a>(lines: impl Iterator<Item = &'a [Lanes]>, length: usize, width: usize) -> Vec<Lanes> {
    let mut table = vec![Lanes::ZERO; length * width];
    let lines: Vec<&[Lanes]> = lines.collect();
    for (across, four) in lines.chunks(LANES).enumerate() {
        for (down, rows) in table.chunks_mut(LANES * width).enumerate() {
            let square = std::array::from_fn(|k| {
                four.get(k).and_then(|line| line.get(down)).copied().unwrap_or_default()
            });
            rows.chunks_mut(width)
                .zip(Lanes::transpose(square))
                .for_each(|(row, vector)| row[across] = vector);
        }
    }
    table
}

/// Writes exp(a + Σᵢ sᵢ wᵢ) for every s, given a and then each wᵢ.
#[inline]
pub fn subset_products(products: &mut [Lanes], terms: impl Iterator<Item = Lanes>) {
    let mut factors = terms.map(wide_exp);
    products[0] = factors.next().unwrap_or(Lanes::ONE);
    for (bit, factor) in factors.enumerate() {
        let (off, on) = products.split_at_mut(1 << bit);
        on.iter_mut().zip(off).for_each(|(on, off)| *on = *off * factor);
    }
}

/// A lower bound on log(1 + x), within 0.06 of it, for x ≥ 0.
#[inline]
pub fn log_1p(x: Lanes) -> Lanes {
    let bits = (x + 1.0).to_bits().to_array().map(|bits| bits as f32);
    (Lanes::from_array(bits) / (1 << 23) as f32 - 127.0) * LN_2 as f32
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

/// eˣ for x up to [`MAX_FIELD`], as the square of e^(x/2).
#[inline]
pub fn wide_exp(x: Lanes) -> Lanes {
    let root = exp(x * 0.5);
    root * root
}

/// log(1 + eˣ)
#[inline]
pub fn softplus(x: Lanes) -> Lanes {
    x.fast_max(Lanes::ZERO) + log_1p_of_fraction(exp(-x.abs().fast_min(Lanes::splat(40.0))))
}

/// log(1 + x), for x from 0 to 1.
#[inline]
fn log_1p_of_fraction(x: Lanes) -> Lanes {
    // It is 2 atanh(t) with t = x / (2 + x) ≤ ⅓, so the series converges quickly.
    let t = x / (x + 2.0);
    let square = t * t;
    let series = [11.0, 9.0, 7.0, 5.0, 3.0, 1.0]
        .into_iter()
        .fold(Lanes::splat(2.0 / 13.0), |series, odd: f32| series * square + 2.0 / odd);
    t * series
}

#[inline]
pub fn sigmoid(x: Lanes) -> Lanes {
    Lanes::ONE / (exp(-x) + 1.0)
}

/// In each lane, the logarithm of the product of four factors between 2⁻¹²⁶ and 2¹²⁶.
#[inline]
pub fn log_product(factors: [Lanes; 4]) -> Lanes {
    let mantissa =
        |x: Lanes| Lanes::from_bits(x.to_bits() & u32x4::splat(0x007f_ffff) | Lanes::ONE.to_bits());
    let [a, b, c, d] = factors.map(mantissa);
    let product = (a * b) * (c * d);
    let biased = factors.iter().fold(product.to_bits() >> 23, |sum, x| sum + (x.to_bits() >> 23));
    // A small whole number in the low bits of 2²³ reads as 2²³ plus that number.
    let whole = Lanes::splat((1 << 23) as f32);
    let exponent = Lanes::from_bits(biased | whole.to_bits()) - whole - 5.0 * 127.0;
    exponent * LN_2 as f32 + log_1p_of_fraction(mantissa(product) - 1.0)
}

/// A sum of logarithms, kept as a product so that it costs one `log` in all.
#[derive(Clone)]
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
    use crate::numerics::random::Random;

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
        for logs in seeded_lanes(60.0) {
            let found = log_product(exp(logs).to_array().map(Lanes::splat)).to_array()[0];
            assert!((f64::from(found) - sum(logs)).abs() < 3e-5, "{found} for {logs}");
        }
    }
}
