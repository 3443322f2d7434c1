//! One run of EM at a fixed number of features.

use super::batch::Batch;
use super::m_step::Regression;
use super::{HfmSettings, MStep, Parameters, Prior, State, climb, relabel};
use crate::data::Dataset;
use crate::simd::Lanes;

/// A row keeps its state unless another beats it by more than rounding error.
const LEAST_GAIN: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Improving,
    /// Single flips have run dry, so the next E-step searches each row from scratch.
    Stalled,
    Converged,
}

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub parameters: Parameters,
    pub states: Vec<State>,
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
        let conditional = Regression::new(data, &states, 0, settings.ridge).newton(&mut parameters);
        Self::new(parameters, states, conditional / data.rows() as f64, settings)
    }

    /// Given parameters, with each row in its best state.
    pub fn inferred(data: &Dataset, parameters: Parameters, settings: &HfmSettings) -> Self {
        let prior = Prior::unchecked(parameters.features(), settings.g);
        let scores = Batch { data, parameters: &parameters, prior, with_marginal: false }.run(settings);
        let conditional: f64 =
            scores.iter().map(|score| score.joint - prior.log_probability(score.state)).sum();
        let states = scores.iter().map(|score| score.state).collect();
        Self::new(parameters, states, conditional / data.rows() as f64, settings)
    }

    fn new(parameters: Parameters, states: Vec<State>, conditional: f64, settings: &HfmSettings) -> Self {
        let mut candidate = Self {
            prior: Prior::unchecked(parameters.features(), settings.g),
            parameters,
            states,
            progress: Progress::Improving,
            changed: 0,
            conditional,
            log_prior: 0.0,
            penalty: 0.0,
            objective_after_last_round: f64::NEG_INFINITY,
        };
        candidate.refresh(settings);
        candidate
    }

    /// This model with one more feature, whose weights are zero, and with `states`.
    pub fn grown(&self, states: Vec<State>, settings: &HfmSettings) -> Self {
        let mut parameters = self.parameters.clone();
        parameters.add_feature();
        let changed = states.iter().zip(&self.states).filter(|(new, old)| new != old).count();
        Self { changed, ..Self::new(parameters, states, self.conditional, settings) }
    }

    pub fn objective(&self) -> f64 {
        self.conditional + self.log_prior + self.penalty
    }

    fn refresh(&mut self, settings: &HfmSettings) {
        let rows = self.states.len() as f64;
        self.log_prior =
            self.states.iter().map(|&state| self.prior.log_probability(state)).sum::<f64>() / rows;
        self.penalty = -settings.ridge / 2.0 * self.parameters.squared_norm() / rows;
    }

    pub fn batch<'a>(&'a self, data: &'a Dataset, with_marginal: bool) -> Batch<'a> {
        Batch { data, parameters: &self.parameters, prior: self.prior, with_marginal }
    }

    /// Returns whether the weights have converged.
    pub fn m_step(&mut self, data: &Dataset, settings: &HfmSettings) -> bool {
        let regression = Regression::new(data, &self.states, self.parameters.features(), settings.ridge);
        let (conditional, converged) = match settings.m_step {
            MStep::Newton => (regression.newton(&mut self.parameters), true),
            MStep::Gradient => regression.gradient_ascent(&mut self.parameters),
        };
        self.conditional = conditional / data.rows() as f64;
        self.refresh(settings);
        converged
    }

    /// Moves rows to better states. `found` holds the best states, if a GPU has found them already.
    pub fn e_step(&mut self, data: &Dataset, settings: &HfmSettings, found: Option<Vec<State>>) {
        let batch = self.batch(data, false);
        let thorough = batch.is_exact(settings) || self.progress == Progress::Stalled;
        let proposals = found.unwrap_or_else(|| match thorough {
            true => batch.run(settings).iter().map(|score| score.state).collect(),
            false => climb::climb_rows(&batch, &self.states),
        });
        self.accept_better(data, proposals);
        self.refresh(settings);
        let gain = self.objective() - self.objective_after_last_round;
        self.objective_after_last_round = self.objective();
        self.progress = match (self.changed > 0 && gain > settings.tolerance, thorough) {
            (true, _) => Progress::Improving,
            (false, false) => Progress::Stalled,
            (false, true) => Progress::Converged,
        };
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

    pub fn relabel(&mut self, settings: &HfmSettings) {
        self.changed = relabel::relabel(&mut self.parameters, &mut self.states, settings.g, settings.ridge);
        if self.changed > 0 {
            self.refresh(settings);
            self.progress = Progress::Improving;
        }
    }
}
