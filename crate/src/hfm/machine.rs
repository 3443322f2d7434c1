//! The state machine: grow, then M and E to convergence, then relabel, and again.

use super::batch::{Batch, RowScore};
use super::candidate::{Candidate, Progress};
use super::{Growth, HfmSettings, Likelihood, MAX_FEATURES, Parameters, State, growth, state};
use crate::Result;
use crate::data::{Dataset, Generated, check_shape};
use crate::random::{Random, stream};
use crate::settings::{Settings, Value, integer};
use serde::Serialize;
use std::ops::Range;

/// The most rounds of EM for which two starts of a new feature run side by side.
const TRIAL_ROUNDS: u32 = 12;

/// One phase of the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// Nothing has been done yet.
    Start,
    /// A feature is added with zero weights and switched on for some rows.
    Grow,
    /// The weights are fitted to the states.
    MStep,
    /// Each row takes its best state.
    EStep,
    /// Features are complemented or swapped to suit the prior.
    Relabel,
    /// The fit had already ended.
    Done,
}

/// What a step did. Likelihoods are in nats per row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// The phase just carried out.
    pub phase: Phase,
    /// Whether the fit has ended.
    pub done: bool,
    /// How many steps have been taken.
    pub step: u32,
    /// The number of features so far.
    pub features: usize,
    /// Whether EM has converged at this number of features.
    pub converged: bool,
    /// The rows that changed state or, after relabelling, the moves made.
    pub changed: usize,
    /// The mean of log p(x, s) at the rows' current states.
    pub joint: f64,
    /// The term of the Gaussian prior on the weights, without its constant.
    pub penalty: f64,
    /// `joint + penalty`. It never falls while the number of features stays the same.
    pub objective: f64,
    /// Whether the E-step tries every state, rather than searching.
    pub exact: bool,
}

/// A Hierarchical Feature Model and its fit to one data set.
#[derive(Clone, Debug)]
pub struct Hfm {
    data: Dataset,
    settings: HfmSettings,
    /// The best comes first. The residual rule runs two side by side until the first relabelling.
    candidates: Vec<Candidate>,
    last: Phase,
    next: Phase,
    steps: u32,
    /// The E-steps since the last feature was added.
    rounds: u32,
}

impl Hfm {
    /// The featureless model, ready to grow.
    pub fn new(data: &Dataset, settings: HfmSettings) -> Result<Self> {
        settings.check()?;
        let candidates = vec![Candidate::featureless(data, &settings)];
        Ok(Self {
            data: data.clone(),
            settings,
            candidates,
            last: Phase::Start,
            next: Phase::Grow,
            steps: 0,
            rounds: 0,
        })
    }

    /// A model that starts from given parameters, with each row in its best state. Its fit runs EM
    /// on them, and then grows any further features that `settings` asks for.
    pub fn from_parameters(data: &Dataset, parameters: Parameters, settings: HfmSettings) -> Result<Self> {
        settings.check()?;
        data.check_columns_of_model(parameters.columns())?;
        integer(parameters.features() as u32, MAX_FEATURES)
            .check("features", &Value::Number(settings.features.into()))?;
        let candidates = vec![Candidate::inferred(data, parameters, &settings)];
        Ok(Self {
            data: data.clone(),
            settings,
            candidates,
            last: Phase::Start,
            next: Phase::MStep,
            steps: 0,
            rounds: 0,
        })
    }

    /// Carries out the next phase, on the CPU. Harmless once the fit has ended.
    pub fn step(&mut self) -> Step {
        self.step_with(Vec::new())
    }

    /// Steps to the end.
    pub fn fit(&mut self) -> Step {
        while self.next != Phase::Done {
            self.step();
        }
        self.status()
    }

