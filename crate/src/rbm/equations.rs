//! The restricted Boltzmann machine as a textbook: one short function for each equation.
//!
//! The numbers and the symbols are those of appendix D of Xie and Marsili's paper. Our parameters have
//! the usual sign, which is the opposite of theirs: a positive weight makes two units agree.
//!
//! | Symbol | Meaning |
//! | --- | --- |
//! | `x` | One row of m visible units. A fraction stands for the probability of a 1. |
//! | `s` | The n hidden units, as the bits of a whole number. `has(s, i)` reads sᵢ. |
//! | `theta` | The parameters θ: the biases bⱼ and cᵢ, and the weights uᵢⱼ |
//!
//! ```
//! use hidden_bits::rbm::equations::{Theta, log_marginal};
//!
//! let theta = Theta { b: vec![0.3, -1.0], c: vec![0.5], u: vec![vec![2.0, -0.4]] };
//! let rows = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
//! assert!((rows.iter().map(|x| log_marginal(x, &theta).exp()).sum::<f64>() - 1.0).abs() < 1e-12);
//! ```

use crate::numerics::math::{log_sum_exp, sigmoid, softplus};
pub use crate::numerics::state::{State, all_states, has, with};

/// The parameters θ.
#[derive(Clone, Debug, PartialEq)]
pub struct Theta {
    /// The bias `b[j]` of each visible unit.
    pub b: Vec<f64>,
    /// The bias `c[i]` of each hidden unit.
    pub c: Vec<f64>,
    /// The weight `u[i][j]` between hidden unit i and visible unit j.
    pub u: Vec<Vec<f64>>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The hidden units that are on.
fn active(s: State, theta: &Theta) -> impl Iterator<Item = usize> {
    (0..theta.c.len()).filter(move |&i| has(s, i))
}

/// Eq. 44, with the usual sign: the energy E(x, s) = −(b·x + c·s + Σᵢⱼ sᵢ uᵢⱼ xⱼ).
pub fn energy(x: &[f64], s: State, theta: &Theta) -> f64 {
    -(dot(&theta.b, x) + active(s, theta).map(|i| theta.c[i] + dot(&theta.u[i], x)).sum::<f64>())
}

/// The log-odds of hidden unit i given a row: cᵢ + Σⱼ uᵢⱼ xⱼ.
pub fn hidden_field(i: usize, x: &[f64], theta: &Theta) -> f64 {
    theta.c[i] + dot(&theta.u[i], x)
}

/// The log-odds of visible unit j given the hidden ones: bⱼ + Σᵢ sᵢ uᵢⱼ.
pub fn visible_field(j: usize, s: State, theta: &Theta) -> f64 {
    theta.b[j] + active(s, theta).map(|i| theta.u[i][j]).sum::<f64>()
}

/// p(sᵢ = 1 | x). Given a row, the hidden units are independent.
pub fn hidden_probability(i: usize, x: &[f64], theta: &Theta) -> f64 {
    sigmoid(hidden_field(i, x, theta))
}

/// p(xⱼ = 1 | s). Given the hidden units, the visible ones are independent.
pub fn visible_probability(j: usize, s: State, theta: &Theta) -> f64 {
    sigmoid(visible_field(j, s, theta))
}

/// log Σₓ e^(−E(x, s)). Each visible unit sums out on its own, to a factor of 1 + e^field.
pub fn log_weight_of_state(s: State, theta: &Theta) -> f64 {
    let visible: f64 = (0..theta.b.len()).map(|j| softplus(visible_field(j, s, theta))).sum();
    active(s, theta).map(|i| theta.c[i]).sum::<f64>() + visible
}

/// Eq. 43: log Z, where Z is the sum of e^(−E) over all rows and states.
pub fn log_partition(theta: &Theta) -> f64 {
    log_sum_exp(all_states(theta.c.len()).map(|s| log_weight_of_state(s, theta)))
}

/// Eq. 43: log p(x, s) = −E(x, s) − log Z.
pub fn log_joint(x: &[f64], s: State, theta: &Theta) -> f64 {
    -energy(x, s, theta) - log_partition(theta)
}

/// Eq. 46: log p(x) = log Σₛ p(x, s).
pub fn log_marginal(x: &[f64], theta: &Theta) -> f64 {
    log_sum_exp(all_states(theta.c.len()).map(|s| -energy(x, s, theta))) - log_partition(theta)
}

/// Eq. 45, divided by N: the mean of log p(x) over the data.
pub fn mean_log_marginal(data: &[Vec<f64>], theta: &Theta) -> f64 {
    data.iter().map(|x| log_marginal(x, theta)).sum::<f64>() / data.len() as f64
}

/// Eq. 3 and eq. 47: log p(s) = log Σₓ p(x, s). An RBM learns this distribution, where the HFM fixes it.
pub fn log_state_probability(s: State, theta: &Theta) -> f64 {
    log_weight_of_state(s, theta) - log_partition(theta)
}

/// The gradient of eq. 45 along the weight uᵢⱼ, per row: the mean of p(sᵢ = 1 | x) xⱼ over the data, less
/// its mean over samples from the machine. Contrastive divergence takes those from a few Gibbs steps.
pub fn weight_gradient(
    (i, j): (usize, usize),
    data: &[Vec<f64>],
    samples: &[Vec<f64>],
    theta: &Theta,
) -> f64 {
    let together = |x: &[f64]| hidden_probability(i, x, theta) * x[j];
    mean(data, together) - mean(samples, together)
}

/// The same along the visible bias bⱼ.
pub fn visible_bias_gradient(j: usize, data: &[Vec<f64>], samples: &[Vec<f64>]) -> f64 {
    mean(data, |x| x[j]) - mean(samples, |x| x[j])
}

/// The same along the hidden bias cᵢ.
pub fn hidden_bias_gradient(i: usize, data: &[Vec<f64>], samples: &[Vec<f64>], theta: &Theta) -> f64 {
    let on = |x: &[f64]| hidden_probability(i, x, theta);
    mean(data, on) - mean(samples, on)
}

fn mean(rows: &[Vec<f64>], value: impl Fn(&[f64]) -> f64) -> f64 {
    rows.iter().map(|x| value(x)).sum::<f64>() / rows.len() as f64
}
