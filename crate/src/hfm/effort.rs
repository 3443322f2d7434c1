//! How hard EM works at each number of features, and when it stops (ours). `em.rs` only asks.
//!
//! A new feature has two starts, which run side by side for a few rounds. The better one is kept.
//!
//! Each new feature changes the earlier ones, so much of what is gained by converging at an early size is
//! soon lost. A long fit therefore fits the sizes before its last only roughly. And since finding every row's
//! state from scratch costs as much as twenty rounds of flips, it first asks a sample of rows whether that would pay.
//!
//! Both are judged against the fit's "noise", parameters / (2 × rows): about what the luck of the sample
//! costs on new rows, in nats each. The more rows there are, the smaller the gains that are worth having.
//! The constants were tuned on handwritten digits.

use super::candidate::{Candidate, MIN_GAIN, Progress};
use super::settings::{Growth, MAX_EXACT_LIMIT, Method};
use super::steps::{Accuracy, Batch, Estimate, FEW_FEATURES, Steps};

/// A smaller table is quick to fit in full, and has the most to lose by a rough fit.
const MANY_CELLS: usize = 100_000;
/// At a rough size the tolerance is the setting times (noise / SMALL_NOISE)², from 1 up to MAX_LOOSENESS.
const SMALL_NOISE: f64 = 0.008;
const MAX_LOOSENESS: f64 = 20.0;
/// Starting from scratch must gain the setting times this, times √noise at a rough size, or noise at the last.
const WORTHWHILE_WHEN_ROUGH: f64 = 700.0;
const WORTHWHILE_AT_LAST: f64 = 200.0;
/// One row in this many is asked, if that makes at least so many rows.
const SAMPLE_STRIDE: usize = 16;
const MIN_SAMPLE: usize = 250;

/// The ways to improve a run's Q.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum EStep {
    Posteriors,
    BestStates,
    /// A few flips from each row's present state.
    Climb,
    /// None would gain enough to pay for itself.
    Skip,
}

pub(super) struct Effort {
    pub accuracy: Accuracy,
    /// Whether rows climb from their last states for as long as that helps, before they start from scratch.
    pub climbs: bool,
    /// What starting from scratch must then gain, in nats per row. Without a figure it is always done.
    worthwhile: Option<f64>,
    /// Whether the two starts of a new feature are both still running.
    is_on_trial: bool,
    /// Whether a run ends by the gain still to come. Soft EM creeps, so it does at its last size.
    looks_ahead: bool,
}

impl Effort {
    /// The effort for some runs, given the batch of the best.
    pub fn new(batch: Batch, runs: usize) -> Self {
        let (given, features) = (batch.settings, batch.parameters.features());
        let is_long = given.features as usize > FEW_FEATURES
            && batch.data.rows() * batch.data.columns() >= MANY_CELLS
            && given.growth == Growth::Residual
            && given.tolerance > 0.0;
        let is_rough = is_long && features < given.features as usize;
        let noise = ((features + 1) * batch.data.columns()) as f64 / (2 * batch.data.rows()) as f64;
        let (looseness, worthwhile) = match is_rough {
            true => (
                libm::pow(noise / SMALL_NOISE, 2.0).clamp(1.0, MAX_LOOSENESS),
                WORTHWHILE_WHEN_ROUGH * noise.sqrt(),
            ),
            false => (1.0, WORTHWHILE_AT_LAST * noise),
        };
        let listing = batch.listing_work();
        let climbs = given.method == Method::Hard
            && (!batch.accuracy.lists_states || (is_rough && listing > batch.climbing_work() as f64));
        // Beyond the exact limit, trying every state can still be quicker than a search.
        let lists_states = batch.accuracy.lists_states
            || (features <= MAX_EXACT_LIMIT as usize && listing < batch.searching_work() as f64);
        Self {
            accuracy: Accuracy { lists_states, tolerance: looseness * given.tolerance, ..batch.accuracy },
            climbs,
            worthwhile: (is_long && climbs).then(|| worthwhile.max(looseness) * given.tolerance),
            is_on_trial: runs > 1,
            looks_ahead: given.method == Method::Soft && features == given.features as usize,
        }
    }

    /// Whether a run takes part in the next E-step.
    pub fn is_active(&self, run: &Candidate) -> bool {
        match run.progress {
            Progress::Improving => true,
            // Where starting from scratch is rationed, it is kept for the run that wins the trial.
            Progress::Stalled => !self.is_on_trial || self.worthwhile.is_none(),
            Progress::Converged => false,
        }
    }

    /// Which E-step a run takes in this round.
    pub async fn e_step(
        &self,
        now: Estimate<'_>,
        progress: Progress,
        round: u32,
        steps: &mut impl Steps,
    ) -> EStep {
        match now.batch.settings.method {
            Method::Soft => EStep::Posteriors,
            _ if self.climbs && progress == Progress::Improving => EStep::Climb,
            _ if self.pays(now, round as usize, steps).await => EStep::BestStates,
            _ => EStep::Skip,
        }
    }

    /// Judges a run by what its latest round gained.
    pub fn judge(&self, run: &mut Candidate, taken: EStep) {
        let objective = run.objective();
        let gain = objective - std::mem::replace(&mut run.objective_after_last_round, objective);
        let is_improving = if self.looks_ahead {
            run.gains.push(gain);
            let parameters = (run.parameters.features() + 1) * run.parameters.columns();
            !run.gains.have_converged(self.accuracy.tolerance, parameters, run.states.len())
        } else {
            (taken == EStep::Posteriors || run.changed > 0) && gain > self.accuracy.tolerance
        };
        run.progress = match is_improving {
            true => Progress::Improving,
            false if taken == EStep::Climb => Progress::Stalled,
            false => Progress::Converged,
        };
    }

    /// Whether it is time to keep only the best run. Where rounds are slow, a trial is cut shorter.
    pub fn is_over(&self, runs: &[Candidate], rounds: u32) -> bool {
        let trial_rounds = if self.worthwhile.is_some() { 3 } else { 12 };
        !runs.iter().any(|run| self.is_active(run)) || (self.is_on_trial && rounds >= trial_rounds)
    }

    /// Whether it would pay to start every row from scratch. Each `turn` asks other rows.
    async fn pays(&self, now: Estimate<'_>, turn: usize, steps: &mut impl Steps) -> bool {
        let Some(worthwhile) = self.worthwhile else { return true };
        let stride = (now.states.len() / MIN_SAMPLE).clamp(1, SAMPLE_STRIDE);
        let rows: Vec<usize> = (turn % stride..now.states.len()).step_by(stride).collect();
        let Ok(data) = &now.batch.data.select(&rows) else { return true };
        let states = Vec::from_iter(rows.iter().map(|&row| now.states[row]));
        let moves = steps.best_states(Batch { data, ..now.batch }.with_states(&states)).await;
        moves.iter().map(|proposal| proposal.gain).filter(|&gain| gain > MIN_GAIN).sum::<f64>()
            > worthwhile * rows.len() as f64
    }
}
