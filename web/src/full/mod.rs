//! What only the full core holds.

pub mod analysis;
pub mod dataset;
pub mod engine;
pub mod explain;
pub mod file;
pub mod gate;
pub mod hfm;
pub mod judging;
pub mod maps;
pub mod mixture;
pub mod rbm;
pub mod studies;
pub mod theory;
pub mod toys;

use crate::convert::to_js;
use crate::dataset::Dataset;
use crate::error::{Failure, Outcome};
use hidden_bits::AnyModel;
use hidden_bits::data::synthetic::SyntheticSettings;
use hidden_bits::hamming::{Hamming, HammingSettings, OneRowSettings};
use hidden_bits::hfm::{Hfm, HfmSettings};
use hidden_bits::mixture::{Mixture, MixtureSettings};
use hidden_bits::rbm::{Rbm, RbmSettings};
use hidden_bits::settings::{Setting, Settings};
use hidden_bits::studies::{FoldSettings, LogisticPcaSettings, StabilitySettings, TsneSettings};
use wasm_bindgen::prelude::*;

/// A group's name, its rows, and the names of those that can change during a fit.
fn group<S: Settings>(
    name: &'static str,
    live: &'static [&str],
) -> (&'static str, Vec<Setting>, &'static [&'static str]) {
    (name, S::table(), live)
}

/// Every group of settings, from which the build writes `settings.js`.
#[wasm_bindgen(js_name = settingsTables)]
pub fn settings_tables() -> Outcome<JsValue> {
    to_js(&[
        group::<HfmSettings>("hfm", Hfm::LIVE),
        group::<HammingSettings>("hamming", Hamming::LIVE),
        group::<RbmSettings>("rbm", Rbm::LIVE),
        group::<MixtureSettings>("mixture", Mixture::LIVE),
        group::<FoldSettings>("fold", &[]),
        group::<StabilitySettings>("stability", &[]),
        group::<OneRowSettings>("oneRow", &[]),
        group::<LogisticPcaSettings>("logisticPca", &[]),
        group::<TsneSettings>("tsne", &[]),
        group::<SyntheticSettings>("synthetic", &[]),
    ])
}

#[wasm_bindgen]
pub fn load(file: &[u8], data: &Dataset) -> Outcome<JsValue> {
    wrapped(AnyModel::load(file, &data.0)?)
}

fn wrapped(model: AnyModel) -> Outcome<JsValue> {
    Ok(match model {
        AnyModel::Mixture(model) => mixture::Mixture::from(*model).into(),
        AnyModel::Hfm(model) => hfm::Hfm::from(*model).into(),
        AnyModel::Hamming(model) => crate::hamming::Hamming::from(*model).into(),
        AnyModel::Rbm(model) => rbm::Rbm::from(*model).into(),
        _ => return Err(Failure::argument("The package has no class for this model. Use the Rust crate.")),
    })
}
