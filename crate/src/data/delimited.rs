//! Tables in text, separated by commas, semicolons or tabs.

use super::parse::{ParseOptions, Parsed};
use super::{Dataset, check_shape};
use crate::{Error, Result};
use csv::StringRecord;

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Missing,
    Bit(bool),
    Number(f64),
    Text,
}

fn token(cell: &str) -> Token {
    let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    match cell.parse::<f64>() {
        Ok(number) if number.is_finite() => Token::Number(number),
        _ if is(&["", "na", "nan", "?"]) => Token::Missing,
        _ if is(&["true", "yes", "y"]) => Token::Bit(true),
        _ if is(&["false", "no", "n"]) => Token::Bit(false),
        _ => Token::Text,
    }
}

/// The rows that are not blank, each with its line number.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    // Reading valid text from memory, with rows of any length, cannot fail.
    let rows = reader.into_records().flatten().filter(|record| record.iter().any(|cell| !cell.is_empty()));
    rows.map(|record| (record.position().map_or(0, csv::Position::line), record))
}

/// What the cells below the first row hold.
#[derive(Clone, Default)]
struct Survey {
    values: usize,
    texts: usize,
    minus_one: bool,
    /// Whether there is a number other than ±1.
    other_number: bool,
}

struct Layout {
    names: Vec<String>,
    has_header: bool,
    surveys: Vec<Survey>,
}

impl Layout {
    fn new(text: &str, delimiter: u8, options: &ParseOptions) -> Result<Self> {
        let mut rows = records(text, delimiter).peekable();
        let (_, first) = rows
            .next()
            .ok_or_else(|| Error::Data("The file is empty. Open one with rows of data.".into()))?;
        // R writes no name above its row names.
        let short = rows.peek().is_some_and(|(_, second)| second.len() == first.len() + 1);
        let mut surveys = vec![Survey::default(); first.len() + usize::from(short)];
        for (line, record) in rows {
            if record.len() != surveys.len() {
                let (found, needed) = (record.len(), surveys.len());
                return Err(Error::Data(format!(
                    "Line {line} has {found} cells, but the rows above have {needed}. Mend or remove it."
                )));
            }
            for (survey, token) in surveys.iter_mut().zip(record.iter().map(token)) {
                survey.texts += usize::from(token == Token::Text);
                survey.values += usize::from(matches!(token, Token::Bit(_) | Token::Number(_)));
                if let Token::Number(number) = token
                    && Some(number) != options.missing
                {
                    survey.minus_one |= number == -1.0;
                    survey.other_number |= number.abs() != 1.0;
                }
            }
        }
        let names_a_column =
            |(cell, survey): (&str, &Survey)| token(cell) == Token::Text && survey.texts <= survey.values;
        let has_header = short || first.iter().zip(&surveys).any(names_a_column);
        let names = match has_header {
            true => short.then_some("").into_iter().chain(&first).map(String::from).collect(),
            false => (1..=surveys.len()).map(|number| number.to_string()).collect(),
        };
        Ok(Self { names, has_header, surveys })
    }

    fn find(&self, name: &str) -> Result<usize> {
        self.names.iter().position(|known| known == name).ok_or_else(|| {
            let known = self.names[..self.names.len().min(8)].join(", ");
            Error::Data(format!("The file has no column \"{name}\". Its columns begin: {known}. Check that it is the right file."))
        })
    }

    fn is_text(&self, column: usize) -> bool {
        self.surveys[column].texts > self.surveys[column].values
    }

    fn cell(&self, column: usize, text: &str, line: u64, options: &ParseOptions) -> Result<f32> {
        let refusal = |remedy: &str| {
            Error::Data(format!("Line {line}, column \"{}\" holds \"{text}\". {remedy}", self.names[column]))
        };
        let spins = self.surveys[column].minus_one && !self.surveys[column].other_number;
        match token(text) {
            Token::Missing => Ok(f32::NAN),
            Token::Bit(bit) => Ok(bit.into()),
            Token::Text => Err(refusal("Mend the cell, or leave the column out.")),
            Token::Number(number) => options
                .cell(number, if spins && number.abs() == 1.0 { (-1.0, 1.0) } else { (0.0, 1.0) })
                .ok_or_else(|| refusal("Give a range that covers it, a threshold or a missing-value code, or leave the column out.")),
        }
    }
}

pub(super) fn parse(text: &str, options: &ParseOptions) -> Result<Parsed> {
    let typical_width = |&delimiter: &u8| {
        let mut widths: Vec<usize> =
            records(text, delimiter).take(20).map(|(_, record)| record.len()).collect();
        widths.sort_unstable();
        widths.get(widths.len() / 2).copied()
    };
    let delimiter = [b',', b';', b'\t'].into_iter().max_by_key(typical_width).unwrap_or(b',');
    let layout = Layout::new(text, delimiter, options)?;
    let (texts, others): (Vec<usize>, Vec<usize>) =
        (0..layout.names.len()).partition(|&column| layout.is_text(column));
    let modelled = match &options.columns {
        Some(names) => names.iter().map(|name| layout.find(name)).collect::<Result<_>>()?,
        None => others,
    };
    let filter = options
        .filter
        .iter()
        .map(|(name, wanted)| Ok((layout.find(name)?, wanted)))
        .collect::<Result<Vec<_>>>()?;

    let mut annotations: Vec<_> =
        texts.iter().map(|&column| (layout.names[column].clone(), Vec::new())).collect();
    let (mut values, mut rows) = (Vec::new(), 0);
    for (line, record) in records(text, delimiter).skip(layout.has_header.into()) {
        if filter.iter().all(|&(column, wanted)| record[column] == **wanted) {
            rows += 1;
            check_shape(rows, modelled.len().max(1))?;
            for &column in &modelled {
                values.push(layout.cell(column, &record[column], line, options)?);
            }
            annotations
                .iter_mut()
                .zip(&texts)
                .for_each(|((_, cells), &column)| cells.push(record[column].to_owned()));
        }
    }
    if values.is_empty() {
        let cause = if rows == 0 && !filter.is_empty() {
            "No row passes the filter"
        } else {
            "The file has no rows of numbers or bits"
        };
        return Err(Error::Data(format!("{cause}. Check that it is the right file.")));
    }
    let column_names = modelled.iter().map(|&column| layout.names[column].clone()).collect();
    Ok(Parsed {
        data: Dataset::from_values(&values, rows, modelled.len())?,
        column_names,
        annotations,
        width: None,
    })
}
