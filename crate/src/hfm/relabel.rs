//! Complementing and swapping features so that the prior fits better (ours). Neither move changes
//! p(x | s), and EM cannot make them on its own, since every row would have to change at once.

use super::candidate::{Candidate, Progress};
use super::settings::HfmSettings;
use super::steps::{Expectations, Steps};
use crate::data::Dataset;
use crate::model::Parameters;
use crate::model::prior::energy;
use crate::numerics::pacing;
use crate::numerics::state::{Groups, State, active, has, level};

/// A move must gain this many nats over all rows, since a smaller gain is rounding error.
const MIN_GAIN: f64 = 1e-3;

/// Relabels the features of a run of EM. If anything changes, the run has not converged after all.
pub(super) async fn relabel(
    run: &mut Candidate,
    data: &Dataset,
    settings: &HfmSettings,
    steps: &mut impl Steps,
) {
    let Groups { distinct, of_row } = Groups::new(&run.states, run.parameters.features());
    let mut states = run.expectations.as_ref().map_or(distinct, Expectations::weighted_states);
    let moves =
        make_best_moves(&mut run.parameters, &mut states, (settings.g, settings.ridge), MIN_GAIN).await.len();
    if moves > 0 {
        if run.expectations.is_some() {
            run.take_posteriors(steps.posteriors(run.batch(data, settings)).await, settings);
        } else {
            run.states = of_row.iter().map(|&group| states[group as usize].0).collect();
            run.update_priors(settings);
        }
        (run.progress, run.ones) = (Progress::Improving, None);
    }
    run.changed = moves;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Move {
    /// s → 1 − s, a → a + w, w → −w.
    Complement(usize),
    /// A lower and a higher feature trade places.
    Swap(usize, usize),
}

impl Move {
    pub fn on_state(self, state: State) -> State {
        match self {
            Move::Complement(i) => state ^ 1 << i,
            Move::Swap(i, k) if has(state, i) != has(state, k) => state ^ 1 << i ^ 1 << k,
            Move::Swap(..) => state,
        }
    }

    pub fn on_parameters(self, parameters: &mut Parameters) {
        let (Move::Complement(i) | Move::Swap(i, _)) = self;
        let weights = parameters.term_mut(i + 1).to_vec();
        match self {
            Move::Complement(_) => {
                parameters.term_mut(0).iter_mut().zip(&weights).for_each(|(a, w)| *a += w);
                parameters.term_mut(i + 1).iter_mut().for_each(|w| *w = -*w);
            }
            Move::Swap(_, k) => {
                let other = parameters.term_mut(k + 1).to_vec();
                parameters.term_mut(i + 1).copy_from_slice(&other);
                parameters.term_mut(k + 1).copy_from_slice(&weights);
            }
        }
    }
}

/// How far each move would lower the rows' total energy, Σ [ℋ(s) − ℋ(moved s)]. The test at the end of
/// this file works that out directly, and the rest of this function only makes it quick.
///
/// A move matters to a row only if it
/// touches the row's highest feature or one above it, so one pass over the rows scores them all.
fn energy_drops(states: &[(State, f64)], features: usize) -> Vec<(Move, f64)> {
    let mut rows_at = vec![0.0; features + 1];
    // [level][i]: the rows at a level that have feature i.
    let mut having = vec![vec![0.0; features]; features + 1];
    // [level][i]: the drop if the top feature goes down to a vacant place i, or goes off (i = top).
    let mut lowering = having.clone();
    for &(state, rows) in states {
        let top = level(state);
        rows_at[top] += rows;
        if top > 0 {
            let next = level(state ^ 1 << (top - 1));
            active(state).for_each(|i| having[top][i] += rows);
            for i in (0..top - 1).filter(|&i| !has(state, i)) {
                lowering[top][i] += rows * (energy(top) - energy(next.max(i + 1)));
            }
            lowering[top][top - 1] += rows * (energy(top) - energy(next));
        }
    }
    let mut drops = Vec::new();
    for k in 0..features {
        let raising = |rows: &dyn Fn(usize) -> f64| {
            (0..=k).map(|top| rows(top) * (energy(k + 1) - energy(top))).sum::<f64>()
        };
        drops.push((Move::Complement(k), lowering[k + 1][k] - raising(&|top| rows_at[top])));
        drops.extend((0..k).map(|i| (Move::Swap(i, k), lowering[k + 1][i] - raising(&|top| having[top][i]))));
    }
    drops
}

/// Makes the best move until none raises the objective by `least` nats, and returns the moves. Each state
/// comes with its number of rows.
///
/// The prior over states is indifferent to the sign of feature 1, so the ridge settles it: the
/// sign that leaves the smaller bias.
pub(super) async fn make_best_moves(
    parameters: &mut Parameters,
    states: &mut [(State, f64)],
    (g, ridge): (f64, f64),
    least: f64,
) -> Vec<Move> {
    let (features, mut made) = (parameters.features(), Vec::new());
    while made.len() < features * features {
        pacing::spend(states.len().saturating_mul(10 * features) + 4 * features * parameters.columns()).await;
        let gain = |(candidate, drop): (Move, f64)| match candidate {
            Move::Swap(..) => (candidate, g * drop),
            Move::Complement(i) => {
                let pairs = parameters.bias().iter().zip(parameters.feature(i));
                let half_norm_change: f64 = pairs.map(|(&a, &w)| f64::from(w) * f64::from(a + w / 2.0)).sum();
                (candidate, g * drop - ridge * half_norm_change)
            }
        };
        match energy_drops(states, features).into_iter().map(gain).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((best, gain)) if gain > least => {
                made.push(best);
                best.on_parameters(parameters);
                states.iter_mut().for_each(|(state, _)| *state = best.on_state(*state));
            }
            _ => break,
        }
    }
    made
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Prior;
    use crate::numerics::random::Random;

    #[test]
    fn energy_drops_match_making_each_move() {
        let states = Prior::unchecked(7, 0.5).draw(200, &mut Random::new(1, 0));
        let drops = energy_drops(&states.iter().map(|&state| (state, 1.0)).collect::<Vec<_>>(), 7);
        assert_eq!(drops.len(), 7 + 21);
        for (candidate, drop) in drops {
            let change = |&state: &State| energy(level(state)) - energy(level(candidate.on_state(state)));
            assert_eq!(drop, states.iter().map(change).sum::<f64>(), "{candidate:?}");
        }
    }
}
