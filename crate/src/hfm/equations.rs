//! The Hierarchical Feature Model as a textbook: one short function for each equation.
//!
//! The numbers and the symbols are those of Xie and Marsili, *A simple probabilistic neural network
//! for machine understanding*. The equations about the prior's moments are in [`super::theory`].
//!
//! | Symbol | Meaning |
//! | --- | --- |
//! | `x` | One row of m cells. Cell j lies in [0, 1], or is `None` if it is missing. |
//! | `s` | The row's n hidden bits, as the bits of a whole number. `has(s, i)` reads sᵢ. |
//! | `theta` | The parameters θ: a bias aⱼ for each column, and a weight wᵢⱼ for each feature and column |
//! | `g` | What the prior charges for each level of detail |
//! | `q` | A distribution Q(s) over one row's states |
//!
//! Indices count from 0 here, and from 1 in the paper.
//!
//! ```
//! use hidden_bits::hfm::equations::{Theta, best_state, divergence, free_energy, log_marginal, posterior};
//!
//! // Two features, each of which lights two of four cells.
//! let theta = Theta { a: vec![-2.0; 4], w: vec![vec![4.0, 4.0, 0.0, 0.0], vec![0.0, 0.0, 4.0, 4.0]] };
//! let (x, g) = ([Some(0.0), None, Some(1.0), Some(1.0)], 0.7);
//! assert_eq!(best_state(&x, &theta, g), 0b10);
//!
//! // Eq. 21: the free energy falls short of log p(x) by the divergence of Q from the posterior.
//! let q = [(0b10, 0.6), (0b11, 0.4)];
//! let gap = log_marginal(&x, &theta, g) - free_energy(&x, &q, &theta, g);
//! assert!((gap - divergence(&q, |s| posterior(&x, &theta, g)[s as usize].1.ln())).abs() < 1e-12);
//! ```

use crate::numerics::cholesky::solve_positive_definite;
use crate::numerics::math::{argmax, exp, log, log_sum_exp, logit, sigmoid, softplus};
pub use crate::numerics::state::{State, all_states, has, with};
use std::collections::BTreeMap;

/// The cells of one row.
pub type Row = Vec<Option<f64>>;

/// Some states, each with its probability. A state that is not listed has probability 0.
pub type Distribution = Vec<(State, f64)>;

/// The parameters θ.
#[derive(Clone, Debug, PartialEq)]
pub struct Theta {
    /// The bias `a[j]` of each column.
    pub a: Vec<f64>,
    /// The weight `w[i][j]` of feature i on column j.
    pub w: Vec<Vec<f64>>,
}

impl Theta {
    /// The number of features.
    pub fn n(&self) -> usize {
        self.w.len()
    }

    /// The parameters of column j, θⱼ = (aⱼ, w₀ⱼ, w₁ⱼ, …).
    pub fn column(&self, j: usize) -> Vec<f64> {
        [self.a[j]].into_iter().chain(self.w.iter().map(|w_i| w_i[j])).collect()
    }

    /// θⱼ ← θⱼ + `rate` · `direction`
    pub fn move_column(&mut self, j: usize, rate: f64, direction: &[f64]) {
        self.a[j] += rate * direction[0];
        self.w.iter_mut().zip(&direction[1..]).for_each(|(w_i, change)| w_i[j] += rate * change);
    }
}

/// The cells that are not missing, as pairs (j, xⱼ).
pub fn observed(x: &[Option<f64>]) -> impl Iterator<Item = (usize, f64)> {
    x.iter().enumerate().filter_map(|(j, x_j)| Some((j, (*x_j)?)))
}

// ---------------------------------------------------------------------------------------------
// The prior p(s)

/// Eq. 8: the level of detail mₛ, which is the index, counted from 1, of the highest feature that is on.
pub fn level(s: State, n: usize) -> usize {
    (1..=n).rfind(|i| has(s, i - 1)).unwrap_or(0)
}

/// Eq. 9: the energy ℋ(s) = max(mₛ − 1, 0).
pub fn energy(s: State, n: usize) -> f64 {
    (level(s, n) as f64 - 1.0).max(0.0)
}

