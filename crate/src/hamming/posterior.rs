//! Kept samples, and means over them.

use super::codes::{Codes, by_code};
use super::decoder::Decoder;
use super::equations::NoiseRates;
use super::layer::Layer;
use crate::numerics::bits::BitMatrix;
use crate::numerics::random::Random;
use std::ops::Range;
use std::sync::Arc;

/// A reconstruction from an upper layer averages at least this many draws of the layers beneath.
const MIN_DRAWS: usize = 64;

#[derive(Clone, Debug)]
pub struct SampledLayer {
    pub codes: Codes,
    pub lambda: f64,
    pub noise: Option<Vec<NoiseRates>>,
    /// The latent bits, codes × rows.
    pub users: BitMatrix,
}

impl SampledLayer {
    pub fn decoder(&self) -> Decoder<'_> {
        Decoder::new(&self.codes, self.lambda, self.noise.as_deref())
    }

    pub fn latents(&self, row: usize) -> u64 {
        (0..self.codes.count).fold(0, |latents, code| latents | u64::from(self.users.get(code, row)) << code)
    }
}

/// A state of the chain. Keeping these takes far less room than a running mean of every cell.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Shared, so that a copy of the machine costs little.
    pub layers: Arc<Vec<SampledLayer>>,
    /// log p(x | first layer) per row.
    pub log_likelihood: f64,
}

impl Sample {
    pub fn of(layers: &[Layer], log_likelihood: f64) -> Self {
        let keep = |Layer { codes, latents, lambda, noise }: &Layer| SampledLayer {
            users: by_code(latents.iter().copied(), codes.count),
            codes: codes.clone(),
            lambda: *lambda,
            noise: noise.clone(),
        };
        Self { layers: Arc::new(layers.iter().map(keep).collect()), log_likelihood }
    }

    /// Follows a swap of two top codes in the chain, so that means do not blur one code with another.
    pub fn swap_with_next(&mut self, code: usize) {
        if let Some(top) = Arc::make_mut(&mut self.layers).last_mut() {
            top.codes.columns.iter_mut().for_each(|column| column.swap_with_next(code));
            top.users.swap_with_next_row(code);
        }
    }

    fn decoders(&self, layer: usize) -> Vec<Decoder<'_>> {
        self.layers[..=layer].iter().map(SampledLayer::decoder).collect()
    }
}

fn mean(samples: &[Sample], layer: usize, values: impl Fn(&SampledLayer) -> Vec<f32>) -> Vec<f32> {
    let mut sums = values(&samples[0].layers[layer]);
    for sample in &samples[1..] {
        sums.iter_mut().zip(values(&sample.layers[layer])).for_each(|(sum, value)| *sum += value);
    }
    sums.iter().map(|sum| sum / samples.len() as f32).collect()
}

/// Codes × the bits beneath.
pub fn mean_codes(samples: &[Sample], layer: usize) -> Vec<f32> {
    mean(samples, layer, |layer| layer.codes.values().collect())
}

/// Each column's two rates, if it has its own.
pub fn mean_noise(samples: &[Sample]) -> Option<Vec<NoiseRates>> {
    let mut means = vec![NoiseRates { background: 0.0, hit: 0.0 }; samples[0].layers[0].codes.columns.len()];
    for sample in samples {
        for (mean, rates) in means.iter_mut().zip(sample.layers[0].noise.as_ref()?) {
            mean.background += rates.background / samples.len() as f64;
            mean.hit += rates.hit / samples.len() as f64;
        }
    }
    Some(means)
}

/// Rows × codes.
pub fn mean_latents(samples: &[Sample], layer: usize, rows: Range<usize>) -> Vec<f32> {
    mean(samples, layer, |layer| {
        latent_values(&rows.clone().map(|row| layer.latents(row)).collect::<Vec<_>>(), layer.codes.count)
    })
}

/// Latents as zeros and ones, rows × codes.
pub fn latent_values(latents: &[u64], codes: usize) -> Vec<f32> {
    latents.iter().flat_map(|&row| (0..codes).map(move |code| (row >> code & 1) as f32)).collect()
}

/// Draws the first layer's latents, given those of the last of `decoders`.
pub fn descend(decoders: &[Decoder], latents: u64, random: &mut Random) -> u64 {
    decoders[1..].iter().rfold(latents, |latents, decoder| decoder.draw_beneath(latents, random))
}

/// The mean of p(x = 1) given one layer's latents, rows × columns.
pub fn mean_reconstruction(samples: &[Sample], layer: usize, rows: Range<usize>) -> Vec<f32> {
    let decoders: Vec<Vec<Decoder>> = samples.iter().map(|sample| sample.decoders(layer)).collect();
    let draws = if layer == 0 { 1 } else { MIN_DRAWS.div_ceil(samples.len()) };
    let mut cells = vec![0.0; samples[0].layers[0].codes.columns.len()];
    let mut result = Vec::with_capacity(rows.len() * cells.len());
    for row in rows {
        // A stream for each row, so that a row looks the same whichever others are asked for.
        let mut random = Random::new(row as u32, crate::numerics::random::stream::INFERENCE);
        cells.fill(0.0);
        for (sample, decoders) in
            samples.iter().zip(&decoders).flat_map(|pair| std::iter::repeat_n(pair, draws))
        {
            let latents = descend(decoders, sample.layers[layer].latents(row), &mut random);
            decoders[0].add_to(&mut cells, latents, 1.0 / (draws * samples.len()) as f64);
        }
        result.extend(cells.iter().map(|&cell| cell as f32));
    }
    result
}
