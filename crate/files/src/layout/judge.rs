//! Judging a file's layout from its survey.

use super::baskets;
use super::coding::{Coding, codings};
use super::header::Header;
use super::plan::{Holds, Layout};
use crate::Result;
use crate::column::Column;
use crate::format::check_file_shape;
use crate::options::{Arrangement, ParseOptions};
use crate::survey::Survey;
use std::collections::BTreeMap;

/// A name wins over an alias, and an earlier column over a later one.
fn places(header: &Header) -> BTreeMap<String, usize> {
    let lines = header.lines.iter().rev().chain([&header.names]);
    let mut places = BTreeMap::new();
    places.extend(lines.flat_map(|line| line.iter().cloned().zip(0..line.len()).rev()));
    places
}

fn holds_image_bytes(survey: &Survey, columns: &[Column], options: &ParseOptions) -> bool {
    let passes_127 =
        |column: &Column| column.span(&options.missing.numbers).is_some_and(|span| span.1 > 127.0);
    survey.format.array.as_ref().is_some_and(|array| {
        array.holds_bytes() && (array.is_idx || (array.shape.len() == 3 && columns.iter().any(passes_127)))
    })
}

impl Layout {
    pub fn new(survey: &Survey, options: &ParseOptions) -> Result<Self> {
        options.check()?;
        let arrangement = options.arrangement.unwrap_or(Arrangement::Table);
        let (header, mut columns) = if arrangement == Arrangement::Baskets {
            check_file_shape(0, survey.widest)?;
            (baskets::header(survey, options), vec![Column::default(); survey.widest])
        } else {
            Header::find(survey, options)
        };
        for word in &options.missing.words {
            columns.iter_mut().for_each(|column| column.forget(word));
        }
        let (codings, scales) = codings(&columns, options);
        let mut layout = Self {
            is_image_bytes: holds_image_bytes(survey, &columns, options),
            places: places(&header),
            options: options.clone(),
            holds: Vec::new(),
            doubts: Vec::new(),
            marked: vec![options.marks_all(); columns.len()],
            header,
            arrangement,
            columns,
            codings,
            scales,
        };
        layout.find_ticks();
        for column in layout.find_all(options.marked_columns())? {
            layout.marked[column] = true;
            if layout.codings[column] == Coding::Text {
                layout.codings[column] = Coding::Numbers;
            }
        }
        layout.holds = (0..layout.columns.len()).map(|column| layout.judge(survey, column)).collect();
        if options.arrangement.is_none()
            && options.columns.is_none()
            && options.counts.is_none()
            && layout.looks_like_edges()
        {
            layout.arrangement = Arrangement::Edges;
        }
        layout.doubts = layout.find_doubts(survey);
        Ok(layout)
    }

    /// A survey gives each choice of a question a column. Where it was ticked, that holds the choice's text or a 1.
    fn find_ticks(&mut self) {
        for (at, column) in self.columns.iter().enumerate().filter(|_| self.header.is_survey()) {
            let (code, label) = (&self.header.lines[0][at], &self.header.lines[1][at]);
            let is_choice = code.rsplit_once('_').is_some_and(|(_, number)| number.parse::<u32>().is_ok());
            if matches!(&column.choices()[..], [only] if if only == "1" { is_choice } else { column.texts > 0 && label.ends_with(only) })
            {
                self.codings[at] = Coding::Ticks;
            }
        }
    }

    fn judge(&self, survey: &Survey, column: usize) -> Holds {
        let sample = survey.sample(self.skipped());
        let is_text = match self.codings[column] {
            _ if self.arrangement == Arrangement::Baskets => {
                column == 0 && baskets::has_leading_id(&self.header, sample)
            }
            _ if self.columns[column].filled == 0 => return Holds::Nothing,
            Coding::Text => true,
            // A form leaves its column of names empty if it is anonymous.
            _ if self.columns[column].blanks == survey.rows - self.skipped()
                && self.is_called_a_record(column) =>
            {
                true
            }
            // An array has no room for anything but cells.
            Coding::Numbers if survey.format.header != Some(false) => {
                self.is_identifier(column, sample) || self.is_record_keeping(column)
            }
            _ => false,
        };
        if is_text { Holds::Text } else { Holds::Cells }
    }

    /// Columns named "source" and "target" make a list of edges only if no table of cells stands beside them.
    fn looks_like_edges(&self) -> bool {
        let cells = self.holding(Holds::Cells);
        let is_value = |ends: [usize; 2]| matches!(cells[..], [only] if !ends.contains(&only));
        self.header.ends.is_some_and(|ends| {
            cells.is_empty() || is_value(ends) || !cells.iter().all(|&column| self.fits(column))
        })
    }
}
