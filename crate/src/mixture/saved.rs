//! Saving and loading a mixture, and checking that a loaded state makes sense.

use super::em::Mixture;
use super::equations::Theta;
use super::report::Phase;
use super::settings::MixtureSettings;
use crate::Result;
use crate::data::Dataset;
use crate::format::schema::mixture as schema;
use crate::format::{self, MAX_STEPS, Stored, require, stored};

/// The model's name in files.
const NAME: &str = "mixture";

stored!(enum Phase as schema::Phase { Start, EStep, MStep, Extrapolate, Restart, Choose, Done });
stored!(struct Theta as schema::Parameters { pi: shares, mu: probabilities });

impl Mixture {
    /// The model as bytes, for [`Self::load`]. The data set is not among them.
    pub fn save(&self) -> Vec<u8> {
        let state = schema::State {
            present: self.present.theta.to_schema(),
            of_e_step: self.q.theta.to_schema(),
            best: self.best.to_schema(),
            objective_after_last_round: self.objective_after_last_round,
            gains: self.gains.to_schema(),
            trail: self.trail.to_schema(),
            random: self.random.to_schema(),
            last: self.last.to_schema(),
            next: self.next.to_schema(),
            steps: self.steps,
            run: self.run,
            changed: self.changed,
        };
        format::write(NAME, &self.data, &self.settings, &state)
    }

    /// Loads what [`Self::save`] returned. `data` must be the data set that it was fitted to.
    pub fn load(file: &[u8], data: &Dataset) -> Result<Self> {
        let (settings, saved, ref data): (MixtureSettings, schema::State, _) =
            format::read(NAME, file, data)?;
        let checked = |saved| {
            let theta = Theta::from_schema(saved)?;
            require(is_valid(&theta, settings.classes as usize, data.columns())).map(|()| theta)
        };
        let model = Self {
            data: data.clone(),
            present: checked(saved.present)?.into(),
            q: checked(saved.of_e_step)?.into(),
            best: saved
                .best
                .map(|(theta, objective)| checked(theta).map(|theta| (theta, objective)))
                .transpose()?,
            trail: saved.trail.into_iter().map(checked).collect::<Result<_>>()?,
            settings,
            objective_after_last_round: saved.objective_after_last_round,
            gains: Stored::from_schema(saved.gains)?,
            random: Stored::from_schema(saved.random)?,
            last: Stored::from_schema(saved.last)?,
            next: Stored::from_schema(saved.next)?,
            steps: saved.steps,
            run: saved.run,
            changed: saved.changed,
        };
        require(model.next != Phase::Start && model.steps.max(model.run) < MAX_STEPS)?;
        Ok(model)
    }
}

fn is_valid(Theta { pi, mu }: &Theta, classes: usize, columns: usize) -> bool {
    (pi.len(), mu.len()) == (classes, classes)
        && pi.iter().all(|&share| share > 0.0)
        && (pi.iter().sum::<f64>() - 1.0).abs() < 1e-9
        && mu.iter().all(|mu_k| mu_k.len() == columns && mu_k.iter().all(|&p| p > 0.0 && p < 1.0))
}
