//! One layer's variables.

use super::codes::{Codes, Column};
use super::equations::{NoiseRates, State, Theta};
use super::noise;
use super::settings::Kind;
use super::visible::Visible;
use crate::numerics::bits;
use crate::numerics::math::softplus;
use crate::numerics::random::Random;

/// The share of a new signed or sparse code that is copied from its row.
const COPIED_SHARE: f64 = 0.9;

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub codes: Codes,
    /// The codes that each row uses, with code 0 as the lowest bit.
    pub latents: Vec<u64>,
    pub lambda: f64,
    /// Each column's rates, if it has its own. They then take the place of λ, which is not read.
    pub noise: Option<Vec<NoiseRates>>,
}

impl Layer {
    /// Each column's rates, if it has its own.
    #[inline]
    pub fn noise(&self) -> Option<&[NoiseRates]> {
        self.noise.as_deref().filter(|_| noise::IS_BUILT)
    }

    pub fn noise_mut(&mut self) -> Option<&mut [NoiseRates]> {
        self.noise.as_deref_mut().filter(|_| noise::IS_BUILT)
    }

    /// λ, or the number that stands for it in a report.
    pub fn reported_lambda(&self) -> f64 {
        self.noise().map_or(self.lambda, noise::mean_half_gap)
    }

    /// The codes and λ, in the type of the equations.
    pub fn theta(&self) -> Theta {
        let code = |l: usize| self.codes.columns.iter().map(|column| column.get(l)).collect();
        Theta { kind: self.codes.kind, u: (0..self.codes.count).map(code).collect(), lambda: self.lambda }
    }

    /// Each row's latent bits, in the type of the equations.
    pub fn states(&self) -> Vec<State> {
        self.latents.iter().map(|&z| z.into()).collect()
    }

    /// A random start. Minimal codes are thinned so that together they cover about as many cells
    /// as the data has ones. Other codes are each mostly copied from one row, because purely
    /// random ones would explain nothing and no row would ever use them.
    pub fn random(kind: Kind, count: usize, lambda: f64, visible: &Visible, random: &mut Random) -> Self {
        let density =
            f64::from(bits::count(visible.by_row.ones.words())) / visible.observed_cells().max(1) as f64;
        let coverage = (2.0 * (1.0 - libm::pow(1.0 - density, 1.0 / count as f64))).clamp(0.02, 0.8);
        let mut columns = vec![Column::default(); visible.columns()];
        let source_rows: Vec<Option<usize>> =
            (0..count).map(|_| (kind != Kind::Minimal).then(|| random.below(visible.rows()))).collect();
        for (index, column) in columns.iter_mut().enumerate() {
            for (code, &source_row) in source_rows.iter().enumerate() {
                let value = match source_row {
                    None => random.chance(coverage).into(),
                    Some(row) if visible.by_row.is_observed(row, index) && random.chance(COPIED_SHARE) => {
                        2 * i8::from(visible.by_row.ones.get(row, index)) - 1
                    }
                    Some(_) => kind.values()[random.below(kind.values().len())],
                };
                column.set(code, value);
            }
        }
        let latents = (0..visible.rows()).map(|_| random.bits() >> (64 - count)).collect();
        Self { codes: Codes { kind, count, columns }, latents, lambda, noise: None }
    }

    pub fn latent_sites(&self) -> usize {
        self.latents.len() * self.codes.count
    }

    pub fn code_sites(&self) -> usize {
        self.codes.columns.len() * self.codes.count
    }

    /// The log-odds of one bit beneath a layer that sits on another, given a row's latents.
    #[inline]
    pub fn log_odds_beneath(&self, latents: u64, column: usize) -> f64 {
        self.lambda * f64::from(self.codes.field(latents, column))
    }

    /// log p(`beneath` | `latents`), for a layer that sits on another.
    pub fn log_probability_beneath(&self, latents: u64, beneath: u64) -> f64 {
        let sign = |column: usize| if beneath >> column & 1 == 1 { -1.0 } else { 1.0 };
        -(0..self.codes.columns.len())
            .map(|j| softplus(sign(j) * self.log_odds_beneath(latents, j)))
            .sum::<f64>()
    }

    /// How many latent bits and entries of codes differ between two states.
    pub fn distance(&self, other: &Layer) -> usize {
        let latents = self.latents.iter().zip(&other.latents).map(|(a, b)| a ^ b);
        let entries = self.codes.columns.iter().zip(&other.codes.columns);
        let differences = latents.chain(entries.map(|(a, b)| (a.plus ^ b.plus) | (a.minus ^ b.minus)));
        differences.map(|word| word.count_ones() as usize).sum()
    }
}
