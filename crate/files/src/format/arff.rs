//! Weka's ARFF, dense and sparse. Its attributes become a header, and each instance a row.

use super::limits::{SPARE_COLUMNS, check_file_shape};
use super::lines::Line;
use crate::Result;
use crate::pace::STEP;
use crate::refusal::refuse;
use crate::row::{Row, Visit};
use hidden_bits::data::{MAX_CELLS, MAX_ROWS};
use std::collections::{BTreeSet, VecDeque};

/// A few bytes can stand for a long row. So lines are counted before their rows are made, until they take this much memory.
const WAITING_BYTES: usize = 1 << 23;

struct Attribute {
    name: String,
    /// What a sparse row leaves unsaid: 0, or the first of the declared values.
    omitted: String,
    /// Whether it declares one value alone. Weka's baskets are written so, with ? for an absent item.
    is_item: bool,
    /// The values that it may take, if it is nominal.
    declared: BTreeSet<String>,
}

impl Attribute {
    fn cell<'a>(&self, value: &'a str) -> &'a str {
        match value {
            "?" if self.is_item => "0",
            _ if self.is_item => "1",
            _ => value,
        }
    }
}

#[derive(Default)]
pub struct Arff {
    attributes: Vec<Attribute>,
    in_data: bool,
    /// How many rows there have been, and how many of them were sparse.
    rows: usize,
    sparse_rows: usize,
    /// Lines with their numbers, and how many rows each has yet to give.
    waiting: VecDeque<(u64, Box<str>, usize)>,
    waiting_bytes: usize,
    is_due: bool,
}

/// What follows a keyword at the start of a line, in any case.
fn after<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then(|| rest.trim_start())
}

