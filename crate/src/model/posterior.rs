//! Averages over the posterior p(s | x) ∝ p(s) p(x | s) of a logistic layer, under any prior p(s).
//!
//! A missing cell drops out of p(x | s). So, up to a constant for each row,
//!
//! ```text
//! log p(s | x) = [log p(s) − Σⱼ softplus(hⱼ(s))] + Σᵢ sᵢ (x·wᵢ) + Σ over missing j of softplus(hⱼ(s))
//! ```
//!
//! The bracket and the softplus terms are the same for every row, and are worked out once for each state.
//! Soft EM, translations, posterior means and guesses all take their posteriors from [`scan`].

use super::guess::{AverageOver, Guess};
use super::parameters::Parameters;
use super::projection::{Projections, project};
use super::state_costs::{IMPOSSIBLE, LogPrior, RUN, RUN_VECTORS, StateCosts, by_column};
use crate::data::Dataset;
use crate::numerics::bits::ones;
use crate::numerics::math::{exp, log, sigmoid, softmax};
use crate::numerics::pacing::{self, without_pauses};
use crate::numerics::simd::{self, LANES, Lanes};
use crate::numerics::state::{State, active, all_states, has};
use std::ops::Range;

/// States this many nats below the best add nothing to an average.
pub const NEGLIGIBLE: f32 = 30.0;

/// One row's log p(x, s) − x·a, for each state of a block.
pub struct Scores<'a> {
    values: &'a mut [Lanes],
    /// The highest of them.
    pub best: f32,
}

/// The same as a distribution over the block's states.
pub struct Posterior<'a> {
    pub probabilities: &'a mut [Lanes],
    /// The place of the likeliest state.
    pub best: usize,
    /// Σ p(x, s) over the block, as a multiple of that state's.
    pub mass: f64,
    pub entropy: f64,
}

/// Calls `visit(row, scores)` for each row, given the rows' projections and an aligned block of states.
pub async fn scan(
    (layer, log_prior): (&Parameters, impl LogPrior),
    (data, projections): (&Dataset, &Projections),
    states: Range<usize>,
    mut visit: impl FnMut(usize, Scores),
) {
    let costs = StateCosts::new(layer, log_prior, states.clone(), data).await;
    let (mut values, mut scratch) = (vec![Lanes::ZERO; costs.complete.len()], Vec::new());
    pacing::for_each(0..data.rows(), 4 * (costs.row_work(data) + layer.row_work()), |row| {
        let (sums, gains) = (simd::scalars_mut(&mut values), &projections.row(row)[1..]);
        sums[0] = active(states.start as State).fold(0.0, |sum, feature| sum + gains[feature]);
        for (bit, gain) in gains.iter().enumerate().take(states.len().ilog2() as usize) {
            let (off, on) = sums.split_at_mut(1 << bit);
            on.iter_mut().zip(off).for_each(|(on, off)| *on = *off + gain);
        }
        simd::add(&mut values, costs.for_row(data, row, &mut scratch));
        let best = values.iter().fold(Lanes::splat(IMPOSSIBLE), |best, &score| best.fast_max(score));
        visit(
            row,
            Scores { values: &mut values, best: best.to_array().into_iter().fold(IMPOSSIBLE, f32::max) },
        );
    })
    .await
}

impl<'a> Scores<'a> {
    pub fn normalised(self) -> Posterior<'a> {
        let best = simd::scalars(self.values).iter().position(|&score| score == self.best).unwrap_or(0);
        let (mut mass, mut mean_gap) = (0.0, 0.0);
        for run in self.values.chunks_mut(RUN_VECTORS) {
            let (mut run_mass, mut run_gap) = (Lanes::ZERO, Lanes::ZERO);
            for score in run {
                let gap = (*score - self.best).fast_max(Lanes::splat(-NEGLIGIBLE));
                *score = simd::exp(gap);
                (run_mass, run_gap) = (run_mass + *score, run_gap + *score * gap);
            }
            (mass, mean_gap) = (mass + simd::sum(run_mass), mean_gap + simd::sum(run_gap));
        }
        self.values.iter_mut().for_each(|weight| *weight *= Lanes::splat(1.0 / mass as f32));
        Posterior { probabilities: self.values, best, mass, entropy: log(mass) - mean_gap / mass }
    }
}

impl Posterior<'_> {
    /// Writes each E[sᵢ] of the block's lowest few bits, by folding the distribution in half once for each.
    pub fn into_means(self, means: &mut [f64]) {
        let probabilities = simd::scalars_mut(self.probabilities);
        for bit in (0..means.len()).rev() {
            let (off, on) = probabilities[..2 << bit].split_at_mut(1 << bit);
            means[bit] = on.iter().sum::<f32>().into();
            off.iter_mut().zip(on).for_each(|(off, on)| *off += *on);
        }
    }
}

