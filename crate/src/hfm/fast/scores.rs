//! What scoring a row gives.

use crate::hfm::report::Likelihood;
use crate::hfm::steps::Batch;
use crate::model::Complexity;
use crate::numerics::state::State;

#[derive(Clone, Copy, Debug)]
pub(crate) struct RowScore {
    /// The best state.
    pub state: State,
    /// log p(x, s) at that state.
    pub joint: f64,
    /// log p(x). If it was not asked for, this only repeats `joint`.
    pub marginal: f64,
}

pub(crate) fn mean_scores(scores: &[RowScore], batch: Batch) -> Likelihood {
    let mean = |pick: fn(&RowScore) -> f64| scores.iter().map(pick).sum::<f64>() / scores.len() as f64;
    let (marginal, exact) = (mean(|score| score.marginal), batch.accuracy.lists_states);
    let parameters = (batch.parameters.features() + 1) * batch.data.columns() + batch.prior.log_odds.len();
    let complexity = Complexity::of_bits(parameters, (marginal, exact), batch.data);
    Likelihood { joint: mean(|score| score.joint), marginal, standard_error: None, exact, complexity }
}
