use super::gate::on_a_copy;
use crate::convert::{count, read_settings};
use crate::dataset::Dataset;
use crate::error::Outcome;
use hidden_bits::studies;
use js_sys::Function;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Tsne(RefCell<studies::Tsne>);

#[wasm_bindgen]
impl Tsne {
    #[wasm_bindgen(constructor)]
    pub fn new(points: &[f32], dimensions: f64, options: &JsValue) -> Outcome<Tsne> {
        Ok(Self(
            studies::Tsne::new(points, count("dimensions", dimensions)?, read_settings(options)?)?.into(),
        ))
    }

    pub async fn step(&self, gate: &Function) -> Outcome<bool> {
        let mut is_done = false;
        on_a_copy(&self.0, gate, async |mut copy| {
            is_done = copy.step_with_pauses().await;
            copy
        })
        .await?;
        Ok(is_done)
    }

    pub fn map(&self) -> Vec<f32> {
        self.0.borrow().map().to_vec()
    }
}

#[wasm_bindgen]
pub struct LogisticPca(RefCell<studies::LogisticPca>);

#[wasm_bindgen]
impl LogisticPca {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Dataset, options: &JsValue) -> Outcome<LogisticPca> {
        Ok(Self(studies::LogisticPca::new(&data.0, read_settings(options)?)?.into()))
    }

    pub async fn step(&self, gate: &Function) -> Outcome<bool> {
        let mut is_done = false;
        on_a_copy(&self.0, gate, async |mut copy| {
            is_done = copy.step_with_pauses().await;
            copy
        })
        .await?;
        Ok(is_done)
    }

    pub fn objective(&self) -> f64 {
        self.0.borrow().objective()
    }

    pub fn scores(&self) -> Vec<f32> {
        self.0.borrow().scores()
    }

    pub fn loadings(&self) -> Vec<f32> {
        self.0.borrow().loadings()
    }

    pub fn reconstruction(&self) -> Vec<f32> {
        self.0.borrow().reconstruction()
    }
}
