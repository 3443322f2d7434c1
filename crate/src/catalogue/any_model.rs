//! A model whose kind is known only when the program runs.

use crate::Result;
use crate::data::{Dataset, Generated};
use crate::format::{ModelName, describe_saved};
use crate::hamming::Hamming;
use crate::hfm::Hfm;
use crate::mixture::Mixture;
use crate::model::Model;
use crate::rbm::Rbm;
use crate::settings::{Settings, Value};
use crate::studies::{Assessment, FoldSettings, Stability, StabilitySettings, restated_questions};
use std::ops::Range;

/// Forwards each of these methods to whichever model it is.
macro_rules! as_in_the_trait {
    ($models:tt $($method:ident($($argument:ident: $type:ty),*) -> $result:ty;)+) => {$(
        #[doc = concat!("As [`Model::", stringify!($method), "`].")]
        pub fn $method(&self, $($argument: $type),*) -> $result {
            as_in_the_trait!(self, $models, model => Model::$method(&**model, $($argument),*))
        }
    )+};
    ($any:ident, [$($model:ident)+], $inner:ident => $call:expr) => {
        match $any { $(Self::$model($inner) => $call,)+ }
    };
}

macro_rules! any_model {
    ($($model:ident),+) => {
        /// Any model, such as one from a file or the winner of a comparison.
        #[derive(Clone, Debug)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum AnyModel {
            $($model(Box<$model>),)+
        }

        /// The report of a step of any model.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum AnyStep {
            $($model(<$model as Model>::Step),)+
        }

        $(impl From<$model> for AnyModel {
            fn from(model: $model) -> Self {
                Self::$model(model.into())
            }
        })+

        impl AnyModel {
            /// A model ready to fit, with some settings given by name.
            pub fn new(name: ModelName, data: &Dataset, settings: &[(String, Value)]) -> Result<Self> {
                Ok(match name {
                    $(ModelName::$model => Self::$model($model::new(data, Settings::from_named(settings)?)?.into()),)+
                })
            }

            /// Loads what a model's `save` returned. `data` must be the data set that it was fitted to.
            pub fn load(file: &[u8], data: &Dataset) -> Result<Self> {
                Ok(match describe_saved(file)?.model {
                    $(ModelName::$model => Self::$model($model::load(file, data)?.into()),)+
                })
            }

            /// Which model it is.
            pub fn name(&self) -> ModelName {
                match self {
                    $(Self::$model(_) => ModelName::$model,)+
                }
            }

            /// Carries out the next phase. It is harmless once the fit has ended.
            pub fn step(&mut self) -> AnyStep {
                match self {
                    $(Self::$model(model) => AnyStep::$model(model.step()),)+
                }
            }

            /// Steps to the end.
            pub fn fit(&mut self) -> AnyStep {
                match self {
                    $(Self::$model(model) => AnyStep::$model(model.fit()),)+
                }
            }

            /// The report of the latest step.
            pub fn status(&self) -> AnyStep {
                match self {
                    $(Self::$model(model) => AnyStep::$model(model.status()),)+
                }
            }

            as_in_the_trait! {
                [$($model)+]
                is_done() -> bool;
                progress() -> f64;
                data() -> &Dataset;
                features() -> Vec<f32>;
                latents(rows: Range<usize>) -> Result<Vec<f32>>;
                mean_latents(rows: Range<usize>) -> Result<Vec<f32>>;
                reconstruction(rows: Range<usize>) -> Result<Vec<f32>>;
                infer_means(data: &Dataset) -> Result<Vec<f32>>;
                restore(data: &Dataset) -> Result<Vec<f32>>;
                generate(rows: usize, seed: u32) -> Result<Generated>;
                save() -> Vec<u8>;
            }

            /// Scores the model on `held_out` rows or, without any, by cross-validation.
            pub fn assess(self, held_out: Option<&Dataset>, settings: &FoldSettings) -> Result<Assessment> {
                match (self, held_out) {
                    $((Self::$model(model), Some(rows)) => Assessment::held_out(*model, rows, settings),
                    (Self::$model(model), None) => Assessment::cross_validated(&*model, settings),)+
                }
            }

            /// As [`restated_questions`].
            pub fn restated_questions(&self) -> Result<Vec<Option<String>>> {
                match self {
                    $(Self::$model(model) => restated_questions(&**model),)+
                }
            }

            /// Studies how sure the model's features are.
            pub fn stability(&self, settings: StabilitySettings) -> Result<Stability> {
                match self {
                    $(Self::$model(model) => Stability::new(&**model, settings),)+
                }
            }
        }
    };
}

any_model!(Mixture, Hfm, Hamming, Rbm);
