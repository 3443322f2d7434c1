//! Where a file's table begins, what its columns are called, and how each is read.

use super::column::Column;
use super::options::{Arrangement, ParseOptions};
use super::row::{Row, Token};
use super::survey::Survey;
use crate::{Error, Result};
use serde::Serialize;
use std::collections::BTreeSet;

const DESCRIBED_ROWS: usize = 6;
/// The usual names of an edge's two ends.
const ENDS: [[&str; 2]; 5] =
    [["# FromNodeId", "ToNodeId"], ["source", "target"], ["from", "to"], ["node1", "node2"], ["src", "dst"]];

/// What a column is taken for, unless the options say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Holds {
    /// Numbers or bits, to be modelled.
    Cells,
    /// Ids or labels.
    Text,
    /// Nothing, not even a name.
    Nothing,
}

/// One column of a file.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct ColumnDescription {
    /// Its name in the options.
    pub name: String,
    /// What it is taken for.
    pub holds: Holds,
    /// Its least and greatest number, the code for a missing cell apart.
    pub span: Option<(f64, f64)>,
    /// Its distinct cells, if they are few.
    pub choices: Vec<String>,
    /// Whether all of its cells could be modelled under the options.
    pub fits: bool,
    /// Its first cells, as they were written.
    pub first: Vec<String>,
}

/// How a file would be read under some options.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null, rename = "FileDescription"))]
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

pub struct Layout {
    pub names: Vec<String>,
    /// The rows above the data: any notes, and then any header.
    pub skipped: usize,
    pub arrangement: Arrangement,
    has_header: bool,
    ends: Option<[usize; 2]>,
    columns: Vec<Column>,
    /// Whether the numbers are the bytes of images.
    bytes: bool,
}

/// The columns that a header names as the two ends of an edge.
fn named_ends(header: &Row) -> Option<[usize; 2]> {
    let find = |name: &str| header.texts().position(|cell| cell.eq_ignore_ascii_case(name));
    ENDS.iter().find_map(|[from, to]| Some([find(from)?, find(to)?]))
}

/// Whether a row is pandas' default header, 0, 1, 2 and so on, above columns that never reach 2.
fn numbers_the_columns(row: &Row, columns: &[Column]) -> bool {
    let start = usize::from(row.text(0).is_empty());
    row.len() >= start + 3
        && (start..row.len()).all(|index| {
            row.token(index) == Token::Number((index - start) as f64)
                && columns[index].span(None).is_some_and(|(_, high)| high <= 1.0)
        })
}

fn is_header(row: &Row, columns: &[Column]) -> bool {
    let names_a_column = |index: usize| row.token(index) == Token::Text && !columns[index].is_text();
    row.len() < columns.len()
        || (0..columns.len()).any(names_a_column)
        || named_ends(row).is_some()
        || numbers_the_columns(row, columns)
}

fn include(row: &Row, columns: &mut [Column]) -> Result<()> {
    row.check_len(columns.len())?;
    columns.iter_mut().enumerate().for_each(|(index, column)| column.add(row, index));
    Ok(())
}

fn header_names(header: &Row, columns: &mut [Column]) -> Vec<String> {
    let mut names: Vec<String> = header.texts().map(String::from).collect();
    if names.len() < columns.len() {
        // A separator at the end of each row also leaves the header one short.
        let trailing = columns.last().is_some_and(|last| last.filled == 0);
        names.insert(if trailing { names.len() } else { 0 }, String::new());
    }
    let mut taken = BTreeSet::new();
    for (index, (name, column)) in names.iter_mut().zip(columns).enumerate() {
        column.filled += usize::from(!name.is_empty());
        while !taken.insert(name.clone()) {
            *name = format!("{name} ({})", index + 1);
        }
    }
    names
}

