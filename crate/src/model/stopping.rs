//! When EM has converged, and how to get there sooner (ours).
//!
//! Near an optimum, each round of EM gains a nearly constant share of what the round before it gained. If the
//! classes overlap, that share is close to 1. A round then gains very little while the parameters are still far
//! from their best, so the gain of one round says nothing about convergence.

use crate::Result;
use crate::format::{Stored, require};

/// A gain of fewer nats per row than this is taken for rounding error.
const ROUNDING: f64 = 1e-10;
/// The gains of this many rounds are added up, so that one odd round misleads nobody.
const WINDOW: usize = 6;
/// Only the latest gains matter.
const KEPT: usize = 4 * WINDOW;

/// What the latest rounds of a run have gained, in nats per row.
#[derive(Clone, Debug, Default)]
pub struct Gains(pub Vec<f64>);

impl Gains {
    /// Records a round. The first of a run has nothing to be compared with, and is left out.
    pub fn push(&mut self, gain: f64) {
        self.0.extend(gain.is_finite().then_some(gain));
        self.0.drain(..self.0.len().saturating_sub(KEPT));
    }

    /// Aitken's estimate of all that further rounds would gain, which is the sum of a geometric series. It is
    /// never less than what the latest rounds gained.
    pub fn to_come(&self) -> f64 {
        let mut windows =
            self.0.rchunks_exact((self.0.len() / 4).clamp(1, WINDOW)).map(|gains| gains.iter().sum::<f64>());
        match (self.0.last(), windows.next(), windows.next()) {
            (Some(&last), ..) if last <= ROUNDING => 0.0,
            (_, Some(latest), Some(earlier)) if latest < earlier => {
                latest * (latest / (earlier - latest)).max(1.0)
            }
            _ => f64::INFINITY,
        }
    }

    /// Whether the gain still to come is within the tolerance. The more rows there are, the better they fix the
    /// parameters. So over all rows, the gain must also be under twice the tolerance for each parameter.
    pub fn have_converged(&self, tolerance: f64, parameters: usize, rows: usize) -> bool {
        self.to_come() <= tolerance * (2.0 * parameters as f64 / rows as f64).min(1.0)
    }

    /// Whether the latest round gained more than half of what the one before it did, and yet less.
    pub fn are_creeping(&self) -> bool {
        matches!(self.0[..], [_, _, .., before, last] if last > before / 2.0 && last < before)
    }
}

impl Stored for Gains {
    type Schema = Vec<f64>;

    fn to_schema(&self) -> Vec<f64> {
        self.0.clone()
    }

    fn from_schema(saved: Vec<f64>) -> Result<Self> {
        require(saved.iter().all(|gain| gain.is_finite())).map(|()| Self(saved))
    }
}

/// Points to which EM seems to be heading, given three successive ones, the boldest first. It is the SQUAREM step
/// of Varadhan and Roland (2008): θ₀ + 2α r + α² v, where r and v are the first and second differences.
pub fn extrapolations([first, second, third]: [Vec<f64>; 3]) -> impl Iterator<Item = Vec<f64>> {
    let r: Vec<f64> = second.iter().zip(&first).map(|(second, first)| second - first).collect();
    let v: Vec<f64> =
        third.iter().zip(&second).zip(&r).map(|((third, second), r)| third - second - r).collect();
    let squares = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>();
    let boldest = (squares(&r) / squares(&v)).sqrt().min(1e4);
    // At α = 1 it is the third point.
    let lengths = std::iter::successors(Some(boldest), |alpha| Some((alpha + 1.0) / 2.0));
    let point =
        move |alpha: f64| (0..r.len()).map(|k| first[k] + alpha * (2.0 * r[k] + alpha * v[k])).collect();
    lengths.take_while(|&alpha| alpha > 1.1).map(point)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_geometric_series_is_summed_and_its_limit_is_found() {
        let mut gains = Gains::default();
        (0..40).for_each(|round| gains.push(0.99f64.powi(round)));
        assert!((gains.to_come() - 0.99f64.powi(40) / 0.01).abs() < 1e-9);
        let limit = extrapolations([0, 1, 2].map(|round| vec![3.0 - 0.99f64.powi(round)])).next().unwrap();
        assert!((limit[0] - 3.0).abs() < 1e-9);
        // Growing gains mean that EM is leaving a saddle point, however small they are.
        assert_eq!(Gains(vec![1e-9, 2e-9]).to_come(), f64::INFINITY);
    }
}
