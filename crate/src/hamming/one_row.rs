//! One row under fixed codes and a flat prior: small enough to set by hand, and to solve exactly.
//! Every number here comes from the textbook's equations.

use super::equations::{self, State, Theta, all_states, has, with};
use super::report::{Bit, Phase};
use super::settings::{Kind, Sampler};
use super::textbook::sweep;
use super::visible::Visible;
use crate::data::Dataset;
use crate::numerics::math::sigmoid;
use crate::numerics::random::Random;
use crate::settings::{SEED, Settings, integer, number, settings};
use crate::{Error, Result};
use serde::Serialize;

const MAX_CODES: usize = 10;

settings! {
    /// The settings of [`one_row`].
    OneRowSettings {
        /// How the codes combine.
        kind: Kind = Kind::Minimal, Kind::DOMAIN;
        /// How strongly the row must follow the codes.
        lambda: f64 = 1.0, number(0.0, 20.0);
        /// The hidden bits to start from, with the first code as the lowest bit.
        start: u32 = 0, integer(0, (1 << MAX_CODES) - 1);
        /// How many single bits to redraw, in turn.
        draws: u32 = 0, integer(0, 1_000_000);
        /// How each is redrawn.
        sampler: Sampler = Sampler::Gibbs, Sampler::DOMAIN;
        /// The same seed gives the same draws.
        seed: u32 = 1, SEED;
    }
}

/// Where a row's chain stands, beside the exact answers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OneRow {
    /// The hidden bits, with the first code as the lowest bit.
    pub state: u32,
    /// p(x = 1) for each cell.
    pub chances: Vec<f64>,
    /// The Hamming distance between the row and its likeliest picture at this state.
    pub distance: usize,
    /// The least that any state reaches.
    pub least_distance: usize,
    /// log p(x | state).
    pub log_likelihood: f64,
    /// The λ that suits this state best.
    pub best_lambda: f64,
    /// The exact posterior of each state.
    pub posterior: Vec<f64>,
    /// The share of sweeps that ended in each.
    pub visits: Vec<f64>,
    /// The total variation distance between the two, once there has been a sweep.
    pub total_variation: Option<f64>,
    /// How many draws changed their bit.
    pub flips: usize,
    /// The latest draw.
    #[cfg_attr(feature = "typescript", tsify(type = "BitStep | null"))]
    pub bit: Option<Bit>,
}

fn read_codes(values: &[f32], columns: usize, kind: Kind) -> Result<Vec<Vec<i8>>> {
    let count = values.len() / columns;
    let permitted = |value: &f32| kind.values().iter().any(|&entry| f32::from(entry) == *value);
    if count * columns != values.len() || !(1..=MAX_CODES).contains(&count) || !values.iter().all(permitted) {
        let entries = kind.values();
        return Err(Error::Data(format!(
            "Give from 1 to {MAX_CODES} codes of {columns} entries, each one of {entries:?}."
        )));
    }
    Ok(values.chunks(columns).map(|code| code.iter().map(|&value| value as i8).collect()).collect())
}

/// The path of one row's chain.
struct Walk {
    state: State,
    visits: Vec<f64>,
    flips: usize,
    latest: Option<Bit>,
}

fn walk(x: &[Option<bool>], theta: &Theta, settings: &OneRowSettings) -> Walk {
    let (codes, draws) = (theta.u.len(), settings.draws as usize);
    // A long walk meets the same few states again and again, so each conditional is worked out once.
    let mut known = vec![None; codes << codes];
    let mut log_odds = |l: usize, z: State| {
        *known[z as usize * codes + l].get_or_insert_with(|| equations::latent_log_odds(l, x, z, theta))
    };
    let (mut z, mut visits) = (State::from(settings.start) % (1 << codes), vec![0.0; 1 << codes]);
    let (random, mut flips, mut last_draw) = (&mut Random::from_seed(settings.seed), 0, None);
    for first in (0..draws).step_by(codes) {
        // The last sweep may stop part of the way through.
        let (bits, before) = ((draws - first).min(codes), z);
        z = sweep(z, bits, &mut log_odds, settings.sampler, random);
        flips += (before ^ z).count_ones() as usize;
        if bits == codes {
            visits[z as usize] += 1.0 / (draws / codes) as f64;
        }
        last_draw = Some((bits - 1, has(before, bits - 1)));
    }
    let latest = last_draw.map(|(code, was_on)| {
        let chance = sigmoid(log_odds(code, with(z, code, was_on)));
        Bit {
            phase: Phase::Latents,
            layer: 0,
            index: 0,
            code,
            values: &[0, 1],
            probabilities: vec![1.0 - chance, chance],
            before: was_on.into(),
            after: has(z, code).into(),
        }
    });
    Walk { state: z, visits, flips, latest }
}

/// Samples the hidden bits of the first row of `data`. `codes` is codes × columns.
pub fn one_row(data: &Dataset, codes: &[f32], settings: &OneRowSettings) -> Result<OneRow> {
    settings.check()?;
    let x = Visible::new(&data.slice(0..1)?)?.by_row.cells(0);
    let theta =
        Theta { kind: settings.kind, u: read_codes(codes, x.len(), settings.kind)?, lambda: settings.lambda };
    let Walk { state, visits, flips, latest } = walk(&x, &theta, settings);
    let (z, posterior) = (state, equations::posterior(&x, &theta, |_| 0.0));
    let distance_at = |z| equations::hamming_distance(&x, z, &theta);
    let agreements: Vec<i32> =
        equations::observed(&x).map(|(d, x_d)| equations::agreement(d, x_d, z, &theta)).collect();
    let total_variation = posterior.iter().zip(&visits).map(|(exact, seen)| (exact - seen).abs() / 2.0).sum();
    Ok(OneRow {
        state: state as u32,
        chances: (0..x.len()).map(|d| equations::cell_probability(d, z, &theta)).collect(),
        distance: distance_at(z),
        least_distance: all_states(theta.u.len()).map(distance_at).min().unwrap_or(0),
        log_likelihood: equations::log_likelihood(&x, z, &theta),
        best_lambda: equations::best_lambda(&agreements),
        total_variation: (settings.draws as usize >= theta.u.len()).then_some(total_variation),
        posterior,
        visits,
        flips,
        bit: latest,
    })
}
