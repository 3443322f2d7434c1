//! Changing settings between two steps, keeping what has been learned.

use super::candidate::Candidate;
use super::em::Hfm;
use super::report::Phase;
use super::settings::{HfmSettings, LatentPrior, Method};
use crate::Result;
use crate::model::Prior;
use crate::numerics::pacing::without_pauses;
use crate::numerics::state::MAX_FEATURES;
use crate::settings::{Value, check_update, integer};

impl Hfm {
    /// The settings that [`Self::update`] can change.
    pub const LIVE: &[&str] = &["features", "g", "ridge", "learnRidge", "rounds", "learningRate", "backend"];

    /// Carries on under other settings. A finished fit starts again from where it stands. There can
    /// be no fewer features than have been grown.
    pub fn update(&mut self, settings: HfmSettings) -> Result<()> {
        check_update(&self.settings, &settings, Self::LIVE)?;
        Self::check_settings(&self.data, &settings)?;
        let (grown, wanted) = (self.best().parameters.features(), settings.features as usize);
        integer(grown as u32, MAX_FEATURES).check("From here on, features", &Value::Number(wanted as f64))?;
        let old = std::mem::replace(&mut self.settings, settings);
        let settings = &self.settings;
        let rescored = (old.g, old.ridge) != (settings.g, settings.ridge);
        if rescored {
            self.candidates.iter_mut().for_each(|candidate| candidate.rescore(settings));
            self.sort_candidates();
        }
        if let Some(own) = &mut self.monte_carlo {
            let HfmSettings { g, latent_prior, ridge, learn_ridge, .. } = self.settings;
            let has_new_prior = old.g != g && latent_prior == LatentPrior::Hfm;
            if has_new_prior || wanted > grown || (old.ridge, old.learn_ridge) != (ridge, learn_ridge) {
                own.restart(&mut self.candidates[0], &self.settings, &mut self.random);
                (self.next, self.rounds) = (Phase::EStep, 0);
            }
        } else if self.settings.method == Method::AllAtOnce {
            if old.g != self.settings.g || wanted > grown {
                self.redraw_states();
            }
            if rescored || wanted > grown {
                (self.next, self.rounds) = (Phase::Assign, 0);
            } else if self.next == Phase::Done && self.rounds < self.settings.rounds {
                self.next = Phase::Assign;
            }
        } else if matches!(self.next, Phase::Grow | Phase::Done) {
            self.next = if rescored && grown > 0 { Phase::MStep } else { self.after_convergence() };
        }
        Ok(())
    }

    /// All at once, the states are a sample of the prior, so another prior needs another sample.
    fn redraw_states(&mut self) {
        let (features, mut parameters) = (self.settings.features as usize, self.best().parameters.clone());
        (parameters.features()..features).for_each(|_| parameters.add_feature());
        let states = Prior::unchecked(features, self.settings.g).draw(self.data.rows(), &mut self.random);
        self.candidates =
            vec![without_pauses(Candidate::new(&self.data, parameters, states, &self.settings))];
    }
}
