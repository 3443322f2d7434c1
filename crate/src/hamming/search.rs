//! The search that gets a chain out of local optima. Its moves are not Markov steps, and its
//! states never count as samples.
//!
//! A move from `moves.rs` changes some codes. A few sweeps let the others adapt, and the result is kept
//! if its score is no lower.

use super::chain::Chain;
use super::draw::Rule;
use super::fast::LatentLikelihood;
use super::gibbs::DRAW_WORK;
use super::moves::{self, SAMPLE};
use super::noise;
use super::problem::Problem;
use super::seeding::{code_to_replace, seed_from_column};
use super::settings::Kind;
use crate::numerics::math::{exp, log};
use crate::numerics::pacing;
use crate::numerics::random::Random;

/// A gain renews the search's patience only if it exceeds one nat plus this share of the score.
/// Otherwise the search would never end on large data, where there is always some slight gain.
const MIN_RELATIVE_GAIN: f64 = 3e-4;
const SAMPLED_SWEEPS: usize = 4;
const GREEDY_SWEEPS: usize = 3;
/// A trial lowers λ to this, since at a higher one the other bits hardly move to suit a new code.
const MAX_TRIAL_LAMBDA: f64 = 3.0;
/// Beyond these log-odds, a bit's other value adds next to nothing to a sum over states.
const NEGLIGIBLE_LOG_ODDS: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// An estimate of log p(data, codes).
    pub value: f64,
    /// Whether the data is fitted exactly, which ends the search. An upper layer's exact fit does not
    /// count, since it can copy the layer beneath and learn nothing.
    pub exact: bool,
}

/// Takes a few greedy sweeps, towards the nearest optimum, and scores the result.
async fn quench(chain: &mut Chain, problem: &Problem, random: &mut Random) -> Score {
    for _ in 0..GREEDY_SWEEPS {
        if chain.scan_all(problem, Rule::Greedy, random).await == 0 {
            break;
        }
    }
    let (log_joint, wrong) = chain.optimise_and_score(problem).await;
    // The joint alone would favour codes that merely make the latents predictable.
    Score {
        value: log_joint + log_sum_over_latents(chain, problem).await,
        exact: wrong == 0 && chain.layers.len() == 1,
    }
}

/// Scores a sampled state that has noise rates for each column. Rates that were fitted to greedy latents would run
/// to 0 and 1, and each code would shrink to one column. So they are fitted to the sampled latents, and only a copy
/// of those is made greedy.
async fn score_sample(chain: &Chain, problem: &Problem, random: &mut Random) -> Score {
    let mut copy = chain.clone();
    let counts = copy.tally(problem, 0).await.by_column;
    let rates: Vec<_> = counts.iter().copied().map(noise::estimate).collect();
    let log_volume = noise::log_volume(&rates, &counts);
    copy.layers[0].noise = Some(rates);
    copy.optimise_and_score(problem).await;
    for _ in 0..GREEDY_SWEEPS {
        for layer in 0..copy.layers.len() {
            copy.scan_latents(problem, layer, 0..copy.layers[layer].latent_sites(), Rule::Greedy, random)
                .await;
        }
    }
    let (log_joint, wrong) = copy.log_joint(problem).await;
    Score {
        value: log_joint + log_volume + log_sum_over_latents(&copy, problem).await,
        exact: wrong == 0 && chain.layers.len() == 1,
    }
}

async fn score(chain: &mut Chain, problem: &Problem, random: &mut Random) -> Score {
    match chain.layers[0].noise() {
        #[cfg(feature = "column-noise")]
        Some(_) => score_sample(chain, problem, random).await,
        _ => quench(chain, problem, random).await,
    }
}

/// Roughly what summing over the latents adds to the log joint, log Σ p(z′) / p(z) over all z′. It
/// takes each bit to flip independently of the others.
async fn log_sum_over_latents(chain: &Chain, problem: &Problem) -> f64 {
    let mut of_all = 0.0;
    for (index, layer) in chain.layers.iter().enumerate() {
        let (visible, prior) =
            (chain.visible(problem, index), chain.top.prior_log_odds(chain.layers.get(index + 1)));
        let (mut likelihood, mut total) = (LatentLikelihood::of(layer, visible.rows()), 0.0);
        pacing::for_each(0..visible.rows(), layer.codes.count * (visible.columns() + DRAW_WORK), |n| {
            let (z, mut sum) = (layer.latents[n], 1.0);
            for l in 0..layer.codes.count {
                let certainty = (likelihood.log_odds(&visible.by_row, n, z, l) + prior(n, z, l)).abs();
                sum *= if certainty < NEGLIGIBLE_LOG_ODDS { 1.0 + exp(-certainty) } else { 1.0 };
            }
            total += log(sum);
        })
        .await;
        of_all += total;
    }
    of_all
}

#[derive(Clone, Debug, Default)]
pub struct Search {
    /// The score of the chain, which holds the best state so far.
    pub best: Option<Score>,
    pub idle_moves: u32,
}

impl Search {
    pub async fn try_move(&mut self, chain: &mut Chain, problem: &Problem, random: &mut Random) {
        let before = match self.best {
            Some(best) => best.value,
            None => self.best.insert(score(chain, problem, random).await).value,
        };
        let mut trial = chain.clone();
        let has_noise_rates = trial.layers[0].noise().is_some();
        if !has_noise_rates {
            trial.layers.iter_mut().for_each(|layer| layer.lambda = layer.lambda.min(MAX_TRIAL_LAMBDA));
        }
        self.change(&mut trial, problem, random).await;
        for _ in 0..SAMPLED_SWEEPS {
            trial.scan_all(problem, SAMPLE, random).await;
            #[cfg(feature = "column-noise")]
            if has_noise_rates {
                trial.draw_lambdas(problem, None, random).await;
                trial.draw_top_prior(random);
            }
        }
        let after = score(&mut trial, problem, random).await;
        self.idle_moves = if after.value > before + 1.0 + MIN_RELATIVE_GAIN * before.abs() {
            0
        } else {
            self.idle_moves + 1
        };
        if after.value >= before {
            (*chain, self.best) = (trial, Some(after));
        }
    }

    /// Makes one of the moves. Every second one regroups minimal codes or, if they have noise rates, every fourth.
    async fn change(&self, trial: &mut Chain, problem: &Problem, random: &mut Random) {
        let Some(layer) = trial.layers.last_mut() else { return };
        let period = if layer.noise().is_some() { 4 } else { 2 };
        let can_regroup = layer.codes.kind == Kind::Minimal && layer.codes.count > 1;
        match layer.noise() {
            _ if can_regroup && self.idle_moves % period == 1 => moves::regroup(trial, problem, random),
            #[cfg(feature = "column-noise")]
            Some(_) => {
                let code = code_to_replace(layer, random);
                seed_from_column(layer, code, &problem.visible.by_column, random).await;
                trial.top.estimate(layer);
            }
            _ => moves::reseed(trial, problem, random).await,
        }
    }

    /// Must be called if anything else moves the chain.
    pub fn forget_score(&mut self) {
        self.best = None;
    }

    pub fn is_over(&self, problem: &Problem) -> bool {
        self.best.is_some_and(|best| best.exact) || self.idle_moves >= problem.settings.patience
    }
}
