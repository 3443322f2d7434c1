use crate::convert::{to_js, typed};
use crate::dataset::Dataset;
use crate::error::{Failure, Outcome};
use hidden_bits_files::{self as files, ParseOptions};
use tsify::Ts;
use wasm_bindgen::prelude::*;

fn read_options(options: Ts<ParseOptions>) -> Outcome<ParseOptions> {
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
    fn new(files::Parsed { data, column_names, annotations, width, .. }: files::Parsed) -> Outcome<Self> {
        Ok(Self { data: Dataset(data), names: column_names, annotations: to_js(&annotations)?, width })
    }
}

#[wasm_bindgen]
pub fn parse(bytes: &[u8], options: Ts<ParseOptions>) -> Outcome<Parsed> {
    Parsed::new(files::parse(bytes, &read_options(options)?)?)
}

#[wasm_bindgen]
pub struct Surveyor(files::Surveyor);

#[wasm_bindgen]
impl Surveyor {
    #[wasm_bindgen(constructor)]
    pub fn new(size: f64, start: &[u8], end: &[u8]) -> Outcome<Surveyor> {
        files::check_file_size(size as u64, start, end)?;
        Ok(Self(files::Surveyor::default()))
    }

    pub fn push(&mut self, bytes: &[u8]) -> Outcome<()> {
        Ok(self.0.push(bytes)?)
    }

    pub fn finish(self) -> Outcome<Survey> {
        let survey = self.0.finish()?;
        survey.check_lengths()?;
        Ok(Survey(survey))
    }
}

#[wasm_bindgen]
pub struct Survey(files::Survey);

#[wasm_bindgen]
impl Survey {
    #[wasm_bindgen(js_name = isWhole)]
    pub fn is_whole(&self) -> bool {
        self.0.is_whole()
    }

    pub fn describe(&self, options: Ts<ParseOptions>) -> Outcome<Ts<files::FileDescription>> {
        typed(&self.0.describe(&read_options(options)?)?)
    }

    pub fn preview(&self, options: Ts<ParseOptions>) -> Outcome<Parsed> {
        Parsed::new(self.0.preview(&read_options(options)?)?)
    }

    pub fn reader(&self, options: Ts<ParseOptions>) -> Outcome<Reader> {
        Ok(Reader(self.0.reader(&read_options(options)?)?))
    }
}

#[wasm_bindgen]
pub struct Reader(files::Reader);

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
