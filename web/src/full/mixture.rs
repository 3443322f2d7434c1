use super::gate::{on_a_copy, through};
use crate::convert::{read_settings, typed};
use crate::dataset::Dataset;
use crate::error::Outcome;
use crate::model::bind_model;
use hidden_bits::mixture::{self, Likelihood, Step};
use js_sys::Function;
use std::cell::RefCell;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Mixture {
    model: RefCell<mixture::Mixture>,
}

impl From<mixture::Mixture> for Mixture {
    fn from(model: mixture::Mixture) -> Self {
        Self { model: model.into() }
    }
}

bind_model!(Mixture, Step);

#[wasm_bindgen]
impl Mixture {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Dataset, options: &JsValue) -> Outcome<Mixture> {
        Ok(mixture::Mixture::new(&data.0, read_settings(options)?)?.into())
    }

    pub async fn start(data: Dataset, options: &JsValue, gate: &Function) -> Outcome<Mixture> {
        Ok(through(gate, mixture::Mixture::start(&data.0, read_settings(options)?)).await??.into())
    }

    pub fn step(&mut self) -> Outcome<Ts<Step>> {
        typed(&self.model.get_mut().step())
    }

    #[wasm_bindgen(js_name = stepWithPauses)]
    pub async fn step_with_pauses(&self, gate: &Function) -> Outcome<Ts<Step>> {
        on_a_copy(&self.model, gate, mixture::Mixture::stepped).await?;
        self.status()
    }

    pub fn shares(&self) -> Vec<f64> {
        self.model.borrow().parameters().pi.clone()
    }

    pub fn probabilities(&self) -> Vec<f32> {
        self.model.borrow().parameters().mu.iter().flatten().map(|&mu| mu as f32).collect()
    }

    pub async fn likelihood(&self, data: &Dataset, gate: &Function) -> Outcome<Ts<Likelihood>> {
        let model = self.model.borrow().clone();
        typed(&through(gate, model.likelihood_with_pauses(&data.0)).await??)
    }
}
