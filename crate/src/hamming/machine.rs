//! The state machine: warm up, search, burn in, then keep samples.

use super::chain::Chain;
use super::draw::Rule;
use super::fast::{Tally, fixed_point};
use super::gibbs::{DRAW_WORK, Scan};
use super::noise;
use super::posterior::Sample;
use super::problem::Problem;
use super::report::{Bit, Phase, Stage, Step};
use super::schedule::{Schedule, starts_layer_by_layer};
use super::search::Search;
use super::settings::{HammingSettings, LAMBDA, Scheme};
use super::tempering::Tempering;
use crate::Result;
use crate::data::Dataset;
use crate::numerics::math::softmax;
use crate::numerics::pacing::{LONG_STEP, without_pauses};
use crate::numerics::random::{Random, stream};
use std::sync::{Arc, OnceLock};

/// A Hamming Machine and its fit to one data set.
#[derive(Clone, Debug)]
pub struct Hamming {
    pub(super) data: Dataset,
    pub(super) problem: Arc<Problem>,
    pub(super) chain: Chain,
    pub(super) samples: Vec<Sample>,
    pub(super) tempering: Option<Tempering>,
    pub(super) random: Random,
    pub(super) search: Option<Search>,
    pub(super) schedule: Schedule,
    /// How many of the coming phase's variables are already redrawn.
    pub(super) cursor: usize,
    /// The stage, the phase and the layer of the latest step.
    pub(super) last: (Stage, Phase, usize),
    pub(super) changed: usize,
    pub(super) steps: u32,
    /// A cache of the counts behind the first layer's likelihood. It is emptied when that layer changes.
    pub(super) tally: OnceLock<Tally>,
}

impl Hamming {
    /// A machine in a random state. The data must be bits, though some may be missing.
    pub fn new(data: &Dataset, settings: HammingSettings) -> Result<Self> {
        let problem = Arc::new(Problem::new(data, settings)?);
        let (settings, mut random) =
            (&problem.settings, Random::new(problem.settings.seed, stream::TRAINING));
        let mut chain = Chain::random(&problem, &mut random);
        while !starts_layer_by_layer(settings) && !chain.is_complete(&problem) {
            chain.add_layer(&problem, &mut random);
        }
        let stage = if settings.scheme == Scheme::FixedPoint { Stage::FixedPoint } else { Stage::WarmUp };
        Ok(Self {
            data: data.clone(),
            schedule: Schedule::new(stage, settings, chain.layers.len()),
            problem,
            chain,
            samples: Vec::new(),
            tempering: None,
            random,
            search: None,
            cursor: 0,
            last: (stage, Phase::Start, 0),
            changed: 0,
            steps: 0,
            tally: OnceLock::new(),
        })
    }

    /// Carries out the next phase, or the rest of one begun by [`Self::step_bit`]. Harmless once
    /// the fit has ended.
    pub fn step(&mut self) -> Step {
        self.step_quietly();
        self.status()
    }

    /// The same without the report. Working out the report takes a pass over the data.
    pub fn step_quietly(&mut self) {
        without_pauses(self.advance(usize::MAX));
    }

    /// The machine after [`Self::step_quietly`], with pauses as in [`Model::stepped`](crate::model::Model::stepped).
    pub async fn stepped(mut self) -> Self {
        self.advance(usize::MAX).await;
        self
    }

    /// Whether one step, or one sweep, can take long enough to need pauses.
    pub fn has_long_steps(&self) -> bool {
        let (settings, codes) = (self.settings(), self.problem.widths.iter().sum::<usize>() as f64);
        // A move of the search takes about ten sweeps.
        let sweeps = match settings.scheme {
            Scheme::Joint => 10.0 * f64::from(1 << settings.codes),
            _ => f64::from(settings.temperatures.max(10)),
        };
        sweeps * codes * self.data.rows() as f64 * (self.data.columns() + DRAW_WORK) as f64 > LONG_STEP
    }

    pub(super) fn tally(&self) -> &Tally {
        self.tally.get_or_init(|| without_pauses(self.chain.tally(&self.problem, 0)))
    }

