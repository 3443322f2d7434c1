//! From latent bits to the cells beneath them.

use super::codes::Codes;
use super::fast::ByField;
use crate::numerics::math::sigmoid;
use crate::numerics::random::Random;

/// Turns latents into p(x = 1) for each column.
pub struct Decoder<'a> {
    codes: &'a Codes,
    chances: ByField<f64>,
}

impl<'a> Decoder<'a> {
    pub fn new(codes: &'a Codes, lambda: f64) -> Self {
        Self { codes, chances: ByField::new(codes, |field| sigmoid(lambda * field)) }
    }

    /// Draws the latents of the layer beneath.
    pub fn draw_beneath(&self, latents: u64, random: &mut Random) -> u64 {
        let draw = |column: usize| {
            u64::from(random.chance(self.chances.at(self.codes.field(latents, column)))) << column
        };
        (0..self.codes.columns.len()).map(draw).sum()
    }

    /// Adds `weight` × p(x = 1 | latents) to each cell of a row.
    pub fn add_to(&self, cells: &mut [f64], latents: u64, weight: f64) {
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell += weight * self.chances.at(self.codes.field(latents, column));
        }
    }
}
