//! Saving and loading a Hamming Machine, and checking that a loaded state makes sense.

use super::chain::Chain;
use super::codes::{Codes, Column};
use super::layer::Layer;
use super::machine::Hamming;
use super::posterior::{Sample, SampledLayer};
use super::problem::Problem;
use super::report::{Phase, Stage};
use super::schedule::Schedule;
use super::search::{Score, Search};
use super::settings::{HammingSettings, Kind, LAMBDA};
use super::tempering::Tempering;
use super::top_prior::{RATES, TopPrior};
use crate::Result;
use crate::data::Dataset;
use crate::format::v1::hamming as v1;
use crate::format::{self, MAX_STEPS, Stored, damaged, require, stored};
use crate::numerics::bits::BitMatrix;

/// The model's name in files.
const NAME: &str = "hamming";

stored!(enum Kind as v1::Kind { Minimal, Sparse, Signed });
stored!(enum Phase as v1::Phase { Start, Latents, Joint, Codes, Lambda, Swap, Search, Done });
stored!(enum Stage as v1::Stage { WarmUp, Search, Reheating, FixedPoint, BurnIn, Sampling });
stored!(struct Column as v1::Column { plus: plus, minus: minus });
stored!(struct Codes as v1::Codes { kind: kind, count: count, columns: columns });
stored!(struct Layer as v1::Layer { codes: codes, latents: latents, lambda: lambda });
stored!(struct Chain as v1::Chain { layers: layers, top: top, inverse_temperature: coolness });
stored!(struct SampledLayer as v1::SampledLayer { codes: codes, lambda: lambda, users: users });
stored!(struct Sample as v1::Sample { layers: layers, log_likelihood: log_likelihood });
stored!(struct Tempering as v1::Tempering { hot: hot, swaps: swaps, rounds: rounds });
stored!(struct Score as v1::Score { value: value, exact: exact });
stored!(struct Search as v1::Search { best: best, idle_moves: idle_moves });
stored!(struct Schedule as v1::Schedule {
    stage: stage, layers: layers, remaining: remaining, rounds: rounds, last_progress: last_progress,
    best_fit: best_fit
});

impl Stored for TopPrior {
    type V1 = v1::TopPrior;

    fn to_v1(&self) -> v1::TopPrior {
        match self.clone() {
            Self::Rates { rates, learned } => v1::TopPrior::Rates { rates, learned },
            Self::Hierarchical(prior) => v1::TopPrior::Hierarchical(prior.to_v1()),
        }
    }

    fn from_v1(saved: v1::TopPrior) -> Result<Self> {
        Ok(match saved {
            v1::TopPrior::Rates { rates, learned } => Self::Rates { rates, learned },
            v1::TopPrior::Hierarchical(prior) => Self::Hierarchical(Stored::from_v1(prior)?),
        })
    }
}

impl Stored for BitMatrix {
    type V1 = v1::BitMatrix;

    fn to_v1(&self) -> v1::BitMatrix {
        v1::BitMatrix { rows: self.rows(), columns: self.columns(), words: self.words().to_vec() }
    }

    fn from_v1(saved: v1::BitMatrix) -> Result<Self> {
        Self::from_words(saved.rows, saved.columns, saved.words).ok_or_else(damaged)
    }
}

impl Hamming {
    /// The machine as bytes, for [`Self::load`]. The data set is not among them.
    pub fn save(&self) -> Vec<u8> {
        let (stage, phase, layer) = self.last;
        let state = v1::State {
            chain: self.chain.to_v1(),
            samples: self.samples.to_v1(),
            tempering: self.tempering.to_v1(),
            random: self.random.to_v1(),
            search: self.search.to_v1(),
            schedule: self.schedule.to_v1(),
            cursor: self.cursor,
            last: (stage.to_v1(), phase.to_v1(), layer),
            changed: self.changed,
            steps: self.steps,
        };
        format::write(NAME, &self.data, self.settings(), &state)
    }

    /// Loads what [`Self::save`] returned. `data` must be the data set that it was fitted to.
    pub fn load(file: &[u8], data: &Dataset) -> Result<Self> {
        let (settings, saved): (HammingSettings, v1::State) = format::read(NAME, file, data)?;
        let (stage, phase, layer) = saved.last;
        let machine = Self {
            data: data.clone(),
            problem: Problem::new(data, settings)?.into(),
            chain: Stored::from_v1(saved.chain)?,
            samples: Stored::from_v1(saved.samples)?,
            tempering: Stored::from_v1(saved.tempering)?,
            random: Stored::from_v1(saved.random)?,
            search: Stored::from_v1(saved.search)?,
            schedule: Stored::from_v1(saved.schedule)?,
            cursor: saved.cursor,
            last: (Stored::from_v1(stage)?, Stored::from_v1(phase)?, layer),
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

fn is_valid_top_prior(top: &TopPrior, codes: usize) -> bool {
    match top {
        TopPrior::Rates { rates, .. } => {
            rates.len() == codes && rates.iter().all(|rate| (RATES.0..=RATES.1).contains(rate))
        }
        TopPrior::Hierarchical(prior) => prior.features() == codes,
    }
}

fn is_valid_chain(chain: &Chain, problem: &Problem) -> bool {
    let is_valid = |(index, Layer { codes, latents, lambda }): (usize, &Layer)| {
        are_valid_parameters(codes, *lambda, index, problem)
            && latents.len() == problem.visible.rows()
            && latents.iter().all(|&row| row <= u64::MAX >> (64 - codes.count))
    };
    (1..=problem.widths.len()).contains(&chain.layers.len())
        && chain.layers.iter().enumerate().all(is_valid)
        && is_valid_top_prior(&chain.top, problem.widths[chain.layers.len() - 1])
        && (1e-4..=1.0).contains(&chain.inverse_temperature)
}

fn is_valid_sample(sample: &Sample, problem: &Problem) -> bool {
    let is_valid = |(index, SampledLayer { codes, lambda, users }): (usize, &SampledLayer)| {
        are_valid_parameters(codes, *lambda, index, problem)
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
