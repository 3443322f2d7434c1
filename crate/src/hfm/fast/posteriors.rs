//! The soft E-step: sums over each row's exact posterior.

use super::exact::joint;
use crate::hfm::steps::{Batch, Expectations};
use crate::model::posterior::{self, Posterior};
use crate::model::projection::project;
use crate::numerics::bits::ones;
use crate::numerics::math::log;
use crate::numerics::simd;
use crate::numerics::state::State;

/// Calls `visit(row, log p(x), posterior)` for each row. The batch must have at most 12 features.
pub async fn for_each_posterior(batch: Batch<'_>, mut visit: impl FnMut(usize, f64, Posterior)) {
    let (Batch { data, parameters, .. }, states) = (batch, 0..1 << batch.parameters.features());
    let projections = project(data, parameters).await;
    posterior::scan((parameters, batch.log_prior()), (data, &projections), states, |row, scores| {
        let (parts, posterior) = ([projections.row(row)[0], scores.best], scores.normalised());
        visit(row, joint(batch, row, posterior.best as State, parts) + log(posterior.mass), posterior)
    })
    .await
}

pub async fn expectations(batch: Batch<'_>) -> Expectations {
    let (data, features) = (batch.data, batch.parameters.features());
    let (columns, states, rows) = (data.columns(), 1 << features, data.rows() as f64);
    let (mut totals, mut terms) = (Expectations::zeros(data, features), vec![1.0; features + 1]);
    let add = |sums: &mut [f64], posterior: &[f32]| {
        sums.iter_mut().zip(posterior).for_each(|(sum, &p)| *sum += f64::from(p))
    };
    for_each_posterior(batch, |row, marginal, posterior| {
        let probabilities = simd::scalars(posterior.probabilities);
        totals.entropy += posterior.entropy / rows;
        totals.marginal += marginal / rows;
        totals.best.push(posterior.best as State);
        add(&mut totals.rows_in, probabilities);
        for column in ones(data.missing_in(row)) {
            add(&mut totals.absent[column * states..][..states], probabilities);
        }
        // The first term is the bias, which is always on.
        posterior.into_means(&mut terms[1..]);
        data.for_each_nonzero(row, |column, x| {
            for (term, mean) in terms.iter().enumerate() {
                totals.ones[term * columns + column] += f64::from(x) * mean;
            }
        });
    })
    .await;
    totals
}
