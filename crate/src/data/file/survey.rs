//! The first pass over a file.

use super::column::Column;
use super::row::Row;
use super::splitter::MAX_FILE_COLUMNS;
use super::unpacker::{Format, Unpacker};
use crate::Result;
use crate::data::dataset::{MAX_CELLS, MAX_COLUMNS, MAX_ROWS};
use crate::error::refuse;

/// Rows are kept for previews until they take about this much memory.
const KEPT_BYTES: usize = 1 << 24;
/// A file may have columns that are left out of the table.
const MAX_FILE_CELLS: usize = 2 * MAX_CELLS;

/// What a first pass over a file found.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub(super) format: Format,
    /// The first rows, notes and header included.
    pub(super) head: Vec<Row>,
    head_bytes: usize,
    /// The number of rows of every kind that are not blank.
    pub(super) rows: usize,
    /// What lies beneath the notes and the row after them, which may be a header.
    pub(super) columns: Vec<Column>,
}

impl Survey {
    fn add(&mut self, Format { notes, .. }: &Format, row: &Row) -> Result<()> {
        if self.rows == *notes {
            if row.len() > MAX_FILE_COLUMNS {
                return refuse(format!(
                    "{} has {} cells. Use at most {MAX_COLUMNS} columns.",
                    row.place(),
                    row.len()
                ));
            }
            self.columns = vec![Column::default(); row.len()];
        } else if self.rows > *notes {
            // R writes no name above its row names.
            if self.rows == notes + 1 && row.len() == self.columns.len() + 1 {
                self.columns.push(Column::default());
            }
            row.check_len(self.columns.len())?;
            self.columns.iter_mut().enumerate().for_each(|(index, column)| column.add(row, index));
            if self.rows - notes > MAX_ROWS.min(MAX_FILE_CELLS / row.len()) {
                return refuse(format!(
                    "The file has more than {MAX_ROWS} rows or {MAX_FILE_CELLS} cells. Use fewer rows or columns."
                ));
            }
        }
        if self.is_whole() && (self.head_bytes < KEPT_BYTES || self.rows <= notes + 1) {
            let text = if let Row::Text { text, .. } = row { text.len() } else { 0 };
            self.head_bytes += 64 + 8 * row.len() + text;
            self.head.push(row.clone());
        }
        self.rows += 1;
        Ok(())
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

    /// Ends the file.
    pub fn finish(self) -> Result<Survey> {
        let Self { unpacker, mut survey } = self;
        survey.format = unpacker.finish(&mut |format, row| survey.add(format, row))?;
        if survey.columns.is_empty() {
            return refuse("The file is empty. Open one with rows of data.");
        }
        Ok(survey)
    }
}
