//! Averages over the posterior: reconstructions, guesses for missing cells, and the bits of new rows.

use super::chain::Chain;
use super::decoder::Decoder;
use super::infer::{Inference, Weighted};
use super::joint::can_enumerate;
use super::layer::Layer;
use super::machine::Hamming;
use super::noise;
use super::posterior;
use super::visible::Visible;
use crate::Result;
use crate::data::Dataset;
use crate::model::guess::{
    AverageOver, Guess, missing_places, row_to_guess, with_guesses, without_certainty,
};
use crate::numerics::bits::ones_of_word;
use crate::numerics::random::{Random, stream};
use std::ops::Range;

impl Hamming {
    /// The chain under which new rows are inferred, without its training rows. A column's two rates rest on few
    /// cells, so one draw of them is noisy, and their means given the current bits take its place.
    fn predictor(&self) -> Chain {
        let estimated = || self.tally().by_column.iter().copied().map(noise::estimate).collect();
        let without_rows = |layer: &Layer| Layer {
            codes: layer.codes.clone(),
            latents: Vec::new(),
            lambda: layer.lambda,
            noise: layer.noise().is_some().then(estimated),
        };
        let Chain { layers, top, inverse_temperature } = &self.chain;
        Chain {
            layers: layers.iter().map(without_rows).collect(),
            top: top.clone(),
            inverse_temperature: *inverse_temperature,
        }
    }

    /// Calls `visit` with each row's posterior over the first layer's latents, under the current codes.
    fn for_each_posterior(&self, data: &Dataset, mut visit: impl FnMut(Weighted)) -> Result<()> {
        let (visible, chain) = (Visible::new(data)?, self.predictor());
        let mut inference = Inference::new(&chain, &visible.by_row);
        let mut random = Random::new(self.settings().seed, stream::INFERENCE);
        (0..data.rows()).for_each(|row| visit(inference.posterior(row, &mut random)));
        Ok(())
    }

    /// Whether a row's posterior can be listed, rather than sampled.
    fn is_enumerable(&self) -> bool {
        can_enumerate(&self.problem.widths[..self.chain.layers.len()])
    }

    /// Averages something of `width` numbers over the posterior of each new row.
    fn average_over_latents(
        &self,
        data: &Dataset,
        width: usize,
        add: impl Fn(&mut [f64], u64, f64),
    ) -> Result<Vec<f32>> {
        let mut averages = Vec::with_capacity(data.rows() * width);
        self.for_each_posterior(data, |weighted| {
            let mut sums = vec![0.0; width];
            weighted.into_iter().for_each(|(latents, weight)| add(&mut sums, latents, weight));
            averages.extend(sums.into_iter().map(|sum| sum.min(1.0) as f32));
        })?;
        Ok(averages)
    }

    /// The posterior mean of each new row's first-layer bits under the current codes, rows × codes.
    /// It is exact within the joint scheme's limit on widths, and sampled beyond.
    pub fn infer_means(&self, data: &Dataset) -> Result<Vec<f32>> {
        self.average_over_latents(
            &data.matched_to(&self.data)?,
            self.problem.widths[0],
            |sums, latents, weight| {
                ones_of_word(latents).for_each(|code| sums[code] += weight);
            },
        )
    }

    /// The posterior mean of p(x = 1) for new rows, missing cells included, rows × columns.
    pub fn restore(&self, data: &Dataset) -> Result<Vec<f32>> {
        let chain = self.predictor();
        let decoder = Decoder::of(&chain.layers[0]);
        let add = |sums: &mut [f64], latents, weight| decoder.add_to(sums, latents, weight);
        data.through(&self.data, |data| {
            Ok(without_certainty(self.average_over_latents(data, data.columns(), add)?, data))
        })
    }

    /// The posterior mean of p(x = 1) given one layer's latent bits, for some training rows, rows ×
    /// columns. The layers beneath it are averaged out by drawing them. Until there are samples, an
    /// observed cell comes from the current state, and the first layer guesses a missing one as
    /// [`Self::restore`] does.
    pub fn reconstruction(&self, layer: usize, rows: Range<usize>) -> Result<Vec<f32>> {
        let data = self.data.slice(rows.clone())?;
        let means = posterior::mean_reconstruction(&self.posterior(layer)?, layer, rows);
        if layer > 0 || !self.samples.is_empty() {
            return Ok(without_certainty(means, &data));
        }
        with_guesses(means, &data, |rows| {
            // Sampled rows are restored one at a time, so that a guess does not depend on the rows beside it.
            let together = if self.is_enumerable() { rows.rows() } else { 1 };
            let mut restored = Vec::new();
            for first in (0..rows.rows()).step_by(together) {
                restored.extend(self.restore(&rows.slice(first..first + together)?)?);
            }
            Ok(missing_places(rows).map(|place| restored[place]).collect())
        })
    }

    /// The terms of the first layer's guess for a missing cell of the training data.
    pub fn explain_guess(&self, row: usize, column: usize) -> Result<Guess> {
        let data = row_to_guess(&self.data, row, column)?;
        if !self.samples.is_empty() {
            let term = |sample: &posterior::Sample, column| {
                let (layer, weight) = (&sample.layers[0], 1.0 / self.samples.len() as f64);
                let latents = layer.latents(row);
                (latents.into(), weight, layer.decoder().chance(latents, column))
            };
            let guess = |column| {
                Guess::new(AverageOver::Samples, self.samples.iter().map(|sample| term(sample, column)))
            };
            return Ok(Guess::among_options(&data, column, guess));
        }
        let chain = self.predictor();
        let (decoder, mut posterior) = (Decoder::of(&chain.layers[0]), Vec::new());
        self.for_each_posterior(&data, |weighted| posterior = weighted)?;
        let over = if self.is_enumerable() { AverageOver::AllStates } else { AverageOver::Samples };
        Ok(Guess::among_options(&data, column, |column| {
            let term = |&(z, weight): &(u64, f64)| (z.into(), weight, decoder.chance(z, column));
            Guess::new(over, posterior.iter().map(term))
        }))
    }
}
