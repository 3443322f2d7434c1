//! The heavy work of a phase, as a value that the CPU or a GPU can carry out.

use super::batch::{Batch, RowScore};
use super::counts::Counts;
use super::enumeration::Enumeration;
use super::m_step::Regression;
use super::{HfmSettings, Parameters, State, at_once, climb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Each row's best state from scratch, with its scores if the batch asks for the marginal.
    Best,
    /// Better states, by single flips from the present ones.
    Climb,
    /// The M-step, by Newton's method.
    Newton,
    /// The M-step, by one pass of mini-batches.
    Epoch,
    /// The present states, dealt out again.
    Assign,
}

#[derive(Clone)]
pub(crate) struct Task<'a> {
    pub kind: Kind,
    pub batch: Batch<'a>,
    pub settings: &'a HfmSettings,
    pub states: &'a [State],
    /// For an epoch or an assignment, the rows in a random order.
    pub order: Vec<usize>,
    /// The targets of [`Counts`], if they are known.
    pub targets: Option<&'a [f64]>,
}

pub(crate) struct Fitted {
    pub parameters: Parameters,
    /// The mean of log p(x | s).
    pub conditional: f64,
    pub converged: bool,
    pub targets: Option<Vec<f64>>,
}

pub(crate) enum Outcome {
    /// With the table that found them, which also scores them cheaply.
    States(Vec<State>, Option<Enumeration>),
    Scores(Vec<RowScore>),
    Fitted(Fitted),
    /// With what they add to Σ log p(x | s).
    Assigned(Vec<State>, f64),
}

impl Outcome {
    pub fn into_states(self) -> Vec<State> {
        match self {
            Self::States(states, _) | Self::Assigned(states, _) => states,
            Self::Scores(scores) => scores.iter().map(|score| score.state).collect(),
            Self::Fitted(_) => Vec::new(),
        }
    }
}

impl<'a> Task<'a> {
    pub fn best(batch: Batch<'a>, settings: &'a HfmSettings) -> Self {
        Self { kind: Kind::Best, batch, settings, states: &[], order: Vec::new(), targets: None }
    }

    /// On the CPU.
    pub fn run(&self) -> Outcome {
        let Self { batch, settings, states, .. } = *self;
        let Batch { data, parameters, .. } = batch;
        match self.kind {
            Kind::Best if batch.with_marginal || !batch.is_exact(settings) || data.missing().is_some() => {
                Outcome::Scores(batch.run(settings))
            }
            Kind::Best => {
                let enumeration = Enumeration::new(&batch);
                Outcome::States(enumeration.best_states(data.rows()), Some(enumeration))
            }
            Kind::Climb => Outcome::States(climb::climb_rows(&batch, states), None),
            Kind::Newton => {
                let counts = Counts::of_states(data, states, parameters.features(), self.targets);
                let mut parameters = parameters.clone();
                let (total, converged) =
                    Regression { data, counts: &counts, ridge: settings.ridge }.newton(&mut parameters);
                // Only sums of bits stay exact as they are updated.
                let targets = data.bits_by_column().map(|_| counts.targets);
                Outcome::Fitted(Fitted {
                    parameters,
                    conditional: total / data.rows() as f64,
                    converged,
                    targets,
                })
            }
            Kind::Epoch => {
                let parameters = at_once::epoch(self);
                let conditional = parameters.mean_log_conditional(data, states);
                Outcome::Fitted(Fitted { parameters, conditional, converged: true, targets: None })
            }
            Kind::Assign => at_once::assign(self),
        }
    }
}
