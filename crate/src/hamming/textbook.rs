//! Gibbs sampling as on a blackboard: plain loops over the [`equations`](super::equations).
//!
//! [`Hamming`](super::Hamming) makes the same draws on packed bits, and a test holds it to these.
//!
//! ```
//! use hidden_bits::hamming::equations::{Theta, latent_log_odds, posterior};
//! use hidden_bits::hamming::{Kind, Sampler, textbook::sweep};
//!
//! // One row's visits settle on its exact posterior.
//! let theta = Theta { kind: Kind::Minimal, u: vec![vec![1, 1, 0], vec![0, 1, 1]], lambda: 1.0 };
//! let x = [Some(true), Some(true), Some(false)];
//! let (mut z, mut visits, random) = (0, [0.0; 4], &mut hidden_bits::Random::from_seed(1));
//! for _ in 0..20_000 {
//!     z = sweep(z, 2, |l, z| latent_log_odds(l, &x, z, &theta), Sampler::Gibbs, random);
//!     visits[z as usize] += 1.0 / 20_000.0;
//! }
//! assert!(visits.iter().zip(posterior(&x, &theta, |_| 0.0)).all(|(seen, p)| (seen - p).abs() < 0.02));
//! ```

use super::draw;
use super::equations::*;
use super::settings::{LAMBDA, RATES, Sampler};
use crate::numerics::math::logit;
use crate::numerics::random::Random;

/// One sweep of Gibbs sampling: each bit in turn is drawn from its full conditional, given the others as
/// they now stand. `log_odds(l, z)` is that conditional, and plain Gibbs sampling draws a 1 with
/// probability σ(log-odds).
pub fn sweep(
    mut z: State,
    bits: usize,
    mut log_odds: impl FnMut(usize, State) -> f64,
    sampler: Sampler,
    random: &mut Random,
) -> State {
    for l in 0..bits {
        let is_on = draw::bit(sampler, has(z, l), log_odds(l, z), random);
        z = with(z, l, is_on);
    }
    z
}

/// Everything that is unknown in a machine of one layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknowns {
    /// Each row's latent bits.
    pub z: Vec<State>,
    /// The codes and λ.
    pub theta: Theta,
    /// The prior probability that a row uses each code.
    pub rates: Vec<f64>,
}

/// Gibbs sampling of a whole machine: each sweep redraws every unknown, given all the others.
pub fn gibbs(
    data: &[Row],
    start: Unknowns,
    sweeps: usize,
    sampler: Sampler,
    random: &mut Random,
) -> Unknowns {
    let Unknowns { mut z, mut theta, mut rates } = start;
    let (codes, columns) = (theta.u.len(), data[0].len());
    for _ in 0..sweeps {
        for (n, x) in data.iter().enumerate() {
            let log_odds = |l, z_n| latent_log_odds(l, x, z_n, &theta) + logit(rates[l]);
            z[n] = sweep(z[n], codes, log_odds, sampler, random);
        }
        for d in 0..columns {
            let column: Vec<_> = data.iter().map(|x| x[d]).collect();
            for l in 0..codes {
                let log_weights =
                    [-1, 0, 1].map(|value| entry_log_weight((l, d), value, &column, &z, &theta));
                theta.u[l][d] = draw::entry(sampler, theta.kind, theta.u[l][d], log_weights, random);
            }
        }
        theta.lambda = draw_lambda(data, &z, &theta, random);
        rates = (0..codes).map(|l| draw_rate(l, rates[l], &z, random)).collect();
    }
    Unknowns { z, theta, rates }
}

/// Draws λ from its full conditional, by slice sampling.
pub fn draw_lambda(data: &[Row], z: &[State], theta: &Theta, random: &mut Random) -> f64 {
    random.slice(theta.lambda, LAMBDA, |lambda| {
        let theta = Theta { lambda, ..theta.clone() };
        log_lambda_prior(lambda)
            + data.iter().zip(z).map(|(x, &z_n)| log_likelihood(x, z_n, &theta)).sum::<f64>()
    })
}

/// Draws the rate of code l from its full conditional, in the same way.
pub fn draw_rate(l: usize, rate: f64, z: &[State], random: &mut Random) -> f64 {
    let used = z.iter().filter(|&&z_n| has(z_n, l)).count();
    random.slice(rate, RATES, |rate| log_rate_likelihood(rate, used as f64, z.len() as f64))
}

/// Everything that is unknown in a minimal machine with noise rates for each column.
#[derive(Clone, Debug, PartialEq)]
pub struct NoisyUnknowns {
    /// Each row's latent bits.
    pub z: Vec<State>,
    /// The entry `u[l][d]` of code l for column d.
    pub u: Vec<Vec<i8>>,
    /// Each column's two rates.
    pub noise: Vec<NoiseRates>,
    /// The prior probability that a row uses each code.
    pub rates: Vec<f64>,
}

/// Gibbs sampling of such a machine, under the learned prior on its codes.
pub fn noisy_gibbs(
    data: &[Row],
    start: NoisyUnknowns,
    sweeps: usize,
    sampler: Sampler,
    random: &mut Random,
) -> NoisyUnknowns {
    let NoisyUnknowns { mut z, mut u, mut noise, mut rates } = start;
    let columns: Vec<Row> = (0..noise.len()).map(|d| data.iter().map(|x| x[d]).collect()).collect();
    for _ in 0..sweeps {
        for (n, x) in data.iter().enumerate() {
            let log_odds = |l, z_n| noisy_latent_log_odds(l, x, z_n, &u, &noise) + logit(rates[l]);
            z[n] = sweep(z[n], u.len(), log_odds, sampler, random);
        }
        for (d, column) in columns.iter().enumerate() {
            for l in 0..u.len() {
                let others = (0..columns.len()).filter(|&other| other != d && u[l][other] == 1).count();
                let log_odds = noisy_entry_log_odds((l, d), column, &z, &u, noise[d])
                    + learned_log_odds(others, columns.len());
                u[l][d] = draw::bit(sampler, u[l][d] == 1, log_odds, random).into();
            }
        }
        for (d, column) in columns.iter().enumerate() {
            let counts = [false, true].map(|covered| rate_counts(d, covered, column, &z, &u));
            noise[d] = draw_noise_rates(noise[d], counts, random);
        }
        rates = (0..u.len()).map(|l| draw_rate(l, rates[l], &z, random)).collect();
    }
    NoisyUnknowns { z, u, noise, rates }
}

/// Draws a column's background rate below its hit rate, and then its hit rate above that, by slice sampling.
/// The counts are those of its uncovered cells, and of its covered ones.
pub fn draw_noise_rates(
    now: NoiseRates,
    [uncovered, covered]: [(f64, f64); 2],
    random: &mut Random,
) -> NoiseRates {
    let mut draw =
        |rate, range, (lit, cells)| random.slice(rate, range, |rate| log_rate_likelihood(rate, lit, cells));
    let background = draw(now.background, (RATES.0, now.hit), uncovered);
    NoiseRates { background, hit: draw(now.hit, (background, RATES.1), covered) }
}
