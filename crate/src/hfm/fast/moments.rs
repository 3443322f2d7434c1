//! The sums over states in the M-step's gradient and curvature, for one block of columns.

use super::counts::{BLOCK, Block, Counts, VECTORS};
use crate::numerics::cholesky::triangle_row;
use crate::numerics::simd::{self, LANES, Lanes, MAX_FIELD};
use crate::numerics::state::active;

/// Single-precision sums are moved into doubles after this many states.
const FLUSH: usize = 64;
/// If at least one state in this many is in use, it is quicker to sum over all 2ⁿ of them.
const CUBE_SPARSITY: usize = 8;

#[inline]
fn add(target: &mut Block, source: &Block) {
    simd::add(target, source);
}

fn flush(target: &mut [f64], source: &mut [Lanes]) {
    target.iter_mut().zip(simd::scalars(source)).for_each(|(target, &source)| *target += f64::from(source));
    source.fill(Lanes::ZERO);
}

/// The terms in the field of each distinct state: the bias, then its features.
pub struct Terms {
    all: Vec<u8>,
    ends: Vec<usize>,
}

impl Terms {
    pub fn new(counts: &Counts) -> Self {
        let (mut all, mut ends) = (Vec::new(), vec![0]);
        for &(state, _) in &counts.groups {
            all.push(0);
            active(state).for_each(|feature| all.push(feature as u8 + 1));
            ends.push(all.len());
        }
        Self { all, ends }
    }

    #[inline]
    pub fn of_groups(&self) -> impl Iterator<Item = &[u8]> {
        self.ends.windows(2).map(|ends| &self.all[ends[0]..ends[1]])
    }
}

#[inline]
fn fields(used: &[u8], theta: &[Block]) -> Block {
    let mut fields = Block::default();
    used.iter().for_each(|&term| add(&mut fields, &theta[usize::from(term)]));
    fields
}

/// Halves a table over states, by summing out its highest feature. Returns the half that has it.
#[inline]
fn fold(table: &mut [Lanes]) -> &mut [Lanes] {
    let (off, on) = table.split_at_mut(table.len() / 2);
    simd::add(off, on);
    on
}

/// Calls `report(term, total)` with the total of a table over the states that use each term. It
/// overwrites the table.
#[inline]
fn totals_by_term(table: &mut [Lanes], mut report: impl FnMut(usize, Lanes)) {
    for term in (1..=table.len().ilog2() as usize).rev() {
        report(term, simd::total(fold(&mut table[..1 << term])));
    }
    report(0, table[0]);
}

pub struct Moments<'a> {
    counts: &'a Counts<'a>,
    terms: &'a Terms,
    /// How many rows of each group have the cell, if any are missing.
    observed: Option<Vec<Block>>,
    /// Σ p over the rows that use each term.
    pub expected: Vec<[f64; BLOCK]>,
    /// The lower triangle of Σ p(1 − p) s sᵀ, row by row.
    pub curvature: Vec<Block>,
    /// Room for three tables over all states: their rows, expected ones and variances.
    cube: Vec<Lanes>,
}

impl<'a> Moments<'a> {
    pub fn new(counts: &'a Counts, terms: &'a Terms, features: usize) -> Self {
        let is_dense = features < 20 && 1 << features <= CUBE_SPARSITY * counts.groups.len();
        Self {
            counts,
            terms,
            observed: None,
            expected: vec![[0.0; BLOCK]; features + 1],
            curvature: vec![Block::default(); triangle_row(features + 1)],
            cube: vec![Lanes::ZERO; if is_dense { 3 << features } else { 0 }],
        }
    }

    /// Whether enough states are in use to visit them all.
    pub fn is_dense(&self) -> bool {
        !self.cube.is_empty()
    }

    /// Moves on to another block of columns.
    pub fn enter(&mut self, observed: Option<Vec<Block>>) {
        self.observed = observed;
    }

    #[inline]
    fn rows(&self, group: usize) -> Block {
        self.observed
            .as_ref()
            .map_or([Lanes::splat(self.counts.groups[group].1 as f32); VECTORS], |all| all[group])
    }

    /// Brings `expected` and perhaps `curvature` up to date, in at least the `open` vectors.
    pub fn update(&mut self, theta: &[Block], open: [bool; VECTORS], with_curvature: bool) {
        let max_field = |k: usize| theta.iter().fold(Lanes::ZERO, |sum, term| sum + term[k].abs());
        if !self.is_dense() || (0..VECTORS).any(|k| max_field(k).simd_gt(Lanes::splat(MAX_FIELD)).any()) {
            return self.over_groups(theta, with_curvature);
        }
        (0..VECTORS).filter(|&k| open[k]).for_each(|k| self.over_cube(theta, k));
    }

