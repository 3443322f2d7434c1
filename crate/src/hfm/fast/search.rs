//! Finding a row's best state from scratch, where there are too many states to try.
//!
//! log p(x | s) is concave in s, so its maximum over the cube [0, 1]ⁿ is easy to find. Around that
//! point it is close to a quadratic, under which a state costs almost nothing to score. A beam
//! search on the quadratic shortlists some states; they are scored exactly, and the best one is
//! polished by flips.

use super::climb::Climber;
use super::scores::RowScore;
use crate::hfm::steps::Batch;
use crate::numerics::cholesky::{cholesky, triangle_row};
use crate::numerics::math::log_sum_exp;
use crate::numerics::pacing;
use crate::numerics::simd::{self, LANES, Lanes};
use crate::numerics::state::State;

pub(crate) const RELAXATION_PASSES: usize = 6;
const SHORTEST_MOVE: f64 = 0.02;
const LONGEST_MOVE: f64 = 0.5;
/// A cell this near to certain adds next to nothing to the curvature.
const MIN_VARIANCE: f32 = 1e-2;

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
    /// The weights by column.
    by_column: Vec<Lanes>,
    /// The cells that are not nearly certain, each with its variance.
    uncertain: Vec<(usize, f32)>,
    /// For each four features, their weights in those cells, and the same times the variance.
    packed: Vec<(Lanes, [f32; LANES])>,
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
            chances: blank,
            by_column: simd::transposed(
                (1..features + 1).map(|term| batch.parameters.term(term)),
                batch.data.columns(),
                simd::vectors_for(features),
            ),
            uncertain: Vec::new(),
            packed: Vec::new(),
        }
    }

    fn refresh_chances(&mut self) {
        // The floor keeps later products clear of slow subnormal numbers.
        let chance = |field: &Lanes| simd::sigmoid(field.fast_max(Lanes::splat(-30.0)));
        self.chances.iter_mut().zip(&self.fields).for_each(|(p, field)| *p = chance(field));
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
        let terms = self.chances.iter().zip(weights).map(|(&p, &w)| (p - p * p) * (w * w));
        let step = slope / (simd::sum(terms.fold(Lanes::ZERO, |sum, term| sum + term)) + 1e-6);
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

    /// Writes Σⱼ pⱼ (1 − pⱼ) wᵢⱼ wₖⱼ over the uncertain cells into `factor`, sixteen entries at a time.
    fn fill_curvature(&mut self) {
        let (features, cells) = (self.centre.len(), self.uncertain.len());
        let fours = simd::vectors_for(features);
        self.packed.clear();
        for four in 0..fours {
            let weights =
                self.uncertain.iter().map(|&(j, variance)| (self.by_column[j * fours + four], variance));
            self.packed.extend(weights.map(|(w, variance)| (w, (w * variance).to_array())));
        }
        for (down, across) in (0..fours).flat_map(|down| (0..=down).map(move |across| (down, across))) {
            let pairs = self.packed[down * cells..][..cells].iter().zip(&self.packed[across * cells..]);
            let sums = pairs.fold([Lanes::ZERO; LANES], |[a, b, c, d], ((_, scaled), &(w, _))| {
                [a + w * scaled[0], b + w * scaled[1], c + w * scaled[2], d + w * scaled[3]]
            });
            for (i, sums) in (LANES * down..features).zip(sums) {
                let entries = &mut self.factor[triangle_row(i)..][LANES * across..=i];
                entries.iter_mut().zip(sums.to_array()).for_each(|(entry, sum)| *entry = sum.into());
            }
        }
    }

    fn fit(&mut self, row: usize, gains: &[f32]) {
        self.relax(row, gains);
        let parameters = self.batch.parameters;
        let variances = simd::scalars(&self.chances).iter().map(|p| p * (1.0 - p)).enumerate();
        self.uncertain.clear();
        self.uncertain.extend(variances.filter(|&(_, variance)| variance > MIN_VARIANCE));
        self.fill_curvature();
        for (i, &gain) in gains.iter().enumerate() {
            self.slopes[i] = f64::from(gain) - simd::dot(parameters.term(i + 1), &self.chances);
            let diagonal = &mut self.factor[triangle_row(i) + i];
            *diagonal += stiffness(self.slopes[i]) + 1e-5 * *diagonal;
        }
        if !cholesky(&mut self.factor, gains.len()) {
            self.factor.fill(0.0);
        }
    }

    /// Decides the features from the highest down, keeping the `width` best partial states. With
    /// d = s − centre, term i of |Lᵀd|² needs only features i and above, as does the prior.
    fn shortlist(&self, width: usize) -> Vec<State> {
        let (features, g) = (self.centre.len(), self.batch.prior.g());
        let fours = simd::vectors_for(features).max(1);
        // Each state has its Lᵀd beside it, with the undecided features taken to be off.
        let (mut rows, mut offsets) = (vec![Lanes::ZERO; features * fours], vec![Lanes::ZERO; fours]);
        for (k, row) in rows.chunks_mut(fours).enumerate() {
            let entries = &self.factor[triangle_row(k)..][..=k];
            simd::scalars_mut(row).iter_mut().zip(entries).for_each(|(own, &entry)| *own = entry as f32);
            simd::add_scaled(&mut offsets, -self.centre[k] as f32, row);
        }
        let (mut beam, mut stride) = (vec![(0.0, State::MIN)], fours);
        let (mut costs, mut keys, mut next, mut next_offsets) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for i in (0..features).rev() {
            let (row, bit) = (&rows[i * fours..][..=i / LANES], 1 << i);
            let linear = (self.slopes[i] + stiffness(self.slopes[i]) * (0.5 - self.centre[i])) as f32;
            costs.clear();
            for (&(cost, state), offsets) in beam.iter().zip(offsets.chunks(stride)) {
                let off = simd::scalars(offsets)[i];
                let (on, level_cost) =
                    (off + simd::scalars(row)[i], if state == 0 { g as f32 * i as f32 } else { 0.0 });
                costs.extend([cost + off * off / 2.0, cost + on * on / 2.0 - linear + level_cost]);
            }
            // Whole numbers are the quickest to rank, and the bits of positive floats are in their order.
            let least = costs.iter().fold(f32::MAX, |least, &cost| if cost < least { cost } else { least });
            keys.clear();
            keys.extend(
                (0..).zip(&costs).map(|(place, cost)| u64::from((cost - least).to_bits()) << 32 | place),
            );
            if keys.len() > width {
                keys.select_nth_unstable(width);
            }
            next.clear();
            next_offsets.clear();
            for place in keys.iter().take(width).map(|&key| key as u32 as usize) {
                let (parent, is_on) = (place / 2, place % 2);
                next.push((costs[place] - least, beam[parent].1 | [0, bit][is_on]));
                let inherited = offsets[parent * stride..].iter().zip(row);
                next_offsets.extend(inherited.map(|(&offset, &entry)| offset + entry * is_on as f32));
            }
            std::mem::swap(&mut beam, &mut next);
            std::mem::swap(&mut offsets, &mut next_offsets);
            stride = row.len();
        }
        let mut states: Vec<State> = beam.iter().map(|&(_, state)| state).collect();
        states.sort_unstable();
        states
    }
}

