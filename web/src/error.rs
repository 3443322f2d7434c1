//! Errors as JavaScript sees them: an `Error` with a `code`.

use hidden_bits::Error;
use hidden_bits_files::Refusal;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

pub type Outcome<T> = Result<T, Failure>;

/// The kinds of error that the core throws.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum CoreErrorCode {
    InvalidSetting,
    UnknownSetting,
    FixedSetting,
    InvalidData,
    InvalidSavedModel,
    InvalidArgument,
    NoRandomness,
    OutOfMemory,
}

#[derive(Debug)]
pub struct Failure {
    code: CoreErrorCode,
    message: String,
    /// For a file that cannot be read, the same as data.
    refusal: Option<JsValue>,
}

impl Failure {
    pub fn new(code: CoreErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), refusal: None }
    }

    pub fn argument(message: impl Into<String>) -> Self {
        Self::new(CoreErrorCode::InvalidArgument, message)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Setting { .. } => CoreErrorCode::InvalidSetting,
            Error::UnknownSetting { .. } => CoreErrorCode::UnknownSetting,
            Error::FixedSetting { .. } => CoreErrorCode::FixedSetting,
            Error::File(_) => CoreErrorCode::InvalidSavedModel,
            _ => CoreErrorCode::InvalidData,
        };
        Self::new(code, error.to_string())
    }
}

impl From<serde_wasm_bindgen::Error> for Failure {
    fn from(error: serde_wasm_bindgen::Error) -> Self {
        Self::argument(error.to_string())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        if refusal.is_out_of_memory {
            return Self::new(CoreErrorCode::OutOfMemory, refusal.reason);
        }
        let (message, refusal) = (refusal.to_string(), serde_wasm_bindgen::to_value(&refusal).ok());
        Self { code: CoreErrorCode::InvalidData, message, refusal }
    }
}

impl From<Failure> for JsValue {
    fn from(Failure { code, message, refusal }: Failure) -> Self {
        let error = js_sys::Error::new(&message);
        let set = |name: &str, value: Result<JsValue, _>| {
            js_sys::Reflect::set(&error, &name.into(), &value.unwrap_or_default())
        };
        _ = set("code", serde_wasm_bindgen::to_value(&code));
        if let Some(refusal) = refusal {
            _ = set("refusal", Ok(refusal));
        }
        error.into()
    }
}
