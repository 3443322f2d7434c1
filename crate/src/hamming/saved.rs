//! Saving and loading a Hamming Machine, and checking that a loaded state makes sense.

use super::chain::Chain;
use super::codes::{Codes, Column};
use super::equations::NoiseRates;
use super::layer::Layer;
use super::machine::Hamming;
use super::noise;
use super::posterior::{Sample, SampledLayer};
use super::problem::Problem;
use super::report::{Phase, Stage};
use super::schedule::Schedule;
use super::search::{Score, Search};
use super::settings::{HammingSettings, Kind, LAMBDA, Noise, RATES};
use super::tempering::Tempering;
use super::top_prior::TopPrior;
use crate::Result;
use crate::data::Dataset;
use crate::format::schema::hamming as schema;
use crate::format::{self, MAX_STEPS, Stored, damaged, require, stored};
use crate::numerics::bits::BitMatrix;

/// The model's name in files.
const NAME: &str = "hamming";

stored!(enum Kind as schema::Kind { Minimal, Sparse, Signed });
stored!(enum Phase as schema::Phase { Start, Latents, Joint, Codes, Lambda, Swap, Search, Done });
stored!(enum Stage as schema::Stage { WarmUp, Search, Reheating, FixedPoint, BurnIn, Sampling });
stored!(struct Column as schema::Column { plus: plus, minus: minus });
stored!(struct Codes as schema::Codes { kind: kind, count: count, columns: columns });
stored!(struct Layer as schema::Layer { codes: codes, latents: latents, lambda: lambda, noise: noise });
stored!(struct Chain as schema::Chain { layers: layers, top: top, inverse_temperature: inverse_temperature });
stored!(struct SampledLayer as schema::SampledLayer { codes: codes, lambda: lambda, noise: noise, users: users });
stored!(struct Sample as schema::Sample { layers: layers, log_likelihood: log_likelihood });
stored!(struct Tempering as schema::Tempering { hot: hot, swaps: swaps, rounds: rounds });
stored!(struct Score as schema::Score { value: value, exact: exact });
stored!(struct Search as schema::Search { best: best, idle_moves: idle_moves });
stored!(struct Schedule as schema::Schedule {
    stage: stage, layers: layers, remaining: remaining, rounds: rounds, last_progress: last_progress,
    best_fit: best_fit
});

impl Stored for NoiseRates {
    type Schema = (f64, f64);

    fn to_schema(&self) -> (f64, f64) {
        (self.background, self.hit)
    }

    fn from_schema((background, hit): (f64, f64)) -> Result<Self> {
        Ok(Self { background, hit })
    }
}

impl Stored for TopPrior {
    type Schema = schema::TopPrior;

    fn to_schema(&self) -> schema::TopPrior {
        match self.clone() {
            Self::Rates { rates, learned } => schema::TopPrior::Rates { rates, learned },
            Self::Hierarchical(prior) => schema::TopPrior::Hierarchical(prior.to_schema()),
        }
    }

    fn from_schema(saved: schema::TopPrior) -> Result<Self> {
        Ok(match saved {
            schema::TopPrior::Rates { rates, learned } => Self::Rates { rates, learned },
            schema::TopPrior::Hierarchical(prior) => Self::Hierarchical(Stored::from_schema(prior)?),
        })
    }
}

impl Stored for BitMatrix {
    type Schema = schema::BitMatrix;

    fn to_schema(&self) -> schema::BitMatrix {
        schema::BitMatrix { rows: self.rows(), columns: self.columns(), words: self.words().to_vec() }
    }

    fn from_schema(saved: schema::BitMatrix) -> Result<Self> {
        Self::from_words(saved.rows, saved.columns, saved.words).ok_or_else(damaged)
    }
}

impl Hamming {
    /// The machine as bytes, for [`Self::load`]. The data set is not among them.
    pub fn save(&self) -> Vec<u8> {
        let (stage, phase, layer) = self.last;
        let state = schema::State {
            chain: self.chain.to_schema(),
            samples: self.samples.to_schema(),
            tempering: self.tempering.to_schema(),
            random: self.random.to_schema(),
            search: self.search.to_schema(),
            schedule: self.schedule.to_schema(),
            cursor: self.cursor,
            last: (stage.to_schema(), phase.to_schema(), layer),
            changed: self.changed,
            steps: self.steps,
        };
        format::write(NAME, &self.data, self.settings(), &state)
    }

    /// Loads what [`Self::save`] returned. `data` must be the data set that it was fitted to.
    pub fn load(file: &[u8], data: &Dataset) -> Result<Self> {
        let (settings, saved, ref data): (HammingSettings, schema::State, _) =
            format::read(NAME, file, data)?;
        let (stage, phase, layer) = saved.last;
        let machine = Self {
            data: data.clone(),
            problem: Problem::new(data, settings)?.into(),
            chain: Stored::from_schema(saved.chain)?,
            samples: Stored::from_schema(saved.samples)?,
            tempering: Stored::from_schema(saved.tempering)?,
            random: Stored::from_schema(saved.random)?,
            search: Stored::from_schema(saved.search)?,
            schedule: Stored::from_schema(saved.schedule)?,
            cursor: saved.cursor,
            last: (Stored::from_schema(stage)?, Stored::from_schema(phase)?, layer),
            changed: saved.changed,
            steps: saved.steps,
            tally: Default::default(),
        };
        require(machine.is_valid())?;
        Ok(machine)
    }

