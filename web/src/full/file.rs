use crate::convert::{to_js, typed};
use crate::dataset::Dataset;
use crate::error::{Failure, Outcome};
use hidden_bits::data::{self, ReadOptions};
use tsify::Ts;
use wasm_bindgen::prelude::*;

fn read_options(options: Ts<ReadOptions>) -> Outcome<ReadOptions> {
    serde_wasm_bindgen::from_value(options.js_value()).map_err(|cause| {
        Failure::argument(format!("An option has the wrong type ({cause}). See ParseOptions."))
    })
}

#[wasm_bindgen(getter_with_clone)]
pub struct Parsed {
    pub data: Dataset,
    pub names: Vec<String>,
    pub annotations: JsValue,
    pub width: Option<usize>,
}

impl Parsed {
    fn new(data::Parsed { data, column_names, annotations, width }: data::Parsed) -> Outcome<Self> {
        Ok(Self { data: Dataset(data), names: column_names, annotations: to_js(&annotations)?, width })
    }
}

#[wasm_bindgen]
pub fn parse(bytes: &[u8], options: Ts<ReadOptions>) -> Outcome<Parsed> {
    Parsed::new(data::read(bytes, &read_options(options)?)?)
}

#[wasm_bindgen]
pub struct Surveyor(data::Surveyor);

#[wasm_bindgen]
impl Surveyor {
    #[wasm_bindgen(constructor)]
    pub fn new(size: f64, start: &[u8], end: &[u8]) -> Outcome<Surveyor> {
        data::check_file_size(size as u64, start, end)?;
        Ok(Self(data::Surveyor::default()))
    }

    pub fn push(&mut self, bytes: &[u8]) -> Outcome<()> {
        Ok(self.0.push(bytes)?)
    }

    pub fn finish(self) -> Outcome<Survey> {
        let survey = self.0.finish_even_if_ragged()?;
        survey.check_lengths()?;
        Ok(Survey(survey))
    }
}

#[wasm_bindgen]
pub struct Survey(data::Survey);

#[wasm_bindgen]
impl Survey {
    #[wasm_bindgen(js_name = isWhole)]
    pub fn is_whole(&self) -> bool {
        self.0.is_whole()
    }

    pub fn describe(&self, options: Ts<ReadOptions>) -> Outcome<Ts<data::Summary>> {
        typed(&self.0.summary(&read_options(options)?)?)
    }

    pub fn preview(&self, options: Ts<ReadOptions>) -> Outcome<Parsed> {
        Parsed::new(self.0.read_first_rows(&read_options(options)?)?)
    }

    pub fn reader(&self, options: Ts<ReadOptions>) -> Outcome<Reader> {
        Ok(Reader(self.0.reader(&read_options(options)?)?))
    }
}

#[wasm_bindgen]
pub struct Reader(data::Reader);

#[wasm_bindgen]
impl Reader {
    pub fn push(&mut self, bytes: &[u8]) -> Outcome<()> {
        Ok(self.0.push(bytes)?)
    }

    pub fn finish(self) -> Outcome<Parsed> {
        Parsed::new(self.0.finish()?)
    }

    #[wasm_bindgen(js_name = finishAnnotations)]
    pub fn finish_annotations(self) -> Outcome<JsValue> {
        to_js(&self.0.finish_annotations()?)
    }
}
