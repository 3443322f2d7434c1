//! One run of EM at a fixed number of features.

use super::batch::Batch;
use super::counts::{Counts, move_row};
use super::enumeration::Enumeration;
use super::m_step::Regression;
use super::soft::Expectations;
use super::state::Groups;
use super::task::{Fitted, Kind, Outcome, Task};
use super::{HfmSettings, MStep, Method, Parameters, Phase, Prior, State, relabel};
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
    /// Under soft EM, what stands in for the states from the first E-step on.
    pub expectations: Option<Expectations>,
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
    pub objective_after_last_round: f64,
    /// The targets of [`Counts`], kept up to date as rows move.
    pub targets: Option<Vec<f64>>,
}

impl Candidate {
    /// The model with biases only (eq. 18).
    pub fn featureless(data: &Dataset, settings: &HfmSettings) -> Self {
        let (mut parameters, states) = (Parameters::featureless(data.columns()), vec![0; data.rows()]);
        let counts = Counts::of_states(data, &states, 0, None);
        Regression { data, counts: &counts, ridge: settings.ridge }.newton(&mut parameters);
        Self::new(data, parameters, states, settings)
    }

    /// Given parameters, with each row in its best state.
    pub fn inferred(data: &Dataset, parameters: Parameters, settings: &HfmSettings) -> Self {
        let prior = Prior::unchecked(parameters.features(), settings.g);
        let batch = Batch { data, parameters: &parameters, prior, with_marginal: false };
        let states = Task::best(batch, settings).run().into_states();
        Self::new(data, parameters, states, settings)
    }

    /// Given parameters and states.
    pub fn new(data: &Dataset, parameters: Parameters, states: Vec<State>, settings: &HfmSettings) -> Self {
        let conditional = parameters.mean_log_conditional(data, &states);
        Self::scored(parameters, states, conditional, settings)
    }

    fn scored(parameters: Parameters, states: Vec<State>, conditional: f64, settings: &HfmSettings) -> Self {
        let mut candidate = Self {
            prior: Prior::unchecked(parameters.features(), settings.g),
            parameters,
            states,
            progress: Progress::Improving,
            changed: 0,
            expectations: None,
            conditional,
            log_prior: 0.0,
            penalty: 0.0,
            objective_after_last_round: f64::NEG_INFINITY,
            targets: None,
        };
        candidate.refresh(settings);
        candidate
    }

    /// This model with one more feature, whose weights are zero, and with `states`.
    pub fn grown(&self, data: &Dataset, states: Vec<State>, settings: &HfmSettings) -> Self {
        let mut parameters = self.parameters.clone();
        parameters.add_feature();
        let changed = states.iter().zip(&self.states).filter(|(new, old)| new != old).count();
        // Zero weights change no row's likelihood, but soft EM has only its expectation.
        let conditional = if self.expectations.is_some() {
            parameters.mean_log_conditional(data, &states)
        } else {
            self.conditional
        };
        Self { changed, ..Self::scored(parameters, states, conditional, settings) }
    }

    /// The mean entropy of the rows' distributions over states: zero, unless EM is soft.
    pub fn entropy(&self) -> f64 {
        self.expectations.as_ref().map_or(0.0, |expectations| expectations.entropy)
    }

    /// The free energy of eq. 20, with the ridge term.
    pub fn objective(&self) -> f64 {
        self.conditional + self.log_prior + self.entropy() + self.penalty
    }

