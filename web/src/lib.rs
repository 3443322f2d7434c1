//! WebAssembly bindings: conversions only. The typed wrapper in `ts/` is the public face.
#![allow(missing_docs)]

mod convert;
pub mod dataset;
pub mod export;
#[cfg(feature = "full")]
pub mod full;
pub mod hamming;

use convert::{Outcome, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    console_error_panic_hook::set_once();
}

#[cfg(not(feature = "full"))]
#[wasm_bindgen]
pub fn load(file: &[u8], data: &dataset::Dataset) -> Outcome<hamming::Hamming> {
    Ok(hamming::Hamming(hidden_bits::hamming::Hamming::load(file, &data.0)?))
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
