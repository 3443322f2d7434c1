//! The RBM's equations, term by term.

use super::equations::{self, State, Theta};
use super::fast::{Gibbs, Network, Particles};
use super::training::Rbm;
use crate::Result;
use crate::model::explain::{Explanation, Part, Quantity, Sum, Term, Variable, logistic_cell};
use crate::numerics::simd;

impl From<&Network> for Theta {
    fn from(network: &Network) -> Self {
        let (b, u) = network.layer.to_scalars();
        Self { b, c: network.hidden_bias.iter().map(|&c_i| c_i.into()).collect(), u }
    }
}

impl Rbm {
    /// A variable's formula. A cell is explained at its row's most likely hidden state.
    pub fn explain(&self, variable: Variable) -> Result<Explanation> {
        let theta = Theta::from(&self.network);
        variable.check(self.data.rows(), theta.c.len(), theta.b.len())?;
        // A row, with any missing cells at their mean-field values.
        let completed = |row| -> Vec<f64> {
            let x = Gibbs::new(&self.network).mean_field(&self.data, row);
            simd::scalars(&x)[..theta.b.len()].iter().map(|&x_j| x_j.into()).collect()
        };
        let is_on = |i, x: &[f64]| equations::hidden_probability(i, x, &theta) > 0.5;
        let (value, sum) = match variable {
            // The terms of `equations::visible_field`.
            Variable::Cell { row, column: j } => {
                let x = completed(row);
                let s = (0..theta.c.len()).map(|i| State::from(is_on(i, &x)) << i).sum();
                (self.data.row(row)[j], logistic_cell(theta.b[j], theta.u.iter().map(|u_i| u_i[j]), s))
            }
            // The terms of `equations::hidden_field`.
            Variable::Bit { row, feature: i } => {
                let x = completed(row);
                let lit = x.iter().enumerate().filter(|&(_, &x_j)| x_j > 0.0);
                let cells = lit
                    .map(|(j, &x_j)| Term::product(Part::Cell { column: j, lit: true }, x_j, theta.u[i][j]));
                let terms = [Term::product(Part::Bias, 1, theta.c[i])].into_iter().chain(cells);
                (Some(is_on(i, &x).into()), Sum::new(Quantity::LogOdds, terms))
            }
            // The terms of `equations::weight_gradient`, times the learning rate.
            Variable::Weight { feature: i, column: j } => {
                let rate = self.settings.learning_rate;
                let both =
                    [statistic((i, j), &self.positive, rate), statistic((i, j), &self.negative, -rate)];
                (Some(theta.u[i][j]), Sum::new(Quantity::Update, both.concat()))
            }
        };
        Ok(Explanation { value, sums: vec![sum] })
    }
}

/// `rate` times the mean of xⱼ p(sᵢ = 1 | x), with one term for each row in which the cell is lit. The
/// probabilities are those that the update used, from before it changed the weights.
fn statistic((i, j): (usize, usize), particles: &Particles, rate: f64) -> Vec<Term> {
    let term = |(index, (visible, hidden)): (usize, &(Vec<_>, Vec<f32>))| {
        let factor = rate / particles.len() as f64 * f64::from(simd::scalars(visible)[j]);
        let probability = *hidden.get(i).filter(|_| factor != 0.0)?;
        Some(Term::product(Part::Particle { index, own: rate < 0.0 }, factor, probability))
    };
    particles.iter().enumerate().filter_map(term).collect()
}
