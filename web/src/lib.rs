//! WebAssembly bindings: conversions only. The typed wrapper in `ts/` is the public face.
#![allow(missing_docs)]

pub mod analysis;
mod convert;
pub mod dataset;
pub mod file;
pub mod hamming;
pub mod hfm;
pub mod rbm;
pub mod theory;

use convert::{Outcome, to_js};
use hidden_bits::Model;
use hidden_bits::analysis::{LogisticPcaSettings, TsneSettings};
use hidden_bits::data::synthetic::SyntheticSettings;
use hidden_bits::hamming::{Hamming, HammingSettings};
use hidden_bits::hfm::{Hfm, HfmSettings};
use hidden_bits::rbm::{Rbm, RbmSettings};
use hidden_bits::settings::Settings;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    console_error_panic_hook::set_once();
}

/// Every group of settings: its name, its rows, and the names of those that can change during a fit.
#[wasm_bindgen(js_name = settingsTables)]
pub fn settings_tables() -> Outcome<JsValue> {
    to_js(&[
        ("hfm", HfmSettings::table(), Hfm::LIVE),
        ("hamming", HammingSettings::table(), Hamming::LIVE),
        ("rbm", RbmSettings::table(), Rbm::LIVE),
        ("logisticPca", LogisticPcaSettings::table(), &[]),
        ("tsne", TsneSettings::table(), &[]),
        ("synthetic", SyntheticSettings::table(), &[]),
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

#[wasm_bindgen(js_name = describeSaved)]
pub fn describe_saved(file: &[u8]) -> Outcome<JsValue> {
    to_js(&hidden_bits::describe_saved(file)?)
}

#[wasm_bindgen(js_name = withNote)]
pub fn with_note(file: &[u8], note: &str) -> Outcome<Vec<u8>> {
    Ok(hidden_bits::with_note(file, note)?)
}

#[wasm_bindgen(js_name = randomSeed)]
pub fn random_seed() -> Result<u32, JsError> {
    getrandom::u32().map_err(|error| JsError::new(&error.to_string()))
}
