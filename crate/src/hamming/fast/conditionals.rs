//! The full conditionals, by the kernel that suits the kind.

use super::cover::Cover;
use super::sums::{ColumnSums, RowSums};
use crate::hamming::codes::{Codes, Column, by_code};
use crate::hamming::conditionals::Conditionals;
use crate::hamming::settings::Kind;
use crate::hamming::visible::{Lines, Visible};

/// The conditionals that a fit uses.
pub struct Fast;

impl Conditionals for Fast {
    fn of_latents(codes: &Codes, lambda: f64, by_row: &Lines) -> impl FnMut(usize, u64, usize) -> f64 {
        let mut likelihood = LatentLikelihood::new(codes, lambda, by_row.ones.rows());
        move |row, latents, code| likelihood.log_odds(by_row, row, latents, code)
    }

    fn of_entries<'a>(
        codes: &Codes,
        lambda: f64,
        latents: &[u64],
        visible: &'a Visible,
    ) -> impl FnMut(usize, Column, usize) -> [f64; 3] + use<'a> {
        let mut likelihood = match codes.kind {
            Kind::Minimal => {
                let users = by_code(latents.iter().copied(), codes.count);
                EntryLikelihood::Cover(Cover::new(users, codes.columns.len()))
            }
            Kind::Sparse | Kind::Signed => {
                EntryLikelihood::Sums(ColumnSums::new(codes, lambda, latents).into())
            }
        };
        move |column, entries, code| match &mut likelihood {
            EntryLikelihood::Cover(cover) => {
                [f64::NEG_INFINITY, 0.0, lambda * cover.votes(&visible.by_column, column, entries.plus, code)]
            }
            EntryLikelihood::Sums(sums) => sums.log_weights(&visible.by_column, column, entries, code),
        }
    }
}

enum EntryLikelihood {
    Cover(Cover),
    Sums(Box<ColumnSums>),
}

/// The likelihood's log-odds of each latent bit, for fixed codes.
pub enum LatentLikelihood<'a> {
    Cover { cover: Cover, lambda: f64 },
    Sums(RowSums<'a>),
}

impl<'a> LatentLikelihood<'a> {
    pub fn new(codes: &'a Codes, lambda: f64, rows: usize) -> Self {
        match codes.kind {
            Kind::Minimal => Self::Cover { cover: Cover::new(codes.plus(), rows), lambda },
            Kind::Sparse | Kind::Signed => Self::Sums(RowSums::new(codes, lambda)),
        }
    }

    #[inline(always)]
    pub fn log_odds(&mut self, lines: &Lines, row: usize, latents: u64, code: usize) -> f64 {
        match self {
            Self::Cover { cover, lambda } => *lambda * cover.votes(lines, row, latents, code),
            Self::Sums(sums) => sums.log_odds(lines, row, latents, code),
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
