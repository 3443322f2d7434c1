//! A table's variables: its questions, and the columns that are in none.

use super::dataset::Dataset;
use super::header::{Header, Question};
use crate::Result;
use crate::error::refuse;
use crate::numerics::pacing::{spend, without_pauses};
use std::ops::Range;

impl Dataset {
    /// What the table knows about its columns.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The same cells under another header. In each row, a question must have one 1 among zeros, or be missing.
    pub fn with_header(self, header: Header) -> Result<Self> {
        without_pauses(self.with_header_and_pauses(header))
    }

    /// The same, with pauses as in [`Model::stepped`](crate::Model::stepped).
    pub async fn with_header_and_pauses(self, header: Header) -> Result<Self> {
        header.check(self.columns())?;
        for row in (0..self.rows()).take_while(|_| !header.questions.is_empty()) {
            let is_answered = |question: &Question| {
                let count =
                    |x: Option<f32>| question.columns().filter(|&column| self.cell(row, column) == x).count();
                let options = question.columns().len();
                (count(Some(1.0)), count(Some(0.0))) == (1, options - 1) || count(None) == options
            };
            if let Some(question) = header.questions.iter().find(|question| !is_answered(question)) {
                return refuse(format!(
                    "Row {} does not have one answer to the question \"{}\". Give a 1 to one of its options \
                     and a 0 to the others, or leave them all missing.",
                    row + 1,
                    question.name
                ));
            }
            spend(16 * self.columns()).await;
        }
        Ok(self.with_checked_header(header.into()))
    }

    /// The same cells and names, with other questions.
    pub(crate) fn with_questions(&self, questions: Vec<Question>) -> Result<Self> {
        match questions == self.header.questions {
            true => Ok(self.clone()),
            false => self.clone().with_header(Header { questions, ..self.header().clone() }),
        }
    }

    /// How many probabilities describe the columns one by one. A question needs one fewer than it has options.
    pub(crate) fn free_columns(&self) -> usize {
        self.columns() - self.header.questions.len()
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
