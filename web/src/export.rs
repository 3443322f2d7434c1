use crate::convert::counts;
use crate::error::Outcome;
use hidden_bits_files as files;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = toNpy)]
pub fn to_npy(values: &[f32], shape: &[f64]) -> Outcome<Vec<u8>> {
    Ok(files::to_npy(values, &counts("A size", shape)?)?)
}

#[wasm_bindgen(js_name = toCsv)]
pub fn to_csv(
    values: &[f32],
    column_names: Vec<String>,
    annotations: JsValue,
    header: bool,
) -> Outcome<String> {
    let annotations = &serde_wasm_bindgen::from_value(annotations)?;
    Ok(files::Table { values, column_names: &column_names, annotations }.to_csv(header)?)
}
