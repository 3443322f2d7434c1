//! The first pass over a file.

use crate::column::Column;
use crate::format::{Format, Unpacker, check_file_shape};
use crate::refusal::refuse;
use crate::row::Row;
use crate::{Refusal, Result, room};

/// Rows are kept for previews until they take about this much memory.
const KEPT_BYTES: usize = 1 << 24;
/// Ids, lists and baskets are judged from this many rows.
const SAMPLE_ROWS: usize = 200;
/// The most rows that a header may have.
pub(crate) const HEADER_ROWS: usize = 3;

/// What a first pass over a file found.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub(crate) format: Format,
    /// The first rows, notes and header included.
    pub(crate) head: Vec<Row>,
    head_bytes: usize,
    /// The number of rows of every kind that are not blank.
    pub(crate) rows: usize,
    /// What lies beneath the notes and the rows after them that may be a header.
    pub(crate) columns: Vec<Column>,
    /// The fault of the first row whose length is not that of the rows above.
    pub(crate) ragged: Option<Refusal>,
    /// The number of cells in the longest row, notes included.
    pub(crate) widest: usize,
    cells: usize,
    /// For each row of blank cells, how many other rows stand above it.
    pub(crate) blanks: Vec<u32>,
}

impl Survey {
    fn add(&mut self, &Format { notes, .. }: &Format, row: &Row) -> Result<()> {
        if row.is_blank() {
            return room::push(&mut self.blanks, self.rows as u32);
        }
        if let Some(index) = self.rows.checked_sub(notes) {
            self.cells += row.len();
            check_file_shape(0, row.len())?;
            // Rows may differ in length, so it is their mean that counts.
            check_file_shape(index, self.cells / (index + 1))?;
            // R writes no name above its row names.
            if index == 0 || (index == 1 && row.len() == self.columns.len() + 1) {
                self.columns = vec![Column::default(); row.len()];
            }
            if self.ragged.is_none() {
                self.ragged = row.check_len(self.columns.len()).err();
            }
            if index >= HEADER_ROWS {
                Column::add_row(&mut self.columns, row);
            }
        }
        if self.is_whole() && (self.head_bytes < KEPT_BYTES || self.rows <= notes + HEADER_ROWS) {
            let text = if let Row::Text { text, .. } = row { text.len() } else { 0 };
            self.head_bytes += 64 + 8 * row.len() + text;
            self.head.push(row.clone());
        }
        self.widest = self.widest.max(row.len());
        self.rows += 1;
        Ok(())
    }

    /// The first rows after some that are skipped.
    pub(crate) fn sample(&self, skipped: usize) -> &[Row] {
        &self.head[skipped..self.head.len().min(skipped + SAMPLE_ROWS)]
    }

    /// Whether the file is so small that [`Self::preview`] reads all of it.
    pub fn is_whole(&self) -> bool {
        self.head.len() == self.rows
    }
}

/// Makes a [`Survey`] from a file's bytes, given in pieces.
#[derive(Default)]
pub struct Surveyor {
    unpacker: Unpacker,
    survey: Survey,
}

impl Surveyor {
    /// Takes the next piece of the file.
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.unpacker.push(bytes, &mut |format, row| self.survey.add(format, row))
    }

    /// Takes the next piece, and leaves the work to [`Self::step`]. `last` says that the file ends with it.
    pub fn give(&mut self, bytes: &[u8], last: bool) -> Result<()> {
        self.unpacker.give(bytes, last)
    }

    /// Works for a few milliseconds. It returns true once there is nothing left to do with the pieces given.
    pub fn step(&mut self) -> Result<bool> {
        self.unpacker.step(&mut |format, row| self.survey.add(format, row))
    }

    /// Ends the file. Rows of unequal length are let through, since baskets have them. Reading them as anything
    /// else is refused.
    pub fn finish(self) -> Result<Survey> {
        let Self { unpacker, mut survey } = self;
        survey.format = unpacker.finish(&mut |format, row| survey.add(format, row))?;
        if survey.columns.is_empty() {
            return refuse("The file is empty. Open one with rows of data.");
        }
        Ok(survey)
    }
}
