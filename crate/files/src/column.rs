//! What one column of a file holds.

use crate::options::MAX_MISSING_CODES;
use crate::row::{Row, Token};
use crate::words::{bit_of, items, percentage};
use std::collections::BTreeMap;

/// This many of the least numbers are noted, and as many of the greatest.
const EXTREMES: usize = MAX_MISSING_CODES + 2;
/// The most distinct numbers that are offered as choices.
const MAX_CHOICES: usize = 11;
/// The most distinct words that are counted. A column of countries must fit.
const MAX_WORDS: usize = 300;
const LONGEST_WORD: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Column {
    /// How many cells hold numbers or bits, how many text, and how many anything at all.
    pub values: usize,
    pub texts: usize,
    pub filled: usize,
    /// How many are empty or a full stop, and how many are 0 or a word for no that needs no context.
    pub blanks: usize,
    pub noes: usize,
    /// How many say that there is no answer, and how many of the texts are percentages.
    pub no_answers: usize,
    pub percentages: usize,
    /// The lengths of the shortest and longest cells, for as long as all are strings of bits.
    bit_lengths: Option<(usize, usize)>,
    has_other_than_bits: bool,
    has_semicolon: bool,
    has_bar: bool,
    /// The least and greatest distinct numbers, in order.
    extremes: Vec<f64>,
    /// How often each cell that is not a number occurs, until there are too many.
    words: BTreeMap<String, usize>,
}

/// Whether a cell is a run of 0s and 1s, with perhaps ? for a missing bit.
pub fn is_bit_string(cell: &str) -> bool {
    cell.bytes().all(|bit| matches!(bit, b'0' | b'1' | b'?')) && !cell.is_empty()
}

impl Column {
    #[inline]
    pub fn add_row(columns: &mut [Self], row: &Row) {
        columns.iter_mut().take(row.len()).enumerate().for_each(|(index, column)| column.add(row, index));
    }

    #[inline]
    fn add(&mut self, row: &Row, column: usize) {
        let token = row.token(column);
        self.values += usize::from(matches!(token, Token::Bit(_) | Token::Number(_)));
        self.noes += usize::from(matches!(token, Token::Bit(false) | Token::Number(0.0)));
        if !self.has_other_than_bits && !matches!(token, Token::Missing | Token::NoAnswer) {
            self.add_bit_string(row, column);
        }
        if let Token::Number(number) = token {
            self.filled += 1;
            return self.add_number(number);
        }
        let word = row.text(column);
        self.filled += usize::from(!word.is_empty());
        self.blanks += usize::from(matches!(&*word, "" | "."));
        self.no_answers += usize::from(token == Token::NoAnswer);
        if token == Token::Text {
            self.texts += 1;
            self.percentages += usize::from(percentage(&word).is_some());
            self.has_semicolon |= word.contains(';');
            self.has_bar |= word.contains('|');
        }
        if self.words.len() <= MAX_WORDS && (1..=LONGEST_WORD).contains(&word.len()) {
            *self.words.entry(word.into_owned()).or_default() += 1;
        }
    }

    #[inline]
    fn add_bit_string(&mut self, row: &Row, column: usize) {
        let cell = if matches!(row, Row::Text { .. }) { row.text(column) } else { "".into() };
        let (shortest, longest) = self.bit_lengths.unwrap_or((usize::MAX, 0));
        self.has_other_than_bits = !is_bit_string(&cell);
        self.bit_lengths =
            (!self.has_other_than_bits).then(|| (shortest.min(cell.len()), longest.max(cell.len())));
    }

    #[inline]
    fn add_number(&mut self, number: f64) {
        let (known, full) = (&mut self.extremes, 2 * EXTREMES);
        if (known.len() == full && (known[EXTREMES - 1]..=known[EXTREMES]).contains(&number))
            || known.contains(&number)
        {
            return;
        }
        known.insert(known.partition_point(|&other| other < number), number);
        if known.len() > full {
            known.remove(EXTREMES);
        }
    }

