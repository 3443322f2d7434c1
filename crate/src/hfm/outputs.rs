//! What can be read from a model: states, likelihoods and translations.

use super::em::Hfm;
use super::monte_carlo::annealing;
use super::report::{Likelihood, Occupancy, Translation};
use super::settings::{HfmSettings, MAX_SOFT_FEATURES};
use super::steps::Batch;
use super::{equations, fast};
use crate::data::{Dataset, Generated, Labels, check_shape};
use crate::error::refuse;
use crate::model::Parameters;
use crate::numerics::pacing::without_pauses;
use crate::numerics::simd;
use crate::numerics::state::{self, State};
use crate::{Error, Result};
use std::ops::Range;

impl Hfm {
    /// The training data.
    pub fn data(&self) -> &Dataset {
        &self.data
    }

    /// The settings.
    pub fn settings(&self) -> &HfmSettings {
        &self.settings
    }

    /// The current bias and weights.
    pub fn parameters(&self) -> &Parameters {
        &self.best().parameters
    }

    /// The current state of each training row. Under soft EM it is the most likely one, and under Monte Carlo EM the latest sample.
    pub fn states(&self) -> &[State] {
        &self.best().states
    }

    /// The states of some training rows as zeros and ones, rows × features.
    pub fn latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.data().check_rows(&rows)?;
        Ok(self.to_values(&self.states()[rows]))
    }

    /// States as zeros and ones, states × features.
    pub fn to_values(&self, states: &[State]) -> Vec<f32> {
        state::to_values(states, self.parameters().features())
    }

    /// The rows must have been matched to the model's columns.
    pub(crate) fn batch<'a>(&'a self, data: &'a Dataset) -> Batch<'a> {
        let batch = self.best().batch(data, &self.settings);
        self.monte_carlo.as_ref().map_or(batch, |own| Batch { prior: own.prior(&self.settings), ..batch })
    }

    /// The prior probability that each bit is on: its learned rate, or its mean under the paper's prior.
    pub fn rates(&self) -> Vec<f64> {
        self.batch(&self.data).prior.means()
    }

    /// The precision of the Gaussian prior on each feature's weights. It is `ridge`, unless Monte Carlo EM has learned it.
    pub fn ridges(&self) -> Vec<f64> {
        let fixed = || vec![self.settings.ridge; self.parameters().features()];
        self.monte_carlo.as_ref().map_or_else(fixed, |own| own.ridges().to_vec())
    }

    /// The best state of each new row.
    pub fn infer(&self, data: &Dataset) -> Result<Vec<State>> {
        Ok(without_pauses(fast::best_states(self.batch(&data.matched_to(&self.data)?))))
    }

    /// The joint and marginal likelihood of any rows, in or out of sample.
    pub fn likelihood(&self, data: &Dataset) -> Result<Likelihood> {
        without_pauses(self.likelihood_with_helpers(data, fast::NO_HELPERS))
    }

    /// The same, with pauses, and with the rows shared out among some helpers.
    pub async fn likelihood_with_helpers(
        &self,
        data: &Dataset,
        helpers: &[impl fast::Helper],
    ) -> Result<Likelihood> {
        let data = &data.matched_to(&self.data)?;
        let batch = self.batch(data);
        let scores = fast::Crew(helpers).score_rows(batch).await;
        Ok(annealing::estimate(fast::mean_scores(&scores, batch), batch).await)
    }

    /// Draws independent rows from the model. The fit is not disturbed.
    pub fn generate(&self, rows: usize, seed: u32) -> Result<Generated> {
        let prior = self.batch(&self.data).prior;
        self.parameters().simulate_with(|random| prior.draw(rows, random), rows, seed)?.like(&self.data, seed)
    }

    /// How the training rows fill the states.
    pub fn occupancy(&self) -> Occupancy {
        let (q, prior) = (equations::clamped_distribution(self.states()), self.batch(&self.data).prior);
        let mut levels = vec![0.0; self.parameters().features() + 1];
        q.iter().for_each(|&(state, share)| levels[state::level(state)] += share);
        let (entropy, divergence) =
            (equations::entropy(&q), equations::divergence(&q, |s| prior.log_probability(s)));
        Occupancy { states: q.len(), entropy, divergence, levels }
    }

    fn check_shared_prior(&self, other: &Hfm) -> Result<()> {
        if [self, other].iter().any(|model| model.batch(&model.data).prior.is_learned()) {
            return refuse(
                "Models are joined through their prior, and a learned one is not shared. Fit both with latentPrior \"hfm\".",
            );
        }
        let [own, others] = [self, other].map(|model| (model.parameters().features(), model.settings().g));
        if own == others {
            return Ok(());
        }
        Err(Error::Data(format!(
            "Models are joined through their prior, but one has {} features and g = {}, and the other {} and {}. \
             Fit both with the same features and g.",
            own.0, own.1, others.0, others.1
        )))
    }

    /// What `other` expects of its own cells, given rows of this model's data (eq. 28).
    pub fn translate(&self, data: &Dataset, other: &Hfm) -> Result<Translation> {
        self.check_shared_prior(other)?;
        let data = &data.matched_to(&self.data)?;
        let (batch, target) = (self.batch(data), other.parameters());
        check_shape(data.rows(), target.columns())?;
        if target.features() > MAX_SOFT_FEATURES as usize {
            return Ok(Translation { probabilities: target.probabilities(&self.infer(data)?), exact: false });
        }
        let by_state = target.probabilities(&(0..1 << target.features()).collect::<Vec<_>>());
        let mut probabilities = vec![0.0; data.rows() * target.columns()];
        without_pauses(fast::for_each_posterior(batch, |row, _, posterior| {
            let cells = &mut probabilities[row * target.columns()..][..target.columns()];
            for (&weight, chances) in simd::scalars(posterior.probabilities)
                .iter()
                .zip(by_state.chunks(cells.len()))
                .filter(|pair| *pair.0 > 1e-9)
            {
                cells
                    .iter_mut()
                    .zip(chances)
                    .for_each(|(cell, chance)| *cell = (*cell + weight * chance).min(1.0));
            }
        }));
        Ok(Translation { probabilities, exact: true })
    }

    /// What `other` expects of its own cells, averaged over the states of the training rows with
    /// each label (eq. 27). Labels count from 0; the result is labels × `other`'s columns.
    pub fn translate_labels(&self, labels: &[u32], other: &Hfm) -> Result<Vec<f32>> {
        self.check_shared_prior(other)?;
        let (labels, target) = (Labels::new(labels, self.states().len())?, other.parameters());
        Ok(labels.means(target.columns(), |row| target.probabilities(&self.states()[row..=row])))
    }
}
