//! The batches that can run on either side: what each costs, and whether two results agree.

use super::device::MAX_BYTES;
use super::plan::{MAX_BEAM, assignment_words};
use super::resident::words_of;
use super::task::{Kind, Outcome, Task};
use crate::Dataset;
use crate::hamming::TallyTask;
use crate::hfm::at_once;
use crate::hfm::steps::Batch;
use crate::model::Backend;
use crate::numerics::pacing::without_pauses;
use serde::Serialize;

/// Some shaders loop over every column for each feature, and drivers cut a long loop short.
const MAX_COLUMNS: usize = 2048;

/// A kind of heavy batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Workload {
    /// The exact E-step.
    Exact,
    /// The same, with cells missing.
    Missing,
    /// The E-step's search from scratch, beyond enumeration.
    Search,
    /// The E-step by flips.
    Climb,
    /// The M-step, by Newton's method.
    Newton,
    /// The M-step, by mini-batches.
    Epoch,
    /// An assignment. Only its costs are worked out on the GPU.
    Assignment,
    /// A Hamming Machine's likelihood.
    Hamming,
}

impl Workload {
    /// Every kind.
    pub const ALL: [Self; 8] = [
        Self::Exact,
        Self::Missing,
        Self::Search,
        Self::Climb,
        Self::Newton,
        Self::Epoch,
        Self::Assignment,
        Self::Hamming,
    ];
}

#[derive(Clone, Copy)]
pub enum Work<'a> {
    Hfm(Task<'a>),
    Hamming(&'a TallyTask),
}

impl<'a> Work<'a> {
    pub fn data(self) -> &'a Dataset {
        match self {
            Self::Hfm(task) => task.now.batch.data,
            Self::Hamming(task) => &task.data,
        }
    }

    /// Where the model's settings ask for it to run.
    pub fn backend(self) -> Backend {
        match self {
            Self::Hfm(task) => task.now.batch.settings.backend,
            Self::Hamming(task) => task.backend(),
        }
    }

    pub fn workload(self) -> Workload {
        let Self::Hfm(task) = self else { return Workload::Hamming };
        match task.kind {
            Kind::Best if !task.now.batch.accuracy.lists_states => Workload::Search,
            Kind::Best if self.data().missing().is_some() => Workload::Missing,
            Kind::Best => Workload::Exact,
            Kind::Climb => Workload::Climb,
            Kind::Newton => Workload::Newton,
            Kind::Epoch => Workload::Epoch,
            Kind::Assign => Workload::Assignment,
        }
    }

    /// Roughly how many additions it takes on the CPU.
    pub fn size(self) -> f64 {
        let (rows, columns) = (self.data().rows() as f64, self.data().columns() as f64);
        let Self::Hfm(task) = self else { return rows * (columns + 200.0) };
        let features = task.now.batch.parameters.features();
        let (terms, states) = (features as f64 + 1.0, libm::exp2(features as f64));
        match self.workload() {
            Workload::Exact | Workload::Missing => states * (rows + self.data().missing_cells() as f64),
            Workload::Search => rows * columns * terms * (terms + 50.0),
            Workload::Newton => rows.min(states) * columns * terms * 5.0,
            Workload::Assignment => rows * terms * at_once::block_size(task.now.batch) as f64,
            _ => rows * columns * terms * 2.0,
        }
    }

    /// Whether it is within the shaders' limits.
    pub fn has_shader(self) -> bool {
        let (data, fits) = (self.data(), |words: usize| words <= MAX_BYTES / 4);
        let suits = |batch: Batch| match self.workload() {
            Workload::Search => batch.accuracy.beam <= MAX_BEAM,
            Workload::Assignment => {
                fits(assignment_words(batch)) && fits(data.rows().saturating_mul(at_once::block_size(batch)))
            }
            _ => true,
        };
        data.columns() <= MAX_COLUMNS
            && fits(words_of(data).len())
            && match self {
                Self::Hfm(task) => suits(task.now.batch) && !task.now.batch.prior.is_learned(),
                Self::Hamming(task) => task.has_shader(),
            }
    }

    pub fn run_on_cpu(self) -> Outcome {
        match self {
            Self::Hfm(task) => without_pauses(task.run_on_cpu()),
            Self::Hamming(task) => Outcome::Tally(without_pauses(task.run())),
        }
    }

    /// Two figures per row by which results can be compared. For the HFM they are the log-likelihood
    /// that a result claims, and the one that the CPU finds for it.
    fn scores(self, outcome: Outcome) -> Option<[f64; 2]> {
        let rows = self.data().rows() as f64;
        let Self::Hfm(task) = self else {
            return outcome
                .tally()
                .map(|tally| [tally.log_likelihood(1.0) / rows, tally.wrong as f64 / rows]);
        };
        let Batch { data, parameters, prior, .. } = task.now.batch;
        let claimed = match &outcome {
            Outcome::Fitted(fitted) => {
                return Some([
                    fitted.log_likelihood,
                    without_pauses(fitted.parameters.mean_log_likelihood(data, task.now.states)),
                ]);
            }
            Outcome::Scores(scores) if task.with_marginal => scores.iter().map(|score| score.marginal).sum(),
            Outcome::Assigned(assignment) => assignment.gain,
            _ => 0.0,
        };
        let states = outcome.states()?;
        Some([
            claimed / rows,
            without_pauses(parameters.mean_log_likelihood(data, &states))
                + prior.levels.mean_log_probability(&states),
        ])
    }

    /// How far two results lie apart, in nats per row.
    pub fn difference(self, first: Outcome, second: Outcome) -> f64 {
        let Some((first, second)) = self.scores(first).zip(self.scores(second)) else { return f64::NAN };
        // Unlike `f64::max`, this ordering passes a NaN on.
        std::cmp::max_by((first[0] - second[0]).abs(), (first[1] - second[1]).abs(), f64::total_cmp)
    }
}