/// Eq. 10: Z = 1 + Σₖ ξᵏ for k < n, with ξ = 2e^−g. The paper's closed form is 0/0 at g = ln 2.
pub fn partition(n: usize, g: f64) -> f64 {
    let xi = 2.0 * exp(-g);
    1.0 + (0..n).map(|k| libm::pow(xi, k as f64)).sum::<f64>()
}

/// Eq. 9: log p(s) = −g ℋ(s) − log Z.
pub fn log_prior(s: State, n: usize, g: f64) -> f64 {
    -g * energy(s, n) - log(partition(n, g))
}

// ---------------------------------------------------------------------------------------------
// The likelihood p(x | s)

/// Eq. 5: the field hⱼ(s) = aⱼ + Σᵢ sᵢ wᵢⱼ.
pub fn field(j: usize, s: State, theta: &Theta) -> f64 {
    (0..theta.n()).filter(|&i| has(s, i)).fold(theta.a[j], |h, i| h + theta.w[i][j])
}

/// Eq. 5 for one cell: p(xⱼ = 1 | s) = σ(hⱼ(s)).
pub fn cell_probability(j: usize, s: State, theta: &Theta) -> f64 {
    sigmoid(field(j, s, theta))
}

/// Eq. 5: log p(x | s) = Σⱼ [xⱼ hⱼ − log(1 + e^hⱼ)], over the observed cells.
pub fn log_likelihood(x: &[Option<f64>], s: State, theta: &Theta) -> f64 {
    observed(x).map(|(j, x_j)| x_j * field(j, s, theta) - softplus(field(j, s, theta))).sum()
}

/// Eq. 4: log p(x, s) = log p(x | s) + log p(s).
pub fn log_joint(x: &[Option<f64>], s: State, theta: &Theta, g: f64) -> f64 {
    log_likelihood(x, s, theta) + log_prior(s, theta.n(), g)
}

/// Eq. 2: log p(x) = log Σₛ p(x, s).
pub fn log_marginal(x: &[Option<f64>], theta: &Theta, g: f64) -> f64 {
    log_sum_exp(all_states(theta.n()).map(|s| log_joint(x, s, theta, g)))
}

/// Eq. 16: the mean of log p(x) over the data. Eq. 1 is N times this.
pub fn mean_log_marginal(data: &[Row], theta: &Theta, g: f64) -> f64 {
    data.iter().map(|x| log_marginal(x, theta, g)).sum::<f64>() / data.len() as f64
}

/// Eq. 18: with no features, the best bias is the log-odds of the column's mean.
pub fn featureless_bias(mean: f64) -> f64 {
    logit(mean)
}

// ---------------------------------------------------------------------------------------------
// The E-step: improve Q, with θ fixed

/// The entropy H\[Q\] = −Σₛ Q(s) log Q(s) in eq. 20.
pub fn entropy(q: &[(State, f64)]) -> f64 {
    q.iter().filter(|&&(_, q_s)| q_s > 0.0).map(|&(_, q_s)| -q_s * log(q_s)).sum()
}

/// Eq. 20: F(Q, θ) = Σₛ Q(s) log p(x, s) + H\[Q\], which EM maximises. It is a lower bound on log p(x),
/// known as the evidence lower bound or the (negative) variational free energy.
pub fn free_energy(x: &[Option<f64>], q: &[(State, f64)], theta: &Theta, g: f64) -> f64 {
    q.iter().map(|&(s, q_s)| q_s * log_joint(x, s, theta, g)).sum::<f64>() + entropy(q)
}

/// Eq. 21: the divergence KL(Q ‖ p) = Σₛ Q(s) log(Q(s) / p(s)). With p the posterior, it is log p(x) − F.
pub fn divergence(q: &[(State, f64)], log_p: impl Fn(State) -> f64) -> f64 {
    q.iter().filter(|&&(_, q_s)| q_s > 0.0).map(|&(s, q_s)| q_s * (log(q_s) - log_p(s))).sum()
}

