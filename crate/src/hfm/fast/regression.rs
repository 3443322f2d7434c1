//! The M-step: one ridge-penalised logistic regression per column, over the distinct states.
//!
//! Columns are independent, so a block of them goes through the vector lanes together.

use super::counts::{BLOCK, Block, Counts, VECTORS};
use super::exact::normalisers;
use super::moments::{Moments, Terms};
use crate::data::Dataset;
use crate::hfm::steps::{Batch, Estimate, Fitted, gradient_rate};
use crate::hfm::steps::{GRADIENT_ITERATIONS, GRADIENT_TOLERANCE, MAX_NEWTON_ITERATIONS, NEWTON_TOLERANCE};
use crate::model::Parameters;
use crate::numerics::cholesky::triangle_row;
use crate::numerics::simd::{self, Lanes};

/// A move that changes no field by more than δ raises the curvature by a factor of at most e^δ (Bach
/// 2010). So a Newton step of size δ is sure to gain once it is cut to the larger of this and log(1 + δ).
const SAFE_CHANGE: f32 = 1.5;
/// The curvature is worked out again only once a field has changed by this much.
const STALE_CHANGE: f32 = 0.5;
/// This share of the curvature's diagonal is added to it. Otherwise rounding could leave the matrix
/// indefinite when two features are nearly equal.
const DAMPING: f32 = 1e-5;

#[derive(Clone, Copy)]
pub enum Solver {
    Newton,
    GradientAscent,
}

pub fn fit(now: Estimate, solver: Solver) -> Fitted {
    let Batch { data, settings, .. } = now.batch;
    let mut parameters = now.batch.parameters.clone();
    let counts = match now.expectations {
        Some(expectations) => Counts::of_posteriors(expectations),
        None => Counts::of_states(data, now.states, parameters.features(), now.ones),
    };
    let (total, converged) =
        Regression { data, counts: &counts, ridge: settings.ridge }.fit(&mut parameters, solver);
    // Sums of bits stay exact as rows move in and out of them. Sums of fractions would drift.
    let ones = (now.expectations.is_none() && data.bits_by_column().is_some()).then_some(counts.ones);
    Fitted { parameters, log_likelihood: total / data.rows() as f64, converged, ones }
}

/// The model with biases only: eq. 18, with the ridge.
pub fn featureless(data: &Dataset, ridge: f64) -> Parameters {
    let mut parameters = Parameters::featureless(data.columns());
    let counts = Counts::of_states(data, &vec![0; data.rows()], 0, None);
    Regression { data, counts: &counts, ridge }.fit(&mut parameters, Solver::Newton);
    parameters
}

#[derive(Clone, Copy)]
struct Regression<'a> {
    data: &'a Dataset,
    counts: &'a Counts<'a>,
    ridge: f64,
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
    /// Returns Σ log p(x | s), and whether every column has converged.
    fn fit(&self, parameters: &mut Parameters, solver: Solver) -> (f64, bool) {
        let (terms, features) = (Terms::new(self.counts), parameters.features());
        let (theta, moments) =
            (vec![Block::default(); features + 1], Moments::new(self.counts, &terms, features));
        let mut columns = Columns { regression: *self, first: 0, count: 0, theta, moments };
        let by_products = self.data.missing().is_none() && columns.moments.is_dense();
        let (mut linear, mut normaliser, mut converged) = (0.0, 0.0, true);
        for first in (0..self.data.columns()).step_by(BLOCK) {
            columns.enter(parameters, first);
            converged &= match solver {
                Solver::Newton => columns.newton(),
                Solver::GradientAscent => columns.gradient_ascent(),
            };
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
        // In exact arithmetic a pivot is at least what was added to the diagonal, so that is its floor.
        let floor = given[i][k] * DAMPING + ridge;
        row[i] = Lanes::ONE
            / ((given[i][k] - simd::lane_dot(&row[..i], row)).fast_max(Lanes::ZERO) + floor).sqrt();
    }
}

/// Turns a gradient into a Newton step, and returns the gain that the quadratic model expects.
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

    fn ones(&self, term: usize) -> &[f64] {
        &self.regression.counts.ones[term * self.regression.data.columns() + self.first..][..self.count]
    }

    /// Σ x h.
    fn linear(&self) -> f64 {
        let linear = |(term, theta): (usize, &Block)| {
            self.ones(term)
                .iter()
                .zip(simd::scalars(theta))
                .map(|(ones, &theta)| ones * f64::from(theta))
                .sum::<f64>()
        };
        self.theta.iter().enumerate().map(linear).sum()
    }

    /// The gradient along one term (eqs. 39 and 40), from the latest moments. It is zero past the last column.
    fn gradient(&self, term: usize) -> Block {
        let (mut gradient, theta) = (Block::default(), simd::scalars(&self.theta[term]));
        for (j, ones) in self.ones(term).iter().enumerate() {
            let slope = ones - self.moments.expected[term][j] - self.regression.ridge * f64::from(theta[j]);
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
        for iteration in 0..MAX_NEWTON_ITERATIONS {
            let stale = iteration == 0
                || (0..VECTORS).any(|k| open[k] && moved[k].simd_gt(Lanes::splat(STALE_CHANGE)).any());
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
            let max_change = self.moments.max_change(&moves, STALE_CHANGE);
            for k in 0..VECTORS {
                // An old curvature may be too low by a factor of e^moved, so it is trusted less far.
                let safe = moved[k]
                    .simd_gt(Lanes::ZERO)
                    .select(Lanes::splat(0.25), simd::log_1p(max_change[k]).fast_max(SAFE_CHANGE.into()));
                let scale = safe / max_change[k].fast_max(safe);
                self.theta.iter_mut().zip(&moves).for_each(|(theta, change)| theta[k] += scale * change[k]);
                // Newton's method converges quadratically, so the next gain is about this one times error².
                let error = moved[k] + max_change[k];
                open[k] = (gains[k] * error * error).simd_gt(tolerance).any();
                moved[k] = error;
            }
            if open == [false; VECTORS] {
                return true;
            }
        }
        false
    }

    fn gradient_ascent(&mut self) -> bool {
        let rate = gradient_rate(&self.regression.counts.groups, self.regression.ridge) as f32;
        let bound = Lanes::splat((GRADIENT_TOLERANCE * self.regression.data.rows() as f64) as f32);
        for _ in 0..GRADIENT_ITERATIONS {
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
