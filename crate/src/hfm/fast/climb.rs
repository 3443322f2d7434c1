//! Improving a state by single flips: the cheap E-step where there are too many states to try.
//!
//! Turning feature i on multiplies the normaliser of p(x | s) by Πⱼ (qⱼ + pⱼ e^wᵢⱼ), where
//! pⱼ = 1 − qⱼ = p(xⱼ = 1 | s). So a neighbouring state costs one product and no exponential.

use super::projection::{Projections, project};
use crate::hfm::steps::Batch;
use crate::numerics::simd::{self, Lanes, LogProduct};
use crate::numerics::state::{State, has};

/// Weights are clamped to this, so that four factors multiply without overflow. That only affects
/// which states are proposed: the one that is returned is scored afresh.
const MAX_WEIGHT: f32 = 20.0;
pub(crate) const MAX_FLIPS: usize = 24;
/// A flip must gain this many nats, since a smaller gain is rounding error.
const MIN_GAIN: f64 = 1e-4;

/// The chances (p, q) of a vector of cells being 1 and 0.
type Chances = (Lanes, Lanes);

pub(super) struct Climber<'a> {
    batch: Batch<'a>,
    pub projections: Projections,
    /// e^w and e^−w, features × columns.
    factors: [Vec<Lanes>; 2],
    fields: Vec<Lanes>,
    chances: Vec<Chances>,
}

#[inline]
fn log_normaliser_ratio(chances: &[Chances], factors: &[Lanes]) -> f64 {
    let ratio = |(&(p, q), &factor): (&Chances, &Lanes)| q + p * factor;
    let ((chance_runs, last_chances), (factor_runs, last_factors)) =
        (chances.as_chunks::<4>(), factors.as_chunks::<4>());
    let mut product = LogProduct::new();
    for (chances, factors) in chance_runs.iter().zip(factor_runs) {
        let [a, b, c, d] = std::array::from_fn(|k| ratio((&chances[k], &factors[k])));
        product.multiply((a * b) * (c * d));
    }
    last_chances.iter().zip(last_factors).for_each(|pair| product.multiply(ratio(pair)));
    product.log()
}

impl<'a> Climber<'a> {
    pub fn new(batch: Batch<'a>) -> Self {
        let parameters = batch.parameters;
        let factors = [1.0, -1.0].map(|sign: f32| {
            let weights = (1..=parameters.features()).flat_map(|term| parameters.term(term));
            weights
                .map(|&w| simd::exp(w.fast_max((-MAX_WEIGHT).into()).fast_min(MAX_WEIGHT.into()) * sign))
                .collect()
        });
        Self {
            batch,
            projections: project(batch.data, parameters),
            factors,
            fields: vec![Lanes::ZERO; parameters.width()],
            chances: Vec::new(),
        }
    }

    fn load_chances(&mut self, row: usize, state: State) {
        self.batch.parameters.observed_fields(self.batch.data, row, state, &mut self.fields);
        self.chances.clear();
        self.chances.extend(self.fields.iter().map(|&field| {
            let odds = simd::exp(field);
            let q = Lanes::ONE / (odds + 1.0);
            (odds * q, q)
        }));
    }

    /// What flipping one feature of the loaded state adds to log p(x | s).
    #[inline]
    fn gain(&self, row: usize, feature: usize, turn_off: bool) -> f64 {
        let linear = f64::from(self.projections.row(row)[feature + 1]);
        let factors =
            &self.factors[usize::from(turn_off)][feature * self.fields.len()..][..self.fields.len()];
        (if turn_off { -linear } else { linear }) - log_normaliser_ratio(&self.chances, factors)
    }

    /// Takes the best single flip until none gains.
    pub fn climb(&mut self, row: usize, mut state: State) -> State {
        let (prior, features) = (self.batch.prior, self.batch.parameters.features());
        for _ in 0..MAX_FLIPS.min(2 * features) {
            self.load_chances(row, state);
            let mut best = (prior.log_probability(state) + MIN_GAIN, state);
            for feature in 0..features {
                let next = state ^ 1 << feature;
                let score = self.gain(row, feature, has(state, feature)) + prior.log_probability(next);
                if score > best.0 {
                    best = (score, next);
                }
            }
            if best.1 == state {
                break;
            }
            state = best.1;
        }
        state
    }
}

/// Improves each row's state by single flips.
pub(crate) fn climb_rows(batch: Batch, states: &[State]) -> Vec<State> {
    let mut climber = Climber::new(batch);
    states.iter().enumerate().map(|(row, &state)| climber.climb(row, state)).collect()
}
