//! Eigenvectors, and principal component analysis.

use super::matrix::rows_of;
use crate::settings::{Value, integer};
use crate::{Error, Result};
use nalgebra::DMatrix;

const MAX_DIMENSIONS: usize = 1024;

/// The eigenvalues of a symmetric matrix, largest first, and their unit eigenvectors as rows.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Spectrum {
    pub values: Vec<f32>,
    pub vectors: Vec<f32>,
}

/// Points projected on their principal components.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pca {
    /// Rows × components.
    pub scores: Vec<f32>,
    /// The share of the variance along each component.
    pub explained: Vec<f32>,
}

pub(super) fn check_dimensions(dimensions: usize) -> Result<()> {
    integer(1, MAX_DIMENSIONS as u32).check("The number of columns", &Value::Number(dimensions as f64))
}

fn decompose(matrix: DMatrix<f64>) -> Spectrum {
    let eigen = matrix.symmetric_eigen();
    let mut order: Vec<usize> = (0..eigen.eigenvalues.len()).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let vector = |&index: &usize| {
        let vector = eigen.eigenvectors.column(index);
        // The sign is arbitrary. Fixing it keeps pictures from flipping between runs.
        let sign = vector[vector.iamax()].signum();
        vector.iter().map(|x| (sign * x) as f32).collect::<Vec<_>>()
    };
    Spectrum {
        values: order.iter().map(|&index| eigen.eigenvalues[index] as f32).collect(),
        vectors: order.iter().flat_map(vector).collect(),
    }
}

/// Decomposes a symmetric matrix of `size` × `size`.
pub fn spectrum(matrix: &[f32], size: usize) -> Result<Spectrum> {
    check_dimensions(size)?;
    if rows_of(matrix, size)? != size {
        return Err(Error::Data(format!(
            "{} values do not make a square of side {size}. Check the shape.",
            matrix.len()
        )));
    }
    Ok(decompose(DMatrix::from_fn(size, size, |i, j| matrix[i * size + j].into())))
}

/// Principal component analysis of row-major points. Components beyond `dimensions` are zero.
pub fn pca(points: &[f32], dimensions: usize, components: u32) -> Result<Pca> {
    check_dimensions(dimensions)?;
    integer(1, dimensions.max(2) as u32).check("components", &Value::Number(components.into()))?;
    let rows = rows_of(points, dimensions)? as f64;
    let mut means = vec![0.0; dimensions];
    points.iter().zip((0..dimensions).cycle()).for_each(|(&x, j)| means[j] += f64::from(x));
    let centre = |point: &[f32]| {
        point.iter().zip(&means).map(|(&x, sum)| f64::from(x) - sum / rows).collect::<Vec<_>>()
    };
    let mut scatter = vec![0.0; dimensions * dimensions];
    for point in points.chunks(dimensions).map(centre) {
        for (row, x) in scatter.chunks_mut(dimensions).zip(&point) {
            row.iter_mut().zip(&point).for_each(|(sum, y)| *sum += x * y);
        }
    }
    // Scaled to a trace of one, the eigenvalues are the shares of the variance.
    let trace = scatter.iter().step_by(dimensions + 1).sum::<f64>().max(f64::MIN_POSITIVE);
    let Spectrum { mut values, mut vectors } =
        decompose(DMatrix::from_fn(dimensions, dimensions, |i, j| scatter[i * dimensions + j] / trace));
    values.resize(components as usize, 0.0);
    vectors.resize(components as usize * dimensions, 0.0);
    let project = |point: Vec<f64>| {
        vectors
            .chunks(dimensions)
            .map(move |axis| axis.iter().zip(&point).map(|(&a, x)| f64::from(a) * x).sum::<f64>() as f32)
    };
    let scores = points.chunks(dimensions).map(centre).flat_map(project).collect();
    Ok(Pca { scores, explained: values.iter().map(|share| share.max(0.0)).collect() })
}
