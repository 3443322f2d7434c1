//! Turning a list of links into a table.

use super::names::Names;
use crate::Result;
use crate::options::Arrangement;
use hidden_bits::data::check_shape;

pub struct Network {
    both_ways: bool,
    rows: Names,
    /// The names of the columns, for a list of pairs. In a network, the columns are the same nodes as the rows.
    columns: Option<Names>,
    links: Vec<(usize, usize, f32)>,
}

impl Network {
    pub fn new(arrangement: Arrangement) -> Self {
        Self {
            both_ways: arrangement == Arrangement::Edges,
            rows: Names::default(),
            columns: (arrangement == Arrangement::Pairs).then(Names::default),
            links: Vec::new(),
        }
    }

    pub fn add(&mut self, from: &str, to: &str, weight: f32) -> Result<()> {
        let row = self.rows.number(from);
        let columns = self.columns.as_mut().unwrap_or(&mut self.rows);
        let (column, width) = (columns.number(to), columns.len());
        self.links.push((row, column, weight));
        Ok(check_shape(self.rows.len(), width)?)
    }

    /// The cells, and the names of the rows and of the columns. Of repeated links, the strongest counts.
    pub fn table(&self) -> (Vec<f32>, Vec<String>, Vec<String>) {
        let (rows, columns) = (self.rows.in_order(), self.columns.as_ref().unwrap_or(&self.rows).in_order());
        let mut values = vec![0.0f32; rows.len() * columns.len()];
        for &(from, to, weight) in &self.links {
            for (row, column) in [(from, to), (to, from)].into_iter().take(1 + usize::from(self.both_ways)) {
                let cell = &mut values[row * columns.len() + column];
                *cell = if *cell == 0.0 { weight } else { cell.max(weight) };
            }
        }
        (values, rows, columns)
    }
}
