use crate::convert::{Outcome, change_settings, count, read_settings, rows, settings_to_js, to_js, whole};
use crate::dataset::{Dataset, Generated};
use hidden_bits::hamming;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Hamming(pub(crate) hamming::Hamming);

#[wasm_bindgen]
impl Hamming {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Dataset, options: &JsValue) -> Outcome<Hamming> {
        Ok(Self(hamming::Hamming::new(&data.0, read_settings(options)?)?))
    }

    pub fn step(&mut self) -> Outcome<JsValue> {
        to_js(&self.0.step())
    }

    #[wasm_bindgen(js_name = stepBit)]
    pub fn step_bit(&mut self) -> Outcome<JsValue> {
        to_js(&self.0.step_bit())
    }

    pub fn sweep(&mut self) {
        self.0.sweep(1);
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

    pub fn codes(&self, layer: f64) -> Outcome<Vec<f32>> {
        Ok(self.0.codes(count("layer", layer)?)?)
    }

    #[wasm_bindgen(js_name = meanCodes)]
    pub fn mean_codes(&self, layer: f64) -> Outcome<Vec<f32>> {
        Ok(self.0.mean_codes(count("layer", layer)?)?)
    }

    #[wasm_bindgen(js_name = codePictures)]
    pub fn code_pictures(&self, layer: f64) -> Outcome<Vec<f32>> {
        Ok(self.0.code_pictures(count("layer", layer)?)?)
    }

    pub fn lambdas(&self) -> Vec<f64> {
        self.0.lambdas()
    }

    pub fn rates(&self) -> Vec<f64> {
        self.0.rates()
    }

    #[wasm_bindgen(js_name = swapRates)]
    pub fn swap_rates(&self) -> Vec<f64> {
        self.0.swap_rates()
    }

    pub fn trace(&self) -> Vec<f64> {
        self.0.trace()
    }

    pub fn latents(&self, start: f64, end: f64, layer: f64) -> Outcome<Vec<f32>> {
        Ok(self.0.latents(count("layer", layer)?, rows(start, end)?)?)
    }

    #[wasm_bindgen(js_name = meanLatents)]
    pub fn mean_latents(&self, start: f64, end: f64, layer: f64) -> Outcome<Vec<f32>> {
        Ok(self.0.mean_latents(count("layer", layer)?, rows(start, end)?)?)
    }

    pub fn reconstruction(&self, start: f64, end: f64, layer: f64) -> Outcome<Vec<f32>> {
        Ok(self.0.reconstruction(count("layer", layer)?, rows(start, end)?)?)
    }

    pub fn infer(&self, data: &Dataset) -> Outcome<Vec<f32>> {
        Ok(self.0.infer(&data.0)?)
    }

    pub fn restore(&self, data: &Dataset) -> Outcome<Vec<f32>> {
        Ok(self.0.restore(&data.0)?)
    }

    pub fn generate(&self, rows: f64, seed: f64) -> Outcome<Generated> {
        Ok(self.0.generate(count("rows", rows)?, whole("seed", seed)?)?.into())
    }
}
