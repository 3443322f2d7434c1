//! The saddle point at the featureless model (section 2.2).

use crate::data::Dataset;
use crate::numerics::simd::{self, Lanes};
use crate::{Error, Result};

const MAX_SADDLE_COLUMNS: usize = 2048;

/// Eq. 19: D = ¼ (C − diag(x̄ (1 − x̄))), where C is the data's covariance and x̄ its column means.
/// It is the curvature of the likelihood in the first feature's weights, at the featureless model,
/// as columns × columns. Eq. 37 reduces to it once the biases are set to their best values.
pub fn saddle_matrix(data: &Dataset) -> Result<Vec<f32>> {
    let (columns, width) = (data.columns(), simd::vectors_for(data.columns()));
    if columns > MAX_SADDLE_COLUMNS {
        return Err(Error::Data(format!(
            "The saddle matrix takes at most {MAX_SADDLE_COLUMNS} columns, not {columns}."
        )));
    }
    let (means, observed) = data.column_means();
    let (mut sums, mut centred) = (vec![Lanes::ZERO; columns * width], vec![Lanes::ZERO; width]);
    for row in 0..data.rows() {
        for (j, cell) in simd::scalars_mut(&mut centred)[..columns].iter_mut().enumerate() {
            *cell = data.cell(row, j).map_or(0.0, |x| x - means[j] as f32);
        }
        sums.chunks_mut(width)
            .zip(simd::scalars(&centred))
            .for_each(|(sums, &x)| simd::add_scaled(sums, x, &centred));
    }
    let mut matrix: Vec<f32> =
        sums.chunks(width).flat_map(|sums| &simd::scalars(sums)[..columns]).copied().collect();
    (0..columns)
        .for_each(|j| matrix[j * (columns + 1)] -= (observed[j] * means[j] * (1.0 - means[j])) as f32);
    Ok(matrix.iter().map(|sum| sum / (4.0 * data.rows() as f32)).collect())
}
