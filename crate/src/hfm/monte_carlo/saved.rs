//! Saving and loading what Monte Carlo EM keeps.

use super::run::{MARGIN, MonteCarlo};
use super::schedule::Schedule;
use crate::Result;
use crate::data::Dataset;
use crate::format::schema::hfm as schema;
use crate::format::{Stored, stored};
use crate::hfm::fast::Sums;
use crate::hfm::settings::{HfmSettings, LatentPrior};
use crate::model::Parameters;
use crate::numerics::simd::{self, Lanes};

impl Stored for Lanes {
    type Schema = [f32; 4];

    fn to_schema(&self) -> [f32; 4] {
        self.to_array()
    }

    fn from_schema(saved: [f32; 4]) -> Result<Self> {
        Ok(saved.into())
    }
}

stored!(struct Schedule as schema::Schedule { objectives: objectives, steady_rounds: steady_rounds });
stored!(struct Sums as schema::Sums { gradient: gradient, variances: variances, bits: bits });
stored!(struct MonteCarlo as schema::MonteCarlo {
    visits: visits, joint: joint, entropy: entropy, sums: sums, means: means, variances: variances, squares: squares,
    log_odds: log_odds, ridges: ridges, schedule: schedule; order
});

impl MonteCarlo {
    pub(in crate::hfm) fn is_valid(
        &self,
        parameters: &Parameters,
        data: &Dataset,
        settings: &HfmSettings,
    ) -> bool {
        let (features, width, columns) = (parameters.features(), parameters.width(), parameters.columns());
        let are = |values: &[f64], length: usize, (low, high): (f64, f64)| {
            values.len() == length && values.iter().all(|value| (low..=high).contains(value))
        };
        let are_rows = |vectors: &[Lanes], rows: usize, (low, high): (f32, f32)| {
            vectors.len() == rows * width
                && simd::scalars(vectors).iter().all(|value| (low..=high).contains(value))
        };
        let are_sums = |Sums { gradient, variances, bits }: &Sums| {
            are_rows(gradient, features + 1, (-1.1, 1.1))
                && gradient
                    .chunks(width)
                    .all(|term| simd::scalars(term)[columns..].iter().all(|&padding| padding == 0.0))
                && are_rows(variances, 1, (0.0, 1.0))
                && are(bits, features, (0.0, 1.1))
        };
        let rates = if settings.latent_prior == LatentPrior::Bernoulli { features } else { 0 };
        features == settings.features as usize
            && self.visits.len() == data.rows()
            && self.visits.iter().all(|visit| (visit.0 + visit.1).is_finite())
            && (self.joint + self.entropy).is_finite()
            && self.sums.as_ref().is_none_or(are_sums)
            && are(&self.means, features, (MARGIN / 2.0, 1.0 - MARGIN / 2.0))
            && are(&self.log_odds, rates, (-10.0, 10.0))
            && are(&self.ridges, features, (0.001, 1000.0))
            && are_rows(&self.variances, 1, (0.0, 1.0))
            && are_rows(&self.squares, features + 1, (0.0, 1e30))
            && self.schedule.steady_rounds != Some(0)
    }
}