/// The soft E-step: the posterior p(s | x) = p(x, s) / p(x), the Q at which eq. 21 leaves no gap.
pub fn posterior(x: &[Option<f64>], theta: &Theta, g: f64) -> Distribution {
    let log_p_x = log_marginal(x, theta, g);
    all_states(theta.n()).map(|s| (s, exp(log_joint(x, s, theta, g) - log_p_x))).collect()
}

/// The posterior mean of one hidden bit: p(sᵢ = 1 | x) = Σₛ sᵢ p(s | x).
pub fn posterior_mean(i: usize, x: &[Option<f64>], theta: &Theta, g: f64) -> f64 {
    posterior(x, theta, g).iter().filter(|&&(s, _)| has(s, i)).map(|&(_, p_s)| p_s).sum()
}

/// The guess for a missing cell (ours): the posterior predictive p(xⱼ = 1 | x) = Σₛ p(xⱼ = 1 | s) p(s | x).
pub fn predictive(j: usize, x: &[Option<f64>], theta: &Theta, g: f64) -> f64 {
    posterior(x, theta, g).iter().map(|&(s, p_s)| p_s * cell_probability(j, s, theta)).sum()
}

/// Eq. 22, the hard E-step: Q puts all its weight on the state s(x) that best explains the row.
pub fn best_state(x: &[Option<f64>], theta: &Theta, g: f64) -> State {
    argmax(all_states(theta.n()), |s| log_joint(x, s, theta, g)).unwrap_or(0)
}

/// A climb gives up once this many flips have found nothing better, or have lost this many nats.
pub const MAX_DETOUR: u32 = 3;
/// See [`MAX_DETOUR`].
pub const MAX_SETBACK: f64 = 6.0;

/// A cheaper hard E-step (ours, after Kernighan and Lin). Flip the best bit, even at a loss, and never
/// straight back. A few such flips can lead to a better state that no single flip reaches, as when
/// one feature takes over from another.
pub fn climb(x: &[Option<f64>], s: State, theta: &Theta, g: f64) -> State {
    let score = |s| log_joint(x, s, theta, g);
    let mut walker = s;
    for _ in 0..MAX_DETOUR {
        let unflipped = (0..theta.n()).filter(|&i| has(walker, i) == has(s, i));
        walker = argmax(unflipped.map(|i| with(walker, i, !has(s, i))), score).unwrap_or(walker);
        if score(walker) > score(s) {
            return climb(x, walker, theta, g);
        }
        if score(walker) < score(s) - MAX_SETBACK {
            break;
        }
    }
    s
}

/// Eq. 23: the mean of log p(x, s) with each row in its own state, which hard EM maximises.
pub fn mean_log_joint(data: &[Row], states: &[State], theta: &Theta, g: f64) -> f64 {
    data.iter().zip(states).map(|(x, &s)| log_joint(x, s, theta, g)).sum::<f64>() / data.len() as f64
}

/// Eq. 25: the share q(s) of the rows in each state.
pub fn clamped_distribution(states: &[State]) -> Distribution {
    let mut rows_in = BTreeMap::new();
    states.iter().for_each(|&s| *rows_in.entry(s).or_insert(0.0) += 1.0);
    rows_in.into_iter().map(|(s, rows)| (s, rows / states.len() as f64)).collect()
}

/// Eq. 24: the prior's term in eq. 23, the mean of log p(s) over the rows, is −H\[q\] − KL(q ‖ p).
pub fn mean_log_prior(states: &[State], n: usize, g: f64) -> f64 {
    let q = clamped_distribution(states);
    -entropy(&q) - divergence(&q, |s| log_prior(s, n, g))
}

// ---------------------------------------------------------------------------------------------
// The M-step: improve θ, with Q fixed. Each column is a logistic regression of its own.

/// The vector v(s) = (1, s₀, s₁, …), with which the field is hⱼ(s) = θⱼ · v(s).
pub fn inputs(s: State, n: usize) -> Vec<f64> {
    [1.0].into_iter().chain((0..n).map(|i| f64::from(has(s, i)))).collect()
}

