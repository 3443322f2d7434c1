//! A model whose kind is known only when the program runs.

use crate::Result;
use crate::data::Dataset;
use crate::format::{ModelKind, describe_any};
use crate::hamming::Hamming;
use crate::hfm::Hfm;
use crate::mixture::Mixture;
use crate::rbm::Rbm;
use crate::settings::{Settings, Value};
use crate::studies::{Assessment, FoldSettings, Stability, StabilitySettings};

macro_rules! any_model {
    ($($model:ident),+) => {
        /// Any model, such as one from a file or the winner of a comparison.
        #[derive(Clone, Debug)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum AnyModel {
            $($model(Box<$model>),)+
        }

        impl AnyModel {
            /// A model ready to fit, with some settings given by name.
            pub fn new(kind: ModelKind, data: &Dataset, settings: &[(String, Value)]) -> Result<Self> {
                Ok(match kind {
                    $(ModelKind::$model => Self::$model($model::new(data, Settings::from_named(settings)?)?.into()),)+
                })
            }

            /// Loads what a model's `save` returned. `data` must be the data set that it was fitted to.
            pub fn load(file: &[u8], data: &Dataset) -> Result<Self> {
                Ok(match describe_any(file)?.model {
                    $(ModelKind::$model => Self::$model($model::load(file, data)?.into()),)+
                })
            }

            /// Steps to the end.
            pub fn fit(&mut self) {
                match self {
                    $(Self::$model(model) => _ = model.fit(),)+
                }
            }

            /// p(x = 1) for new rows, missing cells included, rows × columns.
            pub fn restore(&self, data: &Dataset) -> Result<Vec<f32>> {
                match self {
                    $(Self::$model(model) => model.restore(data),)+
                }
            }

            /// Scores the model on `held_out` rows or, without any, by cross-validation.
            pub fn assess(self, held_out: Option<&Dataset>, settings: &FoldSettings) -> Result<Assessment> {
                match (self, held_out) {
                    $((Self::$model(model), Some(rows)) => Assessment::held_out(*model, rows, settings),
                    (Self::$model(model), None) => Assessment::cross_validated(&*model, settings),)+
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
