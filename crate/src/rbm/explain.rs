//! The RBM's formulas, term by term.

use super::Rbm;
use super::gibbs::Gibbs;
use super::network::{Particles, for_each_lit};
use crate::Result;
use crate::explain::{Explanation, Part, Quantity, Sum, Term, Variable};
use crate::simd;

impl Rbm {
    /// A variable's formula. A cell is explained at its row's most likely hidden state.
    pub fn explain(&self, variable: Variable) -> Result<Explanation> {
        let down = self.parameters();
        variable.check(self.data.rows(), down.features(), down.columns())?;
        let (value, sum) = match variable {
            Variable::Cell { row, column } => {
                let state = self.clamped_states(&self.data.slice(row..row + 1)?)?[0];
                (self.data.cell(row, column), down.explain_cell(state, column))
            }
            Variable::Bit { row, feature } => {
                let visible = Gibbs::new(&self.network).mean_field(&self.data, row);
                let mut terms = vec![Term::product(Part::Bias, 1, self.hidden_bias()[feature])];
                for_each_lit(&visible, |column| {
                    terms.push(Term::product(
                        Part::Cell { column, lit: true },
                        simd::scalars(&visible)[column],
                        down.feature(feature)[column],
                    ))
                });
                (Some(self.latents(row..row + 1)?[feature]), Sum::new(Quantity::LogOdds, terms))
            }
            Variable::Weight { feature, column } => {
                let terms = |particles: &Particles, own: bool| {
                    let rate =
                        if own { -1.0 } else { 1.0 } * self.settings.learning_rate / particles.len() as f64;
                    let term = |(index, (visible, hidden)): (usize, &(Vec<_>, Vec<f32>))| {
                        let factor = rate * f64::from(simd::scalars(visible)[column]);
                        Some(Term::product(
                            Part::Particle { index, own },
                            factor,
                            *hidden.get(feature).filter(|_| factor != 0.0)?,
                        ))
                    };
                    particles.iter().enumerate().filter_map(term).collect::<Vec<_>>()
                };
                let both = [terms(&self.positive, false), terms(&self.negative, true)].concat();
                (Some(down.feature(feature)[column]), Sum::new(Quantity::Update, both))
            }
        };
        Ok(Explanation { value: value.map(f64::from), sums: vec![sum] })
    }
}
