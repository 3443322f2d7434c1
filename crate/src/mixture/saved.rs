//! Saving and loading a mixture, and checking that a loaded state makes sense.

use super::em::{Mixture, Scored};
use super::equations::Theta;
use super::report::Phase;
use super::settings::MixtureSettings;
use crate::Result;
use crate::data::Dataset;
use crate::format::v1::mixture as v1;
use crate::format::{self, MAX_STEPS, Stored, require, stored};
use crate::numerics::pacing::without_pauses;

/// The model's name in files.
const NAME: &str = "mixture";

stored!(enum Phase as v1::Phase { Start, EStep, MStep, Restart, Choose, Done });
stored!(struct Theta as v1::Parameters { pi: shares, mu: probabilities });

impl Mixture {
    /// The model as bytes, for [`Self::load`]. The data set is not among them.
    pub fn save(&self) -> Vec<u8> {
        let state = v1::State {
            present: self.present.theta.to_v1(),
            of_e_step: self.q.theta.to_v1(),
            best: self.best.to_v1(),
            objective_after_last_round: self.objective_after_last_round,
            random: self.random.to_v1(),
            last: self.last.to_v1(),
            next: self.next.to_v1(),
            steps: self.steps,
            run: self.run,
            changed: self.changed,
        };
        format::write(NAME, &self.data, &self.settings, &state)
    }

    /// Loads what [`Self::save`] returned. `data` must be the data set that it was fitted to.
    pub fn load(file: &[u8], data: &Dataset) -> Result<Self> {
        let (settings, saved): (MixtureSettings, v1::State) = format::read(NAME, file, data)?;
        let checked = |saved| {
            let theta = Theta::from_v1(saved)?;
            require(is_valid(&theta, settings.classes as usize, data.columns())).map(|()| theta)
        };
        let model = Self {
            data: data.clone(),
            present: without_pauses(Scored::new(data, checked(saved.present)?, &settings)),
            q: without_pauses(Scored::new(data, checked(saved.of_e_step)?, &settings)),
            best: saved
                .best
                .map(|(theta, objective)| checked(theta).map(|theta| (theta, objective)))
                .transpose()?,
            settings,
            objective_after_last_round: saved.objective_after_last_round,
            random: Stored::from_v1(saved.random)?,
            last: Stored::from_v1(saved.last)?,
            next: Stored::from_v1(saved.next)?,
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
