//! The HFM's equations, term by term.

use super::em::Hfm;
use super::equations::{self, Distribution, Row, State, Theta, has, with};
use super::prior::StatePrior;
use crate::Result;
use crate::model::Parameters;
use crate::model::explain::{Explanation, Form, Part, Quantity, Sum, Term, Variable, logistic_cell};
use crate::numerics::state::active;

impl From<&Parameters> for Theta {
    fn from(parameters: &Parameters) -> Self {
        let (a, w) = parameters.to_scalars();
        Self { a, w }
    }
}

impl Hfm {
    /// A variable's formula at the rows' present states or, under soft EM, their most likely ones.
    pub fn explain(&self, variable: Variable) -> Result<Explanation> {
        let (data, states, theta) = (&self.data, &self.best().states, Theta::from(&self.best().parameters));
        variable.check(data.rows(), theta.n(), data.columns())?;
        let (value, sum) = match variable {
            Variable::Cell { row, column: j } => {
                (data.row(row)[j], logistic_cell(theta.a[j], theta.w.iter().map(|w_i| w_i[j]), states[row]))
            }
            Variable::Bit { row, feature: i } => (
                Some(has(states[row], i).into()),
                bit_log_odds(i, &data.row(row), states[row], &theta, self.batch(data).prior),
            ),
            Variable::Weight { feature: i, column: j } => {
                // Only the one column is copied, since the table may be large.
                let cells: Vec<Row> =
                    (0..data.rows()).map(|row| vec![data.cell(row, j).map(f64::from)]).collect();
                let qs: Vec<Distribution> = states.iter().map(|&s| vec![(s, 1.0)]).collect();
                let sums = equations::statistics(0, &cells, &qs, theta.n());
                (Some(theta.w[i][j]), weight_gradient((i, j), &sums, &theta, self.ridges()[i]))
            }
        };
        Ok(Explanation { value, sums: vec![sum] })
    }
}

/// The terms of [`equations::log_joint`] with bit i on, less those with it off.
fn bit_log_odds(i: usize, x: &[Option<f64>], s: State, theta: &Theta, prior: StatePrior) -> Sum {
    let (on, off) = (with(s, i, true), with(s, i, false));
    let energy_saved = equations::energy(off, theta.n()) - equations::energy(on, theta.n());
    let mut terms = vec![match prior.is_learned() {
        true => Term::new(Part::Prior, Form::LogOdds, 1.0, [prior.means()[i], 0.0]),
        false => Term::product(Part::Prior, energy_saved, prior.g()),
    }];
    for (j, x_j) in equations::observed(x) {
        let [on, off] = [on, off].map(|s| equations::field(j, s, theta));
        // A fractional cell counts as partly lit and partly dark.
        let shares = [(true, x_j), (false, 1.0 - x_j)].into_iter().filter(|&(_, share)| share > 0.0);
        terms.extend(
            shares.map(|(lit, share)| Term::evidence(Part::Cell { column: j, lit }, share, lit, on, off)),
        );
    }
    Sum::new(Quantity::LogOdds, terms)
}

/// The terms of [`equations::gradient`] along the weight wᵢⱼ.
fn weight_gradient((i, j): (usize, usize), sums: &equations::Statistics, theta: &Theta, ridge: f64) -> Sum {
    let mut terms = vec![
        Term::product(Part::Observed, 1, sums.ones[i + 1]),
        Term::product(Part::Ridge, -ridge, theta.w[i][j]),
    ];
    for (&s, rows) in sums.rows_in.iter().filter(|&(&s, _)| has(s, i)) {
        let part = Part::State { features: active(s).collect() };
        terms.push(Term::new(part, Form::Chance, -rows, [equations::field(j, s, theta), 0.0]));
    }
    Sum::new(Quantity::Slope, terms)
}
