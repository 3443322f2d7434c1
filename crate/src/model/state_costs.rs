//! The part of log p(x, s) that does not depend on the row's values: c(s) = log p(s) − Σⱼ softplus(hⱼ(s)).

use super::parameters::{Parameters, sum_softplus};
use crate::data::Dataset;
use crate::numerics::bits::{count, ones};
use crate::numerics::pacing;
use crate::numerics::simd::{self, LANES, Lanes, LogProduct, MAX_FIELD};
use crate::numerics::state::State;
use std::ops::Range;

/// States are scanned in runs that differ only in their lowest bits.
pub const RUN_BITS: usize = 6;
pub const RUN: usize = 1 << RUN_BITS;
pub const RUN_VECTORS: usize = RUN / LANES;
pub const MAX_BLOCK: usize = RUN * RUN;
/// The most numbers in the table that corrects c(s) for missing cells.
const MAX_TABLE: usize = 1 << 20;
/// The odds of this many states are worked out together.
const ODDS_AT_ONCE: usize = 512;
pub const IMPOSSIBLE: f32 = -1e30;

/// Whether the odds e^h of every cell, in every state, are within single precision.
pub fn has_modest_fields(parameters: &Parameters) -> bool {
    let max_field = |j: usize| {
        (0..=parameters.features()).map(|term| simd::scalars(parameters.term(term))[j].abs()).sum::<f32>()
    };
    (0..parameters.columns()).all(|j| max_field(j) <= MAX_FIELD)
}

/// Σⱼ softplus(hⱼ(s)) = log Πⱼ (1 + e^hⱼ(s)) for an aligned block of states, whose odds are products.
pub async fn normalisers(parameters: &Parameters, states: Range<usize>) -> Vec<f64> {
    let (mut normalisers, mut fields) =
        (Vec::with_capacity(states.len()), vec![Lanes::ZERO; parameters.width()]);
    if !has_modest_fields(parameters) {
        pacing::for_each(states, parameters.row_work(), |state| {
            parameters.fields(state as State, &mut fields);
            normalisers.push(sum_softplus(&fields));
        })
        .await;
        return normalisers;
    }
    let size = states.len().min(ODDS_AT_ONCE);
    let mut odds = vec![Lanes::ZERO; size];
    pacing::for_each(states.start / size..states.end / size, 10 * size * fields.len(), |block| {
        let mut products = vec![LogProduct::new(); size];
        parameters.fields((block * size) as State, &mut fields);
        for (k, &field) in fields.iter().enumerate() {
            let weights = (1..=size.ilog2() as usize).map(|term| parameters.term(term)[k]);
            simd::subset_products(
                &mut odds,
                [field.fast_max(Lanes::splat(-MAX_FIELD))].into_iter().chain(weights),
            );
            products.iter_mut().zip(&odds).for_each(|(product, &odds)| product.multiply(odds + 1.0));
        }
        normalisers.extend(products.iter().map(LogProduct::log));
    })
    .await;
    normalisers
}

/// Fills in Σᵢ sᵢ gainᵢ for every state s, of at least two features.
pub fn subset_sums(sums: &mut [Lanes], gains: &[f32]) {
    sums[0] = Lanes::from_array([0.0, gains[0], gains[1], gains[0] + gains[1]]);
    for (bit, &gain) in gains[2..].iter().enumerate() {
        let (off, on) = sums.split_at_mut(1 << bit);
        on.iter_mut().zip(off).for_each(|(on, off)| *on = *off + gain);
    }
}

/// One value for each state, padded to whole runs.
pub fn padded(values: impl ExactSizeIterator<Item = f64>) -> Vec<Lanes> {
    let mut vectors = vec![Lanes::splat(IMPOSSIBLE); values.len().max(RUN) / LANES];
    simd::scalars_mut(&mut vectors).iter_mut().zip(values).for_each(|(own, value)| *own = value as f32);
    vectors
}

