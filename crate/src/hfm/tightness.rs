//! How much a searched likelihood falls short, measured on a sample of rows.

use super::em::Hfm;
use super::fast::{self, RowScore};
use super::report::Tightness;
use super::steps::{Accuracy, Batch};
use crate::Result;
use crate::data::Dataset;
use crate::numerics::pacing::without_pauses;

const ROWS: usize = 100;
/// Up to this many features, the reference tries every state. Beyond it, it is a search with this beam.
const REFERENCE_EXACT_LIMIT: usize = 18;
const REFERENCE_BEAM: u32 = 1024;
/// Two states whose log-probabilities are this close count as equally good.
const TIE: f64 = 1e-3;

impl Hfm {
    /// How tight the bounds of the search in [`Self::likelihood`] are, on up to 100 of the rows. Gives nothing if
    /// that likelihood is exact.
    pub fn tightness(&self, data: &Dataset) -> Result<Option<Tightness>> {
        let sample = data.sample(ROWS, self.settings.seed)?.matched_to(&self.data)?;
        let batch = self.batch(&sample);
        if batch.accuracy.lists_states {
            return Ok(None);
        }
        let lists_states = batch.parameters.features() <= REFERENCE_EXACT_LIMIT;
        let accuracy = Accuracy { lists_states, beam: REFERENCE_BEAM as usize, ..batch.accuracy };
        let reference = Batch { accuracy, ..batch };
        let [found, better] = [batch, reference].map(|batch| without_pauses(fast::score_rows(batch)));
        let mean = |of_row: fn(&RowScore, &RowScore) -> f64| {
            found.iter().zip(&better).map(|(found, better)| of_row(found, better)).sum::<f64>()
                / found.len() as f64
        };
        Ok(Some(Tightness {
            rows: found.len(),
            beam: (!lists_states).then_some(REFERENCE_BEAM),
            best_found: mean(|found, better| f64::from(found.joint > better.joint - TIE)),
            joint_gap: mean(|found, better| (better.joint - found.joint).max(0.0)),
            marginal_gap: mean(|found, better| (better.marginal - found.marginal).max(0.0)),
        }))
    }
}
