//! Choosing a number of codes or features, by how well each size guesses some hidden cells.

use crate::Result;
use crate::data::Dataset;
use crate::error::refuse;
use crate::model::Model;
use crate::numerics::math::argmax;
use serde::Serialize;

/// How well one size guessed the hidden cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SizeScore {
    /// The number of codes or features.
    pub size: u32,
    /// The mean log probability of a held-out cell, in nats.
    pub log_score: f64,
    /// The share of held-out cells on the wrong side of ½.
    pub error_rate: f64,
}

/// Where a choice of size stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SizeStep {
    /// Whether every size has been scored.
    pub done: bool,
    /// The sizes scored so far.
    pub scores: Vec<SizeScore>,
    /// The one with the highest log score.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(type = "number | undefined"))]
    pub best: Option<u32>,
}

/// Hides some cells, and scores each size by its guesses for them.
///
/// [`Self::fit`] fits the models itself. A caller that steps them elsewhere, such as on a GPU, fits
/// [`Self::next_size`] to [`Self::kept`] and gives the reconstruction to [`Self::record`].
///
/// ```
/// use hidden_bits::data::synthetic::{Pattern, SyntheticSettings, generate};
/// use hidden_bits::hamming::{Hamming, HammingSettings};
/// use hidden_bits::studies::SizeSelection;
///
/// let bars = generate(&SyntheticSettings { pattern: Pattern::Bars, rows: 100, seed: 1 })?.data;
/// let mut selection = SizeSelection::new(&bars, &[2, 7], 0.1, 1)?;
/// let machine = |data: &_, codes| Hamming::new(data, HammingSettings { codes, ..Default::default() });
/// assert_eq!(selection.fit(machine)?.best, Some(7));
/// # Ok::<(), hidden_bits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SizeSelection {
    sizes: Vec<u32>,
    kept: Dataset,
    held_out: Dataset,
    scores: Vec<SizeScore>,
}

impl SizeSelection {
    /// Holds out a share of the cells.
    pub fn new(data: &Dataset, sizes: &[u32], share: f64, seed: u32) -> Result<Self> {
        let (kept, held_out) = data.split_cells(share, seed)?;
        if [&kept, &held_out].iter().any(|part| part.missing_cells() == data.rows() * data.columns()) {
            return refuse(
                "That share leaves no cells to fit, or none to score. Give one between 0 and 1, or more rows.",
            );
        }
        Ok(Self { sizes: sizes.to_vec(), kept, held_out, scores: Vec::new() })
    }

    /// The data without the hidden cells.
    pub fn kept(&self) -> &Dataset {
        &self.kept
    }

    /// The size to fit next, if any is left.
    pub fn next_size(&self) -> Option<u32> {
        self.sizes.get(self.scores.len()).copied()
    }

    /// Scores the next size, given its model's p(x = 1) for every cell.
    pub fn record(&mut self, reconstruction: &[f32]) -> Result<()> {
        let Some(size) = self.next_size() else {
            return refuse("Every size has been scored. Make a new selection.");
        };
        let (log_score, error_rate) =
            (self.held_out.log_score(reconstruction)?, self.held_out.error_rate(reconstruction)?);
        self.scores.push(SizeScore { size, log_score, error_rate });
        Ok(())
    }

    /// Fits and scores each size that is left. `make(data, size)` makes the model of one size.
    pub fn fit<M: Model>(&mut self, mut make: impl FnMut(&Dataset, u32) -> Result<M>) -> Result<SizeStep> {
        while let Some(size) = self.next_size() {
            let mut model = make(&self.kept, size)?;
            model.fit();
            self.record(&model.reconstruction(0..self.kept.rows())?)?;
        }
        Ok(self.status())
    }

    /// The scores so far, and the best size among them.
    pub fn status(&self) -> SizeStep {
        let best = argmax(&self.scores, |score| score.log_score).map(|score| score.size);
        SizeStep { done: self.next_size().is_none(), scores: self.scores.clone(), best }
    }
}
