//! EM as on a blackboard: plain loops over the [`equations`](super::equations).
//!
//! [`Mixture`](super::Mixture) takes the same steps one at a time, and a test holds it to these.
//!
//! ```
//! use hidden_bits::mixture::equations::{Row, Theta, mean_log_marginal};
//! use hidden_bits::mixture::textbook::em;
//!
//! let data: Vec<Row> = [[1.0, 1.0], [1.0, 1.0], [0.0, 0.0]].iter().map(|x| x.map(Some).into()).collect();
//! let start = Theta { pi: vec![0.5, 0.5], mu: vec![vec![0.6, 0.6], vec![0.4, 0.4]] };
//! let after = |rounds| mean_log_marginal(&data, &em(&data, start.clone(), 0.0, rounds));
//! assert!(after(0) < after(1) && after(1) < after(2));
//! ```

use super::equations::*;
use std::ops::Range;

/// EM: each round raises the lower bound in q, and then in θ.
pub fn em(data: &[Row], mut theta: Theta, alpha: f64, rounds: usize) -> Theta {
    for _ in 0..rounds {
        let qs = e_step(data, &theta);
        theta = m_step(data, &qs, alpha);
    }
    theta
}

/// Hard EM: the same loop, but each row is given wholly to one class.
pub fn hard_em(data: &[Row], mut theta: Theta, alpha: f64, rounds: usize) -> Theta {
    for _ in 0..rounds {
        let qs = hard_e_step(data, &theta);
        theta = m_step(data, &qs, alpha);
    }
    theta
}

/// Latent class analysis: the same loop, where some columns are the options of questions.
pub fn latent_class_em(
    data: &[Row],
    questions: &[Range<usize>],
    mut theta: Theta,
    alpha: f64,
    rounds: usize,
) -> Theta {
    let data: Vec<Row> = data.iter().map(|x| answers_only(x, questions)).collect();
    for _ in 0..rounds {
        let sums = statistics(&data, &e_step(&data, &theta));
        theta = maximise_questions(maximise(&sums, alpha), &sums, questions, alpha);
    }
    theta
}

/// The E-step: each row's q becomes its posterior over the classes.
pub fn e_step(data: &[Row], theta: &Theta) -> Vec<Vec<f64>> {
    data.iter().map(|x| responsibilities(x, theta)).collect()
}

/// The hard E-step: each row's q is 1 for its most probable class, and 0 for the others.
pub fn hard_e_step(data: &[Row], theta: &Theta) -> Vec<Vec<f64>> {
    let only = |best: usize| theta.classes().map(|k| f64::from(k == best)).collect();
    data.iter().map(|x| only(best_class(x, theta))).collect()
}

/// The M-step: count, with each row weighted by its q, and take the θ that fits those counts best.
pub fn m_step(data: &[Row], qs: &[Vec<f64>], alpha: f64) -> Theta {
    maximise(&statistics(data, qs), alpha)
}
