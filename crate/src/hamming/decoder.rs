//! From latent bits to the cells beneath them.

use super::codes::Codes;
use super::equations::NoiseRates;
use super::fast::ByField;
use super::layer::Layer;
use super::noise;
use crate::numerics::math::sigmoid;
use crate::numerics::random::Random;

/// Turns latents into p(x = 1) for each column.
pub struct Decoder<'a> {
    codes: &'a Codes,
    chances: ByField<f64>,
    noise: Option<&'a [NoiseRates]>,
}

impl<'a> Decoder<'a> {
    pub fn of(layer: &'a Layer) -> Self {
        Self::new(&layer.codes, layer.lambda, layer.noise())
    }

    pub fn new(codes: &'a Codes, lambda: f64, noise: Option<&'a [NoiseRates]>) -> Self {
        Self { codes, chances: ByField::new(codes, |field| sigmoid(lambda * field)), noise }
    }

    /// p(x = 1 | latents) for one column.
    #[inline(always)]
    pub fn chance(&self, latents: u64, column: usize) -> f64 {
        let field = self.codes.field(latents, column);
        match self.noise.filter(|_| noise::IS_BUILT) {
            Some(noise) => [noise[column].background, noise[column].hit][usize::from(field > 0)],
            None => self.chances.at(field),
        }
    }

    /// Draws the latents of the layer beneath.
    pub fn draw_beneath(&self, latents: u64, random: &mut Random) -> u64 {
        let draw = |column: usize| u64::from(random.chance(self.chance(latents, column))) << column;
        (0..self.codes.columns.len()).map(draw).sum()
    }

    /// Adds `weight` × p(x = 1 | latents) to each cell of a row.
    pub fn add_to(&self, cells: &mut [f64], latents: u64, weight: f64) {
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell += weight * self.chance(latents, column);
        }
    }
}