impl Layout {
    pub fn new(survey: &Survey, options: &ParseOptions) -> Result<Self> {
        options.check()?;
        let (head, array) = (&survey.head, survey.format.array.as_ref());
        let (mut first, mut columns) = (survey.format.notes, survey.columns.clone());
        columns.iter_mut().filter(|_| options.marks).for_each(Column::take_marks);
        let judge = |row: &Row, columns: &[Column]| {
            array.is_none() && options.header.unwrap_or_else(|| is_header(row, columns))
        };
        // With no header beneath it, a nearly empty row is data with missing cells.
        if !judge(&head[first], &columns) && head[..first].iter().all(|row| row.len() == columns.len()) {
            head[1..=first].iter().try_for_each(|row| include(row, &mut columns))?;
            first = 0;
        }
        let has_header = judge(&head[first], &columns);
        let names = if has_header {
            header_names(&head[first], &mut columns)
        } else {
            include(&head[first], &mut columns)?;
            (1..=columns.len()).map(|number| number.to_string()).collect()
        };
        let greatest =
            columns.iter().filter_map(|column| column.span(options.missing)).fold(0.0, |a, b| b.1.max(a));
        let bytes =
            array.is_some_and(|a| a.holds_bytes() && (a.is_idx || (a.shape.len() == 3 && greatest > 127.0)));
        let mut layout = Self {
            names,
            skipped: first + usize::from(has_header),
            arrangement: options.arrangement.unwrap_or(Arrangement::Table),
            has_header,
            ends: named_ends(&head[first]).filter(|_| has_header && head[first].len() == columns.len()),
            columns,
            bytes,
        };
        if options.arrangement.is_none() && options.columns.is_none() && layout.looks_like_edges(options) {
            layout.arrangement = Arrangement::Edges;
        }
        Ok(layout)
    }

    /// Columns named "source" and "target" make a list of edges only if no table of cells stands beside them.
    fn looks_like_edges(&self, options: &ParseOptions) -> bool {
        let cells = || self.holding(Holds::Cells);
        self.ends.is_some() && (cells().is_empty() || !cells().into_iter().all(|at| self.fits(at, options)))
    }

    /// The columns of a link's two ends, and then any that looks like its weight.
    pub fn link_columns(&self) -> Vec<usize> {
        let (ends, count) = (self.ends.unwrap_or([0, 1]), self.names.len());
        let named = (0..count).find(|&at| self.names[at].eq_ignore_ascii_case("weight"));
        let weight = named
            .or((count == 3).then(|| 3 - ends[0] - ends[1]))
            .filter(|&at| self.holds(at) == Holds::Cells);
        ends.into_iter().filter(|&end| end < count).chain(weight).collect()
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        self.names.iter().position(|known| known == name).ok_or_else(|| {
            let known = self.names[..self.names.len().min(8)].join(", ");
            Error::Data(format!(
                "The file has no column \"{name}\". Its columns begin: {known}. Check that it is the right file."
            ))
        })
    }

    pub fn holds(&self, index: usize) -> Holds {
        let column = &self.columns[index];
        // pandas and R number their rows in a first column that has no name.
        let numbers_rows =
            || index == 0 && self.names[0].is_empty() && column.span(None).is_some_and(|span| span.1 > 1.0);
        match column.filled {
            0 => Holds::Nothing,
            _ if column.is_text() || numbers_rows() => Holds::Text,
            _ => Holds::Cells,
        }
    }

    pub fn holding(&self, holds: Holds) -> Vec<usize> {
        (0..self.names.len()).filter(|&column| self.holds(column) == holds).collect()
    }

    /// The numbers of a column that become 0 and 1.
    pub fn range(&self, index: usize, options: &ParseOptions) -> (f64, f64) {
        let column = &self.columns[index];
        match (options.range, column.span(options.missing)) {
            (Some(range), _) => range,
            (_, Some((low, high))) if options.own_ranges && (high / 2.0 - low / 2.0) > 0.0 => (low, high),
            (_, Some((only, _))) if options.own_ranges => (only.min(0.0), only.max(1.0)),
            _ if self.bytes => (0.0, 255.0),
            (_, Some((-1.0, _))) if column.numbers(options.missing).all(|number| number.abs() == 1.0) => {
                (-1.0, 1.0)
            }
            _ => (0.0, 1.0),
        }
    }

    fn fits(&self, index: usize, options: &ParseOptions) -> bool {
        let (column, range) = (&self.columns[index], self.range(index, options));
        (column.texts == 0 || options.marks)
            && column.numbers(options.missing).all(|number| options.cell(number, range).is_some())
    }

    pub fn describe(&self, survey: &Survey, options: &ParseOptions) -> Description {
        let first_rows = survey.head.iter().skip(self.skipped).take(DESCRIBED_ROWS);
        let describe = |(index, column): (usize, &Column)| ColumnDescription {
            name: self.names[index].clone(),
            holds: self.holds(index),
            span: column.span(options.missing),
            choices: column.choices(),
            fits: self.fits(index, options),
            first: first_rows.clone().map(|row| row.text(index).into_owned()).collect(),
        };
        Description {
            rows: survey.rows - self.skipped,
            notes: self.skipped - usize::from(self.has_header),
            header: self.has_header,
            arrangement: self.arrangement,
            links: self.link_columns(),
            shape: survey.format.array.as_ref().map(|array| array.shape.clone()),
            columns: self.columns.iter().enumerate().map(describe).collect(),
        }
    }
}
