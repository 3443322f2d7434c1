//! The parameters, and how they learn.

use crate::data::{Cells, Dataset};
use crate::model::Parameters;
use crate::numerics::bits::ones_of_word;
use crate::numerics::math::logit;
use crate::numerics::pacing;
use crate::numerics::random::Random;
use crate::numerics::simd::{self, LANES, Lanes};
use crate::numerics::state::State;

const START_SPREAD: f64 = 0.01;

/// One row of visible units, padded with zeros to whole vectors.
pub type Visible = Vec<Lanes>;
/// Rows of visible units, each with its hidden units' chances.
pub type Particles = Vec<(Visible, Vec<f32>)>;

#[derive(Clone, Debug)]
pub struct Network {
    /// The visible biases and the weights, which give p(x | s).
    pub layer: Parameters,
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
    // u < σ(h), without a division.
    let draw = |field: &mut Lanes| {
        *field = (random.uniform_lanes() * (simd::exp(-*field) + 1.0)).simd_lt(Lanes::ONE)
            & field.simd_gt(Lanes::splat(-60.0))
            & Lanes::ONE
    };
    fields.iter_mut().for_each(draw);
}

/// Visits the columns whose cells are not zero.
#[inline]
pub fn for_each_lit(visible: &[Lanes], mut visit: impl FnMut(usize)) {
    for (word, vectors) in visible.chunks(64 / LANES).enumerate() {
        let mask = vectors
            .iter()
            .rfold(0, |mask, cells| mask << LANES | u64::from(cells.simd_gt(Lanes::ZERO).to_bitmask()));
        ones_of_word(mask).for_each(|bit| visit(64 * word + bit));
    }
}

/// The observed cells of a row, with zeros for the rest.
pub fn observed(data: &Dataset, row: usize) -> Visible {
    let width = simd::vectors_for(data.columns());
    if let Cells::Bits(bits) = data.cells() {
        let words = bits.row(row);
        return (0..width)
            .map(|k| simd::NIBBLES[(words[k / 16] >> (4 * (k % 16))) as usize & 15].into())
            .collect();
    }
    let mut visible = vec![Lanes::ZERO; width];
    let cells = simd::scalars_mut(&mut visible);
    data.for_each_nonzero(row, |column, x| cells[column] = x);
    visible
}

impl Network {
    /// No hidden units, and biases that match the columns' means.
    pub fn independent(data: &Dataset) -> Self {
        let (mut layer, (means, rows)) = (Parameters::featureless(data.columns()), data.column_means());
        for (bias, (mean, rows)) in layer.term_mut(0).iter_mut().zip(means.iter().zip(rows)) {
            *bias = logit((mean * rows + 1.0) / (rows + 2.0)) as f32;
        }
        Self { layer, hidden_bias: Vec::new() }
    }

    pub fn add_unit(&mut self, random: &mut Random) {
        let columns = self.layer.columns();
        self.layer.add_feature();
        self.hidden_bias.push(0.0);
        self.layer.term_mut(self.hidden_bias.len())[..columns]
            .fill_with(|| (START_SPREAD * random.normal()) as f32);
    }

    /// About how many operations one block Gibbs step takes.
    pub fn step_work(&self) -> usize {
        2 * self.layer.row_work()
    }

    /// c + W x
    pub fn hidden_fields<'a>(&'a self, visible: &'a [Lanes]) -> impl Iterator<Item = f64> + 'a {
        self.hidden_bias
            .iter()
            .zip(1..)
            .map(|(&bias, term)| f64::from(bias) + simd::dot(self.layer.term(term), visible))
    }

    /// Moves the parameters by the mean sufficient statistics of each set of rows, times its rate.
    pub async fn add_statistics(&mut self, sets: [(&Particles, f32); 2]) {
        let (columns, units) = (self.layer.columns(), self.hidden_bias.len());
        let width = simd::vectors_for(units);
        let (mut by_column, mut scaled) = (vec![Lanes::ZERO; columns * width], vec![Lanes::ZERO; 64 * width]);
        let mut lit = Vec::new();
        for (particles, rate) in sets {
            let rate = rate / particles.len() as f32;
            for some in particles.chunks(64) {
                // For each column, the rows in which it is lit.
                let mut lit_in = vec![0u64; LANES * self.layer.width()];
                for (row, ((visible, hidden), scaled)) in
                    some.iter().zip(scaled.chunks_mut(width)).enumerate()
                {
                    for ((scaled, bias), p) in
                        simd::scalars_mut(scaled).iter_mut().zip(&mut self.hidden_bias).zip(hidden)
                    {
                        *scaled = rate * p;
                        *bias += *scaled;
                    }
                    for_each_lit(visible, |column| lit_in[column] |= 1 << row);
                }
                for (column, (sums, rows)) in by_column.chunks_mut(width).zip(lit_in).enumerate() {
                    let rows = ones_of_word(rows).map(|row| (row, simd::scalars(&some[row].0)[column]));
                    lit.clear();
                    lit.extend(rows);
                    self.layer.term_mut(0)[column] += rate * lit.iter().map(|cell| cell.1).sum::<f32>();
                    simd::add_rows(sums, &scaled, lit.iter().copied());
                }
                pacing::spend(some.len() * self.step_work()).await;
            }
        }
        let by_unit = simd::transposed(by_column.chunks(width), units, self.layer.width());
        by_unit
            .chunks(self.layer.width())
            .zip(1..)
            .for_each(|(changes, term)| simd::add(self.layer.vectors_mut(term), changes));
    }
}
