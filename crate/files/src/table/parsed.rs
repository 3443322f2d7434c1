//! The table that a file gives, and the last changes to its shape.

use crate::layout::{make_distinct, numbered};
use crate::pace::Pace;
use crate::refusal::refuse;
use crate::{Result, room};
use hidden_bits::data::{Dataset, Header};

/// Columns of text, such as ids and labels: each one's name and cells.
pub type Annotations = Vec<(String, Vec<String>)>;

/// A data set, and what else its file said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The cells.
    pub data: Dataset,
    /// The names of its columns, for a table.
    pub column_names: Vec<String>,
    /// The columns of text, such as ids and labels: each one's name and cells.
    pub annotations: Annotations,
    /// The width of an image, if the rows are images.
    pub width: Option<usize>,
}

/// A table whose shape may yet change.
#[derive(Default)]
pub struct Draft {
    pub values: Vec<f32>,
    pub rows: usize,
    pub names: Vec<String>,
    /// Whether the names come from the file, and are not just the columns' numbers.
    pub is_named: bool,
    /// All that is known of the columns but their names.
    pub header: Header,
    pub annotations: Annotations,
    pub width: Option<usize>,
}

fn transpose<T: Clone>(matrix: &mut [T], width: usize) {
    let (stored, height) = (matrix.to_vec(), matrix.len() / width);
    matrix
        .iter_mut()
        .enumerate()
        .for_each(|(at, cell)| cell.clone_from(&stored[at % height * width + at / height]));
}

impl Draft {
    fn columns(&self) -> usize {
        self.values.len() / self.rows
    }

    /// Joins the rows of each square matrix into one. The rows of a preview may stop in the middle of one.
    pub fn unstack(&mut self, is_partial: bool) -> Result<()> {
        let (rows, side) = (self.rows, self.columns());
        if rows < side || (!is_partial && !rows.is_multiple_of(side)) {
            return refuse(format!(
                "{rows} rows do not make matrices of {side} × {side}. Check the columns chosen."
            ));
        }
        (self.rows, self.width, self.names) = (rows / side, Some(side), Vec::new());
        self.header = Header::default();
        self.values.truncate(self.rows * side * side);
        Ok(())
    }

    /// Makes each column a row. The first annotation names the new columns, and the old names become one.
    pub async fn swap_rows_and_columns(&mut self, pace: &mut Pace) -> Result<()> {
        let (columns, mut swapped) = (self.columns(), room::list_for(self.values.len())?);
        for column in 0..columns {
            swapped.extend(self.values[column..].iter().step_by(columns));
            pace.moved(4 * self.rows).await;
        }
        (self.values, self.header, self.is_named) =
            (swapped, Header::default(), !self.annotations.is_empty());
        let mut names =
            self.annotations.drain(..).next().map_or_else(|| numbered(self.rows), |(_, cells)| cells);
        make_distinct(&mut names);
        let individuals = std::mem::replace(&mut self.names, names);
        self.annotations.extend((!individuals.is_empty()).then(|| ("name".into(), individuals)));
        (self.rows, self.width) = (columns, None);
        Ok(())
    }

    /// Takes each row for an image of some width, and perhaps swaps that image's rows and columns.
    pub async fn finish(mut self, width: Option<usize>, transposes: bool, pace: &mut Pace) -> Result<Parsed> {
        let (columns, mut width) = (self.columns(), width.or(self.width));
        if let Some(across) = width {
            if across == 0 || !columns.is_multiple_of(across) {
                return refuse(format!(
                    "{columns} columns do not make images {across} wide. Give a width that divides them, or leave some out."
                ));
            }
            if transposes {
                for image in self.values.chunks_mut(columns) {
                    transpose(image, across);
                    pace.moved(4 * columns).await;
                }
                self.header = Header::default();
                transpose(&mut self.names, across);
                width = Some(columns / across);
            }
        }
        if self.is_named {
            self.header.names.clone_from(&self.names);
        }
        // The data set packs its bits, and its missing cells, beside these values.
        if self.values.len() > crate::pace::STEP {
            room::check(self.values.len() / 2 + 16 * self.rows)?;
        }
        let data = Dataset::from_vec_with_pauses(self.values, self.rows, columns).await?;
        let data = data.with_header_and_pauses(self.header).await?;
        Ok(Parsed { data, column_names: self.names, annotations: self.annotations, width })
    }
}
