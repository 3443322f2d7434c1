//! The search that gets a chain out of local optima. Its moves are not Markov steps, and its
//! states never count as samples.
//!
//! A move picks a cell that the machine gets wrong, clears one or two codes and re-seeds each from that
//! cell's row or column. A few sweeps let the other codes adapt, and the result is kept if its
//! score is no lower. Moves work on the highest layer that is switched on.

use super::chain::Chain;
use super::conditionals::Conditionals;
use super::draw::Rule;
use super::fast::Fast;
use super::layer::Layer;
use super::problem::Problem;
use super::settings::{Kind, Sampler};
use super::visible::Lines;
use crate::numerics::math::{exp, log};
use crate::numerics::random::Random;

/// A gain renews the search's patience only if it exceeds one nat plus this share of the score.
/// Otherwise the search would never end on large data, where there is always some slight gain.
const MIN_RELATIVE_GAIN: f64 = 3e-4;
/// The chance that a move re-seeds a second code, since some optima outlast any single change.
const SECOND_CODE: f64 = 0.4;
const SAMPLED_SWEEPS: usize = 4;
const GREEDY_SWEEPS: usize = 3;
/// A trial lowers λ to this, since at a higher one the other bits hardly move to suit a new code.
const MAX_TRIAL_LAMBDA: f64 = 3.0;
const TRIES_FOR_A_WRONG_CELL: usize = 1000;
/// Beyond these log-odds, a bit's other value adds next to nothing to a sum over states.
const NEGLIGIBLE_LOG_ODDS: f64 = 10.0;
const SAMPLE: Rule = Rule::Sample(Sampler::Metropolised);

#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// An estimate of log p(data, codes).
    pub value: f64,
    /// Whether the data is fitted exactly, which ends the search. An upper layer's exact fit does not
    /// count, since it can copy the layer beneath and learn nothing.
    pub exact: bool,
}

/// Takes a few greedy sweeps, towards the nearest optimum, and scores the result.
fn quench(chain: &mut Chain, problem: &Problem, random: &mut Random) -> Score {
    for _ in 0..GREEDY_SWEEPS {
        if chain.scan_all(problem, Rule::Greedy, random) == 0 {
            break;
        }
    }
    let (log_joint, wrong) = chain.optimise_and_score(problem);
    // The joint alone would favour codes that merely make the latents predictable.
    Score {
        value: log_joint + log_sum_over_latents(chain, problem),
        exact: wrong == 0 && chain.layers.len() == 1,
    }
}

/// Roughly what summing over the latents adds to the log joint, log Σ p(z′) / p(z) over all z′. It
/// takes each bit to flip independently of the others.
fn log_sum_over_latents(chain: &Chain, problem: &Problem) -> f64 {
    let of_layer = |(index, layer): (usize, &Layer)| {
        let (visible, prior) =
            (chain.visible(problem, index), chain.top.prior_log_odds(chain.layers.get(index + 1)));
        let (mut likelihood, mut total) =
            (Fast::of_latents(&layer.codes, layer.lambda, &visible.by_row), 0.0);
        for (n, &z) in layer.latents.iter().enumerate() {
            let mut sum = 1.0;
            for l in 0..layer.codes.count {
                let certainty = (likelihood(n, z, l) + prior(n, z, l)).abs();
                sum *= if certainty < NEGLIGIBLE_LOG_ODDS { 1.0 + exp(-certainty) } else { 1.0 };
            }
            total += log(sum);
        }
        total
    };
    chain.layers.iter().enumerate().map(of_layer).sum()
}

#[derive(Clone, Debug, Default)]
pub struct Search {
    /// The score of the chain, which holds the best state so far.
    pub best: Option<Score>,
    pub idle_moves: u32,
}

impl Search {
    pub fn try_move(&mut self, chain: &mut Chain, problem: &Problem, random: &mut Random) {
        let before = self.best.get_or_insert_with(|| quench(chain, problem, random)).value;
        let mut trial = chain.clone();
        trial.layers.iter_mut().for_each(|layer| layer.lambda = layer.lambda.min(MAX_TRIAL_LAMBDA));
        for _ in 0..1 + u32::from(random.chance(SECOND_CODE)) {
            reseed(&mut trial, problem, random);
        }
        for _ in 0..SAMPLED_SWEEPS {
            trial.scan_all(problem, SAMPLE, random);
        }
        let after = quench(&mut trial, problem, random);
        self.idle_moves = if after.value > before + 1.0 + MIN_RELATIVE_GAIN * before.abs() {
            0
        } else {
            self.idle_moves + 1
        };
        if after.value >= before {
            (*chain, self.best) = (trial, Some(after));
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

/// The entry that a new code would need to mend a cell, or 0 if it needs none or cannot help.
fn needed_entry(layer: &Layer, by_row: &Lines, row: usize, column: usize) -> i8 {
    let field = layer.codes.field(layer.latents[row], column);
    match by_row.ones.get(row, column) {
        true => (field <= 0).into(),
        false => {
            -i8::from(field >= 0 && layer.codes.kind != Kind::Minimal && by_row.is_observed(row, column))
        }
    }
}

fn pick_wrong_cell(layer: &Layer, by_row: &Lines, random: &mut Random) -> (usize, usize) {
    let any_cell = || (random.below(layer.latents.len()), random.below(layer.codes.columns.len()));
    let mut tries = std::iter::repeat_with(any_cell).take(TRIES_FOR_A_WRONG_CELL);
    tries.find(|&(row, column)| needed_entry(layer, by_row, row, column) != 0).unwrap_or_default()
}

/// Clears a random code of the highest layer, and starts it again from a cell that is wrongly fitted. Half
/// of the time the code copies that cell's row. Otherwise its rows come from that cell's column.
fn reseed(chain: &mut Chain, problem: &Problem, random: &mut Random) {
    let top = chain.layers.len() - 1;
    let visible = chain.visible(problem, top);
    let (layer, by_row) = (&mut chain.layers[top], &visible.by_row);
    let code = random.below(layer.codes.count);
    let wrong_before = random.chance(0.5).then(|| pick_wrong_cell(layer, by_row, random));
    layer.latents.iter_mut().for_each(|latents| *latents &= !(1 << code));
    let (row, column) = wrong_before.unwrap_or_else(|| pick_wrong_cell(layer, by_row, random));
    chain.top.forget(code);
    if random.chance(0.5) {
        for column in 0..layer.codes.columns.len() {
            let value = match needed_entry(layer, by_row, row, column) {
                0 if layer.codes.kind == Kind::Signed => [-1, 1][random.below(2)],
                value => value,
            };
            layer.codes.columns[column].set(code, value);
        }
    } else {
        // The code goes to the rows that share the cell's value: all of them, or only the wrong ones.
        let (value, all) = (by_row.ones.get(row, column), random.chance(0.5));
        for row in (0..layer.latents.len()).filter(|&row| by_row.ones.get(row, column) == value) {
            layer.latents[row] |= u64::from(all || needed_entry(layer, by_row, row, column) != 0) << code;
        }
        chain.scan_codes::<Fast>(problem, top, 0..chain.layers[top].code_sites(), SAMPLE, random);
    }
}
