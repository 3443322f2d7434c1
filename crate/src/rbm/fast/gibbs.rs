//! Block Gibbs steps between the two layers of a network, whose parameters are held fixed.

use super::network::{Network, Visible, draw_visible, for_each_lit, observed};
use crate::data::Dataset;
use crate::numerics::bits::ones;
use crate::numerics::math::sigmoid;
use crate::numerics::random::Random;
use crate::numerics::simd::{self, LANES, Lanes};
use crate::numerics::state::State;

/// Missing cells are filled in by this many Gibbs steps, with the others held fixed.
const IMPUTATION_STEPS: usize = 10;

pub struct Gibbs<'a> {
    network: &'a Network,
    /// The weights by column, so that a row adds up only its lit cells.
    by_column: Vec<Lanes>,
    bias: Vec<Lanes>,
    chances: Vec<Lanes>,
    lit: Vec<(usize, f32)>,
}

impl<'a> Gibbs<'a> {
    pub fn new(network: &'a Network) -> Self {
        let (layer, units) = (&network.layer, network.hidden_bias.len());
        let mut bias = vec![Lanes::ZERO; simd::vectors_for(units)];
        simd::scalars_mut(&mut bias)[..units].copy_from_slice(&network.hidden_bias);
        let by_column =
            simd::transposed((1..units + 1).map(|term| layer.term(term)), LANES * layer.width(), bias.len());
        Self { network, by_column, chances: bias.clone(), bias, lit: Vec::new() }
    }

    /// p(s = 1 | x)
    pub fn hidden_chances(&mut self, visible: &[Lanes]) -> &[f32] {
        self.lit.clear();
        for_each_lit(visible, |column| self.lit.push((column, simd::scalars(visible)[column])));
        self.chances.copy_from_slice(&self.bias);
        simd::add_rows(&mut self.chances, &self.by_column, self.lit.iter().copied());
        // The floor keeps later products clear of slow subnormal numbers.
        self.chances.iter_mut().for_each(|field| *field = simd::sigmoid(field.fast_max(Lanes::splat(-40.0))));
        &simd::scalars(&self.chances)[..self.network.hidden_bias.len()]
    }

    /// Draws the hidden units, then the visible ones. Returns the former.
    pub fn step(&mut self, visible: &mut [Lanes], random: &mut Random) -> State {
        self.hidden_chances(visible);
        self.draw_both_layers(visible, random)
    }

    /// The same, from hidden chances that are already known.
    pub fn step_from(&mut self, hidden: &[f32], visible: &mut [Lanes], random: &mut Random) -> State {
        if hidden.len() != self.network.hidden_bias.len() {
            return self.step(visible, random);
        }
        simd::scalars_mut(&mut self.chances)[..hidden.len()].copy_from_slice(hidden);
        self.draw_both_layers(visible, random)
    }

    fn draw_both_layers(&mut self, visible: &mut [Lanes], random: &mut Random) -> State {
        let units = self.network.hidden_bias.len();
        let draw = |(k, &chances): (usize, &Lanes)| {
            State::from(random.uniform_lanes().simd_lt(chances).to_bitmask()) << (LANES * k)
        };
        let state = self.chances.iter().enumerate().map(draw).sum::<State>()
            & (State::MAX >> (State::BITS as usize - units));
        self.network.layer.fields(state, visible);
        draw_visible(visible, random);
        state
    }

    /// A row, with its missing cells drawn from the model.
    pub fn completed(&mut self, data: &Dataset, row: usize, random: &mut Random) -> Visible {
        let (mut visible, missing) = (observed(data, row), ones(data.missing_in(row)));
        for _ in (0..IMPUTATION_STEPS).take_while(|_| missing.clone().next().is_some()) {
            let mut drawn = visible.clone();
            self.step(&mut drawn, random);
            missing.clone().for_each(|j| simd::scalars_mut(&mut visible)[j] = simd::scalars(&drawn)[j]);
        }
        visible
    }

    /// A row, with its missing cells at their mean-field values.
    pub fn mean_field(&mut self, data: &Dataset, row: usize) -> Visible {
        let (mut visible, missing, layer) =
            (observed(data, row), ones(data.missing_in(row)), &self.network.layer);
        let mut fields = layer.term(0).to_vec();
        for _ in (0..2 * IMPUTATION_STEPS).take_while(|_| missing.clone().next().is_some()) {
            missing.clone().for_each(|j| {
                simd::scalars_mut(&mut visible)[j] = sigmoid(simd::scalars(&fields)[j].into()) as f32
            });
            fields.copy_from_slice(layer.term(0));
            self.hidden_chances(&visible)
                .iter()
                .zip(1..)
                .for_each(|(&p, term)| simd::add_scaled(&mut fields, p, layer.term(term)));
        }
        visible
    }
}
