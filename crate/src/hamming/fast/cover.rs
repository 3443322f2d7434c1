//! The minimal kind's conditionals.
//!
//! Codes and latents play the same part in it. A "factor" is a code when latent bits are drawn, and
//! a code's set of rows when its entries are drawn. A bit matters only for the cells that its factor
//! covers and no other active factor does, and each of those adds ±λ to its log-odds.

use crate::hamming::visible::Lines;
use crate::numerics::bits::{self, BitMatrix, ones_of_word};

/// If there are this many lines for each set of active factors, the cells that a bit decides are kept.
const LINES_TO_A_SET: usize = 8;
/// This bound holds the kept cells within the processor's cache.
const MAX_KEPT_WORDS: usize = 1 << 15;

pub struct Cover {
    factors: BitMatrix,
    /// The cells that at least one, and at least two, of the `active` factors cover.
    once: Vec<u64>,
    twice: Vec<u64>,
    active: u64,
    /// For each factor and each set of other active factors: where its decided cells start in `kept_cells`,
    /// and how many they are. It is empty if nothing is kept.
    kept: Vec<Option<(u32, u32)>>,
    kept_cells: Vec<u64>,
}

impl Cover {
    pub fn new(factors: BitMatrix, lines: usize) -> Self {
        let (count, blank) = (factors.rows(), vec![0; factors.words_per_row()]);
        let is_worth_keeping = (lines / LINES_TO_A_SET).checked_ilog2() >= Some(count as u32)
            && blank.len() <= (MAX_KEPT_WORDS >> count) / count.max(1);
        let kept = vec![None; if is_worth_keeping { count << count } else { 0 }];
        Self { once: blank.clone(), twice: blank, active: 0, factors, kept, kept_cells: Vec::new() }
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

    /// The cells that a factor covers and no other active factor does.
    #[inline(always)]
    pub fn decided(&mut self, active: u64, factor: usize) -> impl Iterator<Item = u64> {
        if active != self.active {
            self.activate(active);
        }
        let taken = if active >> factor & 1 == 1 { &self.twice } else { &self.once };
        self.factors.row(factor).iter().zip(taken).map(|(cells, taken)| cells & !taken)
    }

    #[cold]
    fn keep(&mut self, slot: usize, active: u64, factor: usize) -> (u32, u32) {
        let mut cells = std::mem::take(&mut self.kept_cells);
        let start = cells.len();
        cells.extend(self.decided(active, factor));
        let place = (start as u32, bits::count(&cells[start..]));
        self.kept_cells = cells;
        *self.kept[slot].insert(place)
    }

    /// Ones less zeros among the cells that the bit decides. Times λ, these are its log-odds.
    #[inline(always)]
    pub fn votes(&mut self, lines: &Lines, line: usize, active: u64, factor: usize) -> f64 {
        if self.kept.is_empty() {
            return self.count_votes(lines, line, active, factor);
        }
        let slot = factor << self.factors.rows() | (active & !(1 << factor)) as usize;
        let (start, count) = self.kept[slot].unwrap_or_else(|| self.keep(slot, active, factor));
        let decided = &self.kept_cells[start as usize..];
        let seen =
            lines.observed.as_ref().map_or(count, |observed| bits::overlap(decided, observed.row(line)));
        2.0 * f64::from(bits::overlap(decided, lines.ones.row(line))) - f64::from(seen)
    }

    #[inline(always)]
    fn count_votes(&mut self, lines: &Lines, line: usize, active: u64, factor: usize) -> f64 {
        let cells = self.decided(active, factor).zip(lines.ones.row(line));
        let vote = |alone: u64, ones: u64| 2 * (alone & ones).count_ones() as i32 - alone.count_ones() as i32;
        f64::from(match &lines.observed {
            Some(observed) => {
                cells.zip(observed.row(line)).map(|((alone, &ones), seen)| vote(alone & seen, ones)).sum()
            }
            None => cells.map(|(alone, &ones)| vote(alone, ones)).sum::<i32>(),
        })
    }
}
