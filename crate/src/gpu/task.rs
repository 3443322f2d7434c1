//! One of the HFM's heavy steps as a value, so that it can be sized, recorded and checked.

use crate::hamming::Tally;
use crate::hfm::fast::{self, Fast, RowScore};
use crate::hfm::steps::{Assignment, Batch, Estimate, Fitted, Steps};
use crate::numerics::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Each row's best state, from scratch.
    Best,
    /// Better states, by flips from the present ones.
    Climb,
    /// The M-step, by Newton's method.
    Newton,
    /// The M-step, by one pass of mini-batches.
    Epoch,
    /// The present states, permuted among the rows.
    Assign,
}

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub kind: Kind,
    pub now: Estimate<'a>,
    /// For an epoch or an assignment, the rows in a random order.
    pub order: &'a [usize],
    /// For the best states, whether each row's marginal likelihood is wanted too.
    pub with_marginal: bool,
}

/// The result of any batch.
pub enum Outcome {
    States(Vec<State>),
    Scores(Vec<RowScore>),
    Fitted(Fitted),
    Assigned(Assignment),
    Tally(Tally),
}

impl<'a> Task<'a> {
    pub fn new(kind: Kind, now: Estimate<'a>) -> Self {
        Self { kind, now, order: &[], with_marginal: false }
    }

    /// The best states of rows that have none yet.
    pub fn score(batch: Batch<'a>, with_marginal: bool) -> Self {
        let now = batch.with_states(&[]);
        Self { with_marginal, ..Self::new(Kind::Best, now) }
    }

    pub async fn run_on_cpu(self) -> Outcome {
        let Self { now, order, .. } = self;
        match self.kind {
            Kind::Best if self.with_marginal => Outcome::Scores(fast::score_rows(now.batch).await),
            Kind::Best => Outcome::States(fast::best_states(now.batch).await),
            Kind::Climb => Outcome::States(fast::climb_rows(now.batch, now.states).await),
            Kind::Newton => Outcome::Fitted(Fast.newton(now).await),
            Kind::Epoch => Outcome::Fitted(Fast.epoch(now, order).await),
            Kind::Assign => Outcome::Assigned(Fast.assign(now, order).await),
        }
    }
}

impl Outcome {
    pub fn states(self) -> Option<Vec<State>> {
        match self {
            Self::States(states) | Self::Assigned(Assignment { states, .. }) => Some(states),
            Self::Scores(scores) => Some(scores.iter().map(|score| score.state).collect()),
            Self::Fitted(_) | Self::Tally(_) => None,
        }
    }

    pub fn scores(self) -> Option<Vec<RowScore>> {
        if let Self::Scores(scores) = self { Some(scores) } else { None }
    }

    pub fn fitted(self) -> Option<Fitted> {
        if let Self::Fitted(fitted) = self { Some(fitted) } else { None }
    }

    pub fn assignment(self) -> Option<Assignment> {
        if let Self::Assigned(assignment) = self { Some(assignment) } else { None }
    }

    pub fn tally(self) -> Option<Tally> {
        if let Self::Tally(tally) = self { Some(tally) } else { None }
    }
}
