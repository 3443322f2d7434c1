//! The second pass over a file, which turns its rows into cells.

use super::layout::{Holds, Layout};
use super::network::Network;
use super::options::{Arrangement, ParseOptions};
use super::row::{Row, Token};
use super::survey::Survey;
use super::unpacker::Unpacker;
use crate::Result;
use crate::data::dataset::{Dataset, MAX_CELLS, check_shape};
use crate::error::refuse;

/// Columns of text, such as ids and labels: each one's name and cells.
pub type Annotations = Vec<(String, Vec<String>)>;

/// A data set, and what else its file said.
#[derive(Clone, Debug)]
pub struct Parsed {
    /// The cells.
    pub data: Dataset,
    /// The names of its columns, for a table.
    pub column_names: Vec<String>,
    /// The columns of text, such as ids and labels: each one's name and cells.
    pub annotations: Annotations,
    /// The width of an image, if the rows are images.
    pub width: Option<usize>,
}

/// Whether a number's comma could separate thousands as well as decimals, as in 1,234.
fn may_group_thousands(row: &Row, column: usize) -> bool {
    let groups = |(whole, rest): (&str, &str)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    };
    matches!(row, Row::Text { .. })
        && row.text(column).trim_start_matches(['-', '+']).split_once(',').is_some_and(groups)
}

pub(super) struct Builder {
    options: ParseOptions,
    layout: Layout,
    /// The columns to model, each with the numbers that become 0 and 1.
    modelled: Vec<(usize, (f64, f64))>,
    annotated: Vec<usize>,
    filter: Vec<(usize, String)>,
    /// For a list of links, the columns of their ends.
    network: Option<(Network, [usize; 2])>,
    /// The shape of an array, and whether it is an IDX file.
    array: Option<(Vec<usize>, bool)>,
    seen: usize,
    rows: usize,
    values: Vec<f32>,
    annotations: Annotations,
    row_numbers: Vec<String>,
    /// Whether the rows will stop short of the end of the file.
    partial: bool,
}

impl Builder {
    /// `most_rows` is how many rows of the file it will be given.
    pub fn new(survey: &Survey, options: &ParseOptions, most_rows: usize) -> Result<Self> {
        let layout = Layout::new(survey, options)?;
        let find_all =
            |names: &Vec<String>| names.iter().map(|name| layout.find(name)).collect::<Result<Vec<_>>>();
        let (links, chosen) =
            (layout.arrangement.is_links(), options.columns.as_ref().map(find_all).transpose()?);
        let annotated = match layout.arrangement {
            Arrangement::Table => {
                options.annotations.as_ref().map_or(Ok(layout.holding(Holds::Text)), find_all)?
            }
            _ => Vec::new(),
        };
        let mut modelled = chosen.unwrap_or_else(|| match links {
            true => layout.link_columns(),
            false => layout.holding(Holds::Cells).into_iter().filter(|at| !annotated.contains(at)).collect(),
        });
        let network = match modelled[..] {
            _ if !links => None,
            [from, to] | [from, to, _] => Some((Network::new(layout.arrangement), [from, to])),
            _ => {
                return refuse(
                    "A list of links needs two columns for their ends, and at most one for their weight.",
                );
            }
        };
        modelled.drain(..if links { 2 } else { 0 });
        let filter = options.filter.iter().map(|(name, wanted)| Ok((layout.find(name)?, wanted.clone())));
        let filter: Vec<_> = filter.collect::<Result<_>>()?;
        if filter.is_empty() {
            check_shape((survey.rows - layout.skipped).max(1), modelled.len().max(1))?;
        }
        Ok(Self {
            values: Vec::with_capacity(most_rows.saturating_mul(modelled.len()).min(MAX_CELLS)),
            modelled: modelled.into_iter().map(|column| (column, layout.range(column, options))).collect(),
            annotations: annotated.iter().map(|&column| (layout.names[column].clone(), Vec::new())).collect(),
            array: survey.format.array.as_ref().map(|array| (array.shape.clone(), array.is_idx)),
            options: options.clone(),
            partial: most_rows < survey.rows,
            layout,
            annotated,
            filter,
            network,
            row_numbers: Vec::new(),
            seen: 0,
            rows: 0,
        })
    }

    fn refusal<T>(&self, row: &Row, column: usize, remedy: &str) -> Result<T> {
        let (name, text) = (&self.layout.names[column], row.text(column));
        refuse(format!("{}, column \"{name}\" holds \"{text:.60}\". {remedy}", row.place()))
    }

    #[inline]
    fn cell(&self, row: &Row, column: usize, range: (f64, f64)) -> Result<f32> {
        let remedy = match row.token(column) {
            Token::Missing if self.options.marks && row.text(column).is_empty() => return Ok(0.0),
            Token::Text if self.options.marks => return Ok(1.0),
            Token::Missing => return Ok(f32::NAN),
            Token::Bit(bit) => return Ok(bit.into()),
            Token::Text => "Mend the cell, or leave the column out.",
            // Within [0, 1] the comma can only be a decimal one.
            Token::Number(number)
                if number.abs() >= 1.0 && self.options.rescales() && may_group_thousands(row, column) =>
            {
                "Its comma could mark thousands or decimals. Save the file with decimal points and no grouping."
            }
            Token::Number(number) => match self.options.cell(number, range) {
                Some(cell) => return Ok(cell),
                None => {
                    "Give a range that covers it, a threshold or a missing-value code, or leave the column out."
                }
            },
        };
        self.refusal(row, column, remedy)
    }

