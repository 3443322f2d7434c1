//! The state machine: warm up, search, burn in, then keep samples.

use super::HammingSettings;
use super::chain::{Chain, Problem};
use super::codes::SizePrior;
use super::draw::Rule;
use super::infer::{Inference, Weighted};
use super::layer::{Decoder, Scan};
use super::posterior::{self, Sample};
use super::search::Search;
use super::visible::Visible;
use crate::data::bits::ones_of_word;
use crate::data::{Dataset, Generated, check_shape};
use crate::math::softmax;
use crate::random::{Random, stream};
use crate::settings::Settings;
use crate::{Error, Result};
use serde::Serialize;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

const WARM_UP_SWEEPS: u32 = 8;
const MAX_SAMPLE_BYTES: u64 = 1 << 30;

/// One phase of the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// Nothing has been done yet.
    Start,
    /// Every latent bit is redrawn.
    Latents,
    /// Every entry of the codes is redrawn.
    Codes,
    /// λ and the codes' rates of use are redrawn, where they are learned. This ends a sweep.
    Lambda,
    /// One code is re-seeded, and the result kept if it is no worse.
    Search,
    /// The fit had already ended.
    Done,
}

/// A stretch of the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// A few plain sweeps from the random start.
    WarmUp,
    /// Search moves.
    Search,
    /// Plain sweeps that are discarded.
    BurnIn,
    /// Plain sweeps that are kept.
    Sampling,
}

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// The phase just carried out.
    pub phase: Phase,
    /// The stretch of the fit that it belongs to.
    pub stage: Stage,
    /// Whether the fit has ended.
    pub done: bool,
    /// How many phases have been completed.
    pub step: u32,
    /// How many variables changed. A search move that was undone changes none.
    pub changed: usize,
    /// How many samples have been kept.
    pub samples: usize,
    /// The current λ.
    pub lambda: f64,
    /// The share of observed cells that the current state gets wrong. A field of zero is wrong.
    pub error: f64,
    /// log p(x | latents, codes, λ) at the current state, in nats per row.
    pub log_likelihood: f64,
}

/// The redrawing of one variable.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Bit {
    /// `Latents` or `Codes`.
    pub phase: Phase,
    /// The row of a latent bit, or the column of a code's entry.
    pub index: usize,
    /// The code, counted from 0.
    pub code: usize,
    /// The values that the variable can take.
    pub values: &'static [i8],
    /// The probability of each value, given all other variables.
    pub probabilities: Vec<f64>,
    /// The value before the draw.
    pub before: i8,
    /// The value after it.
    pub after: i8,
}

/// A Hamming Machine and its fit to one data set.
#[derive(Clone, Debug)]
pub struct Hamming {
    data: Dataset,
    problem: Arc<Problem>,
    chain: Chain,
    random: Random,
    search: Option<Search>,
    samples: Vec<Sample>,
    /// The stage and phase to come, and how many of the phase's variables are already redrawn.
    next: (Stage, Phase),
    cursor: usize,
    last: (Stage, Phase),
    changed: usize,
    sweeps_in_stage: u32,
    steps: u32,
}

impl Hamming {
    /// A machine in a random state. The data must be bits, though some may be missing.
    pub fn new(data: &Dataset, settings: HammingSettings) -> Result<Self> {
        settings.check()?;
        let sample_bytes =
            (data.rows() as u64 / 8 + 8) * u64::from(settings.codes) + 16 * data.columns() as u64;
        if sample_bytes * u64::from(settings.samples) > MAX_SAMPLE_BYTES {
            let expected = format!("at most {} for data of this size", MAX_SAMPLE_BYTES / sample_bytes);
            return Err(Error::Setting {
                name: "samples".into(),
                expected,
                got: settings.samples.to_string(),
            });
        }
        let mut random = Random::new(settings.seed, stream::TRAINING);
        let code_prior = SizePrior::new(&settings, data.columns());
        let problem = Problem { visible: Visible::new(data)?, code_prior, settings };
        Ok(Self {
            data: data.clone(),
            chain: Chain::random(&problem, &mut random),
            problem: Arc::new(problem),
            random,
            search: None,
            samples: Vec::new(),
            next: (Stage::WarmUp, Phase::Latents),
            cursor: 0,
            last: (Stage::WarmUp, Phase::Start),
            changed: 0,
            sweeps_in_stage: 0,
            steps: 0,
        })
    }

