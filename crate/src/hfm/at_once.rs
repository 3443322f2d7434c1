//! Learning all features at once (section 3.4 and appendix C). The states are drawn from the prior
//! and stay fixed, and the E-step only decides which row has which.

use super::steps::{Assignment, Batch, Estimate};
use crate::model::Parameters;
use crate::numerics::assignment::{self, Costs};
use crate::numerics::math::exp;
use crate::numerics::random::Random;
use crate::numerics::state::State;

/// The standard deviation of the starting parameters.
const START_SPREAD: f64 = 0.1;
/// A block is left alone unless it gains this many nats, since a smaller gain is rounding error.
const MIN_GAIN: f64 = 1e-3;

pub(super) fn random_parameters(columns: usize, features: usize, random: &mut Random) -> Parameters {
    let mut parameters = Parameters::featureless(columns);
    (0..features).for_each(|_| parameters.add_feature());
    for term in 0..=features {
        parameters.term_mut(term)[..columns].fill_with(|| (START_SPREAD * random.normal()) as f32);
    }
    parameters
}

/// The size that splits the rows evenly into as few blocks as the `block` setting allows.
pub fn block_size(batch: Batch) -> usize {
    let rows = batch.data.rows();
    rows.div_ceil(rows.div_ceil(batch.settings.block as usize))
}

/// The E-step: finds the best permutation of the states within each block of rows.
///
/// `costs_of(rows, states)` gives −log p(x | s) for each of a block's rows and states, up to terms
/// that are the same under every permutation.
pub async fn assign(
    now: Estimate<'_>,
    order: &[usize],
    mut costs_of: impl AsyncFnMut(&[usize], &[State]) -> Costs,
) -> Assignment {
    let mut result = Assignment { states: now.states.to_vec(), gain: 0.0 };
    for rows in order.chunks(block_size(now.batch)) {
        let states: Vec<State> = rows.iter().map(|&row| now.states[row]).collect();
        let costs = costs_of(rows, &states).await;
        let chosen = assignment::solve(&costs).await;
        let gain: f64 =
            chosen.iter().enumerate().map(|(a, &b)| f64::from(costs.get(a, a) - costs.get(a, b))).sum();
        if gain > MIN_GAIN {
            rows.iter().zip(&chosen).for_each(|(&row, &choice)| result.states[row] = states[choice]);
            result.gain += gain;
        }
    }
    result
}

/// How the M-step makes its pass of stochastic gradient ascent.
pub struct MiniBatches {
    /// The number of rows in each.
    pub size: usize,
    /// The factor on each row's gradient.
    pub rate: f64,
    /// The ridge acts once, at the end of the pass, by multiplying every parameter by this.
    pub shrinkage: f64,
}

impl MiniBatches {
    pub fn new(Batch { data, settings, .. }: Batch) -> Self {
        let size = (settings.batch_size as usize).min(data.rows());
        let rate = settings.learning_rate / size as f64;
        Self { size, rate, shrinkage: exp(-settings.ridge * rate) }
    }
}
