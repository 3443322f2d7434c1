//! WebAssembly bindings: conversions only. The typed wrapper in `ts/` is the public face.
#![allow(missing_docs)]

mod convert;
pub mod dataset;
pub mod error;
pub mod export;
#[cfg(feature = "full")]
pub mod full;
pub mod hamming;
pub mod memory;
mod model;

use convert::typed;
use error::{CoreErrorCode, Failure, Outcome};
use hidden_bits::SavedDescription;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    console_error_panic_hook::set_once();
}

#[cfg(not(feature = "full"))]
#[wasm_bindgen]
pub fn load(file: &[u8], data: &dataset::Dataset) -> Outcome<hamming::Hamming> {
    Ok(hidden_bits::hamming::Hamming::load(file, &data.0)?.into())
}

#[wasm_bindgen(js_name = describeSaved)]
pub fn describe_saved(file: &[u8]) -> Outcome<Ts<SavedDescription>> {
    typed(&hidden_bits::describe_saved(file)?)
}

#[wasm_bindgen(js_name = withNote)]
pub fn with_note(file: &[u8], note: &str) -> Outcome<Vec<u8>> {
    Ok(hidden_bits::with_note(file, note)?)
}

#[wasm_bindgen(js_name = randomSeed)]
pub fn random_seed() -> Outcome<u32> {
    getrandom::u32().map_err(|error| Failure::new(CoreErrorCode::NoRandomness, error.to_string()))
}
