//! A Hamming Machine's equations, term by term.

use super::equations::{self, NoiseRates, State, Theta, has, with};
use super::machine::Hamming;
use super::settings::Kind;
use super::top_prior::TopPrior;
use crate::Result;
use crate::model::explain::{Explanation, Form, Part, Quantity, Sum, Term, Variable};
use crate::model::prior::energy;
use crate::numerics::state::level;
use std::collections::BTreeMap;

impl Hamming {
    /// A variable's formula at the present state. In an upper layer, the columns are the bits beneath.
    pub fn explain(&self, layer: usize, variable: Variable) -> Result<Explanation> {
        let (own, visible) = (self.layer(layer)?, self.chain.visible(&self.problem, layer));
        variable.check(visible.rows(), own.codes.count, visible.columns())?;
        let (theta, noise) = (own.theta(), own.noise());
        let (value, sums) = match variable {
            Variable::Cell { row: n, column: d } => (
                visible.by_row.cells(n)[d].map(f64::from),
                cell_log_odds(d, own.latents[n].into(), &theta, noise),
            ),
            Variable::Bit { row: n, feature: l } => {
                let (z, prior) = (own.latents[n].into(), self.latent_prior(layer, n, l));
                let x = visible.by_row.cells(n);
                let sum = match noise {
                    Some(noise) => noisy_latent_log_odds(l, &x, z, &theta, noise, prior),
                    None => latent_log_odds(l, &x, z, &theta, prior),
                };
                (Some(has(z, l).into()), vec![sum])
            }
            Variable::Weight { feature: l, column: d } => {
                let others = own.codes.sizes()[l] - usize::from(own.codes.adds_to_size(theta.u[l][d]));
                let prior = Term::product(Part::Prior, 1, self.problem.code_priors[layer].log_odds(others));
                let (column, z) = (visible.by_column.cells(d), own.states());
                let sums = match noise {
                    Some(noise) => vec![noisy_entry_log_odds((l, d), &column, &z, &theta, noise[d], prior)],
                    None => entry_log_odds((l, d), &column, &z, &theta, prior),
                };
                (Some(theta.u[l][d].into()), sums)
            }
        };
        Ok(Explanation { value, sums })
    }

    /// The prior log-odds of bit l of row n: from the layer above, or from the top layer's prior.
    fn latent_prior(&self, layer: usize, n: usize, l: usize) -> Term {
        match (self.chain.layers.get(layer + 1), &self.chain.top) {
            (Some(above), _) => {
                let field = equations::field(l, above.latents[n].into(), &above.theta());
                Term::product(Part::Above, field, above.lambda)
            }
            (None, TopPrior::Rates { rates, .. }) => {
                Term::new(Part::Prior, Form::LogOdds, 1.0, [rates[l], 0.0])
            }
            (None, TopPrior::Hierarchical(prior)) => {
                let z = self.chain.layers[layer].latents[n].into();
                let [on, off] = [true, false].map(|on| energy(level(with(z, l, on))));
                Term::product(Part::Prior, off - on, prior.g())
            }
        }
    }
}

/// The terms of [`equations::votes`], and then the log-odds: λ f, or those of one of the column's rates.
fn cell_log_odds(d: usize, z: State, theta: &Theta, noise: Option<&[NoiseRates]>) -> Vec<Sum> {
    let vote = |l| Term::product(Part::Feature { feature: l }, has(z, l), theta.u[l][d]);
    let quantity = if theta.kind == Kind::Minimal { Quantity::Cover } else { Quantity::Field };
    let log_odds = match noise {
        Some(noise) => {
            let hit = equations::is_covered(d, z, &theta.u);
            let rate = equations::noisy_cell_probability(true, hit, noise[d]);
            Term::new(Part::NoiseRate { hit }, Form::LogOdds, 1.0, [rate, 0.0])
        }
        None => Term::product(Part::Field, theta.lambda, equations::field(d, z, theta)),
    };
    vec![Sum::new(quantity, (0..theta.u.len()).map(vote)), Sum::new(Quantity::LogOdds, [log_odds])]
}

