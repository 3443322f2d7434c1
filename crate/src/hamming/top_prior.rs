//! The prior over the top layer's latent bits.

use super::codes::swapped_with_next;
use super::equations::log_rate_likelihood;
use super::layer::Layer;
use super::settings::RATES;
use crate::model::Prior;
use crate::numerics::bits::ones_of_word;
use crate::numerics::math::{logit, sigmoid};
use crate::numerics::random::Random;

#[derive(Clone, Debug)]
pub enum TopPrior {
    /// The chance that a row uses each code. Learned rates are uniform a priori.
    Rates {
        rates: Vec<f64>,
        learned: bool,
    },
    Hierarchical(Prior),
}

/// How many rows use each code.
fn usage(layer: &Layer) -> Vec<f64> {
    let mut used = vec![0.0; layer.codes.count];
    layer.latents.iter().for_each(|&latents| ones_of_word(latents).for_each(|code| used[code] += 1.0));
    used
}

/// Offers each code a swap with the next. A swap changes nothing but the prior of the latents, and
/// a chain that flips single bits would almost never make it. Returns the swaps that `accept(gain)` took.
fn reorder(layer: &mut Layer, prior: &Prior, mut accept: impl FnMut(f64) -> bool) -> Vec<usize> {
    let mut swapped = Vec::new();
    for code in (0..layer.codes.count - 1).rev() {
        let gain = |&z: &u64| {
            prior.log_probability(swapped_with_next(z, code).into()) - prior.log_probability(z.into())
        };
        if accept(layer.latents.iter().map(gain).sum()) {
            layer.latents.iter_mut().for_each(|latents| *latents = swapped_with_next(*latents, code));
            layer.codes.columns.iter_mut().for_each(|column| column.swap_with_next(code));
            swapped.push(code);
        }
    }
    swapped
}

impl TopPrior {
    /// A function from a code and a row's latents to that bit's prior log-odds.
    pub fn log_odds(&self) -> impl Fn(usize, u64) -> f64 + use<> {
        let (by_code, hierarchical): (Vec<f64>, _) = match self {
            Self::Rates { rates, .. } => (rates.iter().map(|&rate| logit(rate)).collect(), None),
            Self::Hierarchical(prior) => (Vec::new(), Some(*prior)),
        };
        move |code, latents| match hierarchical {
            None => by_code[code],
            Some(prior) => {
                prior.log_probability((latents | 1 << code).into())
                    - prior.log_probability((latents & !(1 << code)).into())
            }
        }
    }

    /// A function from a row, its latents and a code to that bit's prior log-odds. They come from the
    /// layer `above` if there is one, and otherwise from this prior.
    pub fn prior_log_odds<'a>(
        &self,
        above: Option<&'a Layer>,
    ) -> impl Fn(usize, u64, usize) -> f64 + use<'a> {
        let top = self.log_odds();
        move |row, latents, code| match above {
            Some(above) => above.log_odds_beneath(above.latents[row], code),
            None => top(code, latents),
        }
    }

    pub fn log_probability(&self, layer: &Layer) -> f64 {
        let rows = layer.latents.len() as f64;
        match self {
            Self::Rates { rates, .. } => rates
                .iter()
                .zip(usage(layer))
                .map(|(&rate, used)| log_rate_likelihood(rate, used, rows))
                .sum(),
            Self::Hierarchical(prior) => {
                layer.latents.iter().map(|&latents| prior.log_probability(latents.into())).sum()
            }
        }
    }

    /// The prior chance that a row uses each code.
    pub fn rates(&self) -> Vec<f64> {
        match self {
            Self::Rates { rates, .. } => rates.clone(),
            Self::Hierarchical(prior) => prior.means(),
        }
    }

    pub fn draw_latents(&self, rows: usize, random: &mut Random) -> Vec<u64> {
        match self {
            Self::Rates { rates, .. } => {
                let mut draw =
                    || rates.iter().rfold(0, |latents, &rate| latents << 1 | u64::from(random.chance(rate)));
                (0..rows).map(|_| draw()).collect()
            }
            Self::Hierarchical(prior) => {
                prior.draw(rows, random).into_iter().map(|state| state as u64).collect()
            }
        }
    }

    /// A Markov step on the rates, or on the order of the codes. Returns, in order, the codes that
    /// traded places with the next.
    pub fn resample(&mut self, layer: &mut Layer, random: &mut Random) -> Vec<usize> {
        match self {
            Self::Rates { learned: false, .. } => {}
            Self::Rates { rates, .. } => {
                for (rate, used) in rates.iter_mut().zip(usage(layer)) {
                    *rate = random.slice(*rate, RATES, |rate| {
                        log_rate_likelihood(rate, used, layer.latents.len() as f64)
                    });
                }
            }
            // This is Barker's rule. Under Metropolis's, two equally used codes would swap on every sweep.
            Self::Hierarchical(prior) => return reorder(layer, prior, |gain| random.chance(sigmoid(gain))),
        }
        Vec::new()
    }

    /// Sets the rates to their means, or puts the codes in a locally best order.
    pub fn estimate(&mut self, layer: &mut Layer) {
        match self {
            Self::Rates { learned: false, .. } => {}
            Self::Rates { rates, .. } => {
                *rates = usage(layer)
                    .iter()
                    .map(|used| (used + 1.0) / (layer.latents.len() as f64 + 2.0))
                    .collect();
            }
            Self::Hierarchical(prior) => while !reorder(layer, prior, |gain| gain > 1e-6).is_empty() {},
        }
    }

    /// Drops what was learned about a code that is to be re-seeded.
    pub fn forget(&mut self, code: usize) {
        if let Self::Rates { rates, learned: true } = self {
            rates[code] = 0.5;
        }
    }
}
