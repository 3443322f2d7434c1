//! Learning all features at once (section 3.4 and appendix C). The states are drawn from the prior
//! and stay fixed; the E-step only decides which row has which.

use super::assignment::Costs;
use super::exact::{Projections, project};
use super::state::{State, active};
use super::{HfmSettings, Parameters};
use crate::data::Dataset;
use crate::data::bits::ones;
use crate::math::exp;
use crate::random::Random;
use crate::simd::{self, Lanes};

/// The standard deviation of the starting parameters.
const START_SPREAD: f64 = 0.1;
/// In nats over a block. A smaller gain is rounding error.
const LEAST_GAIN: f64 = 1e-3;

pub(super) fn random_parameters(columns: usize, features: usize, random: &mut Random) -> Parameters {
    let mut parameters = Parameters::featureless(columns);
    (0..features).for_each(|_| parameters.add_feature());
    for term in 0..=features {
        parameters.term_mut(term)[..columns].fill_with(|| (START_SPREAD * random.normal()) as f32);
    }
    parameters
}

/// Permutes the states within random blocks of rows, exactly within each. No block can lower the
/// objective. Returns how many rows changed state.
pub(super) fn assign(
    data: &Dataset,
    parameters: &Parameters,
    states: &mut [State],
    block: usize,
    random: &mut Random,
) -> usize {
    let (projections, order) = (project(data, parameters), random.permutation(data.rows()));
    let mut changed = 0;
    for rows in order.chunks(data.rows().div_ceil(data.rows().div_ceil(block))) {
        let held: Vec<State> = rows.iter().map(|&row| states[row]).collect();
        let costs = block_costs(data, parameters, &projections, rows, &held);
        let chosen = costs.assign();
        let gain: f64 = chosen
            .iter()
            .enumerate()
            .map(|(row, &to)| f64::from(costs.get(row, row) - costs.get(row, to)))
            .sum();
        if gain > LEAST_GAIN {
            for (&row, &choice) in rows.iter().zip(&chosen) {
                changed += usize::from(states[row] != held[choice]);
                states[row] = held[choice];
            }
        }
    }
    changed
}

/// −log p(x | s) for each row and state, less terms that are the same under every permutation.
fn block_costs(
    data: &Dataset,
    parameters: &Parameters,
    projections: &Projections,
    rows: &[usize],
    held: &[State],
) -> Costs {
    let (features, width, size) = (parameters.features(), simd::vectors_for(held.len()), held.len() as f32);
    // Centring the bits and the gains leaves the best permutation alone, and makes it quicker to find.
    let mut having = vec![Lanes::ZERO; features * width];
    for (index, &state) in held.iter().enumerate() {
        active(state).for_each(|feature| simd::scalars_mut(&mut having[feature * width..])[index] = 1.0);
    }
    for bits in having.chunks_mut(width) {
        let mean = simd::scalars(bits).iter().sum::<f32>() / size;
        bits.iter_mut().for_each(|bits| *bits -= Lanes::splat(mean));
    }
    let mean_gain =
        |feature: usize| rows.iter().map(|&row| projections.row(row)[feature + 1]).sum::<f32>() / size;
    let mean_gains: Vec<f32> = (0..features).map(mean_gain).collect();

    // A row does not pay the normaliser of its missing cells.
    let mut normalisers =
        vec![Lanes::ZERO; if data.missing().is_some() { data.columns() * width } else { 0 }];
    let mut fields = vec![Lanes::ZERO; parameters.width()];
    for (index, &state) in held.iter().enumerate().filter(|_| data.missing().is_some()) {
        parameters.fields(state, &mut fields);
        let terms = fields.iter().flat_map(|&field| simd::softplus(field).to_array());
        normalisers
            .chunks_mut(width)
            .zip(terms)
            .for_each(|(column, term)| simd::scalars_mut(column)[index] = term);
    }
    Costs::new(held.len(), |index, costs| {
        let gains = projections.row(rows[index])[1..].iter().zip(&mean_gains);
        having
            .chunks(width)
            .zip(gains)
            .for_each(|(bits, (gain, mean))| simd::add_scaled(costs, mean - gain, bits));
        ones(data.missing_in(rows[index]))
            .for_each(|j| simd::add_scaled(costs, -1.0, &normalisers[j * width..][..width]));
    })
}

/// One pass of mini-batch gradient ascent over the rows, in a random order.
pub(super) fn epoch(
    data: &Dataset,
    parameters: &mut Parameters,
    states: &[State],
    settings: &HfmSettings,
    random: &mut Random,
) {
    let (width, batch_size) = (parameters.width(), (settings.batch_size as usize).min(data.rows()));
    let rate = (settings.learning_rate / batch_size as f64) as f32;
    let mut residuals = vec![Lanes::ZERO; batch_size * width];
    for rows in random.permutation(data.rows()).chunks(batch_size) {
        for (&row, residual) in rows.iter().zip(residuals.chunks_mut(width)) {
            parameters.residual(data, row, states[row], residual);
        }
        for (&row, residual) in rows.iter().zip(residuals.chunks(width)) {
            parameters.add_to_term(0, rate, residual);
            active(states[row]).for_each(|feature| parameters.add_to_term(feature + 1, rate, residual));
        }
    }
    // The ridge's pull over the whole pass, applied once.
    parameters.scale(exp(-settings.ridge * f64::from(rate)) as f32);
}
