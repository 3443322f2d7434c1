//! Where a new feature starts.

use super::{Growth, HfmSettings, Parameters, Prior, State};
use crate::data::Dataset;
use crate::random::{Random, stream};
use crate::simd::{self, Lanes};

/// The principal direction is found from evenly spaced rows holding at most this many cells.
const SAMPLE_CELLS: usize = 1 << 21;
const POWER_ITERATIONS: usize = 100;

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
            let direction = principal_direction(data, parameters, states, settings.seed);
            let along = |row| {
                parameters.residual(data, row, states[row], &mut scratch);
                simd::dot(&scratch, &direction)
            };
            (0..data.rows()).map(along).collect()
        }
    };
    let mut order: Vec<usize> = (0..data.rows()).collect();
    order.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));

    // As many rows as the prior of the larger machine expects to have the feature: N ξⁿ / Z.
    let share = Prior::unchecked(features + 1, settings.g).level_probabilities()[features + 1];
    let count = ((share * data.rows() as f64).round() as usize).clamp(1, data.rows());
    let ends = [&order[..count], &order[data.rows() - count..]];
    let switch_on = |rows: &&[usize]| {
        let mut start = states.to_vec();
        rows.iter().for_each(|&row| start[row] |= 1 << features);
        start
    };
    ends[..if settings.growth == Growth::Paper { 1 } else { 2 }].iter().map(switch_on).collect()
}

/// The residuals' first principal direction, by power iteration.
fn principal_direction(data: &Dataset, parameters: &Parameters, states: &[State], seed: u32) -> Vec<Lanes> {
    let width = parameters.width();
    let mut random = Random::new(seed, stream::TRAINING);
    let mut direction = vec![Lanes::ZERO; width];
    // One row from each stretch, at a random place, so that periodic data is not sampled in step.
    let stretch = (data.rows() * data.columns()).div_ceil(SAMPLE_CELLS);
    let mut sample = Vec::new();
    for first in (0..data.rows()).step_by(stretch) {
        let row = first + random.below(stretch.min(data.rows() - first));
        parameters.residual(data, row, states[row], &mut direction);
        sample.extend_from_slice(&direction);
    }
    simd::scalars_mut(&mut direction).fill_with(|| random.uniform() as f32 - 0.5);
    for _ in 0..POWER_ITERATIONS {
        let mut next = vec![Lanes::ZERO; width];
        sample
            .chunks(width)
            .for_each(|row| simd::add_scaled(&mut next, simd::dot(row, &direction) as f32, row));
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
