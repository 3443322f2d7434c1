//! The choices that a file may leave open.

use crate::Result;
use crate::refusal::refuse;
use crate::row::Token;
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;

/// A survey notes a few more than this many of a column's least and greatest numbers.
pub(crate) const MAX_MISSING_CODES: usize = 10;

/// How a file's rows make a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Arrangement {
    /// Each row of the file is a row of the table.
    Table,
    /// Square matrices lie one beneath another, and each becomes a row.
    Stack,
    /// Each row links two nodes both ways. The table has a row and a column for each node.
    Edges,
    /// The same, from the first node to the second only.
    DirectedEdges,
    /// Each row names a row of the table and one of its columns, such as a reader and a book.
    Pairs,
    /// Each row lists items. The table has a column for each item.
    Baskets,
    /// Each column of the file is a row of the table.
    Columns,
}

impl Arrangement {
    pub(crate) fn is_links(self) -> bool {
        matches!(self, Self::Edges | Self::DirectedEdges | Self::Pairs)
    }
}

/// The numbers and words that stand for a missing cell.
#[derive(Clone, Debug, Default)]
pub struct MissingCodes {
    /// Numbers such as 99.
    pub numbers: Vec<f64>,
    /// Words such as "Not voting", as the file spells them.
    pub words: Vec<String>,
}

impl From<Vec<f64>> for MissingCodes {
    fn from(numbers: Vec<f64>) -> Self {
        Self { numbers, words: Vec::new() }
    }
}

/// The columns in which a blank is 0, and a mark such as "x" is 1. In any other, a blank is missing.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "marks must be true, false or a list of column names")]
pub enum Marks {
    /// Every column, or none.
    All(bool),
    /// The columns with these names.
    Columns(Vec<String>),
}

/// The choices that a file may leave open. Without a header, columns are named by number, from "1".
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(hashmap_as_object))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ParseOptions {
    /// The names of the columns to model. By default, every column that is not an annotation. For
    /// a list of links: its two ends, and perhaps its weight.
    pub columns: Option<Vec<String>>,
    /// The names of the columns to keep as text, such as ids and labels. By default, those of text and of ids.
    pub annotations: Option<Vec<String>>,
    /// Columns whose cells list items, such as "tea, figs". Each item gets a column.
    pub lists: Vec<String>,
    /// Columns whose cells name a category. Each category gets a column.
    pub categories: Vec<String>,
    /// Keeps only the rows in which each named column holds the given text.
    pub filter: BTreeMap<String, String>,
    /// A column that says how many times each row occurs, as in a table of patterns.
    pub counts: Option<String>,
    /// The numbers and words that stand for a missing cell.
    #[cfg_attr(feature = "typescript", tsify(type = "number | string | (number | string)[]"))]
    pub missing: MissingCodes,
    /// The values to rescale to 0 and 1.
    pub range: Option<(f64, f64)>,
    /// Rescales each column from its own least and greatest value in the file.
    pub own_ranges: bool,
    /// Cells above this become 1, and the rest 0.
    pub threshold: Option<f64>,
    /// For answers coded 1 and 2, the one that means yes.
    #[cfg_attr(feature = "typescript", tsify(type = "1 | 2"))]
    pub yes: Option<f64>,
    /// Reads a blank cell as 0, and a mark such as "x" as 1: in every column, or in those named. False says that
    /// blanks are missing.
    #[cfg_attr(feature = "typescript", tsify(type = "boolean | string[]"))]
    pub marks: Option<Marks>,
    /// Adds the annotation "row in file", which counts the rows beneath any header from 1.
    pub number_rows: bool,
    /// The width of an image as it is stored, if each row is one.
    pub width: Option<usize>,
    /// Swaps the rows and columns of each image.
    pub transpose: bool,
    /// Whether the first row names the columns. By default, that is judged from its cells.
    pub header: Option<bool>,
    /// By default a table or, under a header such as "source, target", a list of edges.
    pub arrangement: Option<Arrangement>,
}

