//! Turning a list of links into a table.

use super::options::Arrangement;
use crate::Result;
use crate::data::dataset::check_shape;
use std::collections::BTreeMap;

/// Gives each name a number, in the order in which the names first appear.
#[derive(Default)]
struct Nodes(BTreeMap<String, usize>);

impl Nodes {
    fn number(&mut self, name: &str) -> usize {
        let next = self.0.len();
        *self.0.entry(name.into()).or_insert(next)
    }

    fn names(&self) -> Vec<String> {
        let mut names = vec![String::new(); self.0.len()];
        self.0.iter().for_each(|(name, &number)| names[number].clone_from(name));
        names
    }
}

pub struct Network {
    both_ways: bool,
    rows: Nodes,
    /// The names of the columns, for a list of pairs. In a network, the columns are the same nodes as the rows.
    columns: Option<Nodes>,
    links: Vec<(usize, usize, f32)>,
}

impl Network {
    pub fn new(arrangement: Arrangement) -> Self {
        Self {
            both_ways: arrangement == Arrangement::Edges,
            rows: Nodes::default(),
            columns: (arrangement == Arrangement::Pairs).then(Nodes::default),
            links: Vec::new(),
        }
    }

    pub fn add(&mut self, from: &str, to: &str, weight: f32) -> Result<()> {
        let row = self.rows.number(from);
        let columns = self.columns.as_mut().unwrap_or(&mut self.rows);
        let (column, width) = (columns.number(to), columns.0.len());
        self.links.push((row, column, weight));
        check_shape(self.rows.0.len(), width)
    }

    /// The cells, and the names of the rows and of the columns. Of repeated links, the strongest counts.
    pub fn table(&self) -> (Vec<f32>, Vec<String>, Vec<String>) {
        let (rows, columns) = (self.rows.names(), self.columns.as_ref().unwrap_or(&self.rows).names());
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
