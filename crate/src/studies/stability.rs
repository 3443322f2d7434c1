//! How sure a fit's features are.

use super::features::cosines;
use super::fitting::{Fitting, Refit, refit_of};
use crate::Result;
use crate::data::Dataset;
use crate::model::Model;
use crate::numerics::assignment::{self, Costs};
use crate::numerics::pacing::without_pauses;
use crate::numerics::simd;
use crate::settings::{SEED, Settings, integer, settings};
use serde::Serialize;

/// An interval leaves out this share of the draws at each end.
const TAIL: f64 = 0.05;
/// A feature is stable if its draws have at least this mean cosine with it. Factor analysts call loadings
/// fairly similar from 0.85, and equal from 0.95 (Lorenzo-Seva and ten Berge 2006).
const STABLE_COSINE: f64 = 0.85;
/// At most this many posterior samples are used, evenly spaced.
const MAX_SAMPLES: usize = 200;

settings! {
    /// How the stability of features is measured.
    StabilitySettings {
        /// How many times the model is fitted again, each time to rows drawn with replacement.
        refits: u32 = 20, integer(2, 1000);
        /// The same seed draws the same rows.
        seed: u32 = 1, SEED;
    }
}

/// Where the draws of the features come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DrawSource {
    /// The model's own samples. They come from one chain, and so show no other optimum.
    Posterior,
    /// Fits to rows drawn with replacement.
    Bootstrap,
}

/// How well one feature holds up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct FeatureStability {
    /// The mean cosine between the feature and its draws.
    pub cosine: f64,
    /// Whether that is at least 0.85.
    pub stable: bool,
}

/// Where a study of stability stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct StabilityStep {
    /// Whether every draw has been made.
    pub done: bool,
    /// Where the draws come from.
    pub source: DrawSource,
    /// How many have been made.
    pub draws: usize,
    /// One entry for each feature, once there is a draw.
    pub features: Vec<FeatureStability>,
}

/// Draws a model's features again: from its posterior if it has samples, and otherwise by the bootstrap.
///
/// ```
/// use hidden_bits::data::synthetic::{Pattern, SyntheticSettings, generate};
/// use hidden_bits::hfm::{Hfm, HfmSettings};
/// use hidden_bits::studies::{Stability, StabilitySettings};
///
/// let data = generate(&SyntheticSettings::default().pattern(Pattern::FourFeatures).rows(1500).seed(1))?.data;
/// let mut model = Hfm::new(&data, HfmSettings::default().features(5))?;
/// model.fit();
/// let report = Stability::new(&model, StabilitySettings::default().refits(5).seed(1))?.fit()?;
/// // Only four features were planted.
/// assert_eq!(report.features.iter().filter(|feature| feature.stable).count(), 4);
/// # Ok::<(), hidden_bits::Error>(())
/// ```
pub struct Stability {
    data: Dataset,
    settings: StabilitySettings,
    source: DrawSource,
    sign_is_arbitrary: bool,
    refit: Refit,
    fitting: Option<Box<dyn Fitting>>,
    /// The model's own features, and each draw's in the same order. All are features × columns.
    features: Vec<f32>,
    draws: Vec<Vec<f32>>,
    /// Each feature's cosines with its draws, added up.
    cosines: Vec<f64>,
}

