//! Turning a list of links into a table.

use super::names::Names;
use super::parsed::Draft;
use crate::options::Arrangement;
use crate::pace::Pace;
use crate::refusal::refuse;
use crate::{Result, room};
use hidden_bits::data::{Items, check_shape};

/// Stands for a pair that has not been listed, until the table is whole.
const UNLISTED: f32 = -1.0;

pub struct Network {
    /// The file's columns that hold the two ends, and their names.
    pub ends: [usize; 2],
    end_names: String,
    both_ways: bool,
    absent_is_missing: bool,
    rows: Names,
    /// The names of the columns, for a list of pairs. In a network, the columns are the same nodes as the rows.
    columns: Option<Names>,
    links: Vec<(u32, u32, f32)>,
}

impl Network {
    pub fn new(
        arrangement: Arrangement,
        ends: [usize; 2],
        names: &[String],
        absent_is_missing: bool,
    ) -> Self {
        Self {
            ends,
            end_names: format!("\"{}\" and \"{}\"", names[ends[0]], names[ends[1]]),
            both_ways: arrangement == Arrangement::Edges,
            absent_is_missing,
            rows: Names::default(),
            columns: (arrangement == Arrangement::Pairs).then(Names::default),
            links: Vec::new(),
        }
    }

    pub fn add(&mut self, from: &str, to: &str, weight: f32) -> Result<()> {
        let row = self.rows.number(from);
        let columns = self.columns.as_mut().unwrap_or(&mut self.rows);
        let (column, width) = (columns.number(to), columns.len());
        room::push(&mut self.links, (row as u32, column as u32, weight))?;
        Ok(check_shape(self.rows.len(), width)?)
    }

    /// Refuses ends that hardly vary, such as a year and a chamber before the voter and the vote.
    fn check_ends(&self, rows: usize, columns: usize) -> Result<()> {
        let repeats = self.links.len() / (rows * columns);
        if (repeats > 1 && rows.min(columns) == 1)
            || (repeats > 100 && rows.min(columns) <= 3 && rows.max(columns) <= 10)
        {
            return refuse(format!(
                "The columns {} make a table of only {rows} × {columns} from {} lines. \
                 Choose the two columns that name its rows and its columns.",
                self.end_names,
                self.links.len()
            ));
        }
        Ok(())
    }

    /// Of repeated links the strongest counts, but two answers to one question must agree.
    pub async fn into_draft(mut self, pace: &mut Pace) -> Result<Draft> {
        let (height, is_network) = (self.rows.len(), self.columns.is_none());
        let width = self.columns.as_ref().map_or(height, Names::len);
        self.check_ends(height, width)?;
        let rows = std::mem::take(&mut self.rows).into_order(pace).await?;
        let names = match self.columns.take() {
            Some(columns) => columns.into_order(pace).await?,
            None => rows.clone(),
        };
        let mut values = room::list_for(height * width)?;
        for row in 1..=height {
            values.resize(row * width, UNLISTED);
            pace.moved(width).await;
        }
        for &(from, to, weight) in &self.links {
            for (row, column) in [(from, to), (to, from)].into_iter().take(1 + usize::from(self.both_ways)) {
                let (row, column) = (row as usize, column as usize);
                let cell = &mut values[row * width + column];
                if self.absent_is_missing && !is_network && *cell >= 0.0 && weight >= 0.0 && *cell != weight {
                    return refuse(format!(
                        "The pair \"{}\", \"{}\" is listed with different values. \
                         Keep one with a filter, or check that {} are the columns that name a cell.",
                        rows[row], names[column], self.end_names
                    ));
                }
                *cell = if *cell == UNLISTED { weight } else { cell.max(weight) };
            }
            pace.moved_text().await;
        }
        for (row, cells) in values.chunks_mut(width).enumerate() {
            for (column, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| **cell == UNLISTED) {
                // No node is asked about itself.
                *cell = if self.absent_is_missing && !(is_network && row == column) { f32::NAN } else { 0.0 };
            }
            pace.moved(width).await;
        }
        let mut draft = Draft {
            values,
            rows: height,
            names,
            annotations: vec![("name".into(), rows)],
            is_named: true,
            ..Draft::default()
        };
        let absent_is_missing = self.absent_is_missing;
        draft.header.items.push(Items { prefix: String::new(), columns: 0..width, absent_is_missing });
        Ok(draft)
    }
}
