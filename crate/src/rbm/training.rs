//! Training by contrastive divergence, one phase at a time.
//!
//! ```text
//! for each epoch, and each mini-batch of rows:
//!     positive phase: find p(s | x) for the rows
//!     negative phase: take k block Gibbs steps, to get the machine's own rows
//!     update: θ ← θ + rate · (the statistics of the data − those of the machine's own rows)
//! ```
//!
//! Each phase is a method that returns the phase to follow it.

use super::fast::{Gibbs, Network, Particles};
use super::report::{Phase, Step};
use super::settings::{RbmSettings, Training};
use crate::Result;
use crate::data::Dataset;
use crate::numerics::pacing::{self, LONG_STEP, without_pauses};
use crate::numerics::random::{Random, stream};
use crate::settings::Settings;

/// A restricted Boltzmann machine and its fit to one data set.
#[derive(Clone, Debug)]
pub struct Rbm {
    pub(super) data: Dataset,
    pub(super) settings: RbmSettings,
    pub(super) network: Network,
    pub(super) random: Random,
    /// The order of the rows in this epoch.
    pub(super) order: Vec<usize>,
    /// The latest mini-batch, and the machine's own rows.
    pub(super) positive: Particles,
    pub(super) negative: Particles,
    pub(super) last: Phase,
    pub(super) next: Phase,
    pub(super) steps: u32,
    pub(super) epochs: u32,
    pub(super) epochs_at_this_size: u32,
    pub(super) batches: usize,
}

impl Rbm {
    /// A machine with small random weights, and visible biases that match the data.
    pub fn new(data: &Dataset, settings: RbmSettings) -> Result<Self> {
        settings.check()?;
        let (mut network, mut random) =
            (Network::independent(data), Random::new(settings.seed, stream::TRAINING));
        (0..if settings.grow_every == 0 { settings.features } else { 1 })
            .for_each(|_| network.add_unit(&mut random));
        Ok(Self {
            data: data.clone(),
            settings,
            network,
            random,
            order: Vec::new(),
            positive: Vec::new(),
            negative: Vec::new(),
            last: Phase::Start,
            next: Phase::Positive,
            steps: 0,
            epochs: 0,
            epochs_at_this_size: 0,
            batches: 0,
        })
    }

    /// Carries out the next phase. Harmless once the fit has ended.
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
        // Filling in missing cells takes some Gibbs steps too.
        let gibbs_steps = f64::from(self.settings.gibbs_steps.max(10) * self.settings.batch_size);
        gibbs_steps * self.network.step_work() as f64 > LONG_STEP
    }

    async fn advance(&mut self) {
        self.last = self.next;
        self.next = match self.next {
            Phase::Start | Phase::Done => return,
            Phase::Positive => self.positive_phase().await,
            Phase::Negative => self.negative_phase().await,
            Phase::Update => self.update_phase().await,
            Phase::Grow => self.grow(1),
        };
        self.steps = self.steps.saturating_add(1);
    }

    /// Steps to the end.
    pub fn fit(&mut self) -> Step {
        while !self.step().done {}
        self.status()
    }

    pub(super) fn grow(&mut self, count: u32) -> Phase {
        (0..count).for_each(|_| self.network.add_unit(&mut self.random));
        self.epochs_at_this_size = 0;
        Phase::Positive
    }

    pub(super) fn batches_per_epoch(&self) -> usize {
        self.data.rows().div_ceil(self.settings.batch_size as usize)
    }

    async fn positive_phase(&mut self) -> Phase {
        if self.batches == 0 {
            self.order = self.random.permutation(self.data.rows());
        }
        // Batches are evened out, since a last one of a few rows would weigh as much as a full one.
        let start = |batch: usize| {
            (self.order.len() as u64 * batch as u64 / self.batches_per_epoch() as u64) as usize
        };
        let (mut gibbs, rows) = (Gibbs::new(&self.network), start(self.batches)..start(self.batches + 1));
        self.positive.clear();
        pacing::for_each(rows, 10 * self.network.step_work(), |place| {
            let visible = gibbs.completed(&self.data, self.order[place], &mut self.random);
            let hidden = gibbs.hidden_chances(&visible).to_vec();
            self.positive.push((visible, hidden));
        })
        .await;
        Phase::Negative
    }

    async fn negative_phase(&mut self) -> Phase {
        if self.settings.training == Training::Cd || self.negative.is_empty() {
            self.negative.clone_from(&self.positive);
        }
        let (mut gibbs, work) = (Gibbs::new(&self.network), self.network.step_work());
        for (visible, hidden) in &mut self.negative {
            // The hidden units' probabilities are known from the last phase, so the first step reuses them.
            gibbs.step_from(hidden, visible, &mut self.random);
            let step = |_| _ = gibbs.step(visible, &mut self.random);
            pacing::for_each(1..self.settings.gibbs_steps as usize, work, step).await;
            gibbs.hidden_chances(visible).clone_into(hidden);
            pacing::spend(2 * work).await;
        }
        Phase::Update
    }

    /// A step along `equations::weight_gradient`, and the same for the biases.
    async fn update_phase(&mut self) -> Phase {
        let settings = &self.settings;
        let rate = settings.learning_rate as f32;
        self.network.add_statistics([(&self.positive, rate), (&self.negative, -rate)]).await;
        self.batches = (self.batches + 1) % self.batches_per_epoch();
        if self.batches > 0 {
            return Phase::Positive;
        }
        self.epochs += 1;
        self.epochs_at_this_size += 1;
        let growing = self.network.hidden_bias.len() < settings.features as usize;
        let (epochs, then) =
            if growing { (settings.grow_every, Phase::Grow) } else { (settings.epochs, Phase::Done) };
        if self.epochs_at_this_size >= epochs { then } else { Phase::Positive }
    }

    /// Whether the fit has ended.
    pub fn is_done(&self) -> bool {
        self.next == Phase::Done
    }

    /// The report of the latest step.
    pub fn status(&self) -> Step {
        let (done, features) = (self.is_done(), self.network.hidden_bias.len());
        Step {
            phase: self.last,
            done,
            step: self.steps,
            features,
            epochs: self.epochs,
            batches: self.batches,
        }
    }
}
