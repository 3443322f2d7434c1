//! Judging from the start of some text what separates its cells, and where its table begins.

use super::row::{Row, Token};
use super::splitter::Splitter;
use crate::error::refuse;

const SAMPLE_ROWS: usize = 50;

fn sample(text: &str, delimiter: u8) -> Vec<Row> {
    let (mut rows, mut splitter) = (Vec::new(), Splitter::new(delimiter));
    let mut keep = |row: &Row| {
        rows.push(row.clone());
        if rows.len() < SAMPLE_ROWS { Ok(()) } else { refuse("") }
    };
    // An error is ignored here, because the real reading of the file will report it.
    _ = splitter.push(text, &mut keep).and_then(|()| splitter.push("", &mut keep));
    rows
}

/// The share of cells that are not text, and the share of rows that are split.
fn merit(text: &str, delimiter: u8) -> (f64, f64) {
    let rows = sample(text, delimiter);
    // Under a delimiter that splits nothing, the two cells "1,0" would pass for one decimal number.
    let split = rows.iter().filter(|row| row.len() > 1);
    let readable = |row: &Row| (0..row.len()).filter(|&column| row.token(column) != Token::Text).count();
    let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
    (
        share(split.clone().map(readable).sum(), rows.iter().map(Row::len).sum()),
        share(split.count(), rows.len()),
    )
}

/// The delimiter that leaves the least text; on a tie, the comma. Spaces count only if nothing else splits the rows.
pub fn delimiter(text: &str) -> u8 {
    let candidates = [b'|', b'\t', b';', b','].map(|delimiter| (merit(text, delimiter), delimiter));
    let ((_, split), best) =
        candidates.into_iter().fold(candidates[0], |a, b| if b.0 >= a.0 { b } else { a });
    if split <= 0.5 && merit(text, b' ').1 > 0.5 { b' ' } else { best }
}

/// How many leading rows look like a title or notes: they begin with text, and are either too empty
/// to be a header or comments of another width.
pub fn notes(text: &str, delimiter: u8) -> usize {
    let rows = sample(text, delimiter);
    let width = rows.last().map_or(0, Row::len);
    let fullest = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let is_note = |row: &&Row| {
        let sparse = row.filled().count() < fullest.min(2).max(fullest.min(width + 1).saturating_sub(1));
        let unlike = row.len() > width && (delimiter == b' ' || row.text(0).starts_with(['#', '%']));
        row.filled().next().is_some_and(|first| row.token(first) == Token::Text) && (sparse || unlike)
    };
    rows.iter().take_while(is_note).count()
}
