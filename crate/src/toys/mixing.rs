//! Four chains on one small machine, and the diagnostics of their first bit.

use super::listing::Listing;
use super::markov::{Matrix, SmallChain, powers};
use super::support::{check_count, report};
use crate::Result;
use crate::numerics::random::{Random, stream};
use crate::studies::convergence;

const CHAINS: usize = 4;
const LAGS: usize = 30;
/// The exact variance of a mean is worked out for this many sweeps, by listing every path.
const SHORT_RUN: usize = 4;

report! {
    /// How well four chains have mixed. Every quantity is about the first hidden bit.
    pub struct Mixing {
        /// Each chain's bit after each sweep. The chains start from different states.
        pub traces: Vec<Vec<f64>>,
        /// The mean of each trace.
        pub means: Vec<f64>,
        /// The mean of them all.
        pub mean: f64,
        /// The variance of all the draws together.
        pub spread: f64,
        /// The mean of the variances within each trace.
        pub within: f64,
        /// The variance of the traces' means.
        pub between: f64,
        /// Split R-hat.
        pub r_hat: f64,
        /// How many independent draws the traces are worth.
        pub effective_samples: f64,
        /// The traces' autocorrelation at lags 0 to 30.
        pub autocorrelations: Vec<f64>,
        /// The same for an endless chain, from the transition matrix.
        pub exact_autocorrelations: Vec<f64>,
        /// The bit's variance under the posterior.
        pub variance: f64,
        /// The covariances among four successive sweeps of a chain that has forgotten its start.
        pub covariances: Vec<Vec<f64>>,
        /// The variance of the mean of those four.
        pub variance_of_mean: f64,
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn first_bit(z: usize) -> f64 {
    (z & 1) as f64
}

/// The mean square error of the bit's mean, over every path of a short run that starts in the posterior.
fn variance_of_mean(listing: &Listing, sweep: &Matrix) -> f64 {
    let states = listing.states.len();
    let term = |number: usize| {
        let path: Vec<usize> = (0..SHORT_RUN as u32).map(|t| number / states.pow(t) % states).collect();
        let moves: f64 = path.windows(2).map(|pair| sweep[pair[0]][pair[1]]).product();
        let error = mean(path.iter().map(|&z| first_bit(z))) - listing.marginals[0];
        listing.states[path[0]].posterior * moves * error * error
    };
    (0..states.pow(SHORT_RUN as u32)).map(term).sum()
}

/// The covariance of the bit now with the bit after the sweeps that `power` stands for.
fn covariance(listing: &Listing, power: &Matrix) -> f64 {
    let centred = |z| first_bit(z) - listing.marginals[0];
    let later = |z: usize| power[z].iter().enumerate().map(|(next, t)| t * centred(next)).sum::<f64>();
    listing.states.iter().enumerate().map(|(z, state)| state.posterior * centred(z) * later(z)).sum()
}

/// Runs four chains, for 40 to 2,000 sweeps each.
pub fn mixing(chain: &SmallChain, sweeps: u32) -> Result<Mixing> {
    check_count("sweeps", sweeps as usize, 40, 2000)?;
    let (listing, mut random) = (chain.listing()?, Random::new(chain.seed, stream::TRAINING));
    let trace = |number: usize| {
        let mut z = (chain.start as usize + number) % listing.states.len();
        let sweep = |_| {
            z = chain.sweep(&listing, z, chain.machine.codes.len(), &mut random);
            first_bit(z)
        };
        (0..sweeps).map(sweep).collect()
    };
    let traces: Matrix = (0..CHAINS).map(trace).collect();
    let means: Vec<f64> = traces.iter().map(|trace| mean(trace.iter().copied())).collect();
    let centre = mean(means.iter().copied());
    let spread_about = |centre: f64, values: &[f64]| mean(values.iter().map(|y| (y - centre) * (y - centre)));
    let spread = spread_about(centre, &traces.concat());
    let autocorrelation = |lag: usize| {
        let pairs = traces.iter().flat_map(|trace| trace.iter().zip(&trace[lag..]));
        if spread == 0.0 { 1.0 } else { mean(pairs.map(|(a, b)| (a - centre) * (b - centre))) / spread }
    };

    let sweep = chain.sweep_matrix(&listing);
    let exact: Vec<f64> = powers(&sweep).take(LAGS + 1).map(|power| covariance(&listing, &power)).collect();
    let found = convergence(&traces.concat(), CHAINS)?;
    Ok(Mixing {
        mean: centre,
        spread,
        within: mean(traces.iter().zip(&means).map(|(trace, &own)| spread_about(own, trace))),
        between: spread_about(centre, &means),
        r_hat: found.r_hat,
        effective_samples: found.effective_samples,
        autocorrelations: (0..=LAGS).map(autocorrelation).collect(),
        exact_autocorrelations: exact.iter().map(|at_lag| at_lag / exact[0].max(f64::MIN_POSITIVE)).collect(),
        variance: exact[0],
        covariances: (0..SHORT_RUN).map(|s| (0..SHORT_RUN).map(|t| exact[s.abs_diff(t)]).collect()).collect(),
        variance_of_mean: variance_of_mean(&listing, &sweep),
        traces,
        means,
    })
}
