//! Judging from the start of some text what separates its cells, and where its table begins.

use super::splitter::{Splitter, UNIT_SEPARATOR};
use crate::refusal::refuse;
use crate::row::{Row, Token};
use crate::words::is_answer;

const SAMPLE_ROWS: usize = 50;
/// Long rows make the sample stop sooner: after so many bytes, if it has a few lines.
const SAMPLE_BYTES: usize = 1 << 18;
const FEW_LINES: usize = 6;
/// A row is judged by its first cells.
const SAMPLE_CELLS: usize = 500;

pub struct Dialect {
    pub delimiter: u8,
    pub notes: usize,
    pub has_subheader: bool,
}

impl Dialect {
    pub fn of(text: &str) -> Self {
        let ends = text.bytes().enumerate().filter(|(_, byte)| b"\n\r".contains(byte));
        let end = ends.skip(2 * FEW_LINES).find(|&(at, _)| at >= SAMPLE_BYTES);
        let text = &text[..end.map_or(text.len(), |(at, _)| at)];
        let delimiter = delimiter(text);
        let rows = sample(text, delimiter);
        let has_subheader = matches!(&rows[..], [first, second, _, ..] if is_subheader(first, second));
        Self { delimiter, has_subheader, notes: if has_subheader { 0 } else { notes(&rows, delimiter) } }
    }
}

fn sample(text: &str, delimiter: u8) -> Vec<Row> {
    let (mut rows, mut splitter) = (Vec::new(), Splitter::new(delimiter));
    let mut keep = |row: &Row| {
        rows.extend((!row.is_blank()).then(|| row.clone()));
        if rows.len() < SAMPLE_ROWS { Ok(()) } else { refuse("") }
    };
    // An error is ignored here, because the real reading of the file will report it.
    _ = splitter.push(text, &mut keep).and_then(|()| splitter.push("", &mut keep));
    rows
}

fn is_readable(row: &Row, column: usize) -> bool {
    row.token(column) != Token::Text || is_answer(&row.text(column))
}

/// 2 if every row is split into as many cells, 1 if that is so beneath a few notes, and otherwise 0.
fn evenness(rows: &[Row], delimiter: u8) -> u8 {
    let width = rows.last().map_or(0, Row::len);
    let notes = notes(rows, delimiter);
    match rows.iter().rposition(|row| row.len() != width) {
        _ if width < 2 => 0,
        None => 2,
        // R's header lacks a name.
        Some(at) => {
            u8::from(2 * notes < rows.len() && (at < notes || (at == notes && rows[at].len() + 1 == width)))
        }
    }
}

/// How even the rows are, the share of cells that can be read, and the share of rows that are split.
fn merit(text: &str, delimiter: u8) -> (u8, f64, f64) {
    let rows = sample(text, delimiter);
    // Under a delimiter that splits nothing, the two cells "1,0" would pass for one decimal number.
    let split = rows.iter().filter(|row| row.len() > 1);
    let judged = |row: &Row| row.len().min(SAMPLE_CELLS);
    let readable = |row: &Row| (0..judged(row)).filter(|&column| is_readable(row, column)).count();
    let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
    (
        evenness(&rows, delimiter),
        share(split.clone().map(readable).sum(), rows.iter().map(judged).sum()),
        share(split.count(), rows.len()),
    )
}

/// The delimiter that gives the most even rows, and then the least text; on a tie, the comma.
/// Spaces count only if nothing else splits the rows.
fn delimiter(text: &str) -> u8 {
    if text.starts_with(char::from(UNIT_SEPARATOR)) {
        return UNIT_SEPARATOR;
    }
    let candidates = [b'|', b'\t', b';', b','].map(|delimiter| (merit(text, delimiter), delimiter));
    let ((_, _, split), best) =
        candidates.into_iter().fold(candidates[0], |a, b| if b.0 >= a.0 { b } else { a });
    let (_, readable, spaced) = merit(text, b' ');
    let splits_more_than_comments =
        || sample(text, best).iter().any(|row| row.len() > 1 && !row.text(0).starts_with(['#', '%']));
    // The spaces in baskets such as "brown rice, figs" give rows of words, and of no one length.
    let is_table = || !splits_more_than_comments() || readable > 0.5 || is_even(&sample(text, b' '));
    let is_one_column = || {
        let rows = sample(text, best);
        2 * rows.iter().filter(|row| row.len() == 1 && is_readable(row, 0)).count() > rows.len()
    };
    if split <= 0.5 && spaced > 0.5 && is_table() && !is_one_column() { b' ' } else { best }
}

/// Whether the rows have one length, once any notes are past.
fn is_even(rows: &[Row]) -> bool {
    rows[notes(rows, b' ')..].windows(2).all(|pair| pair[0].len() == pair[1].len())
}

/// SurveyMonkey writes each question once, above the first of its columns, and their parts in a second row.
fn is_subheader(first: &Row, second: &Row) -> bool {
    let is_words = |row: &Row| row.filled().all(|column| row.token(column) == Token::Text);
    let has_gaps = first.filled().count() < first.len() && second.filled().count() < second.len();
    let covered = (0..first.len()).all(|at| !(first.text(at).is_empty() && second.text(at).is_empty()));
    let says_response = || second.texts().any(|text| text == "Response" || text == "Open-Ended Response");
    first.len() == second.len()
        && first.filled().count() > 1
        && !first.text(0).is_empty()
        && is_words(first)
        && covered
        && (says_response() || (has_gaps && second.text(0).is_empty() && is_words(second)))
}

/// How many leading rows look like a title or notes: they begin with text, and are either too empty
/// to be a header or comments of another width.
fn notes(rows: &[Row], delimiter: u8) -> usize {
    let width = rows.last().map_or(0, Row::len);
    let fullest = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let is_note = |row: &&Row| {
        let sparse = row.filled().count() < fullest.min(2).max(fullest.min(width + 1).saturating_sub(1));
        let unlike = row.len() > width && (delimiter == b' ' || row.text(0).starts_with(['#', '%']));
        row.filled().next().is_some_and(|first| row.token(first) == Token::Text) && (sparse || unlike)
    };
    rows.iter().position(|row| !is_note(&row)).unwrap_or(0)
}
