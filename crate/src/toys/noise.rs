//! What the counts of right and wrong pixels say about λ, in a minimal machine.

use super::support::{check_count, check_numbers, problem, report};
use crate::Result;
use crate::hamming::equations::{best_lambda, gamma};
use crate::numerics::math::{logit, sigmoid, softmax};

const POINTS: usize = 250;

problem! {
    /// Some pixels that a minimal machine gets right, and some that it gets wrong.
    pub struct Noise {
        /// How many are right, up to 1,000.
        pub right: u32,
        /// How many are wrong, up to 1,000.
        pub wrong: u32,
        /// A λ to score.
        pub lambda: f64,
    }
}

report! {
    /// The posterior of ρ = σ(λ), the chance that a pixel is right, under a flat prior from ½ to 1.
    pub struct NoisePosterior {
        /// σ(λ) for the given λ.
        pub rho: f64,
        /// The log-likelihood of the pixels at that λ.
        pub log_likelihood: f64,
        /// The most probable λ.
        pub best_lambda: f64,
        /// Values of ρ, each with the posterior's density there.
        pub density: Vec<(f64, f64)>,
    }
}

/// The posterior of the noise level.
pub fn noise(&Noise { right, wrong, lambda }: &Noise) -> Result<NoisePosterior> {
    check_count("right", right as usize, 0, 1000)?;
    check_count("wrong", wrong as usize, 0, 1000)?;
    check_numbers("lambda", [&lambda], 0.0, 10.0)?;
    let log_likelihood = |lambda| -f64::from(right) * gamma(1, lambda) - f64::from(wrong) * gamma(-1, lambda);
    let width = 0.5 / POINTS as f64;
    let grid = (0..POINTS).map(|point| 0.5 + (point as f64 + 0.5) * width);
    let mut masses: Vec<f64> = grid.clone().map(|rho| log_likelihood(logit(rho))).collect();
    softmax(&mut masses);
    Ok(NoisePosterior {
        rho: sigmoid(lambda),
        log_likelihood: log_likelihood(lambda),
        best_lambda: best_lambda(&[vec![1; right as usize], vec![-1; wrong as usize]].concat()),
        density: grid.zip(masses).map(|(rho, mass)| (rho, mass / width)).collect(),
    })
}
