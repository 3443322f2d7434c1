use crate::convert::{to_js, typed};
use crate::dataset::Dataset;
use crate::error::{Failure, Outcome};
use crate::memory::reserve;
use hidden_bits_files::{self as files, ParseOptions};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// The most texts that are handed to JavaScript at once.
const TEXTS_IN_A_STEP: usize = 1 << 14;

/// Whatever takes options goes on to judge the file's layout, so this makes sure of room for that too.
fn read_options(options: Ts<ParseOptions>) -> Outcome<ParseOptions> {
    reserve(0.0)?;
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

    pub fn give(&mut self, bytes: &[u8], last: bool) -> Outcome<()> {
        Ok(self.0.give(bytes, last)?)
    }

    pub fn step(&mut self) -> Outcome<bool> {
        Ok(self.0.step()?)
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
    pub fn give(&mut self, bytes: &[u8], last: bool) -> Outcome<()> {
        Ok(self.0.give(bytes, last)?)
    }

    pub fn step(&mut self) -> Outcome<bool> {
        Ok(self.0.step()?)
    }

    pub fn assemble(self) -> Outcome<Assembly> {
        Ok(Assembly { work: Some(self.0.assemble()?), ..Assembly::default() })
    }

    /// For a file that need hold no cells.
    #[wasm_bindgen(js_name = assembleAnnotations)]
    pub fn assemble_annotations(self) -> Outcome<Assembly> {
        let mut assembly = Assembly::default();
        assembly.hold(self.0.finish_annotations()?);
        Ok(assembly)
    }
}

/// A table that is put together in steps, and whose annotations are then handed over in steps.
#[wasm_bindgen]
#[derive(Default)]
pub struct Assembly {
    work: Option<files::Assembly>,
    table: Option<files::Parsed>,
    texts: std::collections::VecDeque<(String, std::vec::IntoIter<String>)>,
}

impl Assembly {
    fn hold(&mut self, annotations: files::Annotations) {
        self.texts = annotations.into_iter().map(|(name, texts)| (name, texts.into_iter())).collect();
    }
}

#[wasm_bindgen]
impl Assembly {
    /// Returns whether the table is whole.
    pub fn step(&mut self) -> Outcome<bool> {
        let Some(work) = &mut self.work else { return Ok(true) };
        let Some(mut table) = work.step()? else { return Ok(false) };
        self.hold(std::mem::take(&mut table.annotations));
        (self.work, self.table) = (None, Some(table));
        Ok(true)
    }

    /// An annotation's name, its next texts, and whether they are its last.
    #[wasm_bindgen(js_name = nextTexts, unchecked_return_type = "[string, string[], boolean] | undefined")]
    pub fn next_texts(&mut self) -> Outcome<JsValue> {
        let Some((name, mut texts)) = self.texts.pop_front() else { return Ok(JsValue::UNDEFINED) };
        let some: Vec<_> = texts.by_ref().take(TEXTS_IN_A_STEP).collect();
        let piece = to_js(&(&name, some, texts.len() == 0));
        if texts.len() > 0 {
            self.texts.push_front((name, texts));
        }
        piece
    }

    /// The table, without its annotations.
    pub fn table(&mut self) -> Outcome<Parsed> {
        Parsed::new(
            self.table.take().ok_or_else(|| Failure::argument("The table is not whole. Step to the end."))?,
        )
    }
}
