//! The mixture as a [`Model`].

use super::em::Mixture;
use super::report::Step;
use super::settings::MixtureSettings;
use crate::model::{Model, inherent_methods};
use crate::{Dataset, Result};

impl Model for Mixture {
    type Settings = MixtureSettings;
    type Step = Step;

    const KNOWS_QUESTIONS: bool = true;

    inherent_methods!();

    async fn started(data: &Dataset, settings: MixtureSettings) -> Result<Self> {
        Self::start(data, settings).await
    }

    fn shares(&self) -> Vec<f32> {
        self.parameters().pi.iter().map(|&share| share as f32).collect()
    }

    fn share_done(&self) -> f64 {
        // The run under way is taken to need as many steps as it, or the mean run, has had and twenty more.
        let (steps, run) = (f64::from(self.steps), f64::from(self.run));
        let per_run = steps / (run - 0.5) + 20.0;
        steps / (steps + per_run * (f64::from(self.settings.restarts) - run + 0.5))
    }

    fn features(&self) -> Vec<f32> {
        self.features()
    }
}
