//! How sure a fit's features are.

use super::association::{associations, restated_questions};
use super::features::cosines;
use super::fitting::{Fitting, Refit, refit_of};
use crate::Result;
use crate::data::Dataset;
use crate::model::Model;
use crate::numerics::assignment::{self, Costs};
use crate::numerics::pacing::without_pauses;
use crate::numerics::random::{Random, stream};
use crate::numerics::simd;
use crate::settings::{SEED, Settings, integer, settings};
use serde::Serialize;

/// An interval leaves out this share of the draws at each end.
const TAIL: f64 = 0.05;
/// A feature is stable if its draws have at least this mean cosine with it. Factor analysts call loadings
/// fairly similar from 0.85, and equal from 0.95 (Lorenzo-Seva and ten Berge 2006).
const STABLE_COSINE: f64 = 0.85;
/// It must also link its columns by this many standard errors, in the rows that each refit did not see.
const STABLE_ASSOCIATION: f64 = 2.0;

settings! {
    /// How the stability of features is measured.
    StabilitySettings {
        /// How many times the model is fitted again, each time from another seed and to rows drawn with replacement.
        refits: u32 = 20, integer(2, 1000);
        /// The same seed gives the same refits.
        seed: u32 = 1, SEED;
    }
}

/// How well one feature holds up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct FeatureStability {
    /// The mean cosine between the feature and its draws.
    pub cosine: f64,
    /// How strongly its draws link their columns in rows that they were not fitted to, in standard errors. It is about 0 for noise.
    pub association: f64,
    /// Whether the cosine is at least 0.85 and the association at least 2, and the feature does more than restate a question.
    pub stable: bool,
}

/// Where a study of stability stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct StabilityStep {
    /// Whether every draw has been made.
    pub done: bool,
    /// How many have been made.
    pub draws: usize,
    /// One entry for each feature, once there is a draw.
    pub features: Vec<FeatureStability>,
}

/// Some numbers, each with the ends of its 90% interval.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intervals {
    /// The model's own values.
    pub values: Vec<f32>,
    /// The lower ends.
    pub low: Vec<f32>,
    /// The upper ends.
    pub high: Vec<f32>,
}

/// Draws a model's features again, by fitting it from another seed to each of some bootstrap samples of its rows.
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
    sign_is_arbitrary: bool,
    refit: Refit,
    fitting: Option<Box<dyn Fitting>>,
    /// The model's own features and shares, and each refit's in the same order.
    own: Draw,
    draws: Vec<Draw>,
    /// For each feature, the sums over its draws of their cosines with it and of their associations.
    sums: Vec<[f64; 2]>,
    restated: Vec<Option<String>>,
}

struct Draw {
    features: Vec<f32>,
    shares: Vec<f32>,
}

