//! Rows drawn from a model.

use super::dataset::Dataset;
use crate::numerics::bits::BitMatrix;
use crate::numerics::random::Random;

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
}
