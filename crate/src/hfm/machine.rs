//! The state machine: grow, then M and E to convergence, then relabel, and again. When all
//! features are learned at once, it alternates assignments and M-steps instead.

use super::candidate::{Candidate, Progress};
use super::task::{Outcome, Task};
use super::{
    Growth, HfmSettings, MAX_FEATURES, MAX_SOFT_FEATURES, Method, Parameters, Prior, at_once, growth,
};
use crate::Result;
use crate::data::Dataset;
use crate::random::{Random, stream};
use crate::settings::{Settings, Value, integer};
use serde::Serialize;

/// The most rounds of EM for which two starts of a new feature run side by side.
const TRIAL_ROUNDS: u32 = 12;

/// One phase of the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// Nothing has been done yet.
    Start,
    /// A feature is added with zero weights and switched on for some rows.
    Grow,
    /// The weights are fitted to the states.
    MStep,
    /// Each row takes its best state or, under soft EM, its posterior.
    EStep,
    /// The drawn states are permuted among the rows.
    Assign,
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
    /// The mean of log p(x, s) at the rows' current states, or over their posteriors.
    pub joint: f64,
    /// The mean entropy of the rows' posteriors under soft EM, and otherwise 0.
    pub entropy: f64,
    /// The term of the Gaussian prior on the weights, without its constant.
    pub penalty: f64,
    /// `joint + entropy + penalty`. Only a new feature or a mini-batch M-step can lower it.
    pub objective: f64,
    /// Whether the E-step finds the optimum, rather than searching or working in blocks.
    pub exact: bool,
}

/// A Hierarchical Feature Model and its fit to one data set.
#[derive(Clone, Debug)]
pub struct Hfm {
    pub(super) data: Dataset,
    pub(super) settings: HfmSettings,
    /// The best comes first. The residual rule runs two side by side until the first relabelling.
    pub(super) candidates: Vec<Candidate>,
    pub(super) random: Random,
    pub(super) last: Phase,
    pub(super) next: Phase,
    pub(super) steps: u32,
    /// The E-steps since the last feature was added.
    pub(super) rounds: u32,
}

impl Hfm {
    /// A model ready to fit: featureless or, to learn all features at once, random.
    pub fn new(data: &Dataset, settings: HfmSettings) -> Result<Self> {
        Self::start(data, None, settings)
    }

    /// A model that starts from given parameters, and goes on to any further features that
    /// `settings` asks for. One at a time, each row starts in its best state. All at once, the
    /// further features start at zero and the states are drawn afresh (Fig. 8B).
    pub fn from_parameters(data: &Dataset, parameters: Parameters, settings: HfmSettings) -> Result<Self> {
        data.check_columns_of_model(parameters.columns())?;
        Self::start(data, Some(parameters), settings)
    }

    pub(super) fn check_settings(data: &Dataset, settings: &HfmSettings) -> Result<()> {
        settings.check()?;
        if settings.method == Method::Soft {
            // The table of columns × states must also stay of a modest size.
            let most = MAX_SOFT_FEATURES.min(((1 << 24) / data.columns()).ilog2());
            integer(1, most).check("With soft EM, features", &Value::Number(settings.features.into()))?;
        }
        Ok(())
    }

    fn start(data: &Dataset, parameters: Option<Parameters>, settings: HfmSettings) -> Result<Self> {
        Self::check_settings(data, &settings)?;
        let (features, given) =
            (settings.features as usize, parameters.as_ref().map_or(1, Parameters::features));
        integer(given as u32, MAX_FEATURES).check("features", &Value::Number(features as f64))?;
        let mut random = Random::new(settings.seed, stream::TRAINING);
        let (candidate, next) = match (settings.method, parameters) {
            (Method::AllAtOnce, given) => {
                let states = Prior::unchecked(features, settings.g).draw(data.rows(), &mut random);
                let mut parameters = given
                    .unwrap_or_else(|| at_once::random_parameters(data.columns(), features, &mut random));
                (parameters.features()..features).for_each(|_| parameters.add_feature());
                (Candidate::new(data, parameters, states, &settings), Phase::Assign)
            }
            (_, Some(parameters)) => (Candidate::inferred(data, parameters, &settings), Phase::MStep),
            (_, None) => (Candidate::featureless(data, &settings), Phase::Grow),
        };
        Ok(Self {
            data: data.clone(),
            settings,
            candidates: vec![candidate],
            random,
            last: Phase::Start,
            next,
            steps: 0,
            rounds: 0,
        })
    }

