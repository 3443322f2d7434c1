//! WebAssembly bindings: conversions only. The typed wrapper in `ts/` is the public face.
#![allow(missing_docs)]

pub mod analysis;
mod convert;
pub mod dataset;
pub mod hamming;
pub mod hfm;
pub mod rbm;
pub mod theory;

use convert::{Outcome, to_js};
use hidden_bits::Model;
use hidden_bits::analysis::{LogisticPcaSettings, TsneSettings};
use hidden_bits::data::synthetic::SyntheticSettings;
use hidden_bits::hamming::HammingSettings;
use hidden_bits::hfm::HfmSettings;
use hidden_bits::rbm::RbmSettings;
use hidden_bits::settings::Settings;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    console_error_panic_hook::set_once();
}

/// Every table of settings, as pairs of a group's name and its rows.
#[wasm_bindgen(js_name = settingsTables)]
pub fn settings_tables() -> Outcome<JsValue> {
    to_js(&[
        ("hfm", HfmSettings::table()),
        ("hamming", HammingSettings::table()),
        ("rbm", RbmSettings::table()),
        ("logisticPca", LogisticPcaSettings::table()),
        ("tsne", TsneSettings::table()),
        ("synthetic", SyntheticSettings::table()),
    ])
}

#[wasm_bindgen]
pub fn load(file: &[u8], data: &dataset::Dataset) -> Outcome<JsValue> {
    Ok(match hidden_bits::load(file, &data.0)? {
        Model::Hfm(model) => hfm::Hfm::from(*model).into(),
        Model::Hamming(model) => hamming::Hamming(*model).into(),
        Model::Rbm(model) => rbm::Rbm(*model).into(),
    })
}

#[wasm_bindgen(js_name = randomSeed)]
pub fn random_seed() -> Result<u32, JsError> {
    getrandom::u32().map_err(|error| JsError::new(&error.to_string()))
}
