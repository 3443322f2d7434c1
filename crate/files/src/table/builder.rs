//! Taking a file's rows in turn, and gathering the cells of its table.

use super::assembly::scale;
use super::cells::may_group_thousands;
use super::network::Network;
use super::parsed::{Annotations, Draft, Parsed};
use super::part::{Part, parts};
use super::strays;
use crate::layout::Layout;
use crate::options::{Arrangement, ParseOptions};
use crate::pace::Pace;
use crate::refusal::{Advice, Refusal, refuse};
use crate::row::{Row, Token};
use crate::survey::Survey;
use crate::{Result, room};
use hidden_bits::data::{MAX_CELLS, MAX_ROWS, check_shape};

pub struct Builder {
    layout: Layout,
    advice: Vec<Advice>,
    modelled: Vec<usize>,
    parts: Vec<(usize, Part)>,
    /// Whether each modelled column gives one cell.
    is_plain: bool,
    /// Whether a row of blanks is a row with no ticks. Otherwise it is a gap.
    takes_blanks: bool,
    annotated: Vec<usize>,
    filter: Vec<(usize, String)>,
    network: Option<Network>,
    /// The column of counts, each taken row's count, and their sum.
    counted: Option<usize>,
    counts: Vec<u32>,
    total: usize,
    /// The shape of an array, and whether it is an IDX file.
    array: Option<(Vec<usize>, bool)>,
    /// How many rows the file has, how many have been seen, and how many of those were taken.
    file_rows: usize,
    seen: usize,
    rows: usize,
    values: Vec<f32>,
    annotations: Annotations,
    row_numbers: Vec<String>,
}

fn check_lengths(survey: &Survey, layout: &Layout, advice: &[Advice]) -> Result<()> {
    match &survey.ragged {
        Some(fault) if advice == [Advice::Baskets] => Err(Refusal::new(format!(
            "The rows differ in length, as lists of items do. Read them as baskets.\n\
             If it is meant to be a table: {fault}"
        ))
        .advising(advice)),
        Some(fault) if layout.arrangement != Arrangement::Baskets => Err(fault.clone()),
        _ => Ok(()),
    }
}

impl Builder {
    /// `most_rows` is how many rows of the file it will be given.
    pub fn new(survey: &Survey, options: &ParseOptions, most_rows: usize) -> Result<Self> {
        let layout = Layout::new(survey, options)?;
        let advice = layout.advise(survey);
        check_lengths(survey, &layout, &advice)?;
        let (mut modelled, annotated) = (layout.modelled()?, layout.annotated()?);
        if let Some(reason) = layout.reason_for_doubt() {
            return Err(Refusal::new(reason).advising(&advice));
        }
        let network = match modelled[..] {
            _ if !layout.arrangement.is_links() => None,
            [from, to] | [from, to, _] => {
                let absent_is_missing = modelled.get(2).is_some_and(|&value| layout.absent_is_missing(value));
                Some(Network::new(layout.arrangement, [from, to], &layout.header.names, absent_is_missing))
            }
            _ => {
                return refuse(
                    "A list of links needs two columns for their ends, and at most one for their weight.",
                );
            }
        };
        modelled.drain(..if network.is_some() { 2 } else { 0 });
        let filter = options.filter.iter().map(|(name, wanted)| Ok((layout.find(name)?, wanted.clone())));
        let parts = parts(&layout, &modelled)?;
        let width: usize = parts.iter().map(|(_, part)| part.width()).sum();
        let takes_blanks = parts.iter().all(|(_, part)| matches!(part, Part::Cell(_)))
            && strays::takes_blank_rows(survey, &layout, &modelled)?;
        let most_rows = most_rows + if takes_blanks { survey.blanks.len() } else { 0 };
        let room = if network.is_some() { 1 } else { most_rows.saturating_mul(width).min(MAX_CELLS) };
        let mut builder = Self {
            takes_blanks,
            filter: filter.collect::<Result<_>>()?,
            is_plain: parts.iter().all(|(_, part)| matches!(part, Part::Cell(_))),
            values: Vec::new(),
            counted: layout.counts()?,
            counts: Vec::new(),
            total: 0,
            annotations: annotated
                .iter()
                .map(|&column| (layout.header.names[column].clone(), Vec::new()))
                .collect(),
            array: survey.format.array.as_ref().map(|array| (array.shape.clone(), array.is_idx)),
            file_rows: survey.rows,
            layout,
            advice,
            modelled,
            parts,
            annotated,
            network,
            row_numbers: Vec::new(),
            seen: 0,
            rows: 0,
        };
        if builder.filter.is_empty() {
            builder.check_size(survey.rows - builder.layout.skipped())?;
        }
        builder.values = room::list_for(room)?;
        Ok(builder)
    }

