//! One layer's variables, and the scans that redraw them.

use super::Kind;
use super::codes::{Codes, Column, SizePrior};
use super::conditionals::{ByField, CodeEvidence, LatentEvidence};
use super::draw::Rule;
use super::visible::{Lines, Visible};
use crate::data::bits;
use crate::math::{exp, log, sigmoid, softplus};
use crate::random::Random;
use std::ops::Range;

/// Beyond these log-odds, a bit's other value adds next to nothing.
const SURE: f64 = 10.0;
/// The share of a new signed or sparse code that is copied from its row.
const LEANING: f64 = 0.9;

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub codes: Codes,
    /// The codes that each row uses, with code 0 as the lowest bit.
    pub latents: Vec<u64>,
    pub lambda: f64,
}

/// How a scan redraws its variables.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    pub rule: Rule,
    /// The power to which the layer's likelihood is raised.
    pub coolness: f64,
}

/// What a scan did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scan {
    pub changed: usize,
    /// The last variable's conditional, as log weights of the values −1, 0 and +1.
    pub log_weights: [f64; 3],
}

/// Splits a range of sites, numbered line by line, into lines and their ranges of codes.
fn by_line(sites: Range<usize>, codes: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    let lines = sites.start / codes..sites.end.div_ceil(codes);
    lines.map(move |line| {
        (line, sites.start.saturating_sub(line * codes)..codes.min(sites.end - line * codes))
    })
}

impl Layer {
    /// A random start. Minimal codes are thinned so that together they cover about as many cells
    /// as the data has ones. Other codes each lean towards one row: purely random ones would
    /// explain nothing, and every row would drop them for good.
    pub fn random(kind: Kind, count: usize, lambda: f64, visible: &Visible, random: &mut Random) -> Self {
        let density =
            f64::from(bits::count(visible.by_row.ones.words())) / visible.observed_cells().max(1) as f64;
        let coverage = (2.0 * (1.0 - libm::pow(1.0 - density, 1.0 / count as f64))).clamp(0.02, 0.8);
        let mut columns = vec![Column::default(); visible.columns()];
        let models: Vec<Option<usize>> =
            (0..count).map(|_| (kind != Kind::Minimal).then(|| random.below(visible.rows()))).collect();
        for (index, column) in columns.iter_mut().enumerate() {
            for (code, &model) in models.iter().enumerate() {
                let value = match model {
                    None => random.chance(coverage).into(),
                    Some(row) if visible.by_row.is_observed(row, index) && random.chance(LEANING) => {
                        2 * i8::from(visible.by_row.ones.get(row, index)) - 1
                    }
                    Some(_) => kind.values()[random.below(kind.values().len())],
                };
                column.set(code, value);
            }
        }
        let latents = (0..visible.rows()).map(|_| random.bits() >> (64 - count)).collect();
        Self { codes: Codes { kind, count, columns }, latents, lambda }
    }

    pub fn latent_sites(&self) -> usize {
        self.latents.len() * self.codes.count
    }

    pub fn code_sites(&self) -> usize {
        self.codes.columns.len() * self.codes.count
    }

    /// The log-odds of one bit beneath this layer, given a row's latents.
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

    /// Redraws latent bits, row by row. `prior(row, code, latents)` gives a bit's prior log-odds.
    pub fn scan_latents(
        &mut self,
        by_row: &Lines,
        sites: Range<usize>,
        prior: impl Fn(usize, usize, u64) -> f64,
        Manner { rule, coolness }: Manner,
        random: &mut Random,
    ) -> Scan {
        let mut evidence = LatentEvidence::new(&self.codes, self.lambda);
        let (mut changed, mut log_odds) = (0, 0.0);
        for (row, codes) in by_line(sites, self.codes.count) {
            let latents = &mut self.latents[row];
            for code in codes {
                log_odds =
                    coolness * evidence.log_odds(by_row, row, *latents, code) + prior(row, code, *latents);
                let current = *latents >> code & 1 == 1;
                if rule.bit(current, log_odds, random) != current {
                    *latents ^= 1 << code;
                    changed += 1;
                }
            }
        }
        Scan { changed, log_weights: [f64::NEG_INFINITY, 0.0, log_odds] }
    }

    /// About log Σ p(latents′) / p(latents) over all latents′, taking each bit to flip on its own.
    pub fn latent_freedom(&self, by_row: &Lines, prior: impl Fn(usize, usize, u64) -> f64) -> f64 {
        let (mut evidence, mut freedom) = (LatentEvidence::new(&self.codes, self.lambda), 0.0);
        for (row, &latents) in self.latents.iter().enumerate() {
            let mut odds = 1.0;
            for code in 0..self.codes.count {
                let certainty =
                    (evidence.log_odds(by_row, row, latents, code) + prior(row, code, latents)).abs();
                odds *= if certainty < SURE { 1.0 + exp(-certainty) } else { 1.0 };
            }
            freedom += log(odds);
        }
        freedom
    }

    /// Redraws entries of the codes, column by column.
    pub fn scan_codes(
        &mut self,
        visible: &Visible,
        sites: Range<usize>,
        prior: &SizePrior,
        Manner { rule, coolness }: Manner,
        random: &mut Random,
    ) -> Scan {
        let mut evidence = CodeEvidence::new(&self.codes, &self.latents, self.lambda);
        let (mut scan, mut sizes, kind) = (Scan::default(), self.codes.sizes(), self.codes.kind);
        for (column, codes) in by_line(sites, self.codes.count) {
            evidence.enter(visible, column, self.codes.columns[column]);
            for code in codes {
                let entries = self.codes.columns[column];
                let current = entries.get(code);
                let others = sizes[code] - usize::from(self.codes.counts(current));
                let mut weights =
                    evidence.log_weights(visible, column, entries, code).map(|weight| coolness * weight);
                weights[2] += prior.log_odds(others);
                let value = if kind == Kind::Sparse {
                    weights[0] += prior.log_odds(others);
                    rule.one_of_three((current + 1) as usize, weights, random) as i8 - 1
                } else {
                    let off = kind.values()[0];
                    if rule.bit(current == 1, weights[2] - weights[(off + 1) as usize], random) {
                        1
                    } else {
                        off
                    }
                };
                scan.log_weights = weights;
                if value != current {
                    evidence.shift(code, value - current);
                    self.codes.columns[column].set(code, value);
                    sizes[code] = others + usize::from(self.codes.counts(value));
                    scan.changed += 1;
                }
            }
        }
        scan
    }
}

/// Turns latents into p(x = 1) for each column.
pub struct Decoder<'a> {
    codes: &'a Codes,
    chances: ByField<f64>,
}

impl<'a> Decoder<'a> {
    pub fn new(codes: &'a Codes, lambda: f64) -> Self {
        Self { codes, chances: ByField::new(codes, |field| sigmoid(lambda * field)) }
    }

    /// Draws the latents of the layer beneath.
    pub fn draw_beneath(&self, latents: u64, random: &mut Random) -> u64 {
        let draw = |column: usize| {
            u64::from(random.chance(self.chances.at(self.codes.field(latents, column)))) << column
        };
        (0..self.codes.columns.len()).map(draw).sum()
    }

    /// Adds `weight` × p(x = 1 | latents) to each cell of a row.
    pub fn add_to(&self, cells: &mut [f64], latents: u64, weight: f64) {
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell += weight * self.chances.at(self.codes.field(latents, column));
        }
    }
}
