//! The M-step: one ridge-penalised logistic regression per column, over the distinct states.
//!
//! Columns are independent, so a block of them goes through the vector lanes together.

use super::by_bytes::ByBytes;
use super::counts::{BLOCK, Block, Counts, VECTORS};
use super::moments::Moments;
use crate::hfm::steps::{Batch, Estimate, Fitted, gradient_rate};
use crate::hfm::steps::{GRADIENT_ITERATIONS, GRADIENT_TOLERANCE, MAX_NEWTON_ITERATIONS};
use crate::model::Parameters;
use crate::model::state_costs::normalisers;
use crate::numerics::cholesky::triangle_row;
use crate::numerics::pacing;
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

/// The regressions of all columns, with what they need to know.
pub(crate) struct Regression<'a> {
    pub counts: Counts<'a>,
    /// Where they start from.
    pub parameters: &'a Parameters,
    pub ridge: f64,
    /// Newton's method ends when it expects to gain less than this in a column, in nats per row.
    pub tolerance: f64,
}

/// The result for one block of columns.
pub(crate) struct FittedBlock {
    pub theta: Vec<Block>,
    /// Σ log p(x | s) over those columns. If [`Regression::has_shared_normalisers`], it leaves those out.
    pub log_likelihood: f64,
    pub converged: bool,
}

/// One block of columns.
struct Columns<'a> {
    regression: &'a Regression<'a>,
    first: usize,
    count: usize,
    theta: Vec<Block>,
    moments: Moments<'a>,
}

pub async fn fit(now: Estimate<'_>, solver: Solver) -> Fitted {
    let regression = Regression::new(now).await;
    let blocks = regression.fit_blocks(0..regression.blocks(), solver).await;
    regression.assemble(now, blocks).await
}

impl<'a> Regression<'a> {
    pub async fn new(now: Estimate<'a>) -> Self {
        let Batch { parameters, settings, .. } = now.batch;
        Self {
            counts: Counts::new(now).await,
            parameters,
            ridge: settings.ridge,
            tolerance: now.batch.newton_tolerance(),
        }
    }

    /// How many blocks of columns there are.
    pub fn blocks(&self) -> usize {
        self.parameters.columns().div_ceil(BLOCK)
    }

    /// Whether it is quicker to work out each state's normaliser once, for all the columns together.
    fn has_shared_normalisers(&self) -> bool {
        let (counts, features) = (&self.counts, self.parameters.features());
        counts.is_complete() && counts.is_dense(features) && !ByBytes::suits(counts.groups.len(), features)
    }

    /// Fits some blocks of columns. No block's result depends on another's.
    pub async fn fit_blocks(&self, blocks: impl Iterator<Item = usize>, solver: Solver) -> Vec<FittedBlock> {
        let features = self.parameters.features();
        let (theta, moments) = (vec![Block::default(); features + 1], Moments::new(&self.counts, features));
        let mut columns = Columns { regression: self, first: 0, count: 0, theta, moments };
        let mut fitted = Vec::new();
        for block in blocks {
            columns.enter(block * BLOCK);
            let converged = match solver {
                Solver::Newton => columns.newton().await,
                Solver::GradientAscent => columns.gradient_ascent().await,
            };
            let mut log_likelihood = columns.linear();
            if !self.has_shared_normalisers() {
                log_likelihood -= columns.moments.normaliser(&columns.theta, columns.count).await;
            }
            fitted.push(FittedBlock { theta: columns.theta.clone(), log_likelihood, converged });
        }
        fitted
    }

    /// Puts the results of all blocks together, in their order.
    pub async fn assemble(self, now: Estimate<'_>, blocks: Vec<FittedBlock>) -> Fitted {
        let (mut parameters, columns) = (self.parameters.clone(), self.parameters.columns());
        for (first, block) in (0..).step_by(BLOCK).zip(&blocks) {
            for (term, values) in block.theta.iter().enumerate() {
                let own = &mut parameters.term_mut(term)[first..columns];
                own.iter_mut().zip(simd::scalars(values)).for_each(|(own, &value)| *own = value);
            }
        }
        let mut total: f64 = blocks.iter().map(|block| block.log_likelihood).sum();
        if self.has_shared_normalisers() {
            let by_state = normalisers(&parameters, 0..1 << parameters.features()).await;
            total -=
                self.counts.groups.iter().map(|&(state, rows)| rows * by_state[state as usize]).sum::<f64>();
        }
        // Sums of bits stay exact as rows move in and out of them. Sums of fractions would drift.
        let are_exact = now.expectations.is_none() && now.batch.data.bits_by_column().is_some();
        let (log_likelihood, converged) =
            (total / self.counts.rows as f64, blocks.iter().all(|block| block.converged));
        Fitted { parameters, log_likelihood, converged, ones: are_exact.then_some(self.counts.ones) }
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
    fn enter(&mut self, first: usize) {
        let Regression { parameters, counts, .. } = self.regression;
        (self.first, self.count) = (first, BLOCK.min(parameters.columns() - first));
        for (term, block) in self.theta.iter_mut().enumerate() {
            *block = Block::default();
            simd::scalars_mut(block)[..self.count]
                .copy_from_slice(&simd::scalars(parameters.term(term))[first..][..self.count]);
        }
        self.moments.enter(counts.observed(first));
    }

    fn ones(&self, term: usize) -> &[f64] {
        &self.regression.counts.ones[term * self.regression.parameters.columns() + self.first..][..self.count]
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

    async fn newton(&mut self) -> bool {
        let (size, ridge) = (self.theta.len(), self.regression.ridge as f32);
        let tolerance = Lanes::splat((self.regression.tolerance * self.regression.counts.rows as f64) as f32);
        let mut factors = vec![Lanes::ZERO; VECTORS * triangle_row(size)];
        let (mut open, mut moved) = ([true; VECTORS], Block::default());
        let mut vector = vec![Lanes::ZERO; size];
        for iteration in 0..MAX_NEWTON_ITERATIONS {
            let stale = iteration == 0
                || (0..VECTORS).any(|k| open[k] && moved[k].simd_gt(Lanes::splat(STALE_CHANGE)).any());
            self.moments.update(&self.theta, open, stale).await;
            pacing::spend(size.pow(3) + 1000).await;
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
            let max_change = self.moments.max_change(&moves, STALE_CHANGE).await;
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

    async fn gradient_ascent(&mut self) -> bool {
        let rate = gradient_rate(&self.regression.counts.groups, self.regression.ridge) as f32;
        let bound = Lanes::splat((GRADIENT_TOLERANCE * self.regression.counts.rows as f64) as f32);
        for _ in 0..GRADIENT_ITERATIONS {
            self.moments.update(&self.theta, [true; VECTORS], false).await;
            let gradient: Vec<Block> = (0..self.theta.len()).map(|term| self.gradient(term)).collect();
            if gradient.as_flattened().iter().all(|slope| slope.abs().simd_le(bound).all()) {
                return true;
            }
            simd::add_scaled(self.theta.as_flattened_mut(), rate, gradient.as_flattened());
        }
        false
    }
}
