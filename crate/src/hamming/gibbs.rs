//! The Gibbs sampler of `textbook.rs`, on packed bits and for any number of layers.
//!
//! ```text
//! for each layer:
//!     for each row n and code l:     draw z[n][l] from p(z[n][l] | everything else)
//!     for each column d and code l:  draw u[l][d] from p(u[l][d] | everything else)
//! draw each layer's λ or noise rates, and the top layer's rates
//! ```
//!
//! A conditional's log-odds are the log-likelihood ratio, from `fast/`, plus the prior's log-odds.
//!
//! | Name | Meaning |
//! | --- | --- |
//! | `Chain` | The present value of every variable |
//! | `Problem` | What stays fixed: the data, the settings and the priors on the codes |
//! | `visible` | The bits that a layer explains: the data, or the latents of the layer beneath |
//! | `beta` | The power of the likelihood, which is 1 except in tempering |
//! | `rule` | How a value is chosen from its conditional, in `draw.rs` |
//! | `sites` | Some of the variables, numbered in the order above, so that a scan can stop after any one |
//!
//! [`Chain::sweep`] does all of this at once. A fit calls the same scans one at a time, so that each can be
//! shown, and a test holds the two to the same path.

use super::chain::Chain;
use super::codes::Codes;
use super::draw::Rule;
use super::fast::{EntryLikelihood, LatentLikelihood, Tally, with_kernel};
use super::joint::Filter;
use super::layer::Layer;
use super::noise;
use super::problem::Problem;
use super::settings::{LAMBDA, Scheme};
use crate::numerics::pacing;
use crate::numerics::random::Random;
use std::borrow::Cow;
use std::ops::Range;

/// About how many operations one draw takes, beside those of its conditional.
pub const DRAW_WORK: usize = 50;

/// What a scan over some sites did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scan {
    /// How many variables changed.
    pub changed: usize,
    /// The last variable's conditional, as log weights of the values −1, 0 and +1.
    pub log_weights: [f64; 3],
}

impl Chain {
    /// One Markov step over every variable. Returns the codes that changed places with the next.
    /// Each `await` is only a place where a long sweep can pause.
    pub async fn sweep(&mut self, problem: &Problem, random: &mut Random) -> Vec<usize> {
        self.scan_all(problem, Rule::Sample(problem.settings.sampler), random).await;
        self.draw_lambdas(problem, None, random).await;
        self.draw_top_prior(random)
    }

    /// Redraws each layer's latent bits and then its codes. Returns how many changed.
    pub async fn scan_all(&mut self, problem: &Problem, rule: Rule, random: &mut Random) -> usize {
        let joint = problem.settings.scheme == Scheme::Joint && rule != Rule::Greedy;
        let mut changed = if joint { self.draw_jointly(problem, random).await } else { 0 };
        for layer in 0..self.layers.len() {
            let (latent_sites, code_sites) =
                (self.layers[layer].latent_sites(), self.layers[layer].code_sites());
            if !joint {
                changed += self.scan_latents(problem, layer, 0..latent_sites, rule, random).await.changed;
            }
            changed += self.scan_codes(problem, layer, 0..code_sites, rule, random).await.changed;
        }
        changed
    }

    /// Redraws some of a layer's latent bits.
    pub async fn scan_latents(
        &mut self,
        problem: &Problem,
        layer: usize,
        sites: Range<usize>,
        rule: Rule,
        random: &mut Random,
    ) -> Scan {
        let (visible, beta) = (self.visible(problem, layer), self.inverse_temperature_of(layer));
        // This layer changes while the one above it, if there is one, is read for the prior.
        let (lower, upper) = self.layers.split_at_mut(layer + 1);
        let Layer { codes, latents, lambda, noise } = &mut lower[layer];
        let mut likelihood = LatentLikelihood::new(codes, *lambda, noise.as_deref(), visible.rows());
        let prior = self.top.prior_log_odds(upper.first());
        let mut scan = Scan::default();
        pacing::in_slices(sites, visible.columns() + DRAW_WORK, |sites| {
            let (sites, rows) = (by_line(sites, codes.count), &visible.by_row);
            let latest = with_kernel!(likelihood, |kernel| {
                redraw_latents(
                    latents,
                    sites,
                    |n, z, l| beta * kernel.log_odds(rows, n, z, l) + prior(n, z, l),
                    rule,
                    random,
                )
            });
            scan = Scan { changed: scan.changed + latest.changed, ..latest };
        })
        .await;
        scan
    }

