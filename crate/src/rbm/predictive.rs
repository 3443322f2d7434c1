//! Averages over a row's posterior: the means of its hidden units, and the guesses for its missing cells.

use super::fast::Gibbs;
use super::training::Rbm;
use crate::Result;
use crate::data::Dataset;
use crate::model::guess::{AverageOver, Guess, row_to_guess, with_guesses};
use crate::model::posterior::{self, Means, Weighted};
use crate::numerics::bits::ones;
use crate::numerics::random::{Random, stream};
use crate::numerics::simd::{self, Lanes};
use crate::numerics::state::active;
use std::ops::Range;

/// Beyond `exact_limit` hidden units, a row's posterior is sampled by this many Gibbs steps.
const SAMPLES: usize = 100;

impl Rbm {
    fn is_enumerable(&self) -> bool {
        self.network.hidden_bias.len() <= self.settings.exact_limit as usize
    }

    /// Draws the hidden units and the missing cells in turn, with the observed cells held fixed.
    /// Also gives the mean of the hidden units' chances, which is steadier than the mean of their draws.
    fn sample_posterior(&self, gibbs: &mut Gibbs, data: &Dataset, row: usize) -> (Weighted, Vec<f32>) {
        // Every row has the same random numbers, so that its guesses do not depend on the other rows.
        let mut random = Random::new(self.settings.seed, stream::INFERENCE);
        let mut visible = gibbs.mean_field(data, row);
        let (mut drawn, mut means) = (visible.clone(), vec![0.0; self.network.hidden_bias.len()]);
        let mut next = || {
            let chances = gibbs.hidden_chances(&visible).to_vec();
            means.iter_mut().zip(&chances).for_each(|(mean, chance)| *mean += chance);
            let state = gibbs.step_from(&chances, &mut drawn, &mut random);
            ones(data.missing_in(row))
                .for_each(|j| simd::scalars_mut(&mut visible)[j] = simd::scalars(&drawn)[j]);
            (state, 1.0 / SAMPLES as f64)
        };
        let states = (0..SAMPLES).map(|_| next()).collect();
        (states, means.into_iter().map(|sum| sum / SAMPLES as f32).collect())
    }

    fn means(&self, data: &Dataset) -> Means {
        let layer = &self.network.layer;
        if self.is_enumerable() {
            // Up to log Z, an RBM's log p(s) is c·s + Σⱼ softplus(hⱼ(s)).
            let bias = |unit: usize| f64::from(self.network.hidden_bias[unit]);
            return Means::exact(layer, data, |s, normaliser| active(s).map(bias).sum::<f64>() + normaliser);
        }
        let (mut gibbs, mut means, mut bits) = (Gibbs::new(&self.network), Means::default(), Vec::new());
        for row in 0..data.rows() {
            let (states, chances) = self.sample_posterior(&mut gibbs, data, row);
            means.push(layer, data, row, &states);
            bits.extend(chances);
        }
        Means { bits, ..means }
    }

    /// p(x = 1) for new rows, rows × columns. An observed cell has the clamped reconstruction of the
    /// paper's Fig. 9, from its row's most likely hidden state. A missing one is averaged over the posterior.
    pub fn restore(&self, data: &Dataset) -> Result<Vec<f32>> {
        data.through(&self.data, |data| {
            let clamped = self.network.layer.probabilities(&self.clamped_states(data)?);
            with_guesses(clamped, data, |rows| Ok(self.means(rows).guesses))
        })
    }

    /// [`Self::restore`] for some training rows.
    pub fn reconstruction(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.restore(&self.data.slice(rows)?)
    }

    /// The posterior mean p(sᵢ = 1 | x) of each new row's hidden units, rows × features. It differs from
    /// [`Self::infer`] only in a row with missing cells, which it sums out.
    pub fn infer_means(&self, data: &Dataset) -> Result<Vec<f32>> {
        let data = &data.matched_to(&self.data)?;
        let (mut chances, units) = (self.infer(data)?, self.network.hidden_bias.len());
        let incomplete = data.incomplete_rows();
        if !incomplete.is_empty() {
            let means = self.means(&data.select(&incomplete)?).bits;
            for (row, means) in incomplete.into_iter().zip(means.chunks(units)) {
                chances[row * units..][..units].copy_from_slice(means);
            }
        }
        Ok(chances)
    }

    /// The same for some training rows.
    pub fn mean_latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.infer_means(&self.data.slice(rows)?)
    }

    /// The terms of the guess for a missing cell of the training data.
    pub fn explain_guess(&self, row: usize, column: usize) -> Result<Guess> {
        let (data, layer) = (row_to_guess(&self.data, row, column)?, &self.network.layer);
        let log_prior =
            |state| self.network.log_weight_of_hidden(state, &mut vec![Lanes::ZERO; layer.width()]);
        let (states, over) = match self.is_enumerable() {
            true => (posterior::of_first_row(layer, &data, log_prior), AverageOver::AllStates),
            false => {
                (self.sample_posterior(&mut Gibbs::new(&self.network), &data, 0).0, AverageOver::Samples)
            }
        };
        Ok(posterior::guess(layer, &data, column, &states, over))
    }
}
