//! Learning all features at once (section 3.4 and appendix C). The states are drawn from the prior
//! and stay fixed; the E-step only decides which row has which.

use super::Parameters;
use super::assignment::Costs;
use super::batch::Batch;
use super::projection::{Projections, project};
use super::state::{State, active};
use super::task::{Outcome, Task};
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

/// Blocks are evened out.
pub(crate) fn block_size(task: &Task) -> usize {
    let rows = task.batch.data.rows();
    rows.div_ceil(rows.div_ceil(task.settings.block as usize))
}

/// Permutes the states within blocks of rows, exactly within each. No block can lower the objective.
fn assign_blocks(task: &Task, mut costs_of: impl FnMut(&[usize], &[State]) -> Costs) -> Outcome {
    let (mut states, mut total) = (task.states.to_vec(), 0.0);
    for rows in task.order.chunks(block_size(task)) {
        let held: Vec<State> = rows.iter().map(|&row| states[row]).collect();
        let costs = costs_of(rows, &held);
        let chosen = costs.assign();
        let gain: f64 = chosen
            .iter()
            .enumerate()
            .map(|(row, &to)| f64::from(costs.get(row, row) - costs.get(row, to)))
            .sum();
        if gain > LEAST_GAIN {
            rows.iter().zip(&chosen).for_each(|(&row, &choice)| states[row] = held[choice]);
            total += gain;
        }
    }
    Outcome::Assigned(states, total)
}

pub(super) fn assign(task: &Task) -> Outcome {
    let Batch { data, parameters, .. } = task.batch;
    let projections = project(data, parameters);
    assign_blocks(task, |rows, held| block_costs(data, parameters, &projections, rows, held))
}

/// The same, given each block's costs. They are centred here, as [`block_costs`] centres its own.
#[cfg(feature = "gpu")]
pub(crate) fn assign_by(task: &Task, blocks: &[&[f32]]) -> Outcome {
    let mut blocks = blocks.iter();
    assign_blocks(task, |rows, _| {
        let (given, size) = (blocks.next().copied().unwrap_or_default(), rows.len());
        let mut means = vec![0.0; size];
        given
            .chunks(size)
            .for_each(|row| means.iter_mut().zip(row).for_each(|(mean, cost)| *mean += cost / size as f32));
        Costs::new(size, |row, costs| {
            let centred = given[row * size..].iter().zip(&means).map(|(cost, mean)| cost - mean);
            let offset = centred.clone().sum::<f32>() / size as f32;
            simd::scalars_mut(costs)
                .iter_mut()
                .zip(centred)
                .for_each(|(cost, centred)| *cost = centred - offset);
        })
    })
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
        simd::add_rows(costs, &having, gains.map(|(gain, mean)| mean - gain).enumerate());
        if data.missing().is_some() {
            let absent: Vec<usize> = ones(data.missing_in(rows[index])).collect();
            simd::add_rows(costs, &normalisers, absent.iter().map(|&column| (column, -1.0)));
        }
    })
}

/// The size of a mini-batch, the rate for each of its rows, and the ridge's pull over a whole pass.
pub(crate) fn schedule(task: &Task) -> (usize, f32, f32) {
    let batch_size = (task.settings.batch_size as usize).min(task.order.len());
    let rate = task.settings.learning_rate / batch_size as f64;
    (batch_size, rate as f32, exp(-task.settings.ridge * rate) as f32)
}

/// One pass of mini-batch gradient ascent over the rows.
pub(super) fn epoch(task: &Task) -> Parameters {
    let (data, states, mut parameters) = (task.batch.data, task.states, task.batch.parameters.clone());
    let (width, (batch_size, rate, shrink)) = (parameters.width(), schedule(task));
    let mut residuals = vec![Lanes::ZERO; batch_size * width];
    let mut users = vec![Vec::new(); parameters.features() + 1];
    for rows in task.order.chunks(batch_size) {
        for (&row, residual) in rows.iter().zip(residuals.chunks_mut(width)) {
            parameters.residual(data, row, states[row], residual);
        }
        users.iter_mut().for_each(Vec::clear);
        for (index, &row) in rows.iter().enumerate() {
            users[0].push(index);
            active(states[row]).for_each(|feature| users[feature + 1].push(index));
        }
        for (term, users) in users.iter().enumerate() {
            simd::add_rows(
                parameters.vectors_mut(term),
                &residuals,
                users.iter().map(|&index| (index, rate)),
            );
        }
    }
    parameters.scale(shrink);
    parameters
}
