//! A model's guess for a missing cell: the posterior predictive p(xⱼ = 1 | the observed cells).
//!
//! It is Σₛ p(s | the observed cells) p(xⱼ = 1 | s). Using only the best state would ignore the doubt about
//! the state, and be far too sure of the cell.

use crate::data::{Dataset, MIN_PROBABILITY, normalise};
use crate::numerics::bits::ones;
use crate::numerics::state::{State, active};
use crate::{Error, Result};
use serde::Serialize;
use std::collections::BTreeMap;

/// A guess lists this many states, and lumps the rest together.
const LISTED_STATES: usize = 6;

/// Which hidden states an average runs over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AverageOver {
    /// Every state, so that the average is exact.
    AllStates,
    /// The best states that a search found.
    Shortlist,
    /// The states that a Markov chain visited.
    Samples,
}

/// One term of a guess, `weight` × `chance`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct GuessTerm {
    /// The features that are on in the state, counted from 0. The term for all remaining states has none.
    pub features: Option<Vec<usize>>,
    /// The state's posterior probability, given the row's observed cells.
    pub weight: f64,
    /// The probability that the cell is 1 in that state.
    pub chance: f64,
}

/// The posterior predictive of one missing cell, term by term.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Guess {
    /// The sum of the terms divided by `total`, kept at least 10⁻⁶ from 0 and from 1.
    pub chance: f64,
    /// For an option of a question, the sum of such sums over all its options. Otherwise it is 1.
    pub total: f64,
    /// Which states were averaged over.
    pub over: AverageOver,
    /// The likeliest states, and then one term for the rest.
    pub terms: Vec<GuessTerm>,
}

impl Guess {
    /// Takes (state, weight, chance) for each term. Terms with the same state are merged.
    pub(crate) fn new(over: AverageOver, terms: impl IntoIterator<Item = (State, f64, f64)>) -> Self {
        // Each state's weight, and its weight times its chance.
        let mut by_state: BTreeMap<State, (f64, f64)> = BTreeMap::new();
        for (state, weight, chance) in terms.into_iter().filter(|term| term.1 > 0.0) {
            let sums = by_state.entry(state).or_default();
            *sums = (sums.0 + weight, sums.1 + weight * chance);
        }
        let mut sorted: Vec<_> = by_state.into_iter().collect();
        sorted.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        let term = |features, (weight, product): (f64, f64)| GuessTerm {
            features,
            weight,
            chance: product / weight,
        };
        let (listed, others) = sorted.split_at(sorted.len().min(LISTED_STATES));
        let rest = others.iter().map(|other| other.1).reduce(|a, b| (a.0 + b.0, a.1 + b.1));
        let listed = listed.iter().map(|&(state, sums)| term(Some(active(state).collect()), sums));
        let terms: Vec<GuessTerm> = listed.chain(rest.map(|sums| term(None, sums))).collect();
        Self {
            chance: uncertain(terms.iter().map(|term| term.weight * term.chance).sum()),
            total: 1.0,
            over,
            terms,
        }
    }

    /// The guess for one column, as a share of those for all the options of its question if it has one.
    pub(crate) fn among_options(data: &Dataset, column: usize, guess: impl Fn(usize) -> Self) -> Self {
        let own = guess(column);
        let Some(question) = data.question_of(column) else { return own };
        let total: f64 = question.columns().map(|option| guess(option).chance).sum();
        Self { chance: uncertain(own.chance / total), total, ..own }
    }
}

/// Keeps a guess off 0 and 1, which rounding could otherwise make it.
fn uncertain(chance: f64) -> f64 {
    chance.clamp(MIN_PROBABILITY, 1.0 - MIN_PROBABILITY)
}

/// The place of each missing cell in a row-major table.
pub(crate) fn missing_places(data: &Dataset) -> impl Iterator<Item = usize> {
    (0..data.rows()).flat_map(move |row| ones(data.missing_in(row)).map(move |j| row * data.columns() + j))
}

/// Puts guesses into the missing cells of a row-major table. `guess` is given only the rows that have a
/// missing cell, and returns one number for each such cell.
pub(crate) fn with_guesses(
    mut table: Vec<f32>,
    data: &Dataset,
    guess: impl FnOnce(&Dataset) -> Result<Vec<f32>>,
) -> Result<Vec<f32>> {
    let incomplete = data.incomplete_rows();
    if !incomplete.is_empty() {
        let guesses = guess(&data.select(&incomplete)?)?;
        missing_places(data).zip(guesses).for_each(|(place, guess)| table[place] = guess);
    }
    Ok(without_certainty(table, data))
}

/// Makes the guesses for each missing question add up to 1, and keeps all guesses off 0 and 1.
pub(crate) fn without_certainty(mut table: Vec<f32>, data: &Dataset) -> Vec<f32> {
    for (row, cells) in table.chunks_mut(data.columns()).enumerate() {
        let missing =
            data.header().questions.iter().filter(|question| data.cell(row, question.start).is_none());
        missing.for_each(|question| normalise(&mut cells[question.columns()]));
    }
    missing_places(data).for_each(|place| table[place] = uncertain(table[place].into()) as f32);
    table
}

/// The row of a cell that is to be guessed, as a data set of its own. Refuses a cell that is not missing.
pub(crate) fn row_to_guess(data: &Dataset, row: usize, column: usize) -> Result<Dataset> {
    super::explain::Variable::Cell { row, column }.check(data.rows(), 1, data.columns())?;
    if data.cell(row, column).is_some() {
        return Err(Error::Data(format!(
            "The cell at row {row} and column {column}, counted from 0, is not missing. Use explain() for it."
        )));
    }
    data.slice(row..row + 1)
}
