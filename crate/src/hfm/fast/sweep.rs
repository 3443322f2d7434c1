//! A Gibbs sweep over one row's bits.
//!
//! Let oⱼ = e^hⱼ be the odds of cell j. The normaliser of p(x | s) is Πⱼ (1 + oⱼ), and flipping bit i
//! multiplies each oⱼ by e^±wᵢⱼ. So with those factors in a table, a bit's conditional costs two
//! multiplications and an addition for each cell, and one logarithm in all. Most draws leave their bit as it
//! was, so four bits are scored together, and those that come after a flip are scored again.
//!
//! The odds are kept, and not the chances. In single precision a chance rounds to 1 once its field passes 17,
//! and no later flip could bring it down again.

use crate::hfm::steps::Batch;
use crate::model::parameters::sum_softplus;
use crate::model::projection::Projector;
use crate::numerics::bits::ones;
use crate::numerics::random::Random;
use crate::numerics::simd::{self, LANES, Lanes, MAX_FIELD};
use crate::numerics::state::{State, active};
use std::ops::Range;

/// `simd::exp` is right up to this. A row with a larger field or weight is scored without the table.
const MAX_EXPONENT: f32 = 60.0;
/// At most this many vectors are multiplied together, before their logarithm is taken.
const LONGEST_RUN: usize = 48;

pub(crate) struct Sweeper<'a> {
    batch: Batch<'a>,
    projector: Projector,
    /// For each feature, e^w and then e^−w.
    factors: Vec<Lanes>,
    /// Each feature's largest |w|.
    largest: Vec<f32>,
    row: usize,
    /// The row's x·a, followed by each x·wᵢ.
    projections: Vec<Lanes>,
    /// 1 for each of the row's observed cells, and otherwise 0.
    seen: Vec<Lanes>,
    state: State,
    /// The same, bit by bit.
    is_on: Vec<bool>,
    /// Each cell's odds in that state, or 0 if it is missing.
    odds: Vec<Lanes>,
    /// No |hⱼ| is larger than this. It is infinite if the odds are too large or small to be held.
    reach: f32,
    /// Σⱼ softplus(hⱼ) in that state.
    normaliser: f64,
    /// How many vectors of this row can be multiplied together, as far as is known.
    run: usize,
    fields: Vec<Lanes>,
    /// A bit is drawn on if its log-odds are above its threshold, which is the logit of a uniform number.
    thresholds: Vec<Lanes>,
    /// The log-odds of the value that each bit did not take in the latest sweep.
    against: Vec<Lanes>,
}

/// Σⱼ log(1 + oⱼ fⱼ) for up to four rows of factors, unless the product of some run overflows.
#[inline(never)]
fn log_products<const N: usize>(odds: &[Lanes], factors: [&[Lanes]; N], run: usize) -> Option<[f64; N]> {
    let (mut totals, mut start) = ([0.0; N], 0);
    while start < odds.len() {
        let odds = &odds[start..odds.len().min(start + run)];
        let (factors, mut products) = (factors.map(|row| &row[start..][..odds.len()]), [Lanes::ONE; LANES]);
        for (j, &odds) in odds.iter().enumerate() {
            (0..N).for_each(|k| products[k] *= odds * factors[k][j] + 1.0);
        }
        if products.iter().fold(Lanes::ZERO, |sum, &product| sum + product).simd_gt(1e37).any() {
            return None;
        }
        let logs = simd::log_product(Lanes::transpose(products)).to_array();
        (0..N).for_each(|k| totals[k] += f64::from(logs[k]));
        start += run;
    }
    Some(totals)
}

/// The same, with the run halved until nothing overflows. One factor alone never does.
#[inline]
fn normalisers<const N: usize>(odds: &[Lanes], factors: [&[Lanes]; N], run: &mut usize) -> [f64; N] {
    loop {
        match log_products(odds, factors, *run) {
            Some(totals) => return totals,
            None => *run = (*run).min(odds.len()).div_ceil(2),
        }
    }
}

