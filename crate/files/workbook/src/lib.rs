//! The reader of workbooks, as a WebAssembly module of its own, so that only those who open one download it.

mod markup;
mod merges;
mod sheet;

use wasm_bindgen::prelude::*;

/// Returns the sheet's text, its name, and then the names of all the sheets. Given no name, it reads the first
/// sheet that is neither hidden nor empty.
#[wasm_bindgen]
pub fn convert(workbook: &[u8], sheet: &str) -> Result<Vec<String>, JsError> {
    let sheet = sheet::read(workbook, sheet).map_err(|refusal| JsError::new(&refusal))?;
    Ok([sheet.text, sheet.name].into_iter().chain(sheet.names).collect())
}
