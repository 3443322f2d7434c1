//! Row-major matrices that a user gives.

use crate::{Error, Result};

/// The number of rows of a row-major matrix of finite values.
pub fn rows_of(values: &[f32], columns: usize) -> Result<usize> {
    if columns == 0 || !values.len().is_multiple_of(columns) {
        let count = values.len();
        return Err(Error::Data(format!(
            "{count} values do not make whole rows of {columns} columns. Check the shape."
        )));
    }
    match values.iter().position(|value| !value.is_finite()) {
        Some(index) => Err(Error::Data(format!("Value {index} is {}. Give finite numbers.", values[index]))),
        None => Ok(values.len() / columns),
    }
}

pub fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}
