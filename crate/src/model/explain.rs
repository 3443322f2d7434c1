//! One variable's formula with its numbers filled in, term by term, so that it can be checked by hand.

use crate::numerics::math::{exp, log, logit, sigmoid, softplus};
use crate::numerics::state::{State, has};
use crate::settings::{Value, integer};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// A variable of a model, or of one of its layers. Everything counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "LayerVariable"))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Variable {
    /// The chance that a cell is 1, given its row's hidden bits.
    Cell { row: usize, column: usize },
    /// A weight, or an entry of a code.
    Weight { feature: usize, column: usize },
    /// A hidden bit, given all else.
    Bit { row: usize, feature: usize },
}

impl Variable {
    pub(crate) fn check(self, rows: usize, features: usize, columns: usize) -> Result<()> {
        let within = |name: &str, index: usize, count: usize| match count {
            0 => Err(Error::Data("The model has no features yet. Take a step first.".into())),
            _ => integer(0, count as u32 - 1).check(name, &Value::Number(index as f64)),
        };
        match self {
            Self::Cell { row, column } => within("row", row, rows).and(within("column", column, columns)),
            Self::Weight { feature, column } => {
                within("feature", feature, features).and(within("column", column, columns))
            }
            Self::Bit { row, feature } => within("row", row, rows).and(within("feature", feature, features)),
        }
    }
}

/// A term is its factor times a function of its numbers a and b. For these six forms, the functions are
/// a, σ(a), log σ(a) − log σ(b), log(a / (1 − a)), eᵃ and log(a / b).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Form {
    /// k a
    Product,
    /// k σ(a)
    Chance,
    /// k (log σ(a) − log σ(b))
    LogRatio,
    /// k log(a / (1 − a))
    LogOdds,
    /// k eᵃ
    Exponential,
    /// k log(a / b)
    LogQuotient,
}

/// What a term stands for. Numbers count from 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "of", rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Part {
    Bias,
    Feature {
        feature: usize,
    },
    /// λ times the field.
    Field,
    /// A column's hit rate, or else its background rate.
    NoiseRate {
        hit: bool,
    },
    /// One cell, or the share of it that is lit or dark.
    Cell {
        column: usize,
        lit: bool,
    },
    /// As many cells as the factor says, alike in their value and their fields.
    Cells {
        lit: bool,
    },
    /// The rows that have these features on.
    State {
        features: Vec<usize>,
    },
    /// The lit cells in the rows that use the feature.
    Observed,
    Prior,
    Above,
    Ridge,
    /// A row of the mini-batch, or one of the machine's own.
    Particle {
        index: usize,
        own: bool,
    },
    /// A value that an entry can take.
    Value {
        value: i8,
    },
}

/// One term of a sum.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Term {
    pub part: Part,
    pub form: Form,
    pub factor: f64,
    pub a: f64,
    pub b: f64,
    pub value: f64,
}

impl Term {
    pub(crate) fn new(part: Part, form: Form, factor: f64, [a, b]: [f64; 2]) -> Self {
        let value = factor
            * match form {
                Form::Product => a,
                Form::Chance => sigmoid(a),
                Form::LogRatio => softplus(-b) - softplus(-a),
                Form::LogOdds => logit(a),
                Form::Exponential => exp(a),
                Form::LogQuotient => log(a / b),
            };
        Self { part, form, factor, a, b, value }
    }

    pub(crate) fn product(part: Part, factor: impl Into<f64>, a: impl Into<f64>) -> Self {
        Self::new(part, Form::Product, factor.into(), [a.into(), 0.0])
    }

    /// What some cells' log-likelihood gains when their log-odds go from `off` to `on`.
    pub(crate) fn evidence(part: Part, cells: f64, lit: bool, on: f64, off: f64) -> Self {
        Self::new(part, Form::LogRatio, cells, if lit { [on, off] } else { [-on, -off] })
    }
}

/// What a sum comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Quantity {
    /// The field f of an additive kind.
    Field,
    /// How many active minimal codes have the cell. The field is +1 if any has, and −1 if none.
    Cover,
    /// The log-odds of the variable being 1, or +1.
    LogOdds,
    /// For a sparse entry, the log-odds of +1 against 0.
    ForPlus,
    /// The same of −1.
    ForMinus,
    /// The three values' weights, whose shares of the total are their chances.
    Normaliser,
    /// The slope of hard EM's objective along a weight, over all rows. It is 0 once an M-step has converged.
    Slope,
    /// The change in a weight from the latest mini-batch.
    Update,
}

/// Some terms and their total.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Sum {
    pub quantity: Quantity,
    pub terms: Vec<Term>,
    pub total: f64,
    /// σ(total), for log-odds.
    pub chance: Option<f64>,
}

impl Sum {
    pub(crate) fn new(quantity: Quantity, terms: impl IntoIterator<Item = Term>) -> Self {
        let terms: Vec<Term> = terms.into_iter().collect();
        let total = terms.iter().fold(0.0, |total, term| total + term.value);
        Self { quantity, terms, total, chance: (quantity == Quantity::LogOdds).then(|| sigmoid(total)) }
    }
}

/// The log-odds of a cell in a logistic layer: its bias, and the weight of each feature that is on.
pub(crate) fn logistic_cell(bias: f64, weights: impl Iterator<Item = f64>, state: State) -> Sum {
    let features = weights
        .enumerate()
        .map(|(feature, weight)| Term::product(Part::Feature { feature }, has(state, feature), weight));
    Sum::new(Quantity::LogOdds, [Term::product(Part::Bias, 1, bias)].into_iter().chain(features))
}

/// A variable's value, and the sums behind it in the order in which they are worked out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct Explanation {
    /// Its present value. For a cell, that in the data, or none if it is missing.
    pub value: Option<f64>,
    /// Each may use the totals of those before it.
    pub sums: Vec<Sum>,
}
