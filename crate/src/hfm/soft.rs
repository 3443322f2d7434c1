//! The exact posterior over states, and the E-step of soft EM that is built on it.

use super::State;
use super::batch::Batch;
use super::counts::Counts;
use super::exact;
use crate::data::bits::ones;

/// The most features for which a whole posterior is kept.
pub const MAX_SOFT_FEATURES: u32 = 12;

/// What the rows' posteriors add up to.
#[derive(Clone, Debug)]
pub(super) struct Expectations {
    /// The expected number of rows in each state.
    pub occupancy: Vec<f64>,
    /// The expected rows of each state that lack each cell, columns × states, if any do.
    pub absent: Vec<f64>,
    /// Σ x E[s], terms × columns.
    pub targets: Vec<f64>,
    /// The mean entropy of a row's posterior.
    pub entropy: f64,
    /// The mean of log p(x).
    pub marginal: f64,
    /// Each row's most likely state.
    pub best: Vec<State>,
}

/// 1 and then each E[sᵢ], by folding the posterior in half once for each feature.
fn expected_terms(posterior: &mut [f32], terms: &mut [f64]) {
    terms[0] = 1.0;
    for term in (1..terms.len()).rev() {
        let (off, on) = posterior[..1 << term].split_at_mut(1 << (term - 1));
        terms[term] = on.iter().sum::<f32>().into();
        off.iter_mut().zip(on).for_each(|(off, on)| *off += *on);
    }
}

impl Expectations {
    pub fn new(batch: &Batch) -> Self {
        let (data, features) = (batch.data, batch.parameters.features());
        let (columns, states, rows) = (data.columns(), 1 << features, data.rows() as f64);
        let mut totals = Self {
            occupancy: vec![0.0; states],
            absent: vec![0.0; if data.missing().is_some() { columns * states } else { 0 }],
            targets: vec![0.0; (features + 1) * columns],
            entropy: 0.0,
            marginal: 0.0,
            best: Vec::with_capacity(data.rows()),
        };
        let mut terms = vec![0.0; features + 1];
        let add = |sums: &mut [f64], posterior: &[f32]| {
            sums.iter_mut().zip(posterior).for_each(|(sum, &p)| *sum += f64::from(p))
        };
        exact::for_each_posterior(batch, |row, score, entropy, posterior| {
            totals.entropy += entropy / rows;
            totals.marginal += score.marginal / rows;
            totals.best.push(score.state);
            add(&mut totals.occupancy, posterior);
            ones(data.missing_in(row))
                .for_each(|column| add(&mut totals.absent[column * states..][..states], posterior));
            expected_terms(posterior, &mut terms);
            data.for_each_nonzero(row, |column, x| {
                terms
                    .iter()
                    .enumerate()
                    .for_each(|(term, mean)| totals.targets[term * columns + column] += f64::from(x) * mean);
            });
        });
        totals
    }

    pub fn counts(&self) -> Counts<'_> {
        Counts::expected(self.weighted_states(), self.targets.clone(), &self.absent)
    }

    pub fn weighted_states(&self) -> Vec<(State, f64)> {
        (0..).zip(self.occupancy.iter().copied()).collect()
    }
}
