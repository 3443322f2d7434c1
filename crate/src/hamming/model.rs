//! The Hamming Machine as a [`Model`]. The trait sees its first layer.

use super::machine::Hamming;
use super::report::Step;
use super::settings::HammingSettings;
use crate::Result;
use crate::model::explain::{Explanation, Variable};
use crate::model::{Model, inherent_methods};
use std::ops::Range;

impl Model for Hamming {
    type Settings = HammingSettings;
    type Step = Step;

    inherent_methods!();

    fn latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.latents(0, rows)
    }

    fn reconstruction(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.reconstruction(0, rows)
    }

    fn explain(&self, variable: Variable) -> Result<Explanation> {
        self.explain(0, variable)
    }

    fn trace(&self) -> Vec<f64> {
        self.trace()
    }
}