    /// Carries out the next phase, or the rest of one begun by [`Self::step_bit`]. Harmless once
    /// the fit has ended.
    pub fn step(&mut self) -> Step {
        self.advance(usize::MAX);
        self.status()
    }

    /// Redraws the next single variable, exactly as [`Self::step`] would have. If the next phase
    /// has no single variables, carries it out whole and returns `None`.
    pub fn step_bit(&mut self) -> Option<Bit> {
        let codes = &self.chain.layer.codes;
        let (phase, index, code) = (self.next.1, self.cursor / codes.count, self.cursor % codes.count);
        let values = if phase == Phase::Codes { codes.kind.values() } else { &[0, 1] };
        let read = |chain: &Chain| match phase {
            Phase::Codes => chain.layer.codes.columns[index].get(code),
            _ => (chain.layer.latents[index] >> code & 1) as i8,
        };
        let before = read(&self.chain);
        let scan = self.advance(1)?;
        let mut probabilities: Vec<f64> =
            values.iter().map(|&value| scan.log_weights[(value + 1) as usize]).collect();
        softmax(&mut probabilities);
        Some(Bit { phase, index, code, values, probabilities, before, after: read(&self.chain) })
    }

    /// Steps to the end.
    pub fn fit(&mut self) -> Step {
        while self.next.1 != Phase::Done {
            self.advance(usize::MAX);
        }
        self.status()
    }

    /// Runs plain sweeps: no search, and no samples kept. The fit keeps its place and its samples.
    pub fn sweep(&mut self, sweeps: u32) {
        for _ in 0..sweeps {
            self.chain.sweep(&self.problem, &mut self.random);
            self.search = None;
        }
    }

    /// Works on the next phase, redrawing at most `most` variables.
    fn advance(&mut self, most: usize) -> Option<Scan> {
        let (stage, phase) = self.next;
        (self.last, self.changed) = (self.next, 0);
        match phase {
            Phase::Start | Phase::Done => return None,
            Phase::Latents | Phase::Codes => return Some(self.scan(phase, most)),
            Phase::Lambda => {
                self.chain.draw_lambda_and_rates(&self.problem, &mut self.random);
                self.end_sweep(stage);
            }
            Phase::Search => self.search_move(),
        }
        self.steps += 1;
        None
    }

    fn scan(&mut self, phase: Phase, most: usize) -> Scan {
        let (layer, rule) = (&self.chain.layer, Rule::Sample(self.problem.settings.sampler));
        let total = if phase == Phase::Latents { layer.latent_sites() } else { layer.code_sites() };
        let sites = self.cursor..total.min(self.cursor.saturating_add(most));
        self.cursor = sites.end % total;
        let (scan, following) = match phase {
            Phase::Latents => {
                (self.chain.scan_latents(&self.problem, sites, rule, &mut self.random), Phase::Codes)
            }
            _ => (self.chain.scan_codes(&self.problem, sites, rule, &mut self.random), Phase::Lambda),
        };
        self.changed = scan.changed;
        if self.cursor == 0 {
            self.next.1 = following;
            self.steps += 1;
        }
        scan
    }

    fn end_sweep(&mut self, stage: Stage) {
        let settings = &self.problem.settings;
        self.sweeps_in_stage += 1;
        self.next.1 = Phase::Latents;
        match stage {
            Stage::WarmUp if self.sweeps_in_stage == WARM_UP_SWEEPS => {
                self.enter(if settings.search { Stage::Search } else { Stage::BurnIn });
            }
            Stage::BurnIn if self.sweeps_in_stage >= settings.burn_in => self.enter(Stage::Sampling),
            Stage::Sampling => {
                self.samples.push(Sample::of(&self.chain.layer));
                if self.sweeps_in_stage >= settings.samples {
                    self.next.1 = Phase::Done;
                }
            }
            _ => {}
        }
    }

    fn enter(&mut self, stage: Stage) {
        self.sweeps_in_stage = 0;
        self.next = match stage {
            Stage::Search => (stage, Phase::Search),
            Stage::BurnIn if self.problem.settings.burn_in == 0 => (Stage::Sampling, Phase::Latents),
            _ => (stage, Phase::Latents),
        };
    }

    fn search_move(&mut self) {
        let (problem, before) = (&self.problem, self.chain.layer.clone());
        let search =
            self.search.get_or_insert_with(|| Search::start(&mut self.chain, problem, &mut self.random));
        search.try_move(&mut self.chain, problem, &mut self.random);
        self.changed = self.chain.layer.distance(&before);
        if search.is_over(problem) {
            self.enter(Stage::BurnIn);
        }
    }

