//! Scoring one model by its guesses for hidden cells. `trial.rs` defines the score.

use super::estimate::Estimate;
use super::fitting::fitting;
use super::fitting::{Refit, refit_of};
use super::trial::{FoldSettings, Folds, Trial, cells_per_row, sample_of};
use crate::Result;
use crate::data::Dataset;
use crate::model::Model;
use serde::Serialize;

/// Where an assessment stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct AssessmentStep {
    /// Whether every row has been scored.
    pub done: bool,
    /// How many rows have been scored so far.
    pub rows: usize,
    /// The mean log probability of a hidden cell of those rows, in nats.
    pub score: Option<Estimate>,
}

/// One model's score on rows that it has not seen. Two assessments with the same rows and settings hide the
/// same cells, so [`paired_difference`](super::paired_difference) can compare their [`Self::scores`].
///
/// ```
/// use hidden_bits::data::synthetic::{SyntheticSettings, generate};
/// use hidden_bits::mixture::{Mixture, MixtureSettings};
/// use hidden_bits::studies::{Assessment, paired_difference};
///
/// let data = generate(&SyntheticSettings::default().rows(100))?.data.flipped(0.1, 1)?;
/// let scores = |classes| {
///     let model = Mixture::new(&data, MixtureSettings::default().classes(classes))?;
///     let mut assessment = Assessment::cross_validated(&model, &Default::default())?;
///     assessment.fit().map(|_| assessment.scores().to_vec())
/// };
/// let gain = paired_difference(&scores(10)?, &scores(2)?)?;
/// assert!(gain.mean > 3.0 * gain.standard_error);
/// # Ok::<(), hidden_bits::Error>(())
/// ```
pub struct Assessment {
    /// The trial under way, and its fold.
    trial: Option<(Trial, usize)>,
    refits: Option<(Folds, Refit)>,
    scores: Vec<f64>,
}

impl Assessment {
    /// Scores a model as it stands, on other rows than its own.
    pub fn held_out<M: Model + 'static>(model: M, rows: &Dataset, settings: &FoldSettings) -> Result<Self> {
        let sample = sample_of(rows, settings)?;
        let mut rows = sample.matched_to(model.data())?;
        // A model that was fitted without questions must still guess whole ones.
        if rows.header().questions.is_empty() && rows.header().names == sample.header().names {
            rows = rows.with_questions(sample.header().questions.clone())?;
        }
        let trial = Trial::of_fitted(fitting(model), rows.clone(), cells_per_row(&rows), settings.seed);
        Ok(Self { trial: Some((trial, 0)), refits: None, scores: Vec::new() })
    }

    /// Scores a model's settings on its own rows, by fitting afresh without each fold of them.
    pub fn cross_validated<M: Model + 'static>(model: &M, settings: &FoldSettings) -> Result<Self> {
        let (folds, refit) = (Folds::new(model.data(), settings)?, refit_of(model));
        Ok(Self {
            trial: Some((folds.trial(0, |rows| refit(rows, None))?, 0)),
            refits: Some((folds, refit)),
            scores: Vec::new(),
        })
    }

    /// Takes a step of the trial under way. Returns whether the assessment has ended.
    pub fn step(&mut self) -> Result<bool> {
        if let Some((trial, fold)) = &mut self.trial
            && trial.step()?
        {
            self.scores.extend(trial.scores());
            let next = *fold + 1;
            self.trial = match &self.refits {
                Some((folds, refit)) if next < folds.count => {
                    Some((folds.trial(next, |rows| refit(rows, None))?, next))
                }
                _ => None,
            };
        }
        Ok(self.trial.is_none())
    }

    /// Steps to the end.
    pub fn fit(&mut self) -> Result<AssessmentStep> {
        while !self.step()? {}
        Ok(self.status())
    }

    /// One score for each row scored so far.
    pub fn scores(&self) -> &[f64] {
        &self.scores
    }

    /// The score so far.
    pub fn status(&self) -> AssessmentStep {
        let score = (!self.scores.is_empty()).then(|| Estimate::of(self.scores.iter().copied()));
        AssessmentStep { done: self.trial.is_none(), rows: self.scores.len(), score }
    }
}