    fn is_valid(&self) -> bool {
        let problem = &self.problem;
        is_valid_chain(&self.chain, problem)
            && is_valid_schedule(&self.schedule, problem, self.chain.layers.len())
            && self.samples.iter().all(|sample| is_valid_sample(sample, problem))
            && self
                .tempering
                .iter()
                .all(|hot| self.chain.is_complete(problem) && is_valid_tempering(hot, problem))
            && self.search.iter().all(|search| search.idle_moves < MAX_STEPS)
            && self.steps < MAX_STEPS
            && self.cursor < self.sites_of_next_phase()
    }

    fn sites_of_next_phase(&self) -> usize {
        match self.schedule.next() {
            _ if self.schedule.stage == Stage::FixedPoint => 1,
            (Phase::Latents, layer) => self.chain.layers[layer].latent_sites(),
            (Phase::Codes, layer) => self.chain.layers[layer].code_sites(),
            _ => 1,
        }
    }
}

/// Whether some codes and λ could be those of the given layer.
fn are_valid_parameters(codes: &Codes, lambda: f64, layer: usize, problem: &Problem) -> bool {
    let (kind, count) = (problem.settings.kind, problem.widths[layer]);
    let columns = layer.checked_sub(1).map_or(problem.visible.columns(), |beneath| problem.widths[beneath]);
    let is_valid = |column: &Column| {
        column.plus & column.minus == 0
            && (column.plus | column.minus) <= u64::MAX >> (64 - count)
            && (0..count).all(|code| kind.values().contains(&column.get(code)))
    };
    (codes.kind, codes.count, codes.columns.len()) == (kind, count, columns)
        && codes.columns.iter().all(is_valid)
        && (LAMBDA.0..=LAMBDA.1).contains(&lambda)
}

/// Whether a layer has noise rates just if the settings give it some, and they are in order.
fn is_valid_noise(noise: Option<&[NoiseRates]>, layer: usize, problem: &Problem) -> bool {
    let is_wanted = noise::IS_BUILT && layer == 0 && problem.settings.noise == Noise::PerColumn;
    noise.map_or(!is_wanted, |rates| is_wanted && noise::are_valid(rates, problem.visible.columns()))
}

fn is_valid_top_prior(top: &TopPrior, codes: usize) -> bool {
    match top {
        TopPrior::Rates { rates, .. } => {
            rates.len() == codes && rates.iter().all(|rate| (RATES.0..=RATES.1).contains(rate))
        }
        TopPrior::Hierarchical(prior) => prior.features() == codes,
    }
}

fn is_valid_chain(chain: &Chain, problem: &Problem) -> bool {
    let is_valid = |(index, Layer { codes, latents, lambda, noise }): (usize, &Layer)| {
        are_valid_parameters(codes, *lambda, index, problem)
            && is_valid_noise(noise.as_deref(), index, problem)
            && latents.len() == problem.visible.rows()
            && latents.iter().all(|&row| row <= u64::MAX >> (64 - codes.count))
    };
    (1..=problem.widths.len()).contains(&chain.layers.len())
        && chain.layers.iter().enumerate().all(is_valid)
        && is_valid_top_prior(&chain.top, problem.widths[chain.layers.len() - 1])
        && (1e-4..=1.0).contains(&chain.inverse_temperature)
}

fn is_valid_sample(sample: &Sample, problem: &Problem) -> bool {
    let is_valid = |(index, SampledLayer { codes, lambda, noise, users }): (usize, &SampledLayer)| {
        are_valid_parameters(codes, *lambda, index, problem)
            && is_valid_noise(noise.as_deref(), index, problem)
            && (users.rows(), users.columns()) == (codes.count, problem.visible.rows())
    };
    sample.layers.len() == problem.widths.len() && sample.layers.iter().enumerate().all(is_valid)
}

fn is_valid_tempering(Tempering { hot, swaps, rounds }: &Tempering, problem: &Problem) -> bool {
    hot.len() == swaps.len()
        && hot.iter().all(|chain| is_valid_chain(chain, problem) && chain.is_complete(problem))
        && *rounds < MAX_STEPS
        && swaps.iter().all(|swaps| swaps <= rounds)
}

/// Whether a fit with `layers_on` layers can be at this place in its schedule.
fn is_valid_schedule(schedule: &Schedule, problem: &Problem, layers_on: usize) -> bool {
    let adding_layers = matches!(schedule.stage, Stage::WarmUp | Stage::Search);
    let whole_round = || Schedule::new(schedule.stage, &problem.settings, schedule.layers).remaining;
    (1..=layers_on).contains(&schedule.layers)
        && (adding_layers || schedule.layers == problem.widths.len())
        && whole_round().starts_with(&schedule.remaining)
        && schedule.rounds < MAX_STEPS
        && schedule.last_progress <= schedule.rounds + 1
}
