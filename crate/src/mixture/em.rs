//! The EM algorithm, one phase at a time.
//!
//! ```text
//! for each run, from a random start:
//!     repeat until nothing improves:
//!         E-step: share each row among the classes
//!         M-step: fit each class to its share of the rows
//!         if EM is creeping: extrapolate to where it is heading
//! choose the best run
//! ```
//!
//! Each phase is a method that returns the phase to follow it.

use super::equations::{self, Theta};
use super::fast::{self, Expectations};
use super::report::{Phase, Step};
use super::settings::{Method, MixtureSettings};
use super::start::random_theta;
use crate::Result;
use crate::data::{Dataset, Question};
use crate::model::stopping::{Gains, extrapolations};
use crate::numerics::pacing::{LONG_STEP, without_pauses};
use crate::numerics::random::{Random, stream};
use crate::settings::{Settings, check_update};
use std::ops::Range;
use std::sync::OnceLock;

/// An extrapolation tries at most this many points, since each costs an E-step.
const LEAPS: usize = 3;

/// Some parameters, with the rows' posteriors under them once those have been worked out.
#[derive(Clone, Debug)]
pub(super) struct Point {
    pub theta: Theta,
    /// The E-step and the reported likelihood need the same pass over the data, so its result is kept.
    posteriors: OnceLock<Expectations>,
}

impl From<Theta> for Point {
    fn from(theta: Theta) -> Self {
        Self { theta, posteriors: OnceLock::new() }
    }
}

