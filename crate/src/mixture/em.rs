//! The EM algorithm, one phase at a time.
//!
//! ```text
//! for each run, from a random start:
//!     repeat until nothing improves:
//!         E-step: share each row among the classes
//!         M-step: fit each class to its share of the rows
//! choose the best run
//! ```
//!
//! Each phase is a method that returns the phase to follow it.

use super::equations::{self, Theta};
use super::fast::{self, Expectations};
use super::report::{Phase, Step};
use super::settings::MixtureSettings;
use super::start::random_theta;
use crate::Result;
use crate::data::Dataset;
use crate::numerics::pacing::{LONG_STEP, without_pauses};
use crate::numerics::random::{Random, stream};
use crate::settings::{Settings, check_update};

/// A gain of fewer nats per row than this is taken for rounding error, whatever the tolerance.
const MIN_GAIN: f64 = 1e-10;

/// Some parameters, and the E-step that they lead to.
#[derive(Clone, Debug)]
pub(super) struct Scored {
    pub theta: Theta,
    pub expectations: Expectations,
}

impl Scored {
    pub async fn new(data: &Dataset, theta: Theta, settings: &MixtureSettings) -> Self {
        Self { expectations: fast::e_step(data, &theta, settings.method).await, theta }
    }
}

/// A Bernoulli mixture and its fit to one data set.
#[derive(Clone, Debug)]
pub struct Mixture {
    pub(super) data: Dataset,
    pub(super) settings: MixtureSettings,
    /// The present θ. Its E-step is worked out at once, since that also gives the likelihood to report.
    pub(super) present: Scored,
    /// The θ of the latest E-step, which stands for each row's q.
    pub(super) q: Scored,
    /// The best finished run, with its objective.
    pub(super) best: Option<(Theta, f64)>,
    pub(super) objective_after_last_round: f64,
    pub(super) random: Random,
    pub(super) last: Phase,
    pub(super) next: Phase,
    pub(super) steps: u32,
    pub(super) run: u32,
    pub(super) changed: usize,
}

impl Mixture {
    /// The settings that [`Self::update`] can change.
    pub const LIVE: &[&str] = &["pseudoCount"];

    /// A mixture at its first random start.
    pub fn new(data: &Dataset, settings: MixtureSettings) -> Result<Self> {
        without_pauses(Self::start(data, settings))
    }

    /// The same, with pauses as in [`Self::stepped`].
    pub async fn start(data: &Dataset, settings: MixtureSettings) -> Result<Self> {
        settings.check()?;
        let mut random = Random::new(settings.seed, stream::TRAINING);
        let (present, q) = random_start(data, &settings, &mut random).await;
        Ok(Self {
            data: data.clone(),
            settings,
            present,
            q,
            best: None,
            objective_after_last_round: f64::NEG_INFINITY,
            random,
            last: Phase::Start,
            next: Phase::EStep,
            steps: 0,
            run: 1,
            changed: 0,
        })
    }

    /// Steps to the end.
    pub fn fit(&mut self) -> Step {
        while !self.is_done() {
            without_pauses(self.advance());
        }
        self.status()
    }

    /// Carries out the next phase. It is harmless once the fit has ended.
    pub fn step(&mut self) -> Step {
        without_pauses(self.advance());
        self.status()
    }

    /// The model after that step, with pauses as in [`Model::stepped`](crate::model::Model::stepped).
    pub async fn stepped(mut self) -> Self {
        self.advance().await;
        self
    }

    /// Whether one step can take long enough to need those pauses.
    pub fn has_long_steps(&self) -> bool {
        fast::row_work(&self.data, self.settings.classes as usize) as f64 * self.data.rows() as f64
            > LONG_STEP / 4.0
    }

    async fn advance(&mut self) {
        (self.last, self.changed) = (self.next, 0);
        self.next = match self.next {
            Phase::EStep => self.e_step(),
            Phase::MStep => self.m_step().await,
            Phase::Restart => self.restart().await,
            Phase::Choose => self.choose().await,
            Phase::Start | Phase::Done => return,
        };
        self.steps += 1;
    }

    /// q ← argmax L(q, θ)
    fn e_step(&mut self) -> Phase {
        let (before, after) = (&self.q.expectations.best, &self.present.expectations.best);
        self.changed = before.iter().zip(after).filter(|(before, after)| before != after).count();
        self.q = self.present.clone();

        let objective = self.status().objective;
        let gain = objective - std::mem::replace(&mut self.objective_after_last_round, objective);
        if gain > self.settings.tolerance.max(MIN_GAIN) {
            return Phase::MStep;
        }
        if self.best.as_ref().is_none_or(|best| objective > best.1) {
            self.best = Some((self.present.theta.clone(), objective));
        }
        match self.run {
            run if run < self.settings.restarts => Phase::Restart,
            1 => Phase::Done,
            _ => Phase::Choose,
        }
    }

    /// θ ← argmax L(q, θ)
    async fn m_step(&mut self) -> Phase {
        let theta = equations::maximise(&self.q.expectations.sums, self.settings.pseudo_count);
        self.present = Scored::new(&self.data, theta, &self.settings).await;
        Phase::EStep
    }

    async fn restart(&mut self) -> Phase {
        (self.present, self.q) = random_start(&self.data, &self.settings, &mut self.random).await;
        (self.run, self.objective_after_last_round) = (self.run + 1, f64::NEG_INFINITY);
        Phase::EStep
    }

    async fn choose(&mut self) -> Phase {
        if let Some((theta, _)) = self.best.take() {
            self.present = Scored::new(&self.data, theta, &self.settings).await;
            self.q = self.present.clone();
        }
        Phase::Done
    }

    /// Carries on under another pseudo-count. Earlier runs were judged under the old one, so they are dropped.
    pub fn update(&mut self, settings: MixtureSettings) -> Result<()> {
        check_update(&self.settings, &settings, Self::LIVE)?;
        if settings != self.settings {
            (self.settings, self.best, self.objective_after_last_round) = (settings, None, f64::NEG_INFINITY);
            self.next = Phase::EStep;
        }
        Ok(())
    }

    /// Whether the fit has ended.
    pub fn is_done(&self) -> bool {
        self.next == Phase::Done
    }

    /// The report of the latest step.
    pub fn status(&self) -> Step {
        let (theta, q, rows) = (&self.present.theta, &self.q.expectations, self.data.rows() as f64);
        let lower_bound = (equations::expected_log_joint(&q.sums, theta) + q.entropy) / rows;
        let penalty = equations::log_prior(theta, self.settings.pseudo_count) / rows;
        Step {
            phase: self.last,
            done: self.is_done(),
            step: self.steps,
            run: self.run,
            changed: self.changed,
            marginal: self.present.expectations.log_marginal / rows,
            lower_bound,
            penalty,
            objective: lower_bound + penalty,
        }
    }
}

/// A random θ, and a q that knows nothing yet: that of classes which are all alike.
async fn random_start(data: &Dataset, settings: &MixtureSettings, random: &mut Random) -> (Scored, Scored) {
    let theta = random_theta(data, settings.classes as usize, random).await;
    let alike = Theta { pi: theta.pi.clone(), mu: vec![vec![0.5; data.columns()]; theta.pi.len()] };
    (Scored::new(data, theta, settings).await, Scored::new(data, alike, settings).await)
}
