//! Other ways to read a file, where its cells suggest one.

use super::baskets;
use super::coding::Coding;
use super::doubts::{Doubt, has_answers, holds_categories, holds_lists};
use super::names::names_label;
use super::plan::{Holds, Layout};
use crate::options::{Arrangement, MAX_MISSING_CODES};
use crate::refusal::Advice;
use crate::row::Row;
use crate::survey::Survey;
use crate::words::{YES_NO, bare, is_usual_code, percentage, step_in, step_of};
use std::collections::BTreeSet;

/// More words than this are answers in their own right.
const MAX_STRAY_WORDS: usize = 5;
/// The most columns that are offered as the values of links.
const MAX_VALUES: usize = 5;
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
            let numbers: Vec<_> = self.columns[column].numbers(&self.options.missing.numbers).collect();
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
        codes.truncate(MAX_MISSING_CODES - self.options.missing.numbers.len());
        codes
    }

    fn is_coded_one_two(&self, modelled: &[usize], codes: &[f64]) -> bool {
        let missing = [codes, &self.options.missing.numbers].concat();
        let numbers = |column: usize| self.columns[column].numbers(&missing);
        let mut unfit =
            modelled.iter().filter(|&&column| numbers(column).any(|number| number > 1.0)).peekable();
        self.options.yes.is_none()
            && !self.options.rescales()
            && unfit.peek().is_some()
            && unfit.all(|&column| numbers(column).all(|number| number == 1.0 || number == 2.0))
    }

    /// The few words that stand among the answers of some columns, unless they are shades of an answer.
    fn stray_words(&self, columns: &[usize]) -> Vec<String> {
        let is_stray = |at: usize, word: &str| match &self.codings[at] {
            Coding::Words(_, fractions) => !fractions.contains_key(word),
            Coding::Percentages => percentage(word).is_none(),
            _ => {
                // The answers are bits if any word says yes or no, and otherwise the words of some other scale.
                let column = &self.columns[at];
                let has_bits =
                    column.values > 0 || column.text_words().any(|(word, _)| step_in(YES_NO, word).is_some());
                step_of(word).is_none_or(|(vocabulary, _)| has_bits && vocabulary != YES_NO)
            }
        };
        let of = |&at: &usize| {
            self.columns[at].text_words().map(|(word, _)| word).filter(move |word| is_stray(at, word))
        };
        let words: BTreeSet<_> = columns.iter().flat_map(of).collect();
        let is_shade = |word: &&str| {
            word.split([' ', ','])
                .next()
                .is_some_and(|first| first != *word && step_in(YES_NO, first).is_some())
        };
        match words.len() > MAX_STRAY_WORDS || words.iter().any(is_shade) {
            true => Vec::new(),
            false => words.into_iter().map(String::from).collect(),
        }
    }

    fn advise_on_links(&self) -> Vec<Advice> {
        let (read, values) = (self.link_columns(), self.doubted(Doubt::Value));
        let with = |value: Option<&usize>| Advice::Links {
            arrangement: self.arrangement,
            columns: self.names(&[&read[..2], &Vec::from_iter(value.copied())].concat()),
        };
        let is_readable =
            |at: &&usize| self.codings[**at] != Coding::Text || has_answers(&self.columns[**at]);
        let readable = values.iter().filter(is_readable);
        let cases = readable.clone().take(MAX_VALUES).map(Some).chain((!values.is_empty()).then_some(None));
        let mut advice: Vec<_> = cases.map(with).collect();
        let modelled = self.modelled().unwrap_or_default();
        let words = self.stray_words(
            &[modelled.get(2..).unwrap_or_default(), &Vec::from_iter(readable.copied())].concat(),
        );
        advice.extend((!words.is_empty()).then_some(Advice::MissingWords { words }));
        advice
    }

    /// Advice to take each column for an individual, if the first is named as a list of features would be.
    fn advise_on_columns(&self, sample: &[Row]) -> Option<Advice> {
        let names_features =
            self.holds[0] == Holds::Text && FEATURES.contains(&bare(&self.header.names[0]).as_str());
        let is_table = self.arrangement == Arrangement::Table;
        let found = (names_features || !is_table).then(|| self.individuals(sample))?;
        let is_settled = !is_table && (found.are_plain() || self.doubts.iter().all(Option::is_none));
        let columns = if found.are_plain() { Vec::new() } else { self.names(&Vec::from_iter(found.columns)) };
        (!is_settled).then_some(Advice::Columns { columns, marks: found.are_tagged })
    }

    pub fn advise(&self, survey: &Survey) -> Vec<Advice> {
        let sample = survey.sample(self.skipped());
        match self.arrangement {
            Arrangement::Baskets => return Vec::new(),
            arrangement if arrangement.is_links() => return self.advise_on_links(),
            _ => {}
        }
        let ticked = self.doubted(Doubt::Ticks);
        let has_no_bits = || {
            let is_bits = |column: usize| self.columns[column].values > 0 && self.fits(column);
            !self.holding(Holds::Cells).into_iter().any(is_bits)
        };
        let is_unread = || {
            self.options.expanded().next().is_none()
                && !self.marked.contains(&true)
                && 2 * ticked.len() < self.columns.len()
                && has_no_bits()
        };
        let by_column = self.advise_on_columns(sample).filter(|_| survey.ragged.is_none());
        if matches!(&by_column, Some(Advice::Columns { columns, .. }) if !columns.is_empty()) {
            return by_column.into_iter().collect();
        }
        let are_baskets = (survey.ragged.is_some() || is_unread()) && baskets::looks_like(survey);
        let mut advice = Vec::from_iter(are_baskets.then_some(Advice::Baskets));
        // Under a header, the short rows may also be categories with some missing.
        let may_be_table = self.header.rows > 0 && self.doubts.iter().any(Option::is_some);
        if survey.ragged.is_some() || (are_baskets && !may_be_table) {
            return advice;
        }
        let is_long = self.doubts.contains(&Some(Doubt::Pair));
        advice.extend(by_column.or(is_long.then_some(Advice::Pairs)));
        if !is_long {
            advice.extend(self.advise_on_cells(survey));
        }
        let is_kept_out = |&at: &usize| {
            self.doubts[at].is_some_and(|doubt| doubt != Doubt::Ticks || self.holds[at] == Holds::Text)
        };
        let mut kept_out: BTreeSet<_> = (0..self.doubts.len()).filter(is_kept_out).collect();
        if !kept_out.is_empty() && self.modelled().unwrap_or_default().iter().any(|at| !kept_out.contains(at))
        {
            kept_out.extend(self.annotated().unwrap_or_default());
            advice.push(Advice::Annotations { columns: self.names(&Vec::from_iter(kept_out)) });
        }
        advice
    }

    fn advise_on_cells(&self, survey: &Survey) -> Vec<Advice> {
        let sample = survey.sample(self.skipped());
        let spoken = self.options.expanded().chain(&self.options.counts);
        let spoken: BTreeSet<_> = spoken.filter_map(|name| self.find(name).ok()).collect();
        let is_open = |&at: &usize| {
            let coding = &self.codings[at];
            (*coding == Coding::Numbers || coding.leaves_text(&self.columns[at]))
                && !spoken.contains(&at)
                && (!self.marked[at] || self.columns[at].texts == 0 || *coding != Coding::Numbers)
                && !matches!(self.doubts[at], Some(Doubt::Ticks | Doubt::Weights | Doubt::Counts))
                && !(self.holds[at] == Holds::Text
                    && self.doubts[at].is_none()
                    && self.is_called_a_record(at))
        };
        let (lists, others): (Vec<_>, Vec<_>) = (0..self.columns.len()).filter(is_open).partition(|&at| {
            self.columns[at].texts > 0 && holds_lists(at, self.columns[at].list_separator(), sample)
        });
        let is_categories = |&at: &usize| {
            let is_nominal = survey.format.nominal.get(at) == Some(&true) && !self.fits(at);
            let is_label = self.columns.len() > 1 && self.header.aliases(at).any(names_label);
            self.doubts[at].is_some() || (!is_label && (is_nominal || holds_categories(&self.columns[at])))
        };
        let mut categories: Vec<_> = others.into_iter().filter(is_categories).collect();
        let modelled: Vec<_> = self.modelled().unwrap_or_default().into_iter().filter(is_open).collect();
        // Among many categories in words, a few small numbers are categories too.
        let is_graded = |at: &usize| {
            !self.numbers_fit(*at)
                && categories.binary_search(at).is_err()
                && (2..=6).contains(&self.columns[*at].choices().len())
        };
        let graded: Vec<_> = modelled.iter().copied().filter(is_graded).collect();
        if 2 * graded.len() < categories.len() {
            categories.extend(graded);
            categories.sort_unstable();
        }
        let codes = if self.is_image_bytes { Vec::new() } else { self.missing_codes(&modelled) };
        let answered = modelled.iter().copied().filter(|&at| self.codings[at] != Coding::Text);
        let words = self.stray_words(&Vec::from_iter(answered.chain(self.doubted(Doubt::Words))));
        let counts = self.doubted(Doubt::Counts).into_iter().filter(|_| self.options.counts.is_none());
        // Once one column is known to be ticks, so are those like it.
        let has_ticks = self.doubts.contains(&Some(Doubt::Ticks));
        let is_ticked = |&at: &usize| {
            self.doubts[at] == Some(Doubt::Ticks)
                || self.marked[at]
                || (self.holds[at] == Holds::Cells
                    && self.columns[at].is_ticked()
                    && self.codings[at] != Coding::Ticks
                    && self.doubts[at].is_none())
        };
        let ticked: Vec<_> = (0..self.columns.len()).filter(is_ticked).collect();
        [
            (has_ticks, Advice::Marks { columns: self.names(&ticked) }),
            (self.is_coded_one_two(&modelled, &codes), Advice::OneTwo),
            (!codes.is_empty(), Advice::Missing { codes }),
            (!words.is_empty(), Advice::MissingWords { words }),
            (!lists.is_empty(), Advice::Lists { columns: self.names(&lists) }),
            (!categories.is_empty(), Advice::Categories { columns: self.names(&categories) }),
        ]
        .into_iter()
        .filter_map(|(applies, advice)| applies.then_some(advice))
        .chain(counts.map(|at| Advice::Counts { column: self.header.names[at].clone() }))
        .collect()
    }
}