/// Takes a value from the start of some text. Unless it is quoted, it stops before any of `ends`.
fn take_value(text: &mut &str, ends: &[char]) -> Option<String> {
    *text = text.trim_start();
    let mut letters = text.chars();
    let Some(quote @ ('\'' | '"')) = letters.next() else {
        let (value, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        *text = rest;
        return Some(value.trim_end().into());
    };
    let mut value = String::new();
    loop {
        value.push(match letters.next()? {
            '\\' => match letters.next()? {
                'n' | 'r' | 't' => ' ',
                escaped => escaped,
            },
            letter if letter == quote => break,
            letter => letter,
        });
    }
    *text = letters.as_str();
    Some(value)
}

/// Splits a list at its commas or tabs, up to a closing brace or a comment.
fn take_list<T>(mut text: &str, take: impl Fn(&mut &str) -> Option<T>) -> Option<Vec<T>> {
    let mut list = Vec::new();
    loop {
        text = text.trim_start();
        // An opening brace holds the weight of an instance.
        if text.is_empty() || text.starts_with(['{', '}', '%']) {
            return Some(list);
        }
        list.push(take(&mut text)?);
        text = text.trim_start();
        text = text.strip_prefix(',').unwrap_or(text);
    }
}

fn values(text: &str, separator: char) -> Option<Vec<String>> {
    take_list(text, |text| take_value(text, &[separator, '\t', '}', '%']))
}

fn sparse_values(text: &str) -> Option<Vec<(usize, String)>> {
    take_list(text, |text| {
        Some((take_value(text, &[' ', '\t'])?.parse().ok()?, take_value(text, &[',', '}'])?))
    })
}

fn attribute(mut text: &str) -> Option<Attribute> {
    let name = take_value(&mut text, &[' ', '\t', '{'])?;
    let kind = text.trim_start();
    let declared = match kind.strip_prefix('{') {
        Some(list) => values(list, ',')?,
        None if kind.is_empty() || after("relational", kind).is_some() => return None,
        None if after("string", kind).or(after("date", kind)).is_some() => vec![String::new(); 2],
        None => Vec::new(),
    };
    // A lone number, or a lone word for no, is a constant and not an item.
    let is_item =
        matches!(&declared[..], [only] if ["t", "true", "y", "yes"].contains(&&*only.to_lowercase()));
    let omitted = if is_item { "?" } else { declared.first().map_or("0", String::as_str) };
    let omitted = omitted.into();
    let declared = if kind.starts_with('{') { declared.into_iter().collect() } else { BTreeSet::new() };
    Some(Attribute { name, omitted, is_item, declared })
}

/// How many rows an instance stands for. Its weight follows its values, in braces.
fn weight((number, line): Line) -> Result<usize> {
    let uncommented = line.rsplit_once('%').map_or(line, |(before, _)| before.trim_end());
    let written = [line, uncommented].into_iter().find_map(|line| {
        let (values, weight) = line.strip_suffix('}')?.rsplit_once('{')?;
        weight.trim().parse::<f64>().ok().filter(|_| !values.is_empty())
    });
    match written.unwrap_or(1.0) {
        weight if weight >= 0.0 && weight.fract() == 0.0 => Ok((weight as usize).min(MAX_ROWS + 1)),
        weight => refuse(format!(
            "Line {number} has the weight {weight}, but a row can count only a whole number of times. \
             Save the file without weights."
        )),
    }
}

impl Arff {
    /// Whether the first line that is not a comment declares a relation or an attribute.
    pub fn begins(text: &str) -> bool {
        let mut lines = text.split(['\n', '\r']).map(str::trim);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with('%')).unwrap_or_default();
        after("@relation", first).or(after("@attribute", first)).is_some()
    }

    pub fn push(&mut self, mut lines: &[Line], last: bool, visit: Visit) -> Result<()> {
        while let (false, [line, rest @ ..]) = (self.in_data, lines) {
            self.declare(*line, visit)?;
            lines = rest;
        }
        lines.iter().try_for_each(|&line| self.hold(line))?;
        self.is_due = last || self.waiting_bytes >= WAITING_BYTES;
        if last && !self.in_data {
            return refuse(
                "The ARFF file has no @data line. It may be cut short: download or save it again.",
            );
        }
        Ok(())
    }

    fn hold(&mut self, (number, line): Line) -> Result<()> {
        let (times, width) = (weight((number, line))?, self.attributes.len());
        self.rows += times;
        self.sparse_rows += if line.starts_with('{') { times } else { 0 };
        check_file_shape(self.rows, width)?;
        if self.sparse_rows.saturating_mul(width.saturating_sub(SPARE_COLUMNS)) > MAX_CELLS {
            return refuse(format!(
                "The sparse rows stand for more than {MAX_CELLS} cells. Use fewer rows or columns."
            ));
        }
        if times > 0 {
            self.waiting_bytes += line.len() + 64;
            self.waiting.push_back((number, line.into(), times));
        }
        Ok(())
    }

    /// Visits a step's worth of rows. It returns whether there were any.
    pub fn visit_waiting(&mut self, visit: Visit) -> Result<bool> {
        let mut work = 0;
        while self.is_due
            && work < STEP
            && let Some((number, line, times)) = self.waiting.pop_front()
        {
            visit(&self.instance((number, &line))?)?;
            work += self.attributes.len() + line.len();
            match times {
                1 => self.waiting_bytes -= line.len() + 64,
                _ => self.waiting.push_front((number, line, times - 1)),
            }
        }
        Ok(work > 0)
    }

    /// Whether each attribute lists its values.
    pub fn nominal(&self) -> Vec<bool> {
        self.attributes.iter().map(|attribute| !attribute.declared.is_empty()).collect()
    }

    fn check_declared(&self, number: u64, at: usize, value: &str) -> Result<()> {
        let Attribute { name, declared, .. } = &self.attributes[at];
        if declared.is_empty() || value == "?" || declared.contains(value) {
            return Ok(());
        }
        refuse(format!(
            "Line {number}, column \"{name}\" holds \"{value:.60}\", which its attribute does not declare. \
             Mend the cell, or declare the value."
        ))
    }

    fn declare(&mut self, (number, line): Line, visit: Visit) -> Result<()> {
        if let Some(attribute) = after("@attribute", line).and_then(attribute) {
            self.attributes.push(attribute);
            check_file_shape(0, self.attributes.len())
        } else if after("@data", line).is_some() && !self.attributes.is_empty() {
            self.in_data = true;
            visit(&Row::of_texts(number, self.attributes.iter().map(|attribute| &*attribute.name)))
        } else if after("@relation", line).is_some() {
            Ok(())
        } else {
            refuse(format!(
                "Line {number} of the ARFF header is not a plain attribute. \
                 Write it as: @attribute name numeric, or @attribute name {{a,b}}."
            ))
        }
    }

    fn instance(&self, (number, line): Line) -> Result<Row> {
        let count = self.attributes.len();
        let row = |values: Vec<&str>| {
            Row::of_texts(number, self.attributes.iter().zip(values).map(|(known, value)| known.cell(value)))
        };
        if let Some(list) = line.strip_prefix('{') {
            let given = sparse_values(list)
                .filter(|given| list.contains('}') && given.iter().all(|(at, _)| *at < count));
            let Some(given) = given else {
                return refuse(format!(
                    "Line {number} is not a sparse row such as {{0 1, 3 yes}}, with attributes numbered \
                     from 0 to {}. Mend or remove it.",
                    count - 1
                ));
            };
            let mut values: Vec<&str> = self.attributes.iter().map(|known| &*known.omitted).collect();
            for (at, value) in &given {
                self.check_declared(number, *at, value)?;
                values[*at] = value;
            }
            return Ok(row(values));
        }
        // A value with a space in it should be quoted, but often is not. So spaces part values only as a last resort.
        let has_all = |given: &Vec<String>| given.len() == count;
        match [',', ' ']
            .into_iter()
            .find_map(|separator| values(line, separator).filter(has_all))
            .or_else(|| values(line, ','))
        {
            Some(given) if has_all(&given) => {
                given
                    .iter()
                    .enumerate()
                    .try_for_each(|(at, value)| self.check_declared(number, at, value))?;
                Ok(row(given.iter().map(String::as_str).collect()))
            }
            Some(given) => refuse(format!(
                "Line {number} has {} values, but the header declares {count} attributes. Mend or remove it.",
                given.len()
            )),
            None => {
                refuse(format!("Line {number} has a quotation mark that is never closed. Mend or remove it."))
            }
        }
    }
}
