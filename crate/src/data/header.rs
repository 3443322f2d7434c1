//! What a table knows about its columns: their names, which belong together, and the scales of their cells.

use super::dataset::Dataset;
use crate::Result;
use crate::error::refuse;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// How far the cells of one answer may be from adding up to 1.
const ROUNDING: f32 = 1e-4;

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

    fn check(&self, columns: usize) -> Result<()> {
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

impl Dataset {
    /// What the table knows about its columns.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The same cells under another header. In each row, a question's cells must add up to 1 or all be missing.
    pub fn with_header(self, header: Header) -> Result<Self> {
        header.check(self.columns())?;
        for question in &header.questions {
            let is_answer = |row: usize| {
                let cells = question.columns().filter_map(|column| self.cell(row, column));
                let (count, sum) = cells.fold((0, 0.0), |(count, sum), x| (count + 1, sum + x));
                count == 0 || (count == question.columns().len() && (sum - 1.0).abs() < ROUNDING)
            };
            if let Some(row) = (0..self.rows()).find(|&row| !is_answer(row)) {
                return refuse(format!(
                    "Row {} does not have one answer to the question \"{}\". Give a 1 to one of its options \
                     and a 0 to the others, or leave them all missing.",
                    row + 1,
                    question.name
                ));
            }
        }
        Ok(self.with_checked_header(header.into()))
    }

    /// The columns of each variable, in order. A variable is a question, or a column that is in none.
    pub(crate) fn variables(&self) -> Vec<Range<usize>> {
        let (mut variables, mut next) = (Vec::new(), 0);
        let singles = |columns: Range<usize>| columns.map(|column| column..column + 1);
        for question in &self.header.questions {
            variables.extend(singles(next..question.start).chain([question.columns()]));
            next = question.end;
        }
        variables.extend(singles(next..self.columns()));
        variables
    }

    /// The question of which a column is an option, if there is one.
    pub(crate) fn question_of(&self, column: usize) -> Option<&Question> {
        let questions = &self.header.questions;
        questions
            .get(questions.partition_point(|question| question.end <= column))
            .filter(|question| question.start <= column)
    }

    /// How many of the rows' variables are not missing.
    pub(crate) fn observed_variables(&self) -> usize {
        let further_options = |question: &Question| {
            let answers = (0..self.rows()).filter(|&row| self.cell(row, question.start).is_some());
            answers.count() * (question.columns().len() - 1)
        };
        let further: usize = self.header.questions.iter().map(further_options).sum();
        self.rows() * self.columns() - self.missing_cells() - further
    }
}

/// Scales the probabilities of a question's options so that they add up to 1.
pub(crate) fn normalise(options: &mut [f32]) {
    let (total, even) = (options.iter().sum::<f32>(), 1.0 / options.len() as f32);
    options.iter_mut().for_each(|p| *p = if total > 0.0 { *p / total } else { even });
}
