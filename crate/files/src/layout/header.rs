//! Which of a file's first rows are its header, and what they call the columns.

use super::coding::{Coding, codings};
use super::names::{names_holders, names_items};
use crate::column::Column;
use crate::options::{Arrangement, ParseOptions};
use crate::row::{Row, Token};
use crate::survey::{HEADER_ROWS, Survey};
use crate::words::{bare, items};
use std::borrow::Cow;
use std::collections::BTreeSet;

/// The usual names of an edge's two ends.
const ENDS: [[&str; 2]; 5] =
    [["# FromNodeId", "ToNodeId"], ["source", "target"], ["from", "to"], ["node1", "node2"], ["src", "dst"]];

/// The rows above the data.
#[derive(Default)]
pub struct Header {
    /// How many rows are a title or notes, and how many after them name the columns.
    pub notes: usize,
    pub rows: usize,
    /// Each column's name. In a survey's export, that is the text of its question.
    pub names: Vec<String>,
    /// The cells of each row of the header, by which a column can be named too.
    pub lines: Vec<Vec<String>>,
    /// The columns that it names as the two ends of an edge.
    pub ends: Option<[usize; 2]>,
}

fn named_ends(header: &Row) -> Option<[usize; 2]> {
    let find = |name: &str| header.texts().position(|cell| cell.eq_ignore_ascii_case(name));
    ENDS.iter().find_map(|[from, to]| Some([find(from)?, find(to)?]))
}

fn has_no_values(row: &Row) -> bool {
    (0..row.len()).all(|index| !matches!(row.token(index), Token::Bit(_) | Token::Number(_)))
}

/// Whether a row is pandas' default header, 0, 1, 2 and so on, above columns that never reach 2.
fn numbers_the_columns(row: &Row, columns: &[Column]) -> bool {
    let start = usize::from(row.text(0).is_empty());
    let greatest = |index: usize| columns.get(index).and_then(|column| column.span(&[])).map(|span| span.1);
    let has_index = start == 1 && greatest(0) > Some(1.0);
    (row.len() >= start + 3 || has_index)
        && (start..row.len()).all(|index| {
            row.token(index) == Token::Number((index - start) as f64)
                && greatest(index).is_some_and(|high| high <= 1.0)
        })
}

/// Whether a row has rising numbers, such as years, above columns that never pass 1.
fn counts_upwards(row: &Row, columns: &[Column]) -> bool {
    let number =
        |at: usize| if let Token::Number(number) = row.token(at) { Some((at, number)) } else { None };
    let numbers: Vec<_> = (0..row.len().min(columns.len())).filter_map(number).collect();
    numbers.is_sorted_by(|a, b| a.1 < b.1)
        && numbers.iter().filter(|(_, number)| *number > 1.0).count() > 1
        && numbers
            .iter()
            .all(|&(at, _)| columns[at].values > 1 && columns[at].span(&[]).is_none_or(|span| span.1 <= 1.0))
}

/// The first link of a list may join two nodes that never recur, so a header must also have a usual name in it.
fn names_links(row: &Row, columns: &[Column]) -> bool {
    let recurs = |name: &str| columns.iter().take(2).any(|column| column.has_word(name));
    let names: Vec<_> = row.texts().take(2).collect();
    has_no_values(row)
        && names.iter().any(|name| {
            (names_items(name) || names_holders(name).is_some())
                && !name.ends_with(|last: char| last.is_ascii_digit())
        })
        && !names.iter().any(|name| recurs(name))
}

/// The columns that a header names as a receipt, or its like, and an item.
fn named_pair(header: &Row) -> Option<[usize; 2]> {
    let holders = header
        .texts()
        .enumerate()
        .filter_map(|(at, name)| Some((std::cmp::Reverse(names_holders(&name)?), at)));
    Some([holders.min()?.1, header.texts().position(|name| names_items(&name))?])
}

/// Whether a row stands above columns of categories or lists: their values recur, and those in that row do not.
fn names_categories(row: &Row, columns: &[Column]) -> bool {
    let repeats = |column: &Column| {
        let mut seen = BTreeSet::new();
        column.items().any(|(item, count)| count > 1 || !seen.insert(item))
    };
    let known: BTreeSet<_> = columns.iter().flat_map(Column::items).map(|(item, _)| item).collect();
    let cells = || columns.iter().zip(row.texts());
    let recurs = |(column, cell): &(&Column, Cow<str>)| {
        items(cell, column.list_separator()).any(|item| known.contains(item))
    };
    // A name such as "other" may be a value of another column.
    has_no_values(row)
        && columns.iter().any(repeats)
        && !cells().any(|(column, cell)| column.has_word(&cell))
        && 2 * cells().filter(recurs).count() < columns.len()
}

