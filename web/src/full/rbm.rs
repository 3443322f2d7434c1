use super::gate::{on_a_copy, through};
use crate::convert::{read_settings, typed, whole};
use crate::dataset::{Dataset, Generated, reserve_table};
use crate::error::Outcome;
use crate::memory::reserve_latents;
use crate::model::bind_model;
use hidden_bits::rbm::{self, Likelihood, Step};
use js_sys::Function;
use std::cell::RefCell;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Rbm {
    model: RefCell<rbm::Rbm>,
}

impl From<rbm::Rbm> for Rbm {
    fn from(model: rbm::Rbm) -> Self {
        Self { model: model.into() }
    }
}

bind_model!(Rbm, Step);

#[wasm_bindgen]
impl Rbm {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Dataset, options: &JsValue) -> Outcome<Rbm> {
        Ok(rbm::Rbm::new(&data.0, read_settings(options)?)?.into())
    }

    pub fn step(&mut self) -> Outcome<Ts<Step>> {
        typed(&self.model.get_mut().step())
    }

    #[wasm_bindgen(js_name = stepWithPauses)]
    pub async fn step_with_pauses(&self, gate: &Function) -> Outcome<Ts<Step>> {
        on_a_copy(&self.model, gate, rbm::Rbm::stepped).await?;
        self.status()
    }

    #[wasm_bindgen(js_name = addFeatures)]
    pub fn add_features(&mut self, count: f64) -> Outcome<()> {
        Ok(self.model.get_mut().add_features(whole("count", count)?)?)
    }

    pub fn weights(&self) -> Vec<f32> {
        self.model.borrow().parameters().weights()
    }

    pub fn bias(&self) -> Vec<f32> {
        self.model.borrow().parameters().bias().to_vec()
    }

    #[wasm_bindgen(js_name = hiddenBias)]
    pub fn hidden_bias(&self) -> Vec<f32> {
        self.model.borrow().hidden_bias().to_vec()
    }

    pub fn chains(&self) -> Vec<f32> {
        self.model.borrow().chains()
    }

    pub fn infer(&self, data: &Dataset) -> Outcome<Vec<f32>> {
        reserve_latents(&*self.model.borrow(), data.rows())?;
        Ok(self.model.borrow().infer(&data.0)?)
    }

    #[wasm_bindgen(js_name = stateWeight)]
    pub fn state_weight(&self, data: &Dataset) -> Outcome<f64> {
        Ok(self.model.borrow().state_weight(&data.0)?)
    }

    pub async fn likelihood(&self, data: &Dataset, gate: &Function) -> Outcome<Ts<Likelihood>> {
        let model = self.model.borrow().clone();
        typed(&through(gate, model.likelihood_with_pauses(&data.0)).await??)
    }

    pub fn gibbs(&self, data: &Dataset, steps: f64, seed: f64) -> Outcome<Generated> {
        reserve_table(data.rows(), data.columns())?;
        reserve_latents(&*self.model.borrow(), data.rows())?;
        Ok(self.model.borrow().gibbs(&data.0, whole("steps", steps)?, whole("seed", seed)?)?.into())
    }
}
