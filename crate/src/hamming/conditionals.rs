//! What the likelihood says about one bit, given all the others.
//!
//! For the additive kinds, log p(x | z) = λ Σ x f − Σ softplus(λ f). The first sum is a count of
//! bits. The second depends on a row only through its latents, so rows with equal latents share it.

use super::Kind;
use super::codes::{Codes, Column, by_code};
use super::visible::{Lines, Visible};
use crate::data::bits::{self, BitMatrix, ones, ones_of_word};
use crate::math::softplus;

/// Any function of the field, tabulated from −reach to reach.
#[derive(Clone, Debug)]
pub struct ByField<T> {
    reach: i32,
    values: Vec<T>,
}

impl<T: Copy> ByField<T> {
    pub fn new(codes: &Codes, value: impl Fn(f64) -> T) -> Self {
        let reach = if codes.kind == Kind::Minimal { 1 } else { codes.count as i32 };
        Self { reach, values: (-reach..=reach).map(|field| value(field.into())).collect() }
    }

    #[inline]
    pub fn at(&self, field: i32) -> T {
        self.values[(field + self.reach) as usize]
    }

    #[inline]
    pub fn at_mut(&mut self, field: i32) -> &mut T {
        &mut self.values[(field + self.reach) as usize]
    }

    pub fn entries(&self) -> impl Iterator<Item = (f64, T)> {
        (-self.reach..).map(f64::from).zip(self.values.iter().copied())
    }
}

/// The minimal kind, which treats codes and latents alike: a bit matters only for the cells that
/// its factor covers and no other active factor does.
pub struct Cover {
    factors: BitMatrix,
    /// The cells that at least one, and at least two, of the `active` factors cover.
    once: Vec<u64>,
    twice: Vec<u64>,
    active: u64,
}

impl Cover {
    fn new(factors: BitMatrix) -> Self {
        let blank = vec![0; factors.words_per_row()];
        Self { once: blank.clone(), twice: blank, active: 0, factors }
    }

    fn activate(&mut self, active: u64) {
        if self.active & !active != 0 {
            self.once.iter_mut().zip(&mut self.twice).for_each(|(once, twice)| (*once, *twice) = (0, 0));
            self.active = 0;
        }
        for factor in ones_of_word(active & !self.active) {
            for ((once, twice), cells) in
                self.once.iter_mut().zip(&mut self.twice).zip(self.factors.row(factor))
            {
                *twice |= *once & cells;
                *once |= cells;
            }
        }
        self.active = active;
    }

    /// Ones less zeros among the cells that the bit decides. Times λ, these are its log-odds.
    #[inline]
    fn votes(&mut self, lines: &Lines, line: usize, active: u64, factor: usize) -> f64 {
        if active != self.active {
            self.activate(active);
        }
        let taken = if active >> factor & 1 == 1 { &self.twice } else { &self.once };
        let alone = self.factors.row(factor).iter().zip(taken).map(|(cells, taken)| cells & !taken);
        let cells = alone.zip(lines.ones.row(line));
        let vote = |alone: u64, ones: u64| 2 * (alone & ones).count_ones() as i32 - alone.count_ones() as i32;
        f64::from(match &lines.observed {
            Some(observed) => {
                cells.zip(observed.row(line)).map(|((alone, &ones), seen)| vote(alone & seen, ones)).sum()
            }
            None => cells.map(|(alone, &ones)| vote(alone, ones)).sum::<i32>(),
        })
    }
}

/// The additive kinds, row by row.
pub struct RowSums<'a> {
    columns: &'a [Column],
    plus: BitMatrix,
    minus: BitMatrix,
    softplus: ByField<f64>,
    /// Recent values of the normaliser: its row (if cells are missing), its latents and its value.
    memo: Vec<Option<(usize, u64, f64)>>,
}

const MEMO_BITS: u32 = 10;

impl RowSums<'_> {
    #[inline]
    fn normaliser(&mut self, lines: &Lines, row: usize, latents: u64) -> f64 {
        let owner = if lines.observed.is_some() { row } else { 0 };
        let folded = (latents >> MEMO_BITS).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMO_BITS) ^ latents;
        let slot = folded as usize & (self.memo.len() - 1);
        if let Some((_, _, value)) = self.memo[slot].filter(|known| (known.0, known.1) == (owner, latents)) {
            return value;
        }
        let term = |column: &Column| self.softplus.at(column.sum(latents));
        let value = match &lines.observed {
            Some(observed) => ones(observed.row(row)).map(|column| term(&self.columns[column])).sum(),
            None => self.columns.iter().map(term).sum(),
        };
        self.memo[slot] = Some((owner, latents, value));
        value
    }
}

/// The likelihood's log-odds of each latent bit, for fixed codes.
pub enum LatentEvidence<'a> {
    Cover(Cover, f64),
    Sums(RowSums<'a>, f64),
}

