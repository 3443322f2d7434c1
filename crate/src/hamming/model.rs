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

    inherent_methods!(layered);

    fn share_done(&self) -> f64 {
        let idle_moves = self.search.as_ref().map_or(0, |search| search.idle_moves);
        self.schedule.share_done(self.settings(), idle_moves)
    }

    fn latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.latents(0, rows)
    }

    fn mean_latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.mean_latents(0, rows)
    }

    fn features(&self) -> Vec<f32> {
        self.mean_codes(0).unwrap_or_default()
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
