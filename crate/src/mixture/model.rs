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
