//! The M-step: one ridge-penalised logistic regression per column, over the distinct states.
//!
//! Columns are independent, so a block of them goes through the vector lanes together.

use super::Parameters;
use super::counts::Counts;
use super::exact::normalisers;
use super::moments::{Moments, Terms};
use crate::data::Dataset;
use crate::math::triangle_row;
use crate::simd::{self, LANES, Lanes};

pub(super) const VECTORS: usize = 4;
pub(super) const BLOCK: usize = VECTORS * LANES;

const NEWTON_ITERATIONS: usize = 60;
/// Newton's method stops when it expects to gain less than this in a column, per row.
pub(crate) const NEWTON_TOLERANCE: f64 = 1e-8;
/// A move that changes no field by more than δ raises the curvature by at most e^δ (Bach 2010). So
/// a Newton step cut to this δ must gain, as must one of reach δ cut to log(1 + δ).
const SAFE_REACH: f32 = 1.5;
/// Until the fields have moved this far, the old curvature serves.
const STALE_REACH: f32 = 0.5;
/// Of the diagonal. It outweighs the rounding that could leave nearly equal features indefinite.
const DAMPING: f32 = 1e-5;

/// The paper's bound on the gradient.
const GRADIENT_TOLERANCE: f64 = 1e-3;
const GRADIENT_ITERATIONS_PER_STEP: usize = 25;

/// One number for each column of a block.
pub(super) type Block = [Lanes; VECTORS];
pub(super) type Sums = [f64; BLOCK];

#[derive(Clone, Copy)]
pub(crate) struct Regression<'a> {
    pub data: &'a Dataset,
    pub counts: &'a Counts<'a>,
    pub ridge: f64,
}

/// One block of columns.
struct Columns<'a> {
    regression: Regression<'a>,
    first: usize,
    count: usize,
    theta: Vec<Block>,
    moments: Moments<'a>,
}

impl Regression<'_> {
    /// Fits by Newton's method. Returns Σ log p(x | s), and whether it has converged.
    pub fn newton(&self, parameters: &mut Parameters) -> (f64, bool) {
        self.fit_blocks(parameters, |columns| columns.newton())
    }

    /// Takes a few steps of gradient ascent. Returns Σ log p(x | s), and whether it has converged.
    pub fn gradient_ascent(&self, parameters: &mut Parameters) -> (f64, bool) {
        // The curvature is at most ¼ Σ|s|² + ridge, so a step of its inverse cannot overshoot.
        let used: f64 =
            self.counts.groups.iter().map(|&(state, rows)| f64::from(state.count_ones() + 1) * rows).sum();
        let rate = 1.0 / (used / 4.0 + self.ridge);
        self.fit_blocks(parameters, |columns| columns.gradient_ascent(rate as f32))
    }

    fn fit_blocks(&self, parameters: &mut Parameters, fit: impl Fn(&mut Columns) -> bool) -> (f64, bool) {
        let (terms, features) = (Terms::new(self.counts), parameters.features());
        let (theta, moments) =
            (vec![Block::default(); features + 1], Moments::new(self.counts, &terms, features));
        let mut columns = Columns { regression: *self, first: 0, count: 0, theta, moments };
        let by_products = self.data.missing().is_none() && columns.moments.is_dense();
        let (mut linear, mut normaliser, mut converged) = (0.0, 0.0, true);
        for first in (0..self.data.columns()).step_by(BLOCK) {
            columns.enter(parameters, first);
            converged &= fit(&mut columns);
            linear += columns.linear();
            normaliser +=
                if by_products { 0.0 } else { columns.moments.normaliser(&columns.theta, columns.count) };
            for (term, block) in columns.theta.iter().enumerate() {
                parameters.term_mut(term)[first..][..columns.count]
                    .copy_from_slice(&simd::scalars(block)[..columns.count]);
            }
        }
        if by_products {
            let by_state = normalisers(parameters, &(0..1 << features));
            normaliser =
                self.counts.groups.iter().map(|&(state, rows)| rows * by_state[state as usize]).sum();
        }
        (linear - normaliser, converged)
    }
}

/// The Cholesky factors of one vector of columns, with reciprocals on the diagonal.
fn factorise(curvature: &[Block], k: usize, ridge: f32, size: usize, factor: &mut [Lanes]) {
    for i in 0..size {
        let (above, row) = factor.split_at_mut(triangle_row(i));
        let given = &curvature[triangle_row(i)..][..=i];
        for j in 0..i {
            let other = &above[triangle_row(j)..][..=j];
            row[j] = (given[j][k] - simd::lane_dot(&row[..j], other)) * other[j];
        }
        // No true pivot is less than what was added to the diagonal.
        let floor = given[i][k] * DAMPING + ridge;
        row[i] = Lanes::ONE
            / ((given[i][k] - simd::lane_dot(&row[..i], row)).fast_max(Lanes::ZERO) + floor).sqrt();
    }
}

