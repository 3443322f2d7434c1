//! The counts through which the likelihood depends on λ.

use super::by_field::ByField;
use super::sums::Patterns;
use crate::hamming::layer::Layer;
use crate::hamming::settings::{Kind, LAMBDA};
use crate::hamming::visible::Visible;
use crate::numerics::bits::{self, BitMatrix, ones, ones_of_word};
use crate::numerics::math::{bisect, sigmoid, softplus};

/// A layer's sufficient statistics for λ.
#[derive(Clone, Debug)]
pub struct Tally {
    /// Σ x f over the observed cells.
    linear: f64,
    /// How many observed cells have each field.
    cells: ByField<f64>,
    /// The observed cells whose field is zero or has the wrong sign.
    pub(crate) wrong: usize,
}

impl Tally {
    pub(in crate::hamming) fn new(layer: &Layer, visible: &Visible) -> Self {
        match layer.codes.kind {
            Kind::Minimal => Self::of_cover(layer, visible),
            Kind::Sparse | Kind::Signed => Self::of_sums(layer, visible),
        }
    }

    fn of_cover(layer: &Layer, visible: &Visible) -> Self {
        let (codes, lines) = (layer.codes.plus(), &visible.by_row);
        let mut cover = vec![0; codes.words_per_row()];
        let (mut covered, mut covered_ones) = (0, 0);
        for (row, &latents) in layer.latents.iter().enumerate() {
            cover.fill(0);
            for code in ones_of_word(latents) {
                cover.iter_mut().zip(codes.row(code)).for_each(|(cover, code)| *cover |= code);
            }
            covered += lines.observed_in(row, &cover);
            covered_ones += bits::overlap(&cover, lines.ones.row(row));
        }
        let missed_ones = bits::count(lines.ones.words()) - covered_ones;
        let mut cells = ByField::new(&layer.codes, |_| 0.0);
        *cells.at_mut(1) = covered.into();
        *cells.at_mut(-1) = visible.observed_cells() as f64 - f64::from(covered);
        let wrong = (covered - covered_ones + missed_ones) as usize;
        Self { linear: f64::from(covered_ones) - f64::from(missed_ones), cells, wrong }
    }

    fn of_sums(layer: &Layer, visible: &Visible) -> Self {
        let (patterns, lines) = (Patterns::new(&layer.latents), &visible.by_row);
        let mut cells = ByField::new(&layer.codes, |_| 0.0);
        let blank = BitMatrix::zeros(patterns.distinct.len(), visible.columns());
        let (mut positive, mut negative, mut counts) = (blank.clone(), blank, Vec::new());
        for (column, entries) in layer.codes.columns.iter().enumerate() {
            patterns.count_observed(&visible.by_column, column, &mut counts);
            for (pattern, &latents) in patterns.distinct.iter().enumerate() {
                let field = entries.sum(latents);
                *cells.at_mut(field) += counts[pattern];
                positive.row_mut(pattern)[column / 64] |= u64::from(field > 0) << (column % 64);
                negative.row_mut(pattern)[column / 64] |= u64::from(field < 0) << (column % 64);
            }
        }
        let (plus, minus) = (layer.codes.plus(), layer.codes.minus());
        let (mut linear, mut right) = (0.0, 0);
        for (row, &pattern) in patterns.of_row.iter().enumerate() {
            let ones_in = |mask: &[u64]| bits::overlap(mask, lines.ones.row(row));
            for code in ones(&[layer.latents[row]]) {
                linear += f64::from(ones_in(plus.row(code))) - f64::from(ones_in(minus.row(code)));
            }
            let zeros_in_negative =
                lines.observed_in(row, negative.row(pattern)) - ones_in(negative.row(pattern));
            right += ones_in(positive.row(pattern)) + zeros_in_negative;
        }
        Self { linear, cells, wrong: visible.observed_cells() - right as usize }
    }

    /// From each field's observed cells, and how many of them are ones.
    #[cfg(feature = "gpu")]
    pub(in crate::hamming) fn of_counts(
        layer: &Layer,
        by_field: impl Iterator<Item = (i32, [u32; 2])>,
    ) -> Option<Self> {
        let mut tally = Self { linear: 0.0, cells: ByField::new(&layer.codes, |_| 0.0), wrong: 0 };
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
