//! Columns of numbers that say who a row is or when it was made, and are not to be modelled.

use super::names::{is_id_name, names_individuals, names_remarks, names_timing};
use super::plan::Layout;
use crate::options::Arrangement;
use crate::row::{Row, Token};
use crate::words::{bare, is_usual_code};

/// What Qualtrics records beside the answers.
const SURVEY_RECORDS: [&str; 12] = [
    "status",
    "progress",
    "finished",
    "ipaddress",
    "externalreference",
    "locationlatitude",
    "locationlongitude",
    "distributionchannel",
    "userlanguage",
    "durationinseconds",
    "qrecaptchascore",
    "responsetype",
];
/// So many distinct numbers are no accident, even out of order.
const SURELY_DISTINCT: usize = 20;

/// A column's first cells, if they are whole numbers. A last row of totals may have a word instead.
fn whole_numbers(sample: &[Row], column: usize) -> Option<Vec<f64>> {
    let mut numbers = Vec::new();
    for (index, row) in sample.iter().enumerate() {
        match row.token(column) {
            Token::Number(number) if number.fract() == 0.0 => numbers.push(number),
            Token::Missing => {}
            Token::Text if index > 0 && index + 1 == sample.len() => {}
            _ => return None,
        }
    }
    Some(numbers).filter(|numbers| !numbers.is_empty())
}

impl Layout {
    pub(super) fn is_identifier(&self, column: usize, sample: &[Row]) -> bool {
        let is_unnamed_first = column == 0 && self.header.names[0].is_empty();
        let passes_one = self.columns[column].span(&[]).is_some_and(|span| span.1 > 1.0);
        // pandas and R number their rows in a first column that has no name.
        if is_unnamed_first && passes_one {
            return true;
        }
        let is_id = is_unnamed_first || self.header.aliases(column).any(is_id_name);
        let is_individual = self.header.aliases(column).any(names_individuals);
        let leads_table = column == 0
            && self.header.ends.is_none()
            && matches!(self.arrangement, Arrangement::Table | Arrangement::Columns);
        if self.columns.len() == 1 || !(is_id || is_individual || leads_table) {
            return false;
        }
        let Some(mut numbers) = whole_numbers(sample, column) else { return false };
        let (count, fits) = (numbers.len(), self.numbers_fit(column));
        let rises = numbers.is_sorted_by(|a, b| a < b);
        let counts = numbers.is_sorted_by(|a, b| a + 1.0 == *b) && numbers[0] <= 1.0;
        numbers.sort_by(f64::total_cmp);
        let is_distinct = numbers.is_sorted_by(|a, b| a < b);
        if is_id {
            return (passes_one && is_distinct) || !fits || (counts && count == sample.len());
        }
        let stands_out = match fits {
            true => counts && count >= SURELY_DISTINCT,
            false => (rises && count >= 3 && numbers[0] >= 0.0) || (is_distinct && count >= SURELY_DISTINCT),
        };
        passes_one && ((is_individual && is_distinct) || (leads_table && stands_out))
    }

    /// Whether its name says that a column holds no answers, whatever is in it.
    pub(super) fn is_called_a_record(&self, column: usize) -> bool {
        let is_record = |name: &str| {
            is_id_name(name)
                || names_individuals(name)
                || names_remarks(name)
                || (self.header.is_survey() && SURVEY_RECORDS.contains(&bare(name).as_str()))
        };
        // A name such as "full time" may head answers, but those are no dates.
        let is_time = |(word, _): (&str, usize)| word.bytes().filter(u8::is_ascii_digit).count() > 2;
        self.header.aliases(column).any(|name| {
            is_record(name)
                || (names_timing(name)
                    && self.columns[column].text_words().all(is_time)
                    && self.columns[column].values == 0)
        })
    }

    /// Whether a column holds times, or anything else that a survey records of its own accord.
    pub(super) fn is_record_keeping(&self, column: usize) -> bool {
        let numbers = || self.columns[column].numbers(&self.options.missing.numbers);
        let Some(code) = self.header.aliases(column).next() else { return false };
        // A name such as "full time" may head answers, which are a few small codes.
        let is_measured = numbers().any(|number| {
            number > 1.0 && (number.fract() != 0.0 || (number > 9.0 && !is_usual_code(number)))
        });
        if !self.header.is_survey() {
            // REDCap ends each form with its status, from 0 to 2.
            let is_status =
                code.ends_with("_complete") && numbers().last() == Some(2.0) && self.options.yes.is_none();
            return ((names_timing(code) && is_measured) || is_status)
                && !self.numbers_fit(column)
                && self.columns.len() > 1;
        }
        let is_qualtrics =
            self.header.lines[0].iter().any(|code| code == "StartDate" || code == "ResponseId");
        self.columns[column].values == 0
            || (is_qualtrics && SURVEY_RECORDS.contains(&bare(code).as_str()))
            || self.header.names[column].starts_with("Timing - ")
            || (names_timing(code) && is_measured)
    }
}