    /// Carries out the next phase, on the CPU. Harmless once the fit has ended.
    pub fn step(&mut self) -> Step {
        self.step_with(self.pending_tasks().iter().map(Task::run).collect())
    }

    /// Steps to the end.
    pub fn fit(&mut self) -> Step {
        while self.next != Phase::Done {
            self.step();
        }
        self.status()
    }

    fn shuffles(&self) -> bool {
        self.settings.method == Method::AllAtOnce && matches!(self.next, Phase::Assign | Phase::MStep)
    }

    /// The heavy work of the next step: one task for each open candidate, or none.
    pub(crate) fn pending_tasks(&self) -> Vec<Task<'_>> {
        let order =
            || if self.shuffles() { self.random.clone().permutation(self.data.rows()) } else { Vec::new() };
        let open = self.candidates.iter().filter(|candidate| candidate.progress != Progress::Converged);
        open.filter_map(|candidate| candidate.task(self.next, &self.data, &self.settings))
            .map(|task| Task { order: order(), ..task })
            .collect()
    }

    /// Steps, given the outcomes of the pending tasks.
    pub(crate) fn step_with(&mut self, outcomes: Vec<Outcome>) -> Step {
        if self.shuffles() {
            self.random.permutation(self.data.rows());
        }
        let mut outcomes = outcomes.into_iter();
        self.last = self.next;
        self.candidates.iter_mut().for_each(|candidate| candidate.changed = 0);
        let (data, settings) = (&self.data, &self.settings);
        let open = self.candidates.iter_mut().filter(|candidate| candidate.progress != Progress::Converged);
        self.next = match self.next {
            Phase::Start | Phase::Done => return self.status(),
            Phase::Grow => {
                let parent = self.leader();
                let starts = growth::starts(data, &parent.parameters, &parent.states, settings);
                self.candidates =
                    starts.into_iter().map(|states| parent.grown(data, states, settings)).collect();
                self.rounds = 0;
                Phase::MStep
            }
            Phase::Assign => {
                open.for_each(|candidate| candidate.assign(outcomes.next()));
                Phase::MStep
            }
            Phase::MStep if settings.method == Method::AllAtOnce => {
                open.for_each(|candidate| _ = candidate.m_step(data, settings, outcomes.next()));
                self.rounds += 1;
                if self.rounds < settings.rounds { Phase::Assign } else { Phase::Done }
            }
            Phase::MStep => {
                let unfinished = open
                    .map(|candidate| candidate.m_step(data, settings, outcomes.next()))
                    .filter(|done| !done)
                    .count();
                if unfinished == 0 { Phase::EStep } else { Phase::MStep }
            }
            Phase::EStep => {
                open.for_each(|candidate| candidate.e_step(data, settings, outcomes.next()));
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
                self.candidates.iter_mut().for_each(|candidate| candidate.relabel(data, settings));
                self.rank();
                self.candidates.truncate(1);
                self.unless_improving(self.after_convergence())
            }
        };
        self.rank();
        self.steps += 1;
        self.status()
    }

    pub(super) fn rank(&mut self) {
        self.candidates.sort_by(|a, b| b.objective().total_cmp(&a.objective()));
    }

    fn unless_improving(&self, phase: Phase) -> Phase {
        let converged = self.candidates.iter().all(|candidate| candidate.progress == Progress::Converged);
        if converged { phase } else { Phase::MStep }
    }

    pub(super) fn after_convergence(&self) -> Phase {
        if self.parameters().features() < self.settings.features as usize { Phase::Grow } else { Phase::Done }
    }

    pub(super) fn leader(&self) -> &Candidate {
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
            entropy: leader.entropy(),
            penalty: leader.penalty,
            objective: leader.objective(),
            exact: match self.settings.method {
                Method::Hard => leader.batch(&self.data, false).is_exact(&self.settings),
                Method::Soft => true,
                Method::AllAtOnce => self.data.rows() <= self.settings.block as usize,
            },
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
}
