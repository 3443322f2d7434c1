use crate::convert::counts;
use crate::error::{CoreErrorCode, Failure, Outcome};
use hidden_bits_files as files;
use wasm_bindgen::prelude::*;

/// A writer gives no advice, and leaving it out keeps the readers' code out of the light core.
fn unwritable(refusal: files::Refusal) -> Failure {
    Failure::new(CoreErrorCode::InvalidData, refusal.reason)
}

#[wasm_bindgen(js_name = toNpy)]
pub fn to_npy(values: &[f32], shape: &[f64]) -> Outcome<Vec<u8>> {
    files::to_npy(values, &counts("A size", shape)?).map_err(unwritable)
}

#[wasm_bindgen(js_name = toCsv)]
pub fn to_csv(
    values: &[f32],
    column_names: Vec<String>,
    annotations: JsValue,
    header: bool,
) -> Outcome<String> {
    let annotations = &serde_wasm_bindgen::from_value(annotations)?;
    files::Table { values, column_names: &column_names, annotations }.to_csv(header).map_err(unwritable)
}
