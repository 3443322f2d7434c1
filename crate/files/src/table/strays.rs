//! Rows and columns that stand in a table but are not its data: totals, units and gaps.

use crate::Result;
use crate::layout::{Coding, Holds, Layout};
use crate::options::Arrangement;
use crate::refusal::refuse;
use crate::row::{Row, Token};
use crate::survey::Survey;
use crate::words::bare;

/// More blank rows than this at the end of a file may be a spreadsheet's padding.
const FEW_BLANK_ROWS: usize = 3;

const TOTALS: [&str; 16] = [
    "total",
    "totals",
    "grandtotal",
    "subtotal",
    "sum",
    "sums",
    "count",
    "mean",
    "average",
    "summe",
    "gesamt",
    "somme",
    "totale",
    "totaal",
    "suma",
    "summa",
];

fn is_total(name: &str) -> bool {
    name.len() < 20 && TOTALS.contains(&bare(name).as_str())
}

fn number(row: &Row, column: usize) -> Option<f64> {
    match row.token(column) {
        Token::Number(number) => Some(number),
        Token::Bit(bit) => Some(bit.into()),
        _ => None,
    }
}

/// Refuses a first row with a word above each column of numbers.
pub fn check_first_row(layout: &Layout, row: &Row, modelled: &[usize]) -> Result<()> {
    let is_lone_word = |&column: &usize| {
        row.token(column) == Token::Text
            && layout.codings[column] == Coding::Numbers
            && layout.columns[column].texts == 1
            && layout.columns[column].values > 0
    };
    let words: Vec<_> =
        modelled.iter().copied().filter(is_lone_word).map(|column| row.text(column)).collect();
    let are_marks = layout.marked.contains(&true) && words.iter().all(|word| word.chars().count() == 1);
    if words.is_empty() || are_marks || modelled.iter().any(|&column| number(row, column).is_some()) {
        return Ok(());
    }
    refuse(format!(
        "{} has words such as \"{:.60}\" above the numbers, like a row of units or a second header. Remove it.",
        row.place(),
        words[0]
    ))
}

/// Refuses a last row that is called a total, or that is the sum of the rows above. `above` holds their cells.
pub fn check_last_row(layout: &Layout, row: &Row, modelled: &[usize], above: &[f32]) -> Result<()> {
    let numbers = || modelled.iter().map(|&column| number(row, column));
    let is_called_one = row.texts().any(|text| is_total(&text))
        && (numbers().flatten().any(|n| n != 0.0 && n != 1.0)
            || (layout.options.counts.is_some() && numbers().all(|number| number.is_none())));
    let sum = |at: usize| {
        above
            .iter()
            .skip(at)
            .step_by(modelled.len())
            .filter(|cell| !cell.is_nan())
            .map(|&cell| f64::from(cell))
            .sum::<f64>()
    };
    let is_sum = || {
        !layout.options.rescales()
            && layout.options.yes.is_none()
            && numbers().any(|number| number > Some(1.0))
            && numbers()
                .enumerate()
                .all(|(at, number)| number.is_none_or(|number| (number - sum(at)).abs() <= 1e-3 * number))
    };
    if is_called_one || is_sum() {
        return refuse(format!("{} is a row of totals, not of data. Remove it.", row.place()));
    }
    Ok(())
}

/// Whether a column that cannot be read is called a total, or is the sum of the rest of a row.
pub fn is_column_of_totals(layout: &Layout, row: &Row, modelled: &[usize], column: usize) -> bool {
    let others: Vec<_> = modelled.iter().filter(|&&other| other != column).copied().collect();
    let sum: f64 = others.iter().filter_map(|&other| number(row, other)).sum();
    others.len() > 1
        && others.iter().all(|&other| layout.fits(other))
        && number(row, column).is_some_and(|total| {
            is_total(&layout.header.names[column])
                || (total == sum && Some(&column) == modelled.last() && others.len() > 2)
        })
}

/// In a file of nothing but ticks, a row of blanks is someone who ticked nothing.
pub fn takes_blank_rows(survey: &Survey, layout: &Layout, modelled: &[usize]) -> Result<bool> {
    let is_ticks = |at: usize| {
        layout.holds[at] == Holds::Nothing
            || (layout.marked[at] && layout.holds[at] == Holds::Cells && layout.columns[at].noes == 0)
    };
    let options = &layout.options;
    let takes = layout.arrangement == Arrangement::Table
        && (0..layout.columns.len()).all(is_ticks)
        && !modelled.is_empty()
        && layout.annotated()?.is_empty()
        && options.filter.is_empty()
        && options.counts.is_none();
    let within = survey.blanks.partition_point(|&above| (above as usize) < survey.rows);
    match survey.blanks.len() - within {
        last if takes && last > FEW_BLANK_ROWS.max(within) => refuse(format!(
            "The last {last} rows are blank, and could be padding or rows with no ticks. Remove them, or add a column of ids."
        )),
        _ => Ok(takes),
    }
}
