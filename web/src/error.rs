//! Errors as JavaScript sees them: an `Error` with a `code`.

use hidden_bits::Error;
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
    is_range_error: bool,
}

impl Failure {
    pub fn new(code: CoreErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), is_range_error: false }
    }

    pub fn argument(message: impl Into<String>) -> Self {
        Self::new(CoreErrorCode::InvalidArgument, message)
    }

    /// The same error, thrown as a `RangeError`.
    #[cfg(feature = "full")]
    pub fn range(error: Error) -> Self {
        Self { is_range_error: true, ..error.into() }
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

impl From<Failure> for JsValue {
    fn from(Failure { code, message, is_range_error }: Failure) -> Self {
        let error: JsValue = if is_range_error {
            js_sys::RangeError::new(&message).into()
        } else {
            js_sys::Error::new(&message).into()
        };
        _ = js_sys::Reflect::set(
            &error,
            &"code".into(),
            &serde_wasm_bindgen::to_value(&code).unwrap_or_default(),
        );
        error
    }
}
