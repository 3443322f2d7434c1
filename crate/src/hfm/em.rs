//! The EM algorithm of section 2.3 and appendix C, one phase at a time.
//!
//! ```text
//! One feature at a time                          All features at once
//!
//! for each new feature:                          draw one state for each row from the prior
//!     grow: switch it on for some rows           for some rounds:
//!     repeat until nothing improves:                 assign: permute the states among the rows
//!         M-step: fit θ to the states                M-step: one pass of mini-batches
//!         E-step: fit the states to θ
//!     relabel, and repeat if that helped
//! ```
//!
//! Each phase is a method that returns the phase to follow it. The arithmetic is behind [`Steps`].

use super::candidate::{Candidate, MIN_GAIN, Progress};
use super::effort::Effort;
use super::fast::{Crew, Fast, Helper};
use super::report::{Phase, Step};
use super::settings::{Growth, HfmSettings, MAX_SOFT_FEATURES, MStep, Method};
use super::steps::Steps;
use super::textbook::Textbook;
use super::{growth, relabel};
use crate::Result;
use crate::data::Dataset;
use crate::numerics::pacing::{LONG_STEP, without_pauses};
use crate::numerics::random::Random;
use crate::settings::{Value, integer};

/// A Hierarchical Feature Model and its fit to one data set.
#[derive(Clone, Debug)]
pub struct Hfm {
    pub(super) data: Dataset,
    pub(super) settings: HfmSettings,
    /// The runs of EM, best first. There are two while a new feature's two starts are on trial.
    pub(super) candidates: Vec<Candidate>,
    pub(super) random: Random,
    pub(super) last: Phase,
    pub(super) next: Phase,
    pub(super) steps: u32,
    /// How many rounds of EM have run since the last feature was added.
    pub(super) rounds: u32,
}

impl Hfm {
    /// Steps to the end.
    pub fn fit(&mut self) -> Step {
        while !self.is_done() {
            self.step();
        }
        self.status()
    }

    /// Carries out the next phase, on the CPU. It is harmless once the fit has ended.
    pub fn step(&mut self) -> Step {
        without_pauses(self.step_with(&mut Fast))
    }

    /// The model after that step, with pauses as in [`Model::stepped`](crate::model::Model::stepped).
    pub async fn stepped(mut self) -> Self {
        self.step_with(&mut Fast).await;
        self
    }

    /// Whether one step can take long enough to need those pauses.
    pub fn has_long_steps(&self) -> bool {
        let batch = self.best().batch(&self.data, &self.settings);
        batch.searching_work(self.settings.beam as usize) as f64 * self.data.rows() as f64 > LONG_STEP
    }

    /// The same as [`Self::step`], with large E- and M-steps shared out among some helpers. The run is the same with any number.
    pub async fn step_with_helpers(&mut self, helpers: &[impl Helper]) -> Step {
        self.step_with(&mut Crew(helpers)).await
    }

    /// The same as [`Self::step`], with each E- and M-step worked out by the functions in [`equations`](super::equations).
    /// It is far slower, and takes at most 12 features unless they are learned all at once.
    pub fn step_by_textbook(&mut self) -> Result<Step> {
        if self.settings.method != Method::AllAtOnce {
            let features = Value::Number(self.settings.features.into());
            integer(1, MAX_SOFT_FEATURES).check("By the textbook, features", &features)?;
        }
        Ok(without_pauses(self.step_with(&mut Textbook)))
    }

    pub(crate) async fn step_with(&mut self, steps: &mut impl Steps) -> Step {
        self.last = self.next;
        self.candidates.iter_mut().for_each(|run| run.changed = 0);
        self.next = match self.next {
            Phase::Grow => self.grow().await,
            Phase::MStep if self.settings.method == Method::AllAtOnce => self.epoch(steps).await,
            Phase::MStep => self.m_step(steps).await,
            Phase::EStep => self.e_step(steps).await,
            Phase::Relabel => self.relabel(steps).await,
            Phase::Assign => self.assign(steps).await,
            Phase::Start | Phase::Done => return self.status(),
        };
        self.sort_candidates();
        self.steps += 1;
        self.status()
    }

    /// Adds a feature with zero weights, and switches it on for some rows.
    async fn grow(&mut self) -> Phase {
        let (data, settings, parent) = (&self.data, &self.settings, self.best());
        let mut candidates = Vec::new();
        for states in growth::starts(parent.estimate(data, settings)).await {
            candidates.push(parent.grown(data, states, settings).await);
        }
        (self.candidates, self.rounds) = (candidates, 0);
        Phase::MStep
    }