impl<'a> LatentEvidence<'a> {
    pub fn new(codes: &'a Codes, lambda: f64) -> Self {
        if codes.kind == Kind::Minimal {
            return Self::Cover(Cover::new(codes.plus()), lambda);
        }
        let softplus = ByField::new(codes, |field| softplus(lambda * field));
        let memo = vec![None; 1 << MEMO_BITS.min(codes.count as u32)];
        Self::Sums(
            RowSums { columns: &codes.columns, plus: codes.plus(), minus: codes.minus(), softplus, memo },
            lambda,
        )
    }

    #[inline]
    pub fn log_odds(&mut self, lines: &Lines, row: usize, latents: u64, code: usize) -> f64 {
        match self {
            Self::Cover(cover, lambda) => *lambda * cover.votes(lines, row, latents, code),
            Self::Sums(sums, lambda) => {
                let agreeing =
                    |sign: &BitMatrix| f64::from(bits::overlap(lines.ones.row(row), sign.row(code)));
                let linear = *lambda * (agreeing(&sums.plus) - agreeing(&sums.minus));
                linear - sums.normaliser(lines, row, latents | 1 << code)
                    + sums.normaliser(lines, row, latents & !(1 << code))
            }
        }
    }

    /// log p(row | latents) for every pattern of `codes` latents, up to a constant.
    pub fn log_likelihoods(&mut self, lines: &Lines, row: usize, codes: usize) -> Vec<f64> {
        let mut weights = vec![0.0; 1 << codes];
        for latents in 1..weights.len() {
            let code = latents.trailing_zeros() as usize;
            weights[latents] = weights[latents ^ 1 << code] + self.log_odds(lines, row, latents as u64, code);
        }
        weights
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

/// The additive kinds, column by column.
pub struct ColumnSums {
    users: BitMatrix,
    patterns: Patterns,
    /// For each code, the patterns that use it.
    members: Vec<Vec<usize>>,
    softplus: ByField<f64>,
    /// For the current column: each pattern's observed rows and its field.
    counts: Vec<f64>,
    fields: Vec<i32>,
}

/// The likelihood's log weights for each entry of each code, for fixed latents.
pub enum CodeEvidence {
    Cover(Cover, f64),
    Sums(Box<ColumnSums>, f64),
}

impl CodeEvidence {
    pub fn new(codes: &Codes, latents: &[u64], lambda: f64) -> Self {
        let users = by_code(latents.iter().copied(), codes.count);
        if codes.kind == Kind::Minimal {
            return Self::Cover(Cover::new(users), lambda);
        }
        let patterns = Patterns::new(latents);
        let mut members = vec![Vec::new(); codes.count];
        for (pattern, &latents) in patterns.distinct.iter().enumerate() {
            ones_of_word(latents).for_each(|code| members[code].push(pattern));
        }
        let softplus = ByField::new(codes, |field| softplus(lambda * field));
        Self::Sums(
            Box::new(ColumnSums { users, patterns, members, softplus, counts: vec![], fields: vec![] }),
            lambda,
        )
    }

    /// Must be called before asking about a column.
    #[inline]
    pub fn enter(&mut self, visible: &Visible, column: usize, entries: Column) {
        if let Self::Sums(sums, _) = self {
            sums.patterns.count_observed(&visible.by_column, column, &mut sums.counts);
            sums.fields.clear();
            sums.fields.extend(sums.patterns.distinct.iter().map(|&latents| entries.sum(latents)));
        }
    }

    /// The log weights of the values −1, 0 and +1.
    #[inline]
    pub fn log_weights(
        &mut self,
        visible: &Visible,
        column: usize,
        entries: Column,
        code: usize,
    ) -> [f64; 3] {
        match self {
            Self::Cover(cover, lambda) => [
                f64::NEG_INFINITY,
                0.0,
                *lambda * cover.votes(&visible.by_column, column, entries.plus, code),
            ],
            Self::Sums(sums, lambda) => {
                let linear = *lambda
                    * f64::from(bits::overlap(visible.by_column.ones.row(column), sums.users.row(code)));
                let mut weights = [-linear, 0.0, linear];
                let current = i32::from(entries.get(code));
                for &pattern in &sums.members[code] {
                    let (rest, rows) = (sums.fields[pattern] - current, sums.counts[pattern]);
                    (0..3)
                        .for_each(|value| weights[value] -= rows * sums.softplus.at(rest + value as i32 - 1));
                }
                weights
            }
        }
    }

    /// Must be called when an entry of the current column changes.
    #[inline]
    pub fn shift(&mut self, code: usize, change: i8) {
        if let Self::Sums(sums, _) = self {
            sums.members[code].iter().for_each(|&pattern| sums.fields[pattern] += i32::from(change));
        }
    }
}