    /// Redraws the next single variable, exactly as [`Self::step`] would have. If the next phase
    /// draws no single variables, carries it out whole and returns `None`.
    pub fn step_bit(&mut self) -> Option<Bit> {
        let (phase, layer) = self.schedule.next();
        let codes = &self.chain.layers[layer].codes;
        let (index, code) = (self.cursor / codes.count, self.cursor % codes.count);
        let values = if phase == Phase::Codes { codes.kind.values() } else { &[0, 1] };
        let read = |chain: &Chain| match phase {
            Phase::Codes => chain.layers[layer].codes.columns[index].get(code),
            _ => (chain.layers[layer].latents[index] >> code & 1) as i8,
        };
        let before = read(&self.chain);
        let scan = without_pauses(self.advance(1))?;
        let mut probabilities: Vec<f64> =
            values.iter().map(|&value| scan.log_weights[(value + 1) as usize]).collect();
        softmax(&mut probabilities);
        Some(Bit { phase, layer, index, code, values, probabilities, before, after: read(&self.chain) })
    }

    /// Steps to the end.
    pub fn fit(&mut self) -> Step {
        while !self.is_done() {
            self.step_quietly();
        }
        self.status()
    }

    /// Switches every layer on and runs plain Markov sweeps, joint or tempered if the scheme is:
    /// no search, and no samples kept. The fit keeps its place and its samples, and its next step
    /// switches off any layers that it has yet to reach.
    pub fn sweep(&mut self, sweeps: u32) {
        (0..sweeps).for_each(|_| without_pauses(self.sweep_once()));
    }

    /// The machine after one such sweep, with pauses as in [`Self::stepped`].
    pub async fn swept(mut self) -> Self {
        self.sweep_once().await;
        self
    }

    async fn sweep_once(&mut self) {
        while !self.chain.is_complete(&self.problem) {
            self.chain.add_layer(&self.problem, &mut self.random);
        }
        self.tally.take();
        let swaps = self.chain.sweep(&self.problem, &mut self.random).await;
        self.swap_codes_in_samples(&swaps);
        if self.settings().scheme == Scheme::Tempering {
            self.temper().await;
        }
        self.search.iter_mut().for_each(Search::forget_score);
    }

    /// Makes the same swaps of codes in the kept samples as the chain has just made.
    fn swap_codes_in_samples(&mut self, swaps: &[usize]) {
        self.samples.iter_mut().for_each(|sample| swaps.iter().for_each(|&code| sample.swap_with_next(code)));
    }

    /// Works on the next phase, redrawing at most `most` variables.
    async fn advance(&mut self, most: usize) -> Option<Scan> {
        let (stage, (phase, layer)) = (self.schedule.stage, self.schedule.next());
        (self.last, self.changed) = ((stage, phase, layer), 0);
        if self.schedule.layers < self.chain.layers.len() {
            self.chain.truncate(&self.problem, self.schedule.layers);
            self.tempering = None;
        }
        if !matches!(phase, Phase::Lambda | Phase::Done) {
            self.tally.take();
        }
        let mut scan = None;
        match phase {
            Phase::Start | Phase::Done => return None,
            _ if stage == Stage::FixedPoint => self.apply_fixed_point(phase, layer).await,
            Phase::Latents | Phase::Codes => scan = Some(self.scan(phase, layer, most).await),
            Phase::Joint => self.changed = self.chain.draw_jointly(&self.problem, &mut self.random).await,
            Phase::Lambda => self.update_lambdas().await,
            Phase::Swap => self.changed = self.temper().await,
            Phase::Search => self.search_move().await,
        }
        if self.cursor == 0 {
            self.steps += 1;
            if self.schedule.complete_phase() {
                self.end_round().await;
            }
        }
        scan
    }

    /// Redraws the next `most` variables of a phase, and moves the cursor past them.
    async fn scan(&mut self, phase: Phase, layer: usize, most: usize) -> Scan {
        let (own, rule) = (&self.chain.layers[layer], Rule::Sample(self.problem.settings.sampler));
        let total = if phase == Phase::Latents { own.latent_sites() } else { own.code_sites() };
        let sites = self.cursor..total.min(self.cursor.saturating_add(most));
        self.cursor = sites.end % total;
        let scan = match phase {
            Phase::Latents => {
                self.chain.scan_latents(&self.problem, layer, sites, rule, &mut self.random).await
            }
            _ => self.chain.scan_codes(&self.problem, layer, sites, rule, &mut self.random).await,
        };
        self.changed = scan.changed;
        scan
    }