    /// θ ← argmax F(Q, θ). Gradient ascent may need this phase several times over.
    async fn m_step(&mut self, steps: &mut impl Steps) -> Phase {
        let (data, settings, mut next) = (&self.data, &self.effort().settings, Phase::EStep);
        for run in self.candidates.iter_mut().filter(|run| !run.is_converged()) {
            let (now, before) = (run.estimate(data, settings), run.objective());
            let fitted = match settings.m_step {
                MStep::Newton => steps.newton(now).await,
                MStep::Gradient => steps.gradient_ascent(now).await,
            };
            let converged = fitted.converged;
            run.take_parameters(fitted, settings);
            // Rounding can keep Newton's method from meeting its tolerance, so no gain also ends it.
            let stuck = settings.m_step == MStep::Newton && run.objective() - before < MIN_GAIN;
            if !converged && !stuck {
                next = Phase::MStep;
            }
        }
        next
    }

    /// Q ← argmax F(Q, θ): each row's posterior under soft EM, and otherwise its best state.
    async fn e_step(&mut self, steps: &mut impl Steps) -> Phase {
        let (data, effort, on_trial) = (&self.data, self.effort(), self.candidates.len() > 1);
        let (settings, soft) = (&effort.settings, self.settings.method == Method::Soft);
        // Where starting from scratch is rationed, it is kept for the run that wins the trial.
        let rests = |run: &Candidate| match run.progress {
            Progress::Improving => false,
            Progress::Stalled => on_trial && effort.worthwhile.is_some(),
            Progress::Converged => true,
        };
        for run in self.candidates.iter_mut().filter(|run| !rests(run)) {
            let now = run.estimate(data, settings);
            // Where the states are too many to list, rows climb by flips for as long as that helps.
            let climbs = effort.climbs && run.progress == Progress::Improving;
            if soft {
                run.take_posteriors(steps.posteriors(now.batch).await, settings);
            } else if climbs {
                run.take_moves(steps.climb(now).await, data, settings).await;
            } else if effort.pays(now, self.rounds as usize, steps).await {
                run.take_moves(steps.best_states(now).await, data, settings).await;
            }
            let gain = run.objective() - run.objective_after_last_round;
            run.objective_after_last_round = run.objective();
            run.progress = match (soft || run.changed > 0) && gain > settings.tolerance {
                true => Progress::Improving,
                false if climbs => Progress::Stalled,
                false => Progress::Converged,
            };
        }
        self.rounds += 1;
        let all_rest = self.candidates.iter().all(rests);
        match settings.growth {
            Growth::Residual if all_rest || (on_trial && self.rounds >= effort.trial_rounds()) => {
                Phase::Relabel
            }
            Growth::Paper if all_rest => self.after_convergence(),
            _ => Phase::MStep,
        }
    }

    /// Complements and swaps features to suit the prior (ours), and keeps only the best run.
    async fn relabel(&mut self, steps: &mut impl Steps) -> Phase {
        for run in &mut self.candidates {
            relabel::relabel(run, &self.data, &self.settings, steps).await;
        }
        self.sort_candidates();
        self.candidates.truncate(1);
        if self.best().is_converged() { self.after_convergence() } else { Phase::MStep }
    }

    pub(super) fn after_convergence(&self) -> Phase {
        if self.best().parameters.features() < self.settings.features as usize {
            Phase::Grow
        } else {
            Phase::Done
        }
    }

    /// The E-step when all features are learned at once.
    async fn assign(&mut self, steps: &mut impl Steps) -> Phase {
        let (order, run) = (self.random.permutation(self.data.rows()), &mut self.candidates[0]);
        run.take_assignment(steps.assign(run.estimate(&self.data, &self.settings), &order).await);
        Phase::MStep
    }

    /// The M-step when all features are learned at once.
    async fn epoch(&mut self, steps: &mut impl Steps) -> Phase {
        let (order, run) = (self.random.permutation(self.data.rows()), &mut self.candidates[0]);
        run.take_parameters(
            steps.epoch(run.estimate(&self.data, &self.settings), &order).await,
            &self.settings,
        );
        self.rounds += 1;
        if self.rounds < self.settings.rounds { Phase::Assign } else { Phase::Done }
    }

    pub(super) fn sort_candidates(&mut self) {
        self.candidates.sort_by(|a, b| b.objective().total_cmp(&a.objective()));
    }

    fn effort(&self) -> Effort {
        Effort::new(self.best().batch(&self.data, &self.settings))
    }

    pub(super) fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// Whether the fit has ended.
    pub fn is_done(&self) -> bool {
        self.next == Phase::Done
    }

    /// The report of the latest step.
    pub fn status(&self) -> Step {
        let best = self.best();
        Step {
            phase: self.last,
            done: self.is_done(),
            step: self.steps,
            features: best.parameters.features(),
            converged: matches!(self.next, Phase::Grow | Phase::Done),
            changed: best.changed,
            joint: best.log_likelihood + best.log_prior,
            entropy: best.entropy(),
            penalty: best.penalty,
            objective: best.objective(),
            exact: match self.settings.method {
                Method::Hard => best.batch(&self.data, &self.settings).is_exact() && !self.effort().climbs,
                Method::Soft => true,
                Method::AllAtOnce => self.data.rows() <= self.settings.block as usize,
            },
        }
    }
}
