//! The state of one run of EM at a fixed number of features, and its objective.

use super::fast;
use super::settings::HfmSettings;
use super::steps::{Assignment, Batch, Estimate, Expectations, Fitted, Move};
use crate::data::Dataset;
use crate::model::stopping::Gains;
use crate::model::{Parameters, Prior};
use crate::numerics::pacing;
use crate::numerics::state::State;

/// A gain of fewer nats than this is taken for rounding error.
pub const MIN_GAIN: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Improving,
    /// Flips no longer help, so the next E-step starts each row from scratch, if that pays.
    Stalled,
    Converged,
}

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub parameters: Parameters,
    pub prior: Prior,
    /// Each row's state. Under soft EM, its most likely one.
    pub states: Vec<State>,
    /// Under soft EM, the sums over the rows' posteriors, from the first E-step on.
    pub expectations: Option<Expectations>,
    pub progress: Progress,
    /// How many rows or features the latest phase changed.
    pub changed: usize,
    /// The mean of log p(x | s).
    pub log_likelihood: f64,
    /// The mean of log p(s).
    pub log_prior: f64,
    /// The ridge term per row, which is never positive.
    pub penalty: f64,
    pub objective_after_last_round: f64,
    /// What the latest rounds gained. They are kept only where `effort.rs` needs them.
    pub gains: Gains,
    /// A cache of [`Estimate::ones`], which is kept up to date as rows move.
    pub ones: Option<Vec<f64>>,
}

fn count_differences(first: &[State], second: &[State]) -> usize {
    first.iter().zip(second).filter(|(a, b)| a != b).count()
}

impl Candidate {
    pub async fn new(
        data: &Dataset,
        parameters: Parameters,
        states: Vec<State>,
        settings: &HfmSettings,
    ) -> Self {
        let log_likelihood = parameters.mean_log_likelihood(data, &states).await;
        Self::scored(parameters, states, log_likelihood, settings)
    }

    pub fn scored(
        parameters: Parameters,
        states: Vec<State>,
        log_likelihood: f64,
        settings: &HfmSettings,
    ) -> Self {
        let mut candidate = Self {
            prior: Prior::unchecked(parameters.features(), settings.g),
            parameters,
            states,
            expectations: None,
            progress: Progress::Improving,
            changed: 0,
            log_likelihood,
            log_prior: 0.0,
            penalty: 0.0,
            objective_after_last_round: f64::NEG_INFINITY,
            gains: Gains::default(),
            ones: None,
        };
        candidate.update_priors(settings);
        candidate
    }

    /// This run with one more feature, whose weights are zero, and with other states.
    pub async fn grown(&self, data: &Dataset, states: Vec<State>, settings: &HfmSettings) -> Self {
        let mut parameters = self.parameters.clone();
        parameters.add_feature();
        let changed = count_differences(&states, &self.states);
        // Zero weights change no row's likelihood. But under soft EM the stored log-likelihood is an
        // average over the posteriors, and the new run starts from single states.
        let log_likelihood = match self.expectations {
            Some(_) => parameters.mean_log_likelihood(data, &states).await,
            None => self.log_likelihood,
        };
        Self { changed, ..Self::scored(parameters, states, log_likelihood, settings) }
    }

    /// The mean entropy H[Q], which is zero unless EM is soft.
    pub fn entropy(&self) -> f64 {
        self.expectations.as_ref().map_or(0.0, |expectations| expectations.entropy)
    }

    /// The mean free energy of eq. 20, with the ridge term.
    pub fn objective(&self) -> f64 {
        self.log_likelihood + self.log_prior + self.entropy() + self.penalty
    }

    pub fn is_converged(&self) -> bool {
        self.progress == Progress::Converged
    }

    /// Works out the objective's two prior terms afresh: that of the states, and the ridge.
    pub fn update_priors(&mut self, settings: &HfmSettings) {
        let (rows, prior) = (self.states.len() as f64, self.prior);
        let weighted = |(state, rows): (State, f64)| rows * prior.log_probability(state);
        self.log_prior = match &self.expectations {
            Some(expectations) => {
                expectations.weighted_states().into_iter().map(weighted).sum::<f64>() / rows
            }
            None => prior.mean_log_probability(&self.states),
        };
        self.penalty = -settings.ridge / 2.0 * self.parameters.squared_norm() / rows;
    }

    /// Takes another g or ridge, under which EM has yet to converge.
    pub fn rescore(&mut self, settings: &HfmSettings) {
        self.prior = Prior::unchecked(self.parameters.features(), settings.g);
        (self.progress, self.objective_after_last_round) = (Progress::Improving, f64::NEG_INFINITY);
        self.gains = Gains::default();
        self.update_priors(settings);
    }

    pub fn batch<'a>(&'a self, data: &'a Dataset, settings: &'a HfmSettings) -> Batch<'a> {
        Batch::new(data, &self.parameters, settings)
    }

    pub fn estimate<'a>(&'a self, data: &'a Dataset, settings: &'a HfmSettings) -> Estimate<'a> {
        let (expectations, ones) = (self.expectations.as_ref(), self.ones.as_deref());
        Estimate { batch: self.batch(data, settings), states: &self.states, expectations, ones }
    }

    /// Takes the result of an M-step.
    pub fn take_parameters(&mut self, fitted: Fitted, settings: &HfmSettings) {
        (self.parameters, self.log_likelihood, self.ones) =
            (fitted.parameters, fitted.log_likelihood, fitted.ones);
        self.update_priors(settings);
    }

    /// Takes the result of a hard E-step. A row moves only if it gains, so the objective cannot fall.
    pub async fn take_moves(&mut self, mut moves: Vec<Move>, data: &Dataset, settings: &HfmSettings) {
        moves.retain(|proposal| proposal.gain > MIN_GAIN);
        pacing::for_each(0..moves.len(), 50 + 4 * data.columns(), |index| {
            let Move { row, to, gain } = moves[index];
            let from = std::mem::replace(&mut self.states[row], to);
            let gain_in_prior = self.prior.log_probability(to) - self.prior.log_probability(from);
            self.log_likelihood += (gain - gain_in_prior) / data.rows() as f64;
            self.ones.iter_mut().for_each(|ones| fast::move_row(ones, data, row, from, to));
            self.changed += 1;
        })
        .await;
        self.update_priors(settings);
    }

    /// Takes the result of a soft E-step.
    pub fn take_posteriors(&mut self, mut expectations: Expectations, settings: &HfmSettings) {
        self.changed = count_differences(&self.states, &expectations.best);
        self.states = std::mem::take(&mut expectations.best);
        let marginal = expectations.marginal;
        (self.expectations, self.ones) = (Some(expectations), None);
        self.update_priors(settings);
        // At the posterior the free energy equals log p(x), by eq. 21.
        self.log_likelihood = marginal - self.entropy() - self.log_prior;
    }

    /// Takes the states after they have been permuted. The prior's term is the same as before.
    pub fn take_assignment(&mut self, Assignment { states, gain }: Assignment) {
        self.changed = count_differences(&states, &self.states);
        self.log_likelihood += gain / states.len() as f64;
        self.states = states;
    }
}