/// A table of columns × states, with some function of each field hⱼ(s) of an aligned block of states.
pub async fn by_column(parameters: &Parameters, states: Range<usize>, of: fn(Lanes) -> Lanes) -> Vec<Lanes> {
    let (width, mut fields) = (states.len().max(RUN) / LANES, vec![Lanes::ZERO; parameters.width()]);
    let mut table = vec![Lanes::ZERO; parameters.columns() * width];
    parameters.fields(states.start as State, &mut fields);
    pacing::for_each(0..parameters.columns(), 50 * width, |j| {
        let weight =
            |feature| if feature < parameters.features() { parameters.feature(feature)[j] } else { 0.0 };
        let (column, first) = (&mut table[j * width..][..width], simd::scalars(&fields)[j]);
        subset_sums(column, &Vec::from_iter((0..(LANES * width).ilog2() as usize).map(weight)));
        column.iter_mut().for_each(|rest| *rest = of(*rest + first));
    })
    .await;
    table
}

/// Gives log p(s), up to a constant, from a state and its Σⱼ softplus(hⱼ(s)). An RBM's prior needs the second.
pub trait LogPrior: Fn(State, f64) -> f64 {}
impl<F: Fn(State, f64) -> f64> LogPrior for F {}

/// c(s) for a block of consecutive states, and what it takes to leave out a row's missing cells.
pub struct StateCosts {
    pub complete: Vec<Lanes>,
    /// log p(s) and softplus(hⱼ(s)) by column, kept only if cells are missing.
    by_column: Option<(Vec<Lanes>, Vec<Lanes>)>,
}

impl StateCosts {
    /// The blocks in which to take the states, so that the table for missing cells stays small.
    pub fn blocks(parameters: &Parameters, data: &Dataset) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = data.missing().map_or(MAX_BLOCK, |_| (MAX_TABLE / data.columns()).next_power_of_two());
        let (size, states) = (size.clamp(RUN, MAX_BLOCK), 1 << parameters.features());
        (0..states).step_by(size).map(move |first| first..states.min(first + size))
    }

    pub async fn new(
        parameters: &Parameters,
        log_prior: impl LogPrior,
        states: Range<usize>,
        data: &Dataset,
    ) -> Self {
        let normalisers = normalisers(parameters, states.clone()).await;
        let log_priors =
            states.clone().zip(&normalisers).map(|(s, &normaliser)| log_prior(s as State, normaliser));
        let complete =
            padded(log_priors.clone().zip(&normalisers).map(|(prior, normaliser)| prior - normaliser));
        if data.missing().is_none() {
            return Self { complete, by_column: None };
        }
        Self {
            complete,
            by_column: Some((padded(log_priors), by_column(parameters, states, simd::softplus).await)),
        }
    }

    /// About how many operations a row takes, to correct these costs and scan them.
    pub fn row_work(&self, data: &Dataset) -> usize {
        self.complete.len() * (20 + 2 * data.missing_cells() / data.rows())
    }

    /// c(s) over the row's observed columns. It either takes the missing columns out of the complete
    /// sum or adds up the observed ones, whichever are fewer.
    pub fn for_row<'a>(&'a self, data: &Dataset, row: usize, scratch: &'a mut Vec<Lanes>) -> &'a [Lanes] {
        let missing = data.missing_in(row);
        let absent = count(missing) as usize;
        let Some((log_priors, table)) = self.by_column.as_ref().filter(|_| absent > 0) else {
            return &self.complete;
        };
        if 2 * absent <= data.columns() {
            scratch.clone_from(&self.complete);
            let absent: Vec<usize> = ones(missing).collect();
            simd::add_rows(scratch, table, absent.iter().map(|&j| (j, 1.0)));
        } else {
            scratch.clone_from(log_priors);
            let observed: Vec<usize> = (0..data.columns()).filter(|&j| data.cell(row, j).is_some()).collect();
            simd::add_rows(scratch, table, observed.iter().map(|&j| (j, -1.0)));
        }
        scratch
    }
}
