//! The parts of a step that a helper can do. A job holds all that it needs, so a helper keeps nothing
//! from one to the next.

use super::counts::{Block, Counts};
use super::regression::{FittedBlock, Regression, Solver};
use super::scores::RowScore;
use super::steps::{Fast, score_rows};
use super::wire::{Reader, Writer};
use crate::hfm::settings::{HfmSettings, MAX_EXACT_LIMIT};
use crate::hfm::steps::{Batch, Estimate, Move, Steps};
use crate::numerics::crc::CRC32;
use crate::numerics::pacing::without_pauses;
use crate::numerics::state::{State, level};
use crate::settings::Settings;
use crate::{Error, Result};

/// Something that can do part of a step elsewhere, such as a thread or a web worker.
pub trait Helper {
    /// Has [`help`] called on the job, and gives its reply. The work must start at once,
    /// without waiting to be polled. If there is no reply, the caller does the job itself.
    fn ask(&self, job: Vec<u8>) -> impl Future<Output = Option<Vec<u8>>>;
}

/// For work that has only one core.
pub const NO_HELPERS: &[std::convert::Infallible] = &[];

impl Helper for std::convert::Infallible {
    async fn ask(&self, _: Vec<u8>) -> Option<Vec<u8>> {
        None
    }
}

/// What to do with some rows. The numbers name them in a job.
#[derive(Clone, Copy, PartialEq)]
pub enum RowTask {
    Climb = 1,
    Best = 2,
    Score = 3,
}

/// The number of an M-step's job.
const NEWTON: u32 = 4;

/// One row's result: its number, a state and two figures. A move has its gain, and a score its joint and marginal.
pub type RowResult = (usize, State, [f64; 2]);

fn are_within(states: &[State], features: usize) -> bool {
    level(states.iter().fold(0, |all, state| all | state)) <= features
}

impl RowTask {
    pub async fn run(self, now: Estimate<'_>) -> Vec<RowResult> {
        let of_move = |Move { row, to, gain }| (row, to, [gain, 0.0]);
        let of_score = |(row, RowScore { state, joint, marginal })| (row, state, [joint, marginal]);
        match self {
            Self::Climb => Fast.climb(now).await.into_iter().map(of_move).collect(),
            Self::Best => Fast.best_states(now).await.into_iter().map(of_move).collect(),
            Self::Score => score_rows(now.batch).await.into_iter().enumerate().map(of_score).collect(),
        }
    }

    pub fn job(self, now: Estimate) -> Vec<u8> {
        let Batch { data, parameters, prior, accuracy, .. } = now.batch;
        let job = Writer::default()
            .list(&[self as u32])
            .list(&[u32::from(accuracy.lists_states), accuracy.beam as u32]);
        job.list(&[prior.g()]).parameters(parameters).data(data).list(now.states).0
    }

    fn reply(self, mut job: Reader) -> Option<Writer> {
        let ([lists_states, beam], [g]) = (job.array::<u32, 2>()?, job.array()?);
        let (parameters, data, states) = (&job.parameters()?, &job.data()?, &job.list()?);
        let (settings, features) = (&HfmSettings { beam, g, ..Default::default() }, parameters.features());
        let has_states = self == Self::Score || (states.len() == data.rows() && are_within(states, features));
        let can_list = lists_states == 0 || features <= MAX_EXACT_LIMIT as usize;
        (settings.check().is_ok() && has_states && can_list && parameters.columns() == data.columns())
            .then_some(())?;
        let mut batch = Batch::new(data, parameters, settings);
        batch.accuracy.lists_states = lists_states != 0;
        let results = without_pauses(self.run(batch.with_states(states)));
        let (rows, states, figures): (Vec<u32>, Vec<State>, Vec<[f64; 2]>) =
            results.into_iter().map(|(row, state, figures)| (row as u32, state, figures)).collect();
        Some(Writer::default().list(&rows).list(&states).list(&figures))
    }

    /// Reads the reply to the job for this batch.
    pub fn results(self, reply: &[u8], batch: Batch) -> Option<Vec<RowResult>> {
        let mut reply = Reader(reply);
        let (rows, states, figures) = (reply.list::<u32>()?, reply.list()?, reply.list::<[f64; 2]>()?);
        let makes_sense = [states.len(), figures.len()] == [rows.len(); 2]
            && (self != Self::Score || rows.len() == batch.data.rows())
            && rows.iter().all(|&row| (row as usize) < batch.data.rows())
            && are_within(&states, batch.parameters.features())
            && figures.as_flattened().iter().all(|figure| figure.is_finite());
        let results = rows.into_iter().zip(states).zip(figures);
        makes_sense.then(|| results.map(|((row, state), figures)| (row as usize, state, figures)).collect())
    }
}