    fn over_groups(&mut self, theta: &[Block], with_curvature: bool) {
        self.expected.fill([0.0; BLOCK]);
        if with_curvature {
            self.curvature.fill(Block::default());
        }
        let mut recent = vec![Block::default(); theta.len()];
        for (group, used) in self.terms.of_groups().enumerate() {
            let (fields, rows) = (fields(used, theta), self.rows(group));
            let chances = fields.map(|field| simd::sigmoid(field.fast_max(Lanes::splat(-40.0))));
            let ones: Block = std::array::from_fn(|k| rows[k] * chances[k]);
            used.iter().for_each(|&term| add(&mut recent[usize::from(term)], &ones));
            if with_curvature {
                let variance: Block = std::array::from_fn(|k| ones[k] * (Lanes::ONE - chances[k]));
                for (index, &term) in used.iter().enumerate() {
                    let row = &mut self.curvature[triangle_row(term.into())..];
                    used[..=index].iter().for_each(|&other| add(&mut row[usize::from(other)], &variance));
                }
            }
            if (group + 1) % FLUSH == 0 || group + 1 == self.counts.groups.len() {
                self.expected.iter_mut().zip(&mut recent).for_each(|(total, recent)| flush(total, recent));
            }
        }
    }

    /// Sums over all states without an exponential for each. Each feature doubles the table of odds by
    /// one multiplication, and the totals then come from halving it again.
    fn over_cube(&mut self, theta: &[Block], k: usize) {
        let size = self.cube.len() / 3;
        let (rows, rest) = self.cube.split_at_mut(size);
        let (ones, variances) = rest.split_at_mut(size);
        for (group, &(state, all)) in self.counts.groups.iter().enumerate() {
            rows[state as usize] =
                self.observed.as_ref().map_or(Lanes::splat(all as f32), |some| some[group][k]);
        }
        simd::subset_products(ones, theta.iter().map(|term| term[k]));
        for ((odds, variance), &rows) in ones.iter_mut().zip(variances.iter_mut()).zip(&*rows) {
            let q = Lanes::ONE / (*odds + 1.0);
            *odds = rows * (*odds * q);
            *variance = *odds * q;
        }
        totals_by_term(ones, |term, total| {
            self.expected[term][LANES * k..][..LANES].copy_from_slice(&total.to_array().map(f64::from))
        });
        for term in (1..theta.len()).rev() {
            let row = &mut self.curvature[triangle_row(term)..];
            totals_by_term(fold(&mut variances[..1 << term]), |other, total| row[other][k] = total);
            row[term][k] = row[0][k];
        }
        self.curvature[0][k] = variances[0];
    }

    /// The most that a move changes the field of a state in use. A quick upper bound is returned instead
    /// if that is at most `enough`, or if most states are in use.
    pub fn max_change(&self, direction: &[Block], enough: f32) -> Block {
        let bound: Block = std::array::from_fn(|k| {
            let side = |sign: f32| {
                direction[1..]
                    .iter()
                    .fold(direction[0][k] * sign, |sum, d| sum + (d[k] * sign).fast_max(Lanes::ZERO))
            };
            side(1.0).fast_max(side(-1.0))
        });
        if self.is_dense() || bound.iter().all(|bound| bound.simd_le(Lanes::splat(enough)).all()) {
            return bound;
        }
        self.terms.of_groups().fold(Block::default(), |most, used| {
            let change = fields(used, direction);
            std::array::from_fn(|k| most[k].fast_max(change[k].abs()))
        })
    }

    /// Σ softplus(h) over the observed cells of the first few columns.
    pub fn normaliser(&self, theta: &[Block], columns: usize) -> f64 {
        let (mut total, mut recent) = ([0.0; BLOCK], Block::default());
        for (group, used) in self.terms.of_groups().enumerate() {
            let (fields, rows) = (fields(used, theta), self.rows(group));
            (0..VECTORS).for_each(|k| recent[k] += rows[k] * simd::softplus(fields[k]));
            if (group + 1) % (FLUSH / 4) == 0 {
                flush(&mut total, &mut recent);
            }
        }
        flush(&mut total, &mut recent);
        total[..columns].iter().sum()
    }
}
