//! Splitting text into rows and cells, and telling what a cell holds.

use csv::StringRecord;

/// The delimiter and the usual width of a row are judged from this many rows.
const SAMPLE_ROWS: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Missing,
    Bit(bool),
    Number(f64),
    Text,
}

pub fn token(cell: &str) -> Token {
    let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    match cell.parse::<f64>().or_else(|_| cell.replacen(',', ".", 1).parse()) {
        Ok(number) if number.is_finite() => Token::Number(number),
        _ if is(&["", "na", "n/a", "nan", "?"]) => Token::Missing,
        _ if is(&["true", "yes", "y"]) => Token::Bit(true),
        _ if is(&["false", "no", "n"]) => Token::Bit(false),
        _ => Token::Text,
    }
}

/// Whether a number's comma could separate thousands as well as decimals, as in 1,234.
pub fn may_group_thousands(number: &str) -> bool {
    let digits = number.trim_start_matches(['-', '+']);
    digits.split_once(',').is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    })
}

/// Delimited text.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    text: &'a str,
    delimiter: u8,
}

impl<'a> Sheet<'a> {
    /// Takes the delimiter under which the largest share of cells is not text; on a tie, the comma.
    pub fn new(text: &'a str) -> Self {
        let readable = |sheet: &Self| {
            let rows: Vec<_> = sheet.rows().take(SAMPLE_ROWS).map(|(_, row)| row).collect();
            // One that splits nothing would read the two cells 1,0 as one number.
            let split = rows.iter().filter(|row| row.len() > 1).flatten();
            split.filter(|cell| token(cell) != Token::Text).count() as f64
                / rows.iter().flatten().count().max(1) as f64
        };
        let sheets = [b'\t', b';', b','].map(|delimiter| Self { text, delimiter });
        sheets.into_iter().max_by(|a, b| readable(a).total_cmp(&readable(b))).unwrap_or(sheets[0])
    }

    /// The rows that are not blank, each with its line number.
    pub fn rows(self) -> impl Iterator<Item = (u64, StringRecord)> + 'a {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        // Reading valid text from memory, with rows of any length, cannot fail.
        let rows = builder.from_reader(self.text.as_bytes()).into_records().flatten();
        rows.filter(|row| filled(row) > 0).map(|row| (row.position().map_or(0, csv::Position::line), row))
    }

    /// The leading rows that look like a title or notes: they begin with text, and are too empty to
    /// be a header. Gives their number, and whether one is as wide as a row of data.
    pub fn preamble(self) -> (usize, bool) {
        let rows: Vec<_> = self.rows().take(SAMPLE_ROWS).map(|(_, row)| row).collect();
        let width = rows.last().map_or(0, StringRecord::len);
        let fullest = rows.iter().map(filled).max().unwrap_or(0);
        let is_note = |row: &&StringRecord| {
            row.iter().find(|cell| !cell.is_empty()).map(token) == Some(Token::Text)
                && filled(row) < fullest.min(2).max(fullest - 1)
        };
        let notes = rows.iter().take_while(is_note);
        (notes.clone().count(), notes.map(StringRecord::len).any(|cells| cells == width))
    }
}

fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}
