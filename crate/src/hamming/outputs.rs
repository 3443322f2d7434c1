//! What can be read from a machine. Each `layer` counts from 0, and must be switched on.

use super::decoder::Decoder;
use super::equations::NoiseRates;
use super::layer::Layer;
use super::machine::Hamming;
use super::posterior::{self, Sample};
use super::tempering::Tempering;
use crate::Result;
use crate::data::{Generated, check_shape};
use crate::numerics::random::{Random, stream};
use crate::settings::{Value, integer};
use std::borrow::Cow;
use std::ops::Range;

impl Hamming {
    pub(super) fn layer(&self, layer: usize) -> Result<&Layer> {
        integer(0, self.chain.layers.len() as u32 - 1).check("layer", &Value::Number(layer as f64))?;
        Ok(&self.chain.layers[layer])
    }

    /// A layer's current codes, codes × the bits beneath: for layer 0, the data's columns.
    pub fn codes(&self, layer: usize) -> Result<Vec<f32>> {
        Ok(self.layer(layer)?.codes.values().collect())
    }

    /// A layer's current latent bits for some training rows, rows × codes.
    pub fn latents(&self, layer: usize, rows: Range<usize>) -> Result<Vec<f32>> {
        self.data.check_rows(&rows)?;
        let layer = self.layer(layer)?;
        Ok(posterior::latent_values(&layer.latents[rows], layer.codes.count))
    }

    /// The current λ of each layer. With noise for each column, the first is as in [`Step`](super::Step).
    pub fn lambdas(&self) -> Vec<f64> {
        self.chain.layers.iter().map(Layer::reported_lambda).collect()
    }

    /// Each column's current background rate and hit rate, or none if the columns share λ.
    pub fn noise_rates(&self) -> Option<Vec<NoiseRates>> {
        self.chain.layers[0].noise.clone()
    }

    /// Their posterior means. The data says nothing of the hit rate of a column that no code has.
    pub fn mean_noise_rates(&self) -> Option<Vec<NoiseRates>> {
        posterior::mean_noise(&self.posterior(0).ok()?)
    }

    /// The current prior chance that a row uses each code of the top layer.
    pub fn rates(&self) -> Vec<f64> {
        self.chain.top.rates()
    }

    /// Under tempering, the share of offered swaps made between each chain and the next hotter one.
    pub fn swap_rates(&self) -> Vec<f64> {
        self.tempering.as_ref().map(Tempering::swap_rates).unwrap_or_default()
    }

    /// The log-likelihood per row of each kept sample. It does not depend on the order of the
    /// codes, so chains can be compared by it.
    pub fn trace(&self) -> Vec<f64> {
        self.samples.iter().map(|sample| sample.log_likelihood).collect()
    }

    /// The kept samples or, until there are some, the current state.
    pub(super) fn posterior(&self, layer: usize) -> Result<Cow<'_, [Sample]>> {
        self.layer(layer)?;
        Ok(if self.samples.is_empty() {
            vec![Sample::of(&self.chain.layers, 0.0)].into()
        } else {
            (&self.samples).into()
        })
    }

    /// The posterior mean of a layer's codes. Like the other means, it comes from the current
    /// state until there are samples.
    pub fn mean_codes(&self, layer: usize) -> Result<Vec<f32>> {
        Ok(posterior::mean_codes(&self.posterior(layer)?, layer))
    }

    /// The posterior mean of a layer's latent bits for some training rows, rows × codes.
    pub fn mean_latents(&self, layer: usize, rows: Range<usize>) -> Result<Vec<f32>> {
        self.data.check_rows(&rows)?;
        Ok(posterior::mean_latents(&self.posterior(layer)?, layer, rows))
    }

    /// p(x = 1) with each code of a layer on by itself, codes × columns: an upper code as a picture.
    pub fn code_pictures(&self, layer: usize) -> Result<Vec<f32>> {
        let codes = self.layer(layer)?.codes.count;
        let mut layers = self.chain.layers[..=layer].to_vec();
        layers[layer].latents = (0..codes).map(|code| 1 << code).collect();
        Ok(posterior::mean_reconstruction(&[Sample::of(&layers, 0.0)], layer, 0..codes))
    }

    fn decoders(&self) -> Vec<Decoder<'_>> {
        self.chain.layers.iter().map(Decoder::of).collect()
    }

    /// Draws independent rows from the top layer down, and returns them with their first-layer
    /// bits. The fit is not disturbed.
    pub fn generate(&self, rows: usize, seed: u32) -> Result<Generated> {
        check_shape(rows, self.data.columns().max(self.problem.widths[0]))?;
        let (mut random, decoders) = (Random::new(seed, stream::GENERATION), self.decoders());
        let top = self.chain.top.draw_latents(rows, &mut random);
        let latents =
            top.into_iter().map(|latents| posterior::descend(&decoders, latents, &mut random)).collect();
        let first = Layer { latents, ..self.chain.layers[0].clone() };
        let latents = posterior::latent_values(&first.latents, first.codes.count);
        Generated::draw(
            latents,
            posterior::mean_reconstruction(&[Sample::of(&[first], 0.0)], 0, 0..rows),
            rows,
            &mut random,
        )
        .like(&self.data, seed)
    }
}
