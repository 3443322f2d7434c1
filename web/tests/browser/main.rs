//! The bindings in a real browser: `wasm-pack test --headless --chrome web`.
//!
//! `webdriver.json` turns WebGPU on in Chrome, and off in Firefox.
#![cfg(target_arch = "wasm32")]

mod backends;
mod known_answers;
mod support;

use hidden_bits_web::dataset::Dataset;
use hidden_bits_web::hamming::Hamming;
use wasm_bindgen_test::*;

wasm_bindgen_test_configure!(run_in_dedicated_worker);

#[wasm_bindgen_test]
fn options_of_the_wrong_type_are_named() {
    let data = Dataset::from_array(vec![0.0, 1.0], 1.0, 2.0).unwrap();
    let error = Hamming::new(&data, &support::options(r#""codes": null"#)).err().unwrap();
    let message = support::Report(error.into()).text("message");
    assert_eq!(message, "codes must be a whole number from 1 to 64, but it is null.");
}
