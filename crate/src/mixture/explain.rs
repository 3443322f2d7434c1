//! The mixture's equations, term by term. A "feature" is a class, and a "weight" is its μ.

use super::em::Mixture;
use super::equations::{self, Row, Theta};
use crate::Result;
use crate::data::Question;
use crate::model::explain::{Explanation, Form, Part, Quantity, Sum, Term, Variable};
use crate::model::guess::{AverageOver, Guess, row_to_guess};
use crate::numerics::math::{argmax, log_sum_exp, logit};

impl Mixture {
    /// The cells of a training row that count in its likelihood.
    fn answers(&self, row: usize) -> Row {
        equations::answers_only(&self.data.row(row), &self.questions())
    }

    /// A variable's formula under the present parameters. A cell is explained in its row's best class.
    pub fn explain(&self, variable: Variable) -> Result<Explanation> {
        let (data, theta) = (&self.data, self.parameters());
        variable.check(data.rows(), theta.pi.len(), data.columns())?;
        let (value, sum) = match variable {
            Variable::Cell { row, column: i } => {
                let (x, term) = (data.row(row), |k| Part::Feature { feature: k });
                let k = equations::best_class(&self.answers(row), theta);
                (
                    x[i],
                    Sum::new(
                        Quantity::LogOdds,
                        [Term::new(term(k), Form::LogOdds, 1.0, [theta.mu[k][i], 0.0])],
                    ),
                )
            }
            Variable::Bit { row, feature: k } => {
                let is_best = usize::from(self.q().best[row]) == k;
                (Some(is_best.into()), class_log_odds(k, &self.answers(row), theta))
            }
            // The slope along logit μ. It is zero where μ is `equations::best_mu`.
            Variable::Weight { feature: k, column: i } => {
                let (sums, mu) = (&self.q().sums, theta.mu[k][i]);
                let (seen, values) = match data.question_of(i).map(Question::columns) {
                    Some(options) => (sums.ones[k][options.clone()].iter().sum(), options.len() as f64),
                    None => (sums.seen[k][i], 2.0),
                };
                let terms = [
                    Term::product(Part::Observed, 1, sums.ones[k][i]),
                    Term::product(Part::State { features: vec![k] }, -seen, mu),
                    Term::product(Part::Prior, self.settings.pseudo_count, 1.0 - values * mu),
                ];
                (Some(mu), Sum::new(Quantity::Slope, terms))
            }
        };
        Ok(Explanation { value, sums: vec![sum] })
    }

    /// The terms of `equations::predictive`, for a missing cell of the training data.
    pub fn explain_guess(&self, row: usize, column: usize) -> Result<Guess> {
        row_to_guess(&self.data, row, column)?;
        let (x, theta) = (self.answers(row), self.parameters());
        let term = |(k, gamma_k): (usize, f64)| (1 << k, gamma_k, theta.mu[k][column]);
        Ok(Guess::new(
            AverageOver::AllStates,
            equations::responsibilities(&x, theta).into_iter().enumerate().map(term),
        ))
    }
}

/// The log-odds of class k, whose σ is its responsibility. The prior and each cell weigh it against its
/// strongest rival, and a last term allows for all the other rivals.
fn class_log_odds(k: usize, x: &[Option<f64>], theta: &Theta) -> Sum {
    let (rivals, log_joint) =
        (theta.classes().filter(|&other| other != k), |k| equations::log_joint(x, k, theta));
    let Some(rival) = argmax(rivals.clone(), log_joint) else {
        return Sum::new(Quantity::Normaliser, [Term::product(Part::Feature { feature: k }, 1, theta.pi[k])]);
    };
    let against = Part::Feature { feature: rival };
    let mut terms = vec![Term::evidence(against, 1.0, true, logit(theta.pi[k]), logit(theta.pi[rival]))];
    for (i, x_i) in equations::observed(x) {
        let [own, others] = [k, rival].map(|class| logit(theta.mu[class][i]));
        // A fractional cell counts as partly lit and partly dark.
        let shares = [(true, x_i), (false, 1.0 - x_i)].into_iter().filter(|&(_, share)| share > 0.0);
        terms.extend(
            shares.map(|(lit, share)| Term::evidence(Part::Cell { column: i, lit }, share, lit, own, others)),
        );
    }
    let features: Vec<usize> = rivals.clone().filter(|&other| other != rival).collect();
    if !features.is_empty() {
        terms.push(Term::product(
            Part::State { features },
            -1,
            log_sum_exp(rivals.map(log_joint)) - log_joint(rival),
        ));
    }
    Sum::new(Quantity::LogOdds, terms)
}
