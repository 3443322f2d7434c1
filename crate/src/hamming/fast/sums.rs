//! The conditionals of the signed and sparse kinds, whose fields are sums.
//!
//! For these, log p(x | z) = λ Σ x f − Σ softplus(λ f). The first sum is a count of bits. The second,
//! the normaliser, depends on a row only through its latents, so rows with equal latents share it.

use super::by_field::ByField;
use crate::hamming::codes::{Codes, Column, by_code};
use crate::hamming::settings::Kind;
use crate::hamming::visible::Lines;
use crate::numerics::bits::{self, BitMatrix, ones, ones_of_word};
use crate::numerics::math::softplus;

/// The cache of normalisers has a slot for each value of this many bits.
const CACHE_BITS: u32 = 10;

/// The log-odds of latent bits, row by row.
pub struct RowSums<'a> {
    columns: &'a [Column],
    plus: BitMatrix,
    /// Only the sparse kind needs this.
    minus: Option<BitMatrix>,
    /// The row that was last asked about, and how many ones it has.
    latest_row: Option<(usize, f64)>,
    lambda: f64,
    softplus: ByField<f64>,
    /// Recent normalisers, each with its row (if cells are missing) and its latents.
    cache: Vec<Option<(usize, u64, f64)>>,
}

impl<'a> RowSums<'a> {
    pub fn new(codes: &'a Codes, lambda: f64) -> Self {
        Self {
            columns: &codes.columns,
            plus: codes.plus(),
            minus: (codes.kind == Kind::Sparse).then(|| codes.minus()),
            latest_row: None,
            lambda,
            softplus: ByField::new(codes, |field| softplus(lambda * field)),
            cache: vec![None; 1 << CACHE_BITS.min(codes.count as u32)],
        }
    }

    #[inline]
    pub fn log_odds(&mut self, by_row: &Lines, row: usize, latents: u64, code: usize) -> f64 {
        let ones_under = |sign: &BitMatrix| f64::from(bits::overlap(by_row.ones.row(row), sign.row(code)));
        let under_plus = ones_under(&self.plus);
        // A signed code is −1 wherever it is not +1.
        let under_minus = match &self.minus {
            Some(minus) => ones_under(minus),
            None => self.ones_in(by_row, row) - under_plus,
        };
        let linear = self.lambda * (under_plus - under_minus);
        linear - self.normaliser(by_row, row, latents | 1 << code)
            + self.normaliser(by_row, row, latents & !(1 << code))
    }

    #[inline]
    fn ones_in(&mut self, by_row: &Lines, row: usize) -> f64 {
        let known = self.latest_row.filter(|&(latest, _)| latest == row);
        self.latest_row.insert(known.unwrap_or_else(|| (row, bits::count(by_row.ones.row(row)).into()))).1
    }

    #[inline]
    fn normaliser(&mut self, lines: &Lines, row: usize, latents: u64) -> f64 {
        let owner = if lines.observed.is_some() { row } else { 0 };
        // The bits that do not fit the slot's number are hashed into it.
        let folded =
            (latents >> CACHE_BITS).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS) ^ latents;
        let slot = folded as usize & (self.cache.len() - 1);
        if let Some((_, _, value)) = self.cache[slot].filter(|known| (known.0, known.1) == (owner, latents)) {
            return value;
        }
        let term = |column: &Column| self.softplus.at(column.sum(latents));
        let value = match &lines.observed {
            Some(observed) => ones(observed.row(row)).map(|column| term(&self.columns[column])).sum(),
            None => self.columns.iter().map(term).sum(),
        };
        self.cache[slot] = Some((owner, latents, value));
        value
    }
}

/// The distinct values among the rows' latents.
pub struct Patterns {
    pub distinct: Vec<u64>,
    pub of_row: Vec<usize>,
    pub rows: Vec<f64>,
}

impl Patterns {
    pub fn new(latents: &[u64]) -> Self {
        let mut distinct = latents.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let of_row: Vec<usize> =
            latents.iter().map(|z| distinct.partition_point(|other| other < z)).collect();
        let mut rows = vec![0.0; distinct.len()];
        of_row.iter().for_each(|&pattern| rows[pattern] += 1.0);
        Self { distinct, of_row, rows }
    }

    /// Writes how many rows of each pattern have the column.
    pub fn count_observed(&self, by_column: &Lines, column: usize, counts: &mut Vec<f64>) {
        counts.clone_from(&self.rows);
        if let Some(observed) = &by_column.observed {
            counts.fill(0.0);
            ones(observed.row(column)).for_each(|row| counts[self.of_row[row]] += 1.0);
        }
    }
}

/// The log weights of the codes' entries, column by column.
pub struct ColumnSums {
    kind: Kind,
    /// The rows that use each code.
    users: BitMatrix,
    patterns: Patterns,
    /// The patterns that use each code.
    members: Vec<Vec<usize>>,
    lambda: f64,
    softplus: ByField<f64>,
    /// The column that `counts` and `fields` describe, with its entries.
    current: Option<(usize, Column)>,
    /// How many rows of each pattern have the column, and each pattern's field there.
    counts: Vec<f64>,
    fields: Vec<i32>,
}

impl ColumnSums {
    pub fn new(codes: &Codes, lambda: f64, latents: &[u64]) -> Self {
        let (patterns, mut members) = (Patterns::new(latents), vec![Vec::new(); codes.count]);
        for (pattern, &latents) in patterns.distinct.iter().enumerate() {
            ones_of_word(latents).for_each(|code| members[code].push(pattern));
        }
        Self {
            kind: codes.kind,
            users: by_code(latents.iter().copied(), codes.count),
            patterns,
            members,
            lambda,
            softplus: ByField::new(codes, |field| softplus(lambda * field)),
            current: None,
            counts: Vec::new(),
            fields: Vec::new(),
        }
    }

    /// Brings `counts` and `fields` up to date. Within a column, only the changed entries cost any work.
    #[inline]
    fn follow(&mut self, by_column: &Lines, column: usize, entries: Column) {
        match self.current.replace((column, entries)) {
            Some((same, before)) if same == column => {
                for code in ones_of_word((before.plus ^ entries.plus) | (before.minus ^ entries.minus)) {
                    let change = i32::from(entries.get(code) - before.get(code));
                    self.members[code].iter().for_each(|&pattern| self.fields[pattern] += change);
                }
            }
            _ => {
                self.patterns.count_observed(by_column, column, &mut self.counts);
                self.fields.clear();
                self.fields.extend(self.patterns.distinct.iter().map(|&latents| entries.sum(latents)));
            }
        }
    }

    /// The log weights of the values −1, 0 and +1.
    #[inline]
    pub fn log_weights(
        &mut self,
        by_column: &Lines,
        column: usize,
        entries: Column,
        code: usize,
    ) -> [f64; 3] {
        self.follow(by_column, column, entries);
        let linear = self.lambda * f64::from(bits::overlap(by_column.ones.row(column), self.users.row(code)));
        let (mut minus, mut zero, mut plus) = (-linear, 0.0, linear);
        let current = i32::from(entries.get(code));
        for &pattern in &self.members[code] {
            let (rest, rows) = (self.fields[pattern] - current, self.counts[pattern]);
            minus -= rows * self.softplus.at(rest - 1);
            plus -= rows * self.softplus.at(rest + 1);
            if self.kind == Kind::Sparse {
                zero -= rows * self.softplus.at(rest);
            }
        }
        [minus, zero, plus]
    }
}
