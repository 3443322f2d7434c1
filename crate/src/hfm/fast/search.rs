//! Finding a row's best state from scratch, where there are too many states to try.
//!
//! log p(x | s) is concave in s, so its maximum over the cube [0, 1]ⁿ is easy to find. Around that
//! point it is close to a quadratic, under which a state costs almost nothing to score. A beam
//! search on the quadratic shortlists some states; they are scored exactly, and the best one is
//! polished by single flips.

use super::climb::Climber;
use super::scores::RowScore;
use crate::hfm::steps::Batch;
use crate::numerics::cholesky::{cholesky, triangle_row};
use crate::numerics::math::log_sum_exp;
use crate::numerics::simd::{self, Lanes};
use crate::numerics::state::{State, active, keep_lowest};

pub(crate) const RELAXATION_PASSES: usize = 6;
const SHORTEST_MOVE: f64 = 0.02;
const LONGEST_MOVE: f64 = 0.5;
/// A cell this near to certain adds next to nothing to the curvature.
const MIN_VARIANCE: f32 = 1e-3;

/// An amount to add to the curvature's diagonal. For bits s² = s, so a linear term cancels it exactly
/// and no whole state's score changes. It matters for partial states: without it, the beam would score
/// them as if the undecided features could take values outside [0, 1].
fn stiffness(slope: f64) -> f64 {
    1.0 + 2.0 * slope.abs()
}

/// The quadratic that stands in for one row's log p(x | s).
struct Surrogate<'a> {
    batch: Batch<'a>,
    /// The maximum over the cube, and the gradient there.
    centre: Vec<f64>,
    slopes: Vec<f64>,
    /// The Cholesky factor L of the curvature.
    factor: Vec<f64>,
    fields: Vec<Lanes>,
    chances: Vec<Lanes>,
    scratch: Vec<Lanes>,
    /// The weights by column.
    by_column: Vec<Lanes>,
    /// The cells that are not nearly certain, each with its variance.
    uncertain: Vec<(usize, f32)>,
}

impl<'a> Surrogate<'a> {
    fn new(batch: Batch<'a>) -> Self {
        let (features, blank) = (batch.parameters.features(), vec![Lanes::ZERO; batch.parameters.width()]);
        Self {
            batch,
            centre: vec![0.0; features],
            slopes: vec![0.0; features],
            factor: vec![0.0; triangle_row(features)],
            fields: blank.clone(),
            chances: blank.clone(),
            scratch: blank,
            by_column: simd::transposed(
                (1..features + 1).map(|term| batch.parameters.term(term)),
                batch.data.columns(),
                simd::vectors_for(features),
            ),
            uncertain: Vec::new(),
        }
    }

    fn refresh_chances(&mut self) {
        // The floor keeps later products clear of slow subnormal numbers.
        let chance = |field: &Lanes| simd::sigmoid(field.fast_max(Lanes::splat(-30.0)));
        self.chances.iter_mut().zip(&self.fields).for_each(|(p, field)| *p = chance(field));
    }

    /// Leaves p (1 − p) w in `scratch`.
    fn weigh(&mut self, weights: &[Lanes]) {
        let terms = self.scratch.iter_mut().zip(&self.chances).zip(weights);
        terms.for_each(|((out, &p), &w)| *out = p * (Lanes::ONE - p) * w);
    }

    /// Climbs one coordinate at a time by Newton's method. `gains` holds each x·wᵢ.
    fn relax(&mut self, row: usize, gains: &[f32]) {
        let Batch { data, parameters, .. } = self.batch;
        parameters.observed_fields(data, row, 0, &mut self.fields);
        self.centre.fill(0.0);
        self.refresh_chances();
        for _ in 0..RELAXATION_PASSES {
            if gains.iter().enumerate().filter(|&(feature, &gain)| self.step_along(feature, gain)).count()
                == 0
            {
                break;
            }
            self.refresh_chances();
        }
    }

    /// Returns whether the centre moved.
    fn step_along(&mut self, feature: usize, gain: f32) -> bool {
        let (weights, old) = (self.batch.parameters.term(feature + 1), self.centre[feature]);
        let slope = f64::from(gain) - simd::dot(weights, &self.chances);
        if (old == 0.0 && slope <= 0.0) || (old == 1.0 && slope >= 0.0) {
            return false;
        }
        self.weigh(weights);
        let step = slope / (simd::dot(&self.scratch, weights) + 1e-6);
        if step.abs() < SHORTEST_MOVE {
            return false;
        }
        self.centre[feature] = (old + step.clamp(-LONGEST_MOVE, LONGEST_MOVE)).clamp(0.0, 1.0);
        let moved = Lanes::splat((self.centre[feature] - old) as f32);
        for ((field, chance), &weight) in self.fields.iter_mut().zip(&mut self.chances).zip(weights) {
            // Until the pass ends, the odds change by a Padé approximant of the exponential.
            let change = moved * weight;
            let (even, odd) = (change * change + 12.0, change * 6.0);
            let on = *chance * (even + odd);
            (*field, *chance) = (*field + change, on / (on + (Lanes::ONE - *chance) * (even - odd)));
        }
        true
    }

