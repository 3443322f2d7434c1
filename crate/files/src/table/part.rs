//! What each modelled column of a file gives to the table.

use super::cells::{Outcome, bit_string, cell};
use super::indicators::Indicators;
use crate::Result;
use crate::layout::{Coding, Layout};
use crate::options::Arrangement;
use crate::row::{Row, Token};
use crate::words::items;

pub enum Part {
    /// One cell, given the numbers that become 0 and 1.
    Cell((f64, f64)),
    /// This many bits.
    Bits(usize),
    /// A bit for each item of a list, whose separator this is, or else for each category.
    Indicators(Option<char>, Indicators),
    /// A bit for each item in the row. It takes all of these columns.
    Basket(Vec<usize>, Indicators),
}

impl Part {
    pub fn width(&self) -> usize {
        match self {
            Self::Cell(_) => 1,
            Self::Bits(length) => *length,
            Self::Indicators(_, indicators) | Self::Basket(_, indicators) => indicators.names.len(),
        }
    }

    /// Makes room for the items of a row. Each takes at least one letter.
    #[inline]
    pub fn reserve(&mut self, row: &Row, column: usize) -> Result<()> {
        match self {
            Self::Indicators(None, found) => found.reserve(1),
            Self::Indicators(_, found) => found.reserve(row.text(column).len()),
            Self::Basket(columns, found) if columns.len() == 1 => found.reserve(row.text(columns[0]).len()),
            Self::Basket(_, found) => found.reserve(row.len()),
            _ => Ok(()),
        }
    }

    /// Appends the cells that are known now, and notes the items whose columns will be made later.
    #[inline]
    pub fn add(&mut self, layout: &Layout, row: &Row, column: usize, cells: &mut Vec<f32>) -> Outcome<()> {
        let is_missing = |column: usize| match row.token(column) {
            Token::Number(number) => layout.options.missing.numbers.contains(&number),
            Token::Missing => true,
            _ => row.text(column) == "." || layout.options.is_missing_word(&row.text(column)),
        };
        match self {
            Self::Cell(range) => cells.push(cell(layout, row, column, *range)?),
            Self::Bits(length) => bit_string(row, column, *length, cells)?,
            // A blank list is an answer: none of these.
            Self::Indicators(Some(separator), found)
                if row.text(column).is_empty() || !is_missing(column) =>
            {
                found.add(items(&row.text(column), *separator))
            }
            Self::Indicators(None, found) if !is_missing(column) => found.add([row.text(column)].iter()),
            Self::Indicators(_, found) => found.add_missing(),
            // A basket may be quoted whole, as one cell.
            Self::Basket(columns, found) if columns.len() == 1 && !is_missing(columns[0]) => {
                let cell = row.text(columns[0]);
                found.add(items(
                    &cell,
                    [';', '|'].into_iter().find(|&mark| cell.contains(mark)).unwrap_or(','),
                ))
            }
            Self::Basket(columns, found) => {
                let within = columns.iter().take_while(|&&column| column < row.len());
                found.add(within.filter(|&&column| !is_missing(column)).map(|&column| row.text(column)))
            }
        }
        Ok(())
    }
}

/// Each part, with its column.
pub fn parts(layout: &Layout, modelled: &[usize]) -> Result<Vec<(usize, Part)>> {
    if layout.arrangement == Arrangement::Baskets {
        let mut columns = modelled.to_vec();
        columns.sort_unstable();
        return Ok(vec![(0, Part::Basket(columns, Indicators::default()))]);
    }
    let (lists, categories) =
        (layout.find_all(&layout.options.lists)?, layout.find_all(&layout.options.categories)?);
    let part = |column: usize| match layout.codings[column] {
        _ if layout.arrangement.is_links() => Part::Cell(layout.range(column)),
        _ if lists.contains(&column) => {
            Part::Indicators(Some(layout.columns[column].list_separator()), Indicators::default())
        }
        _ if categories.contains(&column) => Part::Indicators(None, Indicators::default()),
        Coding::BitStrings(length) => Part::Bits(length),
        _ => Part::Cell(layout.range(column)),
    };
    Ok(modelled.iter().map(|&column| (column, part(column))).collect())
}