impl Stability {
    /// Takes the model's features as they stand.
    pub fn new<M: Model + 'static>(model: &M, settings: StabilitySettings) -> Result<Self> {
        settings.check()?;
        let (features, samples) = (model.features(), model.feature_samples(MAX_SAMPLES));
        let mut stability = Self {
            data: model.data().clone(),
            settings,
            source: if samples.len() > 1 { DrawSource::Posterior } else { DrawSource::Bootstrap },
            sign_is_arbitrary: M::SIGN_IS_ARBITRARY,
            refit: refit_of(model),
            fitting: None,
            cosines: vec![0.0; features.len() / model.data().columns()],
            features,
            draws: Vec::new(),
        };
        if stability.source == DrawSource::Posterior {
            samples.into_iter().try_for_each(|sample| stability.record(sample))?;
        }
        Ok(stability)
    }

    fn is_done(&self) -> bool {
        self.source == DrawSource::Posterior
            || self.cosines.is_empty()
            || self.draws.len() >= self.settings.refits as usize
    }

    /// Takes a step of the refit under way. Returns whether the study has ended.
    pub fn step(&mut self) -> Result<bool> {
        if self.is_done() {
            return Ok(true);
        }
        let seed = self.settings.seed.wrapping_add(self.draws.len() as u32);
        let mut fitting =
            self.fitting.take().map_or_else(|| (self.refit)(&self.data.resampled(seed)?), Ok)?;
        match fitting.advance() {
            true => self.record(self.matched(&fitting.learned_features())?)?,
            false => self.fitting = Some(fitting),
        }
        Ok(self.is_done())
    }

    /// Steps to the end.
    pub fn fit(&mut self) -> Result<StabilityStep> {
        while !self.step()? {}
        Ok(self.status())
    }

    /// A refit's features, in the order and with the signs that best match the model's own. A refit has
    /// more of them if the model is still growing.
    fn matched(&self, refit: &[f32]) -> Result<Vec<f32>> {
        let (columns, count) = (self.data.columns(), refit.len() / self.data.columns());
        let table = cosines(&self.features, refit, columns)?;
        let sign = |cosine: f32| if self.sign_is_arbitrary && cosine < 0.0 { -1.0 } else { 1.0 };
        let costs = Costs::new([count; 2], 1, |own, costs| {
            let cosines = table.chunks(count).nth(own).unwrap_or_default();
            simd::scalars_mut(costs)
                .iter_mut()
                .zip(cosines)
                .for_each(|(cost, &cosine)| *cost = -sign(cosine) * cosine);
        });
        let aligned = |(cosines, partner): (&[f32], usize)| {
            let sign = sign(cosines[partner]);
            refit[partner * columns..][..columns].iter().map(move |weight| sign * weight)
        };
        Ok(table
            .chunks(count)
            .zip(without_pauses(async { assignment::solve(&costs.await).await }))
            .flat_map(aligned)
            .collect())
    }

    fn record(&mut self, draw: Vec<f32>) -> Result<()> {
        let columns = self.data.columns();
        for ((sum, own), drawn) in
            self.cosines.iter_mut().zip(self.features.chunks(columns)).zip(draw.chunks(columns))
        {
            *sum += f64::from(cosines(own, drawn, columns)?[0]);
        }
        self.draws.push(draw);
        Ok(())
    }

    /// The model's own features, features × columns.
    pub fn features(&self) -> &[f32] {
        &self.features
    }

    /// The lower and the upper end of each weight's 90% interval, both features × columns. Before any
    /// draw, both are the weight itself.
    pub fn intervals(&self) -> (Vec<f32>, Vec<f32>) {
        let of_weight = |(at, &own): (usize, &f32)| {
            let mut values: Vec<f32> = self.draws.iter().map(|draw| draw[at]).collect();
            values.sort_by(f32::total_cmp);
            let end = |share| quantile(&values, share).unwrap_or(own);
            (end(TAIL), end(1.0 - TAIL))
        };
        self.features.iter().enumerate().map(of_weight).unzip()
    }

    /// How each feature has held up so far.
    pub fn status(&self) -> StabilityStep {
        let draws = self.draws.len();
        let of_feature = |cosine| FeatureStability { cosine, stable: cosine >= STABLE_COSINE };
        let features =
            self.cosines.iter().filter(|_| draws > 0).map(|sum| of_feature(sum / draws as f64)).collect();
        StabilityStep { done: self.is_done(), source: self.source, draws, features }
    }
}

/// The i-th of n sorted values stands at the share i / (n + 1), since that many new values fall below it.
fn quantile(sorted: &[f32], share: f64) -> Option<f32> {
    let last = sorted.len().checked_sub(1)?;
    let place = (share * (last + 2) as f64 - 1.0).clamp(0.0, last as f64);
    let (below, above) = (sorted[place as usize], sorted[last.min(place as usize + 1)]);
    Some(below + place.fract() as f32 * (above - below))
}
