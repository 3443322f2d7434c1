use super::hfm::Hfm;
use super::rbm::Rbm;
use crate::convert::{Outcome, count, read_settings, to_js};
use crate::dataset::Dataset;
use crate::hamming::Hamming;
use hidden_bits::explain::Variable;
use wasm_bindgen::prelude::*;

fn variable(given: JsValue) -> Outcome<Variable> {
    serde_wasm_bindgen::from_value(given).map_err(|cause| {
        JsError::new(&format!(
            "That is no variable ({cause}). Give one such as {{ kind: \"bit\", row: 0, feature: 0 }}."
        ))
    })
}

#[wasm_bindgen]
impl Hamming {
    pub fn explain(&self, given: JsValue, layer: f64) -> Outcome<JsValue> {
        to_js(&self.0.explain(count("layer", layer)?, variable(given)?)?)
    }
}

#[wasm_bindgen]
impl Hfm {
    pub fn explain(&self, given: JsValue) -> Outcome<JsValue> {
        to_js(&self.model.borrow().explain(variable(given)?)?)
    }
}

#[wasm_bindgen]
impl Rbm {
    pub fn explain(&self, given: JsValue) -> Outcome<JsValue> {
        to_js(&self.0.explain(variable(given)?)?)
    }
}

#[wasm_bindgen(js_name = oneRow)]
pub fn one_row(data: &Dataset, codes: &[f32], options: &JsValue) -> Outcome<JsValue> {
    to_js(&hidden_bits::hamming::one_row(&data.0, codes, &read_settings(options)?)?)
}
