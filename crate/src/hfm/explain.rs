//! The HFM's formulas, term by term.

use super::prior::energy;
use super::state::{Groups, State, active, has, level};
use super::{Hfm, Parameters};
use crate::Result;
use crate::explain::{Explanation, Form, Part, Quantity, Sum, Term, Variable};

impl Parameters {
    fn field(&self, state: State, column: usize) -> f64 {
        active(state).fold(self.bias()[column].into(), |field, feature| {
            field + f64::from(self.feature(feature)[column])
        })
    }

    /// p(x = 1 | s), which the RBM shares.
    pub(crate) fn explain_cell(&self, state: State, column: usize) -> Sum {
        let of_feature = |feature| {
            Term::product(Part::Feature { feature }, has(state, feature), self.feature(feature)[column])
        };
        let bias = Term::product(Part::Bias, 1, self.bias()[column]);
        Sum::new(Quantity::LogOdds, [bias].into_iter().chain((0..self.features()).map(of_feature)))
    }
}

impl Hfm {
    /// A variable's formula at the rows' present states or, under soft EM, their most likely ones.
    pub fn explain(&self, variable: Variable) -> Result<Explanation> {
        let (data, parameters) = (self.data(), self.parameters());
        variable.check(data.rows(), parameters.features(), data.columns())?;
        let (value, sum) = match variable {
            Variable::Cell { row, column } => {
                (data.cell(row, column), parameters.explain_cell(self.states()[row], column))
            }
            Variable::Bit { row, feature } => {
                (Some(has(self.states()[row], feature).into()), self.explain_bit(row, feature))
            }
            Variable::Weight { feature, column } => {
                (Some(parameters.feature(feature)[column]), self.explain_weight(feature, column))
            }
        };
        Ok(Explanation { value: value.map(f64::from), sums: vec![sum] })
    }

    fn explain_bit(&self, row: usize, feature: usize) -> Sum {
        let (on, off) = (self.states()[row] | 1 << feature, self.states()[row] & !(1 << feature));
        let mut terms =
            vec![Term::product(Part::Prior, energy(level(off)) - energy(level(on)), self.settings().g)];
        for column in 0..self.data().columns() {
            let Some(x) = self.data().cell(row, column).map(f64::from) else { continue };
            let [on, off] = [on, off].map(|state| self.parameters().field(state, column));
            let shares = [(true, x), (false, 1.0 - x)].into_iter().filter(|&(_, share)| share > 0.0);
            terms.extend(
                shares.map(|(lit, share)| Term::evidence(Part::Cell { column, lit }, share, lit, on, off)),
            );
        }
        Sum::new(Quantity::LogOdds, terms)
    }

    fn explain_weight(&self, feature: usize, column: usize) -> Sum {
        let (parameters, rows) = (self.parameters(), self.states().iter().enumerate());
        let users = rows.filter(|&(_, &state)| has(state, feature));
        let (states, cells): (Vec<State>, Vec<f64>) = users
            .filter_map(|(row, &state)| Some((state, f64::from(self.data().cell(row, column)?))))
            .unzip();
        let expected = |(state, rows): (State, f64)| {
            Term::new(
                Part::State { features: active(state).collect() },
                Form::Chance,
                -rows,
                [parameters.field(state, column), 0.0],
            )
        };
        let first = [
            Term::product(Part::Observed, 1, cells.iter().sum::<f64>()),
            Term::product(Part::Ridge, -self.settings().ridge, parameters.feature(feature)[column]),
        ];
        Sum::new(
            Quantity::Slope,
            first
                .into_iter()
                .chain(Groups::new(&states, parameters.features()).distinct.into_iter().map(expected)),
        )
    }
}