/// All that the M-step needs to know about one column. The sums run over the rows in which the
/// column is observed.
#[derive(Clone, Debug, PartialEq)]
pub struct Statistics {
    /// Σ xⱼ E\[v(s)\]: how often the cell is on, in all and then together with each feature.
    pub ones: Vec<f64>,
    /// Nₛ = Σ Q(s): the expected number of rows in each state.
    pub rows_in: BTreeMap<State, f64>,
}

/// The sufficient statistics of column j, given one Q for each row.
pub fn statistics(j: usize, data: &[Row], qs: &[Distribution], n: usize) -> Statistics {
    let mut sums = Statistics { ones: vec![0.0; n + 1], rows_in: BTreeMap::new() };
    for (x, q) in data.iter().zip(qs) {
        let Some(x_j) = x[j] else { continue };
        for &(s, q_s) in q {
            *sums.rows_in.entry(s).or_insert(0.0) += q_s;
            sums.ones.iter_mut().zip(inputs(s, n)).for_each(|(sum, v_k)| *sum += q_s * x_j * v_k);
        }
    }
    sums
}

/// Column j's part of eq. 20, summed over the rows: Σ E\[log p(xⱼ | s)\].
pub fn expected_log_likelihood(j: usize, sums: &Statistics, theta: &Theta) -> f64 {
    let x_times_h: f64 = sums.ones.iter().zip(theta.column(j)).map(|(ones, theta_k)| ones * theta_k).sum();
    x_times_h - sums.rows_in.iter().map(|(&s, n_s)| n_s * softplus(field(j, s, theta))).sum::<f64>()
}

/// The log of a Gaussian prior on column j's parameters (ours), −ridge |θⱼ|² / 2. Without it, a
/// constant column would send its parameters to infinity.
pub fn ridge_term(j: usize, theta: &Theta, ridge: f64) -> f64 {
    -ridge / 2.0 * theta.column(j).iter().map(|theta_k| theta_k * theta_k).sum::<f64>()
}

/// The gradient along θⱼ: the observed counts of ones minus the expected counts, and the ridge. When Q is
/// the posterior, this is N times eq. 39 for the bias and eq. 40 for the weights.
///
/// For a new feature, the paper's eq. 41 and eq. 42 replace E\[sₙ | x\] by E\[sₙ\]. That holds only for the
/// first two features, since later ones depend on those before. Eq. 40 holds for all.
pub fn gradient(j: usize, sums: &Statistics, theta: &Theta, ridge: f64) -> Vec<f64> {
    let expected = |k: usize| -> f64 {
        sums.rows_in
            .iter()
            .map(|(&s, n_s)| n_s * inputs(s, theta.n())[k] * cell_probability(j, s, theta))
            .sum()
    };
    let theta_j = theta.column(j);
    (0..=theta.n()).map(|k| sums.ones[k] - expected(k) - ridge * theta_j[k]).collect()
}

/// Minus the second derivative along entries k and l of θⱼ: Σₛ Nₛ p (1 − p) vₖ vₗ, with the ridge.
pub fn curvature(j: usize, (k, l): (usize, usize), sums: &Statistics, theta: &Theta, ridge: f64) -> f64 {
    let of_state = |(&s, n_s): (&State, &f64)| {
        let (p, v) = (cell_probability(j, s, theta), inputs(s, theta.n()));
        n_s * p * (1.0 - p) * v[k] * v[l]
    };
    sums.rows_in.iter().map(of_state).sum::<f64>() + if k == l { ridge } else { 0.0 }
}

/// Newton's step for θⱼ (ours; the paper climbs the gradient): the solution of curvature · step = gradient.
/// There is none if the curvature is singular, which a positive ridge prevents.
pub fn newton_step(j: usize, sums: &Statistics, theta: &Theta, ridge: f64) -> Option<Vec<f64>> {
    let lower_triangle = (0..=theta.n()).flat_map(|k| (0..=k).map(move |l| (k, l)));
    let mut matrix: Vec<f64> = lower_triangle.map(|pair| curvature(j, pair, sums, theta, ridge)).collect();
    let mut step = gradient(j, sums, theta, ridge);
    solve_positive_definite(&mut matrix, &mut step).then_some(step)
}

