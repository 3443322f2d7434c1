//! The counts through which the likelihood depends on λ, or on the noise rates.

use super::by_field::ByField;
use super::sums::Patterns;
use crate::hamming::codes::by_code;
use crate::hamming::layer::Layer;
use crate::hamming::noise::{self, ColumnCounts};
use crate::hamming::settings::{Kind, LAMBDA};
use crate::hamming::visible::Visible;
use crate::numerics::bits::{self, BitMatrix, ones, ones_of_word};
use crate::numerics::math::{bisect, sigmoid, softplus};
use crate::numerics::pacing;

/// A layer's sufficient statistics for λ, or for its noise rates.
#[derive(Clone, Debug)]
pub struct Tally {
    /// Σ x f over the observed cells.
    linear: f64,
    /// How many observed cells have each field.
    cells: ByField<f64>,
    /// The observed cells whose field is zero or has the wrong sign.
    pub(crate) wrong: usize,
    /// If the layer has noise rates for each column, these are counted in place of the rest.
    pub(in crate::hamming) by_column: Vec<ColumnCounts>,
}

impl Tally {
    pub(in crate::hamming) async fn new(layer: &Layer, visible: &Visible) -> Self {
        match layer.codes.kind {
            #[cfg(feature = "column-noise")]
            _ if layer.noise().is_some() => Self::of_columns(layer, visible).await,
            Kind::Minimal => Self::of_cover(layer, visible).await,
            Kind::Sparse | Kind::Signed => Self::of_sums(layer, visible).await,
        }
    }

    fn blank(layer: &Layer) -> Self {
        Self { linear: 0.0, cells: ByField::new(&layer.codes, |_| 0.0), wrong: 0, by_column: Vec::new() }
    }

    async fn of_columns(layer: &Layer, visible: &Visible) -> Self {
        let (users, lines) = (by_code(layer.latents.iter().copied(), layer.codes.count), &visible.by_column);
        let (mut cover, mut tally) = (vec![0; users.words_per_row()], Self::blank(layer));
        pacing::for_each(0..visible.columns(), (layer.codes.count + 8) * (cover.len() + 4), |column| {
            cover.fill(0);
            for code in ones_of_word(layer.codes.columns[column].plus) {
                cover.iter_mut().zip(users.row(code)).for_each(|(cover, users)| *cover |= users);
            }
            let ones = lines.ones.row(column);
            let (lit, cells) = (bits::overlap(&cover, ones), lines.observed_in(column, &cover));
            let uncovered = (bits::count(ones) - lit, lines.observed_cells(column) - cells);
            tally.by_column.push([uncovered, (lit, cells)].map(|(lit, cells)| (lit.into(), cells.into())));
        })
        .await;
        tally
    }

    async fn of_cover(layer: &Layer, visible: &Visible) -> Self {
        let (codes, lines) = (layer.codes.plus(), &visible.by_row);
        // With few codes and many rows, each set of codes has its cover worked out only once.
        let (width, count) = (codes.words_per_row(), layer.codes.count);
        let sets = if count < 16 && 4 << count <= visible.rows() { 1 << count } else { 1 };
        let (mut covers, mut held) = (vec![0; sets * width], vec![(0, 0); sets]);
        let (mut covered, mut covered_ones) = (0, 0);
        pacing::for_each(0..visible.rows(), (count + 8) * (width + 4), |row| {
            let (latents, slot) = (layer.latents[row], layer.latents[row] as usize & (sets - 1));
            let (cover, (held, cells)) = (&mut covers[slot * width..][..width], &mut held[slot]);
            if std::mem::replace(held, latents) != latents {
                cover.fill(0);
                for code in ones_of_word(latents) {
                    cover.iter_mut().zip(codes.row(code)).for_each(|(cover, code)| *cover |= code);
                }
                *cells = bits::count(cover);
            }
            covered +=
                lines.observed.as_ref().map_or(*cells, |observed| bits::overlap(cover, observed.row(row)));
            covered_ones += bits::overlap(cover, lines.ones.row(row));
        })
        .await;
        let missed_ones = bits::count(lines.ones.words()) - covered_ones;
        let mut cells = ByField::new(&layer.codes, |_| 0.0);
        *cells.at_mut(1) = covered.into();
        *cells.at_mut(-1) = visible.observed_cells() as f64 - f64::from(covered);
        let wrong = (covered - covered_ones + missed_ones) as usize;
        Self { linear: f64::from(covered_ones) - f64::from(missed_ones), cells, wrong, by_column: Vec::new() }
    }