/// The prior, and then the terms of [`equations::latent_log_odds`].
fn latent_log_odds(l: usize, x: &[Option<bool>], z: State, theta: &Theta, prior: Term) -> Sum {
    let field = |d, on| equations::field(d, with(z, l, on), theta);
    let cells = equations::observed(x).map(|(d, x_d)| (x_d, field(d, true), field(d, false)));
    Sum::new(Quantity::LogOdds, [prior].into_iter().chain(evidence(theta.lambda, cells)))
}

/// The prior, and then the terms of [`equations::entry_log_odds`]. A sparse entry has two such sums,
/// for +1 and for −1 against 0, and then their softmax.
fn entry_log_odds(
    (l, d): (usize, usize),
    column: &[Option<bool>],
    z: &[State],
    theta: &Theta,
    prior: Term,
) -> Vec<Sum> {
    let log_odds = |quantity, on: i8, off: i8| {
        let [on, off] = [on, off].map(|value| theta.with_entry((l, d), value));
        let cells = equations::observed(column)
            .map(|(n, x_n)| (x_n, equations::field(d, z[n], &on), equations::field(d, z[n], &off)));
        Sum::new(quantity, [prior.clone()].into_iter().chain(evidence(theta.lambda, cells)))
    };
    if theta.kind != Kind::Sparse {
        return vec![log_odds(Quantity::LogOdds, 1, theta.kind.values()[0])];
    }
    let (plus, minus) = (log_odds(Quantity::ForPlus, 1, 0), log_odds(Quantity::ForMinus, -1, 0));
    let peak = plus.total.max(minus.total).max(0.0);
    let weight = |(value, total): (i8, f64)| {
        Term::new(Part::Value { value }, Form::Exponential, 1.0, [total - peak, 0.0])
    };
    let weights = Sum::new(Quantity::Normaliser, [(1, plus.total), (0, 0.0), (-1, minus.total)].map(weight));
    vec![plus, minus, weights]
}

/// One term for each group of like cells. A cell is given by its value, and by its field with the
/// variable on and off. Cells whose field does not change cancel, and are left out.
fn evidence(lambda: f64, cells: impl Iterator<Item = (bool, i32, i32)>) -> impl Iterator<Item = Term> {
    let mut alike: BTreeMap<(bool, i32, i32), f64> = BTreeMap::new();
    cells.filter(|(_, on, off)| on != off).for_each(|cell| *alike.entry(cell).or_default() += 1.0);
    alike.into_iter().rev().map(move |((lit, on, off), cells)| {
        Term::evidence(Part::Cells { lit }, cells, lit, lambda * f64::from(on), lambda * f64::from(off))
    })
}

/// The prior, and then the terms of [`equations::noisy_latent_log_odds`], one for each cell.
fn noisy_latent_log_odds(
    l: usize,
    x: &[Option<bool>],
    z: State,
    theta: &Theta,
    noise: &[NoiseRates],
    prior: Term,
) -> Sum {
    let vote = |(column, lit)| cell_votes(Part::Cell { column, lit }, 1, lit, noise[column]);
    let votes = equations::cells_decided(l, x, z, &theta.u).into_iter().map(vote);
    Sum::new(Quantity::LogOdds, [prior].into_iter().chain(votes))
}

/// The prior, and then the terms of [`equations::noisy_entry_log_odds`], for the lit cells and the dark ones.
fn noisy_entry_log_odds(
    entry: (usize, usize),
    column: &[Option<bool>],
    z: &[State],
    theta: &Theta,
    rates: NoiseRates,
    prior: Term,
) -> Sum {
    let decided = equations::rows_decided(entry, column, z, &theta.u);
    let vote =
        |lit| cell_votes(Part::Cells { lit }, decided.iter().filter(|&&x| x == lit).count(), lit, rates);
    let votes = [true, false].map(vote).into_iter().filter(|term| term.factor > 0.0);
    Sum::new(Quantity::LogOdds, [prior].into_iter().chain(votes))
}

/// [`equations::cell_vote`], for some like cells of one column.
fn cell_votes(part: Part, cells: usize, lit: bool, rates: NoiseRates) -> Term {
    let chances = [true, false].map(|covered| equations::noisy_cell_probability(lit, covered, rates));
    Term::new(part, Form::LogQuotient, cells as f64, chances)
}
