//! The Bernoulli mixture as a textbook: one short function for each equation.
//!
//! The numbers and the symbols are those of Bishop, *Pattern Recognition and Machine Learning* (2006),
//! sections 9.3.3 and 9.4. The model is also known as latent class analysis.
//!
//! | Symbol | Meaning |
//! | --- | --- |
//! | `x` | One row of D cells. Cell i lies in [0, 1], or is `None` if it is missing. |
//! | `k` | One of the K classes. Each row belongs to exactly one, and nobody says which. |
//! | `theta` | The parameters θ: the share πₖ of each class, and its probability μₖᵢ of a 1 in each column |
//! | `q` | A distribution over one row's class. The posterior's q(k) is called the responsibility γₖ. |
//! | `question` | The columns of a question with several options, of which a row chooses one |
//! | `alpha` | A pseudo-count (ours), which keeps every probability off 0 and 1 |

use crate::numerics::math::{argmax, exp, log, log_sum_exp};
use std::ops::Range;

/// The cells of one row.
pub type Row = Vec<Option<f64>>;

/// The parameters θ.
#[derive(Clone, Debug, PartialEq)]
pub struct Theta {
    /// The share `pi[k]` of the rows that come from class k.
    pub pi: Vec<f64>,
    /// The probability `mu[k][i]` that a row of class k has a 1 in column i.
    pub mu: Vec<Vec<f64>>,
}

impl Theta {
    /// The classes, 0 to K − 1.
    pub fn classes(&self) -> std::ops::Range<usize> {
        0..self.pi.len()
    }
}

/// The cells that are not missing, as pairs (i, xᵢ).
pub fn observed(x: &[Option<f64>]) -> impl Iterator<Item = (usize, f64)> {
    x.iter().enumerate().filter_map(|(i, x_i)| Some((i, (*x_i)?)))
}

// ---------------------------------------------------------------------------------------------
// The model

/// Eq. 9.44 for one cell: log p(x | μ) = x log μ + (1 − x) log(1 − μ).
pub fn log_bernoulli(x: f64, mu: f64) -> f64 {
    x * log(mu) + (1.0 - x) * log(1.0 - mu)
}

/// Eq. 9.48: log p(x | k). Within a class the cells are independent, and a missing one drops out.
pub fn log_likelihood(x: &[Option<f64>], k: usize, theta: &Theta) -> f64 {
    observed(x).map(|(i, x_i)| log_bernoulli(x_i, theta.mu[k][i])).sum()
}

/// Eq. 9.54 for one row: log p(x, k) = log πₖ + log p(x | k).
pub fn log_joint(x: &[Option<f64>], k: usize, theta: &Theta) -> f64 {
    log(theta.pi[k]) + log_likelihood(x, k, theta)
}

/// Eq. 9.47: log p(x) = log Σₖ p(x, k).
pub fn log_marginal(x: &[Option<f64>], theta: &Theta) -> f64 {
    log_sum_exp(theta.classes().map(|k| log_joint(x, k, theta)))
}

/// Eq. 9.51, divided by N: the mean of log p(x) over the data.
pub fn mean_log_marginal(data: &[Row], theta: &Theta) -> f64 {
    data.iter().map(|x| log_marginal(x, theta)).sum::<f64>() / data.len() as f64
}

/// Eq. 9.49: the mean of column i over all classes, Σₖ πₖ μₖᵢ.
pub fn mean(i: usize, theta: &Theta) -> f64 {
    theta.classes().map(|k| theta.pi[k] * theta.mu[k][i]).sum()
}

/// The guess for a missing cell: the posterior predictive p(xᵢ = 1 | x) = Σₖ γₖ μₖᵢ.
pub fn predictive(i: usize, x: &[Option<f64>], theta: &Theta) -> f64 {
    responsibilities(x, theta).iter().zip(&theta.mu).map(|(gamma_k, mu_k)| gamma_k * mu_k[i]).sum()
}

// ---------------------------------------------------------------------------------------------
// The E-step: improve q, with θ fixed

/// Eq. 9.71: the lower bound L(q, θ) = Σₖ q(k) log(p(x, k) / q(k)), which EM maximises.
pub fn lower_bound(x: &[Option<f64>], q: &[f64], theta: &Theta) -> f64 {
    theta.classes().filter(|&k| q[k] > 0.0).map(|k| q[k] * (log_joint(x, k, theta) - log(q[k]))).sum()
}

/// Eq. 9.72: KL(q ‖ p) = Σₖ q(k) log(q(k) / p(k)). By eq. 9.70, with p the posterior it is log p(x) − L.
pub fn divergence(q: &[f64], p: &[f64]) -> f64 {
    q.iter().zip(p).filter(|(q_k, _)| **q_k > 0.0).map(|(q_k, p_k)| q_k * log(q_k / p_k)).sum()
}

/// Eq. 9.56, the soft E-step: by Bayes' rule, γₖ = p(x, k) / p(x). With this q, the bound touches log p(x).
pub fn responsibilities(x: &[Option<f64>], theta: &Theta) -> Vec<f64> {
    let log_p_x = log_marginal(x, theta);
    theta.classes().map(|k| exp(log_joint(x, k, theta) - log_p_x)).collect()
}

/// The hard E-step: q puts all its weight on the class that best explains the row.
pub fn best_class(x: &[Option<f64>], theta: &Theta) -> usize {
    argmax(theta.classes(), |k| log_joint(x, k, theta)).unwrap_or(0)
}

