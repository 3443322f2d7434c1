//! Telling rows that were entered more than once from rows that are equal by nature.
//!
//! A copy on each side of a split lets a model score well by remembering rows. But in a narrow table, or one of a few
//! clean patterns, equal rows are ordinary, and holding them out together would hide what a model should learn.

use super::dataset::Dataset;
use crate::numerics::bits::ones;
use crate::numerics::math::log;
use std::collections::BTreeMap;

/// Equal rows are taken for copies if independent columns would give fewer than this many rows like them.
const UNLIKELY: f64 = 0.1;
/// A pattern in more than one row of this many is a class of its own, unless it is in only a very few.
const CLASS_SHARE: usize = 50;
const VERY_FEW: usize = 3;
/// With this many distinct rows, it is no chance if every one occurs a multiple of the same number of times.
const MANY_PATTERNS: usize = 10;

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

impl Dataset {
    /// The rows of each distinct pattern of cells.
    fn equal_rows(&self) -> Vec<Vec<usize>> {
        let mut patterns: BTreeMap<Vec<(u32, u32)>, Vec<usize>> = BTreeMap::new();
        for row in 0..self.rows() {
            let mut pattern: Vec<_> =
                ones(self.missing_in(row)).map(|column| (column as u32, u32::MAX)).collect();
            self.for_each_nonzero(row, |column, x| pattern.push((column as u32, x.to_bits())));
            patterns.entry(pattern).or_default().push(row);
        }
        patterns.into_values().collect()
    }

    /// The rows in groups, in the order of their first rows. A group is one row and its copies.
    pub(crate) fn with_their_copies(&self) -> Vec<Vec<usize>> {
        let (patterns, means) = (self.equal_rows(), self.column_means().0);
        let mut counts: Vec<usize> = patterns.iter().map(Vec::len).collect();
        counts.sort_unstable();
        let few = (self.rows() / CLASS_SHARE).max(VERY_FEW).min(2 * counts[counts.len() / 2] + 2);
        let common = counts.iter().copied().fold(0, greatest_common_divisor);
        let repeats = if common <= few && counts.len() >= MANY_PATTERNS { common } else { 1 };
        let log_chance = |row: usize| -> f64 {
            let of_cell = |(column, x): (usize, Option<f64>)| match x {
                Some(1.0) => log(means[column]),
                Some(0.0) if self.question_of(column).is_some() => 0.0,
                Some(0.0) => log(1.0 - means[column]),
                // A fraction has at least as many values to take as a fair bit.
                Some(_) => log(0.5),
                None => 0.0,
            };
            self.row(row).into_iter().enumerate().map(of_cell).sum()
        };
        let split = |rows: &Vec<usize>| -> Vec<Vec<usize>> {
            let is_rare = (2..=few).contains(&rows.len());
            let are_copies = is_rare && log_chance(rows[0]) < log(UNLIKELY / self.rows() as f64);
            rows.chunks(if are_copies { rows.len() } else { repeats }).map(Vec::from).collect()
        };
        let mut groups: Vec<Vec<usize>> = patterns.iter().flat_map(split).collect();
        groups.sort_unstable();
        groups
    }
}
