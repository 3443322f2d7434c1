//! What can be read from a model: states, reconstructions, likelihoods and translations.

use super::batch::Batch;
use super::task::Task;
use super::{Hfm, Likelihood, MAX_SOFT_FEATURES, Parameters, State, exact, state};
use crate::analysis::Labels;
use crate::data::{Dataset, Generated, check_shape};
use crate::math::{entropy_in_bits, log};
use crate::random::{Random, stream};
use crate::{Error, Result};
use serde::Serialize;
use std::f64::consts::LN_2;
use std::ops::Range;

/// How the training rows fill the states, against the prior (eqs. 24 and 25).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Occupancy {
    /// The number of distinct states in use.
    pub states: usize,
    /// H\[q\] in nats.
    pub entropy: f64,
    /// KL(q‖p) in nats (Fig. 4).
    pub divergence: f64,
    /// The share of rows at each level, from 0 to n.
    pub levels: Vec<f64>,
}

/// Rows of one data set, as another model sees them.
#[derive(Clone, Debug, PartialEq)]
pub struct Translation {
    /// The chance of each of the other model's cells, rows × its columns.
    pub probabilities: Vec<f32>,
    /// Whether every state was summed over. Otherwise each row's best state stands in for the sum.
    pub exact: bool,
}

impl Hfm {
    /// The current bias and weights.
    pub fn parameters(&self) -> &Parameters {
        &self.leader().parameters
    }

    /// The current state of each training row. Under soft EM, its most likely one.
    pub fn states(&self) -> &[State] {
        &self.leader().states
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

    /// p(x = 1 | s) at the states of some training rows, rows × columns.
    pub fn reconstruction(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.data().check_rows(&rows)?;
        Ok(self.parameters().probabilities(&self.states()[rows]))
    }

    pub(crate) fn batch<'a>(&'a self, data: &'a Dataset, with_marginal: bool) -> Result<Batch<'a>> {
        data.check_columns_of_model(self.data().columns())?;
        Ok(self.leader().batch(data, with_marginal))
    }

    /// The best state of each new row.
    pub fn infer(&self, data: &Dataset) -> Result<Vec<State>> {
        Ok(Task::best(self.batch(data, false)?, self.settings()).run().into_states())
    }

    /// p(x = 1 | s) at the best state of each new row, missing cells included.
    pub fn restore(&self, data: &Dataset) -> Result<Vec<f32>> {
        Ok(self.parameters().probabilities(&self.infer(data)?))
    }

    /// The joint and marginal likelihood of any rows, in or out of sample.
    pub fn likelihood(&self, data: &Dataset) -> Result<Likelihood> {
        let batch = self.batch(data, true)?;
        Ok(Likelihood::from_scores(&batch.run(self.settings()), batch.is_exact(self.settings())))
    }

    /// Draws independent rows from the model. The fit is not disturbed.
    pub fn generate(&self, rows: usize, seed: u32) -> Result<Generated> {
        self.parameters().simulate(self.settings().g, rows, seed)
    }

    /// How the training rows fill the states.
    pub fn occupancy(&self) -> Occupancy {
        let (rows, prior) = (self.states().len() as f64, self.leader().prior);
        let mut shares = state::Groups::new(self.states(), prior.features()).distinct;
        shares.iter_mut().for_each(|(_, share)| *share /= rows);
        let mut levels = vec![0.0; prior.features() + 1];
        shares.iter().for_each(|&(state, share)| levels[state::level(state)] += share);
        Occupancy {
            states: shares.len(),
            entropy: LN_2 * entropy_in_bits(shares.iter().map(|&(_, share)| share)),
            divergence: shares.iter().map(|&(state, q)| q * (log(q) - prior.log_probability(state))).sum(),
            levels,
        }
    }

    fn check_shared_prior(&self, other: &Hfm) -> Result<()> {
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
        let (batch, target) = (self.batch(data, true)?, other.parameters());
        check_shape(data.rows(), target.columns())?;
        if target.features() > MAX_SOFT_FEATURES as usize {
            return Ok(Translation { probabilities: target.probabilities(&self.infer(data)?), exact: false });
        }
        let by_state = target.probabilities(&(0..1 << target.features()).collect::<Vec<_>>());
        let mut probabilities = vec![0.0; data.rows() * target.columns()];
        exact::for_each_posterior(&batch, |row, _, _, posterior| {
            let cells = &mut probabilities[row * target.columns()..][..target.columns()];
            for (&weight, chances) in
                posterior.iter().zip(by_state.chunks(cells.len())).filter(|pair| *pair.0 > 1e-9)
            {
                cells
                    .iter_mut()
                    .zip(chances)
                    .for_each(|(cell, chance)| *cell = (*cell + weight * chance).min(1.0));
            }
        });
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

impl Parameters {
    /// Draws independent rows, with states from the prior at this g.
    pub fn simulate(&self, g: f64, rows: usize, seed: u32) -> Result<Generated> {
        check_shape(rows, self.columns().max(self.features()))?;
        let prior = super::Prior::new(self.features() as u32, g)?;
        Ok(self.generate(&prior, rows, &mut Random::new(seed, stream::GENERATION)))
    }
}