impl Stability {
    /// Takes the model's features as they stand.
    pub fn new<M: Model + 'static>(model: &M, settings: StabilitySettings) -> Result<Self> {
        settings.check()?;
        let restated = restated_questions(model)?;
        Ok(Self {
            data: model.data().clone(),
            settings,
            sign_is_arbitrary: M::SIGN_IS_ARBITRARY,
            refit: refit_of(model),
            fitting: None,
            own: Draw { features: model.features(), shares: model.shares() },
            draws: Vec::new(),
            sums: vec![[0.0; 2]; restated.len()],
            restated,
        })
    }

    fn is_done(&self) -> bool {
        self.sums.is_empty() || self.draws.len() >= self.settings.refits as usize
    }

    /// Takes a step of the refit under way. Returns whether the study has ended.
    pub fn step(&mut self) -> Result<bool> {
        if self.is_done() {
            return Ok(true);
        }
        let seed = self.settings.seed.wrapping_add(self.draws.len() as u32);
        // With the model's own seed, a refit would start where the model did, and agree with it for that reason.
        let start = || {
            (self.refit)(&self.data.resampled(seed)?, Some(Random::new(seed, stream::REFITS).bits() as u32))
        };
        let mut fitting = self.fitting.take().map_or_else(start, Ok)?;
        match fitting.advance()? {
            true => self.record(self.matched(fitting.learned()?)?, seed)?,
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
    fn matched(&self, (features, shares): (Vec<f32>, Vec<f32>)) -> Result<Draw> {
        let (columns, count) = (self.data.columns(), features.len() / self.data.columns());
        let table = cosines(&self.own.features, &features, columns)?;
        let sign = |cosine: f32| if self.sign_is_arbitrary && cosine < 0.0 { -1.0 } else { 1.0 };
        let costs = Costs::new([count; 2], 1, |own, costs| {
            let cosines = table.chunks(count).nth(own).unwrap_or_default();
            simd::scalars_mut(costs)
                .iter_mut()
                .zip(cosines)
                .for_each(|(cost, &cosine)| *cost = -sign(cosine) * cosine);
        });
        let partners = without_pauses(async { assignment::solve(&costs.await).await });
        let aligned = |(cosines, &partner): (&[f32], &usize)| {
            let sign = sign(cosines[partner]);
            features[partner * columns..][..columns].iter().map(move |weight| sign * weight)
        };
        Ok(Draw {
            features: table.chunks(count).zip(&partners).flat_map(aligned).collect(),
            shares: partners.iter().filter_map(|&partner| shares.get(partner).copied()).collect(),
        })
    }

    /// Takes the refit to the bootstrap sample of this seed.
    fn record(&mut self, draw: Draw, seed: u32) -> Result<()> {
        let (columns, mut is_unseen) = (self.data.columns(), vec![true; self.data.rows()]);
        self.data.bootstrap_rows(seed).into_iter().for_each(|row| is_unseen[row] = false);
        let unseen: Vec<usize> = (0..is_unseen.len()).filter(|&row| is_unseen[row]).collect();
        if !unseen.is_empty() {
            let found = associations(&self.data.select(&unseen)?, &draw.features)?;
            self.sums.iter_mut().zip(found).for_each(|([_, sum], association)| *sum += association.z);
        }
        let pairs = self.own.features.chunks(columns).zip(draw.features.chunks(columns));
        for ([sum, _], (own, drawn)) in self.sums.iter_mut().zip(pairs) {
            *sum += f64::from(cosines(own, drawn, columns)?[0]);
        }
        self.draws.push(draw);
        Ok(())
    }

    fn intervals_of(&self, part: fn(&Draw) -> &[f32]) -> Intervals {
        let of_value = |(at, &own): (usize, &f32)| {
            let mut values: Vec<f32> = self.draws.iter().map(|draw| part(draw)[at]).collect();
            values.sort_by(f32::total_cmp);
            let end = |share| quantile(&values, share).unwrap_or(own);
            (end(TAIL), end(1.0 - TAIL))
        };
        let (low, high) = part(&self.own).iter().enumerate().map(of_value).unzip();
        Intervals { values: part(&self.own).into(), low, high }
    }

    /// The model's features, features × columns. Before any draw, both ends of an interval are the value itself.
    pub fn features(&self) -> Intervals {
        self.intervals_of(|draw| &draw.features)
    }

    /// The same for a mixture's shares. Other models have none.
    pub fn shares(&self) -> Intervals {
        self.intervals_of(|draw| &draw.shares)
    }

    /// How each feature has held up so far.
    pub fn status(&self) -> StabilityStep {
        let draws = self.draws.len();
        let of_feature = |(sums, restated): (&[f64; 2], &Option<String>)| {
            let [cosine, association] = sums.map(|sum| sum / draws as f64);
            let stable = cosine >= STABLE_COSINE && association >= STABLE_ASSOCIATION && restated.is_none();
            FeatureStability { cosine, association, stable }
        };
        let features = self.sums.iter().zip(&self.restated).filter(|_| draws > 0).map(of_feature).collect();
        StabilityStep { done: self.is_done(), draws, features }
    }
}

/// The i-th of n sorted values stands at the share i / (n + 1), since that many new values fall below it.
fn quantile(sorted: &[f32], share: f64) -> Option<f32> {
    let last = sorted.len().checked_sub(1)?;
    let place = (share * (last + 2) as f64 - 1.0).clamp(0.0, last as f64);
    let (below, above) = (sorted[place as usize], sorted[last.min(place as usize + 1)]);
    Some(below + place.fract() as f32 * (above - below))
}
