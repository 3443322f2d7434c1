use crate::convert::{Outcome, change_settings, count, read_settings, rows, settings_to_js, to_js, whole};
use crate::dataset::{Dataset, Generated};
use hidden_bits::rbm;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Rbm(pub(crate) rbm::Rbm);

#[wasm_bindgen]
impl Rbm {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Dataset, options: &JsValue) -> Outcome<Rbm> {
        Ok(Self(rbm::Rbm::new(&data.0, read_settings(options)?)?))
    }

    pub fn step(&mut self) -> Outcome<JsValue> {
        to_js(&self.0.step())
    }

    #[wasm_bindgen(js_name = addFeatures)]
    pub fn add_features(&mut self, count: f64) -> Outcome<()> {
        Ok(self.0.add_features(whole("count", count)?)?)
    }

    pub fn update(&mut self, options: &JsValue) -> Outcome<()> {
        let settings = change_settings(self.0.settings().clone(), options)?;
        Ok(self.0.update(settings)?)
    }

    pub fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    pub fn status(&self) -> Outcome<JsValue> {
        to_js(&self.0.status())
    }

    pub fn settings(&self) -> Outcome<JsValue> {
        settings_to_js(self.0.settings())
    }

    pub fn data(&self) -> Dataset {
        Dataset(self.0.data().clone())
    }

    pub fn weights(&self) -> Vec<f32> {
        self.0.parameters().weights()
    }

    pub fn bias(&self) -> Vec<f32> {
        self.0.parameters().bias().to_vec()
    }

    #[wasm_bindgen(js_name = hiddenBias)]
    pub fn hidden_bias(&self) -> Vec<f32> {
        self.0.hidden_bias().to_vec()
    }

    pub fn chains(&self) -> Vec<f32> {
        self.0.chains()
    }

    pub fn latents(&self, start: f64, end: f64) -> Outcome<Vec<f32>> {
        Ok(self.0.latents(rows(start, end)?)?)
    }

    pub fn reconstruction(&self, start: f64, end: f64) -> Outcome<Vec<f32>> {
        Ok(self.0.reconstruction(rows(start, end)?)?)
    }

    pub fn infer(&self, data: &Dataset) -> Outcome<Vec<f32>> {
        Ok(self.0.infer(&data.0)?)
    }

    pub fn restore(&self, data: &Dataset) -> Outcome<Vec<f32>> {
        Ok(self.0.restore(&data.0)?)
    }

    #[wasm_bindgen(js_name = stateWeight)]
    pub fn state_weight(&self, data: &Dataset) -> Outcome<f64> {
        Ok(self.0.state_weight(&data.0)?)
    }

    pub fn likelihood(&self, data: &Dataset) -> Outcome<JsValue> {
        to_js(&self.0.likelihood(&data.0)?)
    }

    pub fn gibbs(&self, data: &Dataset, steps: f64, seed: f64) -> Outcome<Generated> {
        Ok(self.0.gibbs(&data.0, whole("steps", steps)?, whole("seed", seed)?)?.into())
    }

    pub fn generate(&self, rows: f64, seed: f64) -> Outcome<Generated> {
        Ok(self.0.generate(count("rows", rows)?, whole("seed", seed)?)?.into())
    }
}
