//! The sums over states in the M-step's gradient and curvature, for one block of columns.

use super::by_bytes::ByBytes;
use super::counts::{BLOCK, Block, Counts, VECTORS};
use crate::numerics::cholesky::triangle_row;
use crate::numerics::pacing;
use crate::numerics::simd::{self, LANES, Lanes, MAX_FIELD};
use crate::numerics::state::active;
use std::cell::OnceCell;
use std::ops::Range;

/// Single-precision sums are moved into doubles after this many states.
const FLUSH: usize = 64;
/// The same for sums that are spread over the slots of a table.
const TABLE_FLUSH: usize = 4096;

#[inline]
fn add(target: &mut Block, source: &Block) {
    simd::add(target, source);
}

fn flush(target: &mut [f64], source: &mut [Lanes]) {
    target.iter_mut().zip(simd::scalars(source)).for_each(|(target, &source)| *target += f64::from(source));
    source.fill(Lanes::ZERO);
}

/// The terms in the field of each distinct state: the bias, then its features.
struct Terms {
    all: Vec<u8>,
    ends: Vec<usize>,
}

impl Terms {
    fn new(counts: &Counts) -> Self {
        let (mut all, mut ends) = (Vec::new(), vec![0]);
        for &(state, _) in &counts.groups {
            all.push(0);
            active(state).for_each(|feature| all.push(feature as u8 + 1));
            ends.push(all.len());
        }
        Self { all, ends }
    }

    #[inline]
    fn of_groups(&self, groups: Range<usize>) -> impl Iterator<Item = (usize, &[u8])> {
        groups.clone().zip(self.ends[groups.start..].windows(2).map(|ends| &self.all[ends[0]..ends[1]]))
    }

    fn groups(&self) -> Range<usize> {
        0..self.ends.len() - 1
    }

    /// How many terms a state has, on average.
    fn mean(&self) -> usize {
        self.all.len().div_ceil(self.groups().len())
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

/// Whether the odds e^h of every state are within single precision.
fn has_modest_fields(theta: &[Block]) -> bool {
    let max_field = |k: usize| theta.iter().fold(Lanes::ZERO, |sum, term| sum + term[k].abs());
    (0..VECTORS).all(|k| max_field(k).simd_le(MAX_FIELD).all())
}

pub struct Moments<'a> {
    counts: &'a Counts<'a>,
    /// These are listed only if they are needed.
    terms: OnceCell<Terms>,
    tables: Option<ByBytes>,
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
    pub fn new(counts: &'a Counts, features: usize) -> Self {
        let tables = ByBytes::suits(counts.groups.len(), features).then(|| ByBytes::new(counts, features));
        let is_dense = tables.is_none() && counts.is_dense(features);
        Self {
            counts,
            terms: OnceCell::new(),
            tables,
            observed: None,
            expected: vec![[0.0; BLOCK]; features + 1],
            curvature: vec![Block::default(); triangle_row(features + 1)],
            cube: vec![Lanes::ZERO; if is_dense { 3 << features } else { 0 }],
        }
    }

    /// Whether enough states are in use to visit them all.
    fn is_dense(&self) -> bool {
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
    pub async fn update(&mut self, theta: &[Block], open: [bool; VECTORS], with_curvature: bool) {
        if self.is_dense() && has_modest_fields(theta) {
            (0..VECTORS).filter(|&k| open[k]).for_each(|k| self.over_cube(theta, k));
            return pacing::spend(10 * self.cube.len()).await;
        }
        let groups = self.counts.groups.len();
        self.expected.fill([0.0; BLOCK]);
        if let Some(tables) = self.tables.as_mut().filter(|_| has_modest_fields(theta)) {
            tables.load_odds(theta);
            for first in (0..groups).step_by(TABLE_FLUSH) {
                tables.gather(
                    first..groups.min(first + TABLE_FLUSH),
                    self.observed.as_deref(),
                    with_curvature,
                );
                tables.take_expected(|term, mut sums| flush(&mut self.expected[term], &mut sums));
                pacing::spend(200 * TABLE_FLUSH).await;
            }
            if with_curvature {
                tables.take_curvature(&mut self.curvature);
            }
            return;
        }
        if with_curvature {
            self.curvature.fill(Block::default());
        }
        let (mut recent, work) = (vec![Block::default(); theta.len()], 4 * (self.terms().mean() + 4).pow(2));
        pacing::in_slices(0..groups, work, |groups| {
            self.over_groups(groups, theta, with_curvature, &mut recent)
        })
        .await
    }

    fn terms(&self) -> &Terms {
        self.terms.get_or_init(|| Terms::new(self.counts))
    }

    /// Adds some groups to the sums. `recent` holds what has not yet been moved into `expected`.
    fn over_groups(
        &mut self,
        groups: Range<usize>,
        theta: &[Block],
        with_curvature: bool,
        recent: &mut [Block],
    ) {
        for (group, used) in self.terms.get_or_init(|| Terms::new(self.counts)).of_groups(groups) {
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
                self.expected.iter_mut().zip(&mut *recent).for_each(|(total, recent)| flush(total, recent));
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
    pub async fn max_change(&mut self, direction: &[Block], enough: f32) -> Block {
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
        if let Some(tables) = &mut self.tables {
            return tables.max_change(direction);
        }
        let mut most = Block::default();
        pacing::in_slices(self.terms().groups(), 8 * self.terms().mean(), |groups| {
            most = self.terms().of_groups(groups).fold(most, |most, (_, used)| {
                let change = fields(used, direction);
                std::array::from_fn(|k| most[k].fast_max(change[k].abs()))
            })
        })
        .await;
        most
    }

    /// Σ softplus(h) over the observed cells of the first few columns.
    pub async fn normaliser(&mut self, theta: &[Block], columns: usize) -> f64 {
        if let Some(tables) =
            self.tables.as_mut().filter(|_| self.observed.is_none() && has_modest_fields(theta))
        {
            let mut total = 0.0;
            tables.load_odds(theta);
            pacing::in_slices(0..self.counts.groups.len(), 50, |groups| {
                total += tables.normaliser(groups, columns)
            })
            .await;
            return total;
        }
        let (mut total, mut recent) = ([0.0; BLOCK], Block::default());
        pacing::in_slices(self.terms().groups(), 8 * self.terms().mean() + 80, |groups| {
            for (group, used) in self.terms().of_groups(groups) {
                let (fields, rows) = (fields(used, theta), self.rows(group));
                (0..VECTORS).for_each(|k| recent[k] += rows[k] * simd::softplus(fields[k]));
                if (group + 1) % (FLUSH / 4) == 0 {
                    flush(&mut total, &mut recent);
                }
            }
        })
        .await;
        flush(&mut total, &mut recent);
        total[..columns].iter().sum()
    }
}
