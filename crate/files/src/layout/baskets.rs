//! Files in which each row lists items, such as the goods in a shopping basket.

use super::header::{Header, make_distinct, numbered};
use super::names::{names_holders, names_items};
use crate::options::ParseOptions;
use crate::row::{Row, Token};
use crate::survey::Survey;
use crate::words::bare;
use std::collections::BTreeSet;

/// Fewer rows than this may all begin differently by chance.
const TELLING_ROWS: usize = 10;

fn is_comment(row: &Row) -> bool {
    // A hashtag or a handle is an item.
    let first = row.text(0);
    matches!(&*first, "#" | "%")
        || ["# ", "% ", "sep=", "@CONVERTED", "@ITEM="].iter().any(|start| first.starts_with(start))
}

fn items(rows: &[Row], from: usize) -> impl Iterator<Item = String> {
    rows.iter().flat_map(move |row| row.texts().skip(from).filter(|item| !item.is_empty()).map(String::from))
}

/// Whether a row names an id and its items, or counts the places in a basket: "Item 1", "Item 2" and so on.
fn is_header(row: &Row, beneath: &[Row], widest: usize) -> bool {
    let place =
        |name: &str| name.trim_start_matches(|letter: char| !letter.is_ascii_digit()).parse::<usize>().ok();
    let places: Vec<_> = row.texts().skip(1).map(|name| place(&name)).collect();
    let counts = row.len() == widest.max(3)
        && places.is_sorted_by(|a, b| a.is_some_and(|a| b.is_some_and(|b| b.checked_sub(a) == Some(1))))
        && places[0] <= Some(2);
    let names_an_id = names_holders(&row.text(0)).is_some()
        || (row.filled().count() == 1 && bare(&row.text(0)).ends_with('s') && names_items(&row.text(0)));
    let known: BTreeSet<_> = items(beneath, usize::from(row.filled().count() > 1)).collect();
    (counts || names_an_id) && !beneath.is_empty() && !row.texts().any(|name| known.contains(&*name))
}

pub fn header(survey: &Survey, options: &ParseOptions) -> Header {
    let notes = survey.head.iter().take(survey.head.len() - 1).take_while(|row| is_comment(row)).count();
    let (first, width) = (&survey.head[notes], survey.widest);
    let mut names = numbered(width);
    let stated = survey.format.header.or(options.header);
    if !stated.unwrap_or_else(|| is_header(first, survey.sample(notes + 1), width)) {
        return Header { notes, names, ..Header::default() };
    }
    first.filled().for_each(|column| names[column] = first.text(column).into());
    make_distinct(&mut names);
    Header { notes, rows: 1, lines: vec![names.clone()], names, ends: None }
}

/// Whether each row begins with an id or a count, and not with an item.
pub fn has_leading_id(header: &Header, rows: &[Row]) -> bool {
    let is_number = |text: &str| matches!(Token::of(text), Token::Number(_));
    let (firsts, rest): (BTreeSet<String>, BTreeSet<String>) =
        (rows.iter().map(|row| row.text(0).into()).collect(), items(rows, 1).collect());
    let numbers_words =
        firsts.iter().all(|first| is_number(first)) && !rest.iter().any(|item| is_number(item));
    let is_unique = firsts.len() == rows.len() && firsts.is_disjoint(&rest);
    // Items recur. If the later ones do and the first never, the first are something else.
    let rest_recur = items(rows, 1).count() >= 2 * rest.len();
    let is_named = header.aliases(0).any(|name| names_holders(name).is_some());
    !rest.is_empty() && (is_named || numbers_words || (is_unique && rest_recur && rows.len() >= TELLING_ROWS))
}

/// Whether the rows could be baskets: packed to the left, and of words or of numbers that no row has twice.
pub fn may_be(survey: &Survey) -> bool {
    let rows = survey.sample(0);
    let is_basket = |row: &&Row| {
        let tokens = || row.filled().map(|column| row.token(column));
        let distinct: BTreeSet<_> = row.filled().map(|column| row.text(column)).collect();
        row.filled().enumerate().all(|(count, column)| count == column)
            && (distinct.len() == tokens().count() || tokens().skip(1).all(|token| token == Token::Text))
    };
    let is_item = |cell: &String| {
        !matches!(Token::of(cell), Token::Bit(_) | Token::Missing | Token::Number(-1.0..=1.0))
    };
    // The first row may be a header, whose names say nothing of the cells.
    let cells = || items(&rows[1..], 0);
    survey.format.header.is_none()
        && 10 * rows.iter().filter(is_basket).count() >= 8 * rows.len()
        && 2 * cells().filter(is_item).count() >= cells().count()
}

/// Whether they are likely to be, since they are also of several lengths.
pub fn looks_like(survey: &Survey) -> bool {
    let lengths: Vec<_> = survey.sample(0).iter().map(|row| row.filled().count()).collect();
    let is_usual =
        |length: &usize| 10 * lengths.iter().filter(|other| *other == length).count() >= 9 * lengths.len();
    !lengths.iter().any(is_usual) && may_be(survey)
}
