//! What the toy problems share: their two kinds of struct, checks of their input, and a numerical derivative.

use crate::Result;
use crate::error::refuse;
use crate::settings::{Value, integer, number};

/// Declares a problem, which can be read from JavaScript.
macro_rules! problem {
    ($item:item) => {
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
        #[serde(rename_all = "camelCase")]
        $item
    };
}

/// Declares a report, which can be handed to JavaScript.
macro_rules! report {
    ($item:item) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        $item
    };
}

pub(super) use {problem, report};

/// No weight or bias of a toy problem is larger than this.
pub const MAX_WEIGHT: f64 = 6.0;

pub fn check_numbers<'a>(
    name: &str,
    values: impl IntoIterator<Item = &'a f64>,
    min: f64,
    max: f64,
) -> Result<()> {
    values.into_iter().try_for_each(|&value| number(min, max).check(name, &Value::Number(value)))
}

pub fn check_count(name: &str, count: usize, min: u32, max: u32) -> Result<()> {
    integer(min, max).check(name, &Value::Number(count as f64))
}

pub fn check_length(name: &str, length: usize, wanted: usize) -> Result<()> {
    if length == wanted { Ok(()) } else { refuse(format!("There are {length} {name}. Give {wanted}.")) }
}

/// The slope of `f` at 0, by a central difference. A derivation's formula for a slope is checked against it.
pub fn slope(f: impl Fn(f64) -> f64) -> f64 {
    const NUDGE: f64 = 1e-6;
    (f(NUDGE) - f(-NUDGE)) / (2.0 * NUDGE)
}
