//! Changing a machine between two steps, keeping what has been learned.

use super::report::Phase;
use super::settings::RbmSettings;
use super::training::Rbm;
use crate::Result;
use crate::numerics::state::MAX_FEATURES;
use crate::settings::{Value, check_update, integer};

impl Rbm {
    /// The settings that [`Self::update`] can change.
    pub const LIVE: &[&str] = &["features", "learningRate", "gibbsSteps", "epochs"];

    /// Carries on under other settings. Further hidden units are added at once, unless the machine
    /// grows by itself. There can be no fewer than there are.
    pub fn update(&mut self, settings: RbmSettings) -> Result<()> {
        check_update(&self.settings, &settings, Self::LIVE)?;
        let present = self.network.hidden_bias.len() as u32;
        integer(present, MAX_FEATURES)
            .check("From here on, features", &Value::Number(settings.features.into()))?;
        let lacking = settings.features - present;
        self.next = match self.next {
            _ if lacking > 0 && settings.grow_every == 0 => self.grow(lacking),
            Phase::Grow | Phase::Done if lacking > 0 => Phase::Grow,
            Phase::Grow | Phase::Done if self.epochs_at_this_size < settings.epochs => Phase::Positive,
            Phase::Grow => Phase::Done,
            next => next,
        };
        self.settings = settings;
        Ok(())
    }

    /// Adds hidden units now, keeping what has been learned. The count of epochs at this size
    /// starts again, so a finished fit carries on.
    pub fn add_features(&mut self, count: u32) -> Result<()> {
        let present = self.network.hidden_bias.len() as u32;
        integer(0, MAX_FEATURES - present).check("count", &Value::Number(count.into()))?;
        self.settings.features = self.settings.features.max(present + count);
        self.next = self.grow(count);
        Ok(())
    }
}