// ---------------------------------------------------------------------------------------------
// The M-step: improve θ, with q fixed

/// All that the M-step needs to know. Each row counts towards class k with the weight q(k).
#[derive(Clone, Debug, PartialEq)]
pub struct Statistics {
    /// Nₖ = Σ q(k): the rows of each class.
    pub rows: Vec<f64>,
    /// `ones[k][i]` = Σ q(k) xᵢ: those of them that have a 1 in column i.
    pub ones: Vec<Vec<f64>>,
    /// `seen[k][i]`: those of them in which column i is not missing.
    pub seen: Vec<Vec<f64>>,
}

/// Eq. 9.57 and eq. 9.58: the weighted counts, given one q for each row.
pub fn statistics(data: &[Row], qs: &[Vec<f64>]) -> Statistics {
    let (classes, columns) = (qs[0].len(), data[0].len());
    let zeros = vec![vec![0.0; columns]; classes];
    let mut sums = Statistics { rows: vec![0.0; classes], ones: zeros.clone(), seen: zeros };
    for (x, q) in data.iter().zip(qs) {
        for (k, q_k) in q.iter().enumerate() {
            sums.rows[k] += q_k;
            for (i, x_i) in observed(x) {
                sums.ones[k][i] += q_k * x_i;
                sums.seen[k][i] += q_k;
            }
        }
    }
    sums
}

/// Eq. 9.55: Σ E\[log p(x, k)\] over the rows, which is the part of the lower bound that depends on θ.
pub fn expected_log_joint(sums: &Statistics, theta: &Theta) -> f64 {
    let of_cell = |k: usize, i: usize| {
        let (ones, zeros) = (sums.ones[k][i], sums.seen[k][i] - sums.ones[k][i]);
        ones * log(theta.mu[k][i]) + zeros * log(1.0 - theta.mu[k][i])
    };
    let of_class = |k: usize| {
        sums.rows[k] * log(theta.pi[k]) + (0..theta.mu[k].len()).map(|i| of_cell(k, i)).sum::<f64>()
    };
    theta.classes().map(of_class).sum()
}

/// The log of a Beta prior on each μ, and of a Dirichlet prior on π and on each question's μ (ours), less a constant
/// that makes it 0 at best. It is the log-likelihood of α imagined rows of each class, with each value α times in each column.
pub fn log_prior(theta: &Theta, questions: &[Range<usize>], alpha: f64) -> f64 {
    let dirichlet = |p: &[f64]| alpha * p.iter().map(|p_i| log(p_i * p.len() as f64)).sum::<f64>();
    let of_class = |mu_k: &Vec<f64>| {
        let mut terms: Vec<f64> = mu_k.iter().map(|&mu| dirichlet(&[mu, 1.0 - mu])).collect();
        for question in questions {
            terms[question.clone()].fill(0.0);
            terms[question.start] = dirichlet(&mu_k[question.clone()]);
        }
        terms.iter().sum::<f64>()
    };
    dirichlet(&theta.pi) + theta.mu.iter().map(of_class).sum::<f64>()
}

/// Eq. 9.59: μₖᵢ is the share of ones in class k's cells of column i, pseudo-counts included.
pub fn best_mu((k, i): (usize, usize), sums: &Statistics, alpha: f64) -> f64 {
    (sums.ones[k][i] + alpha) / (sums.seen[k][i] + 2.0 * alpha)
}

/// Eq. 9.60: πₖ = Nₖ / N, pseudo-counts included.
pub fn best_pi(k: usize, sums: &Statistics, alpha: f64) -> f64 {
    (sums.rows[k] + alpha) / sums.rows.iter().map(|n_k| n_k + alpha).sum::<f64>()
}

/// The M-step: the θ at which [`expected_log_joint`] plus [`log_prior`] is highest.
pub fn maximise(sums: &Statistics, alpha: f64) -> Theta {
    let (classes, columns) = (0..sums.rows.len(), 0..sums.ones[0].len());
    Theta {
        pi: classes.clone().map(|k| best_pi(k, sums, alpha)).collect(),
        mu: classes.map(|k| columns.clone().map(|i| best_mu((k, i), sums, alpha)).collect()).collect(),
    }
}

// ---------------------------------------------------------------------------------------------
// Questions with several options, which make it ordinary latent class analysis

/// The categorical likelihood of an answer is the μ of the chosen option. The other options' zeros follow from that
/// choice and add nothing, so this leaves them out, as if they were missing.
pub fn answers_only(x: &[Option<f64>], questions: &[Range<usize>]) -> Row {
    let mut x = x.to_vec();
    for i in questions.iter().cloned().flatten() {
        x[i] = x[i].filter(|&x_i| x_i == 1.0);
    }
    x
}

/// The M-step for questions: an option's μ is its share of the class's answers, pseudo-counts included.
pub fn maximise_questions(
    mut theta: Theta,
    sums: &Statistics,
    questions: &[Range<usize>],
    alpha: f64,
) -> Theta {
    for (mu_k, ones_k) in theta.mu.iter_mut().zip(&sums.ones) {
        for question in questions {
            let answers: f64 = question.clone().map(|i| ones_k[i] + alpha).sum();
            // A question with only one option would otherwise have μ = 1, and log(1 − μ) = −∞.
            question.clone().for_each(|i| mu_k[i] = ((ones_k[i] + alpha) / answers).min(1.0 - f64::EPSILON));
        }
    }
    theta
}
