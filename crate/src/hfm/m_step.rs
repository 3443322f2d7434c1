//! The M-step: one ridge-penalised logistic regression per column, over the distinct states.
//!
//! Columns are independent, so a block of them goes through the vector lanes together.

use super::Parameters;
use super::counts::Counts;
use crate::data::Dataset;
use crate::math::{solve_positive_definite, triangle_row};
use crate::simd::{self, LANES, Lanes};

pub(super) const VECTORS: usize = 4;
pub(super) const BLOCK: usize = VECTORS * LANES;
/// Single-precision sums are moved into doubles after this many states.
const FLUSH: usize = 64;

const NEWTON_ITERATIONS: usize = 50;
/// Newton's method stops when it expects to gain less than this in a column, per row.
const NEWTON_TOLERANCE: f64 = 1e-8;
const LONGEST_NEWTON_MOVE: f64 = 3.0;

/// The paper's bound on the gradient.
const GRADIENT_TOLERANCE: f64 = 1e-3;
const GRADIENT_ITERATIONS_PER_STEP: usize = 25;

/// One number for each column of a block.
pub(super) type Block = [Lanes; VECTORS];
type Sums = [f64; BLOCK];

#[inline]
fn add(target: &mut Block, source: &Block) {
    simd::add(target, source);
}

fn flush(target: &mut Sums, source: &mut Block) {
    target.iter_mut().zip(simd::scalars(source)).for_each(|(target, &source)| *target += f64::from(source));
    *source = Block::default();
}

pub(super) struct Regression<'a> {
    pub data: &'a Dataset,
    pub counts: Counts<'a>,
    pub ridge: f64,
}

/// The state of the fit in one block of columns.
#[derive(Clone)]
struct Evaluation {
    /// Σ log p(x | s).
    likelihood: Sums,
    /// The same with the ridge term.
    objective: Sums,
    gradient: Vec<Sums>,
}

/// One block of columns.
struct Columns<'a> {
    regression: &'a Regression<'a>,
    first: usize,
    count: usize,
    /// How many rows of each group have the cell, if any are missing.
    observed: Option<Vec<Block>>,
    theta: Vec<Block>,
    /// Σ p(1 − p) for each group, from the latest evaluation.
    variances: Vec<Block>,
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
            self.counts.groups.iter().map(|(terms, rows)| terms.len() as f64 * f64::from(*rows)).sum();
        let rate = 1.0 / (used / 4.0 + self.ridge);
        self.fit_blocks(parameters, |columns| columns.gradient_ascent(rate))
    }

    fn fit_blocks(
        &self,
        parameters: &mut Parameters,
        fit: impl Fn(&mut Columns) -> (Evaluation, bool),
    ) -> (f64, bool) {
        let (mut likelihood, mut converged) = (0.0, true);
        for first in (0..self.data.columns()).step_by(BLOCK) {
            let mut columns = Columns::new(self, parameters, first);
            let count = columns.count;
            let (evaluation, done) = fit(&mut columns);
            converged &= done;
            likelihood += evaluation.likelihood[..count].iter().sum::<f64>();
            for (term, block) in columns.theta.iter().enumerate() {
                parameters.term_mut(term)[first..][..count].copy_from_slice(&simd::scalars(block)[..count]);
            }
        }
        (likelihood, converged)
    }
}

impl<'a> Columns<'a> {
    fn new(regression: &'a Regression, parameters: &Parameters, first: usize) -> Self {
        let count = BLOCK.min(regression.data.columns() - first);
        let mut theta = vec![Block::default(); parameters.features() + 1];
        for (term, block) in theta.iter_mut().enumerate() {
            simd::scalars_mut(block)[..count]
                .copy_from_slice(&simd::scalars(parameters.term(term))[first..][..count]);
        }
        let observed = regression.data.missing().map(|missing| regression.counts.observed(missing, first));
        let variances = vec![Block::default(); regression.counts.groups.len()];
        Self { regression, first, count, observed, theta, variances }
    }

    fn evaluate(&mut self) -> Evaluation {
        let Regression { counts: Counts { groups, targets, .. }, ridge, data } = self.regression;
        let terms = self.theta.len();
        let (mut normaliser, mut expected) = ([0.0; BLOCK], vec![[0.0; BLOCK]; terms]);
        let (mut recent_normaliser, mut recent_expected) = (Block::default(), vec![Block::default(); terms]);
        for (group, (used, size)) in groups.iter().enumerate() {
            let mut fields = Block::default();
            used.iter().for_each(|&term| add(&mut fields, &self.theta[usize::from(term)]));
            let rows = self.observed.as_ref().map_or([Lanes::splat(*size); VECTORS], |all| all[group]);
            let mut ones = Block::default();
            for k in 0..VECTORS {
                let (softplus, p) = simd::softplus_and_sigmoid(fields[k]);
                recent_normaliser[k] += rows[k] * softplus;
                ones[k] = rows[k] * p;
                self.variances[group][k] = ones[k] * (Lanes::ONE - p);
            }
            used.iter().for_each(|&term| add(&mut recent_expected[usize::from(term)], &ones));
            if (group + 1) % FLUSH == 0 || group + 1 == groups.len() {
                flush(&mut normaliser, &mut recent_normaliser);
                expected
                    .iter_mut()
                    .zip(&mut recent_expected)
                    .for_each(|(total, recent)| flush(total, recent));
            }
        }
        let (mut likelihood, mut penalty, mut gradient) =
            (normaliser.map(|sum| -sum), [0.0; BLOCK], expected);
        for (term, gradient) in gradient.iter_mut().enumerate() {
            let targets = &targets[term * data.columns() + self.first..][..self.count];
            for (column, target) in targets.iter().enumerate() {
                let theta = f64::from(simd::scalars(&self.theta[term])[column]);
                likelihood[column] += theta * target;
                penalty[column] += ridge / 2.0 * theta * theta;
                gradient[column] = target - gradient[column] - ridge * theta;
            }
        }
        Evaluation { likelihood, objective: std::array::from_fn(|j| likelihood[j] - penalty[j]), gradient }
    }

