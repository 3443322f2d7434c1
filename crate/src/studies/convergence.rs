//! Whether several Markov chains agree, after Gelman et al., *Bayesian Data Analysis*, 3rd
//! edition, sections 11.4 and 11.5.

use crate::{Error, Result};
use serde::Serialize;

/// Each chain is split in two, and each half needs two samples to have a variance.
pub(super) const MIN_SAMPLES: usize = 4;

/// Diagnostics of one quantity over several chains.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Convergence {
    /// Split R-hat. It nears 1 as the chains agree, and is infinite if they sit still apart.
    pub r_hat: f64,
    /// How many independent draws the samples are worth, at most their number.
    pub effective_samples: f64,
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn variance(values: &[f64]) -> f64 {
    let centre = mean(values.iter().map(|value| value - values[0])) + values[0];
    values.iter().map(|value| (value - centre) * (value - centre)).sum::<f64>() / (values.len() - 1) as f64
}

/// `traces` holds the samples of each of `chains` chains, one chain after another.
pub fn convergence(traces: &[f64], chains: usize) -> Result<Convergence> {
    let length = traces.len().checked_div(chains).unwrap_or(0);
    if length < MIN_SAMPLES
        || length * chains != traces.len()
        || traces.iter().any(|value| !value.is_finite())
    {
        let count = traces.len();
        return Err(Error::Data(format!(
            "There are {count} samples for {chains} chains. Give each the same number of finite ones, at least {MIN_SAMPLES}."
        )));
    }
    let half = length / 2;
    let halves: Vec<&[f64]> =
        traces.chunks(length).flat_map(|trace| [&trace[..half], &trace[length - half..]]).collect();
    let within = mean(halves.iter().map(|half| variance(half)));
    let between = variance(&halves.iter().map(|half| mean(half.iter().copied())).collect::<Vec<_>>());
    let (pooled, total) = (within * (1.0 - 1.0 / half as f64) + between, (halves.len() * half) as f64);
    if pooled == 0.0 {
        return Ok(Convergence { r_hat: 1.0, effective_samples: total });
    }
    let variogram = |lag: usize| {
        mean(halves.iter().map(|half| mean(half.iter().zip(&half[lag..]).map(|(a, b)| (a - b) * (a - b)))))
    };
    let correlation = |lag: usize| 1.0 - variogram(lag) / (2.0 * pooled);
    // Geyer's rule: sum neighbouring pairs of autocorrelations while they stay positive.
    let pairs = (0..half / 2).map(|pair| correlation(2 * pair) + correlation(2 * pair + 1));
    let time = 2.0 * pairs.take_while(|&sum| sum > 0.0).sum::<f64>() - 1.0;
    Ok(Convergence { r_hat: (pooled / within).sqrt(), effective_samples: total / time.max(1.0) })
}
