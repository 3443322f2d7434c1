//! The methods of a data set that the first demos do without.

use crate::convert::{count, counts, to_js, whole};
use crate::dataset::{Dataset, Generated, reserve_table};
use crate::error::{Failure, Outcome};
use hidden_bits::data::Header;
use hidden_bits::hamming::{self, NoiseRates};
use hidden_bits::model::Parameters;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Dataset {
    #[wasm_bindgen(js_name = fromPacked)]
    pub fn from_packed(bytes: &[u8], rows: f64, columns: f64) -> Outcome<Dataset> {
        Ok(Self(hidden_bits::Dataset::from_packed(bytes, count("rows", rows)?, count("columns", columns)?)?))
    }

    pub fn checksum(&self) -> u32 {
        self.0.checksum()
    }

    pub fn select(&self, rows: &[f64]) -> Outcome<Dataset> {
        self.reserve_copy(rows.len())?;
        Ok(Self(self.0.select(&counts("A row", rows)?)?))
    }

    #[wasm_bindgen(js_name = withHeader)]
    pub fn with_header(&self, names: Vec<String>, questions: JsValue) -> Outcome<Dataset> {
        let mut header = Header::default();
        header.names = names;
        header.questions = serde_wasm_bindgen::from_value(questions).map_err(|cause| {
            Failure::argument(format!(
                "Those are no questions ({cause}). Give each as {{ name, start, end }}."
            ))
        })?;
        Ok(Self(self.0.clone().with_header(header)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Question[]")]
    pub fn questions(&self) -> Outcome<JsValue> {
        to_js(&self.0.header().questions)
    }

    #[wasm_bindgen(js_name = splitCells)]
    pub fn split_cells(&self, share: f64, seed: f64) -> Outcome<Vec<Dataset>> {
        reserve_table(self.rows(), self.columns())?;
        let (kept, held_out) = self.0.split_cells(share, whole("seed", seed)?)?;
        Ok(vec![Self(kept), Self(held_out)])
    }

    #[wasm_bindgen(js_name = logScore)]
    pub fn log_score(&self, prediction: &[f32]) -> Outcome<f64> {
        Ok(self.0.log_score(prediction)?)
    }

    #[wasm_bindgen(js_name = withoutColumns)]
    pub fn without_columns(&self, names: Vec<String>) -> Outcome<Dataset> {
        reserve_table(self.rows(), self.columns())?;
        Ok(Self(self.0.without_columns(&names)?))
    }
}

#[wasm_bindgen]
pub fn simulate(bias: &[f32], weights: &[f32], g: f64, rows: f64, seed: f64) -> Outcome<Generated> {
    reserve_table(count("rows", rows)?, bias.len())?;
    Ok(Parameters::new(bias, weights)?.simulate(g, count("rows", rows)?, whole("seed", seed)?)?.into())
}

#[wasm_bindgen(js_name = simulateCodes)]
pub fn simulate_codes(
    codes: &[f32],
    rates: &[f64],
    background: &[f64],
    hit: &[f64],
    rows: f64,
    seed: f64,
) -> Outcome<Generated> {
    if background.len() != hit.len() {
        return Err(Failure::argument("Give one background rate and one hit rate for each column."));
    }
    reserve_table(count("rows", rows)?, hit.len().max(rates.len()))?;
    let noise: Vec<_> =
        background.iter().zip(hit).map(|(&background, &hit)| NoiseRates { background, hit }).collect();
    Ok(hamming::simulate(codes, rates, &noise, count("rows", rows)?, whole("seed", seed)?)?.into())
}
