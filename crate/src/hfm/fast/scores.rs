//! What scoring a row gives.

use crate::hfm::report::Likelihood;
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

pub(crate) fn mean_scores(scores: &[RowScore], exact: bool) -> Likelihood {
    let mean = |pick: fn(&RowScore) -> f64| scores.iter().map(pick).sum::<f64>() / scores.len() as f64;
    Likelihood { joint: mean(|score| score.joint), marginal: mean(|score| score.marginal), exact }
}
