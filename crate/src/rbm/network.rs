//! The parameters, and block Gibbs steps between the two layers.

use crate::data::Dataset;
use crate::data::bits::ones;
use crate::hfm::{Parameters, State};
use crate::math::{logit, sigmoid};
use crate::random::Random;
use crate::simd::{self, Lanes};

const START_SPREAD: f64 = 0.01;
/// Missing cells are filled in by this many Gibbs steps, with the others held fixed.
const IMPUTATION_STEPS: usize = 10;

/// One row of visible units, padded with zeros to whole vectors.
pub type Visible = Vec<Lanes>;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Network {
    /// The visible biases and the weights, which give p(x | s) just as in the HFM.
    pub down: Parameters,
    pub hidden_bias: Vec<f32>,
}

pub fn draw_hidden(chances: &[f32], random: &mut Random) -> State {
    chances
        .iter()
        .enumerate()
        .fold(0, |state, (unit, &p)| state | State::from(random.chance(p.into())) << unit)
}

/// Replaces fields by a draw of each unit.
pub fn draw_visible(fields: &mut [Lanes], random: &mut Random) {
    fields
        .iter_mut()
        .for_each(|field| *field = random.uniform_lanes().simd_lt(simd::sigmoid(*field)) & Lanes::ONE);
}

/// The observed cells of a row, with zeros for the rest.
pub fn observed(data: &Dataset, row: usize) -> Visible {
    let mut visible = vec![Lanes::ZERO; simd::vectors_for(data.columns())];
    let cells = simd::scalars_mut(&mut visible);
    data.for_each_nonzero(row, |column, x| cells[column] = x);
    visible
}

impl Network {
    /// No hidden units, and biases that match the columns' means.
    pub fn independent(data: &Dataset) -> Self {
        let (mut down, (means, rows)) = (Parameters::featureless(data.columns()), data.column_means());
        for (bias, (mean, rows)) in down.term_mut(0).iter_mut().zip(means.iter().zip(rows)) {
            *bias = logit((mean * rows + 1.0) / (rows + 2.0)) as f32;
        }
        Self { down, hidden_bias: Vec::new() }
    }

    pub fn add_unit(&mut self, random: &mut Random) {
        let columns = self.down.columns();
        self.down.add_feature();
        self.hidden_bias.push(0.0);
        self.down.term_mut(self.hidden_bias.len())[..columns]
            .fill_with(|| (START_SPREAD * random.normal()) as f32);
    }

    /// c + W x
    pub fn hidden_fields<'a>(&'a self, visible: &'a [Lanes]) -> impl Iterator<Item = f64> + 'a {
        self.hidden_bias
            .iter()
            .zip(1..)
            .map(|(&bias, term)| f64::from(bias) + simd::dot(self.down.term(term), visible))
    }

    /// p(s = 1 | x)
    pub fn hidden_chances(&self, visible: &[Lanes]) -> Vec<f32> {
        self.hidden_fields(visible).map(|field| sigmoid(field) as f32).collect()
    }

    /// Draws the hidden units, then the visible ones. Returns the former.
    pub fn gibbs_step(&self, visible: &mut [Lanes], random: &mut Random) -> State {
        let state = draw_hidden(&self.hidden_chances(visible), random);
        self.down.fields(state, visible);
        draw_visible(visible, random);
        state
    }

    /// A row, with its missing cells drawn from the model.
    pub fn completed(&self, data: &Dataset, row: usize, random: &mut Random) -> Visible {
        let (mut visible, missing) = (observed(data, row), ones(data.missing_in(row)));
        for _ in (0..IMPUTATION_STEPS).take_while(|_| missing.clone().next().is_some()) {
            let mut drawn = visible.clone();
            self.gibbs_step(&mut drawn, random);
            missing.clone().for_each(|j| simd::scalars_mut(&mut visible)[j] = simd::scalars(&drawn)[j]);
        }
        visible
    }

    /// A row, with its missing cells at their mean-field values.
    pub fn mean_field(&self, data: &Dataset, row: usize) -> Visible {
        let (mut visible, missing) = (observed(data, row), ones(data.missing_in(row)));
        let mut fields = self.down.term(0).to_vec();
        for _ in (0..2 * IMPUTATION_STEPS).take_while(|_| missing.clone().next().is_some()) {
            missing.clone().for_each(|j| {
                simd::scalars_mut(&mut visible)[j] = sigmoid(simd::scalars(&fields)[j].into()) as f32
            });
            fields.copy_from_slice(self.down.term(0));
            self.hidden_chances(&visible)
                .into_iter()
                .zip(1..)
                .for_each(|(p, term)| simd::add_scaled(&mut fields, p, self.down.term(term)));
        }
        visible
    }

    /// Moves the parameters by `rate` × the sufficient statistics of one row.
    pub fn reinforce(&mut self, visible: &[Lanes], hidden: &[f32], rate: f32) {
        self.down.add_to_term(0, rate, visible);
        for (unit, &p) in hidden.iter().enumerate().filter(|&(_, &p)| p > 1e-12) {
            self.hidden_bias[unit] += rate * p;
            self.down.add_to_term(unit + 1, rate * p, visible);
        }
    }
}
