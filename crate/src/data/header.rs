//! What a table knows about its columns: their names, which belong together, and the scales of their cells.

use crate::Result;
use crate::error::refuse;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// One question with several options, of which each row chooses one. Each option has a column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Question {
    /// What it is called. The column of an option is called "name: option".
    pub name: String,
    /// Its first column, counted from 0.
    pub start: usize,
    /// The column after its last.
    pub end: usize,
}

impl Question {
    /// Its columns.
    pub fn columns(&self) -> Range<usize> {
        self.start..self.end
    }
}

/// Columns for whichever items a file happens to mention. Another file of the same kind may mention others.
#[derive(Clone, Debug, PartialEq)]
pub struct Items {
    /// What the name of each such column begins with. It is empty for baskets, and "name: " for a column of lists.
    pub prefix: String,
    /// The columns that there are.
    pub columns: Range<usize>,
    /// Whether an item that is never mentioned was never asked about. Otherwise it is 0.
    pub absent_is_missing: bool,
}

/// How a column's cells were made, where that depended on what else its file held.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Scale {
    /// Each word of a rating scale, with its cell.
    Words(Vec<(String, f32)>),
    /// The numbers that became 0 and 1.
    Range(f64, f64),
}

/// What a table knows about its columns. By default it knows nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Header {
    /// A name for each column, or none at all.
    pub names: Vec<String>,
    /// The questions, in the order of their columns.
    pub questions: Vec<Question>,
    /// The open sets of items.
    pub items: Vec<Items>,
    /// The scales, by column.
    pub scales: BTreeMap<usize, Scale>,
}

impl Header {
    /// A column's name in a message: quoted, or else its number from 1.
    pub(crate) fn label(&self, column: usize) -> String {
        self.names.get(column).map_or((column + 1).to_string(), |name| format!("\"{name}\""))
    }

    pub(super) fn check(&self, columns: usize) -> Result<()> {
        if ![0, columns].contains(&self.names.len()) {
            return refuse(format!("There are {} names for {columns} columns. Name each.", self.names.len()));
        }
        let mut free = 0;
        for Question { name, start, end } in &self.questions {
            if *start < free || start >= end || *end > columns {
                return refuse(format!(
                    "The question \"{name}\" has the columns {start} up to {end}. Give each question columns \
                     of its own among the {columns}, and list the questions in order."
                ));
            }
            free = *end;
        }
        match self.items.iter().all(|items| items.columns.end <= columns) {
            true => Ok(()),
            false => refuse(format!("Some items lie beyond the {columns} columns. Check the header.")),
        }
    }
}

/// Scales the probabilities of a question's options so that they add up to 1.
pub(crate) fn normalise(options: &mut [f32]) {
    let (total, even) = (options.iter().sum::<f32>(), 1.0 / options.len() as f32);
    options.iter_mut().for_each(|p| *p = if total > 0.0 { *p / total } else { even });
}
