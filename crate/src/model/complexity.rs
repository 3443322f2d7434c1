//! How large a model is, against what a table can support.

use crate::data::Dataset;
use crate::numerics::math::log;
use serde::Serialize;

/// A model's size, set against some rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Complexity {
    /// How many free parameters the model has.
    pub parameters: usize,
    /// The Bayesian information criterion, parameters × ln rows − 2 × the total log-likelihood. Lower is better. There is
    /// none unless the likelihood is exact and, if the table has questions, is one of whole answers.
    pub bic: Option<f64>,
    /// Whether the parameters outnumber the observed cells, or the free probabilities of the possible rows. Many
    /// different values of them then fit equally well, and the fitted ones should not be interpreted.
    pub too_many_parameters: bool,
}

impl Complexity {
    /// `marginal` is the mean log-likelihood of a row, if BIC can be based on it.
    pub(crate) fn new(parameters: usize, marginal: Option<f64>, data: &Dataset) -> Self {
        let (rows, values) =
            (data.rows() as f64, |columns: std::ops::Range<usize>| match data.question_of(columns.start) {
                Some(_) => columns.len(),
                None => 2,
            });
        let patterns = data.variables().into_iter().map(values).fold(1, usize::saturating_mul);
        Self {
            parameters,
            bic: marginal.map(|marginal| parameters as f64 * log(rows) - 2.0 * rows * marginal),
            too_many_parameters: parameters > data.observed_variables()
                || (parameters >= patterns && data.is_bits()),
        }
    }

    /// The same for a model that takes each option of a question for a bit of its own.
    pub(crate) fn of_bits(parameters: usize, (marginal, is_exact): (f64, bool), data: &Dataset) -> Self {
        Self::new(parameters, (is_exact && data.header().questions.is_empty()).then_some(marginal), data)
    }
}