    /// The batches that the next step needs, if it is an E-step.
    #[cfg(feature = "gpu")]
    pub(crate) fn pending_batches(&self) -> Vec<Batch<'_>> {
        let open =
            |candidate: &&Candidate| self.next == Phase::EStep && candidate.progress != Progress::Converged;
        self.candidates.iter().filter(open).map(|candidate| candidate.batch(&self.data, false)).collect()
    }

    /// Steps, given the best states of the first few pending batches.
    pub(crate) fn step_with(&mut self, found: Vec<Vec<State>>) -> Step {
        self.last = self.next;
        self.candidates.iter_mut().for_each(|candidate| candidate.changed = 0);
        let (data, settings) = (&self.data, &self.settings);
        let open = self.candidates.iter_mut().filter(|candidate| candidate.progress != Progress::Converged);
        self.next = match self.next {
            Phase::Start | Phase::Done => return self.status(),
            Phase::Grow => {
                let parent = self.leader();
                let starts = growth::starts(data, &parent.parameters, &parent.states, settings);
                self.candidates = starts.into_iter().map(|states| parent.grown(states, settings)).collect();
                self.rounds = 0;
                Phase::MStep
            }
            Phase::MStep => {
                let unfinished =
                    open.map(|candidate| candidate.m_step(data, settings)).filter(|done| !done).count();
                if unfinished == 0 { Phase::EStep } else { Phase::MStep }
            }
            Phase::EStep => {
                let mut found = found.into_iter();
                open.for_each(|candidate| candidate.e_step(data, settings, found.next()));
                self.rounds += 1;
                match settings.growth {
                    Growth::Residual if self.candidates.len() > 1 && self.rounds >= TRIAL_ROUNDS => {
                        Phase::Relabel
                    }
                    Growth::Residual => self.unless_improving(Phase::Relabel),
                    Growth::Paper => self.unless_improving(self.after_convergence()),
                }
            }
            Phase::Relabel => {
                self.candidates.iter_mut().for_each(|candidate| candidate.relabel(settings));
                self.rank();
                self.candidates.truncate(1);
                self.unless_improving(self.after_convergence())
            }
        };
        self.rank();
        self.steps += 1;
        self.status()
    }

    fn rank(&mut self) {
        self.candidates.sort_by(|a, b| b.objective().total_cmp(&a.objective()));
    }

    fn unless_improving(&self, phase: Phase) -> Phase {
        let converged = self.candidates.iter().all(|candidate| candidate.progress == Progress::Converged);
        if converged { phase } else { Phase::MStep }
    }

    fn after_convergence(&self) -> Phase {
        if self.parameters().features() < self.settings.features as usize { Phase::Grow } else { Phase::Done }
    }

    fn leader(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// The report of the latest step.
    pub fn status(&self) -> Step {
        let leader = self.leader();
        Step {
            phase: self.last,
            done: self.next == Phase::Done,
            step: self.steps,
            features: leader.parameters.features(),
            converged: matches!(self.next, Phase::Grow | Phase::Done),
            changed: leader.changed,
            joint: leader.conditional + leader.log_prior,
            penalty: leader.penalty,
            objective: leader.objective(),
            exact: leader.batch(&self.data, false).is_exact(&self.settings),
        }
    }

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
        &self.leader().parameters
    }

    /// The current state of each training row.
    pub fn states(&self) -> &[State] {
        &self.leader().states
    }

    /// The states of some training rows as zeros and ones, rows × features.
    pub fn latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.data.check_rows(&rows)?;
        Ok(self.to_values(&self.states()[rows]))
    }

    /// States as zeros and ones, states × features.
    pub fn to_values(&self, states: &[State]) -> Vec<f32> {
        state::to_values(states, self.parameters().features())
    }

    /// p(x = 1 | s) at the states of some training rows, rows × columns.
    pub fn reconstruction(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.data.check_rows(&rows)?;
        Ok(self.parameters().probabilities(&self.states()[rows]))
    }

    pub(crate) fn batch<'a>(&'a self, data: &'a Dataset, with_marginal: bool) -> Result<Batch<'a>> {
        data.check_columns_of_model(self.data.columns())?;
        Ok(self.leader().batch(data, with_marginal))
    }

    fn score(&self, data: &Dataset, with_marginal: bool) -> Result<Vec<RowScore>> {
        Ok(self.batch(data, with_marginal)?.run(&self.settings))
    }

    /// The best state of each new row.
    pub fn infer(&self, data: &Dataset) -> Result<Vec<State>> {
        Ok(self.score(data, false)?.iter().map(|score| score.state).collect())
    }

    /// p(x = 1 | s) at the best state of each new row, missing cells included.
    pub fn restore(&self, data: &Dataset) -> Result<Vec<f32>> {
        Ok(self.parameters().probabilities(&self.infer(data)?))
    }

    /// The joint and marginal likelihood of any rows, in or out of sample.
    pub fn likelihood(&self, data: &Dataset) -> Result<Likelihood> {
        Ok(Likelihood::from_scores(&self.score(data, true)?, self.status().exact))
    }

    /// Draws independent rows from the model. The fit is not disturbed.
    pub fn generate(&self, rows: usize, seed: u32) -> Result<Generated> {
        check_shape(rows, self.data.columns())?;
        let leader = self.leader();
        Ok(leader.parameters.generate(&leader.prior, rows, &mut Random::new(seed, stream::GENERATION)))
    }
}