    async fn of_sums(layer: &Layer, visible: &Visible) -> Self {
        let (patterns, lines) = (Patterns::new(&layer.latents), &visible.by_row);
        let mut cells = ByField::new(&layer.codes, |_| 0.0);
        let blank = BitMatrix::zeros(patterns.distinct.len(), visible.columns());
        let (mut positive, mut negative, mut counts) = (blank.clone(), blank, Vec::new());
        pacing::for_each(0..visible.columns(), 20 * visible.rows(), |column| {
            let entries = layer.codes.columns[column];
            patterns.count_observed(&visible.by_column, column, &mut counts);
            for (pattern, &latents) in patterns.distinct.iter().enumerate() {
                let field = entries.sum(latents);
                *cells.at_mut(field) += counts[pattern];
                positive.row_mut(pattern)[column / 64] |= u64::from(field > 0) << (column % 64);
                negative.row_mut(pattern)[column / 64] |= u64::from(field < 0) << (column % 64);
            }
        })
        .await;
        let (plus, minus) = (layer.codes.plus(), layer.codes.minus());
        let (mut linear, mut right) = (0.0, 0);
        pacing::for_each(
            0..visible.rows(),
            4 * (layer.codes.count + 4) * (plus.words_per_row() + 4),
            |row| {
                let pattern = patterns.of_row[row];
                let ones_in = |mask: &[u64]| bits::overlap(mask, lines.ones.row(row));
                for code in ones(&[layer.latents[row]]) {
                    linear += f64::from(ones_in(plus.row(code))) - f64::from(ones_in(minus.row(code)));
                }
                let zeros_in_negative =
                    lines.observed_in(row, negative.row(pattern)) - ones_in(negative.row(pattern));
                right += ones_in(positive.row(pattern)) + zeros_in_negative;
            },
        )
        .await;
        Self { linear, cells, wrong: visible.observed_cells() - right as usize, by_column: Vec::new() }
    }

    /// From each field's observed cells, and how many of them are ones.
    #[cfg(feature = "gpu")]
    pub(in crate::hamming) fn of_counts(
        layer: &Layer,
        by_field: impl Iterator<Item = (i32, [u32; 2])>,
    ) -> Option<Self> {
        let mut tally = Self::blank(layer);
        for (field, [cells, ones]) in by_field.filter(|(_, counts)| counts[0] > 0) {
            let zeros = cells
                .checked_sub(ones)
                .filter(|_| tally.cells.entries().any(|entry| entry.0 == field.into()))?;
            *tally.cells.at_mut(field) = cells.into();
            tally.linear += f64::from(field) * f64::from(ones);
            tally.wrong += [ones, cells, zeros][(field.signum() + 1) as usize] as usize;
        }
        Some(tally)
    }

    /// The log-likelihood at the present λ or noise rates of the layer that was counted.
    pub(in crate::hamming) fn log_likelihood_under(&self, layer: &Layer) -> f64 {
        match layer.noise() {
            Some(rates) => noise::log_likelihood(rates, &self.by_column),
            None => self.log_likelihood(layer.lambda),
        }
    }

    /// The observed cells that the same layer gets wrong.
    pub(in crate::hamming) fn wrong_under(&self, layer: &Layer) -> usize {
        layer.noise().map_or(self.wrong, |rates| noise::wrong_cells(rates, &self.by_column))
    }

    pub(crate) fn log_likelihood(&self, lambda: f64) -> f64 {
        let occupied = self.cells.entries().filter(|&(_, cells)| cells > 0.0);
        lambda * self.linear - occupied.map(|(field, cells)| cells * softplus(lambda * field)).sum::<f64>()
    }

    /// The log posterior of λ, with the likelihood raised to the power β. The last two terms are
    /// `equations::log_lambda_prior`.
    pub(in crate::hamming) fn log_posterior(&self, lambda: f64, beta: f64) -> f64 {
        beta * self.log_likelihood(lambda) + lambda - 2.0 * softplus(lambda)
    }

    /// The posterior is log-concave, so bisection on its slope finds the mode.
    pub(in crate::hamming) fn best_lambda(&self) -> f64 {
        bisect(LAMBDA, |lambda| {
            let occupied = self.cells.entries().filter(|&(_, cells)| cells > 0.0);
            let expected: f64 = occupied.map(|(field, cells)| cells * field * sigmoid(lambda * field)).sum();
            self.linear - expected + 1.0 - 2.0 * sigmoid(lambda) > 0.0
        })
    }
}
