//! Kept samples, and means over them.

use super::codes::{Codes, by_code};
use super::layer::{Decoder, Layer};
use crate::data::bits::BitMatrix;
use std::ops::Range;

/// A state of the chain. Keeping these takes far less room than a running mean of every cell.
#[derive(Clone, Debug)]
pub struct Sample {
    codes: Codes,
    lambda: f64,
    /// Codes × rows.
    users: BitMatrix,
}

impl Sample {
    pub fn of(layer: &Layer) -> Self {
        let users = by_code(layer.latents.iter().copied(), layer.codes.count);
        Self { codes: layer.codes.clone(), lambda: layer.lambda, users }
    }

    fn latents(&self, row: usize) -> u64 {
        (0..self.codes.count).fold(0, |latents, code| latents | u64::from(self.users.get(code, row)) << code)
    }
}

fn mean<I: Iterator<Item = f32>>(samples: &[Sample], values: impl Fn(&Sample) -> I) -> Vec<f32> {
    let mut sums: Vec<f32> = values(&samples[0]).collect();
    for sample in &samples[1..] {
        sums.iter_mut().zip(values(sample)).for_each(|(sum, value)| *sum += value);
    }
    sums.iter().map(|sum| sum / samples.len() as f32).collect()
}

/// Codes × columns.
pub fn mean_codes(samples: &[Sample]) -> Vec<f32> {
    mean(samples, |sample| sample.codes.values().collect::<Vec<_>>().into_iter())
}

/// Rows × codes.
pub fn mean_latents(samples: &[Sample], rows: Range<usize>) -> Vec<f32> {
    mean(samples, |sample| {
        let latents: Vec<u64> = rows.clone().map(|row| sample.latents(row)).collect();
        latent_values(&latents, sample.codes.count).into_iter()
    })
}

/// Latents as zeros and ones, rows × codes.
pub fn latent_values(latents: &[u64], codes: usize) -> Vec<f32> {
    latents.iter().flat_map(|&row| (0..codes).map(move |code| (row >> code & 1) as f32)).collect()
}

/// The mean of p(x = 1), rows × columns.
pub fn mean_reconstruction(samples: &[Sample], rows: Range<usize>) -> Vec<f32> {
    let decoders: Vec<Decoder> =
        samples.iter().map(|sample| Decoder::new(&sample.codes, sample.lambda)).collect();
    let mut cells = vec![0.0; samples[0].codes.columns.len()];
    let mut result = Vec::with_capacity(rows.len() * cells.len());
    for row in rows {
        cells.fill(0.0);
        for (sample, decoder) in samples.iter().zip(&decoders) {
            decoder.add_to(&mut cells, sample.latents(row), 1.0 / samples.len() as f64);
        }
        result.extend(cells.iter().map(|&cell| cell as f32));
    }
    result
}
