//! A row of a file, and what each of its cells holds.

use crate::Result;
use crate::words::{NO_ANSWER, is_missing_code};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Missing,
    /// Words such as "don't know". They are missing among answers, but a value among categories.
    NoAnswer,
    Bit(bool),
    Number(f64),
    Text,
}

impl Token {
    #[inline]
    pub fn of(cell: &str) -> Self {
        if let [digit @ b'0'..=b'9'] = cell.as_bytes() {
            return Self::Number((digit - b'0').into());
        }
        let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
        match cell.parse::<f64>().or_else(|_| cell.replacen(',', ".", 1).replacen('−', "-", 1).parse()) {
            Ok(number) if number.is_finite() => Self::Number(number),
            _ if is(&["", "na", "n/a", "nan", "null", "?"]) || is_missing_code(cell) => Self::Missing,
            _ if is(&["true", "yes", "y"]) => Self::Bit(true),
            _ if is(&["false", "no", "n"]) => Self::Bit(false),
            _ if is(&NO_ANSWER) => Self::NoAnswer,
            _ => Self::Text,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Row {
    /// The cells one after another, and where each ends.
    Text {
        line: u64,
        text: String,
        ends: Vec<usize>,
    },
    Numbers {
        index: usize,
        numbers: Vec<f64>,
    },
}

/// Whatever takes a file's rows in turn.
pub type Visit<'a> = &'a mut dyn FnMut(&Row) -> Result<()>;

impl Row {
    pub fn of_texts<'a>(line: u64, cells: impl Iterator<Item = &'a str>) -> Self {
        let mut text = String::new();
        let append = |cell| {
            text.push_str(cell);
            text.len()
        };
        let ends = cells.map(append).collect();
        Self::Text { line, text, ends }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Text { ends, .. } => ends.len(),
            Self::Numbers { numbers, .. } => numbers.len(),
        }
    }

    /// A cell as it was written, without padding. Those past the end of the row are empty.
    #[inline]
    pub fn text(&self, column: usize) -> Cow<'_, str> {
        match self {
            _ if column >= self.len() => "".into(),
            Self::Text { text, ends, .. } => {
                text[column.checked_sub(1).map_or(0, |before| ends[before])..ends[column]].trim().into()
            }
            Self::Numbers { numbers, .. } => numbers[column].to_string().into(),
        }
    }

    #[inline]
    pub fn token(&self, column: usize) -> Token {
        match self {
            Self::Text { .. } => Token::of(&self.text(column)),
            Self::Numbers { numbers, .. } => match numbers[column] {
                number if number.is_finite() => Token::Number(number),
                number if number.is_nan() => Token::Missing,
                _ => Token::Text,
            },
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.len()).map(|column| self.text(column))
    }

    /// The columns whose cells are not empty.
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&column| !self.text(column).is_empty())
    }

    #[inline]
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text { text, .. } if text.trim_start().is_empty())
    }

    /// Where a message should send the user.
    pub fn place(&self) -> String {
        match self {
            Self::Text { line, .. } => format!("Line {line}"),
            Self::Numbers { index, .. } => format!("Row {}", index + 1),
        }
    }

    pub fn check_len(&self, needed: usize) -> Result<()> {
        if self.len() == needed {
            return Ok(());
        }
        let (place, found) = (self.place(), self.len());
        crate::refusal::refuse(format!(
            "{place} has {found} cells, but the rows above have {needed}. Mend or remove it."
        ))
    }
}
