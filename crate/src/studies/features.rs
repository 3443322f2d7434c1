//! Comparing the features and the hidden bits of two fits.

use super::matrix::rows_of;
use crate::data::{Labels, check_shape};
use crate::{Error, Result};

fn dot(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum()
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    (dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(f64::MIN_POSITIVE)) as f32
}

/// The cosine between each row of `first` and each row of `second`, as a row-major matrix. A
/// row of zeros has cosine 0.
pub fn cosines(first: &[f32], second: &[f32], columns: usize) -> Result<Vec<f32>> {
    check_shape(rows_of(first, columns)?.max(1), rows_of(second, columns)?.max(1))?;
    Ok(first.chunks(columns).flat_map(|a| second.chunks(columns).map(move |b| cosine(a, b))).collect())
}

/// One minus the cosine between features with the same number, as far as both sets go (the HFM
/// paper's eq. 26). With `either_sign`, a feature and its complement count as the same.
pub fn feature_distances(
    first: &[f32],
    second: &[f32],
    columns: usize,
    either_sign: bool,
) -> Result<Vec<f32>> {
    rows_of(first, columns).and(rows_of(second, columns))?;
    let distance = |cosine: f32| (1.0 - if either_sign { cosine.abs() } else { cosine }).max(0.0);
    Ok(first.chunks(columns).zip(second.chunks(columns)).map(|(a, b)| distance(cosine(a, b))).collect())
}

/// The share of hidden bits that are on in both of two fits to the same rows (the HFM paper's Fig. 4).
pub fn overlap(first: &[f32], second: &[f32]) -> Result<f64> {
    if rows_of(first, 1)? != rows_of(second, 1)? || first.is_empty() {
        let (first, second) = (first.len(), second.len());
        return Err(Error::Data(format!(
            "There are {first} and {second} hidden bits. Give as many of each, and at least one."
        )));
    }
    Ok(dot(first, second) / first.len() as f64)
}

/// The root mean square of each feature's weights within each block of columns, features × blocks
/// (the HFM paper's Fig. 7). `blocks` gives each column's block, counted from 0.
pub fn block_weights(weights: &[f32], blocks: &[u32]) -> Result<Vec<f32>> {
    rows_of(weights, blocks.len())?;
    let labels = Labels::new(blocks, blocks.len())?;
    let mean_squares = |feature: &[f32]| labels.means(1, |column| vec![feature[column] * feature[column]]);
    Ok(weights.chunks(blocks.len()).flat_map(mean_squares).map(f32::sqrt).collect())
}