pub fn best_of(scored: &[(State, f64)]) -> (State, f64) {
    scored.iter().fold(scored[0], |best, &next| if next.1 > best.1 { next } else { best })
}

/// Calls `visit(row, scored)` with a beam of good states for each row, each with its log p(x, s).
pub async fn for_each_shortlist(batch: Batch<'_>, mut visit: impl FnMut(usize, Vec<(State, f64)>)) {
    let Batch { data, parameters, prior, .. } = batch;
    let (mut surrogate, mut climber) = (Surrogate::new(batch), Climber::new(batch));
    let mut scratch = vec![Lanes::ZERO; parameters.width()];
    pacing::for_each(0..data.rows(), batch.searching_work(), |row| {
        climber.enter(row);
        surrogate.fit(row, &simd::scalars(&climber.projections)[..parameters.features()]);
        let mut score =
            |s| (s, parameters.log_likelihood(data, row, s, &mut scratch) + prior.log_probability(s));
        let mut scored: Vec<(State, f64)> =
            surrogate.shortlist(batch.accuracy.beam).into_iter().map(&mut score).collect();
        let polished = climber.climb(row, best_of(&scored).0);
        if scored.iter().all(|&(state, _)| state != polished) {
            scored.push(score(polished));
        }
        visit(row, scored);
    })
    .await
}

/// The marginal sums only the states that were scored, so it is a lower bound.
pub async fn score_rows(batch: Batch<'_>) -> Vec<RowScore> {
    let mut scores = Vec::with_capacity(batch.data.rows());
    for_each_shortlist(batch, |_, scored| {
        let (state, joint) = best_of(&scored);
        scores.push(RowScore { state, joint, marginal: log_sum_exp(scored.iter().map(|&(_, joint)| joint)) });
    })
    .await;
    scores
}
