//! The logistic layer p(xⱼ = 1 | s) = σ(aⱼ + Σᵢ sᵢ wᵢⱼ) that the HFM and the RBM share, laid out for
//! vector instructions. The plain equations are in each model's `equations.rs`.

use super::prior::Prior;
use crate::data::{Dataset, Generated, check_shape};
use crate::format::{Stored, damaged, schema};
use crate::numerics::bits::ones;
use crate::numerics::pacing;
use crate::numerics::random::{Random, stream};
use crate::numerics::simd::{self, LANES, Lanes, LogProduct};
use crate::numerics::state::{self, MAX_FEATURES, State, active};
use crate::{Error, Result};

/// The bias of the lanes past the last column. They never turn on, so sums can include them.
const ALWAYS_OFF: f32 = -1e4;

/// A bias and one vector of weights per feature.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(into = "BiasAndWeights", try_from = "BiasAndWeights")]
pub struct Parameters {
    columns: usize,
    /// The bias and then each feature, every one padded to whole vectors.
    terms: Vec<Lanes>,
}

impl Parameters {
    /// Takes one bias per column, and row-major weights of features × columns.
    pub fn new(bias: &[f32], weights: &[f32]) -> Result<Self> {
        Self::within(1e3, bias, weights)
    }

    fn within(bound: f32, bias: &[f32], weights: &[f32]) -> Result<Self> {
        let columns = bias.len();
        check_shape(1, columns)?;
        if !weights.len().is_multiple_of(columns) || weights.len() / columns > MAX_FEATURES as usize {
            return Err(Error::Data(format!(
                "There are {} weights for {columns} columns. Give one a column for each of at most {MAX_FEATURES} features.",
                weights.len()
            )));
        }
        if let Some(value) = bias.iter().chain(weights).find(|value| !(-bound..=bound).contains(*value)) {
            return Err(Error::Data(format!(
                "A weight or bias is {value}. Keep each between -{bound} and {bound}."
            )));
        }
        let mut parameters = Self::featureless(columns);
        parameters.term_mut(0)[..columns].copy_from_slice(bias);
        for (feature, weights) in weights.chunks(columns).enumerate() {
            parameters.add_feature();
            parameters.term_mut(feature + 1)[..columns].copy_from_slice(weights);
        }
        Ok(parameters)
    }

    pub(crate) fn featureless(columns: usize) -> Self {
        let mut parameters = Self { columns, terms: vec![Lanes::ZERO; simd::vectors_for(columns)] };
        parameters.reset_padding();
        parameters
    }

    /// Adds a feature whose weights are all zero.
    pub(crate) fn add_feature(&mut self) {
        self.terms.resize(self.terms.len() + self.width(), Lanes::ZERO);
    }

    /// The number of columns, m.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of features, n.
    pub fn features(&self) -> usize {
        self.terms.len() / self.width() - 1
    }

    /// The bias of each column.
    pub fn bias(&self) -> &[f32] {
        &simd::scalars(self.term(0))[..self.columns]
    }

    /// The weights of one feature, counted from 0.
    pub(crate) fn feature(&self, feature: usize) -> &[f32] {
        &simd::scalars(self.term(feature + 1))[..self.columns]
    }

    /// All weights, features × columns.
    pub fn weights(&self) -> Vec<f32> {
        (0..self.features()).flat_map(|feature| self.feature(feature)).copied().collect()
    }

