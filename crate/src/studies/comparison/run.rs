//! Carrying out a comparison's trials, and its report.

use super::family::{Family, Named};
use super::race::{Candidate, Race};
use crate::Result;
use crate::data::Dataset;
use crate::error::refuse;
use crate::format::ModelName;
use crate::settings::Value;
use crate::studies::trial::{FoldSettings, Folds, Trial};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One candidate on one fold. It holds all that another copy of the comparison needs to run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct TrialId {
    /// The place of the family in the comparison's list.
    pub family: usize,
    /// The number of classes, features or codes.
    pub size: u32,
    /// The fold, counted from 0.
    pub fold: usize,
}

/// How one size of one family has done. Scores are in nats per hidden cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(hashmap_as_object))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CandidateScore {
    /// The family's name, such as "means", "mixture", "soft-em" or "minimal".
    pub family: String,
    /// Its model.
    #[cfg_attr(feature = "typescript", tsify(type = "ModelName"))]
    pub model: ModelName,
    /// The number of classes, features or codes.
    pub size: u32,
    /// The settings with which to fit it to the whole table.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, SettingValue>"))]
    pub settings: BTreeMap<String, Value>,
    /// How many numbers it learns.
    pub parameters: usize,
    /// On how many folds it has been scored.
    pub folds: usize,
    /// The leader's score plus `difference`, so that candidates with different folds can be set side by side.
    pub score: f64,
    /// Its score less the leader's, on the folds that both have been scored on.
    pub difference: f64,
    /// The standard error of that difference.
    pub standard_error: f64,
    /// Whether it is too far behind to be given more folds.
    pub dropped: bool,
}

/// Where a comparison stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct ComparisonStep {
    /// Whether the winner is final.
    pub done: bool,
    /// How many rows are compared on.
    pub rows: usize,
    /// Into how many folds they are split.
    pub folds: usize,
    /// The candidates that have been scored so far.
    pub candidates: Vec<CandidateScore>,
    /// The one with the fewest parameters among those within a standard error of the highest score. The columns' means may be 2.5 behind.
    pub best: Option<CandidateScore>,
}

/// Scores models of several families and sizes by their guesses for the same hidden cells.
///
/// [`Self::fit`] runs the trials one after another. To run them in parallel, give each of [`Self::pending`] to
/// [`Self::start_trial`] of an equal comparison elsewhere, and its scores to [`Self::record`] of this one.
///
/// ```
/// use hidden_bits::data::synthetic::{Pattern, SyntheticSettings, generate};
/// use hidden_bits::studies::{Comparison, Family};
/// use hidden_bits::ModelName;
///
/// let bars = generate(&SyntheticSettings::default().pattern(Pattern::Bars).rows(100).seed(1))?.data.flipped(0.05, 1)?;
/// let families = vec![Family::means(), Family::new(ModelName::Hamming, Vec::new(), &bars)?];
/// let mut comparison = Comparison::of_families(&bars, families, &Default::default())?;
/// assert_eq!(comparison.fit()?.best.map(|best| best.size), Some(7));
/// comparison.best()?.fit();
/// # Ok::<(), hidden_bits::Error>(())
/// ```
pub struct Comparison {
    data: Dataset,
    folds: Folds,
    race: Race,
    under_way: Option<(TrialId, Trial)>,
}

impl Comparison {
    /// Compares the given families.
    pub fn of_families(data: &Dataset, families: Vec<Family>, settings: &FoldSettings) -> Result<Self> {
        if families.is_empty() {
            return refuse("There is nothing to compare. Give at least one family of models.");
        }
        let folds = Folds::new(data, settings)?;
        let race = Race::new(families, &folds.data, folds.count);
        Ok(Self { data: data.clone(), folds, race, under_way: None })
    }

    /// The whole table.
    pub fn data(&self) -> &Dataset {
        &self.data
    }

    /// The rows that are compared on: the whole table, or a sample of a large one. A comparison of these
    /// alone, with the same settings, has the same folds.
    pub fn sample(&self) -> &Dataset {
        &self.folds.data
    }

    /// The trials that can run now, in any order. There are none once the comparison has ended.
    pub fn pending(&self) -> Vec<TrialId> {
        let id = |&(candidate, fold): &(usize, usize)| {
            let Candidate { family, size, .. } = self.race.candidates[candidate];
            TrialId { family, size, fold }
        };
        self.race.pending.iter().map(id).collect()
    }

    /// Begins a trial, which changes nothing here.
    pub fn start_trial(&self, TrialId { family, size, fold }: TrialId) -> Result<Trial> {
        match self.race.families.get(family) {
            Some(family) if fold < self.folds.count => {
                self.folds.trial(fold, |rows| family.start_trial(size, rows))
            }
            _ => refuse("That trial belongs to another comparison. Give both the same data and options."),
        }
    }

    /// Takes the scores of a pending trial.
    pub fn record(&mut self, trial: TrialId, scores: &[f64]) -> Result<()> {
        let Some(place) = self.pending().iter().position(|&pending| pending == trial) else {
            return refuse("That trial is not pending. Record each pending trial once.");
        };
        let rows = self.folds.rows_in(trial.fold);
        if scores.len() != rows || !scores.iter().all(|score| (-1e12..=0.0).contains(score)) {
            return refuse(format!(
                "The trial needs {rows} log probabilities. Give the scores that it ended with."
            ));
        }
        self.under_way.take_if(|(under_way, _)| *under_way == trial);
        self.race.record(self.race.pending[place], scores.to_vec());
        Ok(())
    }

    /// Takes a step of the first pending trial. Returns whether the comparison has ended.
    pub fn step(&mut self) -> Result<bool> {
        let (id, mut trial) = match self.under_way.take() {
            Some(under_way) => under_way,
            None => match self.pending().first() {
                Some(&id) => (id, self.start_trial(id)?),
                None => return Ok(true),
            },
        };
        match trial.step()? {
            true => self.record(id, trial.scores())?,
            false => self.under_way = Some((id, trial)),
        }
        Ok(self.race.pending.is_empty())
    }

    /// Steps to the end.
    pub fn fit(&mut self) -> Result<ComparisonStep> {
        while !self.step()? {}
        Ok(self.status())
    }

    /// The model and the settings of the best candidate so far.
    pub(crate) fn winner(&self) -> Result<(ModelName, Named)> {
        let Some(best) = self.status().best else {
            return refuse("No candidate has been scored yet. Fit the comparison first.");
        };
        Ok((best.model, best.settings.into_iter().collect()))
    }

    /// The scores so far, and the best candidate among them.
    pub fn status(&self) -> ComparisonStep {
        let (race, leader) = (&self.race, self.race.leader());
        let report = |candidate: &Candidate| {
            let (leader, score) = leader.filter(|_| candidate.folds_done() > 0)?;
            let (family, lead) = (&race.families[candidate.family], candidate.lead_over(leader));
            Some(CandidateScore {
                family: family.name.clone(),
                model: family.model,
                size: candidate.size,
                settings: family.settings_of(candidate.size, self.data.rows()).into_iter().collect(),
                parameters: candidate.parameters,
                folds: candidate.folds_done(),
                score: score + lead.mean,
                difference: lead.mean,
                standard_error: lead.standard_error,
                dropped: race.is_hopeless(candidate, leader),
            })
        };
        ComparisonStep {
            done: race.pending.is_empty(),
            rows: self.folds.data.rows(),
            folds: self.folds.count,
            candidates: race.candidates.iter().filter_map(report).collect(),
            best: race.winner().and_then(|winner| report(&race.candidates[winner])),
        }
    }
}
