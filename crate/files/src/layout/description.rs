//! What a caller is told of a file before reading it.

use super::doubts::Doubt;
use super::plan::{Holds, Layout};
use crate::column::Column;
use crate::options::Arrangement;
use crate::refusal::Advice;
use crate::survey::Survey;
use serde::Serialize;

const DESCRIBED_ROWS: usize = 6;

/// One column of a file.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct ColumnDescription {
    /// Its name in the options.
    pub name: String,
    /// What it is taken for.
    pub holds: Holds,
    /// Why it cannot be read until an option names it, if that is so.
    pub doubt: Option<Doubt>,
    /// Its least and greatest number, the codes for a missing cell apart.
    pub span: Option<(f64, f64)>,
    /// Its distinct cells, if they are few.
    pub choices: Vec<String>,
    /// Whether all of its cells could be modelled under the options.
    pub fits: bool,
    /// Its first cells, as they were written.
    pub first: Vec<String>,
}

/// How a file would be read under some options.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct FileDescription {
    /// The number of rows beneath any header, before any filter.
    pub rows: usize,
    /// The encoding of its text, unless that is all ASCII.
    pub encoding: Option<String>,
    /// How many rows were passed over as a title or notes.
    pub notes: usize,
    /// Whether the first row names the columns.
    pub header: bool,
    /// How the rows make a table.
    pub arrangement: Arrangement,
    /// If they are links: the columns of their ends and of any weight, counted from 0.
    pub links: Vec<usize>,
    /// For an IDX or .npy file, the shape of its array.
    pub shape: Option<Vec<usize>>,
    /// Every column of the file.
    pub columns: Vec<ColumnDescription>,
    /// The scales in words that it uses. The steps of each are spaced evenly from 0 to 1.
    pub scales: Vec<Vec<String>>,
    /// Options that seem to suit it.
    pub advice: Vec<Advice>,
}

impl FileDescription {
    pub(crate) fn new(survey: &Survey, layout: &Layout) -> Self {
        let first_rows = survey.sample(layout.skipped()).iter().take(DESCRIBED_ROWS);
        let describe = |(index, column): (usize, &Column)| ColumnDescription {
            name: layout.header.names[index].clone(),
            holds: layout.holds[index],
            doubt: layout.doubts[index],
            span: column.span(&layout.options.missing.numbers),
            choices: column.choices(),
            fits: layout.fits(index),
            first: first_rows.clone().map(|row| row.text(index).into_owned()).collect(),
        };
        Self {
            rows: survey.rows - layout.skipped(),
            encoding: survey.format.encoding.map(|encoding| encoding.name().into()),
            notes: layout.header.notes,
            header: layout.header.rows > 0,
            arrangement: layout.arrangement,
            links: layout.link_columns(),
            shape: survey.format.array.as_ref().map(|array| array.shape.clone()),
            columns: layout.columns.iter().enumerate().map(describe).collect(),
            scales: layout.scales.iter().filter(|scale| scale.len() > 2).cloned().collect(),
            advice: layout.advise(survey),
        }
    }
}