    /// How many vectors hold one value per column.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        simd::vectors_for(self.columns)
    }

    /// About how many operations it takes to score or rebuild one row in one state.
    pub(crate) fn row_work(&self) -> usize {
        (self.features() + 30) * (self.width() + 4)
    }

    /// Term 0 is the bias, and term i the weights of feature i.
    #[inline]
    pub(crate) fn term(&self, term: usize) -> &[Lanes] {
        &self.terms[term * self.width()..][..self.width()]
    }

    pub(crate) fn vectors_mut(&mut self, term: usize) -> &mut [Lanes] {
        let width = self.width();
        &mut self.terms[term * width..][..width]
    }

    pub(crate) fn term_mut(&mut self, term: usize) -> &mut [f32] {
        simd::scalars_mut(self.vectors_mut(term))
    }

    pub(crate) fn scale(&mut self, factor: f32) {
        self.terms.iter_mut().for_each(|value| *value *= Lanes::splat(factor));
        self.reset_padding();
    }

    fn reset_padding(&mut self) {
        let columns = self.columns;
        for term in 0..=self.features() {
            self.term_mut(term)[columns..].fill(if term == 0 { ALWAYS_OFF } else { 0.0 });
        }
    }

    /// Σ a² + Σ w².
    pub(crate) fn squared_norm(&self) -> f64 {
        let squares = |values: &[f32]| values.iter().map(|&x| f64::from(x) * f64::from(x)).sum::<f64>();
        squares(self.bias()) + squares(simd::scalars(&self.terms[self.width()..]))
    }

    /// Writes h(s) = a + Σᵢ sᵢ wᵢ.
    #[inline]
    pub(crate) fn fields(&self, state: State, fields: &mut [Lanes]) {
        let (mut used, mut count) = ([0; MAX_FEATURES as usize], 0);
        for feature in active(state) {
            (used[count], count) = (feature as u8 + 1, count + 1);
        }
        fields.copy_from_slice(self.term(0));
        simd::add_rows(fields, &self.terms, used[..count].iter().map(|&term| (term.into(), 1.0)));
    }

    /// Writes h(s) for one row, with ALWAYS_OFF for its missing cells so that they drop out of every sum.
    #[inline]
    pub(crate) fn observed_fields(&self, data: &Dataset, row: usize, state: State, fields: &mut [Lanes]) {
        self.fields(state, fields);
        let cells = simd::scalars_mut(fields);
        ones(data.missing_in(row)).for_each(|column| cells[column] = ALWAYS_OFF);
    }

    /// log p(x | s) over the row's observed cells. `fields` is scratch space.
    pub(crate) fn log_likelihood(
        &self,
        data: &Dataset,
        row: usize,
        state: State,
        fields: &mut [Lanes],
    ) -> f64 {
        self.observed_fields(data, row, state, fields);
        let mut total = -sum_softplus(fields);
        let fields = simd::scalars(fields);
        data.for_each_nonzero(row, |column, x| total += f64::from(x * fields[column]));
        total
    }

    /// log p(x | s) for each row, in its own state.
    pub(crate) async fn log_likelihoods(&self, data: &Dataset, states: &[State]) -> Vec<f64> {
        let (mut fields, mut all) = (vec![Lanes::ZERO; self.width()], Vec::with_capacity(states.len()));
        let score = |row| all.push(self.log_likelihood(data, row, states[row], &mut fields));
        pacing::for_each(0..states.len(), self.row_work(), score).await;
        all
    }

    pub(crate) async fn mean_log_likelihood(&self, data: &Dataset, states: &[State]) -> f64 {
        self.log_likelihoods(data, states).await.iter().sum::<f64>() / data.rows() as f64
    }

    /// Writes x − p(x = 1 | s), which is zero to within rounding for a missing cell.
    pub(crate) fn residual(&self, data: &Dataset, row: usize, state: State, out: &mut [Lanes]) {
        self.observed_fields(data, row, state, out);
        // The floor keeps products of residuals clear of slow subnormal numbers.
        out.iter_mut().for_each(|field| *field = -simd::sigmoid(field.fast_max(Lanes::splat(-20.0))));
        let cells = simd::scalars_mut(out);
        data.for_each_nonzero(row, |column, x| cells[column] += x);
    }

    /// p(x = 1 | s), states × columns.
    pub(crate) fn probabilities(&self, states: &[State]) -> Vec<f32> {
        let mut fields = vec![Lanes::ZERO; self.width()];
        let mut result = Vec::with_capacity(states.len() * self.columns);
        for &state in states {
            self.fields(state, &mut fields);
            fields.iter_mut().for_each(|field| *field = simd::sigmoid(*field));
            result.extend_from_slice(&simd::scalars(&fields)[..self.columns]);
        }
        result
    }

    /// Draws independent rows, with states from the hierarchical prior at this g.
    pub fn simulate(&self, g: f64, rows: usize, seed: u32) -> Result<Generated> {
        let prior = Prior::new(self.features() as u32, g)?;
        self.simulate_with(|random| prior.draw(rows, random), rows, seed)
    }

    pub(crate) fn simulate_with(
        &self,
        draw_states: impl Fn(&mut Random) -> Vec<State>,
        rows: usize,
        seed: u32,
    ) -> Result<Generated> {
        check_shape(rows, self.columns.max(self.features()))?;
        let mut random = Random::new(seed, stream::GENERATION);
        let states = draw_states(&mut random);
        let latents = state::to_values(&states, self.features());
        Ok(Generated::draw(latents, self.probabilities(&states), rows, &mut random))
    }

    /// The bias and each feature's weights, in double precision and without padding.
    pub(crate) fn to_scalars(&self) -> (Vec<f64>, Vec<Vec<f64>>) {
        let widen = |values: &[f32]| values.iter().map(|&value| f64::from(value)).collect::<Vec<_>>();
        (widen(self.bias()), (0..self.features()).map(|feature| widen(self.feature(feature))).collect())
    }
}

type BiasAndWeights = (Vec<f32>, Vec<f32>);

impl From<Parameters> for BiasAndWeights {
    fn from(parameters: Parameters) -> Self {
        (parameters.bias().to_vec(), parameters.weights())
    }
}

impl TryFrom<BiasAndWeights> for Parameters {
    type Error = Error;

    /// A long fit can take its weights beyond what may be given as a start.
    fn try_from((bias, weights): BiasAndWeights) -> Result<Self> {
        Self::within(1e9, &bias, &weights)
    }
}

impl Stored for Parameters {
    type Schema = schema::Parameters;

    fn to_schema(&self) -> schema::Parameters {
        (self.bias().to_vec(), self.weights())
    }

    fn from_schema(saved: schema::Parameters) -> Result<Self> {
        Self::try_from(saved).map_err(|_| damaged())
    }
}

/// Σⱼ softplus(hⱼ), the log of the normaliser of p(x | s).
#[inline]
pub(crate) fn sum_softplus(fields: &[Lanes]) -> f64 {
    // softplus(h) = max(h, 0) + log(1 + e^−|h|), and a run of such logarithms is that of one product.
    let (mut linear, mut product) = (0.0, LogProduct::new());
    for run in fields.chunks(4 * LANES) {
        let (positive, factor) = run.iter().fold((Lanes::ZERO, Lanes::ONE), |(positive, factor), &field| {
            (positive + field.fast_max(Lanes::ZERO), factor + factor * simd::exp(-field.abs()))
        });
        linear += simd::sum(positive);
        product.multiply(factor);
    }
    linear + product.log()
}