    fn fit(&mut self, row: usize, gains: &[f32]) {
        self.relax(row, gains);
        let parameters = self.batch.parameters;
        let variances = simd::scalars(&self.chances).iter().map(|p| p * (1.0 - p)).enumerate();
        self.uncertain.clear();
        self.uncertain.extend(variances.filter(|&(_, variance)| variance > MIN_VARIANCE));
        let mut sums = vec![Lanes::ZERO; simd::vectors_for(gains.len())];
        for (i, &gain) in gains.iter().enumerate() {
            self.slopes[i] = f64::from(gain) - simd::dot(parameters.term(i + 1), &self.chances);
            let weights = simd::scalars(parameters.term(i + 1));
            sums.fill(Lanes::ZERO);
            simd::add_rows(
                &mut sums,
                &self.by_column,
                self.uncertain.iter().map(|&(j, variance)| (j, variance * weights[j])),
            );
            let curvature = &mut self.factor[triangle_row(i)..][..=i];
            curvature.iter_mut().zip(simd::scalars(&sums)).for_each(|(entry, &sum)| *entry = sum.into());
            curvature[i] += stiffness(self.slopes[i]) + 1e-5 * curvature[i];
        }
        if !cholesky(&mut self.factor, gains.len()) {
            self.factor.fill(0.0);
        }
    }

    /// Decides the features from the highest down, keeping the `width` best partial states. With
    /// d = s − centre, term i of |Lᵀd|² needs only features i and above, as does the prior.
    fn shortlist(&self, width: usize) -> Vec<State> {
        let (features, g) = (self.centre.len(), self.batch.prior.g());
        let mut beam: Vec<(f64, State)> = vec![(0.0, 0)];
        let mut column = vec![0.0; features];
        for i in (0..features).rev() {
            (i..features).for_each(|k| column[k] = self.factor[triangle_row(k) + i]);
            let offset: f64 = (i..features).map(|k| column[k] * self.centre[k]).sum();
            let linear = self.slopes[i] + stiffness(self.slopes[i]) * (0.5 - self.centre[i]);
            for index in 0..beam.len() {
                let (cost, state) = beam[index];
                let off = active(state).map(|k| column[k]).sum::<f64>() - offset;
                let (on, level_cost) = (off + column[i], if state == 0 { g * i as f64 } else { 0.0 });
                beam[index].0 += off * off / 2.0;
                beam.push((cost + on * on / 2.0 - linear + level_cost, state | 1 << i));
            }
            keep_lowest(&mut beam, width);
        }
        let mut states: Vec<State> = beam.iter().map(|&(_, state)| state).collect();
        states.sort_unstable();
        states
    }
}

fn best_of(scored: &[(State, f64)]) -> (State, f64) {
    scored.iter().fold(scored[0], |best, &next| if next.1 > best.1 { next } else { best })
}

/// Calls `visit(row, scored)` with about `width` good states of each row, each with its log p(x, s).
pub fn for_each_shortlist(batch: Batch, width: usize, mut visit: impl FnMut(usize, Vec<(State, f64)>)) {
    let Batch { data, parameters, prior, .. } = batch;
    let (mut surrogate, mut climber) = (Surrogate::new(batch), Climber::new(batch));
    let mut scratch = vec![Lanes::ZERO; parameters.width()];
    for row in 0..data.rows() {
        surrogate.fit(row, &climber.projections.row(row)[1..=parameters.features()]);
        let mut score =
            |s| (s, parameters.log_likelihood(data, row, s, &mut scratch) + prior.log_probability(s));
        let mut scored: Vec<(State, f64)> = surrogate.shortlist(width).into_iter().map(&mut score).collect();
        let polished = climber.climb(row, best_of(&scored).0);
        if scored.iter().all(|&(state, _)| state != polished) {
            scored.push(score(polished));
        }
        visit(row, scored);
    }
}

/// The marginal sums only the states that were scored, so it is a lower bound.
pub fn score_rows(batch: Batch) -> Vec<RowScore> {
    let mut scores = Vec::with_capacity(batch.data.rows());
    for_each_shortlist(batch, batch.settings.beam as usize, |_, scored| {
        let (state, joint) = best_of(&scored);
        scores.push(RowScore { state, joint, marginal: log_sum_exp(scored.iter().map(|&(_, joint)| joint)) });
    });
    scores
}
