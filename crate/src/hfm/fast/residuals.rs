//! The first principal direction of the residuals x − p(x = 1 | s), by power iteration.

use crate::data::Dataset;
use crate::model::Parameters;
use crate::model::projection::Projections;
use crate::numerics::bits::{self, BitMatrix};
use crate::numerics::pacing;
use crate::numerics::random::Random;
use crate::numerics::simd::{self, Lanes};
use crate::numerics::state::{Groups, State};

/// The whole covariance is formed for at most this many columns, and this many columns × distinct states.
const MAX_COVARIANCE_COLUMNS: usize = 256;
const MAX_COVARIANCE_TABLE: usize = 1 << 20;
/// Otherwise the direction comes from a sample of rows, with at most this many cells.
const SAMPLE_CELLS: usize = 1 << 21;
const POWER_ITERATIONS: usize = 100;

/// Each row's place along the residuals' first principal direction.
pub async fn along_residuals(
    data: &Dataset,
    parameters: &Parameters,
    states: &[State],
    mut random: Random,
) -> Vec<f64> {
    let (width, groups) = (parameters.width(), Groups::new(states, parameters.features()));
    let is_small = data.columns() <= MAX_COVARIANCE_COLUMNS
        && data.columns() * groups.distinct.len() <= MAX_COVARIANCE_TABLE;
    if let Some(by_column) = data.bits_by_column().filter(|_| is_small && data.missing().is_none()) {
        let mut chances = vec![Lanes::ZERO; groups.distinct.len() * width];
        for (chances, &(state, _)) in chances.chunks_mut(width).zip(&groups.distinct) {
            parameters.fields(state, chances);
            chances.iter_mut().for_each(|field| *field = simd::sigmoid(field.fast_max(Lanes::splat(-20.0))));
        }
        let covariance = covariance(data, by_column, &groups, &chances).await;
        let direction = power_iteration(width, &mut random, covariance.len(), |direction, next| {
            simd::add_rows(
                next,
                &covariance,
                simd::scalars(direction)[..data.columns()].iter().copied().enumerate(),
            )
        })
        .await;
        let (places, centres) =
            (Projections::new(data, [&direction[..]].into_iter()).await, chances.chunks(width));
        let centres: Vec<f64> = centres.map(|chances| simd::dot(chances, &direction)).collect();
        return groups
            .of_row
            .iter()
            .enumerate()
            .map(|(row, &group)| f64::from(places.row(row)[0]) - centres[group as usize])
            .collect();
    }
    // The row taken from each stretch is a random one, since the data may repeat with the same period.
    let stretch = (data.rows() * data.columns()).div_ceil(SAMPLE_CELLS);
    let (mut sample, mut residual) = (Vec::new(), vec![Lanes::ZERO; width]);
    for first in (0..data.rows()).step_by(stretch) {
        let row = first + random.below(stretch.min(data.rows() - first));
        parameters.residual(data, row, states[row], &mut residual);
        sample.extend_from_slice(&residual);
    }
    let direction = power_iteration(width, &mut random, sample.len(), |direction, next| {
        sample.chunks(width).for_each(|row| simd::add_scaled(next, simd::dot(row, direction) as f32, row))
    })
    .await;
    let mut places = Vec::with_capacity(data.rows());
    pacing::for_each(0..data.rows(), parameters.row_work(), |row| {
        parameters.residual(data, row, states[row], &mut residual);
        places.push(simd::dot(&residual, &direction));
    })
    .await;
    places
}

/// Σ (x − p)(x − p)ᵀ = XᵀX − M − Mᵀ, where M = Σₛ (Σ x − ½ nₛ pₛ) pₛᵀ over the distinct states.
async fn covariance(data: &Dataset, by_column: &BitMatrix, groups: &Groups, chances: &[Lanes]) -> Vec<Lanes> {
    let (columns, width) = (data.columns(), simd::vectors_for(data.columns()));
    let mut half = vec![Lanes::ZERO; columns * width];
    let mut weights: Vec<(usize, f32)> = Vec::new();
    for (column, half) in half.chunks_mut(width).enumerate() {
        let start = |(group, &(_, rows)): (usize, &(State, f64))| {
            (group, -0.5 * rows as f32 * simd::scalars(&chances[group * width..])[column])
        };
        weights.clear();
        weights.extend(groups.distinct.iter().enumerate().map(start));
        bits::ones(by_column.row(column)).for_each(|row| weights[groups.of_row[row] as usize].1 += 1.0);
        simd::add_rows(half, chances, weights.iter().copied());
        pacing::spend(data.rows() + 2 * chances.len()).await;
    }
    let mut covariance = vec![Lanes::ZERO; columns * width];
    let (cells, half, stride) = (simd::scalars_mut(&mut covariance), simd::scalars(&half), 4 * width);
    pacing::for_each(0..columns, columns * data.rows().div_ceil(32), |i| {
        for j in 0..=i {
            let value = bits::overlap(by_column.row(i), by_column.row(j)) as f32
                - half[i * stride + j]
                - half[j * stride + i];
            (cells[i * stride + j], cells[j * stride + i]) = (value, value);
        }
    })
    .await;
    covariance
}

/// The first eigenvector of a matrix. `multiply(vector, out)` adds the matrix times the vector to zeros,
/// by going through a table of `size` vectors.
async fn power_iteration(
    width: usize,
    random: &mut Random,
    size: usize,
    multiply: impl Fn(&[Lanes], &mut [Lanes]),
) -> Vec<Lanes> {
    let mut direction = vec![Lanes::ZERO; width];
    simd::scalars_mut(&mut direction).fill_with(|| random.uniform() as f32 - 0.5);
    for _ in 0..POWER_ITERATIONS {
        let mut next = vec![Lanes::ZERO; width];
        multiply(&direction, &mut next);
        pacing::spend(6 * size).await;
        let norm = simd::dot(&next, &next).sqrt();
        if norm < 1e-12 {
            break;
        }
        next.iter_mut().for_each(|value| *value /= Lanes::splat(norm as f32));
        let cosine = simd::dot(&next, &direction) / simd::dot(&direction, &direction).sqrt();
        direction = next;
        if cosine > 1.0 - 1e-6 {
            break;
        }
    }
    direction
}
