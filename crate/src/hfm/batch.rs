//! A likelihood batch: the best state of every row under fixed parameters.

use super::{HfmSettings, Parameters, Prior, State, exact, search};
use crate::data::Dataset;
use serde::Serialize;

/// Some rows under some parameters.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub data: &'a Dataset,
    pub parameters: &'a Parameters,
    pub prior: Prior,
    /// Without it, a row's `marginal` only repeats its `joint`.
    pub with_marginal: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RowScore {
    pub state: State,
    pub joint: f64,
    pub marginal: f64,
}

/// How well a model describes some rows, in nats per row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Likelihood {
    /// The mean of log p(x, s) at each row's best state (eq. 23).
    pub joint: f64,
    /// The mean of log p(x), summed over states (eq. 16).
    pub marginal: f64,
    /// False when states were searched for. Both figures are then lower bounds.
    pub exact: bool,
}

impl Likelihood {
    pub(crate) fn from_scores(scores: &[RowScore], exact: bool) -> Self {
        let mean = |pick: fn(&RowScore) -> f64| scores.iter().map(pick).sum::<f64>() / scores.len() as f64;
        Self { joint: mean(|score| score.joint), marginal: mean(|score| score.marginal), exact }
    }
}

impl Batch<'_> {
    pub fn is_exact(&self, settings: &HfmSettings) -> bool {
        self.parameters.features() <= settings.exact_limit as usize
    }

    pub fn run(&self, settings: &HfmSettings) -> Vec<RowScore> {
        if self.is_exact(settings) {
            exact::score_rows(self)
        } else {
            search::score_rows(self, settings.beam as usize)
        }
    }
}