    /// The report of the latest step.
    pub fn status(&self) -> Step {
        let (tally, lambda) = (self.chain.tally(&self.problem), self.chain.layer.lambda);
        Step {
            phase: self.last.1,
            stage: self.last.0,
            done: self.next.1 == Phase::Done,
            step: self.steps,
            changed: self.changed,
            samples: self.samples.len(),
            lambda,
            error: tally.wrong as f64 / self.problem.visible.observed_cells().max(1) as f64,
            log_likelihood: tally.log_likelihood(lambda) / self.data.rows() as f64,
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

    /// The current codes, codes × columns.
    pub fn codes(&self) -> Vec<f32> {
        self.chain.layer.codes.values().collect()
    }

    /// The current latent bits of some training rows, rows × codes.
    pub fn latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.data.check_rows(&rows)?;
        Ok(posterior::latent_values(&self.chain.layer.latents[rows], self.chain.rates.len()))
    }

    /// The current prior chance that a row uses each code.
    pub fn rates(&self) -> &[f64] {
        &self.chain.rates
    }

    /// The kept samples or, until there are some, the current state.
    fn posterior(&self) -> Cow<'_, [Sample]> {
        if self.samples.is_empty() {
            vec![Sample::of(&self.chain.layer)].into()
        } else {
            (&self.samples).into()
        }
    }

    /// The posterior mean of the codes, codes × columns.
    pub fn mean_codes(&self) -> Vec<f32> {
        posterior::mean_codes(&self.posterior())
    }

    /// The posterior mean of some training rows' latent bits, rows × codes.
    pub fn mean_latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.data.check_rows(&rows)?;
        Ok(posterior::mean_latents(&self.posterior(), rows))
    }

    /// The posterior mean of p(x = 1) for some training rows, rows × columns. Like the other
    /// means, it comes from the current state until there are samples.
    pub fn reconstruction(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.data.check_rows(&rows)?;
        Ok(posterior::mean_reconstruction(&self.posterior(), rows))
    }

    /// Averages something of `width` numbers over the posterior of each new row.
    fn average_over_latents(
        &self,
        data: &Dataset,
        width: usize,
        add: impl Fn(&mut [f64], u64, f64),
    ) -> Result<Vec<f32>> {
        data.check_columns_of_model(self.data.columns())?;
        let visible = Visible::new(data)?;
        let mut inference = Inference::new(&self.chain, &visible.by_row);
        let mut random = Random::new(self.settings().seed, stream::INFERENCE);
        let average = |weighted: Weighted| {
            let mut sums = vec![0.0; width];
            weighted.into_iter().for_each(|(latents, weight)| add(&mut sums, latents, weight));
            sums.into_iter().map(|sum| sum.min(1.0) as f32)
        };
        Ok((0..data.rows()).flat_map(|row| average(inference.posterior(row, &mut random))).collect())
    }

    /// The posterior mean of each new row's latent bits under the current codes, rows × codes.
    /// It is exact for up to 12 codes, and sampled beyond.
    pub fn infer(&self, data: &Dataset) -> Result<Vec<f32>> {
        self.average_over_latents(data, self.chain.rates.len(), |sums, latents, weight| {
            ones_of_word(latents).for_each(|code| sums[code] += weight);
        })
    }

    /// The posterior mean of p(x = 1) for new rows, missing cells included, rows × columns.
    pub fn restore(&self, data: &Dataset) -> Result<Vec<f32>> {
        let decoder = Decoder::new(&self.chain.layer.codes, self.chain.layer.lambda);
        self.average_over_latents(data, data.columns(), |sums, latents, weight| {
            decoder.add_to(sums, latents, weight)
        })
    }

    /// Draws independent rows under the current codes, λ and rates. The fit is not disturbed.
    pub fn generate(&self, rows: usize, seed: u32) -> Result<Generated> {
        check_shape(rows, self.data.columns())?;
        let mut random = Random::new(seed, stream::GENERATION);
        let mut layer = self.chain.layer.clone();
        let mut draw =
            || self.rates().iter().rfold(0, |latents, &rate| latents << 1 | u64::from(random.chance(rate)));
        layer.latents = (0..rows).map(|_| draw()).collect();
        let probabilities = posterior::mean_reconstruction(&[Sample::of(&layer)], 0..rows);
        Ok(Generated::draw(
            posterior::latent_values(&layer.latents, layer.codes.count),
            probabilities,
            rows,
            &mut random,
        ))
    }
}
