//! One run of EM at a fixed number of features.

use super::batch::Batch;
use super::counts::Counts;
use super::m_step::Regression;
use super::soft::Expectations;
use super::{HfmSettings, MStep, Method, Parameters, Prior, State, at_once, climb, relabel};
use crate::data::Dataset;
use crate::random::Random;
use crate::simd::Lanes;

/// A row keeps its state unless another beats it by more than rounding error.
const LEAST_GAIN: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Progress {
    Improving,
    /// Single flips have run dry, so the next E-step searches each row from scratch.
    Stalled,
    Converged,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Candidate {
    pub parameters: Parameters,
    pub states: Vec<State>,
    /// Under soft EM, what stands in for the states from the first E-step on.
    expectations: Option<Expectations>,
    pub prior: Prior,
    pub progress: Progress,
    /// The rows or features that the latest phase changed.
    pub changed: usize,
    /// The mean of log p(x | s).
    pub conditional: f64,
    /// The mean of log p(s).
    pub log_prior: f64,
    /// The ridge term per row, which is never positive.
    pub penalty: f64,
    objective_after_last_round: f64,
}

impl Candidate {
    /// The model with biases only (eq. 18).
    pub fn featureless(data: &Dataset, settings: &HfmSettings) -> Self {
        let (mut parameters, states) = (Parameters::featureless(data.columns()), vec![0; data.rows()]);
        let counts = Counts::of_states(data, &states, 0);
        Regression { data, counts, ridge: settings.ridge }.newton(&mut parameters);
        Self::new(data, parameters, states, settings)
    }

    /// Given parameters, with each row in its best state.
    pub fn inferred(data: &Dataset, parameters: Parameters, settings: &HfmSettings) -> Self {
        let prior = Prior::unchecked(parameters.features(), settings.g);
        let scores = Batch { data, parameters: &parameters, prior, with_marginal: false }.run(settings);
        Self::new(data, parameters, scores.iter().map(|score| score.state).collect(), settings)
    }

    /// Given parameters and states.
    pub fn new(data: &Dataset, parameters: Parameters, states: Vec<State>, settings: &HfmSettings) -> Self {
        let mut candidate = Self {
            prior: Prior::unchecked(parameters.features(), settings.g),
            parameters,
            states,
            progress: Progress::Improving,
            changed: 0,
            expectations: None,
            conditional: 0.0,
            log_prior: 0.0,
            penalty: 0.0,
            objective_after_last_round: f64::NEG_INFINITY,
        };
        candidate.rescore(data, settings);
        candidate
    }

    /// This model with one more feature, whose weights are zero, and with `states`.
    pub fn grown(&self, data: &Dataset, states: Vec<State>, settings: &HfmSettings) -> Self {
        let mut parameters = self.parameters.clone();
        parameters.add_feature();
        let changed = states.iter().zip(&self.states).filter(|(new, old)| new != old).count();
        Self { changed, ..Self::new(data, parameters, states, settings) }
    }

    /// Whether a loaded candidate suits the data and the settings.
    pub fn is_sound(&self, data: &Dataset, settings: &HfmSettings) -> bool {
        let features = self.parameters.features();
        let suits =
            |totals: &Expectations| settings.method == Method::Soft && totals.is_sound(data, features);
        (self.parameters.columns(), self.states.len(), self.prior.features())
            == (data.columns(), data.rows(), features)
            && self.states.iter().all(|&state| super::state::level(state) <= features)
            && self.expectations.as_ref().is_none_or(suits)
            && self.objective().is_finite()
    }

    /// The mean entropy of the rows' distributions over states: zero, unless EM is soft.
    pub fn entropy(&self) -> f64 {
        self.expectations.as_ref().map_or(0.0, |expectations| expectations.entropy)
    }

    /// The free energy of eq. 20, with the ridge term.
    pub fn objective(&self) -> f64 {
        self.conditional + self.log_prior + self.entropy() + self.penalty
    }

    /// Each state in use, with its number of rows.
    fn weighted_states(&self) -> Vec<(State, f64)> {
        let hard = || self.states.iter().map(|&state| (state, 1.0)).collect();
        self.expectations.as_ref().map_or_else(hard, Expectations::weighted_states)
    }

    fn rescore(&mut self, data: &Dataset, settings: &HfmSettings) {
        let mut scratch = vec![Lanes::ZERO; self.parameters.width()];
        let score =
            |(row, &state): (usize, &State)| self.parameters.log_conditional(data, row, state, &mut scratch);
        self.conditional = self.states.iter().enumerate().map(score).sum::<f64>() / data.rows() as f64;
        self.refresh(settings);
    }

    fn refresh(&mut self, settings: &HfmSettings) {
        let rows = self.states.len() as f64;
        let log_prior = |&(state, weight): &(State, f64)| weight * self.prior.log_probability(state);
        self.log_prior = self.weighted_states().iter().map(log_prior).sum::<f64>() / rows;
        self.penalty = -settings.ridge / 2.0 * self.parameters.squared_norm() / rows;
    }

    /// Takes another g or ridge, under which EM has yet to converge.
    pub fn reopen(&mut self, settings: &HfmSettings) {
        self.prior = Prior::unchecked(self.parameters.features(), settings.g);
        (self.progress, self.objective_after_last_round) = (Progress::Improving, f64::NEG_INFINITY);
        self.refresh(settings);
    }

    pub fn batch<'a>(&'a self, data: &'a Dataset, with_marginal: bool) -> Batch<'a> {
        Batch { data, parameters: &self.parameters, prior: self.prior, with_marginal }
    }

    /// Returns whether the weights have converged.
    pub fn m_step(&mut self, data: &Dataset, settings: &HfmSettings) -> bool {
        let hard = || Counts::of_states(data, &self.states, self.parameters.features());
        let counts = self.expectations.as_ref().map_or_else(hard, Expectations::counts);
        let regression = Regression { data, counts, ridge: settings.ridge };
        let (conditional, converged) = match settings.m_step {
            MStep::Newton => regression.newton(&mut self.parameters),
            MStep::Gradient => regression.gradient_ascent(&mut self.parameters),
        };
        self.conditional = conditional / data.rows() as f64;
        self.refresh(settings);
        converged
    }

    /// Moves rows to better states. `found` holds the best states, if a GPU has found them already.
    pub fn e_step(&mut self, data: &Dataset, settings: &HfmSettings, found: Option<Vec<State>>) {
        let batch = self.batch(data, false);
        let soft = settings.method == Method::Soft;
        let thorough = soft || batch.is_exact(settings) || self.progress == Progress::Stalled;
        if soft {
            self.take_posteriors(data, settings);
        } else {
            let proposals = found.unwrap_or_else(|| match thorough {
                true => batch.run(settings).iter().map(|score| score.state).collect(),
                false => climb::climb_rows(&batch, &self.states),
            });
            self.accept_better(data, proposals);
            self.refresh(settings);
        }
        let gain = self.objective() - self.objective_after_last_round;
        self.objective_after_last_round = self.objective();
        self.progress = match ((soft || self.changed > 0) && gain > settings.tolerance, thorough) {
            (true, _) => Progress::Improving,
            (false, false) => Progress::Stalled,
            (false, true) => Progress::Converged,
        };
    }

    fn take_posteriors(&mut self, data: &Dataset, settings: &HfmSettings) {
        let mut expectations = Expectations::new(&self.batch(data, true));
        self.changed = self.states.iter().zip(&expectations.best).filter(|(old, new)| old != new).count();
        self.states = std::mem::take(&mut expectations.best);
        let marginal = expectations.marginal;
        self.expectations = Some(expectations);
        self.refresh(settings);
        self.conditional = marginal - self.entropy() - self.log_prior;
    }

    /// Every proposal is scored here, on the CPU, so no search or device can lower the objective.
    fn accept_better(&mut self, data: &Dataset, proposals: Vec<State>) {
        let mut scratch = vec![Lanes::ZERO; self.parameters.width()];
        for (row, (state, proposal)) in self.states.iter_mut().zip(proposals).enumerate() {
            if *state == proposal {
                continue;
            }
            let [old, new] =
                [*state, proposal].map(|s| self.parameters.log_conditional(data, row, s, &mut scratch));
            if new - old + self.prior.log_probability(proposal) - self.prior.log_probability(*state)
                > LEAST_GAIN
            {
                *state = proposal;
                self.conditional += (new - old) / data.rows() as f64;
                self.changed += 1;
            }
        }
    }

    pub fn relabel(&mut self, data: &Dataset, settings: &HfmSettings) {
        let mut states = self.weighted_states();
        let moves = relabel::relabel(&mut self.parameters, &mut states, settings.g, settings.ridge);
        if moves > 0 {
            if self.expectations.is_some() {
                self.take_posteriors(data, settings);
            } else {
                self.states = states.into_iter().map(|(state, _)| state).collect();
                self.refresh(settings);
            }
            self.progress = Progress::Improving;
        }
        self.changed = moves;
    }

    /// The E-step when all features are learned at once.
    pub fn assign(&mut self, data: &Dataset, settings: &HfmSettings, random: &mut Random) {
        self.changed =
            at_once::assign(data, &self.parameters, &mut self.states, settings.block as usize, random);
        self.rescore(data, settings);
    }

    /// The M-step when all features are learned at once.
    pub fn epoch(&mut self, data: &Dataset, settings: &HfmSettings, random: &mut Random) {
        at_once::epoch(data, &mut self.parameters, &self.states, settings, random);
        self.rescore(data, settings);
    }
}