impl Regression<'_> {
    /// The job of fitting some blocks of columns by Newton's method. No cell may be missing.
    pub fn job(&self, blocks: impl Iterator<Item = usize>) -> Vec<u8> {
        let (states, rows): (Vec<State>, Vec<f64>) = self.counts.groups.iter().copied().unzip();
        let job =
            Writer::default().list(&[NEWTON]).list(&blocks.map(|block| block as u32).collect::<Vec<_>>());
        let job =
            job.list(&[self.ridge, self.tolerance, self.counts.rows as f64]).parameters(self.parameters);
        job.list(&states).list(&rows).list(&self.counts.ones).0
    }

    fn reply(mut job: Reader) -> Option<Writer> {
        let (blocks, [ridge, tolerance, all_rows]) = (job.list::<u32>()?, job.array::<f64, 3>()?);
        let (parameters, states, rows, ones) = (&job.parameters()?, job.list()?, job.list()?, job.list()?);
        let makes_sense = are_within(&states, parameters.features())
            && (1..=rows.len()).contains(&states.len())
            && ones.len() == (parameters.features() + 1) * parameters.columns();
        let counts = Counts::complete(states.into_iter().zip(rows).collect(), ones, all_rows as usize);
        let regression = Regression { counts, parameters, ridge, tolerance };
        let blocks = blocks.into_iter().map(|block| block as usize);
        (makes_sense && blocks.clone().all(|block| block < regression.blocks())).then_some(())?;
        let write = |reply: Writer, block: &FittedBlock| {
            reply.list(&block.theta).list(&[block.log_likelihood, f64::from(block.converged)])
        };
        Some(
            without_pauses(regression.fit_blocks(blocks, Solver::Newton))
                .iter()
                .fold(Writer::default(), write),
        )
    }

    /// Reads the reply to a job of so many blocks.
    pub fn results(&self, reply: &[u8], blocks: usize) -> Option<Vec<FittedBlock>> {
        let mut reply = Reader(reply);
        let block = |_| {
            let (theta, [log_likelihood, converged]) = (reply.list::<Block>()?, reply.array::<f64, 2>()?);
            let makes_sense = theta.len() == self.parameters.features() + 1
                && log_likelihood.is_finite()
                && theta.as_flattened().iter().all(|values| values.is_finite().all());
            makes_sense.then_some(FittedBlock { theta, log_likelihood, converged: converged == 1.0 })
        };
        (0..blocks).map(block).collect()
    }
}

/// What a reply ends with. It covers the job and the reply, so that neither a damaged reply nor a late one to an
/// earlier job is taken.
fn seal(of_job: u32, reply: &[u8]) -> [u8; 4] {
    (of_job ^ CRC32.checksum(reply)).to_le_bytes()
}

/// Starts a job.
pub fn ask(helper: &impl Helper, job: Vec<u8>) -> impl Future<Output = Option<Vec<u8>>> {
    let (checksum, reply) = (CRC32.checksum(&job), helper.ask(job));
    async move {
        let sealed = reply.await?;
        let (reply, stated) = sealed.split_last_chunk()?;
        (seal(checksum, reply) == *stated).then(|| reply.to_vec())
    }
}

/// Does a job that was given to a `Helper`, and returns the reply.
pub fn help(job: &[u8]) -> Result<Vec<u8>> {
    let (checksum, mut job) = (CRC32.checksum(job), Reader(job));
    let reply = job.array().and_then(|[kind]: [u32; 1]| {
        match [RowTask::Climb, RowTask::Best, RowTask::Score].into_iter().find(|&task| task as u32 == kind) {
            Some(task) => task.reply(job),
            None => Regression::reply(job).filter(|_| kind == NEWTON),
        }
    });
    let remedy = "Pass on the bytes that the helper was given, to the same release of Hidden Bits.";
    let reply = reply.ok_or_else(|| Error::Data(format!("This is not a helper's job. {remedy}")))?;
    Ok([&reply.0[..], &seal(checksum, &reply.0)].concat())
}
