//! How hard EM works at each number of features (ours).
//!
//! Each new feature stirs up the earlier ones, so much of what is gained by polishing an early size is
//! soon lost. A long fit therefore only roughs out the sizes before its last. And since starting every row
//! from scratch costs as much as twenty rounds of flips, it first asks a sample of rows whether that would pay.
//!
//! Both are judged against the fit's "noise", parameters / (2 × rows): about what the luck of the sample
//! costs on new rows, in nats each. The more rows there are, the smaller the gains that are worth having.
//! The constants were tuned on handwritten digits.

use super::candidate::MIN_GAIN;
use super::settings::{Growth, HfmSettings, MAX_EXACT_LIMIT, Method};
use super::steps::{Batch, Estimate, FEW_FEATURES, Steps};

/// At a rough size the tolerance is the setting times (noise / SMALL_NOISE)², from 1 up to MAX_LOOSENESS.
const SMALL_NOISE: f64 = 0.008;
const MAX_LOOSENESS: f64 = 20.0;
/// Starting from scratch must gain the setting times this, times √noise at a rough size, or noise at the last.
const WORTHWHILE_WHEN_ROUGH: f64 = 700.0;
const WORTHWHILE_AT_LAST: f64 = 200.0;
/// One row in this many is asked, if that makes at least so many rows.
const SAMPLE_STRIDE: usize = 16;
const MIN_SAMPLE: usize = 250;

pub(super) struct Effort {
    /// The settings for this size. They differ from the fit's in `tolerance` and `exact_limit`.
    pub settings: HfmSettings,
    /// Whether rows climb from their last states for as long as that helps, before they start from scratch.
    pub climbs: bool,
    /// What starting from scratch must then gain, in nats per row. Without a figure it is always done.
    pub worthwhile: Option<f64>,
}

impl Effort {
    pub fn new(batch: Batch) -> Self {
        let (given, features) = (batch.settings, batch.parameters.features());
        let is_long = given.features as usize > FEW_FEATURES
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
            && (!batch.is_exact() || (is_rough && listing > batch.climbing_work() as f64));
        // Beyond the exact limit, trying every state can still be quicker than a search.
        let lists = batch.is_exact()
            || (features <= MAX_EXACT_LIMIT as usize
                && listing < batch.searching_work(given.beam as usize) as f64);
        let (tolerance, exact_limit) = (looseness * given.tolerance, if lists { features as u32 } else { 0 });
        Self {
            settings: HfmSettings { tolerance, exact_limit, ..given.clone() },
            climbs,
            worthwhile: (is_long && climbs).then(|| worthwhile.max(looseness) * given.tolerance),
        }
    }

    /// The two starts of a new feature run side by side for at most this many rounds of EM. Where rounds are
    /// dear, the one that leads after a few is taken.
    pub fn trial_rounds(&self) -> u32 {
        if self.worthwhile.is_some() { 3 } else { 12 }
    }

    /// Whether it would pay to start every row from scratch. Each `turn` asks other rows.
    pub async fn pays(&self, now: Estimate<'_>, turn: usize, steps: &mut impl Steps) -> bool {
        let Some(worthwhile) = self.worthwhile else { return true };
        let stride = (now.states.len() / MIN_SAMPLE).clamp(1, SAMPLE_STRIDE);
        let rows: Vec<usize> = (turn % stride..now.states.len()).step_by(stride).collect();
        let Ok(data) = &now.batch.data.select(&rows) else { return true };
        let (batch, states) =
            (Batch { data, ..now.batch }, &Vec::from_iter(rows.iter().map(|&row| now.states[row])));
        let moves = steps.best_states(Estimate { batch, states, expectations: None, ones: None }).await;
        moves.iter().map(|proposal| proposal.gain).filter(|&gain| gain > MIN_GAIN).sum::<f64>()
            > worthwhile * rows.len() as f64
    }
}
