//! The first interface to the reader. Its types can be built and matched field by field, so they cannot grow;
//! each is turned into the one that can.

use super::layout::ColumnDescription;
use super::options::{ReadOptions, RowLayout};
use super::reader::{Reader, read};
use super::survey::{Survey, Surveyor};
use super::table::Parsed;
use crate::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A part of [`RowLayout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arrangement {
    /// Each row of the file is a row of the table.
    Table,
    /// Square matrices lie one beneath another, and each becomes a row.
    Stack,
    /// Each row links two nodes both ways. The table has a row and a column for each node.
    Edges,
    /// The same, from the first node to the second only.
    DirectedEdges,
    /// Each row names a row of the table and one of its columns, such as a reader and a book.
    Pairs,
}

/// A part of [`ReadOptions`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ParseOptions {
    /// The names of the columns to model. By default, every column that is not an annotation. For
    /// a list of links: its two ends, and perhaps its weight.
    pub columns: Option<Vec<String>>,
    /// The names of the columns to keep as text, such as ids and labels. By default, those of text.
    pub annotations: Option<Vec<String>>,
    /// Keeps only the rows in which each named column holds the given text.
    pub filter: BTreeMap<String, String>,
    /// A number that stands for a missing cell.
    pub missing: Option<f64>,
    /// The values to rescale to 0 and 1.
    pub range: Option<(f64, f64)>,
    /// Rescales each column from its own least and greatest value in the file.
    pub own_ranges: bool,
    /// Cells above this become 1, and the rest 0.
    pub threshold: Option<f64>,
    /// Reads a blank cell as 0, and a mark such as "x" as 1.
    pub marks: bool,
    /// Adds the annotation "row in file", which counts the rows beneath any header from 1.
    pub number_rows: bool,
    /// The width of an image as it is stored, if each row is one.
    pub width: Option<usize>,
    /// Swaps the rows and columns of each image.
    pub transpose: bool,
    /// Whether the first row names the columns. By default, that is judged from its cells.
    pub header: Option<bool>,
    /// By default a table or, under a header such as "source, target", a list of edges.
    pub arrangement: Option<Arrangement>,
}

/// A part of a [`Summary`](super::Summary).
#[derive(Clone, Debug, Serialize)]
pub struct Description {
    /// The number of rows beneath any header, before any filter.
    pub rows: usize,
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
}

const ARRANGEMENTS: [(Arrangement, RowLayout); 5] = [
    (Arrangement::Table, RowLayout::Table),
    (Arrangement::Stack, RowLayout::Stack),
    (Arrangement::Edges, RowLayout::Edges),
    (Arrangement::DirectedEdges, RowLayout::DirectedEdges),
    (Arrangement::Pairs, RowLayout::Pairs),
];

impl From<&ParseOptions> for ReadOptions {
    fn from(options: &ParseOptions) -> Self {
        Self {
            columns: options.columns.clone(),
            annotations: options.annotations.clone(),
            filter: options.filter.clone(),
            missing: options.missing.into_iter().collect(),
            range: options.range,
            own_ranges: options.own_ranges,
            threshold: options.threshold,
            marks: options.marks,
            number_rows: options.number_rows,
            width: options.width,
            transpose: options.transpose,
            header: options.header,
            arrangement: ARRANGEMENTS
                .iter()
                .find(|pair| Some(pair.0) == options.arrangement)
                .map(|pair| pair.1),
            ..Self::default()
        }
    }
}

/// The same as [`read`].
pub fn parse(file: &[u8], options: &ParseOptions) -> Result<Parsed> {
    read(file, &options.into())
}

impl Surveyor {
    /// The same as [`Self::finish_even_if_ragged`], but refuses rows of unequal length.
    pub fn finish(self) -> Result<Survey> {
        let survey = self.finish_even_if_ragged()?;
        survey.ragged.clone().map_or(Ok(survey), Err)
    }
}

impl Survey {
    /// A part of [`Self::summary`].
    pub fn describe(&self, options: &ParseOptions) -> Result<Description> {
        let summary = self.summary(&options.into())?;
        let known = ARRANGEMENTS.iter().find(|pair| pair.1 == summary.arrangement);
        Ok(Description {
            rows: summary.rows,
            notes: summary.notes,
            header: summary.header,
            arrangement: known.map_or(Arrangement::Table, |pair| pair.0),
            links: summary.links,
            shape: summary.shape,
            columns: summary.columns,
        })
    }

    /// The same as [`Self::read_first_rows`].
    pub fn preview(&self, options: &ParseOptions) -> Result<Parsed> {
        self.read_first_rows(&options.into())
    }
}

impl Reader {
    /// The same as [`Survey::reader`].
    pub fn new(survey: &Survey, options: &ParseOptions) -> Result<Self> {
        survey.reader(&options.into())
    }
}
