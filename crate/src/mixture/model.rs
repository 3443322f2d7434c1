//! The mixture as a [`Model`].

use super::em::Mixture;
use super::report::Step;
use super::settings::MixtureSettings;
use crate::Result;
use crate::model::explain::{Explanation, Variable};
use crate::model::{Model, inherent_methods};
use std::ops::Range;

impl Model for Mixture {
    type Settings = MixtureSettings;
    type Step = Step;

    inherent_methods!();

    fn share_done(&self) -> f64 {
        // The run under way is taken to need as many steps as it, or the mean run, has had and twenty more.
        let (steps, run) = (f64::from(self.steps), f64::from(self.run));
        let per_run = steps / (run - 0.5) + 20.0;
        steps / (steps + per_run * (f64::from(self.settings.restarts) - run + 0.5))
    }

    fn latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.latents(rows)
    }

    fn mean_latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.mean_latents(rows)
    }

    fn features(&self) -> Vec<f32> {
        self.features()
    }

    fn reconstruction(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.reconstruction(rows)
    }

    fn explain(&self, variable: Variable) -> Result<Explanation> {
        self.explain(variable)
    }
}
