use crate::convert::{counts, typed, whole};
use crate::dataset::Dataset;
use crate::error::Outcome;
use hidden_bits::hfm::theory;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Theory(theory::Theory);

#[wasm_bindgen]
impl Theory {
    #[wasm_bindgen(constructor)]
    pub fn new(features: f64, g: f64) -> Outcome<Theory> {
        Ok(Self(theory::Theory::new(whole("features", features)?, g)?))
    }

    pub fn summary(&self) -> Outcome<Ts<theory::Summary>> {
        typed(&self.0.summary())
    }

    pub fn moment(&self, features: &[f64]) -> Outcome<f64> {
        Ok(self.0.moment(&counts("A feature", features)?)?)
    }

    pub fn coupling(&self, features: &[f64]) -> Outcome<f64> {
        Ok(self.0.coupling(&counts("A feature", features)?)?)
    }

    #[wasm_bindgen(js_name = spinCoupling)]
    pub fn spin_coupling(&self, features: &[f64]) -> Outcome<f64> {
        Ok(self.0.spin_coupling(&counts("A feature", features)?)?)
    }

    pub fn correlations(&self) -> Vec<f64> {
        self.0.correlations()
    }

    #[wasm_bindgen(js_name = mutualInformation)]
    pub fn mutual_information(&self) -> Vec<f64> {
        self.0.mutual_information()
    }

    #[wasm_bindgen(js_name = marginalWeight)]
    pub fn marginal_weight(&self, kept: f64) -> Outcome<f64> {
        Ok(self.0.marginal_weight(whole("kept", kept)?)?)
    }
}

#[wasm_bindgen(js_name = saddleMatrix)]
pub fn saddle_matrix(data: &Dataset) -> Outcome<Vec<f32>> {
    Ok(theory::saddle_matrix(&data.0)?)
}
