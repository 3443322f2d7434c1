//! What the HFM reports.

use crate::model::Complexity;
use serde::Serialize;

/// One phase of the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "HfmPhase"))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// Nothing has been done yet.
    Start,
    /// A feature is added with zero weights and switched on for some rows.
    Grow,
    /// The weights are fitted to the states.
    MStep,
    /// Each row takes its best state or, under soft EM, its posterior. Under Monte Carlo EM, the rows of a mini-batch redraw their bits.
    EStep,
    /// The drawn states are permuted among the rows.
    Assign,
    /// Features are complemented or swapped to suit the prior.
    Relabel,
    /// The fit had already ended.
    Done,
}

/// What a step did. Likelihoods are in nats per row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "HfmStep"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Step {
    /// The phase just carried out.
    #[cfg_attr(feature = "typescript", tsify(type = "HfmPhase"))]
    pub phase: Phase,
    /// Whether the fit has ended.
    pub done: bool,
    /// How many steps have been taken.
    pub step: u32,
    /// The number of features so far.
    pub features: usize,
    /// Whether EM has converged at this number of features.
    pub converged: bool,
    /// The rows that changed state or, after relabelling, the moves made.
    pub changed: usize,
    /// The mean of log p(x, s) at the rows' current states, or over their posteriors. Under Monte Carlo EM, each row counts as it was at its latest visit.
    pub joint: f64,
    /// The mean entropy of the rows' posteriors under soft EM, that of their sweeps under Monte Carlo EM, and otherwise 0.
    pub entropy: f64,
    /// The term of the Gaussian prior on the weights, without its constant.
    pub penalty: f64,
    /// `joint + entropy + penalty`. Only a new feature, a mini-batch M-step or a Gibbs sweep can lower it.
    pub objective: f64,
    /// Whether the E-step finds the optimum, rather than searching or working in blocks.
    pub exact: bool,
}

/// How well a model describes some rows, in nats per row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Likelihood {
    /// The mean of log p(x, s) at each row's best state (eq. 23).
    pub joint: f64,
    /// The mean of log p(x), summed over states (eq. 16).
    pub marginal: f64,
    /// The standard error of `marginal`, if it was estimated by annealed importance sampling.
    pub standard_error: Option<f64>,
    /// False when states were searched for. `joint` is then a lower bound, and so is a `marginal` that has no standard error.
    pub exact: bool,
    /// The number of parameters, and BIC.
    #[serde(flatten)]
    pub complexity: Complexity,
}

/// How a search for states compares with a far more thorough one, on a sample of rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Tightness {
    /// How many rows were compared.
    pub rows: usize,
    /// The beam of the thorough search, or none if it tried every state. With a beam, the true gaps may be larger.
    pub beam: Option<u32>,
    /// The share of rows for which the usual search found as good a state.
    pub best_found: f64,
    /// How far the joint likelihood falls short, in nats per row.
    pub joint_gap: f64,
    /// How far the marginal likelihood falls short, in nats per row.
    pub marginal_gap: f64,
}

/// How the training rows fill the states, against the prior (eqs. 24 and 25).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Occupancy {
    /// The number of distinct states in use.
    pub states: usize,
    /// The entropy of the shares q(s), in nats.
    pub entropy: f64,
    /// KL(q‖p) in nats (Fig. 4).
    pub divergence: f64,
    /// The share of rows at each level, from 0 to n.
    pub levels: Vec<f64>,
}

/// Rows of one data set, as another model sees them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Translation {
    /// The chance of each of the other model's cells, rows × its columns.
    pub probabilities: Vec<f32>,
    /// Whether every state was summed over. Otherwise each row's best state stands in for the sum.
    pub exact: bool,
}
