//! Where a new feature starts.

use super::projection::Projections;
use super::state::Groups;
use super::{Growth, HfmSettings, Parameters, Prior, State};
use crate::data::Dataset;
use crate::data::bits::{self, BitMatrix};
use crate::random::{Random, stream};
use crate::simd::{self, Lanes};

/// Failing the whole covariance, the direction is found from evenly spaced rows holding at most this many cells.
const SAMPLE_CELLS: usize = 1 << 21;
const POWER_ITERATIONS: usize = 100;
/// The covariance is worth forming for no more columns, and no more columns × distinct states, than these.
const COVARIANCE: (usize, usize) = (256, 1 << 20);

/// The states to start EM from, with one more feature: one set under the paper's rule, else two.
pub(super) fn starts(
    data: &Dataset,
    parameters: &Parameters,
    states: &[State],
    settings: &HfmSettings,
) -> Vec<Vec<State>> {
    let features = parameters.features();
    let mut scratch = vec![Lanes::ZERO; parameters.width()];
    let keys: Vec<f64> = match settings.growth {
        Growth::Paper => (0..data.rows())
            .map(|row| parameters.log_conditional(data, row, states[row], &mut scratch))
            .collect(),
        Growth::Residual => {
            along_residuals(data, parameters, states, Random::new(settings.seed, stream::TRAINING))
        }
    };
    // As many rows as the prior of the larger machine expects to have the feature: N ξⁿ / Z.
    let share = Prior::unchecked(features + 1, settings.g).level_probabilities()[features + 1];
    let count = ((share * data.rows() as f64).round() as usize).clamp(1, data.rows());
    let switch_on = |&sign: &f64| {
        let mut order: Vec<(f64, State)> = keys.iter().map(|key| sign * key).zip(0..).collect();
        super::state::keep_least(&mut order, count);
        let mut start = states.to_vec();
        order.iter().for_each(|&(_, row)| start[row as usize] |= 1 << features);
        start
    };
    [1.0, -1.0][..if settings.growth == Growth::Paper { 1 } else { 2 }].iter().map(switch_on).collect()
}

/// Each row's place along the residuals' first principal direction.
fn along_residuals(
    data: &Dataset,
    parameters: &Parameters,
    states: &[State],
    mut random: Random,
) -> Vec<f64> {
    let (width, groups) = (parameters.width(), Groups::new(states, parameters.features()));
    let is_small = data.columns() <= COVARIANCE.0 && data.columns() * groups.distinct.len() <= COVARIANCE.1;
    if let Some(by_column) = data.bits_by_column().filter(|_| is_small && data.missing().is_none()) {
        let mut chances = vec![Lanes::ZERO; groups.distinct.len() * width];
        for (chances, &(state, _)) in chances.chunks_mut(width).zip(&groups.distinct) {
            parameters.fields(state, chances);
            chances.iter_mut().for_each(|field| *field = simd::sigmoid(field.fast_max(Lanes::splat(-20.0))));
        }
        let covariance = covariance(data, by_column, &groups, &chances);
        let direction = power_iteration(width, &mut random, |direction, next| {
            simd::add_rows(
                next,
                &covariance,
                simd::scalars(direction)[..data.columns()].iter().copied().enumerate(),
            )
        });
        let (places, centres) = (Projections::new(data, [&direction[..]].into_iter()), chances.chunks(width));
        let centres: Vec<f64> = centres.map(|chances| simd::dot(chances, &direction)).collect();
        return groups
            .of_row
            .iter()
            .enumerate()
            .map(|(row, &group)| f64::from(places.row(row)[0]) - centres[group as usize])
            .collect();
    }
    // One row from each stretch, at a random place, so that periodic data is not sampled in step.
    let stretch = (data.rows() * data.columns()).div_ceil(SAMPLE_CELLS);
    let (mut sample, mut residual) = (Vec::new(), vec![Lanes::ZERO; width]);
    for first in (0..data.rows()).step_by(stretch) {
        let row = first + random.below(stretch.min(data.rows() - first));
        parameters.residual(data, row, states[row], &mut residual);
        sample.extend_from_slice(&residual);
    }
    let direction = power_iteration(width, &mut random, |direction, next| {
        sample.chunks(width).for_each(|row| simd::add_scaled(next, simd::dot(row, direction) as f32, row))
    });
    let along = |row| {
        parameters.residual(data, row, states[row], &mut residual);
        simd::dot(&residual, &direction)
    };
    (0..data.rows()).map(along).collect()
}

/// Σ (x − p)(x − p)ᵀ = XᵀX − M − Mᵀ, where M = Σₛ (Σ x − ½ nₛ pₛ) pₛᵀ over the distinct states.
fn covariance(data: &Dataset, by_column: &BitMatrix, groups: &Groups, chances: &[Lanes]) -> Vec<Lanes> {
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
    }
    let mut covariance = vec![Lanes::ZERO; columns * width];
    let (cells, half, stride) = (simd::scalars_mut(&mut covariance), simd::scalars(&half), 4 * width);
    for (i, j) in (0..columns).flat_map(|i| (0..=i).map(move |j| (i, j))) {
        let value = bits::overlap(by_column.row(i), by_column.row(j)) as f32
            - half[i * stride + j]
            - half[j * stride + i];
        (cells[i * stride + j], cells[j * stride + i]) = (value, value);
    }
    covariance
}

/// The first eigenvector of a matrix. `multiply(vector, out)` adds the matrix times the vector to zeros.
fn power_iteration(
    width: usize,
    random: &mut Random,
    multiply: impl Fn(&[Lanes], &mut [Lanes]),
) -> Vec<Lanes> {
    let mut direction = vec![Lanes::ZERO; width];
    simd::scalars_mut(&mut direction).fill_with(|| random.uniform() as f32 - 0.5);
    for _ in 0..POWER_ITERATIONS {
        let mut next = vec![Lanes::ZERO; width];
        multiply(&direction, &mut next);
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