    fn refresh(&mut self, settings: &HfmSettings) {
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
    pub fn reopen(&mut self, settings: &HfmSettings) {
        self.prior = Prior::unchecked(self.parameters.features(), settings.g);
        (self.progress, self.objective_after_last_round) = (Progress::Improving, f64::NEG_INFINITY);
        self.refresh(settings);
    }

    pub fn batch<'a>(&'a self, data: &'a Dataset, with_marginal: bool) -> Batch<'a> {
        Batch { data, parameters: &self.parameters, prior: self.prior, with_marginal }
    }

    /// The heavy work of a phase, if it has any that a GPU could do.
    pub fn task<'a>(
        &'a self,
        phase: Phase,
        data: &'a Dataset,
        settings: &'a HfmSettings,
    ) -> Option<Task<'a>> {
        let kind = match (phase, settings.method) {
            (Phase::Assign, _) => Kind::Assign,
            (Phase::MStep, Method::AllAtOnce) => Kind::Epoch,
            (Phase::MStep, Method::Hard) if settings.m_step == MStep::Newton => Kind::Newton,
            (Phase::EStep, Method::Soft) => return None,
            (Phase::EStep, _) if self.is_thorough(settings) => Kind::Best,
            (Phase::EStep, _) => Kind::Climb,
            _ => return None,
        };
        let (states, targets) = (&self.states, self.targets.as_deref());
        Some(Task { kind, states, targets, ..Task::best(self.batch(data, false), settings) })
    }

    fn is_thorough(&self, settings: &HfmSettings) -> bool {
        settings.method == Method::Soft
            || self.parameters.features() <= settings.exact_limit as usize
            || self.progress == Progress::Stalled
    }

    /// Takes its task's outcome, if it had one. Returns whether the weights have converged.
    pub fn m_step(&mut self, data: &Dataset, settings: &HfmSettings, outcome: Option<Outcome>) -> bool {
        let before = self.objective();
        let Fitted { parameters, conditional, converged, targets } = match outcome {
            Some(Outcome::Fitted(fitted)) => fitted,
            _ => self.fit_weights(data, settings),
        };
        (self.parameters, self.conditional, self.targets) = (parameters, conditional, targets);
        self.refresh(settings);
        // Rounding could keep Newton's method from ever settling.
        converged || (settings.m_step == MStep::Newton && self.objective() - before < LEAST_GAIN)
    }

    fn fit_weights(&self, data: &Dataset, settings: &HfmSettings) -> Fitted {
        let mut parameters = self.parameters.clone();
        let hard = || Counts::of_states(data, &self.states, self.parameters.features(), None);
        let counts = self.expectations.as_ref().map_or_else(hard, Expectations::counts);
        let regression = Regression { data, counts: &counts, ridge: settings.ridge };
        let (conditional, converged) = match settings.m_step {
            MStep::Newton => regression.newton(&mut parameters),
            MStep::Gradient => regression.gradient_ascent(&mut parameters),
        };
        Fitted { parameters, conditional: conditional / data.rows() as f64, converged, targets: None }
    }

    /// Moves rows to the better states that its task found or, with no task, to their posteriors.
    pub fn e_step(&mut self, data: &Dataset, settings: &HfmSettings, outcome: Option<Outcome>) {
        let (soft, thorough) = (outcome.is_none(), self.is_thorough(settings));
        match outcome {
            None => self.take_posteriors(data, settings),
            Some(Outcome::States(states, enumeration)) => self.accept_better(data, states, enumeration),
            Some(scores) => self.accept_better(data, scores.into_states(), None),
        }
        self.refresh(settings);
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
    fn accept_better(&mut self, data: &Dataset, proposals: Vec<State>, enumeration: Option<Enumeration>) {
        let (mut scratch, prior) = (vec![Lanes::ZERO; self.parameters.width()], self.prior);
        for (row, (state, proposal)) in self.states.iter_mut().zip(proposals).enumerate() {
            if *state == proposal {
                continue;
            }
            let [old, new] = [*state, proposal].map(|s| match &enumeration {
                Some(enumeration) => enumeration.score(row, s),
                None => {
                    self.parameters.log_conditional(data, row, s, &mut scratch) + prior.log_probability(s)
                }
            });
            if new - old > LEAST_GAIN {
                let of_prior = prior.log_probability(proposal) - prior.log_probability(*state);
                self.conditional += (new - old - of_prior) / data.rows() as f64;
                self.targets.iter_mut().for_each(|targets| move_row(targets, data, row, *state, proposal));
                *state = proposal;
                self.changed += 1;
            }
        }
    }

    pub fn relabel(&mut self, data: &Dataset, settings: &HfmSettings) {
        let Groups { distinct, of_row } = Groups::new(&self.states, self.parameters.features());
        let mut states = self.expectations.as_ref().map_or(distinct, Expectations::weighted_states);
        let moves = relabel::relabel(&mut self.parameters, &mut states, settings.g, settings.ridge);
        if moves > 0 {
            if self.expectations.is_some() {
                self.take_posteriors(data, settings);
            } else {
                self.states = of_row.iter().map(|&group| states[group as usize].0).collect();
                self.refresh(settings);
            }
            (self.progress, self.targets) = (Progress::Improving, None);
        }
        self.changed = moves;
    }

    /// The E-step when all features are learned at once.
    pub fn assign(&mut self, outcome: Option<Outcome>) {
        if let Some(Outcome::Assigned(states, gain)) = outcome {
            self.changed = states.iter().zip(&self.states).filter(|(new, old)| new != old).count();
            self.conditional += gain / states.len() as f64;
            self.states = states;
        }
    }
}
