//! Other ways to read a file, where its cells suggest one.

use super::baskets;
use super::coding::Coding;
use super::plan::{Holds, Layout};
use crate::column::Column;
use crate::options::{Arrangement, MAX_MISSING_CODES};
use crate::refusal::Advice;
use crate::row::Row;
use crate::survey::Survey;
use crate::words::{bare, is_usual_code, items};
use std::collections::BTreeSet;

const MAX_CATEGORIES: usize = 40;
/// What the first column is called when each row is a feature.
const FEATURES: [&str; 16] = [
    "gene",
    "genes",
    "geneid",
    "hugosymbol",
    "item",
    "feature",
    "otu",
    "otuid",
    "taxon",
    "probe",
    "variant",
    "snp",
    "marker",
    "question",
    "variable",
    "term",
];

/// Whether cells list items: of different counts, and with the same items in different company.
fn holds_lists(column: usize, separator: char, sample: &[Row]) -> bool {
    let cells: BTreeSet<_> =
        sample.iter().map(|row| row.text(column)).filter(|cell| !cell.is_empty()).collect();
    let counts: Vec<_> = cells.iter().map(|cell| items(cell, separator).count()).collect();
    let distinct: BTreeSet<_> = cells.iter().flat_map(|cell| items(cell, separator)).collect();
    counts.iter().min() != counts.iter().max() && 2 * counts.iter().sum::<usize>() >= 3 * distinct.len()
}

fn holds_categories(column: &Column) -> bool {
    let has_repeats = column.words().any(|(_, count)| count > 1);
    has_repeats && (2..=MAX_CATEGORIES).contains(&column.choices().len()) && 10 * column.texts > column.values
}

/// The usual codes that lie beyond a gap, at either end of a column's numbers.
fn outlying_codes(numbers: &[f64]) -> Vec<f64> {
    // A scale from −3 to 3 has both signs, and either a middle or ends that match.
    let is_centred = numbers.contains(&0.0) || numbers.first().copied() == numbers.last().map(|last| -last);
    let is_step = |number: f64| is_centred && (-8.0..0.0).contains(&number) && numbers.contains(&-number);
    let is_code = |&number: &f64| is_usual_code(number) && !is_step(number);
    let Some(mut low) = numbers.iter().position(|number| !is_code(number)) else { return Vec::new() };
    let mut high = numbers.iter().rposition(|number| !is_code(number)).unwrap_or(low);
    // An 8 may well follow a 6 among counts, but a 9 after a 7 is the code of a scale with seven points.
    let quarter = (numbers[high] - numbers[low]) / 4.0;
    let near = |next: f64| quarter.max(if next < 9.0 { 2.0 } else { 1.0 });
    while low > 0 && numbers[low] - numbers[low - 1] <= 1.0 {
        low -= 1;
    }
    while high + 1 < numbers.len() && numbers[high + 1] - numbers[high] <= near(numbers[high + 1]) {
        high += 1;
    }
    [&numbers[..low], &numbers[high + 1..]].concat()
}

impl Layout {
    fn missing_codes(&self, modelled: &[usize]) -> Vec<f64> {
        let (mut codes, mut answers) = (Vec::new(), BTreeSet::new());
        for &column in modelled.iter().filter(|&&column| self.options.rescales() || !self.numbers_fit(column))
        {
            let numbers: Vec<_> = self.columns[column].numbers(&self.options.missing).collect();
            let outlying = outlying_codes(&numbers);
            // A 7 that is an answer in one column is likely to be one in the next.
            answers.extend(
                numbers.iter().filter(|n| n.abs() < 10.0 && !outlying.contains(n)).map(|n| n.to_bits()),
            );
            codes.extend(outlying);
        }
        codes.retain(|code| !answers.contains(&code.to_bits()));
        codes.sort_by(f64::total_cmp);
        codes.dedup();
        codes.truncate(MAX_MISSING_CODES - self.options.missing.len());
        codes
    }

