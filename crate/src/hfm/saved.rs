//! Saving and loading an HFM, and checking that a loaded state makes sense.

use super::candidate::{Candidate, Progress};
use super::em::Hfm;
use super::report::Phase;
use super::settings::{HfmSettings, Method};
use super::steps::Expectations;
use crate::Result;
use crate::data::Dataset;
use crate::format::schema::hfm as schema;
use crate::format::{self, MAX_STEPS, Stored, require, stored};
use crate::numerics::state::level;

/// The model's name in files.
const NAME: &str = "hfm";

stored!(enum Phase as schema::Phase { Start, Grow, MStep, EStep, Assign, Relabel, Done });
stored!(enum Progress as schema::Progress { Improving, Stalled, Converged });
stored!(struct Expectations as schema::Expectations {
    rows_in: occupancy, absent: absent, ones: targets, entropy: entropy, marginal: marginal, best: best
});
stored!(struct Candidate as schema::Candidate {
    parameters: parameters, states: states, expectations: expectations, prior: prior, progress: progress,
    changed: changed, log_likelihood: conditional, log_prior: log_prior, penalty: penalty,
    objective_after_last_round: objective_after_last_round, gains: gains; ones
});

impl Hfm {
    /// The model as bytes, for [`Self::load`]. The data set is not among them.
    pub fn save(&self) -> Vec<u8> {
        let state = schema::State {
            candidates: self.candidates.to_schema(),
            monte_carlo: self.monte_carlo.to_schema(),
            random: self.random.to_schema(),
            last: self.last.to_schema(),
            next: self.next.to_schema(),
            steps: self.steps,
            rounds: self.rounds,
        };
        format::write(NAME, &self.data, &self.settings, &state)
    }

    /// Loads what [`Self::save`] returned. `data` must be the data set that it was fitted to.
    pub fn load(file: &[u8], data: &Dataset) -> Result<Self> {
        let (settings, saved, ref data): (HfmSettings, schema::State, _) = format::read(NAME, file, data)?;
        Self::check_settings(data, &settings)?;
        let model = Self {
            data: data.clone(),
            settings,
            candidates: Stored::from_schema(saved.candidates)?,
            monte_carlo: Stored::from_schema(saved.monte_carlo)?,
            random: Stored::from_schema(saved.random)?,
            last: Stored::from_schema(saved.last)?,
            next: Stored::from_schema(saved.next)?,
            steps: saved.steps,
            rounds: saved.rounds,
        };
        require(model.is_valid())?;
        Ok(model)
    }

    fn is_valid(&self) -> bool {
        (1..=2).contains(&self.candidates.len())
            && self.candidates.iter().all(|candidate| self.is_valid_candidate(candidate))
            && self.monte_carlo.is_some() == (self.settings.method == Method::MonteCarlo)
            && self.monte_carlo.as_ref().is_none_or(|own| {
                self.candidates.len() == 1 && own.is_valid(self.parameters(), &self.data, &self.settings)
            })
            && self.next != Phase::Start
            && (self.next != Phase::Assign || self.settings.method == Method::AllAtOnce)
            && self.steps.max(self.rounds) < MAX_STEPS
    }

    fn is_valid_candidate(&self, candidate: &Candidate) -> bool {
        let Candidate { parameters, states, prior, expectations, .. } = candidate;
        let (data, features) = (&self.data, parameters.features());
        features + usize::from(self.next == Phase::Grow) <= self.settings.features as usize
            && (parameters.columns(), states.len(), prior.features())
                == (data.columns(), data.rows(), features)
            && states.iter().all(|&state| level(state) <= features)
            && expectations.as_ref().is_none_or(|sums| self.are_valid_expectations(sums, features))
            && candidate.objective().is_finite()
    }

    fn are_valid_expectations(&self, sums: &Expectations, features: usize) -> bool {
        let columns = self.data.columns();
        let are_counts = |values: &[f64], length: usize| {
            values.len() == length && values.iter().all(|x| (0.0..1e9).contains(x))
        };
        self.settings.method == Method::Soft
            && are_counts(&sums.rows_in, 1 << features)
            && are_counts(&sums.absent, self.data.missing().map_or(0, |_| columns << features))
            && are_counts(&sums.ones, (features + 1) * columns)
    }
}
