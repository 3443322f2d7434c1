//! Columns that could be read in more than one way. A file that has any is refused until the options name them.

use super::coding::Coding;
use super::names::{names_counts, names_individuals, names_label, names_timing, names_weights};
use super::plan::{Holds, Layout};
use crate::column::Column;
use crate::options::Arrangement;
use crate::row::{Row, Token};
use crate::survey::Survey;
use crate::words::{LETTERS, bare, bit_of, items, step_of};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

const MAX_CATEGORIES: usize = 40;
/// Fewer rows than this may lack a 0, or a repeat, by chance.
const TELLING_ROWS: usize = 4;
/// The most columns that a reason names. Its advice has them all.
const NAMED: usize = 8;

/// Why a column is not read until an option names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Doubt {
    /// It has answers among other words.
    Words,
    /// It has categories, which may be answers or labels.
    Categories,
    /// Its cells list items.
    Lists,
    /// It has ticks and blanks, and a blank may be no or missing.
    Ticks,
    /// It seems to hold weights.
    Weights,
    /// It seems to count its rows.
    Counts,
    /// It is unlike the columns that are individuals.
    Notes,
    /// In a list of links, it may hold their values.
    Value,
    /// With one other column, it seems to say which cell of a table each row gives.
    Pair,
}

impl Doubt {
    fn cause(self) -> &'static str {
        match self {
            Self::Words => "Answers are mixed with other words",
            Self::Categories => "Categories could be answers or labels",
            Self::Lists => "Cells seem to list items",
            Self::Ticks => "A blank could mean no or missing",
            Self::Weights => "There seem to be weights, which no model takes,",
            Self::Counts => "There seem to be counts of the rows",
            Self::Notes => "There seem to be notes, and not individuals,",
            Self::Value => "The links may have their values",
            Self::Pair => "Each row seems to name a cell of a table",
        }
    }
}

/// Whether cells list items: of different counts, and with the same items in different company.
pub fn holds_lists(column: usize, separator: char, sample: &[Row]) -> bool {
    let cells: BTreeSet<_> =
        sample.iter().map(|row| row.text(column)).filter(|cell| !cell.is_empty()).collect();
    let counts: Vec<_> = cells.iter().map(|cell| items(cell, separator).count()).collect();
    let distinct: BTreeSet<_> = cells.iter().flat_map(|cell| items(cell, separator)).collect();
    counts.iter().min() != counts.iter().max() && 2 * counts.iter().sum::<usize>() >= 3 * distinct.len()
}

fn has_few_values(column: &Column) -> bool {
    (2..=MAX_CATEGORIES).contains(&column.choices().len())
}

pub fn holds_categories(column: &Column) -> bool {
    let has_repeats = column.words().any(|(_, count)| count > 1);
    has_repeats && has_few_values(column) && 10 * column.texts > column.values
}

/// Whether a column of text has answers in it too. Among many values or ids, one such as NO or Y is chance.
pub fn has_answers(column: &Column) -> bool {
    let is_answer = |word: &str| {
        matches!(Token::of(word), Token::Bit(_)) || step_of(word).is_some_and(|(words, _)| words != LETTERS)
    };
    let words: usize = column.words().filter(|(word, _)| is_answer(word)).map(|(_, count)| count).sum();
    let numbers: Vec<_> = column.numbers(&[]).collect();
    // Ids may be numbers or words too, but they do not repeat.
    let are_answers = numbers.iter().all(|number| number.abs() <= 1.0)
        || column.values > numbers.len() && numbers.len() <= 11;
    let answers = words.max(if are_answers { column.values } else { 0 });
    let has_repeats = column.words().any(|(_, count)| count > 1);
    answers > 0 && ((has_few_values(column) && has_repeats) || 5 * answers >= column.texts)
}

fn distinct(sample: &[Row], columns: &[usize]) -> usize {
    let cells = |row: &Row| columns.iter().map(|&at| row.text(at).into_owned()).collect::<Vec<_>>();
    sample.iter().map(cells).collect::<BTreeSet<_>>().len()
}