    fn check_size(&self, rows: usize) -> Result<()> {
        let width = if self.is_plain {
            self.parts.len()
        } else {
            self.parts.iter().map(|(_, part)| part.width()).sum()
        };
        let (rows, columns) =
            if self.layout.arrangement == Arrangement::Columns { (width, rows) } else { (rows, width) };
        Ok(check_shape(rows.max(1), columns.max(1))?)
    }

    fn refuse_with_advice<T>(&self, reason: impl Into<String>) -> Result<T> {
        Err(Refusal::new(reason).advising(&self.advice))
    }

    fn refuse_cell<T>(&self, row: &Row, column: usize, remedy: &str) -> Result<T> {
        let (name, text) = (&self.layout.header.names[column], row.text(column));
        if strays::is_column_of_totals(&self.layout, row, &self.modelled, column) {
            return refuse(format!("The column \"{name}\" holds totals, not data. Leave it out."));
        }
        self.refuse_with_advice(format!("{}, column \"{name}\" holds \"{text:.60}\". {remedy}", row.place()))
    }

    fn check_is_data(&self, row: &Row) -> Result<()> {
        match self.layout.arrangement {
            Arrangement::Baskets => return Ok(()),
            _ => row.check_len(self.layout.columns.len())?,
        }
        if self.network.is_some() || !self.is_plain || self.array.is_some() {
            Ok(())
        } else if self.seen == self.layout.skipped() + 1 {
            strays::check_first_row(&self.layout, row, &self.modelled)
        } else if self.seen == self.file_rows && self.filter.is_empty() {
            strays::check_last_row(&self.layout, row, &self.modelled, &self.values)
        } else {
            Ok(())
        }
    }

    /// How many times a row occurs.
    fn count(&self, row: &Row) -> Result<usize> {
        let Some(column) = self.counted else { return Ok(1) };
        match row.token(column) {
            Token::Number(count)
                if count >= 0.0 && count.fract() == 0.0 && !may_group_thousands(row, column) =>
            {
                Ok((count as usize).min(MAX_ROWS + 1))
            }
            _ => refuse(format!(
                "{}, column \"{}\" holds \"{:.60}\". A count must be a whole number, written in digits alone. Mend the cell.",
                row.place(),
                self.layout.header.names[column],
                row.text(column)
            )),
        }
    }

    fn add_blank(&mut self) -> Result<()> {
        if !self.takes_blanks || self.seen < self.layout.skipped() {
            return Ok(());
        }
        (self.rows, self.total) = (self.rows + 1, self.total + 1);
        self.check_size(self.total)?;
        self.values.resize(self.values.len() + self.parts.len(), 0.0);
        if self.layout.options.number_rows {
            room::push(&mut self.row_numbers, self.rows.to_string())?;
        }
        Ok(())
    }