fn largest_magnitude(vectors: impl Iterator<Item = Lanes>) -> f32 {
    vectors
        .fold(Lanes::ZERO, |most, vector| most.fast_max(vector.abs()))
        .to_array()
        .into_iter()
        .fold(0.0, f32::max)
}

impl<'a> Sweeper<'a> {
    pub fn new(batch: Batch<'a>) -> Self {
        let (parameters, width) = (batch.parameters, batch.parameters.width());
        let (features, terms) =
            (parameters.features(), (0..parameters.features() + 1).map(|term| parameters.term(term)));
        let mut factors = vec![Lanes::ZERO; 2 * features * width];
        for (weights, both) in terms.clone().skip(1).zip(factors.chunks_mut(2 * width)) {
            let (up, down) = both.split_at_mut(width);
            for ((up, down), &w) in up.iter_mut().zip(down).zip(weights) {
                *up = simd::exp(w);
                *down = Lanes::ONE / *up;
            }
        }
        let largest = |weights: &[Lanes]| match largest_magnitude(weights.iter().copied()) {
            most @ ..=MAX_EXPONENT => most,
            _ => f32::INFINITY,
        };
        let mut seen = vec![Lanes::ZERO; width];
        simd::scalars_mut(&mut seen)[..parameters.columns()].fill(1.0);
        let of_bits = vec![Lanes::ZERO; simd::vectors_for(features)];
        Self {
            batch,
            factors,
            largest: terms.clone().skip(1).map(largest).collect(),
            projector: Projector::new(batch.data, terms),
            row: 0,
            projections: vec![Lanes::ZERO; simd::vectors_for(features + 1)],
            state: 0,
            is_on: vec![false; features],
            odds: seen.clone(),
            reach: 0.0,
            normaliser: 0.0,
            run: LONGEST_RUN,
            fields: seen.clone(),
            seen,
            thresholds: of_bits.clone(),
            against: of_bits,
        }
    }

    /// Moves on to a row, whose chain is in this state.
    pub fn enter(&mut self, row: usize, state: State) {
        let (data, seen) = (self.batch.data, simd::scalars_mut(&mut self.seen));
        ones(data.missing_in(self.row)).for_each(|column| seen[column] = 1.0);
        ones(data.missing_in(row)).for_each(|column| seen[column] = 0.0);
        self.projector.project(data, row, &mut self.projections);
        (self.row, self.state) = (row, state);
        (0..self.is_on.len()).fold(state, |rest, i| {
            self.is_on[i] = rest & 1 == 1;
            rest >> 1
        });
        self.refresh();
        self.run = LONGEST_RUN;
        self.normaliser = match self.reach.is_finite() {
            true => normalisers(&self.odds, [&self.seen], &mut self.run)[0],
            false => self.normaliser_from_fields(state),
        };
    }

    /// Works the odds out afresh, which also clears their rounding errors.
    fn refresh(&mut self) {
        self.batch.parameters.fields(self.state, &mut self.fields);
        let observed = self.fields.iter().zip(&self.seen).map(|(&field, &seen)| field * seen);
        self.reach =
            Some(largest_magnitude(observed)).filter(|&most| most <= MAX_EXPONENT).unwrap_or(f32::INFINITY);
        for ((odds, &field), &seen) in self.odds.iter_mut().zip(&self.fields).zip(&self.seen) {
            *odds = simd::exp(field) * seen;
        }
    }

    #[cold]
    fn normaliser_from_fields(&mut self, state: State) -> f64 {
        self.batch.parameters.observed_fields(self.batch.data, self.row, state, &mut self.fields);
        sum_softplus(&self.fields)
    }