    async fn apply_fixed_point(&mut self, phase: Phase, layer: usize) {
        let (before, visible) = (self.chain.layers.clone(), self.chain.visible(&self.problem, layer));
        match phase {
            Phase::Latents => {
                fixed_point::update_latents(&mut self.chain.layers[layer], &visible, before.get(layer + 1))
                    .await
            }
            Phase::Codes => fixed_point::update_codes(&mut self.chain.layers[layer], &visible).await,
            _ => _ = self.chain.optimise_and_score(&self.problem).await,
        }
        self.changed = self.chain.distance(&before);
        if self.changed > 0 {
            self.schedule.last_progress = self.schedule.rounds + 1;
        }
    }

    /// Draws each λ and the top prior. While reheating, λ and any noise rates follow the schedule instead.
    async fn update_lambdas(&mut self) {
        let (settings, factor) =
            (&self.problem.settings, self.schedule.lambda_factor(&self.problem.settings));
        for layer in &mut self.chain.layers {
            let free = if settings.learn_lambda { layer.lambda } else { settings.lambda };
            layer.lambda = factor.map_or(free, |factor| (layer.lambda * factor).min(LAMBDA.1));
            if let Some((rates, factor)) = layer.noise_mut().zip(factor) {
                noise::scale(rates, factor, &self.problem.visible.by_column);
            }
        }
        if factor.is_none() {
            self.chain.draw_lambdas(&self.problem, self.tally.get(), &mut self.random).await;
        }
        let swaps = self.chain.draw_top_prior(&mut self.random);
        self.swap_codes_in_samples(&swaps);
    }

    async fn temper(&mut self) -> usize {
        let tempering = self.tempering.get_or_insert_with(|| Tempering::new(&self.chain, &self.problem));
        tempering.round(&mut self.chain, &self.problem, &mut self.random).await
    }

    async fn search_move(&mut self) {
        let before = self.chain.layers.clone();
        self.search.get_or_insert_default().try_move(&mut self.chain, &self.problem, &mut self.random).await;
        self.changed = self.chain.distance(&before);
    }

    /// Keeps a sample if it is time to, and then begins another round or the next stage.
    async fn end_round(&mut self) {
        if self.schedule.stage == Stage::Sampling {
            if self.tally.get().is_none() {
                self.tally = self.chain.tally(&self.problem, 0).await.into();
            }
            let log_likelihood =
                self.tally().log_likelihood_under(&self.chain.layers[0]) / self.data.rows() as f64;
            self.samples.push(Sample::of(&self.chain.layers, log_likelihood));
        }
        let (problem, schedule, top) = (&self.problem, &mut self.schedule, self.chain.layers.len() - 1);
        let settings = &problem.settings;
        if schedule.stage == Stage::WarmUp {
            let log_likelihood =
                self.chain.tally(problem, top).await.log_likelihood_under(&self.chain.layers[top]);
            if log_likelihood > schedule.best_fit {
                (schedule.best_fit, schedule.last_progress) = (log_likelihood, schedule.rounds);
            }
        }
        if !schedule.is_over(settings) && !self.search.as_ref().is_some_and(|search| search.is_over(problem))
        {
            return schedule.begin_round(settings);
        }
        self.search = None;
        if let Some(stage) = schedule.following(settings, self.chain.is_complete(problem)) {
            if stage == Stage::WarmUp {
                self.chain.add_layer(problem, &mut self.random);
            }
            *schedule = Schedule::new(stage, settings, self.chain.layers.len());
        }
    }

    /// Whether the fit has ended.
    pub fn is_done(&self) -> bool {
        self.schedule.next().0 == Phase::Done
    }

    /// The report of the latest step.
    pub fn status(&self) -> Step {
        let (tally, first) = (self.tally(), &self.chain.layers[0]);
        let (stage, phase, layer) = self.last;
        Step {
            phase,
            stage,
            layer,
            layers: self.chain.layers.len(),
            done: self.is_done(),
            step: self.steps,
            changed: self.changed,
            samples: self.samples.len(),
            lambda: first.reported_lambda(),
            error: tally.wrong_under(first) as f64 / self.problem.visible.observed_cells().max(1) as f64,
            log_likelihood: tally.log_likelihood_under(first) / self.data.rows() as f64,
        }
    }

    /// The training data.
    pub fn data(&self) -> &Dataset {
        &self.data
    }

    /// The settings.
    pub fn settings(&self) -> &HammingSettings {
        &self.problem.settings
    }
}