    /// The lower triangle of Σ p(1 − p) s sᵀ, row by row.
    fn curvature(&self) -> Vec<Block> {
        let terms = self.theta.len();
        let mut triangle = vec![Block::default(); triangle_row(terms)];
        for ((used, _), variance) in self.regression.counts.groups.iter().zip(&self.variances) {
            for (index, &term) in used.iter().enumerate() {
                let row = &mut triangle[triangle_row(term.into())..];
                used[..=index].iter().for_each(|&other| add(&mut row[usize::from(other)], variance));
            }
        }
        triangle
    }

    /// The Newton move of one column, or `None` if it would gain next to nothing.
    fn newton_move(&self, curvature: &[Block], gradient: &[Sums], column: usize) -> Option<Vec<f64>> {
        let Regression { ridge, data, .. } = self.regression;
        // Rounding can leave the matrix of nearly equal features indefinite; damping mends that.
        let mut direction = [1e-5, 1e-3, 1.0].into_iter().find_map(|damping| {
            let mut matrix: Vec<f64> =
                curvature.iter().map(|block| simd::scalars(block)[column].into()).collect();
            for term in 0..gradient.len() {
                let diagonal = &mut matrix[triangle_row(term) + term];
                *diagonal += damping * *diagonal + ridge;
            }
            let mut direction: Vec<f64> = gradient.iter().map(|sums| sums[column]).collect();
            solve_positive_definite(&mut matrix, &mut direction).then_some(direction)
        })?;
        let expected_gain =
            direction.iter().zip(gradient).map(|(d, sums)| d * sums[column]).sum::<f64>() / 2.0;
        let longest = direction.iter().fold(LONGEST_NEWTON_MOVE, |longest, d| longest.max(d.abs()));
        direction.iter_mut().for_each(|d| *d *= LONGEST_NEWTON_MOVE / longest);
        (expected_gain > NEWTON_TOLERANCE * data.rows() as f64).then_some(direction)
    }

    fn shift(&mut self, column: usize, from: &[Block], scale: f64, direction: impl Iterator<Item = f64>) {
        for ((block, from), d) in self.theta.iter_mut().zip(from).zip(direction) {
            simd::scalars_mut(block)[column] = (f64::from(simd::scalars(from)[column]) + scale * d) as f32;
        }
    }

    fn newton(&mut self) -> (Evaluation, bool) {
        let mut current = self.evaluate();
        let mut open: Vec<usize> = (0..self.count).collect();
        let mut curvature = self.curvature();
        for iteration in 0..NEWTON_ITERATIONS {
            // The old curvature is good enough to tell that a column has converged.
            if iteration > 0 {
                open.retain(|&column| self.newton_move(&curvature, &current.gradient, column).is_some());
                if open.is_empty() {
                    break;
                }
                curvature = self.curvature();
            }
            let with_move =
                |&column: &usize| Some((column, self.newton_move(&curvature, &current.gradient, column)?));
            let mut moves: Vec<(usize, Vec<f64>)> = open.iter().filter_map(with_move).collect();
            let (start, before) = (self.theta.clone(), current.objective);
            // A column whose objective falls backs off, in the end to where it started.
            for scale in [1.0, 0.25, 0.03, 0.0] {
                if moves.is_empty() {
                    break;
                }
                moves.iter().for_each(|(column, direction)| {
                    self.shift(*column, &start, scale, direction.iter().copied())
                });
                current = self.evaluate();
                moves.retain(|&(column, _)| current.objective[column] < before[column]);
            }
            open.retain(|&column| current.objective[column] > before[column]);
        }
        (current, open.is_empty())
    }

    fn gradient_ascent(&mut self, rate: f64) -> (Evaluation, bool) {
        let bound = GRADIENT_TOLERANCE * self.regression.data.rows() as f64;
        let mut current = self.evaluate();
        for _ in 0..GRADIENT_ITERATIONS_PER_STEP {
            if current.gradient.iter().all(|sums| sums[..self.count].iter().all(|slope| slope.abs() <= bound))
            {
                return (current, true);
            }
            let start = self.theta.clone();
            for column in 0..self.count {
                self.shift(column, &start, rate, current.gradient.iter().map(|sums| sums[column]));
            }
            current = self.evaluate();
        }
        (current, false)
    }
}
