//! What one column of a file holds.

use super::row::{Row, Token};
use std::collections::BTreeMap;

/// This many of the least numbers are noted, and as many of the greatest.
const EXTREMES: usize = 6;
/// The most distinct words that are counted. A column of countries must fit.
const MAX_WORDS: usize = 300;
const LONGEST_WORD: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Column {
    /// How many cells hold numbers or bits, how many text, and how many anything at all.
    pub values: usize,
    pub texts: usize,
    pub filled: usize,
    /// The least and greatest distinct numbers, in order.
    extremes: Vec<f64>,
    /// How often each cell that is not a number occurs, until there are too many.
    words: BTreeMap<String, usize>,
}

impl Column {
    #[inline]
    pub fn add(&mut self, row: &Row, column: usize) {
        let token = row.token(column);
        self.values += usize::from(matches!(token, Token::Bit(_) | Token::Number(_)));
        self.texts += usize::from(token == Token::Text);
        if let Token::Number(number) = token {
            self.filled += 1;
            return self.add_number(number);
        }
        let word = row.text(column);
        self.filled += usize::from(!word.is_empty());
        if self.words.len() <= MAX_WORDS && (1..=LONGEST_WORD).contains(&word.len()) {
            *self.words.entry(word.into_owned()).or_default() += 1;
        }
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

    /// If its text is all one word, counts that as a mark.
    pub fn take_marks(&mut self) {
        if self.words.len() == 1 && self.words.values().sum::<usize>() == self.texts {
            self.values += std::mem::take(&mut self.texts);
        }
    }

    pub fn is_text(&self) -> bool {
        self.texts > self.values
    }

    /// The least and greatest numbers in order, without the code for a missing cell.
    pub fn numbers(&self, missing: Option<f64>) -> impl DoubleEndedIterator<Item = f64> {
        self.extremes.iter().copied().filter(move |&number| Some(number) != missing)
    }

    pub fn span(&self, missing: Option<f64>) -> Option<(f64, f64)> {
        self.numbers(missing).next().zip(self.numbers(missing).next_back())
    }

    /// The distinct cells, the commonest words first, if they are few.
    pub fn choices(&self) -> Vec<String> {
        if self.words.len() > MAX_WORDS || self.extremes.len() == 2 * EXTREMES {
            return Vec::new();
        }
        let mut words: Vec<_> = self.words.iter().collect();
        words.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        self.extremes
            .iter()
            .map(f64::to_string)
            .chain(words.into_iter().map(|(word, _)| word.clone()))
            .collect()
    }
}
