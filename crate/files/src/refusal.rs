//! Why a file cannot be read, and which options might suit it.

use crate::options::Arrangement;
use serde::Serialize;
use std::fmt;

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
    /// Whether the file may be sound, and it is memory that has run short.
    #[serde(skip)]
    pub is_out_of_memory: bool,
}

impl Refusal {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), advice: Vec::new(), is_out_of_memory: false }
    }

    pub(crate) fn out_of_memory() -> Self {
        let reason = "There is not enough memory to read the file. Free what you have finished with, or use fewer rows.";
        Self { is_out_of_memory: true, ..Self::new(reason) }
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
    /// Each row seems to name a row and a column of the table, and to give their cell.
    Pairs,
    /// Each column seems to be an individual.
    Columns {
        /// The individuals' names, if other columns hold notes. Otherwise it is empty.
        columns: Vec<String>,
        /// Whether their cells hold some text for yes, and a blank for no.
        marks: bool,
    },
    /// The columns that a list of links may be read from.
    Links {
        /// The kind of list, which is not detected once columns are chosen.
        arrangement: Arrangement,
        /// The names of the two ends, and perhaps of the value.
        columns: Vec<String>,
    },
    /// A column seems to say how many times each row occurs.
    Counts {
        /// Its name.
        column: String,
    },
    /// Some columns that are in doubt may be no answers at all.
    Annotations {
        /// Their names, with those of the other annotations.
        columns: Vec<String>,
    },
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
    Marks {
        /// Their names.
        columns: Vec<String>,
    },
    /// A few words stand among the answers.
    MissingWords {
        /// Those words.
        words: Vec<String>,
    },
    /// Some numbers lie far from the rest, as codes for a missing cell do.
    Missing {
        /// Those numbers.
        codes: Vec<f64>,
    },
    /// The answers seem to be coded 1 and 2.
    OneTwo,
}

/// A list is given whole, since part of it would make another table.
fn listed(names: &[String]) -> String {
    format!("{names:?}")
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Baskets => write!(f, "If each row lists items, give the option arrangement: \"baskets\"."),
            Self::Pairs => {
                write!(f, "If each row gives one cell of a table, give the option arrangement: \"pairs\".")
            }
            Self::Columns { columns, marks } => {
                write!(f, "If each column is an individual, give the option arrangement: \"columns\"")?;
                if !columns.is_empty() {
                    write!(f, ", with columns: {}", listed(columns))?;
                }
                if *marks {
                    write!(f, " and marks: {}", listed(columns))?;
                }
                write!(f, ".")
            }
            Self::Links { arrangement, columns } => {
                let kind = match arrangement {
                    Arrangement::Edges => "edges",
                    Arrangement::DirectedEdges => "directed-edges",
                    _ => "pairs",
                };
                let case = columns.get(2).map_or("every listed pair is a 1".into(), |name| {
                    format!("\"{name}\" gives each pair's value")
                });
                write!(
                    f,
                    "If {case}, give the options arrangement: {kind:?} and columns: {}.",
                    listed(columns)
                )
            }
            Self::Counts { column } => {
                write!(f, "If a column says how often each row occurs, give the option counts: {column:?}.")
            }
            Self::Annotations { columns } => {
                write!(
                    f,
                    "To keep columns out of the model, give the option annotations: {}.",
                    listed(columns)
                )
            }
            Self::MissingWords { words } => {
                write!(
                    f,
                    "If some words stand for no answer, add them to the option missing: {}.",
                    listed(words)
                )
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
            Self::Marks { columns } => write!(
                f,
                "If a mark means yes and a blank no, give the option marks: {}. If blanks are missing, give marks: false.",
                listed(columns)
            ),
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
