//! The two steps that learn all features at once.

use crate::data::Dataset;
use crate::hfm::at_once::{self, MiniBatches};
use crate::hfm::steps::{Assignment, Batch, Estimate, Fitted};
use crate::model::Parameters;
use crate::model::projection::{Projections, project};
use crate::numerics::assignment::Costs;
use crate::numerics::bits::ones;
use crate::numerics::pacing;
use crate::numerics::simd::{self, Lanes};
use crate::numerics::state::{State, active};

pub async fn assign(now: Estimate<'_>, order: &[usize]) -> Assignment {
    let Batch { data, parameters, .. } = now.batch;
    let projections = project(data, parameters).await;
    at_once::assign(now, order, async |rows, states| {
        block_costs(data, parameters, &projections, rows, states).await
    })
    .await
}

/// −log p(x | s) for each row and state, less terms that are the same under every permutation.
async fn block_costs(
    data: &Dataset,
    parameters: &Parameters,
    projections: &Projections,
    rows: &[usize],
    states: &[State],
) -> Costs {
    let (features, width, size) =
        (parameters.features(), simd::vectors_for(states.len()), states.len() as f32);
    // Centring the bits and the gains leaves the best permutation alone, and makes it quicker to find.
    let mut having = vec![Lanes::ZERO; features * width];
    for (index, &state) in states.iter().enumerate() {
        active(state).for_each(|feature| simd::scalars_mut(&mut having[feature * width..])[index] = 1.0);
    }
    for bits in having.chunks_mut(width) {
        let mean = simd::scalars(bits).iter().sum::<f32>() / size;
        bits.iter_mut().for_each(|bits| *bits -= Lanes::splat(mean));
    }
    let mean_gain =
        |feature: usize| rows.iter().map(|&row| projections.row(row)[feature + 1]).sum::<f32>() / size;
    let mean_gains: Vec<f32> = (0..features).map(mean_gain).collect();

    // A state's normaliser is the same for every row, apart from the terms of the row's missing cells.
    let mut normalisers =
        vec![Lanes::ZERO; if data.missing().is_some() { data.columns() * width } else { 0 }];
    let mut fields = vec![Lanes::ZERO; parameters.width()];
    pacing::for_each(0..data.missing().map_or(0, |_| states.len()), parameters.row_work(), |index| {
        parameters.fields(states[index], &mut fields);
        let terms = fields.iter().flat_map(|&field| simd::softplus(field).to_array());
        normalisers
            .chunks_mut(width)
            .zip(terms)
            .for_each(|(column, term)| simd::scalars_mut(column)[index] = term);
    })
    .await;
    let work = 2 * (features + data.missing().map_or(0, |_| data.columns() / 2));
    Costs::new([states.len(); 2], work, |index, costs| {
        let gains = projections.row(rows[index])[1..].iter().zip(&mean_gains);
        simd::add_rows(costs, &having, gains.map(|(gain, mean)| mean - gain).enumerate());
        if data.missing().is_some() {
            let absent: Vec<usize> = ones(data.missing_in(rows[index])).collect();
            simd::add_rows(costs, &normalisers, absent.iter().map(|&column| (column, -1.0)));
        }
    })
    .await
}

/// One pass of mini-batch gradient ascent over the rows.
pub async fn epoch(now: Estimate<'_>, order: &[usize]) -> Fitted {
    let (data, states, mut parameters) = (now.batch.data, now.states, now.batch.parameters.clone());
    let (width, MiniBatches { size, rate, shrinkage }) = (parameters.width(), MiniBatches::new(now.batch));
    let mut residuals = vec![Lanes::ZERO; size * width];
    let mut users = vec![Vec::new(); parameters.features() + 1];
    for rows in order.chunks(size) {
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
                users.iter().map(|&index| (index, rate as f32)),
            );
        }
        pacing::spend(rows.len().saturating_mul(2 * parameters.row_work())).await;
    }
    parameters.scale(shrinkage as f32);
    let log_likelihood = parameters.mean_log_likelihood(data, states).await;
    Fitted { parameters, log_likelihood, converged: true, ones: None }
}
