//! The RBM as a [`Model`].

use super::report::Step;
use super::settings::RbmSettings;
use super::training::Rbm;
use crate::Result;
use crate::model::explain::{Explanation, Variable};
use crate::model::{Model, inherent_methods};
use std::ops::Range;

impl Model for Rbm {
    type Settings = RbmSettings;
    type Step = Step;

    inherent_methods!();

    fn latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.latents(rows)
    }

    fn reconstruction(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.reconstruction(rows)
    }

    fn explain(&self, variable: Variable) -> Result<Explanation> {
        self.explain(variable)
    }
}
