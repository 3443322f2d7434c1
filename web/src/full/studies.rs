//! Several chains. The wrapper steps the models, since a step may wait for a GPU.

use crate::convert::{read_settings, typed};
use crate::dataset::Dataset;
use crate::error::Outcome;
use crate::hamming::Hamming;
use hidden_bits::hamming;
use hidden_bits::studies::{self, Chains, Convergence};
use js_sys::Float64Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = startChains)]
pub fn start_chains(data: &Dataset, options: &JsValue, chains: f64) -> Outcome<Vec<Hamming>> {
    studies::check_chain_count(chains)?;
    let chains = Chains::<hamming::Hamming>::new(&data.0, read_settings(options)?, chains as u32)?;
    Ok(chains.into_models().into_iter().map(Hamming::from).collect())
}

#[wasm_bindgen(js_name = convergenceSoFar)]
pub fn convergence_so_far(traces: Vec<Float64Array>) -> Outcome<Option<Ts<Convergence>>> {
    let traces: Vec<Vec<f64>> = traces.iter().map(Float64Array::to_vec).collect();
    studies::convergence_so_far(&traces).as_ref().map(typed).transpose()
}
