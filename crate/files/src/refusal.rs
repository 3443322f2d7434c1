//! Why a file cannot be read, and which options might suit it.

use serde::Serialize;
use std::fmt;

/// The most columns that a message lists.
const LISTED: usize = 30;

/// The result of reading or writing a file.
pub type Result<T> = std::result::Result<T, Refusal>;

/// A file that is malformed, too large or ambiguous. As text, it gives the reason and then a line for each piece of advice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Refusal {
    /// The cause and the remedy, in words that name no option.
    pub reason: String,
    /// The options that might suit the file.
    pub advice: Vec<Advice>,
}

impl Refusal {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), advice: Vec::new() }
    }

    pub(crate) fn advising(self, advice: &[Advice]) -> Self {
        Self { advice: advice.into(), ..self }
    }
}

pub(crate) fn refuse<T>(reason: impl Into<String>) -> Result<T> {
    Err(Refusal::new(reason))
}

impl From<hidden_bits::Error> for Refusal {
    fn from(error: hidden_bits::Error) -> Self {
        Self::new(error.to_string())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.reason)?;
        self.advice.iter().try_for_each(|advice| write!(f, "\n{advice}"))
    }
}

impl std::error::Error for Refusal {}

/// An option that would suit a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Advice {
    /// Each row seems to list items.
    Baskets,
    /// Each column seems to be an individual.
    Columns,
    /// Some columns seem to list items in each cell.
    Lists {
        /// Their names.
        columns: Vec<String>,
    },
    /// Some columns seem to hold categories.
    Categories {
        /// Their names.
        columns: Vec<String>,
    },
    /// Some columns hold only a mark or a blank.
    Marks,
    /// Some numbers lie far from the rest, as codes for a missing cell do.
    Missing {
        /// Those numbers.
        codes: Vec<f64>,
    },
    /// The answers seem to be coded 1 and 2.
    OneTwo,
}

fn listed(names: &[String]) -> String {
    let shown: Vec<_> = names.iter().take(LISTED).map(|name| format!("\"{name}\"")).collect();
    format!("[{}{}]", shown.join(", "), if names.len() > LISTED { ", …" } else { "" })
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Baskets => write!(f, "If each row lists items, give the option arrangement: \"baskets\"."),
            Self::Columns => {
                write!(f, "If each column is an individual, give the option arrangement: \"columns\".")
            }
            Self::Lists { columns } => {
                write!(f, "If cells list several items, give the option lists: {}.", listed(columns))
            }
            Self::Categories { columns } => {
                write!(
                    f,
                    "If each value should have a column, give the option categories: {}.",
                    listed(columns)
                )
            }
            Self::Marks => write!(f, "If a mark means yes and a blank no, give the option marks: true."),
            Self::Missing { codes } => {
                write!(f, "If some numbers stand for no answer, give the option missing: {codes:?}.")
            }
            Self::OneTwo => {
                write!(
                    f,
                    "If answers are coded 1 and 2, say which means yes with the option yes: 1 or yes: 2."
                )
            }
        }
    }
}
