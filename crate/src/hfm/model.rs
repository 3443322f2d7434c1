//! The HFM as a [`Model`].

use super::em::Hfm;
use super::report::Step;
use super::settings::{HfmSettings, Method};
use crate::model::{Model, inherent_methods};
use crate::{Dataset, Result};

impl Model for Hfm {
    type Settings = HfmSettings;
    type Step = Step;

    const SIGN_IS_ARBITRARY: bool = true;

    inherent_methods!();

    async fn started(data: &Dataset, settings: HfmSettings) -> Result<Self> {
        Self::start(data, None, settings).await
    }

    fn share_done(&self) -> f64 {
        let (rounds, settings) = (f64::from(self.rounds), &self.settings);
        if let Some(own) = &self.monte_carlo {
            return own.share_done(self.rounds, &self.data);
        }
        if settings.method == Method::AllAtOnce {
            return rounds / f64::from(settings.rounds);
        }
        // A size costs about the square of its features, and the last, which is polished, four times that.
        let work = |n: usize| (n * n * if n == settings.features as usize { 4 } else { 1 }) as f64;
        let grown = self.parameters().features();
        let of_this_size = if self.status().converged { 1.0 } else { rounds / (rounds + 15.0) };
        let done = (0..grown).map(work).sum::<f64>() + of_this_size * work(grown);
        done / (1..=settings.features as usize).map(work).sum::<f64>()
    }

    fn features(&self) -> Vec<f32> {
        self.parameters().weights()
    }
}
