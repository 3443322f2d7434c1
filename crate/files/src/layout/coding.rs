//! How each column writes its cells: as numbers, words of a scale, percentages or strings of bits.

use crate::column::{Column, is_bit_string};
use crate::options::ParseOptions;
use crate::row::Token;
use crate::words::{VOCABULARIES, YES_NO, percentage, step_in, step_of};
use std::collections::{BTreeMap, BTreeSet};

/// No count or rating is written with this many 0s and 1s.
const SURELY_BITS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Coding {
    /// Numbers, and the words for bits that need no context.
    Numbers,
    /// Words from one of the vocabularies, and the fraction that each stands for.
    Words(usize, BTreeMap<String, f32>),
    Percentages,
    /// A string of this many bits in each cell.
    BitStrings(usize),
    /// A choice's own text where it was ticked, and a blank where it was not.
    Ticks,
    /// Nothing that can be modelled as it stands.
    Text,
}

impl Coding {
    /// Whether a column has text that this coding cannot read.
    pub fn leaves_text(&self, column: &Column) -> bool {
        match self {
            Self::Numbers | Self::Text => column.texts > 0,
            Self::Words(_, fractions) => column
                .words()
                .any(|(word, _)| Token::of(word) == Token::Text && !fractions.contains_key(word)),
            Self::Percentages => column.percentages < column.texts,
            Self::BitStrings(_) | Self::Ticks => false,
        }
    }

    /// Whether some text could be one of the column's cells.
    pub fn accepts(&self, text: &str) -> bool {
        match self {
            Self::Numbers => false,
            Self::Words(vocabulary, _) => step_in(*vocabulary, text).is_some(),
            Self::Percentages => percentage(text).is_some(),
            Self::BitStrings(_) => is_bit_string(text),
            Self::Ticks | Self::Text => true,
        }
    }
}

/// The vocabulary of a column's text. A few other words are taken for slips, which will be refused by line, if the
/// column has at least two steps without them.
fn vocabulary_of(column: &Column, options: &ParseOptions) -> Option<usize> {
    let mut found: [(usize, BTreeSet<usize>); VOCABULARIES.len()] = Default::default();
    for (word, count) in column.words() {
        let Some((vocabulary, step)) = step_of(word) else { continue };
        found[vocabulary].0 += if Token::of(word) == Token::Text { count } else { 0 };
        found[vocabulary].1.insert(step);
    }
    let is_most = |count: usize| count > 2 * (column.texts - count);
    let index = found.iter().position(|(count, steps)| {
        *count > 0 && (*count == column.texts || (steps.len() > 1 && is_most(*count)))
    })?;
    // Beside yes and no, a word such as "Present" is a third answer.
    let has_bits = column.words().any(|(word, _)| matches!(Token::of(word), Token::Bit(_)))
        || column.numbers(&options.missing.numbers).any(|number| (0.0..=1.0).contains(&number));
    (index == YES_NO || !has_bits).then_some(index)
}

/// Each vocabulary's scale. It is judged from the whole file, since one column may lack an answer by chance.
/// A word alone, such as F, makes none unless it is a rating.
fn scales(columns: &[Column], used: &[Option<usize>]) -> Vec<Vec<usize>> {
    let mut seen = vec![BTreeSet::new(); VOCABULARIES.len()];
    for (column, index) in columns.iter().zip(used).filter_map(|(column, &index)| Some((column, index?))) {
        seen[index].extend(column.words().filter_map(|(word, _)| step_in(index, word)));
    }
    let steps = seen.into_iter().map(Vec::from_iter);
    steps
        .zip(&VOCABULARIES)
        .map(|(seen, words)| {
            Some(words.scale(&seen)).filter(|scale| !seen.is_empty() && scale.len() > 1).unwrap_or_default()
        })
        .collect()
}

fn words(column: &Column, vocabulary: usize, scale: &[usize]) -> Coding {
    let fraction = |(word, _): (&str, usize)| {
        let place = scale.binary_search(&step_in(vocabulary, word)?).ok()?;
        Some((word.into(), place as f32 / (scale.len() - 1) as f32))
    };
    Coding::Words(vocabulary, column.words().filter_map(fraction).collect())
}

/// Each column's coding, and for each vocabulary the words of its scale, if that is one of ratings.
pub fn codings(columns: &[Column], options: &ParseOptions) -> (Vec<Coding>, Vec<Vec<String>>) {
    let used: Vec<_> = columns.iter().map(|column| vocabulary_of(column, options)).collect();
    let scales = scales(columns, &used);
    let is_plain = |column: &Column| {
        column.texts == 0 && column.span(&options.missing.numbers).is_none_or(|span| span.1 <= 1.0)
    };
    let has_plain_cells = columns.iter().any(|column| column.values > 0 && is_plain(column));
    let bit_strings = |column: &Column| {
        let (shortest, longest) = column.bit_lengths().filter(|_| !options.rescales())?;
        (shortest >= SURELY_BITS
            || (longest >= SURELY_BITS && !is_plain(column))
            || (shortest == longest && !is_plain(column) && !has_plain_cells))
            .then_some(longest)
    };
    let coding = |(column, used): (&Column, &Option<usize>)| match (bit_strings(column), used) {
        (Some(length), _) => Coding::BitStrings(length),
        (_, &Some(index)) if !scales[index].is_empty() => words(column, index, &scales[index]),
        _ if 2 * column.percentages > column.texts => Coding::Percentages,
        _ if column.is_text()
            && !(options.marks_all() && (column.only_word().is_some() || column.is_ticked())) =>
        {
            Coding::Text
        }
        _ => Coding::Numbers,
    };
    let named = scales
        .iter()
        .zip(&VOCABULARIES)
        .map(|(scale, words)| (if words.is_rating() { &scale[..] } else { &[] }, words));
    (
        columns.iter().zip(&used).map(coding).collect(),
        named.map(|(scale, words)| scale.iter().map(|&step| words.name(step).into()).collect()).collect(),
    )
}
