//! Improving a state by flips: the cheap E-step where there are too many states to try.
//!
//! Turning feature i on multiplies the normaliser of p(x | s) by Πⱼ (uⱼ + e^wᵢⱼ) / (uⱼ + 1), where
//! uⱼ = e^−hⱼ(s). So a neighbouring state costs one product and no exponential.

use crate::hfm::equations::{MAX_DETOUR, MAX_SETBACK};
use crate::hfm::steps::Batch;
use crate::model::prior::energy;
use crate::model::projection::Projector;
use crate::model::state_costs::IMPOSSIBLE;
use crate::numerics::pacing;
use crate::numerics::simd::{self, LANES, Lanes, MAX_FIELD};
use crate::numerics::state::{State, active, level};

/// Weights and fields are clamped to this, so that four factors multiply without overflow. That only
/// affects which states are proposed: the one that is returned is scored afresh.
const MAX_WEIGHT: f32 = 20.0;
/// A longer product would gather too much rounding error.
const MAX_RUN: usize = 16;
pub(crate) const MAX_FLIPS: usize = 24;
/// A state must gain this many nats, since a smaller gain is rounding error.
const MIN_GAIN: f32 = 1e-4;

/// Four vectors of columns, whose factors are multiplied together.
type Quad = [Lanes; 4];

/// The factors of four features in one quad of columns.
type Factors = [Quad; LANES];

pub(super) struct Climber<'a> {
    batch: Batch<'a>,
    projector: Projector,
    /// Each x·wᵢ of the row that has been entered, plus the log-odds of any learned rate.
    pub projections: Vec<Lanes>,
    /// e^w and e^−w, features × quads.
    exponentials: [Vec<Quad>; 2],
    /// The state that the next three describe.
    state: State,
    /// For each feature, +1 if flipping it would turn it on, and otherwise −1.
    signs: Vec<Lanes>,
    /// e^(sign × w), by fours of features and then by quads.
    factors: Vec<Factors>,
    /// Each uⱼ.
    against: Vec<Quad>,
    /// The same once clamped, with each quad's 1 / Π (uⱼ + 1).
    terms: Vec<(Quad, Lanes)>,
    /// The ratios of this many quads can be multiplied without overflow.
    run: usize,
    /// What the climb adds to each feature's gain: the prior's part, or enough to rule the flip out.
    extras: Vec<Lanes>,
}

/// log Πⱼ (uⱼ + factorⱼ) / (uⱼ + 1) for four features, one in each lane.
#[inline]
fn log_normaliser_ratios(terms: &[(Quad, Lanes)], factors: &[Factors]) -> Lanes {
    let products =
        terms.iter().zip(factors).fold([Lanes::ONE; LANES], |[w, x, y, z], (&(u, scale), [a, b, c, d])| {
            let ratio = |f: &Quad| ((u[0] + f[0]) * (u[1] + f[1])) * ((u[2] + f[2]) * (u[3] + f[3])) * scale;
            [w * ratio(a), x * ratio(b), y * ratio(c), z * ratio(d)]
        });
    simd::log_product(Lanes::transpose(products))
}

impl<'a> Climber<'a> {
    pub fn new(batch: Batch<'a>) -> Self {
        let (parameters, quads) = (batch.parameters, batch.parameters.width().div_ceil(4));
        let features = || (1..parameters.features() + 1).map(|term| parameters.term(term));
        let fours = simd::vectors_for(parameters.features()).max(1);
        let mut weights = vec![Factors::default(); fours * quads];
        for (feature, given) in features().enumerate() {
            for (k, w) in given.iter().enumerate() {
                weights[feature / LANES * quads + k / 4][feature % LANES][k % 4] =
                    w.fast_max((-MAX_WEIGHT).into()).fast_min(MAX_WEIGHT.into());
            }
        }
        // A ratio lies between 1 and its factor, so each sign of weight bounds the product on one side.
        let overflows = |run: &[Factors]| {
            let reach = |feature: usize, sign: f32| {
                run.iter()
                    .flat_map(|four| four[feature])
                    .fold(Lanes::ZERO, |sum, w| sum + (w * sign).fast_max(Lanes::ZERO))
            };
            (0..LANES)
                .any(|feature| reach(feature, 1.0).fast_max(reach(feature, -1.0)).simd_gt(MAX_FIELD).any())
        };
        let mut run = quads.min(MAX_RUN);
        while run > 1 && weights.chunks(quads).any(|four| four.chunks(run).any(overflows)) {
            run = run.div_ceil(2);
        }
        let exponential = |quad: Quad, sign: f32| quad.map(|w| simd::exp(w * sign));
        let of_feature = |feature: usize| {
            weights[feature / LANES * quads..][..quads].iter().map(move |four| four[feature % LANES])
        };
        let exponentials = [1.0, -1.0].map(|sign| {
            (0..LANES * fours).flat_map(of_feature).map(|quad| exponential(quad, sign)).collect()
        });
        Self {
            batch,
            projector: Projector::new(batch.data, features()),
            projections: vec![Lanes::ZERO; fours],
            state: 0,
            signs: vec![Lanes::ONE; fours],
            factors: weights.iter().map(|four| four.map(|quad| exponential(quad, 1.0))).collect(),
            exponentials,
            against: vec![[Lanes::ONE; 4]; quads],
            terms: vec![Default::default(); quads],
            run,
            extras: vec![Lanes::ZERO; fours],
        }
    }