/// Some states of one row, each with its posterior probability.
pub type Weighted = Vec<(State, f64)>;

/// Posterior means for some rows.
#[derive(Default)]
pub struct Means {
    /// p(sᵢ = 1 | x), rows × features.
    pub bits: Vec<f32>,
    /// p(xⱼ = 1 | x) for each missing cell, row after row.
    pub guesses: Vec<f32>,
}

impl Means {
    /// Adds the next row, whose posterior is given by a shortlist or by samples.
    pub fn push(&mut self, layer: &Parameters, data: &Dataset, row: usize, posterior: &[(State, f64)]) {
        let (mut bits, mut fields) = (vec![0.0; layer.features()], vec![Lanes::ZERO; layer.width()]);
        let mut cells = fields.clone();
        for &(state, weight) in posterior.iter().filter(|term| term.1 > 1e-9) {
            active(state).for_each(|feature| bits[feature] += weight);
            layer.fields(state, &mut fields);
            cells
                .iter_mut()
                .zip(&fields)
                .for_each(|(cell, &field)| *cell += simd::sigmoid(field) * weight as f32);
        }
        self.bits.extend(bits.iter().map(|&bit: &f64| bit.min(1.0) as f32));
        self.guesses.extend(ones(data.missing_in(row)).map(|column| simd::scalars(&cells)[column]));
    }

    /// The exact means, over all 2ⁿ states.
    pub fn exact(layer: &Parameters, data: &Dataset, log_prior: impl LogPrior) -> Self {
        let (features, projections) = (layer.features(), without_pauses(project(data, layer)));
        // For each row: the highest score so far, and sums over the states weighted by exp(score − that).
        // They are those of 1, of each bit, and of each missing cell's chance.
        let start = |row| (f64::MIN, vec![0.0; 1 + features + ones(data.missing_in(row)).count()]);
        let mut rows: Vec<(f64, Vec<f64>)> = (0..data.rows()).map(start).collect();
        for states in StateCosts::blocks(layer, data) {
            let (width, mut chances, mut means) = (states.len().max(RUN) / LANES, None, Vec::new());
            // The floor keeps the products clear of slow subnormal numbers.
            let chance = |field: Lanes| simd::sigmoid(field.fast_max(Lanes::splat(-NEGLIGIBLE)));
            let add = |row: usize, scores: Scores| {
                let ((peak, sums), best) = (&mut rows[row], f64::from(scores.best));
                if best < *peak - f64::from(NEGLIGIBLE) {
                    return;
                }
                let posterior = scores.normalised();
                means.clear();
                means.push(1.0);
                means.extend((0..features).map(|i| f64::from(has(states.start as State, i))));
                for j in ones(data.missing_in(row)) {
                    let table = chances
                        .get_or_insert_with(|| without_pauses(by_column(layer, states.clone(), chance)));
                    means.push(simd::dot(posterior.probabilities, &table[j * width..]));
                }
                let highest = peak.max(best);
                let (kept, weight) = (exp(*peak - highest), exp(best - highest) * posterior.mass);
                posterior.into_means(&mut means[1..=states.len().ilog2() as usize]);
                sums.iter_mut().zip(&means).for_each(|(sum, mean)| *sum = *sum * kept + weight * mean);
                *peak = highest;
            };
            without_pauses(scan((layer, &log_prior), (data, &projections), states.clone(), add));
        }
        let mut means = Self::default();
        for (_, sums) in rows {
            let mut of_row = sums[1..].iter().map(|sum| (sum / sums[0]).min(1.0) as f32);
            means.bits.extend(of_row.by_ref().take(features));
            means.guesses.extend(of_row);
        }
        means
    }
}

/// The first row's posterior over all states.
pub fn of_first_row(layer: &Parameters, data: &Dataset, log_prior: impl Fn(State) -> f64) -> Weighted {
    let mut fields = vec![Lanes::ZERO; layer.width()];
    let score = |state| (state, log_prior(state) + layer.log_likelihood(data, 0, state, &mut fields));
    normalised(all_states(layer.features()).map(score).collect())
}

/// Turns the states' log weights into probabilities.
pub fn normalised(scored: Vec<(State, f64)>) -> Weighted {
    let (states, mut weights): (Vec<State>, Vec<f64>) = scored.into_iter().unzip();
    softmax(&mut weights);
    states.into_iter().zip(weights).collect()
}

/// The guess for one cell of a row that has this posterior.
pub fn guess(
    layer: &Parameters,
    data: &Dataset,
    column: usize,
    posterior: &Weighted,
    over: AverageOver,
) -> Guess {
    Guess::among_options(data, column, |j| {
        let field =
            |s| active(s).fold(layer.bias()[j].into(), |h: f64, i| h + f64::from(layer.feature(i)[j]));
        Guess::new(over, posterior.iter().map(|&(state, weight)| (state, weight, sigmoid(field(state)))))
    })
}
