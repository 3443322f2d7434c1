//! Several chains, and the choice of a size. The wrapper steps the models, since a step may wait for a GPU.

use crate::convert::{read_settings, typed, whole};
use crate::dataset::Dataset;
use crate::error::{Failure, Outcome};
use crate::hamming::Hamming;
use hidden_bits::hamming;
use hidden_bits::studies::{self, Chains, Convergence, SizeStep};
use js_sys::Float64Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = startChains)]
pub fn start_chains(data: &Dataset, options: &JsValue, chains: f64) -> Outcome<Vec<Hamming>> {
    studies::check_chain_count(chains).map_err(Failure::range)?;
    let chains = Chains::<hamming::Hamming>::new(&data.0, read_settings(options)?, chains as u32)?;
    Ok(chains.into_models().into_iter().map(Hamming::from).collect())
}

#[wasm_bindgen(js_name = convergenceSoFar)]
pub fn convergence_so_far(traces: Vec<Float64Array>) -> Outcome<Option<Ts<Convergence>>> {
    let traces: Vec<Vec<f64>> = traces.iter().map(Float64Array::to_vec).collect();
    studies::convergence_so_far(&traces).as_ref().map(typed).transpose()
}

#[wasm_bindgen]
pub struct SizeSelection(studies::SizeSelection);

#[wasm_bindgen]
impl SizeSelection {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Dataset, sizes: &[f64], share: f64, seed: f64) -> Outcome<SizeSelection> {
        let sizes: Vec<u32> = sizes.iter().map(|&size| whole("A size", size)).collect::<Result<_, _>>()?;
        Ok(Self(
            studies::SizeSelection::new(&data.0, &sizes, share, whole("seed", seed)?)
                .map_err(Failure::range)?,
        ))
    }

    pub fn kept(&self) -> Dataset {
        Dataset(self.0.kept().clone())
    }

    #[wasm_bindgen(js_name = nextSize)]
    pub fn next_size(&self) -> Option<u32> {
        self.0.next_size()
    }

    pub fn record(&mut self, reconstruction: &[f32]) -> Outcome<()> {
        Ok(self.0.record(reconstruction)?)
    }

    pub fn status(&self) -> Outcome<Ts<SizeStep>> {
        typed(&self.0.status())
    }
}
