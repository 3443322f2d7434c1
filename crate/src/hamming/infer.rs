//! The posterior over the first layer's latents for new rows, with all else held fixed.

use super::chain::Chain;
use super::draw;
use super::fast::LatentLikelihood;
use super::joint::{Filter, can_enumerate};
use super::settings::Sampler;
use super::visible::Lines;
use crate::numerics::random::Random;

const NEGLIGIBLE: f64 = 1e-9;

/// Where the layers are too wide to enumerate, a few chains are annealed and the best one is sampled.
const STARTS: usize = 4;
const ANNEALING_SWEEPS: usize = 12;
const SAMPLES: usize = 100;

/// Patterns of latents with their posterior probabilities.
pub type Weighted = Vec<(u64, f64)>;

pub struct Inference<'a> {
    chain: &'a Chain,
    lines: &'a Lines,
    likelihood: LatentLikelihood<'a>,
    top: Box<dyn Fn(usize, u64) -> f64>,
    filter: Option<Filter>,
}

impl<'a> Inference<'a> {
    pub fn new(chain: &'a Chain, lines: &'a Lines) -> Self {
        let widths: Vec<usize> = chain.layers.iter().map(|layer| layer.codes.count).collect();
        let likelihood = LatentLikelihood::of(&chain.layers[0], lines.ones.rows());
        Self {
            chain,
            lines,
            likelihood,
            top: Box::new(chain.top.log_odds()),
            filter: can_enumerate(&widths).then(|| Filter::new(&chain.layers, &chain.top)),
        }
    }

    pub fn posterior(&mut self, row: usize, random: &mut Random) -> Weighted {
        let Some(filter) = &self.filter else { return self.sample(row, random) };
        (0..)
            .zip(filter.posterior(&mut self.likelihood, self.lines, row))
            .filter(|&(_, weight)| weight > NEGLIGIBLE)
            .collect()
    }

    /// `state` holds the row's latents in each layer.
    fn log_odds(&mut self, row: usize, state: &[u64], layer: usize, code: usize) -> f64 {
        let (layers, latents) = (&self.chain.layers, state[layer]);
        let explains = |latents| layers[layer].log_probability_beneath(latents, state[layer - 1]);
        let from_beneath = match layer {
            0 => self.likelihood.log_odds(self.lines, row, latents, code),
            _ => explains(latents | 1 << code) - explains(latents & !(1 << code)),
        };
        let from_above = layers.get(layer + 1).map(|above| above.log_odds_beneath(state[layer + 1], code));
        from_beneath + from_above.unwrap_or_else(|| (self.top)(code, latents))
    }

    /// One sweep at the inverse temperature β. Returns the change in the log posterior.
    fn sweep(&mut self, row: usize, state: &mut [u64], beta: f64, random: &mut Random) -> f64 {
        let mut gain = 0.0;
        for layer in 0..state.len() {
            for code in 0..self.chain.layers[layer].codes.count {
                let (current, log_odds) =
                    (state[layer] >> code & 1 == 1, self.log_odds(row, state, layer, code));
                if draw::bit(Sampler::Metropolised, current, beta * log_odds, random) != current {
                    state[layer] ^= 1 << code;
                    gain += if current { -log_odds } else { log_odds };
                }
            }
        }
        gain
    }

    fn sample(&mut self, row: usize, random: &mut Random) -> Weighted {
        let empty = vec![0; self.chain.layers.len()];
        let mut best = (f64::NEG_INFINITY, empty.clone());
        for _ in 0..STARTS {
            let mut state = empty.clone();
            let betas = (0..ANNEALING_SWEEPS).rev().map(|left| libm::pow(0.7, left as f64));
            let score: f64 = betas.map(|beta| self.sweep(row, &mut state, beta, random)).sum();
            if score > best.0 {
                best = (score, state);
            }
        }
        let mut state = best.1;
        let mut next = || {
            self.sweep(row, &mut state, 1.0, random);
            (state[0], 1.0 / SAMPLES as f64)
        };
        (0..SAMPLES).map(|_| next()).collect()
    }
}
