//! How each column of a file is to be read, under some options.

use super::coding::Coding;
use super::doubts::Doubt;
use super::header::Header;
use crate::column::Column;
use crate::options::{Arrangement, ParseOptions};
use crate::{Refusal, Result};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// What a column is taken for, unless the options say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Holds {
    /// Numbers or bits, to be modelled.
    Cells,
    /// Ids or labels.
    Text,
    /// Nothing, not even a name.
    Nothing,
}

pub struct Layout {
    pub options: ParseOptions,
    pub header: Header,
    pub arrangement: Arrangement,
    pub columns: Vec<Column>,
    pub codings: Vec<Coding>,
    pub holds: Vec<Holds>,
    pub doubts: Vec<Option<Doubt>>,
    /// Whether a blank is 0 in each column.
    pub marked: Vec<bool>,
    /// For each vocabulary of ratings, the words of the file's scale.
    pub scales: Vec<Vec<String>>,
    pub is_image_bytes: bool,
    /// The column that each name and alias stands for.
    pub places: BTreeMap<String, usize>,
}

impl Layout {
    /// The number of rows above the data: any notes, and then any header.
    pub fn skipped(&self) -> usize {
        self.header.notes + self.header.rows
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        self.places.get(name).copied().ok_or_else(|| {
            let known = self.header.names[..self.header.names.len().min(8)].join(", ");
            Refusal::new(format!(
                "The file has no column \"{name}\". Its columns begin: {known}. Check that it is the right file."
            ))
        })
    }

    pub fn find_all<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Result<Vec<usize>> {
        names.into_iter().map(|name| self.find(name)).collect()
    }

    pub fn holding(&self, holds: Holds) -> Vec<usize> {
        (0..self.holds.len()).filter(|&column| self.holds[column] == holds).collect()
    }

    /// The columns of a link's two ends, and then any that looks like its weight.
    pub fn link_columns(&self) -> Vec<usize> {
        let (ends, count) = (self.header.ends.unwrap_or([0, 1]), self.columns.len());
        let named = self.header.names.iter().position(|name| name.eq_ignore_ascii_case("weight"));
        let weight = named
            .or((count == 3).then(|| 3 - ends[0] - ends[1]))
            .filter(|&at| self.holds[at] == Holds::Cells);
        ends.into_iter().filter(|&end| end < count).chain(weight).collect()
    }

    /// The columns to keep as text.
    pub fn annotated(&self) -> Result<Vec<usize>> {
        if self.arrangement == Arrangement::Stack || self.arrangement.is_links() {
            return Ok(Vec::new());
        }
        let expanded =
            BTreeSet::from_iter(self.find_all(self.options.expanded().chain(&self.options.counts))?);
        match &self.options.annotations {
            Some(names) => self.find_all(names),
            None => Ok(self
                .holding(Holds::Text)
                .into_iter()
                .filter(|column| !expanded.contains(column))
                .collect()),
        }
    }

    /// The columns to model, in order. For a list of links, the first two are its ends.
    pub fn modelled(&self) -> Result<Vec<usize>> {
        let expanded = BTreeSet::from_iter(self.find_all(self.options.expanded())?);
        let counts = self.counts()?;
        if let Some(names) = &self.options.columns {
            let chosen = self.find_all(names)?;
            let unlisted = &expanded - &chosen.iter().copied().collect();
            return Ok(chosen.into_iter().chain(unlisted).filter(|&at| Some(at) != counts).collect());
        }
        if self.arrangement.is_links() {
            return Ok(self.link_columns());
        }
        let annotated = BTreeSet::from_iter(self.annotated()?);
        let is_modelled = |at: &usize| {
            expanded.contains(at) || (self.holds[*at] == Holds::Cells && !annotated.contains(at))
        };
        Ok((0..self.holds.len()).filter(is_modelled).filter(|&at| Some(at) != counts).collect())
    }

    pub fn counts(&self) -> Result<Option<usize>> {
        self.options.counts.as_ref().map(|name| self.find(name)).transpose()
    }

    pub fn names(&self, columns: &[usize]) -> Vec<String> {
        columns.iter().map(|&column| self.header.names[column].clone()).collect()
    }

    /// Whether a pair that a list of links leaves out was never asked about, given the column of their values. It is so
    /// if the list has its own way to say no.
    pub fn absent_is_missing(&self, value: usize) -> bool {
        let (column, (zero, one)) = (&self.columns[value], self.range(value));
        let says_no = column.noes > 0
            || column.span(&self.options.missing.numbers).is_some_and(|span| span.0 < 0.0)
            || matches!(self.codings[value], Coding::Words(..))
            || column.text_words().any(|(word, _)| crate::words::percentage(word) == Some(0.0));
        let is_rated = self.arrangement == Arrangement::Pairs && zero.min(one) > 0.0;
        (says_no || is_rated) && !self.marked[value]
    }

    /// The numbers of a column that become 0 and 1.
    pub fn range(&self, index: usize) -> (f64, f64) {
        let (column, options) = (&self.columns[index], &self.options);
        match (options.range, column.span(&options.missing.numbers), options.yes) {
            (Some(range), ..) => range,
            (_, Some((low, high)), _) if options.own_ranges && (high / 2.0 - low / 2.0) > 0.0 => (low, high),
            (_, Some((only, _)), _) if options.own_ranges => (only.min(0.0), only.max(1.0)),
            _ if self.is_image_bytes => (0.0, 255.0),
            (_, Some((-1.0, _)), _)
                if column.numbers(&options.missing.numbers).all(|number| number.abs() == 1.0) =>
            {
                (-1.0, 1.0)
            }
            // A column with a 0 in it is not coded 1 and 2.
            (.., Some(yes))
                if !column.numbers(&options.missing.numbers).any(|number| (0.0..1.0).contains(&number)) =>
            {
                (3.0 - yes, yes)
            }
            _ => (0.0, 1.0),
        }
    }

    pub fn numbers_fit(&self, index: usize) -> bool {
        let range = self.range(index);
        self.columns[index]
            .numbers(&self.options.missing.numbers)
            .all(|number| self.options.cell(number, range).is_some())
    }

    /// Whether all of a column's cells could be modelled.
    pub fn fits(&self, index: usize) -> bool {
        let has_text = self.codings[index].leaves_text(&self.columns[index]);
        match self.codings[index] {
            Coding::Numbers | Coding::Text => (!has_text || self.marked[index]) && self.numbers_fit(index),
            Coding::BitStrings(_) => true,
            _ => !has_text && self.numbers_fit(index),
        }
    }
}