    pub fn add(&mut self, row: &Row) -> Result<()> {
        if row.is_blank() {
            return self.add_blank();
        }
        self.seen += 1;
        if self.seen <= self.layout.skipped()
            || self.filter.iter().any(|(column, wanted)| row.text(*column) != *wanted)
        {
            return Ok(());
        }
        self.check_is_data(row)?;
        let count = self.count(row)?;
        if count == 0 {
            return Ok(());
        }
        if self.counted.is_some() {
            room::push(&mut self.counts, count as u32)?;
        }
        (self.rows, self.total) = (self.rows + 1, self.total + count);
        for (column, part) in &mut self.parts {
            part.reserve(row, *column)?;
            if let (Err(remedy), column) = (part.add(&self.layout, row, *column, &mut self.values), *column) {
                return self.refuse_cell(row, column, remedy);
            }
        }
        self.check_size(self.total)?;
        for ((_, cells), &column) in self.annotations.iter_mut().zip(&self.annotated) {
            room::push(cells, row.text(column).into_owned())?;
        }
        if self.layout.options.number_rows
            && matches!(self.layout.arrangement, Arrangement::Table | Arrangement::Baskets)
        {
            let place = if self.takes_blanks { self.rows } else { self.seen - self.layout.skipped() };
            room::push(&mut self.row_numbers, place.to_string())?;
        }
        let Some(network) = &mut self.network else { return Ok(()) };
        let ends = network.ends;
        match ends.iter().find(|&&end| row.text(end).is_empty()) {
            Some(&end) => {
                self.refuse_cell(row, end, "A link needs both of its ends. Mend or remove the line.")
            }
            None => network.add(&row.text(ends[0]), &row.text(ends[1]), self.values.pop().unwrap_or(1.0)),
        }
    }

    fn is_partial(&self) -> bool {
        self.seen < self.file_rows
    }

    fn check_not_empty(&self) -> Result<()> {
        // The places at the end of padded baskets are columns with nothing in them.
        let is_blank = |&at: &usize| self.layout.columns[at].values + self.layout.columns[at].texts == 0;
        let is_all_blank =
            self.is_plain && self.advice == [Advice::Baskets] && self.modelled.iter().all(is_blank);
        let has_no_cells =
            self.network.is_none() && (is_all_blank || self.parts.iter().all(|(_, part)| part.width() == 0));
        match &self.array {
            Some((shape, true)) if shape.len() == 1 => {
                refuse("This IDX file holds one number a row. Open the images, not the labels.")
            }
            _ if self.rows == 0 && !self.filter.is_empty() => {
                let rows = if self.is_partial() { "None of the first rows" } else { "No row" };
                refuse(format!(
                    "{rows} passes the filter. Check its spelling, and that it is the right file."
                ))
            }
            _ if has_no_cells && self.layout.columns.len() > 4 && !self.advice.is_empty() => {
                self.refuse_with_advice("The file has no columns of numbers or bits.")
            }
            _ if self.rows == 0 || has_no_cells => self.refuse_with_advice(
                "The file has no rows of numbers or bits. If it lists links, read it as edges or pairs; \
                 otherwise check that it is the right file.",
            ),
            _ => Ok(()),
        }
    }

    pub async fn finish(mut self) -> Result<Parsed> {
        self.check_not_empty()?;
        let (is_partial, pace, layout) = (self.is_partial(), &mut Pace::default(), &self.layout);
        let is_whole_array = self.is_plain && self.parts.len() == layout.columns.len();
        self.annotations
            .extend((!self.row_numbers.is_empty()).then(|| ("row in file".into(), self.row_numbers)));
        let mut draft =
            Draft { values: self.values, rows: self.rows, annotations: self.annotations, ..Draft::default() };
        if let Some(network) = self.network {
            draft = network.into_draft(pace).await?;
            if let Some(scale) = self.modelled.first().and_then(|&value| scale(layout, value)) {
                draft.header.scales = (0..draft.names.len()).map(|column| (column, scale.clone())).collect();
            }
        } else {
            draft.join(layout, self.parts, pace).await?;
            if let Some((shape, _)) = self.array.filter(|_| is_whole_array) {
                (draft.names, draft.width) = (Vec::new(), shape.get(2).copied());
            }
        }
        if self.counted.is_some() {
            draft.repeat(&self.counts, pace).await?;
        }
        match layout.arrangement {
            Arrangement::Stack => draft.unstack(is_partial)?,
            Arrangement::Columns => draft.swap_rows_and_columns(pace).await?,
            _ => {}
        }
        draft.finish(layout.options.width, layout.options.transpose, pace).await
    }

    pub fn into_annotations(self) -> Annotations {
        self.annotations
    }
}