    /// Redraws some of the entries of a layer's codes.
    pub async fn scan_codes(
        &mut self,
        problem: &Problem,
        layer: usize,
        sites: Range<usize>,
        rule: Rule,
        random: &mut Random,
    ) -> Scan {
        let (visible, beta) = (self.visible(problem, layer), self.inverse_temperature_of(layer));
        let mut likelihood = EntryLikelihood::new(&self.layers[layer]);
        let (codes, prior) = (&mut self.layers[layer].codes, &problem.code_priors[layer]);
        let (mut scan, mut sizes) = (Scan::default(), codes.sizes());
        let work = visible.rows() + DRAW_WORK;
        pacing::in_slices(sites, work, |sites| {
            for (d, some_codes) in by_line(sites, codes.count) {
                for l in some_codes {
                    let current = codes.columns[d].get(l);
                    let others = sizes[l] - usize::from(codes.adds_to_size(current));
                    let [minus, zero, plus] =
                        likelihood.log_weights(&visible.by_column, d, codes.columns[d], l);
                    let log_weights = with_size_prior(
                        [beta * minus, beta * zero, beta * plus],
                        codes,
                        prior.log_odds(others),
                    );
                    let value = rule.entry(codes.kind, current, log_weights, random);
                    scan.log_weights = log_weights;
                    if value != current {
                        codes.columns[d].set(l, value);
                        sizes[l] = others + usize::from(codes.adds_to_size(value));
                        scan.changed += 1;
                    }
                }
            }
        })
        .await;
        scan
    }

    /// Draws all of each row's latent bits together, across layers. Returns how many changed.
    pub async fn draw_jointly(&mut self, problem: &Problem, random: &mut Random) -> usize {
        let before = self.layers.clone();
        let drawn = Filter::new(&self.layers, &self.top)
            .draw_rows(&self.layers, &problem.visible.by_row, random)
            .await;
        self.layers.iter_mut().zip(drawn).for_each(|(layer, latents)| layer.latents = latents);
        self.distance(&before)
    }

    /// Draws any noise rates, and each λ if it is learned, by slice sampling. A tally holds the counts that their
    /// posteriors depend on, and `first` is the first layer's if that is already known.
    pub async fn draw_lambdas(&mut self, problem: &Problem, first: Option<&Tally>, random: &mut Random) {
        for layer in 0..self.layers.len() {
            if !problem.settings.learn_lambda && self.layers[layer].noise().is_none() {
                continue;
            }
            let tally = match first.filter(|_| layer == 0) {
                Some(known) => Cow::Borrowed(known),
                None => Cow::Owned(self.tally(problem, layer).await),
            };
            let (beta, own) = (self.inverse_temperature_of(layer), &mut self.layers[layer]);
            match own.noise_mut() {
                Some(rates) => noise::draw(rates, &tally.by_column, beta, random),
                None => {
                    own.lambda = random.slice(own.lambda, LAMBDA, |lambda| tally.log_posterior(lambda, beta))
                }
            }
        }
    }

    /// Draws the top layer's rates or, under the HFM prior, the order of its codes. Returns the codes
    /// that traded places with the next.
    pub fn draw_top_prior(&mut self, random: &mut Random) -> Vec<usize> {
        self.layers.last_mut().map(|layer| self.top.resample(layer, random)).unwrap_or_default()
    }
}

/// Redraws bits one at a time. `log_odds(n, z, l)` is the full conditional of bit l of row n. Each
/// draw sees the bits that were redrawn before it.
#[inline]
fn redraw_latents(
    z: &mut [u64],
    sites: impl Iterator<Item = (usize, Range<usize>)>,
    mut log_odds: impl FnMut(usize, u64, usize) -> f64,
    rule: Rule,
    random: &mut Random,
) -> Scan {
    let (mut changed, mut latest) = (0, 0.0);
    for (n, some_codes) in sites {
        let z_n = &mut z[n];
        for l in some_codes {
            let current = *z_n >> l & 1 == 1;
            latest = log_odds(n, *z_n, l);
            if rule.bit(current, latest, random) != current {
                *z_n ^= 1 << l;
                changed += 1;
            }
        }
    }
    Scan { changed, log_weights: [f64::NEG_INFINITY, 0.0, latest] }
}

/// Adds the prior's log-odds to the log weight of each value that makes the code larger.
#[inline]
fn with_size_prior([minus, zero, plus]: [f64; 3], codes: &Codes, log_odds: f64) -> [f64; 3] {
    [if codes.adds_to_size(-1) { minus + log_odds } else { minus }, zero, plus + log_odds]
}

/// Splits a range of sites into rows or columns, each with its range of codes.
fn by_line(sites: Range<usize>, codes: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    let lines = sites.start / codes..sites.end.div_ceil(codes);
    lines.map(move |line| {
        (line, sites.start.saturating_sub(line * codes)..codes.min(sites.end - line * codes))
    })
}
