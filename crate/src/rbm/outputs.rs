//! What can be read from a machine: hidden states, likelihoods and samples.

use super::fast::{Gibbs, Visible, draw_visible};
use super::report::Likelihood;
use super::settings::RbmSettings;
use super::training::Rbm;
use crate::Result;
use crate::data::{Dataset, Generated, check_shape};
use crate::model::Parameters;
use crate::numerics::pacing::without_pauses;
use crate::numerics::random::{Random, stream};
use crate::numerics::simd::{self, Lanes};
use crate::numerics::state::{self, State};
use crate::settings::{Value, integer};
use std::ops::Range;

impl Rbm {
    /// The training data.
    pub fn data(&self) -> &Dataset {
        &self.data
    }

    /// The settings.
    pub fn settings(&self) -> &RbmSettings {
        &self.settings
    }

    /// The visible biases and the weights.
    pub fn parameters(&self) -> &Parameters {
        &self.network.layer
    }

    /// The bias of each hidden unit.
    pub fn hidden_bias(&self) -> &[f32] {
        &self.network.hidden_bias
    }

    /// The visible units of the latest negative phase, chains × columns.
    pub fn chains(&self) -> Vec<f32> {
        self.negative
            .iter()
            .flat_map(|(visible, _)| &simd::scalars(visible)[..self.data.columns()])
            .copied()
            .collect()
    }

    /// p(s = 1 | x) for new rows, rows × features. Missing cells take their mean-field values.
    pub fn infer(&self, data: &Dataset) -> Result<Vec<f32>> {
        let data = &data.matched_to(&self.data)?;
        let (mut gibbs, mut chances) = (Gibbs::new(&self.network), Vec::new());
        for row in 0..data.rows() {
            let visible = gibbs.mean_field(data, row);
            chances.extend(gibbs.hidden_chances(&visible));
        }
        Ok(chances)
    }

    pub(super) fn clamped_states(&self, data: &Dataset) -> Result<Vec<State>> {
        let most_likely =
            |chances: &[f32]| chances.iter().rfold(0, |state, &p| state << 1 | State::from(p > 0.5));
        Ok(self.infer(data)?.chunks(self.network.hidden_bias.len()).map(most_likely).collect())
    }

    /// The mean of log Z + log p(s) over the rows' most likely hidden states. Its difference
    /// between two data sets says how much less typical one's states are (Fig. 9).
    pub fn state_weight(&self, data: &Dataset) -> Result<f64> {
        let mut fields = self.network.layer.term(0).to_vec();
        let weights = self
            .clamped_states(data)?
            .into_iter()
            .map(|state| self.network.log_weight_of_hidden(state, &mut fields));
        Ok(weights.sum::<f64>() / data.rows() as f64)
    }

    /// The most likely hidden bits of some training rows, rows × features.
    pub fn latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        Ok(state::to_values(&self.clamped_states(&self.data.slice(rows)?)?, self.network.hidden_bias.len()))
    }

    /// The likelihood of any rows, in or out of sample.
    pub fn likelihood(&self, data: &Dataset) -> Result<Likelihood> {
        without_pauses(self.likelihood_with_pauses(data))
    }

    /// The same, with pauses as in [`Self::stepped`].
    pub async fn likelihood_with_pauses(&self, data: &Dataset) -> Result<Likelihood> {
        Ok(self.network.likelihood(&data.matched_to(&self.data)?, &self.data, &self.settings).await)
    }

    fn run_chains(
        &self,
        rows: usize,
        steps: u32,
        seed: u32,
        start: impl Fn(usize, &mut Gibbs, &mut Random) -> Visible,
    ) -> Result<Generated> {
        let mut random = Random::new(seed, stream::GENERATION);
        let mut gibbs = Gibbs::new(&self.network);
        let run = |row| {
            let mut visible = start(row, &mut gibbs, &mut random);
            (0..steps).fold(0, |_, _| gibbs.step(&mut visible, &mut random))
        };
        let states: Vec<State> = (0..rows).map(run).collect();
        let latents = state::to_values(&states, self.network.hidden_bias.len());
        Generated::draw(latents, self.network.layer.probabilities(&states), rows, &mut random)
            .like(&self.data, seed)
    }

    /// Takes block Gibbs steps from the given rows, and keeps their columns. The fit is not disturbed.
    pub fn gibbs(&self, data: &Dataset, steps: u32, seed: u32) -> Result<Generated> {
        integer(1, 100_000).check("steps", &Value::Number(steps.into()))?;
        let rows = &data.matched_to(&self.data)?;
        let drawn = self
            .run_chains(rows.rows(), steps, seed, |row, gibbs, random| gibbs.completed(rows, row, random))?;
        drawn.in_order_of(data, &self.data)
    }

    /// Runs `generation_steps` from random rows. These are true samples only if the chains mix.
    pub fn generate(&self, rows: usize, seed: u32) -> Result<Generated> {
        check_shape(rows, self.data.columns().max(self.network.hidden_bias.len()))?;
        let coins = Parameters::featureless(self.data.columns());
        self.run_chains(rows, self.settings.generation_steps, seed, |_, _, random| {
            let mut visible: Vec<Lanes> = coins.term(0).to_vec();
            draw_visible(&mut visible, random);
            visible
        })
    }
}
