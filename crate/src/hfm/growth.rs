//! Where a new feature starts.

use super::fast;
use super::settings::Growth;
use super::steps::{Batch, Estimate};
use crate::model::Prior;
use crate::numerics::random::{Random, stream};
use crate::numerics::state::{State, keep_lowest, with};

/// The states from which to start EM with one more feature: one set of them under the paper's rule,
/// and two under ours.
pub(super) async fn starts(now: Estimate<'_>) -> Vec<Vec<State>> {
    let Batch { data, parameters, settings, .. } = now.batch;
    match settings.growth {
        // Section 2.3: the rows that the model describes worst.
        Growth::Paper => {
            vec![switch_on_lowest(now, parameters.log_likelihoods(data, now.states).await.into_iter())]
        }
        // Ours: the rows at either end of the direction in which the model's errors vary most.
        Growth::Residual => {
            let random = Random::new(settings.seed, stream::TRAINING);
            let projections = fast::along_residuals(data, parameters, now.states, random).await;
            [1.0, -1.0]
                .map(|sign| switch_on_lowest(now, projections.iter().map(|projection| sign * projection)))
                .into()
        }
    }
}

/// Switches the new feature on for the rows with the lowest keys. They are as many as the prior of
/// the larger machine expects at its highest level, which is `equations::new_feature_share`.
fn switch_on_lowest(now: Estimate, keys: impl Iterator<Item = f64>) -> Vec<State> {
    let (n, rows) = (now.batch.parameters.features(), now.states.len());
    let share = Prior::unchecked(n + 1, now.batch.settings.g).level_probabilities()[n + 1];
    let mut chosen: Vec<(f64, State)> = keys.zip(0..).collect();
    keep_lowest(&mut chosen, ((share * rows as f64).round() as usize).clamp(1, rows));
    let mut states = now.states.to_vec();
    for (_, row) in chosen {
        states[row as usize] = with(states[row as usize], n, true);
    }
    states
}
