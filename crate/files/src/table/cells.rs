//! Turning what is written in one cell of a file into cells of the table.

use crate::layout::{Coding, Layout};
use crate::row::{Row, Token};
use crate::words::{bit_of, percentage};

/// A cell, or what the user could do about it.
pub type Outcome<T> = std::result::Result<T, &'static str>;

const MEND: &str = "Mend the cell, or leave the column out.";
const OUT_OF_RANGE: &str =
    "Give a range that covers it, a threshold or a missing-value code, or leave the column out.";

/// Whether a number's comma could separate thousands as well as decimals, as in 1,234.
pub fn may_group_thousands(row: &Row, column: usize) -> bool {
    let groups = |(whole, rest): (&str, &str)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    };
    matches!(row, Row::Text { .. })
        && row.text(column).trim_start_matches(['-', '+']).split_once(',').is_some_and(groups)
}

/// Words and percentages are fractions already, so a range is not meant for them. A threshold is, if it is a fraction too.
pub fn fraction(fraction: f32, threshold: Option<f64>) -> f32 {
    match threshold {
        Some(threshold @ 0.0..1.0) => (fraction > threshold as f32).into(),
        _ => fraction,
    }
}

fn text_cell(layout: &Layout, text: &str, column: usize) -> Outcome<f32> {
    let threshold = layout.options.threshold;
    match &layout.codings[column] {
        _ if layout.options.is_missing_word(text) => Ok(f32::NAN),
        Coding::Words(_, fractions) => fractions.get(text).map(|&step| fraction(step, threshold)).ok_or(MEND),
        Coding::Percentages => match (percentage(text).ok_or(MEND)?, threshold) {
            (percent, Some(points @ 1.0..)) => Ok((percent > points).into()),
            (percent @ 0.0..=100.0, _) => Ok(fraction((percent / 100.0) as f32, threshold)),
            _ => Err("A percentage must lie between 0 and 100. Mend the cell, or give a threshold."),
        },
        // Beside written noes, another word is a third answer.
        _ if layout.marked[column] && (layout.columns[column].noes == 0 || text.chars().count() == 1) => {
            Ok(bit_of(text).unwrap_or(true).into())
        }
        _ => Err(MEND),
    }
}

/// `range` holds the numbers of the column that become 0 and 1.
#[inline]
pub fn cell(layout: &Layout, row: &Row, column: usize, range: (f64, f64)) -> Outcome<f32> {
    let options = &layout.options;
    match row.token(column) {
        _ if matches!(layout.codings[column], Coding::Ticks) => Ok((!row.text(column).is_empty()).into()),
        Token::Missing | Token::NoAnswer
            if layout.marked[column] && matches!(&*row.text(column), "" | ".") =>
        {
            Ok(0.0)
        }
        Token::Missing | Token::NoAnswer => Ok(f32::NAN),
        Token::Bit(bit) => Ok(bit.into()),
        Token::Text => text_cell(layout, &row.text(column), column),
        // Within [0, 1] the comma can only be a decimal one.
        Token::Number(number)
            if number.abs() >= 1.0 && options.rescales() && may_group_thousands(row, column) =>
        {
            Err(
                "Its comma could mark thousands or decimals. Save the file with decimal points and no grouping.",
            )
        }
        Token::Number(number) => options.cell(number, range).ok_or(OUT_OF_RANGE),
    }
}

/// Appends the bits of a string such as 0110.
pub fn bit_string(row: &Row, column: usize, length: usize, cells: &mut Vec<f32>) -> Outcome<()> {
    let text = row.text(column);
    match row.token(column) {
        Token::Missing | Token::NoAnswer => cells.resize(cells.len() + length, f32::NAN),
        _ if text.len() == length => cells.extend(text.bytes().map(|bit| match bit {
            b'?' => f32::NAN,
            _ => (bit == b'1').into(),
        })),
        _ => {
            return Err(
                "Other rows have more bits. A spreadsheet drops leading zeros unless the column is text.",
            );
        }
    }
    Ok(())
}