// ---------------------------------------------------------------------------------------------
// Monte Carlo EM (ours; section 2.3 only names it). Q is one sample of each row's posterior.

/// The prior of a sigmoid belief network, in which bit i is on with its own rate rᵢ.
pub fn log_bernoulli_prior(s: State, rates: &[f64]) -> f64 {
    rates.iter().enumerate().map(|(i, &r_i)| log(if has(s, i) { r_i } else { 1.0 - r_i })).sum()
}

/// The full conditional p(sᵢ = 1 | the other bits), given the log of any multiple of p(s). With log p(x, s)
/// for that, it is the posterior's, and p(x) is never needed.
pub fn conditional(i: usize, s: State, log_p: impl Fn(State) -> f64) -> f64 {
    sigmoid(log_p(with(s, i, true)) - log_p(with(s, i, false)))
}

/// A gradient along θⱼ, turned into that of the same model written as hⱼ = bⱼ + Σᵢ (sᵢ − E\[sᵢ\]) wᵢⱼ. A
/// step in a weight then leaves the mean field alone, so the weights do not fight with the bias.
pub fn centred(gradient: &[f64], means: &[f64]) -> Vec<f64> {
    let of_weights = gradient[1..].iter().zip(means).map(|(slope, mean)| slope - mean * gradient[0]);
    [gradient[0]].into_iter().chain(of_weights).collect()
}

/// A mean gradient much smaller than this moves its parameter only slowly.
pub const LEAST_GRADIENT: f64 = 1e-3;

/// RMSprop: a slope as a multiple of its usual size. `square` is the running mean of its square, in which
/// this one gets some `weight`.
pub fn scaled_slope(slope: f64, square: &mut f64, weight: f64) -> f64 {
    *square += weight * (slope * slope + LEAST_GRADIENT * LEAST_GRADIENT - *square);
    slope / square.sqrt()
}

/// MacKay's estimate of the ridge that the data supports: the number of weights that the data determines,
/// Σ c / (c + ridge) over the log-likelihood's curvature c along each, divided by Σ w².
pub fn evidence_ridge(squared_weights: f64, curvatures: impl Iterator<Item = f64>, ridge: f64) -> f64 {
    curvatures.map(|c| c / (c + ridge)).sum::<f64>() / squared_weights
}

// ---------------------------------------------------------------------------------------------
// Growing a model, and joining two

/// Section 2.3: the share of rows, ξⁿ / Z, on which feature n + 1 is first switched on. We read Z
/// as that of the machine with n + 1 features.
pub fn new_feature_share(n: usize, g: f64) -> f64 {
    libm::pow(2.0 * exp(-g), n as f64) / partition(n + 1, g)
}

/// The errors xⱼ − p(xⱼ = 1 | s) of one row, with 0 for a missing cell. Our growth rule starts a new feature
/// along their first principal direction.
pub fn residual(x: &[Option<f64>], s: State, theta: &Theta) -> Vec<f64> {
    (0..x.len()).map(|j| x[j].map_or(0.0, |x_j| x_j - cell_probability(j, s, theta))).collect()
}

/// Eq. 27: the mean of p(xⱼ = 1 | s, θ) over some states. The paper takes the states of one digit's rows from
/// a model of MNIST, and θ from a model of other data.
pub fn expected_cell(j: usize, states: &[State], theta: &Theta) -> f64 {
    states.iter().map(|&s| cell_probability(j, s, theta)).sum::<f64>() / states.len() as f64
}

/// Eq. 28, divided by p(x): p(zⱼ = 1 | x) = Σₛ p(zⱼ = 1 | s, θ′) p(s | x, θ), for two models with one prior.
pub fn translated_cell(j: usize, x: &[Option<f64>], theta: &Theta, other: &Theta, g: f64) -> f64 {
    posterior(x, theta, g).iter().map(|&(s, p_s)| p_s * cell_probability(j, s, other)).sum()
}
