//! The RBM as a [`Model`].

use super::report::Step;
use super::settings::RbmSettings;
use super::training::Rbm;
use crate::model::{Model, inherent_methods};

impl Model for Rbm {
    type Settings = RbmSettings;
    type Step = Step;

    const SIGN_IS_ARBITRARY: bool = true;

    inherent_methods!();

    fn share_done(&self) -> f64 {
        let RbmSettings { features, grow_every, epochs, .. } = self.settings;
        let growing = features.saturating_sub(self.network.hidden_bias.len() as u32) * grow_every;
        let left = (growing + epochs).saturating_sub(self.epochs_at_this_size).max(1);
        let done = f64::from(self.epochs) + self.batches as f64 / self.batches_per_epoch() as f64;
        done / (f64::from(self.epochs) + f64::from(left))
    }

    fn features(&self) -> Vec<f32> {
        self.parameters().weights()
    }
}
