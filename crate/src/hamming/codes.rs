//! The codes of one layer, and their prior.

use super::equations::{bernoulli_log_odds, binomial_log_odds, learned_log_odds, step_exp_log_odds};
use super::settings::{CodePrior, HammingSettings, Kind};
use crate::numerics::bits::{BitMatrix, ones_of_word};
use std::f64::consts::LN_2;

/// Every code's entry for one column, with code 0 as the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Column {
    pub plus: u64,
    pub minus: u64,
}

impl Column {
    #[inline]
    pub fn get(self, code: usize) -> i8 {
        (self.plus >> code & 1) as i8 - (self.minus >> code & 1) as i8
    }

    #[inline]
    pub fn set(&mut self, code: usize, value: i8) {
        self.plus = self.plus & !(1 << code) | u64::from(value > 0) << code;
        self.minus = self.minus & !(1 << code) | u64::from(value < 0) << code;
    }

    /// Makes a code and the next one trade places.
    pub fn swap_with_next(&mut self, code: usize) {
        *self = Self { plus: swapped_with_next(self.plus, code), minus: swapped_with_next(self.minus, code) };
    }

    #[inline]
    pub fn field(self, kind: Kind, latents: u64) -> i32 {
        match kind {
            Kind::Minimal => 2 * i32::from(self.plus & latents != 0) - 1,
            Kind::Sparse | Kind::Signed => self.sum(latents),
        }
    }

    /// Σₗ zₗ uₗ
    #[inline]
    pub fn sum(self, latents: u64) -> i32 {
        (self.plus & latents).count_ones() as i32 - (self.minus & latents).count_ones() as i32
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Codes {
    pub kind: Kind,
    pub count: usize,
    pub columns: Vec<Column>,
}

/// Makes one bit of a word and the next trade places.
pub fn swapped_with_next(word: u64, code: usize) -> u64 {
    word ^ (((word >> code ^ word >> (code + 1)) & 1) * 3) << code
}

/// Turns one word per item into one row of bits per code.
pub fn by_code(words: impl ExactSizeIterator<Item = u64>, codes: usize) -> BitMatrix {
    let mut matrix = BitMatrix::zeros(codes, words.len());
    for (item, word) in words.enumerate() {
        ones_of_word(word).for_each(|code| matrix.row_mut(code)[item / 64] |= 1 << (item % 64));
    }
    matrix
}

impl Codes {
    /// The field f of one cell, where p(x = 1) = σ(λ f).
    #[inline]
    pub fn field(&self, latents: u64, column: usize) -> i32 {
        self.columns[column].field(self.kind, latents)
    }

    /// Where each code is +1, codes × columns.
    pub fn plus(&self) -> BitMatrix {
        by_code(self.columns.iter().map(|column| column.plus), self.count)
    }

    /// Where each code is −1, codes × columns.
    pub fn minus(&self) -> BitMatrix {
        by_code(self.columns.iter().map(|column| column.minus), self.count)
    }

    /// Whether an entry counts towards its code's size.
    #[inline]
    pub fn adds_to_size(&self, value: i8) -> bool {
        value > 0 || (value < 0 && self.kind == Kind::Sparse)
    }

    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        for column in &self.columns {
            let counted = if self.kind == Kind::Sparse { column.plus | column.minus } else { column.plus };
            ones_of_word(counted).for_each(|code| sizes[code] += 1);
        }
        sizes
    }

    /// The entries, codes × columns.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        (0..self.count).flat_map(move |code| self.columns.iter().map(move |column| column.get(code).into()))
    }
}

/// A prior over a whole code that depends only on its size.
#[derive(Debug)]
pub struct SizePrior {
    /// log p(code) for each size, up to a constant.
    by_size: Vec<f64>,
}

impl SizePrior {
    pub fn new(settings: &HammingSettings, columns: usize) -> Self {
        // The two signs of a sparse entry share its probability.
        let per_sign = if settings.kind == Kind::Sparse { LN_2 } else { 0.0 };
        let HammingSettings { code_prior, code_rate, steepness, .. } = *settings;
        let log_odds = |others: usize| match code_prior {
            CodePrior::Flat => 0.0,
            CodePrior::Bernoulli => bernoulli_log_odds(code_rate) - per_sign,
            CodePrior::Binomial => binomial_log_odds(others, columns, code_rate) - per_sign,
            CodePrior::StepExp => step_exp_log_odds(others, columns, code_rate, steepness) - per_sign,
            CodePrior::Learned => learned_log_odds(others, columns) - per_sign,
        };
        let mut by_size = vec![0.0];
        (0..columns).for_each(|others| by_size.push(by_size[others] + log_odds(others)));
        Self { by_size }
    }

    /// The prior log-odds that an entry adds to its code's size, when `others` of the code's entries do.
    #[inline]
    pub fn log_odds(&self, others: usize) -> f64 {
        self.by_size[others + 1] - self.by_size[others]
    }

    pub fn log_probability(&self, codes: &Codes) -> f64 {
        codes.sizes().iter().map(|&size| self.by_size[size]).sum()
    }
}
