//! A mean over rows, with its standard error.

use crate::Result;
use crate::error::refuse;
use serde::Serialize;

/// A mean over rows. Rows are independent, while the cells of one row are not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Its standard error, which allows for the choice of rows but not for the randomness of a fit.
    pub standard_error: f64,
}

impl Estimate {
    pub(super) fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let count = values.clone().count().max(1) as f64;
        let mean = values.clone().sum::<f64>() / count;
        let variance =
            values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0).max(1.0);
        Self { mean, standard_error: (variance / count).sqrt() }
    }
}

/// By how much one model's scores exceed another's on the same rows. A row that is hard for one is usually
/// hard for the other, so this standard error is far smaller than that of either score.
pub fn paired_difference(first: &[f64], second: &[f64]) -> Result<Estimate> {
    if first.len() != second.len()
        || first.is_empty()
        || !first.iter().chain(second).all(|score| score.is_finite())
    {
        let (first, second) = (first.len(), second.len());
        return refuse(format!(
            "There are {first} and {second} scores. Give a finite one of each for every row."
        ));
    }
    Ok(Estimate::of(first.iter().zip(second).map(|(first, second)| first - second)))
}
