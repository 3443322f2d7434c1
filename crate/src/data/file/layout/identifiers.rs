//! Columns of numbers that say who a row is or when it was made, and are not to be modelled.

use super::plan::Layout;
use crate::data::file::options::RowLayout;
use crate::data::file::row::{Row, Token};
use crate::data::file::words::bare;

/// Names of ids that could also name an answer, so they count only above distinct numbers.
const INDIVIDUALS: [&str; 24] = [
    "index",
    "idx",
    "row",
    "rownames",
    "rownumber",
    "no",
    "nr",
    "num",
    "number",
    "case",
    "record",
    "key",
    "seqn",
    "obs",
    "subject",
    "participant",
    "respondent",
    "person",
    "patient",
    "student",
    "sample",
    "user",
    "transaction",
    "tid",
];
const TIMINGS: [&str; 8] =
    ["duration", "timestamp", "elapse", "seconds", "firstclick", "lastclick", "pagesubmit", "clickcount"];
/// What Qualtrics and SurveyMonkey record beside the answers.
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
    "customdata1",
    "qrecaptchascore",
    "responsetype",
];
/// So many distinct numbers are no accident, even out of order.
const SURELY_DISTINCT: usize = 20;

/// Whether a name is "id", or ends in it as a word of its own.
pub fn is_id_name(name: &str) -> bool {
    let Some((stem, end)) = name.split_at_checked(name.len().saturating_sub(2)) else { return false };
    let parted = !stem.ends_with(char::is_alphabetic) || (end != "id" && stem.ends_with(char::is_lowercase));
    (end.eq_ignore_ascii_case("id") && parted) || name == "#" || name.starts_with("Unnamed: 0")
}

pub fn names_individuals(name: &str) -> bool {
    let name = bare(name);
    INDIVIDUALS.iter().any(|word| matches!(name.strip_prefix(word), Some("" | "id")))
}

fn is_timing(name: &str) -> bool {
    let name = bare(name);
    TIMINGS.iter().any(|word| name.contains(word)) || name.ends_with("time") || name.ends_with("date")
}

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
            && matches!(self.arrangement, RowLayout::Table | RowLayout::Columns);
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

    /// Whether a column holds times, or anything else that a survey records of its own accord.
    pub(super) fn is_record_keeping(&self, column: usize) -> bool {
        if !self.header.is_survey() {
            return self.header.aliases(column).any(is_timing)
                && !self.numbers_fit(column)
                && self.columns.len() > 1;
        }
        // A question may well speak of time, so beneath the first row only the start of a name counts.
        let (code, name) = (bare(&self.header.lines[0][column]), &self.header.names[column]);
        let is_clock = code.len() <= 20 && TIMINGS.iter().any(|word| code.contains(word));
        self.columns[column].values == 0
            || SURVEY_RECORDS.contains(&code.as_str())
            || is_clock
            || name.starts_with("Timing - ")
            || (is_timing(&code) && code.len() <= 20 && !self.numbers_fit(column))
    }
}
