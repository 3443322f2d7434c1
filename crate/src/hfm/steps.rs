//! The E- and M-steps that EM is written on.
//!
//! They have two implementations: `fast/` works on vectors, and `gpu/` runs shaders. `properties.rs` tests
//! both against `textbook.rs`.

use super::prior::StatePrior;
use super::settings::HfmSettings;
use crate::data::Dataset;
use crate::model::Parameters;
use crate::model::state_costs::LogPrior;
use crate::numerics::state::State;

/// Each step reads the present estimate and returns a result. It changes nothing itself. They are
/// `async` so that they can wait for a GPU or a helper, and pause in long work.
pub(crate) trait Steps {
    /// The hard E-step: each row's best state (eq. 22). Unless the states are listed, it is the best
    /// that a search finds.
    async fn best_states(&mut self, now: Estimate<'_>) -> Vec<Move>;

    /// A cheaper hard E-step: better states, by a few flips from the present ones.
    async fn climb(&mut self, now: Estimate<'_>) -> Vec<Move>;

    /// The soft E-step: the sums over each row's posterior.
    async fn posteriors(&mut self, batch: Batch<'_>) -> Expectations;

    /// The E-step of section 3.4: the present states, permuted among the rows of each block of `order`.
    async fn assign(&mut self, now: Estimate<'_>, order: &[usize]) -> Assignment;

    /// The M-step by Newton's method.
    async fn newton(&mut self, now: Estimate<'_>) -> Fitted;

    /// A few iterations of the paper's M-step, by gradient ascent.
    async fn gradient_ascent(&mut self, now: Estimate<'_>) -> Fitted;

    /// The M-step of section 3.4: one pass of mini-batches, over the rows in the given order.
    async fn epoch(&mut self, now: Estimate<'_>, order: &[usize]) -> Fitted;
}

/// Section 2.3: gradient ascent ends when no entry of the mean gradient is larger than this.
pub const GRADIENT_TOLERANCE: f64 = 1e-3;
/// One step shows this many iterations of gradient ascent, so that its progress can be watched.
pub const GRADIENT_ITERATIONS: usize = 25;
/// With up to this many features every step is cheap, so each is done in full.
pub const FEW_FEATURES: usize = 8;
/// The tightest that [`Batch::newton_tolerance`] gets.
pub const NEWTON_TOLERANCE: f64 = 1e-8;
pub const MAX_NEWTON_ITERATIONS: usize = 60;

/// The rate of gradient ascent. The curvature is at most ¼ Σₛ Nₛ |v(s)|² + ridge, so a step of its
/// inverse cannot overshoot.
pub fn gradient_rate(rows_in: &[(State, f64)], ridge: f64) -> f64 {
    let squares: f64 = rows_in.iter().map(|&(state, rows)| f64::from(state.count_ones() + 1) * rows).sum();
    1.0 / (squares / 4.0 + ridge)
}

/// How thoroughly a step works. The settings give it, except where `effort.rs` decides otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Accuracy {
    /// Whether every state is tried. Otherwise a search shortlists `beam` states for each row.
    pub lists_states: bool,
    pub beam: usize,
    /// A gain of no more than this, in nats per row, is not worth having.
    pub tolerance: f64,
}

/// Some rows, and a model to score them with.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub data: &'a Dataset,
    pub parameters: &'a Parameters,
    pub prior: StatePrior<'a>,
    pub settings: &'a HfmSettings,
    pub accuracy: Accuracy,
}

impl<'a> Batch<'a> {
    pub fn new(data: &'a Dataset, parameters: &'a Parameters, settings: &'a HfmSettings) -> Self {
        let (features, beam, tolerance) = (parameters.features(), settings.beam as usize, settings.tolerance);
        let accuracy = Accuracy { lists_states: features <= settings.exact_limit as usize, beam, tolerance };
        Self { data, parameters, prior: StatePrior::hierarchical(features, settings.g), settings, accuracy }
    }

    pub fn log_prior(&self) -> impl LogPrior + use<'a> {
        let prior = self.prior;
        move |state, _| prior.log_probability(state)
    }

    /// The estimate that has each row in one of these states.
    pub fn with_states(self, states: &'a [State]) -> Estimate<'a> {
        Estimate { batch: self, states, expectations: None, ones: None }
    }

    /// Newton's method ends when it expects to gain less than this in a column, in nats per row. With
    /// many features its iterations are slow, and it need only be well within EM's own tolerance.
    pub fn newton_tolerance(&self) -> f64 {
        let share = self.accuracy.tolerance / (10 * self.data.columns()) as f64;
        if self.parameters.features() > FEW_FEATURES { share.max(NEWTON_TOLERANCE) } else { NEWTON_TOLERANCE }
    }

    /// About how many operations one row takes to try every state, with the row's share of the table of c(s).
    pub fn listing_work(&self) -> f64 {
        let (rows, columns) = (self.data.rows() as f64, self.data.columns() as f64);
        let missing = self.data.missing_cells() as f64 / rows;
        libm::exp2(self.parameters.features() as f64) * (0.35 + missing / 3.0 + 1.5 * columns / rows)
    }

    /// The same for a climb, which scores every flip about three times.
    pub fn climbing_work(&self) -> usize {
        (8 * self.parameters.features() + 40) * (self.parameters.width() + 4)
    }

    /// The same for a search from scratch.
    pub fn searching_work(&self) -> usize {
        self.climbing_work().saturating_mul(12 + self.accuracy.beam / 2)
    }
}

/// Where EM stands: the parameters θ, and each row's distribution Q over states.
#[derive(Clone, Copy)]
pub(crate) struct Estimate<'a> {
    pub batch: Batch<'a>,
    /// Under hard EM, Q puts all its weight on these.
    pub states: &'a [State],
    /// Under soft EM, the sums over Q, which the M-step uses in place of the states.
    pub expectations: Option<&'a Expectations>,
    /// Σ x v(s) over the rows, terms × columns, if it is already known.
    pub ones: Option<&'a [f64]>,
}

impl Estimate<'_> {
    pub fn with_accuracy(self, accuracy: Accuracy) -> Self {
        Self { batch: Batch { accuracy, ..self.batch }, ..self }
    }
}

/// A proposal to put a row in another state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub row: usize,
    pub to: State,
    /// What that adds to log p(x, s).
    pub gain: f64,
}

/// What the rows' posteriors add up to. A "term" is the bias, or one feature.
#[derive(Clone, Debug)]
pub(crate) struct Expectations {
    /// The expected number of rows in each state.
    pub rows_in: Vec<f64>,
    /// The expected number of those rows that lack each cell, columns × states. It is empty if no
    /// cell is missing.
    pub absent: Vec<f64>,
    /// Σ x E[v(s)] over the rows, terms × columns.
    pub ones: Vec<f64>,
    /// The mean entropy of a row's posterior.
    pub entropy: f64,
    /// The mean of log p(x).
    pub marginal: f64,
    /// Each row's most likely state.
    pub best: Vec<State>,
}

impl Expectations {
    pub fn zeros(data: &Dataset, features: usize) -> Self {
        Self {
            rows_in: vec![0.0; 1 << features],
            absent: vec![0.0; data.missing().map_or(0, |_| data.columns() << features)],
            ones: vec![0.0; (features + 1) * data.columns()],
            entropy: 0.0,
            marginal: 0.0,
            best: Vec::with_capacity(data.rows()),
        }
    }

    /// Every state, with its expected number of rows.
    pub fn weighted_states(&self) -> Vec<(State, f64)> {
        (0..).zip(self.rows_in.iter().copied()).collect()
    }
}

/// The result of permuting the states.
pub(crate) struct Assignment {
    pub states: Vec<State>,
    /// What that adds to Σ log p(x | s).
    pub gain: f64,
}

/// The result of an M-step.
pub(crate) struct Fitted {
    pub parameters: Parameters,
    /// The mean of log p(x | s) under them.
    pub log_likelihood: f64,
    pub converged: bool,
    /// [`Estimate::ones`], if it was worked out and is worth keeping.
    pub ones: Option<Vec<f64>>,
}