/// Turns a gradient into a Newton move, and returns what it should gain.
fn solve(factor: &[Lanes], vector: &mut [Lanes]) -> Lanes {
    for i in 0..vector.len() {
        let row = &factor[triangle_row(i)..][..=i];
        vector[i] = (vector[i] - simd::lane_dot(&row[..i], vector)) * row[i];
    }
    let gain = simd::lane_dot(vector, vector) * 0.5;
    for i in (0..vector.len()).rev() {
        let row = &factor[triangle_row(i)..][..=i];
        let solved = vector[i] * row[i];
        vector[i] = solved;
        vector[..i].iter_mut().zip(row).for_each(|(value, &entry)| *value -= entry * solved);
    }
    gain
}

impl Columns<'_> {
    fn enter(&mut self, parameters: &Parameters, first: usize) {
        let Regression { data, counts, .. } = self.regression;
        (self.first, self.count) = (first, BLOCK.min(data.columns() - first));
        for (term, block) in self.theta.iter_mut().enumerate() {
            *block = Block::default();
            simd::scalars_mut(block)[..self.count]
                .copy_from_slice(&simd::scalars(parameters.term(term))[first..][..self.count]);
        }
        self.moments.enter(data.missing().map(|missing| counts.observed(missing, first)));
    }

    fn targets(&self, term: usize) -> &[f64] {
        &self.regression.counts.targets[term * self.regression.data.columns() + self.first..][..self.count]
    }

    /// Σ x h.
    fn linear(&self) -> f64 {
        let linear = |(term, theta): (usize, &Block)| {
            self.targets(term)
                .iter()
                .zip(simd::scalars(theta))
                .map(|(target, &theta)| target * f64::from(theta))
                .sum::<f64>()
        };
        self.theta.iter().enumerate().map(linear).sum()
    }

    /// From the latest moments, and zero past the last column.
    fn gradient(&self, term: usize) -> Block {
        let (mut gradient, theta) = (Block::default(), simd::scalars(&self.theta[term]));
        for (j, target) in self.targets(term).iter().enumerate() {
            let slope = target - self.moments.expected[term][j] - self.regression.ridge * f64::from(theta[j]);
            simd::scalars_mut(&mut gradient)[j] = slope as f32;
        }
        gradient
    }

    fn newton(&mut self) -> bool {
        let (size, ridge) = (self.theta.len(), self.regression.ridge as f32);
        let tolerance = Lanes::splat((NEWTON_TOLERANCE * self.regression.data.rows() as f64) as f32);
        let mut factors = vec![Lanes::ZERO; VECTORS * triangle_row(size)];
        let (mut open, mut moved) = ([true; VECTORS], Block::default());
        let mut vector = vec![Lanes::ZERO; size];
        for iteration in 0..NEWTON_ITERATIONS {
            let stale = iteration == 0
                || (0..VECTORS).any(|k| open[k] && moved[k].simd_gt(Lanes::splat(STALE_REACH)).any());
            self.moments.update(&self.theta, open, stale);
            let mut moves: Vec<Block> = (0..size).map(|term| self.gradient(term)).collect();
            let mut gains = Block::default();
            for (k, factor) in factors.chunks_mut(triangle_row(size)).enumerate() {
                if open[k] && stale {
                    factorise(&self.moments.curvature, k, ridge, size, factor);
                    moved[k] = Lanes::ZERO;
                }
                vector.iter_mut().zip(&moves).for_each(|(value, slope)| *value = slope[k]);
                gains[k] = if open[k] { solve(factor, &mut vector) } else { Lanes::ZERO };
                let worthwhile = gains[k].simd_gt(tolerance) & gains[k].simd_lt(Lanes::splat(1e30));
                moves.iter_mut().zip(&vector).for_each(|(block, &value)| block[k] = value & worthwhile);
            }
            let reach = self.moments.reach(&moves, STALE_REACH);
            for k in 0..VECTORS {
                // An old curvature may be too low by a factor of e^moved, so it is trusted less far.
                let safe = moved[k]
                    .simd_gt(Lanes::ZERO)
                    .select(Lanes::splat(0.25), simd::log_1p(reach[k]).fast_max(SAFE_REACH.into()));
                let scale = safe / reach[k].fast_max(safe);
                self.theta.iter_mut().zip(&moves).for_each(|(theta, change)| theta[k] += scale * change[k]);
                // After a short step, the next gain is at most about this share of the last.
                let error = moved[k] + reach[k];
                open[k] = (gains[k] * error * error).simd_gt(tolerance).any();
                moved[k] = error;
            }
            if open == [false; VECTORS] {
                return true;
            }
        }
        false
    }

    fn gradient_ascent(&mut self, rate: f32) -> bool {
        let bound = Lanes::splat((GRADIENT_TOLERANCE * self.regression.data.rows() as f64) as f32);
        for _ in 0..GRADIENT_ITERATIONS_PER_STEP {
            self.moments.update(&self.theta, [true; VECTORS], false);
            let gradient: Vec<Block> = (0..self.theta.len()).map(|term| self.gradient(term)).collect();
            if gradient.as_flattened().iter().all(|slope| slope.abs().simd_le(bound).all()) {
                return true;
            }
            simd::add_scaled(self.theta.as_flattened_mut(), rate, gradient.as_flattened());
        }
        false
    }
}
