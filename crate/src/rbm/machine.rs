//! The state machine: for each mini-batch a positive phase, a negative phase and an update.

use super::gibbs::Gibbs;
use super::network::{Network, Particles, Visible, draw_visible};
use super::{Likelihood, RbmSettings, Training};
use crate::Result;
use crate::data::{Dataset, Generated, check_shape};
use crate::hfm::{MAX_FEATURES, Parameters, State, state};
use crate::random::{Random, stream};
use crate::settings::{Settings, Value, check_update, integer};
use crate::simd::{self, Lanes};
use serde::Serialize;
use std::ops::Range;

/// One phase of the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// Nothing has been done yet.
    Start,
    /// The hidden units respond to the next mini-batch.
    Positive,
    /// The machine's own chains take some block Gibbs steps.
    Negative,
    /// The parameters move towards the data and away from the chains.
    Update,
    /// A hidden unit is added.
    Grow,
    /// The fit had already ended.
    Done,
}

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// The phase just carried out.
    pub phase: Phase,
    /// Whether the fit has ended.
    pub done: bool,
    /// How many steps have been taken.
    pub step: u32,
    /// The number of hidden units so far.
    pub features: usize,
    /// How many passes over the data are complete.
    pub epochs: u32,
    /// How many mini-batches of the pass under way are complete.
    pub batches: usize,
}

