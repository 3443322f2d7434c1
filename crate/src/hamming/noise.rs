//! The first layer's noise rates for each column, which take the place of its λ.

use super::equations::{NoiseRates, log_rate_likelihood};
use super::settings::{HammingSettings, Kind, Noise, RATES, Scheme};
use super::textbook::draw_noise_rates;
use super::visible::Lines;
use crate::numerics::bits;
use crate::numerics::math::{log, logit, sigmoid};
use crate::numerics::random::Random;
use crate::{Error, Result};

/// A use of the rates tests this first, so that the compiler can leave that code out. It keeps whatever comes after
/// an `await`, so a branch that has one is marked with `cfg` instead.
pub const IS_BUILT: bool = cfg!(feature = "column-noise");

/// A column's lit cells and its observed cells: first those that are not covered, then those that are.
pub type ColumnCounts = [(f64, f64); 2];

/// Refuses noise for each column beside a setting with which it has no meaning.
pub fn check_settings(settings: &HammingSettings) -> Result<()> {
    let expected = match settings {
        HammingSettings { noise: Noise::Shared, .. } => return Ok(()),
        _ if !IS_BUILT => "\"shared\" in a build without the column-noise feature",
        HammingSettings { kind: Kind::Sparse | Kind::Signed, .. } => "\"shared\" unless kind is \"minimal\"",
        HammingSettings { scheme: Scheme::FixedPoint, .. } => {
            "\"shared\" under the fixed-point scheme, whose equations ignore the noise"
        }
        _ => return Ok(()),
    };
    Err(Error::Setting { name: "noise".into(), expected: expected.into(), got: "\"per-column\"".into() })
}

/// The posterior mean of a rate, under a uniform prior.
fn mean_rate((lit, cells): (f64, f64)) -> f64 {
    (lit + 1.0) / (cells + 2.0)
}

fn column_mean(by_column: &Lines, column: usize) -> f64 {
    mean_rate((bits::count(by_column.ones.row(column)).into(), by_column.observed_cells(column).into()))
}

/// Rates halfway from a column's mean to 0 and to 1.
pub fn loose_rates(by_column: &Lines, column: usize) -> NoiseRates {
    let mean = column_mean(by_column, column);
    NoiseRates { background: mean / 2.0, hit: (mean + 1.0) / 2.0 }
}

/// What reheating does to λ: multiplies each rate's distance from its column's mean, in log-odds.
pub fn scale(noise: &mut [NoiseRates], factor: f64, by_column: &Lines) {
    for (column, rates) in noise.iter_mut().enumerate() {
        let mean = logit(column_mean(by_column, column));
        let scaled = |rate| sigmoid(mean + factor * (logit(rate) - mean)).clamp(RATES.0, RATES.1);
        let background = scaled(rates.background);
        *rates = NoiseRates { background, hit: scaled(rates.hit).max(background) };
    }
}

/// A Markov step on every rate, with the likelihood raised to the power β.
pub fn draw(noise: &mut [NoiseRates], counts: &[ColumnCounts], beta: f64, random: &mut Random) {
    for (rates, counts) in noise.iter_mut().zip(counts) {
        *rates = draw_noise_rates(*rates, counts.map(|(lit, cells)| (beta * lit, beta * cells)), random);
    }
}

/// The means of a column's rates. If those are out of order, both get the mean of the whole column.
pub fn estimate([uncovered, covered]: ColumnCounts) -> NoiseRates {
    let (background, hit) = (mean_rate(uncovered), mean_rate(covered));
    let pooled = mean_rate((uncovered.0 + covered.0, uncovered.1 + covered.1));
    if background <= hit {
        NoiseRates { background, hit }
    } else {
        NoiseRates { background: pooled, hit: pooled }
    }
}

/// Roughly the log probability of a column's cells, with its rates integrated out.
pub fn log_evidence(counts: ColumnCounts) -> f64 {
    let (rates, counts) = ([estimate(counts)], [counts]);
    log_likelihood(&rates, &counts) + log_volume(&rates, &counts)
}

/// Each rate, with its lit cells and its observed cells.
fn with_counts(noise: &[NoiseRates], counts: &[ColumnCounts]) -> impl Iterator<Item = (f64, (f64, f64))> {
    noise
        .iter()
        .zip(counts)
        .flat_map(|(rates, &[uncovered, covered])| [(rates.background, uncovered), (rates.hit, covered)])
}

pub fn log_likelihood(noise: &[NoiseRates], counts: &[ColumnCounts]) -> f64 {
    with_counts(noise, counts).map(|(rate, (lit, cells))| log_rate_likelihood(rate, lit, cells)).sum()
}

/// The cells whose rate is not on their side of ½.
pub fn wrong_cells(noise: &[NoiseRates], counts: &[ColumnCounts]) -> usize {
    let wrong = |(rate, (lit, cells)): (f64, (f64, f64))| match rate {
        0.5 => cells,
        ..0.5 => lit,
        _ => cells - lit,
    };
    with_counts(noise, counts).map(wrong).sum::<f64>() as usize
}

/// Roughly what integrating over the rates adds to the log joint at their means: the log of each posterior's width.
pub fn log_volume(noise: &[NoiseRates], counts: &[ColumnCounts]) -> f64 {
    let log_width = |(rate, (_, cells)): (f64, (f64, f64))| {
        0.5 * log(std::f64::consts::TAU * rate * (1.0 - rate) / (cells + 2.0))
    };
    with_counts(noise, counts).map(log_width).sum()
}

/// Half the gap between a column's two log-odds, averaged over the columns. If the rates are σ(∓λ), it is λ.
pub fn mean_half_gap(noise: &[NoiseRates]) -> f64 {
    noise.iter().map(|rates| logit(rates.hit) - logit(rates.background)).sum::<f64>()
        / (2 * noise.len()) as f64
}

pub fn are_valid(noise: &[NoiseRates], columns: usize) -> bool {
    noise.len() == columns
        && noise.iter().all(|rates| [RATES.0, rates.background, rates.hit, RATES.1].is_sorted())
}
