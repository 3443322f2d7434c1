//! Matrix Market, as a list of coordinates or as a whole array.

use super::limits::MAX_ARRAY_BYTES;
use super::lines::Line;
use crate::Result;
use crate::refusal::refuse;
use crate::row::{Row, Visit};
use hidden_bits::data::check_shape;

/// A row, a column and the number there.
type Entry = (u32, u32, f64);

/// The entries may come in any order, so all are held until the file ends.
const MAX_ENTRIES: usize = MAX_ARRAY_BYTES / size_of::<Entry>();

#[derive(Clone, Copy)]
struct Size {
    rows: usize,
    columns: usize,
    /// How many lines of entries the file should have.
    lines: usize,
}

pub struct MatrixMarket {
    has_coordinates: bool,
    /// Whether entries have no number, and stand for 1.
    is_pattern: bool,
    /// If only one triangle is stored, the factor that gives the other.
    mirror: Option<f64>,
    size: Option<Size>,
    lines_read: usize,
    /// Where an array's next number belongs.
    next: (usize, usize),
    entries: Vec<Entry>,
}

impl MatrixMarket {
    /// Reads the banner, if the text has one.
    pub fn sniff(text: &str) -> Result<Option<Self>> {
        let banner = text.trim_start().split(['\n', '\r']).next().unwrap_or_default().to_ascii_lowercase();
        let Some(words) = banner.trim_start_matches('%').strip_prefix("matrixmarket") else {
            return Ok(None);
        };
        let (storage, field, symmetry) = match words.split_whitespace().collect::<Vec<_>>()[..] {
            _ if !banner.starts_with('%') => return Ok(None),
            [
                "matrix",
                storage @ ("coordinate" | "array"),
                field @ ("real" | "double" | "integer" | "unsigned-integer" | "pattern"),
                symmetry @ ("general" | "symmetric" | "skew-symmetric"),
            ] => (storage, field, symmetry),
            _ => {
                return refuse(format!(
                    "The Matrix Market file is of the kind \"{:.60}\". Save a matrix of real numbers, integers or a pattern.",
                    words.trim()
                ));
            }
        };
        Ok(Some(Self {
            has_coordinates: storage == "coordinate",
            is_pattern: field == "pattern",
            mirror: (symmetry != "general").then_some(if symmetry == "symmetric" { 1.0 } else { -1.0 }),
            size: None,
            lines_read: 0,
            next: (usize::from(symmetry == "skew-symmetric"), 0),
            entries: Vec::new(),
        }))
    }

    pub fn push(&mut self, lines: &[Line], last: bool, visit: Visit) -> Result<()> {
        for &line in lines {
            match self.size {
                None => self.size = Some(self.read_size(line)?),
                Some(size) => self.read_entry(line, size)?,
            }
        }
        match self.size {
            _ if !last => Ok(()),
            Some(size) if self.lines_read == size.lines => self.visit_rows(size, visit),
            _ => refuse(format!(
                "The Matrix Market file ends after {} entries, short of its stated size. Download or save it again.",
                self.lines_read
            )),
        }
    }

    fn read_size(&self, (number, line): Line) -> Result<Size> {
        let sizes: Option<Vec<usize>> = line.split_whitespace().map(|size| size.parse().ok()).collect();
        let (rows, columns, stated) = match (sizes.as_deref(), self.has_coordinates) {
            (Some(&[rows, columns, entries]), true) => (rows, columns, Some(entries)),
            (Some(&[rows, columns]), false) => (rows, columns, None),
            _ => {
                return refuse(format!(
                    "Line {number} should give the size of the matrix. Save the file again."
                ));
            }
        };
        check_shape(rows, columns)?;
        if self.mirror.is_some() && rows != columns {
            return refuse("The matrix is called symmetric, but is not square. Save it as a general one.");
        }
        let lines = stated.unwrap_or(match self.mirror {
            None => rows * columns,
            Some(1.0) => rows * (rows + 1) / 2,
            Some(_) => rows * (rows - 1) / 2,
        });
        if lines > MAX_ENTRIES / if self.mirror.is_some() { 2 } else { 1 } {
            return refuse(format!(
                "The matrix has more than {MAX_ENTRIES} entries. Save fewer rows, or a .npy file."
            ));
        }
        Ok(Size { rows, columns, lines })
    }

    /// An array runs down each column in turn, from the diagonal if it stores one triangle.
    fn next_place(&mut self, size: Size) -> (usize, usize) {
        let (row, column) = self.next;
        self.next = match self.mirror {
            _ if row + 1 < size.rows => (row + 1, column),
            None => (0, column + 1),
            Some(factor) => (column + 1 + usize::from(factor < 0.0), column + 1),
        };
        (row, column)
    }

    fn parse_entry(&mut self, line: &str, size: Size) -> Option<Entry> {
        let mut words = line.split_whitespace();
        let mut index = |count| words.next()?.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < count);
        let (row, column) = match self.has_coordinates {
            true => (index(size.rows)?, index(size.columns)?),
            false => self.next_place(size),
        };
        let value = if self.is_pattern { 1.0 } else { words.next()?.parse().ok()? };
        Some((row as u32, column as u32, value))
    }

    fn read_entry(&mut self, (number, line): Line, size: Size) -> Result<()> {
        self.lines_read += 1;
        if self.lines_read > size.lines {
            return refuse(format!(
                "Line {number} lies past the {} stated entries. Save the file again.",
                size.lines
            ));
        }
        let Some((row, column, value)) = self.parse_entry(line, size) else {
            let Size { rows, columns, .. } = size;
            return refuse(format!(
                "Line {number} is not an entry of a {rows} × {columns} matrix, counted from 1. Mend or remove it."
            ));
        };
        self.entries.push((row, column, value));
        self.entries
            .extend(self.mirror.filter(|_| row != column).map(|factor| (column, row, factor * value)));
        Ok(())
    }

    fn visit_rows(&mut self, size: Size, visit: Visit) -> Result<()> {
        self.entries.sort_by_key(|&(row, ..)| row);
        let mut entries = self.entries.iter().peekable();
        for index in 0..size.rows {
            let mut numbers = vec![0.0; size.columns];
            while let Some(&(_, column, value)) = entries.next_if(|entry| entry.0 as usize == index) {
                // Repeated entries add up, as they do in SciPy.
                let cell = &mut numbers[column as usize];
                *cell = if self.is_pattern { 1.0 } else { *cell + value };
            }
            visit(&Row::Numbers { index, numbers })?;
        }
        Ok(())
    }
}
