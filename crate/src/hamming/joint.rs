//! Joint updates across layers, by filtering and then sampling back.
//!
//! A row's layers form a Markov chain whose states are whole patterns of latent bits. Filtering
//! runs from the top layer down, because then one pass serves every row.

use super::fast::{ByField, LatentLikelihood};
use super::layer::Layer;
use super::top_prior::TopPrior;
use super::visible::Lines;
use crate::numerics::math::{log, sigmoid, softmax};
use crate::numerics::pacing;
use crate::numerics::random::Random;
use crate::{Error, Result};

const MAX_LAYER_WIDTH: usize = 12;
const MAX_PAIR_WIDTH: usize = 20;

pub fn can_enumerate(widths: &[usize]) -> bool {
    widths.iter().all(|&width| width <= MAX_LAYER_WIDTH)
        && widths.windows(2).all(|pair| pair[0] + pair[1] <= MAX_PAIR_WIDTH)
}

pub fn check_widths(widths: &[usize]) -> Result<()> {
    if can_enumerate(widths) {
        return Ok(());
    }
    Err(Error::Setting {
        name: "With the joint scheme, the number of codes".into(),
        expected: format!(
            "at most {MAX_LAYER_WIDTH} in a layer and {MAX_PAIR_WIDTH} in two neighbouring layers"
        ),
        got: widths.iter().map(usize::to_string).collect::<Vec<_>>().join(" + "),
    })
}

pub struct Filter {
    /// The log prior of each pattern of the first layer, with the layers above summed out.
    first: Vec<f64>,
    /// For each layer but the top, the prior of its pattern with the one above: above × own.
    pairs: Vec<Vec<f64>>,
}

impl Filter {
    pub fn new(layers: &[Layer], top: &TopPrior) -> Self {
        let (top, top_width) = (top.log_odds(), layers[layers.len() - 1].codes.count);
        let mut marginal = vec![0.0; 1 << top_width];
        for latents in 1..marginal.len() {
            let code = latents.trailing_zeros() as usize;
            marginal[latents] = marginal[latents ^ 1 << code] + top(code, latents as u64);
        }
        softmax(&mut marginal);
        let mut pairs = Vec::new();
        for above in layers[1..].iter().rev() {
            let (width, chances) =
                (above.codes.columns.len(), ByField::new(&above.codes, |f| sigmoid(above.lambda * f)));
            let (mut pair, mut beneath) = (vec![0.0; marginal.len() << width], vec![0.0; 1 << width]);
            for ((latents, weights), &prior) in (0..).zip(pair.chunks_mut(1 << width)).zip(&marginal) {
                weights[0] = prior;
                for bit in 0..width {
                    let ((off, on), field) =
                        (weights.split_at_mut(1 << bit), above.codes.field(latents, bit));
                    let (p, q) = (chances.at(field), chances.at(-field));
                    off.iter_mut().zip(on).for_each(|(off, on)| (*off, *on) = (*off * q, *off * p));
                }
                beneath.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += *weight);
            }
            marginal = beneath;
            pairs.insert(0, pair);
        }
        Self { first: marginal.into_iter().map(log).collect(), pairs }
    }

    /// The posterior of each pattern of the first layer, for one row.
    pub fn posterior(&self, likelihood: &mut LatentLikelihood, lines: &Lines, row: usize) -> Vec<f64> {
        let mut weights = likelihood.log_likelihoods(lines, row, self.first.len().ilog2() as usize);
        weights.iter_mut().zip(&self.first).for_each(|(weight, prior)| *weight += prior);
        softmax(&mut weights);
        weights
    }

    /// New latents for every layer and row.
    pub async fn draw_rows(&self, layers: &[Layer], lines: &Lines, random: &mut Random) -> Vec<Vec<u64>> {
        let mut likelihood = LatentLikelihood::of(&layers[0], lines.ones.rows());
        let mut drawn = vec![Vec::new(); layers.len()];
        pacing::for_each(0..lines.ones.rows(), self.first.len() * (lines.ones.columns() + 50), |row| {
            let mut pattern = random.choose(self.posterior(&mut likelihood, lines, row).into_iter());
            drawn[0].push(pattern as u64);
            for (layer, pair) in self.pairs.iter().enumerate() {
                pattern =
                    random.choose(pair[pattern..].iter().step_by(1 << layers[layer].codes.count).copied());
                drawn[layer + 1].push(pattern as u64);
            }
        })
        .await;
        drawn
    }
}
