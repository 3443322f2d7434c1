use crate::convert::{count, labels, typed, whole};
use crate::error::Outcome;
use hidden_bits::studies;
use js_sys::Float32Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

fn pair(first: &[f32], second: &[f32]) -> Vec<Float32Array> {
    vec![first.into(), second.into()]
}

#[wasm_bindgen]
pub fn cosines(first: &[f32], second: &[f32], columns: f64) -> Outcome<Vec<f32>> {
    Ok(studies::cosines(first, second, count("columns", columns)?)?)
}

#[wasm_bindgen(js_name = featureDistances)]
pub fn feature_distances(
    first: &[f32],
    second: &[f32],
    columns: f64,
    either_sign: bool,
) -> Outcome<Vec<f32>> {
    Ok(studies::feature_distances(first, second, count("columns", columns)?, either_sign)?)
}

#[wasm_bindgen]
pub fn overlap(first: &[f32], second: &[f32]) -> Outcome<f64> {
    Ok(studies::overlap(first, second)?)
}

#[wasm_bindgen(js_name = blockWeights)]
pub fn block_weights(weights: &[f32], blocks: &[f64]) -> Outcome<Vec<f32>> {
    Ok(studies::block_weights(weights, &labels(blocks)?)?)
}

#[wasm_bindgen(js_name = labelInformation)]
pub fn label_information(latents: &[f32], features: f64, of_rows: &[f64]) -> Outcome<Vec<f64>> {
    Ok(studies::label_information(latents, count("features", features)?, &labels(of_rows)?)?)
}

#[wasm_bindgen(js_name = neighbourAgreement)]
pub fn neighbour_agreement(points: &[f32], dimensions: f64, of_rows: &[f64]) -> Outcome<f64> {
    Ok(studies::neighbour_agreement(points, count("dimensions", dimensions)?, &labels(of_rows)?)?)
}

#[wasm_bindgen]
pub fn convergence(traces: &[f64], chains: f64) -> Outcome<Ts<studies::Convergence>> {
    typed(&studies::convergence(traces, count("chains", chains)?)?)
}

#[wasm_bindgen]
pub fn spectrum(matrix: &[f32], size: f64) -> Outcome<Vec<Float32Array>> {
    let spectrum = studies::spectrum(matrix, count("size", size)?)?;
    Ok(pair(&spectrum.values, &spectrum.vectors))
}

#[wasm_bindgen]
pub fn pca(points: &[f32], dimensions: f64, components: f64) -> Outcome<Vec<Float32Array>> {
    let pca = studies::pca(points, count("dimensions", dimensions)?, whole("components", components)?)?;
    Ok(pair(&pca.scores, &pca.explained))
}
