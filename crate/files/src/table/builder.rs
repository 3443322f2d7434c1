//! Taking a file's rows in turn, and gathering the cells of its table.

use super::network::Network;
use super::parsed::{Annotations, Draft, Parsed};
use super::part::{Part, parts};
use super::strays;
use crate::Result;
use crate::layout::{Coding, Layout, make_distinct, numbered};
use crate::options::{Arrangement, ParseOptions};
use crate::refusal::{Advice, Refusal, refuse};
use crate::row::Row;
use crate::survey::Survey;
use hidden_bits::data::{MAX_CELLS, check_shape};

pub struct Builder {
    layout: Layout,
    advice: Vec<Advice>,
    modelled: Vec<usize>,
    parts: Vec<(usize, Part)>,
    /// Whether each modelled column gives one cell.
    is_plain: bool,
    annotated: Vec<usize>,
    filter: Vec<(usize, String)>,
    /// For a list of links, the columns of their ends.
    network: Option<(Network, [usize; 2])>,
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
        let network = match modelled[..] {
            _ if !layout.arrangement.is_links() => None,
            [from, to] | [from, to, _] => Some((Network::new(layout.arrangement), [from, to])),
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
        let builder = Self {
            filter: filter.collect::<Result<_>>()?,
            is_plain: parts.iter().all(|(_, part)| matches!(part, Part::Cell(_))),
            values: Vec::with_capacity(most_rows.saturating_mul(width).min(MAX_CELLS)),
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

    pub fn add(&mut self, row: &Row) -> Result<()> {
        self.seen += 1;
        if self.seen <= self.layout.skipped()
            || self.filter.iter().any(|(column, wanted)| row.text(*column) != *wanted)
        {
            return Ok(());
        }
        self.check_is_data(row)?;
        self.rows += 1;
        for (column, part) in &mut self.parts {
            if let (Err(remedy), column) = (part.add(&self.layout, row, *column, &mut self.values), *column) {
                return self.refuse_cell(row, column, remedy);
            }
        }
        self.check_size(self.rows)?;
        for ((_, cells), &column) in self.annotations.iter_mut().zip(&self.annotated) {
            cells.push(row.text(column).into_owned());
        }
        if self.layout.options.number_rows
            && matches!(self.layout.arrangement, Arrangement::Table | Arrangement::Baskets)
        {
            self.row_numbers.push((self.seen - self.layout.skipped()).to_string());
        }
        let Some((network, ends)) = &mut self.network else { return Ok(()) };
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

    /// Whether a column or two of t and f would stand in silence for a whole table of categories.
    fn passes_over_categories(&self) -> bool {
        let options = &self.layout.options;
        let outnumber = |advice: &Advice| matches!(advice, Advice::Categories { columns } if columns.len() > self.modelled.len());
        options.named().next().is_none()
            && self.modelled.iter().all(|&column| self.layout.codings[column] != Coding::Numbers)
            && self.advice.iter().any(outnumber)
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
            _ if self.passes_over_categories() => self.refuse_with_advice(
                "Most of the file's columns hold categories. Read them so, or choose the columns to model.",
            ),
            _ => Ok(()),
        }
    }

    fn column_names(&self) -> Vec<String> {
        let names_of = |(column, part): &(usize, Part)| {
            let name = &self.layout.header.names[*column];
            let within =
                |values: Vec<String>| values.iter().map(|value| format!("{name}: {value}")).collect();
            match part {
                Part::Cell(_) => vec![name.clone()],
                Part::Bits(length) if self.parts.len() == 1 => numbered(*length),
                Part::Bits(length) => within(numbered(*length)),
                Part::Indicators(_, found) => within(found.names.in_order()),
                Part::Basket(_, found) => found.names.in_order(),
            }
        };
        let mut names: Vec<_> = self.parts.iter().flat_map(names_of).collect();
        if !self.is_plain {
            make_distinct(&mut names);
        }
        names
    }

    /// Puts the indicators in their places among the other cells.
    fn merged_values(&self, width: usize) -> Vec<f32> {
        let (mut merged, mut others) = (Vec::with_capacity(self.rows * width), self.values.iter());
        for row in 0..self.rows {
            for (_, part) in &self.parts {
                match part {
                    Part::Indicators(_, found) | Part::Basket(_, found) => found.write(row, &mut merged),
                    _ => merged.extend(others.by_ref().take(part.width())),
                }
            }
        }
        merged
    }

    pub fn finish(mut self) -> Result<Parsed> {
        self.check_not_empty()?;
        let (names, is_partial) = (self.column_names(), self.is_partial());
        if !self.is_plain && self.values.len() < self.rows * names.len() {
            self.values = self.merged_values(names.len());
        }
        self.annotations
            .extend((!self.row_numbers.is_empty()).then(|| ("row in file".into(), self.row_numbers)));
        let mut draft =
            Draft { values: self.values, rows: self.rows, names, annotations: self.annotations, width: None };
        if let Some((network, _)) = &self.network {
            let nodes;
            (draft.values, nodes, draft.names) = network.table();
            (draft.rows, draft.annotations) = (nodes.len(), vec![("name".into(), nodes)]);
        } else if let Some((shape, _)) =
            self.array.filter(|_| self.is_plain && self.parts.len() == self.layout.columns.len())
        {
            (draft.names, draft.width) = (Vec::new(), shape.get(2).copied());
        }
        match self.layout.arrangement {
            Arrangement::Stack => draft.unstack(is_partial)?,
            Arrangement::Columns => draft.swap_rows_and_columns(),
            _ => {}
        }
        draft.finish(self.layout.options.width, self.layout.options.transpose)
    }

    pub fn into_annotations(self) -> Annotations {
        self.annotations
    }
}
