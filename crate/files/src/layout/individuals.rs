//! Which columns are the individuals, in a file with a row for each feature.

use super::coding::Coding;
use super::plan::{Holds, Layout};
use crate::row::Row;
use std::ops::Range;

/// Individuals stand side by side and are written alike. Any notes on the features come before them.
pub struct Individuals {
    pub columns: Range<usize>,
    /// Whether their cells hold a tag, such as the id of a gene's copy, or else nothing.
    pub are_tagged: bool,
    /// The columns of numbers that are not among them.
    pub notes: Vec<usize>,
}

impl Individuals {
    /// Whether they are just the columns that would be modelled anyway.
    pub fn are_plain(&self) -> bool {
        self.notes.is_empty() && !self.are_tagged
    }
}

impl Layout {
    pub(super) fn individuals(&self, sample: &[Row]) -> Individuals {
        let span = |at: usize| self.columns[at].span(&self.options.missing.numbers);
        let is_cells = |at: usize| self.holds[at] == Holds::Cells;
        let is_small = |at: usize| is_cells(at) && span(at).is_none_or(|span| span.1 <= 1.0);
        let has_noes = |at: usize| is_small(at) && self.columns[at].noes > 0;
        let is_tagged = |at: usize| {
            self.codings[at] == Coding::Text && sample.iter().all(|row| !row.text(at).contains(' '))
        };
        let run = |end: usize, is_alike: &dyn Fn(usize) -> bool| {
            (0..end).rfind(|&at| !is_alike(at)).map_or(0, |unlike| unlike + 1)..end
        };
        let after_last = |is_so: &dyn Fn(usize) -> bool| {
            (0..self.holds.len()).rfind(|&at| is_so(at)).map_or(0, |at| at + 1)
        };
        let mut tags = run(after_last(&|at| self.holds[at] != Holds::Nothing), &is_tagged);
        tags.start = tags.start.max(1);
        let stands_alone = |run: &Range<usize>| run.len() > 1 && !(0..run.start).any(has_noes);
        let are_tagged = stands_alone(&tags) && tags.clone().any(|at| self.columns[at].blanks > 0);
        let end = after_last(&is_cells);
        let columns = match run(end, &is_small) {
            _ if are_tagged => tags,
            small if stands_alone(&small) => small,
            _ => run(end, &|at| self.holds[at] != Holds::Text || (at > 0 && self.columns[at].values > 0)),
        };
        Individuals { notes: (0..columns.start).filter(|&at| is_cells(at)).collect(), columns, are_tagged }
    }
}