    /// Takes a word for missing, wherever it has occurred.
    pub fn forget(&mut self, word: &str) {
        if Token::of(word) == Token::Text {
            self.texts -= self.words.get(word).copied().unwrap_or(0);
            // A list that has overflowed must stay so.
            if self.words.len() <= MAX_WORDS {
                self.words.remove(word);
            }
        }
    }

    /// The words that are neither bits nor missing, with how often each occurs.
    pub fn text_words(&self) -> impl Iterator<Item = (&str, usize)> {
        self.words().filter(|&(word, _)| Token::of(word) == Token::Text)
    }

    /// Whether it has blanks, and otherwise only ways to say yes: 1, a sign such as x, or one word.
    pub fn is_ticked(&self) -> bool {
        let is_sign = |word: &str| {
            word.chars().count() == 1
                && (word.eq_ignore_ascii_case("x") || !word.starts_with(char::is_alphanumeric))
        };
        let signs: usize = self.text_words().filter(|(word, _)| is_sign(word)).map(|(_, count)| count).sum();
        let is_word = |word: &str| bit_of(word).unwrap_or(self.values == 0);
        self.blanks > 0
            && self.noes == 0
            && self.values + self.texts > 0
            && self.extremes.iter().all(|&number| number == 1.0)
            && (signs == self.texts || self.only_word().is_some_and(is_word))
    }

    pub fn is_text(&self) -> bool {
        self.texts > self.values || (self.values == 0 && self.no_answers > 0)
    }

    /// The lengths of the shortest and longest cells, if all are strings of bits.
    pub fn bit_lengths(&self) -> Option<(usize, usize)> {
        self.bit_lengths
    }

    /// The cells that are not numbers, and how often each occurs, unless there are too many.
    pub fn words(&self) -> impl Iterator<Item = (&str, usize)> {
        let known = self.words.iter().take(if self.words.len() > MAX_WORDS { 0 } else { MAX_WORDS });
        known.map(|(word, &count)| (word.as_str(), count))
    }

    /// The items of the words that were counted, each with its word's count.
    pub fn items(&self) -> impl Iterator<Item = (&str, usize)> {
        self.words
            .iter()
            .flat_map(|(word, &count)| items(word, self.list_separator()).map(move |item| (item, count)))
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.contains_key(word)
    }

    /// The one word that all of its text is, in any case.
    pub fn only_word(&self) -> Option<&str> {
        let (first, _) = self.text_words().next()?;
        let count: usize = self
            .text_words()
            .filter(|(word, _)| word.eq_ignore_ascii_case(first))
            .map(|(_, count)| count)
            .sum();
        (count == self.texts).then_some(first)
    }

    /// What would part the items of a list. An item may well hold a comma, so the others come first.
    pub fn list_separator(&self) -> char {
        match (self.has_semicolon, self.has_bar) {
            (true, _) => ';',
            (_, true) => '|',
            _ => ',',
        }
    }

    /// The least and greatest numbers in order, without the codes for a missing cell.
    pub fn numbers(&self, missing: &[f64]) -> impl DoubleEndedIterator<Item = f64> {
        self.extremes.iter().copied().filter(|number| !missing.contains(number))
    }

    pub fn span(&self, missing: &[f64]) -> Option<(f64, f64)> {
        self.numbers(missing).next().zip(self.numbers(missing).next_back())
    }

    /// The distinct cells, the commonest words first, if they are few.
    pub fn choices(&self) -> Vec<String> {
        if self.words.len() > MAX_WORDS || self.extremes.len() > MAX_CHOICES {
            return Vec::new();
        }
        let mut words: Vec<_> = self.words().collect();
        words.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        self.extremes
            .iter()
            .map(f64::to_string)
            .chain(words.into_iter().map(|(word, _)| word.into()))
            .collect()
    }
}
