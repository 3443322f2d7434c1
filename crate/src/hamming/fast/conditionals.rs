//! The full conditionals, by the kernel that suits the kind.

use super::cover::Cover;
use super::sums::{ColumnSums, RowSums};
use super::weighted::{ColumnVotes, RowVotes};
use crate::hamming::codes::{Codes, Column, by_code};
use crate::hamming::equations::NoiseRates;
use crate::hamming::layer::Layer;
use crate::hamming::settings::Kind;
use crate::hamming::visible::Lines;

/// The likelihood's log weights for each entry of the codes, for fixed latents.
pub enum EntryLikelihood {
    Cover {
        cover: Cover,
        lambda: f64,
    },
    #[cfg(feature = "column-noise")]
    Weighted(Box<ColumnVotes>),
    Sums(Box<ColumnSums>),
}

impl EntryLikelihood {
    pub fn new(layer: &Layer) -> Self {
        let (codes, lambda, latents) = (&layer.codes, layer.lambda, &layer.latents);
        #[cfg(feature = "column-noise")]
        if let Some(noise) = layer.noise() {
            return Self::Weighted(ColumnVotes::new(codes, noise, latents).into());
        }
        match codes.kind {
            Kind::Minimal => {
                let users = by_code(latents.iter().copied(), codes.count);
                Self::Cover { cover: Cover::new(users, codes.columns.len()), lambda }
            }
            Kind::Sparse | Kind::Signed => Self::Sums(ColumnSums::new(codes, lambda, latents).into()),
        }
    }

    /// Weighs −1, 0 and +1 for one code, in a column with these entries. A value that the kind lacks is not read.
    #[inline(always)]
    pub fn log_weights(&mut self, lines: &Lines, column: usize, entries: Column, code: usize) -> [f64; 3] {
        match self {
            Self::Cover { cover, lambda } => {
                [f64::NEG_INFINITY, 0.0, *lambda * cover.votes(lines, column, entries.plus, code)]
            }
            #[cfg(feature = "column-noise")]
            Self::Weighted(votes) => {
                [f64::NEG_INFINITY, 0.0, votes.log_odds(lines, column, entries.plus, code)]
            }
            Self::Sums(sums) => sums.log_weights(lines, column, entries, code),
        }
    }
}

/// The minimal kind's log-odds of latent bits under one λ.
pub struct RowCover {
    cover: Cover,
    lambda: f64,
}

impl RowCover {
    #[inline(always)]
    pub fn log_odds(&mut self, lines: &Lines, row: usize, latents: u64, code: usize) -> f64 {
        self.lambda * self.cover.votes(lines, row, latents, code)
    }
}

/// Runs some code on whichever kernel a [`LatentLikelihood`] holds. A loop in that code is compiled once for each
/// kernel, so that it need not ask which one it has at every bit.
macro_rules! with_kernel {
    ($likelihood:expr, |$kernel:ident| $body:expr) => {
        match &mut $likelihood {
            LatentLikelihood::Cover($kernel) => $body,
            #[cfg(feature = "column-noise")]
            LatentLikelihood::Weighted($kernel) => $body,
            LatentLikelihood::Sums($kernel) => $body,
        }
    };
}

pub(in crate::hamming) use with_kernel;

/// The likelihood's log-odds of each latent bit, for fixed codes.
pub enum LatentLikelihood<'a> {
    Cover(RowCover),
    #[cfg(feature = "column-noise")]
    Weighted(Box<RowVotes>),
    Sums(RowSums<'a>),
}

impl<'a> LatentLikelihood<'a> {
    /// The kernel of a layer, for so many rows.
    pub fn of(layer: &'a Layer, rows: usize) -> Self {
        Self::new(&layer.codes, layer.lambda, layer.noise(), rows)
    }

    pub fn new(codes: &'a Codes, lambda: f64, noise: Option<&[NoiseRates]>, rows: usize) -> Self {
        #[cfg(feature = "column-noise")]
        if let Some(noise) = noise {
            return Self::Weighted(RowVotes::new(codes, noise).into());
        }
        match codes.kind {
            Kind::Minimal => Self::Cover(RowCover { cover: Cover::new(codes.plus(), rows), lambda }),
            Kind::Sparse | Kind::Signed => Self::Sums(RowSums::new(codes, lambda)),
        }
    }

    #[inline(always)]
    pub fn log_odds(&mut self, lines: &Lines, row: usize, latents: u64, code: usize) -> f64 {
        with_kernel!(*self, |kernel| kernel.log_odds(lines, row, latents, code))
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