/// What a column is compared with: the file's other columns of cells.
struct Company {
    cells: Vec<usize>,
    /// How many have each pair of answers to: does it pass 1, and has it fractions?
    kinds: BTreeMap<(bool, bool), usize>,
    /// The median number of blanks in those that write their noes, if any do.
    blanks: Option<usize>,
    /// The stems of their numbered names.
    series: BTreeSet<String>,
}

impl Layout {
    fn kind(&self, at: usize) -> (bool, bool) {
        let numbers = || self.columns[at].numbers(&self.options.missing.numbers);
        (numbers().any(|number| number > 1.0), numbers().any(|number| number.fract() != 0.0))
    }

    fn company(&self) -> Company {
        let (cells, mut kinds) = (self.holding(Holds::Cells), BTreeMap::new());
        cells.iter().for_each(|&at| *kinds.entry(self.kind(at)).or_default() += 1);
        let writes_noes = |column: &&Column| column.values + column.texts > 0 && !column.is_ticked();
        let mut blanks: Vec<_> = cells
            .iter()
            .map(|&at| &self.columns[at])
            .filter(writes_noes)
            .map(|column| column.blanks)
            .collect();
        blanks.sort_unstable();
        let series = cells.iter().filter_map(|&at| self.series(at)).map(String::from).collect();
        Company { cells, kinds, series, blanks: blanks.get(blanks.len().saturating_sub(1) / 2).copied() }
    }

    /// Whether a column has ticks, and more blanks than the file's missing answers would explain.
    fn may_be_ticked(&self, at: usize, rows: usize, company: &Company) -> bool {
        let column = &self.columns[at];
        if !column.is_ticked() || self.marked[at] || self.codings[at] == Coding::Ticks {
            return false;
        }
        // A lone remark is no tick.
        let is_tick = |word: &str| {
            column.texts > 1
                || word.chars().count() == 1
                || bit_of(word).is_some()
                || bare(&self.header.names[at]).ends_with(&bare(word))
        };
        match self.holds[at] {
            Holds::Text => column.only_word().is_none_or(is_tick) && !self.is_called_a_record(at),
            _ => {
                self.options.marks.is_none()
                    && company.blanks.is_none_or(|usual| rows >= TELLING_ROWS && column.blanks > 2 * usual)
            }
        }
    }

    /// Whether the other columns list most patterns of their bits, each once.
    fn counts_patterns(&self, at: usize, sample: &[Row], company: &Company) -> bool {
        let bits = company.cells.len().saturating_sub(1);
        (3..8).contains(&bits)
            && self.holds[at] == Holds::Cells
            && self.kind(at).0
            && company.kinds.get(&(false, false)) == Some(&bits)
            && 2 * sample.len() > 1 << bits
            && distinct(sample, &Vec::from_iter(company.cells.iter().copied().filter(|&other| other != at)))
                == sample.len()
    }

    /// Weights and counts are known by their names, and by numbers unlike those of the answers.
    fn doubt_of_numbers(&self, at: usize, sample: &[Row], company: &Company) -> Option<Doubt> {
        let (kind, (low, _)) = (self.kind(at), self.columns[at].span(&self.options.missing.numbers)?);
        let alike = company.kinds.get(&kind).copied().unwrap_or(0).saturating_sub(1);
        let is_unlike = kind != (false, false) && 2 * alike < company.cells.len().saturating_sub(1).max(1);
        let is_named = |names: fn(&str) -> Option<bool>| {
            self.header
                .aliases(at)
                .filter_map(names)
                .any(|is_sure| is_unlike || (is_sure && (kind != (false, false) || low == 1.0)))
        };
        // A first column called "n" may number the rows.
        let numbers_rows =
            || sample.iter().zip(1..).all(|(row, place)| row.token(at) == Token::Number(place.into()));
        let is_whole = !kind.1 && (kind.0 || low == 1.0);
        if low < 0.0 || self.columns.len() == 1 || (self.holds[at] == Holds::Text && numbers_rows()) {
            None
        } else if is_whole && (is_named(names_counts) || self.counts_patterns(at, sample, company)) {
            Some(Doubt::Counts)
        } else {
            (is_named(names_weights) || (kind.1 && is_named(names_counts))).then_some(Doubt::Weights)
        }
    }

