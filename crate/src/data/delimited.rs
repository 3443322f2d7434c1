//! Tables in text, separated by commas, semicolons or tabs.

use super::parse::{ParseOptions, Parsed};
use super::text::{Sheet, Token, may_group_thousands, token};
use super::{Dataset, check_shape};
use crate::{Error, Result};

/// What the cells below the first row hold.
#[derive(Clone, Default)]
struct Survey {
    values: usize,
    texts: usize,
    filled: usize,
    minus_one: bool,
    /// Whether there is a number other than ±1.
    other_number: bool,
}

struct Layout {
    names: Vec<String>,
    /// The rows above the data: any title, and then any header.
    skipped: usize,
    has_header: bool,
    surveys: Vec<Survey>,
}

impl Layout {
    fn new(sheet: Sheet, options: &ParseOptions) -> Result<Self> {
        let (notes, may_be_data) = sheet.preamble();
        let layout = Self::below(sheet, notes, options)?;
        // With no header beneath it, a nearly empty row is data with missing cells.
        if may_be_data && !layout.has_header { Self::below(sheet, 0, options) } else { Ok(layout) }
    }

    fn below(sheet: Sheet, notes: usize, options: &ParseOptions) -> Result<Self> {
        let mut rows = sheet.rows().skip(notes).peekable();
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
            for (survey, cell) in surveys.iter_mut().zip(&record) {
                let token = token(cell);
                survey.filled += usize::from(!cell.is_empty());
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
        let mut names: Vec<String> = first.iter().map(String::from).collect();
        if short {
            // A separator at the end of each row also leaves the header one short.
            let trailing = surveys.last().is_some_and(|last| last.filled == 0);
            names.insert(if trailing { names.len() } else { 0 }, String::new());
        }
        surveys
            .iter_mut()
            .zip(&names)
            .for_each(|(survey, name)| survey.filled += usize::from(!name.is_empty()));
        if !has_header {
            names = (1..=surveys.len()).map(|number| number.to_string()).collect();
        }
        Ok(Self { names, skipped: notes + usize::from(has_header), has_header, surveys })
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
            // Within [0, 1] the comma can only be a decimal one.
            Token::Number(_) if may_group_thousands(text) && (options.range.is_some() || options.threshold.is_some()) => {
                Err(refusal("Its comma could mark thousands or decimals. Save the file with decimal points and no grouping."))
            }
            Token::Number(number) => options
                .cell(number, if spins && number.abs() == 1.0 { (-1.0, 1.0) } else { (0.0, 1.0) })
                .ok_or_else(|| refusal("Give a range that covers it, a threshold or a missing-value code, or leave the column out.")),
        }
    }
}

pub(super) fn parse(text: &str, options: &ParseOptions) -> Result<Parsed> {
    let sheet = Sheet::new(text);
    let layout = Layout::new(sheet, options)?;
    let (texts, others): (Vec<usize>, Vec<usize>) = (0..layout.names.len())
        .filter(|&column| layout.surveys[column].filled > 0)
        .partition(|&column| layout.is_text(column));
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
    for (line, record) in sheet.rows().skip(layout.skipped) {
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
