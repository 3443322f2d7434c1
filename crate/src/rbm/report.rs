//! What the RBM reports.

use crate::model::Complexity;
use serde::Serialize;

/// One phase of the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "RbmPhase"))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// Nothing has been done yet.
    Start,
    /// The hidden units respond to the next mini-batch.
    Positive,
    /// The machine's own chains take some block Gibbs steps.
    Negative,
    /// The parameters move towards the data and away from the chains.
    Update,
    /// A hidden unit is added.
    Grow,
    /// The fit had already ended.
    Done,
}

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "RbmStep"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Step {
    /// The phase just carried out.
    #[cfg_attr(feature = "typescript", tsify(type = "RbmPhase"))]
    pub phase: Phase,
    /// Whether the fit has ended.
    pub done: bool,
    /// How many steps have been taken.
    pub step: u32,
    /// The number of hidden units so far.
    pub features: usize,
    /// How many passes over the data are complete.
    pub epochs: u32,
    /// How many mini-batches of the pass under way are complete.
    pub batches: usize,
}

/// How well a machine describes some rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "RbmLikelihood"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Likelihood {
    /// The mean of log p(x), in nats per row.
    pub marginal: f64,
    /// False if log Z was estimated, or missing cells were handled by a mean-field bound.
    pub exact: bool,
    /// log Z.
    pub log_partition: f64,
    /// The standard error of an estimated log Z, and 0 for an exact one.
    pub standard_error: f64,
    /// False if the annealing was too short for this machine. The marginal is then too high, and may even be positive. Raise `annealingSteps`.
    pub reliable: bool,
    /// The number of parameters, and BIC.
    #[serde(flatten)]
    pub complexity: Complexity,
}
