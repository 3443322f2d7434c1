//! Comparing what models have learned.

use crate::{Error, Result};

/// The cosine between each row of `first` and each row of `second`, as a row-major matrix. One
/// minus it is the distance of the HFM paper's eq. 26. A row of zeros has cosine 0.
pub fn cosines(first: &[f32], second: &[f32], columns: usize) -> Result<Vec<f32>> {
    if columns == 0 || !first.len().is_multiple_of(columns) || !second.len().is_multiple_of(columns) {
        return Err(Error::Data(format!(
            "{} and {} values do not both make whole rows of {columns} columns. Check the shape.",
            first.len(),
            second.len()
        )));
    }
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum::<f64>();
    let cosine = |a, b| (dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(f64::MIN_POSITIVE)) as f32;
    Ok(first.chunks(columns).flat_map(|a| second.chunks(columns).map(move |b| cosine(a, b))).collect())
}