/// A Bernoulli mixture and its fit to one data set.
#[derive(Clone, Debug)]
pub struct Mixture {
    pub(super) data: Dataset,
    pub(super) settings: MixtureSettings,
    pub(super) present: Point,
    /// The θ of the latest E-step, which stands for each row's q.
    pub(super) q: Point,
    /// The best finished run, with its objective.
    pub(super) best: Option<(Theta, f64)>,
    pub(super) objective_after_last_round: f64,
    pub(super) gains: Gains,
    /// The θ of up to three successive E-steps, from which to extrapolate.
    pub(super) trail: Vec<Theta>,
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
        let model = Self {
            data: data.clone(),
            settings,
            present,
            q,
            best: None,
            objective_after_last_round: f64::NEG_INFINITY,
            gains: Gains::default(),
            trail: Vec::new(),
            random,
            last: Phase::Start,
            next: Phase::EStep,
            steps: 0,
            run: 1,
            changed: 0,
        };
        model.prepare_report().await;
        Ok(model)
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
        self.prepare_report().await;
        self
    }

    /// Does with pauses the work that [`Self::status`] would otherwise do without them.
    async fn prepare_report(&self) {
        self.posteriors(&self.q).await;
        self.posteriors(&self.present).await;
    }

    /// The sums over each row's posterior under some parameters.
    async fn posteriors<'a>(&self, point: &'a Point) -> &'a Expectations {
        if let Some(known) = point.posteriors.get() {
            return known;
        }
        let found = fast::e_step(&self.data, &point.theta, self.settings.method).await;
        point.posteriors.get_or_init(|| found)
    }

    /// The sums of the latest E-step.
    pub(super) fn q(&self) -> &Expectations {
        without_pauses(self.posteriors(&self.q))
    }

    /// Whether one step can take long enough to need those pauses.
    pub fn has_long_steps(&self) -> bool {
        fast::row_work(&self.data, self.settings.classes as usize) as f64 * self.data.rows() as f64
            > LONG_STEP / 4.0
    }

    async fn advance(&mut self) {
        (self.last, self.changed) = (self.next, 0);
        self.next = match self.next {
            Phase::EStep => self.e_step().await,
            Phase::MStep => self.m_step(),
            Phase::Extrapolate => self.extrapolate().await,
            Phase::Restart => self.restart().await,
            Phase::Choose => self.choose(),
            Phase::Start | Phase::Done => return,
        };
        self.steps += 1;
    }

    /// q ← argmax L(q, θ), which is the posterior under the present θ.
    async fn e_step(&mut self) -> Phase {
        self.take_posteriors().await;
        self.after_round()
    }

    async fn take_posteriors(&mut self) {
        let posteriors = self.posteriors(&self.present).await;
        self.changed =
            posteriors.best.iter().zip(&self.q().best).filter(|(now, before)| now != before).count();
        self.q = self.present.clone();
    }

    /// Whether to go on with this run, to start another, or to end.
    fn after_round(&mut self) -> Phase {
        let objective = self.status().objective;
        self.gains.push(objective - std::mem::replace(&mut self.objective_after_last_round, objective));
        if !self.gains.have_converged(self.settings.tolerance, self.free_parameters(), self.data.rows()) {
            self.trail.drain(..self.trail.len().saturating_sub(2));
            self.trail.push(self.present.theta.clone());
            let leaps =
                self.settings.method == Method::Soft && self.trail.len() == 3 && self.gains.are_creeping();
            return if leaps { Phase::Extrapolate } else { Phase::MStep };
        }
        self.trail.clear();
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
    fn m_step(&mut self) -> Phase {
        let (sums, alpha) = (&self.q().sums, self.settings.pseudo_count);
        self.present =
            equations::maximise_questions(equations::maximise(sums, alpha), sums, &self.questions(), alpha)
                .into();
        Phase::EStep
    }

    /// Jumps to where the last three E-steps were heading, and takes an E-step there, if that raises the objective.
    async fn extrapolate(&mut self) -> Phase {
        let Ok(trail) = <[Theta; 3]>::try_from(std::mem::take(&mut self.trail)) else { return Phase::MStep };
        let (classes, columns) = (self.settings.classes as usize, self.data.columns());
        let points = extrapolations(trail.map(|Theta { pi, mu }| [pi, mu.concat()].concat()));
        for values in points.filter(|values| values.iter().all(|&p| p > 0.0 && p < 1.0)).take(LEAPS) {
            let (pi, mu) = values.split_at(classes);
            let total: f64 = pi.iter().sum();
            let pi = pi.iter().map(|share| share / total).collect();
            let point = Point::from(Theta { pi, mu: mu.chunks(columns).map(Vec::from).collect() });
            let objective = self.posteriors(&point).await.log_marginal + self.penalty(&point.theta);
            if objective / self.data.rows() as f64 > self.objective_after_last_round {
                self.present = point;
                self.take_posteriors().await;
                break;
            }
        }
        Phase::MStep
    }

    async fn restart(&mut self) -> Phase {
        (self.present, self.q) = random_start(&self.data, &self.settings, &mut self.random).await;
        self.run += 1;
        self.begin_run()
    }

    fn begin_run(&mut self) -> Phase {
        (self.objective_after_last_round, self.gains, self.trail) =
            (f64::NEG_INFINITY, Gains::default(), Vec::new());
        Phase::EStep
    }

    fn choose(&mut self) -> Phase {
        if let Some((theta, _)) = self.best.take() {
            self.present = theta.into();
            self.q = self.present.clone();
        }
        Phase::Done
    }

    /// Carries on under another pseudo-count. Earlier runs were judged under the old one, so they are dropped.
    pub fn update(&mut self, settings: MixtureSettings) -> Result<()> {
        check_update(&self.settings, &settings, Self::LIVE)?;
        if settings != self.settings {
            (self.settings, self.best) = (settings, None);
            self.next = self.begin_run();
        }
        Ok(())
    }

    /// The columns of each question.
    pub(super) fn questions(&self) -> Vec<Range<usize>> {
        self.data.header().questions.iter().map(Question::columns).collect()
    }

    /// Each class has a probability for each free column, and all classes but one have a share.
    pub(super) fn free_parameters(&self) -> usize {
        self.settings.classes as usize * (self.data.free_columns() + 1) - 1
    }

    /// The term of the pseudo-counts, over all rows.
    fn penalty(&self, theta: &Theta) -> f64 {
        equations::log_prior(theta, &self.questions(), self.settings.pseudo_count)
    }

    /// Whether the fit has ended.
    pub fn is_done(&self) -> bool {
        self.next == Phase::Done
    }

    /// The report of the latest step.
    pub fn status(&self) -> Step {
        let (theta, q, rows) = (&self.present.theta, self.q(), self.data.rows() as f64);
        let lower_bound = (equations::expected_log_joint(&q.sums, theta) + q.entropy) / rows;
        let penalty = self.penalty(theta) / rows;
        Step {
            phase: self.last,
            done: self.is_done(),
            step: self.steps,
            run: self.run,
            changed: self.changed,
            marginal: without_pauses(self.posteriors(&self.present)).log_marginal / rows,
            lower_bound,
            penalty,
            objective: lower_bound + penalty,
        }
    }
}

/// A random θ, and a q that knows nothing yet: that of classes which are all alike.
async fn random_start(data: &Dataset, settings: &MixtureSettings, random: &mut Random) -> (Point, Point) {
    let theta = random_theta(data, settings.classes as usize, random).await;
    let alike = Theta { pi: theta.pi.clone(), mu: vec![vec![0.5; data.columns()]; theta.pi.len()] };
    (theta.into(), alike.into())
}
