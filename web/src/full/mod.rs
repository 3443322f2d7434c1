//! What only the full core holds.

pub mod analysis;
pub mod engine;
pub mod explain;
pub mod file;
pub mod hfm;
pub mod rbm;
pub mod theory;

use crate::convert::{Outcome, to_js};
use crate::dataset::Dataset;
use hidden_bits::Model;
use hidden_bits::analysis::{LogisticPcaSettings, TsneSettings};
use hidden_bits::data::synthetic::SyntheticSettings;
use hidden_bits::hamming::{Hamming, HammingSettings, OneRowSettings};
use hidden_bits::hfm::{Hfm, HfmSettings};
use hidden_bits::rbm::{Rbm, RbmSettings};
use hidden_bits::settings::Settings;
use wasm_bindgen::prelude::*;

/// Every group of settings: its name, its rows, and the names of those that can change during a fit.
#[wasm_bindgen(js_name = settingsTables)]
pub fn settings_tables() -> Outcome<JsValue> {
    to_js(&[
        ("hfm", HfmSettings::table(), Hfm::LIVE),
        ("hamming", HammingSettings::table(), Hamming::LIVE),
        ("rbm", RbmSettings::table(), Rbm::LIVE),
        ("oneRow", OneRowSettings::table(), &[]),
        ("logisticPca", LogisticPcaSettings::table(), &[]),
        ("tsne", TsneSettings::table(), &[]),
        ("synthetic", SyntheticSettings::table(), &[]),
    ])
}

#[wasm_bindgen]
pub fn load(file: &[u8], data: &Dataset) -> Outcome<JsValue> {
    Ok(match hidden_bits::load(file, &data.0)? {
        Model::Hfm(model) => hfm::Hfm::from(*model).into(),
        Model::Hamming(model) => crate::hamming::Hamming(*model).into(),
        Model::Rbm(model) => rbm::Rbm(*model).into(),
    })
}