    pub fn add(&mut self, row: &Row) -> Result<()> {
        self.seen += 1;
        if self.seen <= self.layout.skipped {
            return Ok(());
        }
        row.check_len(self.layout.names.len())?;
        if self.filter.iter().any(|(column, wanted)| row.text(*column) != *wanted) {
            return Ok(());
        }
        self.rows += 1;
        check_shape(self.rows, self.modelled.len().max(1))?;
        for &(column, range) in &self.modelled {
            self.values.push(self.cell(row, column, range)?);
        }
        for ((_, cells), &column) in self.annotations.iter_mut().zip(&self.annotated) {
            cells.push(row.text(column).into_owned());
        }
        if self.options.number_rows && self.layout.arrangement == Arrangement::Table {
            self.row_numbers.push((self.seen - self.layout.skipped).to_string());
        }
        let Some((network, ends)) = &mut self.network else { return Ok(()) };
        match ends.iter().find(|&&end| row.text(end).is_empty()) {
            Some(&end) => self.refusal(row, end, "A link needs both of its ends. Mend or remove the line."),
            None => network.add(&row.text(ends[0]), &row.text(ends[1]), self.values.pop().unwrap_or(1.0)),
        }
    }

    fn check_not_empty(&self) -> Result<()> {
        match &self.array {
            Some((shape, true)) if shape.len() == 1 => {
                refuse("This IDX file holds one number a row. Open the images, not the labels.")
            }
            _ if self.rows == 0 && !self.filter.is_empty() => {
                let rows = if self.partial { "None of the first rows" } else { "No row" };
                refuse(format!(
                    "{rows} passes the filter. Check its spelling, and that it is the right file."
                ))
            }
            _ if self.rows == 0 || (self.modelled.is_empty() && self.network.is_none()) => refuse(
                "The file has no rows of numbers or bits. If it lists links, read it as edges; \
                 otherwise check that it is the right file.",
            ),
            _ => Ok(()),
        }
    }

    /// Joins the rows of each square matrix into one, and returns its width.
    fn unstack(&mut self) -> Result<usize> {
        let side = self.modelled.len();
        if self.rows < side || (!self.partial && !self.rows.is_multiple_of(side)) {
            let rows = self.rows;
            return refuse(format!(
                "{rows} rows do not make matrices of {side} × {side}. Check the columns chosen."
            ));
        }
        self.rows /= side;
        self.values.truncate(self.rows * side * side);
        Ok(side)
    }

    pub fn finish(mut self) -> Result<Parsed> {
        self.check_not_empty()?;
        let (mut names, mut width) = (Vec::new(), None);
        match (&self.network, &self.array) {
            (Some((network, _)), _) => {
                let nodes;
                (self.values, nodes, names) = network.table();
                (self.rows, self.annotations) = (nodes.len(), vec![("name".into(), nodes)]);
            }
            _ if self.layout.arrangement == Arrangement::Stack => width = Some(self.unstack()?),
            (_, Some((shape, _))) if self.modelled.len() == self.layout.names.len() => {
                width = shape.get(2).copied()
            }
            _ => names = self.modelled.iter().map(|&(column, _)| self.layout.names[column].clone()).collect(),
        }
        let columns = self.values.len() / self.rows;
        width = self.options.width.or(width);
        if let Some(across) = width {
            if across == 0 || !columns.is_multiple_of(across) {
                return refuse(format!(
                    "{columns} columns do not make images {across} wide. Give a width that divides them, or leave some out."
                ));
            }
            if self.options.transpose {
                self.values.chunks_mut(columns).for_each(|image| transpose(image, across));
                transpose(&mut names, across);
                width = Some(columns / across);
            }
        }
        if !self.row_numbers.is_empty() {
            self.annotations.push(("row in file".into(), self.row_numbers));
        }
        let data = Dataset::from_vec(self.values, self.rows, columns)?.named(&names);
        Ok(Parsed { data, column_names: names, annotations: self.annotations, width })
    }
}

fn transpose<T: Clone>(image: &mut [T], width: usize) {
    let (stored, height) = (image.to_vec(), image.len() / width);
    image
        .iter_mut()
        .enumerate()
        .for_each(|(at, cell)| cell.clone_from(&stored[at % height * width + at / height]));
}

/// Makes a data set from a surveyed file's bytes, given again in pieces.
pub struct Reader {
    unpacker: Unpacker,
    builder: Builder,
}

impl Reader {
    /// Refuses at once options that do not suit the file, or a table past the limits.
    pub fn new(survey: &Survey, options: &ParseOptions) -> Result<Self> {
        Ok(Self { unpacker: Unpacker::default(), builder: Builder::new(survey, options, survey.rows)? })
    }

    /// Takes the next piece of the file.
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.unpacker.push(bytes, &mut |_, row| self.builder.add(row))
    }

    fn end(self) -> Result<Builder> {
        let Self { unpacker, mut builder } = self;
        unpacker.finish(&mut |_, row| builder.add(row))?;
        Ok(builder)
    }

    /// Ends the file.
    pub fn finish(self) -> Result<Parsed> {
        self.end()?.finish()
    }

    /// Ends a file that need hold no cells, such as one of labels.
    pub fn finish_annotations(self) -> Result<Annotations> {
        Ok(self.end()?.annotations)
    }
}
