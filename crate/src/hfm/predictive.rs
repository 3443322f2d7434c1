//! Averages over a row's posterior: the means of its hidden bits, and the guesses for its missing cells.

use super::em::Hfm;
use super::fast;
use super::monte_carlo::chains;
use super::settings::Method;
use super::steps::Batch;
use crate::Result;
use crate::data::Dataset;
use crate::model::guess::{AverageOver, Guess, row_to_guess, with_guesses};
use crate::model::posterior::{self, Means, Weighted};
use crate::numerics::pacing::without_pauses;
use crate::numerics::state::State;
use std::ops::Range;

/// An average needs more states than a search for the best one does.
const MIN_SHORTLIST: usize = 64;

/// Calls `visit(row, posterior)` with some states that stand for each row's posterior, and says which they are.
fn for_each_posterior(mut batch: Batch, mut visit: impl FnMut(usize, Weighted)) -> AverageOver {
    if batch.settings.method == Method::MonteCarlo {
        chains::for_each_posterior(batch, visit);
        return AverageOver::Samples;
    }
    batch.accuracy.beam = batch.accuracy.beam.max(MIN_SHORTLIST);
    without_pauses(fast::for_each_shortlist(batch, |row, scored| visit(row, posterior::normalised(scored))));
    AverageOver::Shortlist
}

fn means(batch: Batch) -> Means {
    let Batch { data, parameters, .. } = batch;
    if batch.accuracy.lists_states {
        return Means::exact(parameters, data, batch.log_prior());
    }
    let mut means = Means::default();
    for_each_posterior(batch, |row, posterior| means.push(parameters, data, row, &posterior));
    means
}

impl Hfm {
    /// p(x = 1) for some training rows, rows × columns. An observed cell is rebuilt from its row's state.
    /// A missing one is averaged over the posterior, as in `equations::predictive`.
    pub fn reconstruction(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.probabilities(&self.data.slice(rows.clone())?, &self.states()[rows])
    }

    /// The same for new rows, each in its best state.
    pub fn restore(&self, data: &Dataset) -> Result<Vec<f32>> {
        data.through(&self.data, |data| self.probabilities(data, &self.infer(data)?))
    }

    fn probabilities(&self, data: &Dataset, states: &[State]) -> Result<Vec<f32>> {
        with_guesses(
            self.parameters().probabilities(states),
            data,
            |rows| Ok(means(self.batch(rows)).guesses),
        )
    }

    /// The posterior mean p(sᵢ = 1 | x) of each new row's hidden bits, rows × features. Beyond
    /// `exact_limit` features, it is taken over a shortlist of states or, after Monte Carlo EM, over samples.
    pub fn infer_means(&self, data: &Dataset) -> Result<Vec<f32>> {
        Ok(means(self.batch(&data.matched_to(&self.data)?)).bits)
    }

    /// The same for some training rows.
    pub fn mean_latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.infer_means(&self.data.slice(rows)?)
    }

    /// The terms of the guess for a missing cell of the training data.
    pub fn explain_guess(&self, row: usize, column: usize) -> Result<Guess> {
        let data = row_to_guess(&self.data, row, column)?;
        let (batch, layer) = (self.batch(&data), self.parameters());
        if batch.accuracy.lists_states {
            let all = posterior::of_first_row(layer, &data, |state| batch.prior.log_probability(state));
            return Ok(posterior::guess(layer, &data, column, &all, AverageOver::AllStates));
        }
        let mut some = Vec::new();
        let over = for_each_posterior(batch, |_, posterior| some = posterior);
        Ok(posterior::guess(layer, &data, column, &some, over))
    }
}