    fn doubt_of_text(&self, at: usize, survey: &Survey, company: &Company) -> Option<Doubt> {
        let column = &self.columns[at];
        let is_nominal = survey.format.nominal.get(at) == Some(&true) && has_few_values(column);
        // A name such as "student" may head yes and no.
        let says_yes_or_no = || {
            self.header.aliases(at).any(names_individuals)
                && column.words().any(|(word, _)| matches!(Token::of(word), Token::Bit(_)))
        };
        if self.is_called_a_record(at) && !is_nominal && !says_yes_or_no() {
            None
        } else if has_answers(column) && !is_nominal {
            Some(Doubt::Words)
        } else if self.arrangement == Arrangement::Columns {
            None
        } else if holds_lists(at, column.list_separator(), survey.sample(self.skipped())) {
            Some(Doubt::Lists)
        } else {
            let is_label = self.header.aliases(at).any(names_label);
            // A survey numbers its open questions too.
            let is_question = self.is_in_series(at, company)
                && !self.header.is_survey()
                && (1..=MAX_CATEGORIES).contains(&column.choices().len());
            ((is_nominal || is_question || holds_categories(column)) && !is_label)
                .then_some(Doubt::Categories)
        }
    }

    /// What is left of a name such as "q12" without its number.
    fn series(&self, at: usize) -> Option<&str> {
        let name = self.header.aliases(at).next()?;
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
        (1..name.len()).contains(&stem.len()).then_some(stem)
    }

    /// Whether a column is numbered as the answers are. R and pandas number every column, ids and all, as V1 or x1.
    fn is_in_series(&self, at: usize, company: &Company) -> bool {
        at > 0 && self.series(at).is_some_and(|stem| company.series.contains(stem))
    }

    /// Whether two columns of names recur, but never together, beside one column of answers.
    fn looks_like_pairs(&self, sample: &[Row]) -> bool {
        let recurs = |at: usize| {
            (self.holds[at] == Holds::Text || self.is_called_a_record(at))
                && (2..sample.len()).contains(&distinct(sample, &[at]))
        };
        self.options.arrangement.is_none()
            && self.options.named().next().is_none()
            && self.columns.len() == 3
            && names_counts(&self.header.names[2]).is_none()
            && sample.len() >= TELLING_ROWS
            && (self.holds[2] == Holds::Cells || has_answers(&self.columns[2]))
            && recurs(0)
            && recurs(1)
            && distinct(sample, &[0, 1]) == sample.len()
    }

    fn doubts_of_links(&self, rows: usize) -> Vec<Option<Doubt>> {
        let read = self.link_columns();
        let is_value = |at: usize| match self.codings[at] {
            Coding::Text => {
                let is_third = self.columns.len() == 3
                    && !self.is_called_a_record(at)
                    && !self.header.aliases(at).any(names_timing);
                has_answers(&self.columns[at]) || (is_third && holds_categories(&self.columns[at]))
            }
            _ => self.holds[at] == Holds::Cells && self.columns[at].values + self.columns[at].texts > 0,
        };
        // Ends that hardly vary are refused for that, which says more.
        let names: Vec<_> = read.iter().map(|&end| self.columns[end].choices().len()).collect();
        let has_wrong_ends = self.arrangement == Arrangement::Pairs
            && self.options.filter.is_empty()
            && matches!(names[..], [1, other] | [other, 1] if (1..=rows / 2).contains(&other));
        let is_open = self.options.columns.is_none() && read.len() == 2 && !has_wrong_ends;
        (0..self.columns.len())
            .map(|at| (is_open && !read.contains(&at) && is_value(at)).then_some(Doubt::Value))
            .collect()
    }

