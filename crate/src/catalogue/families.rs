//! The families of models that a comparison tries.

use super::any_model::AnyModel;
use crate::Result;
use crate::data::Dataset;
use crate::format::ModelName;
use crate::hamming::{CodePrior, Hamming, HammingSettings, Kind, Noise};
use crate::hfm::{Hfm, HfmSettings, LatentPrior, Method};
use crate::mixture::Mixture;
use crate::rbm::Rbm;
use crate::settings::{Field, Settings, Value};
use crate::studies::{Comparison, Cost, Family, FoldSettings, Named, units_a_second};

/// No size beyond this is tried.
const MAX_SIZE: u32 = 64;
/// An RBM is given about this many updates, and at least its default number of epochs.
const RBM_UPDATES: usize = 6000;

fn named<const N: usize>(numbers: [(&str, f64); N]) -> Named {
    numbers.map(|(name, value)| (name.into(), Value::Number(value))).into()
}

/// Monte Carlo EM takes about as many mini-batches on any table, so fewer rows save little but the scoring.
fn monte_carlo_cost(features: f64, data: &Dataset) -> f64 {
    let (rows, columns) = (data.rows() as f64, data.columns() as f64);
    let sweeps = 3000.0 * rows.min(100.0) + 200.0 * rows;
    sweeps * (features + 10.0) * (columns + 200.0) * 2e-10 * units_a_second(data)
}

impl Family {
    /// A model with the given settings, at any size that they and the data allow.
    pub fn new(model: ModelName, settings: Named, data: &Dataset) -> Result<Self> {
        // The costs follow times that were measured on tables of about 300,000 cells. Only their ratios matter much.
        let (name, family) = match model {
            ModelName::Mixture => {
                let parameters = |k, data: &Dataset| k * (data.free_columns() + 1) - 1;
                (
                    "mixture".into(),
                    Self::of::<Mixture>(model, ("classes", 1..=MAX_SIZE), parameters, |k, _| k / 100.0),
                )
            }
            ModelName::Hfm => {
                let HfmSettings { method, latent_prior, .. } = HfmSettings::from_named(&settings)?;
                let (name, cost): (_, Cost) = match method {
                    Method::Hard => ("hard-em", |n, _| n * n / 150.0),
                    Method::Soft => ("soft-em", |n, _| n * n / 150.0 + libm::exp2(n) / 1500.0),
                    Method::AllAtOnce => ("all-at-once", |n, _| n / 5.0),
                    Method::MonteCarlo if latent_prior == LatentPrior::Hfm => {
                        ("monte-carlo", monte_carlo_cost)
                    }
                    Method::MonteCarlo => ("belief-network", monte_carlo_cost),
                };
                let parameters: fn(usize, &Dataset) -> usize = match latent_prior {
                    LatentPrior::Hfm => |n, data| (n + 1) * data.columns(),
                    LatentPrior::Bernoulli => |n, data| (n + 1) * data.columns() + n,
                };
                (name.into(), Self::of::<Hfm>(model, ("features", 1..=MAX_SIZE), parameters, cost))
            }
            ModelName::Hamming => {
                if !data.is_bits() {
                    // This gives the refusal that names the first fraction.
                    data.to_bits()?;
                }
                let HammingSettings { kind, noise, .. } = HammingSettings::from_named(&settings)?;
                let (name, cost): (_, Cost) = match (kind, noise) {
                    (_, Noise::PerColumn) => ("per-column".into(), |l, _| l / 20.0),
                    (Kind::Minimal, _) => ("minimal".into(), |l, _| l / 12.0),
                    _ => (format!("{kind:?}").to_lowercase(), |l, _| l * l / 60.0),
                };
                let parameters: fn(usize, &Dataset) -> usize = match noise {
                    Noise::PerColumn => |l, data| l * (data.columns() + 1) + 2 * data.columns(),
                    Noise::Shared => |l, data| l * (data.columns() + 1) + 1,
                };
                (name, Self::of::<Hamming>(model, ("codes", 1..=MAX_SIZE), parameters, cost))
            }
            ModelName::Rbm => {
                let parameters = |n, data: &Dataset| (n + 1) * data.columns() + n;
                (
                    "rbm".into(),
                    Self::of::<Rbm>(model, ("features", 1..=MAX_SIZE), parameters, |n, _| 0.7 + n / 40.0),
                )
            }
        };
        Self { name, settings, ..family }.within_limits(data)
    }

    /// The columns' means, which are a mixture of one class. A model that cannot beat them has found nothing.
    pub fn means() -> Self {
        let mixture = Self::of::<Mixture>(
            ModelName::Mixture,
            ("classes", 1..=1),
            |_, data| data.free_columns(),
            |_, _| 0.0,
        );
        Self { name: "means".into(), settings: named([("restarts", 1.0)]), is_baseline: true, ..mixture }
    }

    /// The columns' means, the mixture, soft EM, Monte Carlo EM under each prior, the RBM and, for bits, the minimal
    /// machine with each kind of noise and the sparse one. Hard EM and the signed kind seldom beat those.
    pub fn all(data: &Dataset) -> Result<Vec<Self>> {
        let family = |model, settings: &[(&str, Value)], in_trials| -> Result<Self> {
            let settings = settings.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
            Ok(Self { in_trials, ..Self::new(model, settings, data)? })
        };
        let mixture = family(ModelName::Mixture, &[], named([("restarts", 2.0)]))?;
        let mut families = vec![Self::means(), Self { sizes: 2..=MAX_SIZE, ..mixture }];
        families.push(family(
            ModelName::Hfm,
            &[("method", Method::Soft.to_value())],
            named([("exactLimit", 12.0)]),
        )?);
        for prior in LatentPrior::ALL {
            let settings = [("method", Method::MonteCarlo.to_value()), ("latentPrior", prior.to_value())];
            families.push(family(
                ModelName::Hfm,
                &settings,
                named([("exactLimit", 10.0), ("tolerance", 0.002), ("beam", 1.0)]),
            )?);
        }
        // With one λ the minimal kind sticks most, and its moves are the cheapest.
        let machines = [
            (vec![("kind", Kind::Minimal.to_value())], 50.0, 5.0),
            (
                vec![("noise", Noise::PerColumn.to_value()), ("codePrior", CodePrior::Learned.to_value())],
                10.0,
                20.0,
            ),
            (vec![("kind", Kind::Sparse.to_value())], 20.0, 5.0),
        ];
        for (settings, patience, burn_in) in machines.into_iter().filter(|_| data.is_bits()) {
            let quick = named([("patience", patience), ("burnIn", burn_in), ("samples", 1.0)]);
            families.push(family(ModelName::Hamming, &settings, quick)?);
        }
        let rbm =
            family(ModelName::Rbm, &[("learningRate", Value::Number(0.1))], named([("exactLimit", 10.0)]))?;
        families.push(Self {
            for_rows: |rows| named([("epochs", (RBM_UPDATES / rows.div_ceil(50)).clamp(20, 2000) as f64)]),
            ..rbm
        });
        Ok(families)
    }
}

impl Comparison {
    /// Compares every family that suits the data.
    pub fn new(data: &Dataset, settings: &FoldSettings) -> Result<Self> {
        Self::of_families(data, Family::all(data)?, settings)
    }

    /// The best candidate so far, as a new model that is ready to fit the whole table.
    pub fn best(&self) -> Result<AnyModel> {
        let (name, settings) = self.winner()?;
        AnyModel::new(name, self.data(), &settings)
    }
}
