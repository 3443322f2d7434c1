use crate::convert::{count, read_settings, rows, typed};
use crate::dataset::Dataset;
use crate::error::Outcome;
use crate::memory::read_rows;
use crate::model::bind_model;
use hidden_bits::hamming::{self, Bit, Step};
use std::cell::RefCell;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Hamming {
    pub(crate) model: RefCell<hamming::Hamming>,
}

impl From<hamming::Hamming> for Hamming {
    fn from(model: hamming::Hamming) -> Self {
        Self { model: model.into() }
    }
}

bind_model!(layered Hamming, Step);

#[wasm_bindgen]
impl Hamming {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Dataset, options: &JsValue) -> Outcome<Hamming> {
        Ok(hamming::Hamming::new(&data.0, read_settings(options)?)?.into())
    }

    pub fn step(&mut self) -> Outcome<Ts<Step>> {
        typed(&self.model.get_mut().step())
    }

    #[wasm_bindgen(js_name = stepBit)]
    pub fn step_bit(&mut self) -> Outcome<Option<Ts<Bit>>> {
        self.model.get_mut().step_bit().as_ref().map(typed).transpose()
    }

    pub fn codes(&self, layer: f64) -> Outcome<Vec<f32>> {
        Ok(self.model.borrow().codes(count("layer", layer)?)?)
    }

    #[wasm_bindgen(js_name = meanCodes)]
    pub fn mean_codes(&self, layer: f64) -> Outcome<Vec<f32>> {
        Ok(self.model.borrow().mean_codes(count("layer", layer)?)?)
    }

    #[wasm_bindgen(js_name = codePictures)]
    pub fn code_pictures(&self, layer: f64) -> Outcome<Vec<f32>> {
        Ok(self.model.borrow().code_pictures(count("layer", layer)?)?)
    }

    pub fn lambdas(&self) -> Vec<f64> {
        self.model.borrow().lambdas()
    }

    #[wasm_bindgen(js_name = swapRates)]
    pub fn swap_rates(&self) -> Vec<f64> {
        self.model.borrow().swap_rates()
    }

    pub fn latents(&self, start: f64, end: f64, layer: f64) -> Outcome<Vec<f32>> {
        let (model, layer) = (self.model.borrow(), count("layer", layer)?);
        read_rows(rows(start, end)?, model.data().rows(), |rows| model.latents(layer, rows))
    }

    #[wasm_bindgen(js_name = meanLatents)]
    pub fn mean_latents(&self, start: f64, end: f64, layer: f64) -> Outcome<Vec<f32>> {
        let (model, layer) = (self.model.borrow(), count("layer", layer)?);
        read_rows(rows(start, end)?, model.data().rows(), |rows| model.mean_latents(layer, rows))
    }

    pub fn reconstruction(&self, start: f64, end: f64, layer: f64) -> Outcome<Vec<f32>> {
        let (model, layer) = (self.model.borrow(), count("layer", layer)?);
        read_rows(rows(start, end)?, model.data().rows(), |rows| model.reconstruction(layer, rows))
    }
}

/// The methods that the first demos do without.
#[cfg(feature = "full")]
#[wasm_bindgen]
impl Hamming {
    pub fn sweep(&mut self) {
        self.model.get_mut().sweep(1);
    }

    pub fn rates(&self) -> Vec<f64> {
        self.model.borrow().rates()
    }

    pub fn trace(&self) -> Vec<f64> {
        self.model.borrow().trace()
    }

    /// Every background rate and then every hit rate, at present or on average.
    #[wasm_bindgen(js_name = noiseRates)]
    pub fn noise_rates(&self, mean: bool) -> Option<Vec<f64>> {
        let model = self.model.borrow();
        let noise = if mean { model.mean_noise_rates() } else { model.noise_rates() }?;
        Some(noise.iter().map(|rates| rates.background).chain(noise.iter().map(|rates| rates.hit)).collect())
    }
}
