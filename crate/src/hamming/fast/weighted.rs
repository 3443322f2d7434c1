//! The minimal kind's conditionals under noise rates for each column.
//!
//! A bit decides the same cells as in `cover.rs`, but each of them has its column's vote in place of ±λ.

use super::cover::Cover;
use crate::hamming::codes::{Codes, by_code};
use crate::hamming::equations::{NoiseRates, cell_vote};
use crate::hamming::visible::Lines;

/// A word of cells is looked up a byte at a time. This holds the sum of the votes of each subset of each byte.
type WordSums = [[f64; 256]; 8];

/// The table of one word's columns, for cells that are all lit or all dark.
fn word_sums(noise: &[NoiseRates], lit: bool) -> WordSums {
    let mut table = [[0.0; 256]; 8];
    for (sums, eight) in table.iter_mut().zip(noise.chunks(8)) {
        for (bit, &rates) in eight.iter().enumerate() {
            let ((without, with), vote) = (sums.split_at_mut(1 << bit), cell_vote(lit, rates));
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + vote);
        }
    }
    table
}

#[inline(always)]
fn sum_of(cells: u64, table: &WordSums) -> f64 {
    let of = |byte: usize| table[byte][(cells >> (8 * byte) & 255) as usize];
    ((of(0) + of(1)) + (of(2) + of(3))) + ((of(4) + of(5)) + (of(6) + of(7)))
}

/// The log-odds of latent bits, row by row.
pub struct RowVotes {
    cover: Cover,
    /// For each word of a row, the sums for its dark cells and for its lit ones.
    sums: Vec<[WordSums; 2]>,
}

impl RowVotes {
    pub fn new(codes: &Codes, noise: &[NoiseRates]) -> Self {
        let sums = noise.chunks(64).map(|word| [word_sums(word, false), word_sums(word, true)]).collect();
        Self { cover: Cover::new(codes.plus(), 0), sums }
    }

    #[inline]
    pub fn log_odds(&mut self, by_row: &Lines, row: usize, latents: u64, code: usize) -> f64 {
        let (observed, mut total) = (by_row.observed.as_ref().map(|observed| observed.row(row)), 0.0);
        let words = self.cover.decided(latents, code).zip(by_row.ones.row(row)).zip(&self.sums);
        for (word, ((decided, ones), [dark, lit])) in words.enumerate() {
            let decided = observed.map_or(decided, |observed| decided & observed[word]);
            if decided != 0 {
                total += sum_of(decided & !ones, dark) + sum_of(decided & ones, lit);
            }
        }
        total
    }
}

/// The log-odds of the codes' entries, column by column. Within a column all lit cells vote alike, and so
/// do all dark ones, so it is enough to count them.
pub struct ColumnVotes {
    cover: Cover,
    /// Each column's vote of a dark cell, and of a lit one.
    votes: Vec<[f64; 2]>,
}

impl ColumnVotes {
    pub fn new(codes: &Codes, noise: &[NoiseRates], latents: &[u64]) -> Self {
        let votes = noise.iter().map(|&rates| [false, true].map(|lit| cell_vote(lit, rates))).collect();
        Self { cover: Cover::new(by_code(latents.iter().copied(), codes.count), 0), votes }
    }

    /// This is a call of its own, so that it adds nothing to the loop of a sweep with one λ.
    #[inline(never)]
    pub fn log_odds(&mut self, by_column: &Lines, column: usize, entries: u64, code: usize) -> f64 {
        let words = self.cover.decided(entries, code).zip(by_column.ones.row(column));
        let add = |(lit, cells): (u32, u32), (decided, ones): (u64, &u64)| {
            (lit + (decided & ones).count_ones(), cells + decided.count_ones())
        };
        let (lit, cells) = match &by_column.observed {
            Some(observed) => words
                .zip(observed.row(column))
                .map(|((decided, ones), seen)| (decided & seen, ones))
                .fold((0, 0), add),
            None => words.fold((0, 0), add),
        };
        let [dark_vote, lit_vote] = self.votes[column];
        f64::from(lit) * lit_vote + f64::from(cells - lit) * dark_vote
    }
}
