//! Averages over the posterior p(s | x) ∝ p(s) p(x | s) of a logistic layer, under any prior p(s).
//!
//! A missing cell drops out of p(x | s). So, up to a constant for each row,
//!
//! ```text
//! log p(s | x) = [log p(s) − Σⱼ softplus(hⱼ(s))] + Σᵢ sᵢ (x·wᵢ) + Σ over missing j of softplus(hⱼ(s))
//! ```
//!
//! The bracket and the softplus terms are the same for every row, and are worked out once for each state.

use super::guess::{AverageOver, Guess};
use super::parameters::Parameters;
use crate::data::Dataset;
use crate::numerics::bits::ones;
use crate::numerics::math::{exp, sigmoid, softmax};
use crate::numerics::simd::{self, Lanes};
use crate::numerics::state::{State, active, all_states, has};
use std::ops::Range;

/// The most numbers in one block's table of states × columns.
const MAX_TABLE: usize = 1 << 17;
/// States this many nats below the best add nothing to an average.
const NEGLIGIBLE: f64 = 25.0;
/// Single precision can add up this many cells. Longer sums are carried on in double precision.
const CELLS_AT_ONCE: usize = 64;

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

    /// The exact means, over all 2ⁿ states. `cost(s, h(s))` is the bracket above, up to a constant.
    pub fn exact(layer: &Parameters, data: &Dataset, cost: impl Fn(State, &[Lanes]) -> f64) -> Self {
        let states = 1 << layer.features();
        let size = (MAX_TABLE / data.columns()).next_power_of_two().clamp(16, 1024).min(states);
        let mut rows: Vec<RowSums> = (0..data.rows()).map(|row| RowSums::new(layer, data, row)).collect();
        for first in (0..states).step_by(size) {
            let mut block = Block::new(layer, first..first + size, &cost, data.missing().is_some());
            rows.iter_mut().for_each(|row| block.add_to(row));
        }
        let mut means = Self::default();
        for row in rows {
            let mean = |sum: &f64| (sum / row.mass).min(1.0) as f32;
            means.bits.extend(row.bits.iter().map(mean));
            means.guesses.extend(row.guesses.iter().map(mean));
        }
        means
    }
}

/// One row's sums over the states seen so far, each state weighted by exp(its score − `peak`).
struct RowSums {
    /// Each x·wᵢ.
    gains: Vec<f64>,
    missing: Vec<usize>,
    peak: f64,
    mass: f64,
    bits: Vec<f64>,
    guesses: Vec<f64>,
}

impl RowSums {
    fn new(layer: &Parameters, data: &Dataset, row: usize) -> Self {
        let gain = |feature| {
            let (mut sum, weights) = (0.0, layer.feature(feature));
            data.for_each_nonzero(row, |column, x| sum += f64::from(x) * f64::from(weights[column]));
            sum
        };
        let missing: Vec<usize> = ones(data.missing_in(row)).collect();
        Self {
            gains: (0..layer.features()).map(gain).collect(),
            peak: f64::NEG_INFINITY,
            mass: 0.0,
            bits: vec![0.0; layer.features()],
            guesses: vec![0.0; missing.len()],
            missing,
        }
    }
}

/// Some consecutive states, with all that does not depend on the row. Each table has a state in each lane.
struct Block {
    first: State,
    /// log p(s) − Σⱼ softplus(hⱼ(s)).
    costs: Vec<f64>,
    /// sᵢ by feature, and hⱼ(s), its softplus and its σ by column. The last is made only if a row needs it.
    bits: Vec<Lanes>,
    fields: Vec<Lanes>,
    softplus: Vec<Lanes>,
    chances: Vec<Lanes>,
    /// Scratch space for one row.
    scores: Vec<f64>,
    weights: Vec<Lanes>,
}

