//! What the mixture reports.

use crate::model::Complexity;
use serde::Serialize;

/// One phase of the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "MixturePhase"))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// Nothing has been done yet.
    Start,
    /// Each row takes its responsibilities or, under hard EM, its best class.
    EStep,
    /// Each class takes the weighted mean of its rows.
    MStep,
    /// EM is creeping, so the parameters jump to where it is heading, if that raises the objective.
    Extrapolate,
    /// Another run begins, from a new random start.
    Restart,
    /// The best of the runs is taken.
    Choose,
    /// The fit had already ended.
    Done,
}

/// What a step did. Likelihoods are in nats per row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "MixtureStep"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Step {
    /// The phase just carried out.
    #[cfg_attr(feature = "typescript", tsify(type = "MixturePhase"))]
    pub phase: Phase,
    /// Whether the fit has ended.
    pub done: bool,
    /// How many steps have been taken.
    pub step: u32,
    /// Which run this is, counted from 1.
    pub run: u32,
    /// How many rows an E-step gave another best class.
    pub changed: usize,
    /// The mean of log p(x), which is exact.
    pub marginal: f64,
    /// The mean of the lower bound on it. A soft E-step makes the two equal.
    pub lower_bound: f64,
    /// The term of the pseudo-counts, which is never positive.
    pub penalty: f64,
    /// `lower_bound + penalty`. Only a restart can lower it.
    pub objective: f64,
}

/// How well a mixture describes some rows, in nats per row. Both figures are exact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "MixtureLikelihood"))]
#[non_exhaustive]
pub struct Likelihood {
    /// The mean of log p(x, k) in each row's best class.
    pub joint: f64,
    /// The mean of log p(x), summed over the classes.
    pub marginal: f64,
    /// The number of parameters, and BIC.
    #[serde(flatten)]
    pub complexity: Complexity,
}