/// Whether every column is ticked with the word that stands above it.
fn names_choices(row: &Row, columns: &[Column]) -> bool {
    let is_choice = |(column, name): (&Column, Cow<str>)| {
        column.is_ticked() && name.chars().count() > 1 && column.has_word(&name)
    };
    has_no_values(row) && columns.iter().zip(row.texts()).all(is_choice)
}

fn is_header(row: &Row, columns: &[Column], options: &ParseOptions) -> bool {
    let (codings, is_all_words) = (codings(columns, options).0, has_no_values(row));
    let names_a_column = |(index, column): (usize, &Column)| {
        let text = row.text(index);
        match row.token(index) {
            Token::Text => {
                let is_above_ticks = is_all_words && column.is_ticked() && text.chars().count() > 1;
                (is_above_ticks || !codings[index].accepts(&text))
                    && !column.has_word(&text)
                    && !options.is_missing_word(&text)
            }
            Token::NoAnswer => {
                is_all_words && text != "." && codings[index] == Coding::Numbers && !column.has_word(&text)
            }
            // Individuals in the columns may be named by number.
            Token::Number(number) if options.arrangement == Some(Arrangement::Columns) => {
                number > 1.0 && column.span(&[]).is_some_and(|span| span.1 <= 1.0)
            }
            _ => false,
        }
    };
    let cells: BTreeSet<_> = row.texts().collect();
    let is_named_in_options =
        options.named().any(|name| name.parse::<usize>().is_err() && cells.contains(name.as_str()));
    let is_left_to_us = matches!(options.arrangement, None | Some(Arrangement::Table))
        && options.columns.is_none()
        && options.named().all(|name| name.parse::<usize>().is_err());
    // R and pandas number the rows beneath a blank.
    let is_words =
        |(at, coding): (usize, &Coding)| *coding == Coding::Text || (at == 0 && row.text(0).is_empty());
    row.len() < columns.len()
        || columns.iter().enumerate().take(row.len()).any(names_a_column)
        || named_ends(row).is_some()
        || numbers_the_columns(row, columns)
        || counts_upwards(row, columns)
        || (options.arrangement.is_some_and(Arrangement::is_links) && names_links(row, columns))
        || is_named_in_options
        || (cells.len() == columns.len().max(2) && names_choices(row, columns))
        || (is_left_to_us && codings.iter().enumerate().all(is_words) && names_categories(row, columns))
}

/// Qualtrics ends its header with a row of its own ids.
fn is_import_ids(row: &Row) -> bool {
    row.texts().all(|text| text.contains("ImportId"))
}

/// Whether a row beneath the first gives each column's question. A row of units is too terse for that.
fn is_labels(row: &Row, names: &Row, columns: &[Column], options: &ParseOptions) -> bool {
    if !(has_no_values(row) && has_no_values(names)) || row.len() != columns.len() {
        return false;
    }
    let codings = codings(columns, options).0;
    let answers: Vec<_> =
        (0..row.len()).filter(|&at| codings[at] != Coding::Text && columns[at].filled > 0).collect();
    let is_label = |&at: &usize| {
        row.token(at) == Token::Text
            && !codings[at].accepts(&row.text(at))
            && !columns[at].has_word(&row.text(at))
    };
    let is_wordy = |&&at: &&usize| row.text(at).ends_with('?') || row.text(at).chars().count() > 12;
    let is_code = |&&at: &&usize| {
        names.text(at).ends_with(|last: char| last.is_ascii_digit()) && row.text(at).len() > 2
    };
    // Two rows of categories may well agree, but they would spell alike.
    let rewords = |at: usize| {
        let (label, name) = (row.text(at), names.text(at));
        bare(&label) == bare(&name)
            && (!answers.is_empty() || label.len() > name.len())
            && !label.is_empty()
            && !columns[at].has_word(&label)
    };
    let distinct: BTreeSet<_> = answers.iter().map(|&at| row.text(at)).collect();
    let most = |count: usize| 2 * count > answers.len();
    answers.iter().all(is_label)
        && ((0..row.len()).any(rewords)
            || most(answers.iter().filter(is_wordy).count())
            || (most(answers.iter().filter(is_code).count()) && distinct.len() == answers.len().max(2)))
}