impl Block {
    fn new(
        layer: &Parameters,
        states: Range<usize>,
        cost: impl Fn(State, &[Lanes]) -> f64,
        missing: bool,
    ) -> Self {
        let (size, width) = (states.len(), simd::vectors_for(states.len()));
        let mut fields = vec![Lanes::ZERO; size * layer.width()];
        let (mut costs, mut bits) = (Vec::new(), vec![Lanes::ZERO; layer.features() * width]);
        for (index, (state, fields)) in states.clone().zip(fields.chunks_mut(layer.width())).enumerate() {
            layer.fields(state as State, fields);
            costs.push(cost(state as State, fields));
            active(state as State).for_each(|i| simd::scalars_mut(&mut bits[i * width..])[index] = 1.0);
        }
        let by_column =
            simd::transposed(fields.chunks(layer.width()), if missing { layer.columns() } else { 0 }, width);
        Self {
            first: states.start as State,
            costs,
            bits,
            softplus: by_column.iter().map(|&field| simd::softplus(field)).collect(),
            fields: by_column,
            chances: Vec::new(),
            scores: vec![0.0; size],
            weights: vec![Lanes::ZERO; width],
        }
    }

    /// Leaves the row's log p(s | x), up to a constant, in `scores`.
    fn score(&mut self, row: &RowSums) {
        self.scores[0] = active(self.first).map(|feature| row.gains[feature]).sum();
        for (bit, gain) in row.gains.iter().enumerate().take(self.scores.len().ilog2() as usize) {
            let (off, on) = self.scores.split_at_mut(1 << bit);
            on.iter_mut().zip(off).for_each(|(on, off)| *on = *off + gain);
        }
        self.scores.iter_mut().zip(&self.costs).for_each(|(score, cost)| *score += cost);
        for columns in row.missing.chunks(CELLS_AT_ONCE) {
            self.weights.fill(Lanes::ZERO);
            simd::add_rows(&mut self.weights, &self.softplus, columns.iter().map(|&column| (column, 1.0)));
            let sums = simd::scalars(&self.weights);
            self.scores.iter_mut().zip(sums).for_each(|(score, &sum)| *score += f64::from(sum));
        }
    }

    fn add_to(&mut self, row: &mut RowSums) {
        self.score(row);
        let peak = self
            .scores
            .iter()
            .fold(f64::NEG_INFINITY, |peak, &score| if score > peak { score } else { peak });
        if peak < row.peak - NEGLIGIBLE {
            return;
        }
        if peak > row.peak {
            let factor = exp(row.peak - peak);
            row.bits.iter_mut().chain(&mut row.guesses).for_each(|sum| *sum *= factor);
            (row.peak, row.mass) = (peak, row.mass * factor);
        }
        let floor = Lanes::splat(-2.0 * NEGLIGIBLE as f32);
        self.weights.fill(floor);
        let gaps = simd::scalars_mut(&mut self.weights).iter_mut().zip(&self.scores);
        gaps.for_each(|(gap, score)| *gap = (score - row.peak) as f32);
        self.weights.iter_mut().for_each(|gap| *gap = simd::exp(gap.fast_max(floor)));

        if self.chances.is_empty() {
            // The floor keeps the products clear of slow subnormal numbers.
            self.chances =
                self.fields.iter().map(|field| simd::sigmoid(field.fast_max(Lanes::splat(-30.0)))).collect();
        }
        let (weights, width) = (&self.weights, self.weights.len());
        row.mass += simd::sum(simd::total(weights));
        row.bits
            .iter_mut()
            .zip(self.bits.chunks(width))
            .for_each(|(sum, bits)| *sum += simd::dot(weights, bits));
        for (sum, column) in row.guesses.iter_mut().zip(&row.missing) {
            *sum += simd::dot(weights, &self.chances[column * width..]);
        }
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
pub fn guess(layer: &Parameters, column: usize, posterior: Weighted, over: AverageOver) -> Guess {
    let weights: Vec<f64> =
        (0..layer.features()).map(|feature| layer.feature(feature)[column].into()).collect();
    let field = |s| {
        (0..weights.len())
            .filter(|&i| has(s, i))
            .fold(layer.bias()[column].into(), |h: f64, i| h + weights[i])
    };
    Guess::new(over, posterior.into_iter().map(|(state, weight)| (state, weight, sigmoid(field(state)))))
}
