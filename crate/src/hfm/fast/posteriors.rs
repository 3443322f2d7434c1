//! The soft E-step: sums over each row's exact posterior.

use super::exact;
use crate::hfm::steps::{Batch, Expectations};
use crate::numerics::bits::ones;

/// Writes E[v(s)], which is 1 and then each E[sᵢ], by folding the posterior in half once for each feature.
fn expected_terms(posterior: &mut [f32], terms: &mut [f64]) {
    terms[0] = 1.0;
    for term in (1..terms.len()).rev() {
        let (off, on) = posterior[..1 << term].split_at_mut(1 << (term - 1));
        terms[term] = on.iter().sum::<f32>().into();
        off.iter_mut().zip(on).for_each(|(off, on)| *off += *on);
    }
}

pub async fn expectations(batch: Batch<'_>) -> Expectations {
    let (data, features) = (batch.data, batch.parameters.features());
    let (columns, states, rows) = (data.columns(), 1 << features, data.rows() as f64);
    let (mut totals, mut terms) = (Expectations::zeros(data, features), vec![0.0; features + 1]);
    let add = |sums: &mut [f64], posterior: &[f32]| {
        sums.iter_mut().zip(posterior).for_each(|(sum, &p)| *sum += f64::from(p))
    };
    exact::for_each_posterior(batch, |row, score, entropy, posterior| {
        totals.entropy += entropy / rows;
        totals.marginal += score.marginal / rows;
        totals.best.push(score.state);
        add(&mut totals.rows_in, posterior);
        for column in ones(data.missing_in(row)) {
            add(&mut totals.absent[column * states..][..states], posterior);
        }
        expected_terms(posterior, &mut terms);
        data.for_each_nonzero(row, |column, x| {
            for (term, mean) in terms.iter().enumerate() {
                totals.ones[term * columns + column] += f64::from(x) * mean;
            }
        });
    })
    .await;
    totals
}
