//! The minimal kind's conditionals.
//!
//! Codes and latents play the same part in it. A "factor" is a code when latent bits are drawn, and
//! a code's set of rows when its entries are drawn. A bit matters only for the cells that its factor
//! covers and no other active factor does, and each of those adds ±λ to its log-odds.

use crate::hamming::visible::Lines;
use crate::numerics::bits::{BitMatrix, ones_of_word};

pub struct Cover {
    factors: BitMatrix,
    /// The cells that at least one, and at least two, of the `active` factors cover.
    once: Vec<u64>,
    twice: Vec<u64>,
    active: u64,
}

impl Cover {
    pub fn new(factors: BitMatrix) -> Self {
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
    pub fn votes(&mut self, lines: &Lines, line: usize, active: u64, factor: usize) -> f64 {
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