    /// Redraws each bit in turn, as `textbook::sweep` does.
    pub fn sweep(&mut self, inverse_temperature: f64, random: &mut Random) {
        for threshold in &mut self.thresholds {
            let uniform = random.uniform_lanes();
            *threshold = simd::log_product([
                uniform + 1e-30,
                Lanes::ONE / (Lanes::ONE - uniform),
                Lanes::ONE,
                Lanes::ONE,
            ]);
        }
        let (prior, features) = (self.batch.prior, self.is_on.len());
        // The energy is the place of the highest bit that is on. Those above the present bit have yet to be redrawn.
        let (highest, mut highest_so_far, mut next) = ((self.state | 1).ilog2() as usize, 0, 0);
        while next < features {
            for (i, normaliser) in (next..features).zip(self.flipped_normalisers(next)) {
                let was_on = self.is_on[i];
                let cost = (normaliser - self.normaliser) * (1.0 - 2.0 * f64::from(was_on));
                let levels = if i < highest { 0 } else { i - highest_so_far };
                let log_odds = inverse_temperature
                    * (f64::from(simd::scalars(&self.projections)[i + 1]) - cost)
                    + (prior.log_odds.get(i).unwrap_or(&0.0) - prior.g() * levels as f64);
                let is_on = log_odds > simd::scalars(&self.thresholds)[i].into();
                simd::scalars_mut(&mut self.against)[i] = log_odds as f32 * (1.0 - 2.0 * f32::from(is_on));
                (highest_so_far, next) = (highest_so_far.max(i * usize::from(is_on)), i + 1);
                if is_on != was_on {
                    self.flip(i, normaliser);
                    break;
                }
            }
        }
    }

    /// Where the factors are by which flipping a bit multiplies the odds.
    #[inline]
    fn factors_of(&self, i: usize) -> Range<usize> {
        let start = (2 * i + usize::from(self.is_on[i])) * self.odds.len();
        start..start + self.odds.len()
    }

    /// What the normaliser would be if one bit were flipped, for four bits from `first` on.
    #[inline]
    fn flipped_normalisers(&mut self, first: usize) -> [f64; LANES] {
        let bits: [usize; LANES] = std::array::from_fn(|k| (first + k).min(self.is_on.len() - 1));
        if bits.iter().any(|&i| self.reach + self.largest[i] > MAX_FIELD) {
            return bits.map(|i| self.normaliser_from_fields(self.state ^ 1 << i));
        }
        let factors = bits.map(|i| self.factors_of(i)).map(|place| &self.factors[place]);
        normalisers(&self.odds, factors, &mut self.run)
    }

    fn flip(&mut self, i: usize, normaliser: f64) {
        let factors = &self.factors[self.factors_of(i)];
        self.is_on[i] ^= true;
        (self.state, self.normaliser, self.reach) =
            (self.state ^ 1 << i, normaliser, self.reach + self.largest[i]);
        if self.reach <= MAX_EXPONENT {
            self.odds.iter_mut().zip(factors).for_each(|(odds, &factor)| *odds *= factor);
        } else {
            self.refresh();
        }
    }

    pub fn state(&self) -> State {
        self.state
    }

    /// log p(x | s) in the present state.
    pub fn log_likelihood(&self) -> f64 {
        let projections = simd::scalars(&self.projections);
        active(self.state)
            .fold(f64::from(projections[0]) - self.normaliser, |sum, i| sum + f64::from(projections[i + 1]))
    }

    /// Minus the log of the probability that the latest sweep ended where it did.
    pub fn surprise(&self) -> f64 {
        let padding = LANES * self.against.len() - self.largest.len();
        let total = self.against.iter().fold(Lanes::ZERO, |total, &against| total + simd::softplus(against));
        (simd::sum(total) - padding as f64 * std::f64::consts::LN_2).max(0.0)
    }

    /// Writes each x − p in the present state, and adds each p (1 − p) to `variances`. Both are 0 for a missing cell.
    pub fn residual(&self, residual: &mut [Lanes], variances: &mut [Lanes]) {
        for ((residual, variance), &odds) in residual.iter_mut().zip(variances).zip(&self.odds) {
            let dark = Lanes::ONE / (odds + 1.0);
            *residual = -odds * dark;
            *variance -= *residual * dark;
        }
        let cells = simd::scalars_mut(residual);
        self.projector.cells().iter().for_each(|&(column, x)| cells[column] += x);
    }

    /// About how many operations a sweep takes.
    pub fn work(batch: Batch) -> usize {
        (batch.parameters.features() + 8) * (3 * batch.parameters.width() + 60)
    }
}
