//! A Hamming Machine's explanations, which the light core leaves out.

use crate::convert::{count, read_settings, read_variable, typed};
use crate::dataset::Dataset;
use crate::error::Outcome;
use crate::hamming::Hamming;
use hidden_bits::hamming::{self, OneRow};
use hidden_bits::model::Guess;
use hidden_bits::model::explain::Explanation;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Hamming {
    #[wasm_bindgen(js_name = explainGuess)]
    pub fn explain_guess(&self, row: f64, column: f64) -> Outcome<Ts<Guess>> {
        typed(&self.model.borrow().explain_guess(count("row", row)?, count("column", column)?)?)
    }

    pub fn explain(&self, variable: JsValue, layer: f64) -> Outcome<Ts<Explanation>> {
        typed(&self.model.borrow().explain(count("layer", layer)?, read_variable(variable)?)?)
    }
}

#[wasm_bindgen(js_name = oneRow)]
pub fn one_row(data: &Dataset, codes: &[f32], options: &JsValue) -> Outcome<Ts<OneRow>> {
    typed(&hamming::one_row(&data.0, codes, &read_settings(options)?)?)
}
