//! Rows drawn from a model.

use super::dataset::Dataset;
use super::header::{Header, normalise};
use crate::Result;
use crate::numerics::bits::BitMatrix;
use crate::numerics::random::{Random, stream};

/// Rows drawn from a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The hidden bits, rows × features.
    pub latents: Vec<f32>,
    /// The chance of each cell being 1 given those bits, rows × columns.
    pub probabilities: Vec<f32>,
    /// The drawn cells.
    pub data: Dataset,
}

impl Generated {
    pub(crate) fn draw(latents: Vec<f32>, probabilities: Vec<f32>, rows: usize, random: &mut Random) -> Self {
        let columns = probabilities.len() / rows;
        let cells =
            BitMatrix::from_fn(rows, columns, |i, j| random.chance(probabilities[i * columns + j].into()));
        Self { latents, probabilities, data: Dataset::from_bits(cells) }
    }

    /// The same rows, which have the columns of a model's table, with those of some other rows.
    pub(crate) fn in_order_of(self, rows: &Dataset, table: &Dataset) -> Result<Self> {
        if rows.header.names.is_empty() || rows.header.names == table.header.names {
            return Ok(self);
        }
        let cells = rows.through(table, |_| Ok(self.data.values()))?;
        let names = Header { names: rows.header.names.clone(), ..Default::default() };
        Ok(Self {
            data: Dataset::from_vec(cells, rows.rows(), rows.columns())?.with_header(names)?,
            probabilities: rows.through(table, |_| Ok(self.probabilities))?,
            latents: self.latents,
        })
    }

    /// The same rows under the header of a model's table, each with one answer to each of its questions.
    pub(crate) fn like(mut self, table: &Dataset, seed: u32) -> Result<Self> {
        let (columns, questions) = (table.columns(), &table.header().questions);
        if !questions.is_empty() {
            let (mut cells, mut random) = (self.data.to_bits()?, Random::new(seed, stream::ANSWERS));
            for (row, probabilities) in self.probabilities.chunks_mut(columns).enumerate() {
                for question in questions {
                    let options = &mut probabilities[question.columns()];
                    normalise(options);
                    let answer = question.start + random.choose(options.iter().map(|&p| p.into()));
                    for column in question.columns() {
                        let word = &mut cells.row_mut(row)[column / 64];
                        *word = *word & !(1 << (column % 64)) | u64::from(column == answer) << (column % 64);
                    }
                }
            }
            self.data = Dataset::from_bits(cells);
        }
        Ok(Self { data: self.data.with_checked_header(table.header.clone()), ..self })
    }
}
