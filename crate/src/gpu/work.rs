//! The batches that can run on either side: what each costs, and whether two results agree.

use super::plan::{WIDEST_BEAM, assignment_words};
use super::resident::words_of;
use crate::Dataset;
use crate::hamming::{Tally, TallyTask};
use crate::hfm::at_once;
use crate::hfm::task::{Kind, Outcome, Task};
use serde::Serialize;

/// A shader loops over the columns for each feature of a state.
const MAX_COLUMNS: usize = 2048;
/// What every device can bind, and so the most that is ever kept there or read back.
pub const MAX_BYTES: usize = 1 << 27;

/// A kind of heavy batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Workload {
    /// The exact E-step.
    Exact,
    /// The same, with cells missing.
    Missing,
    /// The E-step's search from scratch, beyond enumeration.
    Search,
    /// The E-step by single flips.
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
    /// Tasks of one kind, on one data set.
    Hfm(&'a [Task<'a>]),
    Hamming(&'a TallyTask),
}

pub enum Done {
    Hfm(Vec<Outcome>),
    Hamming(Tally),
}

impl<'a> Work<'a> {
    pub fn data(self) -> &'a Dataset {
        match self {
            Self::Hfm(tasks) => tasks[0].batch.data,
            Self::Hamming(task) => &task.data,
        }
    }

    pub fn workload(self) -> Workload {
        let Self::Hfm([task, ..]) = self else { return Workload::Hamming };
        match task.kind {
            Kind::Best if !task.batch.is_exact(task.settings) => Workload::Search,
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
        let Self::Hfm(tasks @ [task, ..]) = self else { return rows * (columns + 200.0) };
        let features = task.batch.parameters.features();
        let (terms, states) = (features as f64 + 1.0, libm::exp2(features as f64));
        let one = match self.workload() {
            Workload::Exact | Workload::Missing => states * (rows + self.data().missing_cells() as f64),
            Workload::Search => rows * columns * terms * (terms + 50.0),
            Workload::Newton => rows.min(states) * columns * terms * 5.0,
            Workload::Assignment => rows * terms * at_once::block_size(task) as f64,
            _ => rows * columns * terms * 2.0,
        };
        one * tasks.len() as f64
    }

    pub fn has_shader(self) -> bool {
        let (data, fits) = (self.data(), |words: usize| words <= MAX_BYTES / 4);
        let suits = |task: &Task| match self.workload() {
            Workload::Search => task.settings.beam <= WIDEST_BEAM,
            Workload::Assignment => {
                fits(assignment_words(task)) && fits(data.rows().saturating_mul(at_once::block_size(task)))
            }
            _ => true,
        };
        data.columns() <= MAX_COLUMNS
            && fits(words_of(data).len())
            && if let Self::Hfm(tasks) = self { tasks.iter().all(suits) } else { true }
    }

    /// On the CPU.
    pub fn run(self) -> Done {
        match self {
            Self::Hfm(tasks) => Done::Hfm(tasks.iter().map(Task::run).collect()),
            Self::Hamming(task) => Done::Hamming(task.run()),
        }
    }

    /// Log-likelihoods per row that say how good a result is: as it claims, and as the CPU scores it.
    pub fn merits(self, done: Done) -> Vec<f64> {
        let rows = self.data().rows() as f64;
        let of_outcome = |(task, outcome): (&Task, Outcome)| {
            let (data, parameters) = (task.batch.data, task.batch.parameters);
            let claimed = match &outcome {
                Outcome::Fitted(fitted) => {
                    return [fitted.conditional, fitted.parameters.mean_log_conditional(data, task.states)];
                }
                Outcome::Scores(scores) if task.batch.with_marginal => {
                    scores.iter().map(|score| score.marginal).sum()
                }
                Outcome::Assigned(_, gain) => *gain,
                _ => 0.0,
            };
            let states = outcome.into_states();
            [
                claimed / rows,
                parameters.mean_log_conditional(data, &states)
                    + task.batch.prior.mean_log_probability(&states),
            ]
        };
        match (self, done) {
            (Self::Hfm(tasks), Done::Hfm(outcomes)) => {
                tasks.iter().zip(outcomes).flat_map(of_outcome).collect()
            }
            (_, Done::Hamming(tally)) => vec![tally.log_likelihood(1.0) / rows, tally.wrong as f64 / rows],
            _ => vec![f64::NAN],
        }
    }

    /// How far two results lie apart, in nats per row.
    pub fn difference(self, first: Done, second: Done) -> f64 {
        self.merits(first)
            .iter()
            .zip(self.merits(second))
            .map(|(a, b)| (a - b).abs())
            .max_by(f64::total_cmp)
            .unwrap_or(f64::NAN)
    }
}
