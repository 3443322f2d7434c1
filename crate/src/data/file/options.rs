//! The choices that a file may leave open.

use crate::Result;
use crate::error::refuse;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How a file's rows make a table. In a stack, square matrices lie one beneath another and each becomes
/// a row. Edges give a row and a column for each node. In a list of pairs, each line names a row and a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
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

impl Arrangement {
    pub(super) fn is_links(self) -> bool {
        !matches!(self, Self::Table | Self::Stack)
    }
}

/// The choices that a file may leave open. Without a header, columns are named by number, from "1".
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(hashmap_as_object))]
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

impl ParseOptions {
    pub(super) fn check(&self) -> Result<()> {
        match (self.range, self.threshold) {
            (Some(_), Some(_)) => refuse("Give either a range or a threshold, not both."),
            (Some(_), _) | (_, Some(_)) if self.own_ranges => refuse(
                "Columns that take their own ranges take no other range or threshold. Give one of them.",
            ),
            (Some((low, high)), _) if !((high - low).is_finite() && low < high) => {
                refuse("The range must be two finite numbers, the lower first.")
            }
            (_, Some(threshold)) if !threshold.is_finite() => {
                refuse("The threshold must be a finite number.")
            }
            _ => Ok(()),
        }
    }

    /// Whether numbers beyond [0, 1] have a meaning.
    pub(super) fn rescales(&self) -> bool {
        self.range.is_some() || self.threshold.is_some() || self.own_ranges
    }

    /// A number as a cell, or `None` if it lies outside its column's range.
    #[inline]
    pub(super) fn cell(&self, number: f64, (low, high): (f64, f64)) -> Option<f32> {
        match self.threshold {
            _ if self.missing == Some(number) => Some(f32::NAN),
            Some(threshold) => Some((number > threshold).into()),
            // Halving first keeps the difference of two huge numbers finite.
            None => (low..=high)
                .contains(&number)
                .then(|| ((number / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0)) as f32),
        }
    }
}