    /// Moves on to a row.
    pub fn enter(&mut self, row: usize) {
        self.projector.project(self.batch.data, row, &mut self.projections);
        let log_odds = self.batch.prior.log_odds;
        simd::scalars_mut(&mut self.projections)
            .iter_mut()
            .zip(log_odds)
            .for_each(|(gain, &b)| *gain += b as f32);
    }

    /// Brings `signs` and `factors` up to date with one flip.
    #[inline]
    fn turn(&mut self, feature: usize) {
        let (sign, quads) = (&mut simd::scalars_mut(&mut self.signs)[feature], self.terms.len());
        *sign = -*sign;
        let given = &self.exponentials[usize::from(*sign < 0.0)][feature * quads..][..quads];
        for (four, &[a, b, c, d]) in self.factors[feature / LANES * quads..].iter_mut().zip(given) {
            let own = &mut four[feature % LANES];
            (own[0], own[1], own[2], own[3]) = (a, b, c, d);
        }
    }

    fn load(&mut self, row: usize, state: State) {
        active(std::mem::replace(&mut self.state, state) ^ state).for_each(|feature| self.turn(feature));
        let Batch { data, parameters, .. } = self.batch;
        let fields = &mut self.against.as_flattened_mut()[..parameters.width()];
        parameters.observed_fields(data, row, state, fields);
        fields.iter_mut().for_each(|field| *field = simd::exp(-*field));
    }

    fn flip(&mut self, feature: usize) {
        self.state ^= 1 << feature;
        self.turn(feature);
        let factors = &self.factors[feature / LANES * self.terms.len()..];
        for (against, four) in self.against.iter_mut().zip(factors) {
            against.iter_mut().zip(&four[feature % LANES]).for_each(|(u, &factor)| *u *= factor);
        }
    }

    fn refresh_terms(&mut self) {
        // This is e to the power of MAX_WEIGHT.
        const MOST: Lanes = Lanes::splat(4.85e8);
        for (terms, against) in self.terms.iter_mut().zip(&self.against) {
            let u: Quad = std::array::from_fn(|k| against[k].fast_min(MOST));
            *terms = (u, Lanes::ONE / (((u[0] + 1.0) * (u[1] + 1.0)) * ((u[2] + 1.0) * (u[3] + 1.0))));
        }
    }

    /// The prior changes only if the highest feature that is on does.
    fn refresh_extras(&mut self, locked: State) {
        let (features, g, top) =
            (self.batch.parameters.features(), self.batch.prior.g() as f32, level(self.state));
        let mut energies = Lanes::from([0.0, 1.0, 2.0, 3.0]);
        for extras in &mut self.extras {
            *extras = (energies - energy(top) as f32).fast_max(Lanes::ZERO) * -g;
            energies += Lanes::splat(LANES as f32);
        }
        let extras = simd::scalars_mut(&mut self.extras);
        if top > 0 {
            extras[top - 1] = g * (energy(top) - energy(level(self.state ^ 1 << (top - 1)))) as f32;
        }
        active(locked).chain(features..extras.len()).for_each(|feature| extras[feature] = IMPOSSIBLE);
    }

    /// Of the features that are not `locked`, the one whose flip adds most to log p(x, s), and what it adds.
    #[inline(never)]
    fn best_flip(&mut self, locked: State) -> (usize, f32) {
        self.refresh_terms();
        self.refresh_extras(locked);
        let (mut best, mut place, mut four) = (Lanes::splat(IMPOSSIBLE), Lanes::ZERO, Lanes::ZERO);
        let linear = self.projections.iter().zip(&self.signs).zip(&self.extras);
        for (((&projections, &signs), &extras), factors) in
            linear.zip(self.factors.chunks_exact(self.terms.len()))
        {
            let mut gains = projections * signs + extras;
            if self.run == factors.len() {
                gains -= log_normaliser_ratios(&self.terms, factors);
            } else {
                let runs = self.terms.chunks(self.run).zip(factors.chunks(self.run));
                runs.for_each(|(terms, factors)| gains -= log_normaliser_ratios(terms, factors));
            }
            (place, best, four) = (gains.simd_gt(best).select(four, place), best.fast_max(gains), four + 1.0);
        }
        let [a, b, c, d] = best.to_array().map(Lanes::splat);
        let most = a.fast_max(b).fast_max(c.fast_max(d));
        let lane = best.simd_eq(most).to_bitmask().trailing_zeros() as usize % LANES;
        (LANES * place.to_array()[lane] as usize + lane, most.to_array()[0])
    }

    /// `equations::climb`. The row must have been entered.
    pub fn climb(&mut self, row: usize, state: State) -> State {
        // `lead` is how far the present state is ahead of the best so far.
        let (mut best, mut lead) = (state, 0.0);
        self.load(row, state);
        for _ in 0..MAX_FLIPS {
            let (feature, gain) = self.best_flip(self.state ^ best);
            lead += gain;
            if lead > MIN_GAIN {
                (best, lead) = (self.state ^ 1 << feature, 0.0);
            } else if (self.state ^ best).count_ones() + 1 >= MAX_DETOUR || lead < -MAX_SETBACK as f32 {
                break;
            }
            self.flip(feature);
        }
        best
    }
}

/// Improves each row's state by flips.
pub(crate) async fn climb_rows(batch: Batch<'_>, states: &[State]) -> Vec<State> {
    let (mut climber, mut climbed) = (Climber::new(batch), Vec::with_capacity(states.len()));
    pacing::for_each(0..states.len(), batch.climbing_work(), |row| {
        climber.enter(row);
        climbed.push(climber.climb(row, states[row]));
    })
    .await;
    climbed
}
