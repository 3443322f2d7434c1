//! Contrastive divergence as on a blackboard: plain loops over the [`equations`](super::equations).
//!
//! [`Rbm`](super::Rbm) takes the same steps on vectors, and a test holds it to these.

use super::equations::*;
use crate::numerics::random::Random;

/// Contrastive divergence: for each mini-batch, take k Gibbs steps from its rows, and then move θ
/// towards the rows and away from where those steps led.
pub fn contrastive_divergence(
    data: &[Vec<f64>],
    mut theta: Theta,
    (k, rate, batch_size): (usize, f64, usize),
    epochs: usize,
    random: &mut Random,
) -> Theta {
    for _ in 0..epochs {
        for rows in random.permutation(data.len()).chunks(batch_size) {
            let batch: Vec<Vec<f64>> = rows.iter().map(|&row| data[row].clone()).collect();
            let mut samples = batch.clone();
            for x in &mut samples {
                for _ in 0..k {
                    *x = gibbs_step(x, &theta, random);
                }
            }
            theta = gradient_step(&batch, &samples, &theta, rate);
        }
    }
    theta
}

/// One step of block Gibbs sampling: draw all the hidden units given the row, and then a new row given them.
pub fn gibbs_step(x: &[f64], theta: &Theta, random: &mut Random) -> Vec<f64> {
    let hidden = random.bernoulli((0..theta.c.len()).map(|i| hidden_probability(i, x, theta)));
    let s = (0..hidden.len()).fold(0, |s, i| with(s, i, hidden[i] == 1.0));
    random.bernoulli((0..theta.b.len()).map(|j| visible_probability(j, s, theta)))
}

/// θ ← θ + rate · gradient, where the samples stand in for the machine's own distribution.
pub fn gradient_step(data: &[Vec<f64>], samples: &[Vec<f64>], theta: &Theta, rate: f64) -> Theta {
    let mut next = theta.clone();
    for j in 0..theta.b.len() {
        next.b[j] += rate * visible_bias_gradient(j, data, samples);
    }
    for i in 0..theta.c.len() {
        next.c[i] += rate * hidden_bias_gradient(i, data, samples, theta);
        for j in 0..theta.b.len() {
            next.u[i][j] += rate * weight_gradient((i, j), data, samples, theta);
        }
    }
    next
}