/// How many of some leading rows belong to the header, if the first does. The others are added to the columns.
fn count_rows(survey: &Survey, leading: &[Row], columns: &mut [Column], options: &ParseOptions) -> usize {
    let may_be_several = survey.format.header.is_none() && options.header != Some(false);
    for (index, row) in leading.iter().enumerate().skip(1).rev() {
        let labels = |row: &Row| is_labels(row, &leading[0], columns, options);
        let ends_header = || match index {
            1 => survey.format.has_subheader || is_import_ids(row) || labels(row),
            _ => is_import_ids(row) || (survey.rows > HEADER_ROWS && labels(row) && labels(&leading[1])),
        };
        if may_be_several && ends_header() {
            return index + 1;
        }
        Column::add_row(columns, row);
    }
    1
}

/// A question stands once above its parts, and "Response" above an answer that has none.
fn join_subheader(questions: &[String], parts: &[String]) -> Vec<String> {
    let mut question = "";
    let join = |(at, part): (usize, &String)| {
        question = if questions[at].is_empty() { question } else { &questions[at] };
        match part.as_str() {
            "" | "Response" | "Open-Ended Response" => question.into(),
            _ => format!(
                "{} {part}",
                if question.ends_with(['?', '.', ':']) { question.into() } else { format!("{question}:") }
            ),
        }
    };
    parts.iter().enumerate().map(join).collect()
}

/// Gives each repeated name its column's number.
pub fn make_distinct(names: &mut [String]) {
    let mut taken = BTreeSet::new();
    for (index, name) in names.iter_mut().enumerate() {
        while !taken.insert(name.clone()) {
            *name = format!("{name} ({})", index + 1);
        }
    }
}

pub fn numbered(count: usize) -> Vec<String> {
    (1..=count).map(|number| number.to_string()).collect()
}

/// A row of the header, with a cell for every column.
fn line(row: &Row, columns: &[Column]) -> Vec<String> {
    let mut names: Vec<String> = row.texts().map(String::from).collect();
    // R's header lacks its first name. A separator at the end of each row leaves it short of its last.
    if names.len() < columns.len() && columns.last().is_some_and(|last| last.filled > 0) {
        names.insert(0, String::new());
    }
    names.resize(columns.len(), String::new());
    names
}

impl Header {
    /// Finds the header, and what the columns beneath it hold.
    pub fn find(survey: &Survey, options: &ParseOptions) -> (Self, Vec<Column>) {
        let (head, mut notes, mut columns) = (&survey.head, survey.format.notes, survey.columns.clone());
        let leading = &head[notes..head.len().min(notes + HEADER_ROWS)];
        let rows = count_rows(survey, leading, &mut columns, options);
        let stated = survey.format.header.or(options.header);
        let judge = |row: &Row, columns: &[Column]| {
            stated.unwrap_or_else(|| rows > 1 || is_header(row, columns, options))
        };
        let mut has_header = judge(&head[notes], &columns);
        // With no header beneath it, a nearly empty row is data with missing cells.
        if !has_header && notes > 0 && head[..notes].iter().all(|row| row.len() == columns.len()) {
            head[1..=notes].iter().for_each(|row| Column::add_row(&mut columns, row));
            (notes, has_header) = (0, judge(&head[0], &columns));
        }
        if !has_header {
            Column::add_row(&mut columns, &head[notes]);
            return (Self { notes, names: numbered(columns.len()), ..Self::default() }, columns);
        }
        let lines: Vec<_> = head[notes..][..rows].iter().map(|row| line(row, &columns)).collect();
        let mut names = match &lines[..] {
            [questions, parts, ..] if survey.format.has_subheader => join_subheader(questions, parts),
            [codes, labels, ..] if !is_import_ids(&head[notes + 1]) => codes
                .iter()
                .zip(labels)
                .map(|(code, label)| if label.is_empty() { code } else { label }.clone())
                .collect(),
            _ => lines[0].clone(),
        };
        columns
            .iter_mut()
            .zip(&names)
            .for_each(|(column, name)| column.filled += usize::from(!name.is_empty()));
        make_distinct(&mut names);
        let is_pairs = options.arrangement == Some(Arrangement::Pairs) && columns.len() > 2;
        let ends = named_ends(&head[notes])
            .or_else(|| named_pair(&head[notes]).filter(|&[holder, item]| is_pairs && holder.max(item) > 1))
            .filter(|_| head[notes].len() == columns.len());
        (Self { notes, rows, names, lines, ends }, columns)
    }

    /// Whether the file is a survey's export, with its questions in a row of their own.
    pub fn is_survey(&self) -> bool {
        self.rows > 1
    }

    /// Everything that the header calls a column.
    pub fn aliases(&self, column: usize) -> impl Iterator<Item = &str> {
        self.lines.iter().map(move |line| line[column].as_str())
    }
}