impl<'de> Deserialize<'de> for MissingCodes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Code {
            Number(f64),
            Word(String),
        }
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "missing must be a number, a word or a list of them")]
        enum Codes {
            One(Option<Code>),
            Many(Vec<Code>),
        }
        let given = match Codes::deserialize(deserializer)? {
            Codes::One(code) => code.into_iter().collect(),
            Codes::Many(codes) => codes,
        };
        let mut codes = Self::default();
        for code in given {
            match code {
                Code::Number(number) => codes.numbers.push(number),
                Code::Word(word) => codes.words.push(word),
            }
        }
        Ok(codes)
    }
}

impl ParseOptions {
    pub(crate) fn check(&self) -> Result<()> {
        match (self.range, self.threshold) {
            (Some(_), Some(_)) => refuse("Give either a range or a threshold, not both."),
            (Some(_), _) | (_, Some(_)) if self.own_ranges => refuse(
                "Columns that take their own ranges take no other range or threshold. Give one of them.",
            ),
            (Some((low, high)), _) if !((high - low).is_finite() && low < high) => {
                refuse("The range must be two finite numbers, the lower first.")
            }
            (_, Some(threshold)) if !threshold.is_finite() => {
                refuse("The threshold must be a finite number.")
            }
            _ if self.yes.is_some_and(|yes| yes != 1.0 && yes != 2.0) => {
                refuse("The code for yes must be 1 or 2. For other codes, give a range or a threshold.")
            }
            _ if self.yes.is_some() && self.rescales() => {
                refuse("Answers coded 1 and 2 take no range or threshold. Give one of them.")
            }
            _ if self.missing.numbers.len() > MAX_MISSING_CODES => {
                refuse(format!("Give at most {MAX_MISSING_CODES} codes for a missing cell."))
            }
            _ if self
                .missing
                .words
                .iter()
                .any(|word| matches!(Token::of(word), Token::Number(_) | Token::Bit(_))) =>
            {
                refuse(
                    "A word for a missing cell cannot be a number, a yes or a no. Give numbers without quotation marks.",
                )
            }
            _ if self.counts.is_some()
                && !matches!(self.arrangement, None | Some(Arrangement::Table | Arrangement::Baskets)) =>
            {
                refuse(
                    "Only the rows of a table, or baskets, can have counts. Give no counts, or read it as a table.",
                )
            }
            _ => match self.lists.iter().find(|name| self.categories.contains(name)) {
                Some(name) => {
                    refuse(format!("Read the column \"{name}\" as lists or as categories, not both."))
                }
                None => Ok(()),
            },
        }
    }

    /// Whether numbers beyond [0, 1] have a meaning.
    pub(crate) fn rescales(&self) -> bool {
        self.range.is_some() || self.threshold.is_some() || self.own_ranges
    }

    /// The columns that become one column for each of their values.
    pub(crate) fn expanded(&self) -> impl Iterator<Item = &String> {
        self.lists.iter().chain(&self.categories)
    }

    /// Every column that the options name.
    pub(crate) fn named(&self) -> impl Iterator<Item = &String> {
        self.columns
            .iter()
            .chain(&self.annotations)
            .flatten()
            .chain(self.expanded())
            .chain(self.filter.keys())
            .chain(&self.counts)
            .chain(self.marked_columns())
    }

    pub(crate) fn marks_all(&self) -> bool {
        self.marks == Some(Marks::All(true))
    }

    pub(crate) fn marked_columns(&self) -> &[String] {
        if let Some(Marks::Columns(names)) = &self.marks { names } else { &[] }
    }

    pub(crate) fn is_missing_word(&self, text: &str) -> bool {
        self.missing.words.iter().any(|word| word == text)
    }

    /// A number as a cell, given those that become 0 and 1, or `None` if it does not lie between them.
    #[inline]
    pub(crate) fn cell(&self, number: f64, (zero, one): (f64, f64)) -> Option<f32> {
        match self.threshold {
            _ if self.missing.numbers.contains(&number) => Some(f32::NAN),
            Some(threshold) => Some((number > threshold).into()),
            // Halving first keeps the difference of two huge numbers finite.
            None => (zero.min(one)..=zero.max(one))
                .contains(&number)
                .then(|| ((number / 2.0 - zero / 2.0) / (one / 2.0 - zero / 2.0)).abs() as f32),
        }
    }
}
