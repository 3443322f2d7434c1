//! A state of every variable, and the Markov steps between states.

use super::HammingSettings;
use super::codes::SizePrior;
use super::draw::Rule;
use super::layer::{Layer, Scan};
use super::tally::Tally;
use super::visible::Visible;
use crate::data::bits::ones_of_word;
use crate::math::{log, logit};
use crate::random::Random;
use std::ops::Range;

/// What stays fixed while a chain runs.
#[derive(Debug)]
pub struct Problem {
    pub visible: Visible,
    pub code_prior: SizePrior,
    pub settings: HammingSettings,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub layer: Layer,
    /// The prior chance that a row uses each code.
    pub rates: Vec<f64>,
}

/// Keeps the log-odds of a rate finite.
const RATES: (f64, f64) = (1e-12, 1.0 - 1e-12);

fn log_bernoulli(rate: f64, used: f64, rows: f64) -> f64 {
    used * log(rate) + (rows - used) * log(1.0 - rate)
}

impl Chain {
    pub fn random(problem: &Problem, random: &mut Random) -> Self {
        let HammingSettings { kind, codes, lambda, latent_rate, .. } = problem.settings;
        let layer = Layer::random(kind, codes as usize, lambda, &problem.visible, random);
        Self { layer, rates: vec![latent_rate; codes as usize] }
    }

    pub fn scan_latents(
        &mut self,
        problem: &Problem,
        sites: Range<usize>,
        rule: Rule,
        random: &mut Random,
    ) -> Scan {
        let log_odds: Vec<f64> = self.rates.iter().map(|&rate| logit(rate)).collect();
        self.layer.scan_latents(&problem.visible.by_row, sites, |_, code, _| log_odds[code], rule, random)
    }

    pub fn scan_codes(
        &mut self,
        problem: &Problem,
        sites: Range<usize>,
        rule: Rule,
        random: &mut Random,
    ) -> Scan {
        self.layer.scan_codes(&problem.visible, sites, &problem.code_prior, rule, random)
    }

    pub fn tally(&self, problem: &Problem) -> Tally {
        Tally::new(&self.layer, &problem.visible)
    }

    /// How many rows use each code.
    fn usage(&self) -> Vec<f64> {
        let mut used = vec![0.0; self.rates.len()];
        self.layer
            .latents
            .iter()
            .for_each(|&latents| ones_of_word(latents).for_each(|code| used[code] += 1.0));
        used
    }

    /// Samples λ and the rates, where they are learned. A rate's prior is uniform.
    pub fn draw_lambda_and_rates(&mut self, problem: &Problem, random: &mut Random) {
        if problem.settings.learn_lambda {
            self.layer.lambda = self.tally(problem).draw_lambda(self.layer.lambda, random);
        }
        if problem.settings.learn_rates {
            let (rows, usage) = (self.layer.latents.len() as f64, self.usage());
            for (rate, used) in self.rates.iter_mut().zip(usage) {
                *rate = random.slice(*rate, RATES, |rate| log_bernoulli(rate, used, rows));
            }
        }
    }

    /// Sets λ to its most likely value and the rates to their means, where they are learned.
    pub fn estimate_lambda_and_rates(&mut self, problem: &Problem, tally: &Tally) {
        let settings = &problem.settings;
        self.layer.lambda = if settings.learn_lambda { tally.best_lambda() } else { settings.lambda };
        if settings.learn_rates {
            let rows = self.layer.latents.len() as f64;
            self.rates = self.usage().iter().map(|used| (used + 1.0) / (rows + 2.0)).collect();
        }
    }

    /// The log of the joint density of the data and every variable, up to a constant.
    pub fn log_joint(&self, problem: &Problem, tally: &Tally) -> f64 {
        let rows = self.layer.latents.len() as f64;
        let latents =
            self.rates.iter().zip(self.usage()).map(|(&rate, used)| log_bernoulli(rate, used, rows));
        tally.log_posterior(self.layer.lambda)
            + latents.sum::<f64>()
            + problem.code_prior.log_probability(&self.layer.codes)
    }

    /// Redraws every latent bit, then every entry of the codes. Returns how many changed.
    pub fn scan_all(&mut self, problem: &Problem, rule: Rule, random: &mut Random) -> usize {
        self.scan_latents(problem, 0..self.layer.latent_sites(), rule, random).changed
            + self.scan_codes(problem, 0..self.layer.code_sites(), rule, random).changed
    }

    /// One Markov step over every variable.
    pub fn sweep(&mut self, problem: &Problem, random: &mut Random) {
        self.scan_all(problem, Rule::Sample(problem.settings.sampler), random);
        self.draw_lambda_and_rates(problem, random);
    }
}