/// A restricted Boltzmann machine and its fit to one data set.
#[derive(Clone, Debug)]
pub struct Rbm {
    pub(super) data: Dataset,
    pub(super) settings: RbmSettings,
    pub(super) network: Network,
    pub(super) random: Random,
    pub(super) order: Vec<usize>,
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
        self.last = self.next;
        self.next = match self.next {
            Phase::Start | Phase::Done => return self.status(),
            Phase::Positive => self.positive_phase(),
            Phase::Negative => self.negative_phase(),
            Phase::Update => self.learn(),
            Phase::Grow => self.grow(1),
        };
        self.steps = self.steps.saturating_add(1);
        self.status()
    }

    /// Steps to the end.
    pub fn fit(&mut self) -> Step {
        while !self.step().done {}
        self.status()
    }

    /// Adds hidden units now, keeping what has been learned. The count of epochs at this size
    /// starts again, so a finished fit carries on.
    pub fn add_features(&mut self, count: u32) -> Result<()> {
        let present = self.network.hidden_bias.len() as u32;
        integer(0, MAX_FEATURES - present).check("count", &Value::Number(count.into()))?;
        self.settings.features = self.settings.features.max(present + count);
        self.next = self.grow(count);
        Ok(())
    }

    /// The settings that [`Self::update`] can change.
    pub const LIVE: &[&str] = &["features", "learningRate", "gibbsSteps", "epochs"];

    /// Carries on under other settings. Further hidden units are added at once, unless the machine
    /// grows by itself. There can be no fewer than there are.
    pub fn update(&mut self, settings: RbmSettings) -> Result<()> {
        check_update(&self.settings, &settings, Self::LIVE)?;
        let present = self.network.hidden_bias.len() as u32;
        integer(present, MAX_FEATURES)
            .check("From here on, features", &Value::Number(settings.features.into()))?;
        let lacking = settings.features - present;
        self.next = match self.next {
            _ if lacking > 0 && settings.grow_every == 0 => self.grow(lacking),
            Phase::Grow | Phase::Done if lacking > 0 => Phase::Grow,
            Phase::Grow | Phase::Done if self.epochs_at_this_size < settings.epochs => Phase::Positive,
            Phase::Grow => Phase::Done,
            next => next,
        };
        self.settings = settings;
        Ok(())
    }

    fn grow(&mut self, count: u32) -> Phase {
        (0..count).for_each(|_| self.network.add_unit(&mut self.random));
        self.epochs_at_this_size = 0;
        Phase::Positive
    }

    pub(super) fn batches_per_epoch(&self) -> usize {
        self.data.rows().div_ceil(self.settings.batch_size as usize)
    }

    fn positive_phase(&mut self) -> Phase {
        if self.batches == 0 {
            self.order = self.random.permutation(self.data.rows());
        }
        // Batches are evened out, since a last one of a few rows would weigh as much as a full one.
        let start = |batch: usize| {
            (self.order.len() as u64 * batch as u64 / self.batches_per_epoch() as u64) as usize
        };
        let (mut gibbs, rows) = (Gibbs::new(&self.network), start(self.batches)..start(self.batches + 1));
        let respond = |&row: &usize| {
            let visible = gibbs.completed(&self.data, row, &mut self.random);
            let hidden = gibbs.hidden_chances(&visible).to_vec();
            (visible, hidden)
        };
        self.positive = self.order[rows].iter().map(respond).collect();
        Phase::Negative
    }

    fn negative_phase(&mut self) -> Phase {
        if self.settings.training == Training::Cd || self.negative.is_empty() {
            self.negative.clone_from(&self.positive);
        }
        let mut gibbs = Gibbs::new(&self.network);
        for (visible, hidden) in &mut self.negative {
            // A persistent chain carries on from its hidden units.
            gibbs.step_from(hidden, visible, &mut self.random);
            (1..self.settings.gibbs_steps).for_each(|_| _ = gibbs.step(visible, &mut self.random));
            gibbs.hidden_chances(visible).clone_into(hidden);
        }
        Phase::Update
    }

    fn learn(&mut self) -> Phase {
        let settings = &self.settings;
        let rate = settings.learning_rate as f32;
        self.network.reinforce([(&self.positive, rate), (&self.negative, -rate)]);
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

    /// The report of the latest step.
    pub fn status(&self) -> Step {
        let (done, features) = (self.next == Phase::Done, self.network.hidden_bias.len());
        Step {
            phase: self.last,
            done,
            step: self.steps,
            features,
            epochs: self.epochs,
            batches: self.batches,
        }
    }

    /// The training data.
    pub fn data(&self) -> &Dataset {
        &self.data
    }

    /// The settings.
    pub fn settings(&self) -> &RbmSettings {
        &self.settings
    }

    /// The visible biases and the weights.
    pub fn parameters(&self) -> &Parameters {
        &self.network.down
    }

    /// The bias of each hidden unit.
    pub fn hidden_bias(&self) -> &[f32] {
        &self.network.hidden_bias
    }

    /// The visible units of the latest negative phase, chains × columns.
    pub fn chains(&self) -> Vec<f32> {
        self.negative
            .iter()
            .flat_map(|(visible, _)| &simd::scalars(visible)[..self.data.columns()])
            .copied()
            .collect()
    }

    /// p(s = 1 | x) for new rows, rows × features. Missing cells take their mean-field values.
    pub fn infer(&self, data: &Dataset) -> Result<Vec<f32>> {
        data.check_columns_of_model(self.data.columns())?;
        let (mut gibbs, mut chances) = (Gibbs::new(&self.network), Vec::new());
        for row in 0..data.rows() {
            let visible = gibbs.mean_field(data, row);
            chances.extend(gibbs.hidden_chances(&visible));
        }
        Ok(chances)
    }

    pub(super) fn clamped_states(&self, data: &Dataset) -> Result<Vec<State>> {
        let most_likely =
            |chances: &[f32]| chances.iter().rfold(0, |state, &p| state << 1 | State::from(p > 0.5));
        Ok(self.infer(data)?.chunks(self.network.hidden_bias.len()).map(most_likely).collect())
    }

    /// The clamped reconstruction of the paper's Fig. 9: p(x = 1 | s) at each row's most likely
    /// hidden state, rows × columns.
    pub fn restore(&self, data: &Dataset) -> Result<Vec<f32>> {
        Ok(self.network.down.probabilities(&self.clamped_states(data)?))
    }

    /// The mean of log Z + log p(s) over the rows' most likely hidden states. Its difference
    /// between two data sets says how much less typical one's states are (Fig. 9).
    pub fn state_weight(&self, data: &Dataset) -> Result<f64> {
        let mut fields = self.network.down.term(0).to_vec();
        let weights = self
            .clamped_states(data)?
            .into_iter()
            .map(|state| self.network.log_weight_of_hidden(state, &mut fields));
        Ok(weights.sum::<f64>() / data.rows() as f64)
    }

    /// The most likely hidden bits of some training rows, rows × features.
    pub fn latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        Ok(state::to_values(&self.clamped_states(&self.data.slice(rows)?)?, self.network.hidden_bias.len()))
    }

    /// [`Self::restore`] for some training rows.
    pub fn reconstruction(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.restore(&self.data.slice(rows)?)
    }

    /// The likelihood of any rows, in or out of sample.
    pub fn likelihood(&self, data: &Dataset) -> Result<Likelihood> {
        data.check_columns_of_model(self.data.columns())?;
        Ok(self.network.likelihood(data, &self.data, &self.settings))
    }

    fn run_chains(
        &self,
        rows: usize,
        steps: u32,
        seed: u32,
        start: impl Fn(usize, &mut Gibbs, &mut Random) -> Visible,
    ) -> Generated {
        let mut random = Random::new(seed, stream::GENERATION);
        let mut gibbs = Gibbs::new(&self.network);
        let run = |row| {
            let mut visible = start(row, &mut gibbs, &mut random);
            (0..steps).fold(0, |_, _| gibbs.step(&mut visible, &mut random))
        };
        let states: Vec<State> = (0..rows).map(run).collect();
        let latents = state::to_values(&states, self.network.hidden_bias.len());
        Generated::draw(latents, self.network.down.probabilities(&states), rows, &mut random)
    }

    /// Takes block Gibbs steps from the given rows. The fit is not disturbed.
    pub fn gibbs(&self, data: &Dataset, steps: u32, seed: u32) -> Result<Generated> {
        data.check_columns_of_model(self.data.columns())?;
        integer(1, 100_000).check("steps", &Value::Number(steps.into()))?;
        Ok(self.run_chains(data.rows(), steps, seed, |row, gibbs, random| gibbs.completed(data, row, random)))
    }

    /// Runs `generation_steps` from random rows. These are true samples only if the chains mix.
    pub fn generate(&self, rows: usize, seed: u32) -> Result<Generated> {
        check_shape(rows, self.data.columns().max(self.network.hidden_bias.len()))?;
        let coins = Parameters::featureless(self.data.columns());
        Ok(self.run_chains(rows, self.settings.generation_steps, seed, |_, _, random| {
            let mut visible: Vec<Lanes> = coins.term(0).to_vec();
            draw_visible(&mut visible, random);
            visible
        }))
    }
}
