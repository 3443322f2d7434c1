//! The E-step for a whole table. It gives the textbook's numbers, but takes each logarithm once for all
//! rows, and visits only the cells that are not zero.

use super::equations::{Statistics, Theta};
use super::settings::Method;
use crate::data::Dataset;
use crate::numerics::bits::ones;
use crate::numerics::math::{argmax, exp, log, logit};
use crate::numerics::pacing;

/// A class this many nats below a row's best gets no share of the row.
const NEGLIGIBLE: f64 = 40.0;

/// What one E-step adds up to.
#[derive(Clone, Debug)]
pub struct Expectations {
    pub sums: Statistics,
    /// The entropy of q, summed over the rows.
    pub entropy: f64,
    /// log p(x), summed over the rows.
    pub log_marginal: f64,
    /// log p(x, k) in each row's best class, summed over the rows.
    pub log_joint: f64,
    /// Each row's best class.
    pub best: Vec<u8>,
}

/// One row's posterior.
pub struct Posterior<'a> {
    pub responsibilities: &'a [f64],
    pub best: usize,
    /// log p(x, k) in the best class, and log p(x).
    pub log_joint: f64,
    pub log_marginal: f64,
    pub entropy: f64,
}

fn add_scaled(sums: &mut [f64], factor: f64, values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

/// About how many operations one row takes in an E-step.
pub fn row_work(data: &Dataset, classes: usize) -> usize {
    (classes + 8) * (data.columns() + 30)
}

/// Calls `visit(row, posterior)` for each row.
///
/// log p(x, k) = log p(a row of zeros, k) + Σᵢ xᵢ logit μₖᵢ − Σ over missing i of log(1 − μₖᵢ).
/// An option that was not chosen adds nothing, as in `equations::answers_only`.
pub async fn for_each_posterior(data: &Dataset, theta: &Theta, mut visit: impl FnMut(usize, Posterior)) {
    let classes = theta.pi.len();
    let (mut log_odds, mut log_dark) = (Vec::new(), Vec::new());
    pacing::for_each(0..data.columns(), 100 * classes, |i| {
        let is_option = data.question_of(i).is_some();
        log_odds.extend(theta.mu.iter().map(|mu_k| if is_option { log(mu_k[i]) } else { logit(mu_k[i]) }));
        log_dark.extend(theta.mu.iter().map(|mu_k| if is_option { 0.0 } else { libm::log1p(-mu_k[i]) }));
    })
    .await;
    let mut of_zeros: Vec<f64> = theta.pi.iter().map(|&pi_k| log(pi_k)).collect();
    log_dark.chunks(classes).for_each(|column| add_scaled(&mut of_zeros, 1.0, column));

    let mut scores = of_zeros.clone();
    pacing::for_each(0..data.rows(), row_work(data, classes), |row| {
        scores.copy_from_slice(&of_zeros);
        data.for_each_nonzero(row, |i, x| add_scaled(&mut scores, x.into(), &log_odds[i * classes..]));
        ones(data.missing_in(row)).for_each(|i| add_scaled(&mut scores, -1.0, &log_dark[i * classes..]));

        let best = argmax(0..classes, |k| scores[k]).unwrap_or(0);
        let (log_joint, mut mass, mut mean_gap) = (scores[best], 0.0, 0.0);
        for score in &mut scores {
            let gap = log_joint - *score;
            *score = if gap < NEGLIGIBLE { exp(-gap) } else { 0.0 };
            (mass, mean_gap) = (mass + *score, mean_gap + *score * gap);
        }
        scores.iter_mut().for_each(|weight| *weight /= mass);
        let (log_marginal, entropy) = (log_joint + log(mass), log(mass) + mean_gap / mass);
        visit(row, Posterior { responsibilities: &scores, best, log_joint, log_marginal, entropy });
    })
    .await
}

/// `equations::statistics`, with each row's q from `equations::responsibilities` or `equations::best_class`.
pub async fn e_step(data: &Dataset, theta: &Theta, method: Method) -> Expectations {
    let (classes, columns) = (theta.pi.len(), data.columns());
    // These two are columns × classes.
    let (mut lit, mut absent) = (vec![0.0; columns * classes], vec![0.0; columns * classes]);
    let (mut rows, mut best) = (vec![0.0; classes], Vec::with_capacity(data.rows()));
    let (mut entropy, mut log_marginal, mut log_joint) = (0.0, 0.0, 0.0);
    for_each_posterior(data, theta, |row, posterior| {
        // A hard q has one entry that is not zero, so the others are skipped.
        let (first, q) = match method {
            Method::Soft => (0, posterior.responsibilities),
            Method::Hard => (posterior.best, &[1.0][..]),
        };
        add_scaled(&mut rows[first..], 1.0, q);
        data.for_each_nonzero(row, |i, x| add_scaled(&mut lit[i * classes + first..], x.into(), q));
        ones(data.missing_in(row)).for_each(|i| add_scaled(&mut absent[i * classes + first..], 1.0, q));
        entropy += if method == Method::Soft { posterior.entropy } else { 0.0 };
        (log_marginal, log_joint) = (log_marginal + posterior.log_marginal, log_joint + posterior.log_joint);
        best.push(posterior.best as u8);
    })
    .await;
    let by_class = |cell: &dyn Fn(usize, usize) -> f64| {
        (0..classes).map(|k| (0..columns).map(|i| cell(k, i * classes + k)).collect()).collect()
    };
    let seen = |k: usize, at: usize| match data.question_of(at / classes) {
        Some(_) => lit[at],
        None => (rows[k] - absent[at]).max(lit[at]),
    };
    let (ones, seen) = (by_class(&|_, at| lit[at]), by_class(&seen));
    Expectations { sums: Statistics { rows, ones, seen }, entropy, log_marginal, log_joint, best }
}
