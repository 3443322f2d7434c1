//! A Hamming Machine's formulas, term by term.

use super::codes::Column;
use super::layer::Layer;
use super::top_prior::TopPrior;
use super::visible::Lines;
use super::{Hamming, Kind};
use crate::Result;
use crate::explain::{Explanation, Form, Part, Quantity, Sum, Term, Variable};
use crate::settings::{Value, integer};
use std::collections::BTreeMap;

fn cell(lines: &Lines, row: usize, column: usize) -> Option<bool> {
    lines.is_observed(row, column).then(|| lines.ones.get(row, column))
}

/// Gathers like cells, each given by its value and its fields with the variable on and off.
fn evidence(
    lambda: f64,
    cells: impl Iterator<Item = (Option<bool>, i32, i32)>,
) -> impl Iterator<Item = Term> {
    let mut alike: BTreeMap<(bool, i32, i32), f64> = BTreeMap::new();
    for (lit, on, off) in cells.filter(|(_, on, off)| on != off) {
        lit.into_iter().for_each(|lit| *alike.entry((lit, on, off)).or_default() += 1.0);
    }
    alike.into_iter().rev().map(move |((lit, on, off), cells)| {
        Term::evidence(Part::Cells { lit }, cells, lit, lambda * f64::from(on), lambda * f64::from(off))
    })
}

fn explain_cell(layer: &Layer, row: usize, column: usize) -> Vec<Sum> {
    let (latents, codes) = (layer.latents[row], &layer.codes);
    let vote = |feature| {
        Term::product(
            Part::Feature { feature },
            (latents >> feature & 1) as u8,
            codes.columns[column].get(feature),
        )
    };
    vec![
        Sum::new(
            if codes.kind == Kind::Minimal { Quantity::Cover } else { Quantity::Field },
            (0..codes.count).map(vote),
        ),
        Sum::new(Quantity::LogOdds, [Term::product(Part::Field, layer.lambda, codes.field(latents, column))]),
    ]
}

impl Hamming {
    /// A variable's formula at the present state. In an upper layer, the columns are the bits beneath.
    pub fn explain(&self, layer: usize, variable: Variable) -> Result<Explanation> {
        integer(0, self.chain.layers.len() as u32 - 1).check("layer", &Value::Number(layer as f64))?;
        let (own, visible) = (&self.chain.layers[layer], self.chain.visible(&self.problem, layer));
        variable.check(visible.rows(), own.codes.count, visible.columns())?;
        let (value, sums) = match variable {
            Variable::Cell { row, column } => {
                (cell(&visible.by_row, row, column).map(f64::from), explain_cell(own, row, column))
            }
            Variable::Bit { row, feature } => {
                let (on, off) = (own.latents[row] | 1 << feature, own.latents[row] & !(1 << feature));
                let cells = (0..visible.columns()).map(|j| {
                    (cell(&visible.by_row, row, j), own.codes.field(on, j), own.codes.field(off, j))
                });
                let terms =
                    [self.prior_term(layer, row, feature)].into_iter().chain(evidence(own.lambda, cells));
                (Some((own.latents[row] == on).into()), vec![Sum::new(Quantity::LogOdds, terms)])
            }
            Variable::Weight { feature, column } => (
                Some(own.codes.columns[column].get(feature).into()),
                self.explain_entry(layer, &visible.by_row, feature, column),
            ),
        };
        Ok(Explanation { value, sums })
    }

    fn prior_term(&self, layer: usize, row: usize, code: usize) -> Term {
        match (self.chain.layers.get(layer + 1), &self.chain.top) {
            (Some(above), _) => {
                Term::product(Part::Above, above.codes.field(above.latents[row], code), above.lambda)
            }
            (None, TopPrior::Rates { rates, .. }) => {
                Term::new(Part::Prior, Form::LogOdds, 1.0, [rates[code], 0.0])
            }
            (None, TopPrior::Hierarchical(prior)) => {
                let latents = self.chain.layers[layer].latents[row];
                let [on, off] =
                    [latents | 1 << code, latents & !(1 << code)].map(|bits| (bits | 1).ilog2() as i32);
                Term::product(Part::Prior, off - on, prior.g())
            }
        }
    }

    fn explain_entry(&self, layer: usize, lines: &Lines, code: usize, column: usize) -> Vec<Sum> {
        let Layer { codes, latents, lambda } = &self.chain.layers[layer];
        let others = codes.sizes()[code] - usize::from(codes.counts(codes.columns[column].get(code)));
        let prior = Term::product(Part::Prior, 1, self.problem.code_priors[layer].log_odds(others));
        let odds = |quantity, on: i8, off: i8| {
            let [on, off] = [on, off].map(|value| {
                let mut entries: Column = codes.columns[column];
                entries.set(code, value);
                entries
            });
            let rows = latents.iter().enumerate().map(|(row, &z)| {
                (cell(lines, row, column), on.field(codes.kind, z), off.field(codes.kind, z))
            });
            Sum::new(quantity, [prior.clone()].into_iter().chain(evidence(*lambda, rows)))
        };
        if codes.kind != Kind::Sparse {
            return vec![odds(Quantity::LogOdds, 1, codes.kind.values()[0])];
        }
        let (plus, minus) = (odds(Quantity::ForPlus, 1, 0), odds(Quantity::ForMinus, -1, 0));
        let peak = plus.total.max(minus.total).max(0.0);
        let weight = |(value, total): (i8, f64)| {
            Term::new(Part::Value { value }, Form::Exponential, 1.0, [total - peak, 0.0])
        };
        let weights =
            Sum::new(Quantity::Normaliser, [(1, plus.total), (0, 0.0), (-1, minus.total)].map(weight));
        vec![plus, minus, weights]
    }
}
