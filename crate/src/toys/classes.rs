//! A Bernoulli mixture of a few rows, with any shares and any pictures for its classes.

use super::support::{check_count, check_length, check_numbers, problem, report};
use crate::Result;
use crate::mixture::equations::{self, Row, Theta};
use crate::mixture::textbook;

/// A probability is kept this far from 0 and 1, so that its logarithm is finite.
const MARGIN: f64 = 1e-9;

problem! {
    /// Some rows, and a guess at everything that is hidden.
    pub struct Classes {
        /// Up to 500 rows of up to 200 cells, each from 0 to 1.
        pub rows: Vec<Vec<f64>>,
        /// The prior chance of each of up to 10 classes.
        pub pi: Vec<f64>,
        /// Each class's chance of a 1 in each column.
        pub mu: Vec<Vec<f64>>,
        /// Each row's share in each class.
        pub q: Vec<Vec<f64>>,
        /// The pseudo-count of the M-step, from 0 to 10.
        pub alpha: f64,
    }
}

report! {
    /// Both steps of EM, from one guess.
    pub struct ClassesFit {
        /// Each row's responsibilities p(k | x).
        pub responsibilities: Vec<Vec<f64>>,
        /// Each row's log p(x).
        pub log_marginals: Vec<f64>,
        /// Each row's lower bound, under its shares.
        pub bounds: Vec<f64>,
        /// The π that an M-step gives for those shares.
        pub best_pi: Vec<f64>,
        /// And the μ.
        pub best_mu: Vec<Vec<f64>>,
    }
}

impl Classes {
    fn check(&self) -> Result<()> {
        check_count("The number of rows", self.rows.len(), 1, 500)?;
        check_count("The number of columns", self.rows[0].len(), 1, 200)?;
        check_count("The number of classes", self.pi.len(), 1, 10)?;
        check_length("lists in mu", self.mu.len(), self.pi.len())?;
        check_length("lists in q", self.q.len(), self.rows.len())?;
        check_numbers("pi", &self.pi, MARGIN, 1.0)?;
        check_numbers("alpha", &[self.alpha], 0.0, 10.0)?;
        for (x, q) in self.rows.iter().zip(&self.q) {
            check_length("cells in a row", x.len(), self.rows[0].len())?;
            check_numbers("A cell", x, 0.0, 1.0)?;
            check_length("shares in a row", q.len(), self.pi.len())?;
            check_numbers("A share", q, 0.0, 1.0)?;
        }
        for (k, mu_k) in self.mu.iter().enumerate() {
            check_length("chances in a class", mu_k.len(), self.rows[0].len())?;
            check_numbers("mu", mu_k, MARGIN, 1.0 - MARGIN)?;
            let count = self.alpha + self.q.iter().map(|q| q[k]).sum::<f64>();
            check_numbers("A class's total share, with alpha,", &[count], MARGIN, 510.0)?;
        }
        Ok(())
    }
}

/// The E-step, the M-step and the lower bound of a mixture.
pub fn classes(problem: &Classes) -> Result<ClassesFit> {
    problem.check()?;
    let data: Vec<Row> = problem.rows.iter().map(|x| x.iter().copied().map(Some).collect()).collect();
    let theta = Theta { pi: problem.pi.clone(), mu: problem.mu.clone() };
    let best = textbook::m_step(&data, &problem.q, problem.alpha);
    Ok(ClassesFit {
        responsibilities: textbook::e_step(&data, &theta),
        log_marginals: data.iter().map(|x| equations::log_marginal(x, &theta)).collect(),
        bounds: data.iter().zip(&problem.q).map(|(x, q)| equations::lower_bound(x, q, &theta)).collect(),
        best_pi: best.pi,
        best_mu: best.mu,
    })
}
