//! Matrix Market, as a list of coordinates or as a whole array.

use super::limits::MAX_ARRAY_BYTES;
use super::lines::Line;
use crate::pace::STEP;
use crate::refusal::refuse;
use crate::row::{Row, Visit};
use crate::{Result, room};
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
    /// In place of its row, each holds the place of the entry before it in that row, counted from 1.
    entries: Vec<Entry>,
    /// The place of each row's latest entry, or 0.
    latest: Vec<u32>,
    /// The rows that are yet to be visited, once the file has ended.
    waiting: std::ops::Range<usize>,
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
            latest: Vec::new(),
            waiting: 0..0,
        }))
    }

    pub fn push(&mut self, lines: &[Line], last: bool) -> Result<()> {
        for &line in lines {
            match self.size {
                None => {
                    let size = *self.size.insert(self.read_size(line)?);
                    room::grow(&mut self.latest, size.rows)?;
                    self.latest.resize(size.rows, 0);
                }
                Some(size) => self.read_entry(line, size)?,
            }
        }
        match self.size {
            _ if !last => Ok(()),
            Some(size) if self.lines_read == size.lines => {
                self.waiting = 0..size.rows;
                Ok(())
            }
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
        self.hold((row, column, value))?;
        match self.mirror.filter(|_| row != column) {
            Some(factor) => self.hold((column, row, factor * value)),
            None => Ok(()),
        }
    }

    fn hold(&mut self, (row, column, value): Entry) -> Result<()> {
        let before = std::mem::replace(&mut self.latest[row as usize], self.entries.len() as u32 + 1);
        room::push(&mut self.entries, (before, column, value))
    }

    /// Visits a step's worth of rows. It returns whether there were any.
    pub fn visit_waiting(&mut self, visit: Visit) -> Result<bool> {
        let (columns, mut work) = (self.size.map_or(0, |size| size.columns), 0);
        while work < STEP
            && let Some(index) = self.waiting.next()
        {
            let (mut numbers, mut place) = (vec![0.0; columns], self.latest[index]);
            while let Some(at) = place.checked_sub(1) {
                let (before, column, value) = self.entries[at as usize];
                // Repeated entries add up, as they do in SciPy.
                let cell = &mut numbers[column as usize];
                *cell = if self.is_pattern { 1.0 } else { *cell + value };
                (place, work) = (before, work + 1);
            }
            visit(&Row::Numbers { index, numbers })?;
            work += columns;
        }
        Ok(work > 0)
    }
}
