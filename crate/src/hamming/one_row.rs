//! One row under fixed codes and a flat prior: small enough to set by hand, and to solve exactly.

use super::codes::{Codes, Column};
use super::conditionals::LatentEvidence;
use super::draw::Rule;
use super::layer::{Decoder, Layer, Manner};
use super::tally::Tally;
use super::visible::Visible;
use super::{Bit, Kind, Phase, Sampler};
use crate::data::Dataset;
use crate::math::{sigmoid, softmax};
use crate::random::{Random, stream};
use crate::settings::{SEED, Settings, integer, number, settings};
use crate::{Error, Result};
use serde::Serialize;

const MOST_CODES: usize = 10;

settings! {
    /// The settings of [`one_row`].
    OneRowSettings {
        /// How the codes combine.
        kind: Kind = Kind::Minimal, Kind::DOMAIN;
        /// How strongly the row must follow the codes.
        lambda: f64 = 1.0, number(0.0, 20.0);
        /// The hidden bits to start from, with the first code as the lowest bit.
        start: u32 = 0, integer(0, (1 << MOST_CODES) - 1);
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
#[serde(rename_all = "camelCase")]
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
    /// Half the summed differences between the two, once there has been a sweep.
    pub total_variation: Option<f64>,
    /// How many draws changed their bit.
    pub flips: usize,
    /// The latest draw.
    pub bit: Option<Bit>,
}

fn read_codes(values: &[f32], columns: usize, kind: Kind) -> Result<Codes> {
    let count = values.len() / columns;
    let permitted = |value: &f32| kind.values().iter().any(|&entry| f32::from(entry) == *value);
    if count * columns != values.len() || !(1..=MOST_CODES).contains(&count) || !values.iter().all(permitted)
    {
        let entries = kind.values();
        return Err(Error::Data(format!(
            "Give from 1 to {MOST_CODES} codes of {columns} entries, each one of {entries:?}."
        )));
    }
    let mut entries = vec![Column::default(); columns];
    values.iter().enumerate().for_each(|(at, &value)| entries[at % columns].set(at / columns, value as i8));
    Ok(Codes { kind, count, columns: entries })
}

/// Samples the hidden bits of the first row of `data`. `codes` is codes × columns.
pub fn one_row(data: &Dataset, codes: &[f32], settings: &OneRowSettings) -> Result<OneRow> {
    settings.check()?;
    let (visible, codes) =
        (Visible::new(&data.slice(0..1)?)?, read_codes(codes, data.columns(), settings.kind)?);
    let (count, lambda) = (codes.count, settings.lambda);
    let mut layer = Layer { codes, latents: vec![u64::from(settings.start) % (1 << count)], lambda };
    let manner = Manner { rule: Rule::Sample(settings.sampler), coolness: 1.0 };
    let mut random = Random::new(settings.seed, stream::TRAINING);
    let mut scan = |layer: &mut Layer, sites| {
        layer.scan_latents(&visible.by_row, sites, |_, _, _| 0.0, manner, &mut random)
    };

    let (draws, mut visits) = (settings.draws as usize, vec![0.0; 1 << count]);
    let (mut flips, mut bit) = (0, None);
    for first in (0..draws).step_by(count) {
        let (last, before) = ((draws - first).min(count) - 1, layer.latents[0]);
        let done = scan(&mut layer, 0..last + 1);
        flips += done.changed;
        visits[layer.latents[0] as usize] += f64::from(last + 1 == count) / (draws / count).max(1) as f64;
        let ([before, after], chance) =
            ([before, layer.latents[0]].map(|bits| (bits >> last & 1) as i8), sigmoid(done.log_weights[2]));
        let (values, probabilities) = (&[0, 1], vec![1.0 - chance, chance]);
        bit = Some(Bit {
            phase: Phase::Latents,
            layer: 0,
            index: 0,
            code: last,
            values,
            probabilities,
            before,
            after,
        });
    }

    let mut posterior = LatentEvidence::new(&layer.codes, lambda).log_likelihoods(&visible.by_row, 0, count);
    softmax(&mut posterior);
    let (state, tally, mut chances) =
        (layer.latents[0], Tally::new(&layer, &visible), vec![0.0; data.columns()]);
    Decoder::new(&layer.codes, lambda).add_to(&mut chances, state, 1.0);
    let distance_at = |state| Tally::new(&Layer { latents: vec![state], ..layer.clone() }, &visible).wrong;
    let gap: f64 = posterior.iter().zip(&visits).map(|(exact, seen)| (exact - seen).abs() / 2.0).sum();
    Ok(OneRow {
        state: state as u32,
        chances,
        distance: tally.wrong,
        least_distance: (0..1 << count).map(distance_at).min().unwrap_or(0),
        log_likelihood: tally.log_likelihood(lambda),
        best_lambda: tally.best_lambda(),
        total_variation: (draws >= count).then_some(gap),
        posterior,
        visits,
        flips,
        bit,
    })
}
