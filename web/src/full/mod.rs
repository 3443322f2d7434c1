//! What only the full core holds.

pub mod analysis;
pub mod engine;
pub mod explain;
pub mod file;
pub mod hfm;
pub mod rbm;
pub mod studies;
pub mod theory;

use crate::convert::to_js;
use crate::dataset::Dataset;
use crate::error::Outcome;
use hidden_bits::Loaded;
use hidden_bits::data::synthetic::SyntheticSettings;
use hidden_bits::hamming::{Hamming, HammingSettings, OneRowSettings};
use hidden_bits::hfm::{Hfm, HfmSettings};
use hidden_bits::rbm::{Rbm, RbmSettings};
use hidden_bits::settings::{Setting, Settings};
use hidden_bits::studies::{LogisticPcaSettings, TsneSettings};
use wasm_bindgen::prelude::*;

/// A group's name, its rows, the names of those that can change during a fit, and its aliases.
type Group = (&'static str, Vec<Setting>, &'static [&'static str], &'static [(&'static str, &'static str)]);

fn group<S: Settings>(name: &'static str, live: &'static [&'static str]) -> Group {
    (name, S::table(), live, S::ALIASES)
}

/// Every group of settings, from which the build writes `settings.js`.
#[wasm_bindgen(js_name = settingsTables)]
pub fn settings_tables() -> Outcome<JsValue> {
    to_js(&[
        group::<HfmSettings>("hfm", Hfm::LIVE),
        group::<HammingSettings>("hamming", Hamming::LIVE),
        group::<RbmSettings>("rbm", Rbm::LIVE),
        group::<OneRowSettings>("oneRow", &[]),
        group::<LogisticPcaSettings>("logisticPca", &[]),
        group::<TsneSettings>("tsne", &[]),
        group::<SyntheticSettings>("synthetic", &[]),
    ])
}

#[wasm_bindgen]
pub fn load(file: &[u8], data: &Dataset) -> Outcome<JsValue> {
    Ok(match hidden_bits::load(file, &data.0)? {
        Loaded::Hfm(model) => hfm::Hfm::from(*model).into(),
        Loaded::Hamming(model) => crate::hamming::Hamming::from(*model).into(),
        Loaded::Rbm(model) => rbm::Rbm::from(*model).into(),
    })
}
