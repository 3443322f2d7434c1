//! How strongly each point is tied to its neighbours, for t-SNE.

use crate::numerics::math::{bisect, entropy_in_bits, exp, softmax};
use crate::numerics::pacing;
use crate::numerics::simd::{self, Lanes};

/// A point has this many neighbours for each unit of perplexity. The rest would weigh next to nothing.
const NEIGHBOURS: f64 = 3.0;

/// The share of pᵢⱼ = (p(j | i) + p(i | j)) / 2N that comes from one point's choice of the other.
#[derive(Clone, Copy, Debug)]
pub struct Affinity {
    pub from: usize,
    pub to: usize,
    pub p: f32,
}

/// p(j | i) ∝ exp(−β dᵢⱼ²), at the β that gives the wanted perplexity.
fn conditionals(squared_distances: &[f64], perplexity: f64) -> Vec<f64> {
    let at = |log_beta: f64| {
        let beta = exp(log_beta);
        let mut weights: Vec<f64> = squared_distances.iter().map(|distance| -beta * distance).collect();
        softmax(&mut weights);
        weights
    };
    at(bisect((-20.0, 30.0), |log_beta| entropy_in_bits(at(log_beta)) > libm::log2(perplexity)))
}

pub async fn affinities(points: &[Vec<Lanes>], perplexity: f64) -> Vec<Affinity> {
    let (count, mut all) = (points.len(), Vec::new());
    let neighbours = ((NEIGHBOURS * perplexity) as usize).min(count - 1);
    pacing::for_each(0..count, count * (4 * points[0].len() + 30) + 2000 * neighbours, |from| {
        let distance = |to: usize| {
            let squares = points[from].iter().zip(&points[to]).map(|(&a, &b)| (a - b) * (a - b));
            (simd::sum(squares.fold(Lanes::ZERO, |sum, square| sum + square)), to)
        };
        let mut others: Vec<(f64, usize)> = (0..count).filter(|&to| to != from).map(distance).collect();
        others.select_nth_unstable_by(neighbours - 1, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let (distances, nearest): (Vec<f64>, Vec<usize>) = others[..neighbours].iter().copied().unzip();
        let tie = |(to, p): (usize, f64)| Affinity { from, to, p: (p / (2 * count) as f64) as f32 };
        all.extend(nearest.into_iter().zip(conditionals(&distances, perplexity)).map(tie));
    })
    .await;
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_close;

    #[test]
    fn a_point_chooses_among_as_many_neighbours_as_its_perplexity() {
        for scale in [1e-4, 1.0, 1e3] {
            let distances: Vec<f64> = (1..40).map(|rank| scale * f64::from(rank)).collect();
            let entropy: f64 = conditionals(&distances, 7.0).iter().map(|p| -p * p.ln()).sum();
            assert_close(entropy.exp(), 7.0, 1e-3);
        }
    }
}