    fn is_coded_one_two(&self, modelled: &[usize], codes: &[f64]) -> bool {
        let missing = [codes, &self.options.missing].concat();
        let numbers = |column: usize| self.columns[column].numbers(&missing);
        let mut unfit =
            modelled.iter().filter(|&&column| numbers(column).any(|number| number > 1.0)).peekable();
        self.options.yes.is_none()
            && !self.options.rescales()
            && unfit.peek().is_some()
            && unfit.all(|&column| numbers(column).all(|number| number == 1.0 || number == 2.0))
    }

    /// Whether most of what could be modelled is one mark among blanks.
    fn is_marked(&self, sample: &[Row]) -> bool {
        let is_marked = |&(at, column): &(usize, &Column)| {
            let is_ones = column.texts == 0 && column.choices() == ["1"];
            self.codings[at] != Coding::Ticks
                && (is_ones || column.only_word().is_some())
                && sample.iter().any(|row| row.text(at).is_empty())
        };
        let marked = self.columns.iter().enumerate().filter(is_marked).count();
        !self.options.marks
            && marked > usize::from(self.columns.len() > 2)
            && 2 * marked >= self.holding(Holds::Cells).len().max(self.columns.len() / 2)
    }

    pub fn advise(&self, survey: &Survey) -> Vec<Advice> {
        let sample = survey.sample(self.skipped());
        if !matches!(self.arrangement, Arrangement::Table | Arrangement::Columns) {
            return Vec::new();
        }
        let has_no_bits = || {
            !self
                .holding(Holds::Cells)
                .into_iter()
                .any(|column| self.columns[column].values > 0 && self.fits(column))
        };
        if (survey.ragged.is_some()
            || (self.options.expanded().next().is_none()
                && has_no_bits()
                && !self.options.marks
                && !self.is_marked(sample)))
            && baskets::looks_like(survey)
        {
            return vec![Advice::Baskets];
        }
        if survey.ragged.is_some() {
            return Vec::new();
        }
        let expanded: BTreeSet<_> = self.options.expanded().filter_map(|name| self.find(name).ok()).collect();
        let is_open = |column: &usize| {
            let coding = &self.codings[*column];
            (*coding == Coding::Numbers || coding.leaves_text(&self.columns[*column]))
                && !expanded.contains(column)
        };
        let (lists, others): (Vec<_>, Vec<_>) = (0..self.columns.len()).filter(is_open).partition(|&at| {
            self.columns[at].texts > 0 && holds_lists(at, self.columns[at].list_separator(), sample)
        });
        let mut categories: Vec<_> =
            others.iter().copied().filter(|&at| holds_categories(&self.columns[at])).collect();
        let modelled: Vec<_> = self.modelled().unwrap_or_default().into_iter().filter(is_open).collect();
        // Among many categories in words, a few small numbers are categories too.
        let is_graded = |at: &usize| {
            !self.numbers_fit(*at)
                && !categories.contains(at)
                && (2..=6).contains(&self.columns[*at].choices().len())
        };
        let graded: Vec<_> = modelled.iter().copied().filter(is_graded).collect();
        if 2 * graded.len() < categories.len() {
            categories.extend(graded);
            categories.sort_unstable();
        }
        let codes = if self.is_image_bytes { Vec::new() } else { self.missing_codes(&modelled) };
        let names =
            |columns: &[usize]| columns.iter().map(|&column| self.header.names[column].clone()).collect();
        let names_features =
            self.holds[0] == Holds::Text && FEATURES.contains(&bare(&self.header.names[0]).as_str());
        [
            (self.arrangement == Arrangement::Table && names_features, Advice::Columns),
            (self.is_marked(sample), Advice::Marks),
            (self.is_coded_one_two(&modelled, &codes), Advice::OneTwo),
            (!codes.is_empty(), Advice::Missing { codes }),
            (!lists.is_empty(), Advice::Lists { columns: names(&lists) }),
            (!categories.is_empty(), Advice::Categories { columns: names(&categories) }),
        ]
        .into_iter()
        .filter_map(|(applies, advice)| applies.then_some(advice))
        .collect()
    }
}