    pub(super) fn find_doubts(&self, survey: &Survey) -> Vec<Option<Doubt>> {
        let (sample, count, options) = (survey.sample(self.skipped()), self.columns.len(), &self.options);
        match self.arrangement {
            _ if survey.format.header == Some(false) || survey.ragged.is_some() => return vec![None; count],
            Arrangement::Baskets => return vec![None; count],
            arrangement if arrangement.is_links() => {
                return self.doubts_of_links(survey.rows - self.skipped());
            }
            _ if self.looks_like_pairs(sample) => return vec![Some(Doubt::Pair), Some(Doubt::Pair), None],
            _ => {}
        }
        let places = |names: &mut dyn Iterator<Item = &String>| -> BTreeSet<_> {
            names.filter_map(|name| self.places.get(name).copied()).collect()
        };
        let (named, expanded) = (places(&mut options.named()), places(&mut options.expanded()));
        let modelled = BTreeSet::from_iter(self.modelled().unwrap_or_default());
        let individuals = (self.arrangement == Arrangement::Columns).then(|| self.individuals(sample));
        let company = self.company();
        let doubt = |at: usize| {
            let is_open = options.columns.is_none() && !named.contains(&at);
            let is_read = modelled.contains(&at) && !expanded.contains(&at);
            match (&individuals, &self.codings[at]) {
                (Some(found), _) if is_open && found.notes.contains(&at) => Some(Doubt::Notes),
                (Some(found), _)
                    if is_open && found.are_tagged && found.columns.contains(&at) && !self.marked[at] =>
                {
                    Some(Doubt::Ticks)
                }
                _ if (is_open || is_read) && self.may_be_ticked(at, sample.len(), &company) => {
                    Some(Doubt::Ticks)
                }
                _ if !is_open => None,
                (_, Coding::Text) => self.doubt_of_text(at, survey, &company),
                (None, Coding::Numbers) => self.doubt_of_numbers(at, sample, &company),
                _ => None,
            }
        };
        let mut doubts: Vec<_> = (0..count).map(doubt).collect();
        // One column of categories, before or after all the answers, is their label.
        let categories: Vec<_> = (0..count).filter(|&at| doubts[at] == Some(Doubt::Categories)).collect();
        if let ([at], Some(first), Some(last)) = (&categories[..], modelled.first(), modelled.last())
            && (at < first || at > last)
            && !self.is_in_series(*at, &company)
            && !(0..count).any(|at| self.holds[at] == Holds::Text && self.header.aliases(at).any(names_label))
        {
            doubts[*at] = None;
        }
        doubts
    }

    pub fn doubted(&self, doubt: Doubt) -> Vec<usize> {
        (0..self.doubts.len()).filter(|&at| self.doubts[at] == Some(doubt)).collect()
    }

    /// Each doubt with its columns, if there are any.
    pub fn reason_for_doubt(&self) -> Option<String> {
        let quoted = |&at: &usize| {
            let mut others = self.columns[at].text_words().filter(|(word, _)| {
                !crate::words::is_answer(word) || bit_of(word).is_some() && self.columns[at].values > 0
            });
            match (self.doubts[at], others.next().or_else(|| self.columns[at].text_words().next())) {
                (Some(Doubt::Words), Some((word, _))) => {
                    format!("\"{}\" (such as \"{word:.40}\")", self.header.names[at])
                }
                _ => format!("\"{}\"", self.header.names[at]),
            }
        };
        let sentence = |doubt: &Doubt| {
            let columns = self.doubted(*doubt);
            let names: Vec<_> = columns.iter().take(NAMED).map(quoted).collect();
            let more = match columns.len() - names.len() {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            format!("{} in {}{more}. ", doubt.cause(), names.join(", "))
        };
        let doubts: BTreeSet<_> = self.doubts.iter().flatten().collect();
        let sentences: String = doubts.into_iter().map(sentence).collect();
        (!sentences.is_empty()).then(|| sentences + "Say how to read each, or choose the columns to model.")
    }
}
