//! Rows from a minimal machine that is given only by its parameters.

use super::codes::{Codes, Column};
use super::equations::NoiseRates;
use super::layer::Layer;
use super::posterior::{self, Sample};
use super::settings::{Kind, MAX_CODES};
use super::top_prior::TopPrior;
use crate::data::{Generated, check_shape};
use crate::numerics::random::{Random, stream};
use crate::{Error, Result};

/// Draws independent rows from a minimal machine of one layer with noise rates for each column. `codes` is
/// codes × columns, and `rates` has the chance that a row uses each code.
pub fn simulate(
    codes: &[f32],
    rates: &[f64],
    noise: &[NoiseRates],
    rows: usize,
    seed: u32,
) -> Result<Generated> {
    let (count, width) = (rates.len(), noise.len());
    check_shape(rows, width)?;
    check_shape(rows, width.max(count))?;
    if !(1..=MAX_CODES as usize).contains(&count)
        || codes.len() != count * width
        || codes.iter().any(|&entry| entry != 0.0 && entry != 1.0)
    {
        return Err(Error::Data(format!(
            "Give from 1 to {MAX_CODES} codes, each with a rate and with a 0 or a 1 for each of the {width} columns."
        )));
    }
    if !rates.iter().all(|rate| (0.0..=1.0).contains(rate))
        || !noise.iter().all(|rates| [0.0, rates.background, rates.hit, 1.0].is_sorted())
    {
        return Err(Error::Data(
            "Give rates from 0 to 1, with no hit rate below its background rate.".into(),
        ));
    }
    let mut columns = vec![Column::default(); width];
    codes.iter().enumerate().for_each(|(at, &entry)| columns[at % width].set(at / width, entry as i8));
    let mut random = Random::new(seed, stream::GENERATION);
    let layer = Layer {
        codes: Codes { kind: Kind::Minimal, count, columns },
        latents: TopPrior::Rates { rates: rates.into(), learned: false }.draw_latents(rows, &mut random),
        lambda: 0.0,
        noise: Some(noise.into()),
    };
    let latents = posterior::latent_values(&layer.latents, count);
    let probabilities = posterior::mean_reconstruction(&[Sample::of(&[layer], 0.0)], 0, 0..rows);
    Ok(Generated::draw(latents, probabilities, rows, &mut random))
}
