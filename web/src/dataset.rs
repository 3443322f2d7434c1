use crate::convert::{count, read_settings, rows, whole};
use crate::error::Outcome;
use crate::memory::{reserve, reserve_values};
use hidden_bits::data::{MAX_CELLS, synthetic};
use wasm_bindgen::prelude::*;

/// No generated picture is larger.
const DIGIT_PIXELS: usize = 170;

#[wasm_bindgen]
#[derive(Clone)]
pub struct Dataset(pub(crate) hidden_bits::Dataset);

/// Makes sure of room for a table of floats. One past the limits is left for the crate to refuse.
pub(crate) fn reserve_table(rows: usize, columns: usize) -> Outcome<()> {
    if rows.saturating_mul(columns) > MAX_CELLS { Ok(()) } else { reserve_values(rows, columns) }
}

impl Dataset {
    /// Makes sure of room for a few words for each of so many rows, and a copy of their bits.
    fn reserve_bits(&self, rows: usize) -> Outcome<()> {
        reserve(rows as f64 * (32.0 + self.columns() as f64 / 4.0))
    }

    /// Makes sure of room for a copy of so many rows, whose cells are stored as these are.
    pub(crate) fn reserve_copy(&self, rows: usize) -> Outcome<()> {
        let is_packed = self.0.is_packed() && rows.saturating_mul(self.columns()) <= MAX_CELLS;
        if is_packed { self.reserve_bits(rows) } else { reserve_table(rows, self.columns()) }
    }
}

#[wasm_bindgen]
impl Dataset {
    /// Makes sure of the least that work on these rows takes.
    #[wasm_bindgen(js_name = reserveWork)]
    pub fn reserve_work(&self) -> Outcome<()> {
        self.reserve_bits(self.rows())
    }

    #[wasm_bindgen(js_name = fromArray)]
    pub fn from_array(values: Vec<f32>, rows: f64, columns: f64) -> Outcome<Dataset> {
        Ok(Self(hidden_bits::Dataset::from_vec(values, count("rows", rows)?, count("columns", columns)?)?))
    }

    /// Another handle on the same cells, for work that may outlive this one.
    pub fn shared(&self) -> Dataset {
        Dataset(self.0.clone())
    }

    pub fn rows(&self) -> usize {
        self.0.rows()
    }

    pub fn columns(&self) -> usize {
        self.0.columns()
    }

    #[wasm_bindgen(js_name = missingCells)]
    pub fn missing_cells(&self) -> usize {
        self.0.missing_cells()
    }

    #[wasm_bindgen(js_name = isBits)]
    pub fn is_bits(&self) -> bool {
        self.0.is_bits()
    }

    pub fn names(&self) -> Vec<String> {
        self.0.header().names.clone()
    }

    pub fn values(&self) -> Outcome<Vec<f32>> {
        reserve_table(self.rows(), self.columns())?;
        Ok(self.0.values())
    }

    pub fn slice(&self, start: f64, end: f64) -> Outcome<Dataset> {
        self.reserve_copy(rows(start, end)?.len().min(self.rows()))?;
        Ok(Self(self.0.slice(rows(start, end)?)?))
    }

    pub fn flipped(&self, share: f64, seed: f64) -> Outcome<Dataset> {
        self.reserve_copy(self.rows())?;
        Ok(Self(self.0.flipped(share, whole("seed", seed)?)?))
    }

    pub fn hidden(&self, share: f64, seed: f64) -> Outcome<Dataset> {
        self.reserve_copy(self.rows())?;
        Ok(Self(self.0.hidden(share, whole("seed", seed)?)?))
    }

    #[wasm_bindgen(js_name = errorRate)]
    pub fn error_rate(&self, prediction: &[f32]) -> Outcome<f64> {
        Ok(self.0.error_rate(prediction)?)
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct Synthetic {
    pub data: Dataset,
    pub truth: Vec<f32>,
    pub width: usize,
}

#[wasm_bindgen]
pub fn synthetic(options: &JsValue) -> Outcome<Synthetic> {
    let settings: synthetic::SyntheticSettings = read_settings(options)?;
    reserve_table(settings.rows as usize, DIGIT_PIXELS)?;
    let synthetic::Synthetic { data, truth, width, .. } = synthetic::generate(&settings)?;
    Ok(Synthetic { data: Dataset(data), truth, width })
}

#[wasm_bindgen(js_name = wornDigits)]
pub fn worn_digits(rows: f64, seed: f64) -> Outcome<Synthetic> {
    reserve_table(count("rows", rows)?, DIGIT_PIXELS)?;
    let synthetic::Synthetic { data, truth, width, .. } =
        synthetic::worn_digits(whole("rows", rows)?, whole("seed", seed)?)?;
    Ok(Synthetic { data: Dataset(data), truth, width })
}

#[wasm_bindgen(getter_with_clone)]
pub struct Generated {
    pub data: Dataset,
    pub latents: Vec<f32>,
    pub probabilities: Vec<f32>,
}

impl From<hidden_bits::data::Generated> for Generated {
    fn from(drawn: hidden_bits::data::Generated) -> Self {
        Self { data: Dataset(drawn.data), latents: drawn.latents, probabilities: drawn.probabilities }
    }
}
