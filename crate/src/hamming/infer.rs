//! The posterior over the latents of new rows, with the codes, λ and rates held fixed.

use super::Sampler;
use super::chain::Chain;
use super::conditionals::LatentEvidence;
use super::draw::Rule;
use super::visible::Lines;
use crate::math::{logit, softmax};
use crate::random::Random;

/// Up to this many codes, every pattern of latents is weighed.
const EXACT_CODES: usize = 12;
const NEGLIGIBLE: f64 = 1e-9;

/// Beyond that, a few chains are cooled from a flat likelihood and the best one is sampled.
const STARTS: usize = 4;
const COOLING_SWEEPS: usize = 12;
const SAMPLES: usize = 100;

/// Patterns of latents with their posterior probabilities.
pub type Weighted = Vec<(u64, f64)>;

pub struct Inference<'a> {
    lines: &'a Lines,
    evidence: LatentEvidence<'a>,
    prior: Vec<f64>,
}

impl<'a> Inference<'a> {
    pub fn new(chain: &'a Chain, lines: &'a Lines) -> Self {
        let prior = chain.rates.iter().map(|&rate| logit(rate)).collect();
        Self { lines, evidence: LatentEvidence::new(&chain.layer.codes, chain.layer.lambda), prior }
    }

    pub fn posterior(&mut self, row: usize, random: &mut Random) -> Weighted {
        if self.prior.len() <= EXACT_CODES { self.enumerate(row) } else { self.sample(row, random) }
    }

    fn log_odds(&mut self, row: usize, latents: u64, code: usize) -> f64 {
        self.evidence.log_odds(self.lines, row, latents, code) + self.prior[code]
    }

    fn enumerate(&mut self, row: usize) -> Weighted {
        let mut weights = vec![0.0; 1 << self.prior.len()];
        for latents in 1..weights.len() {
            let code = latents.trailing_zeros() as usize;
            weights[latents] = weights[latents ^ 1 << code] + self.log_odds(row, latents as u64, code);
        }
        softmax(&mut weights);
        (0..).zip(weights).filter(|&(_, weight)| weight > NEGLIGIBLE).collect()
    }

    /// One sweep at a fraction of the true log-odds. Returns the change in the log posterior.
    fn sweep(&mut self, row: usize, latents: &mut u64, coolness: f64, random: &mut Random) -> f64 {
        let mut gain = 0.0;
        for code in 0..self.prior.len() {
            let (current, log_odds) = (*latents >> code & 1 == 1, self.log_odds(row, *latents, code));
            if Rule::Sample(Sampler::Metropolised).bit(current, coolness * log_odds, random) != current {
                *latents ^= 1 << code;
                gain += if current { -log_odds } else { log_odds };
            }
        }
        gain
    }

    fn sample(&mut self, row: usize, random: &mut Random) -> Weighted {
        let mut best = (f64::NEG_INFINITY, 0);
        for _ in 0..STARTS {
            let mut latents = 0;
            let coolness = (0..COOLING_SWEEPS).rev().map(|left| libm::pow(0.7, left as f64));
            let score: f64 = coolness.map(|coolness| self.sweep(row, &mut latents, coolness, random)).sum();
            if score > best.0 {
                best = (score, latents);
            }
        }
        let mut latents = best.1;
        let mut next = || {
            self.sweep(row, &mut latents, 1.0, random);
            (latents, 1.0 / SAMPLES as f64)
        };
        (0..SAMPLES).map(|_| next()).collect()
    }
}
