//! A column of bits for each item or category. How many there are is known only once the last row is read.

use super::names::Names;
use crate::{Result, room};
use std::ops::Range;

#[derive(Default)]
pub struct Indicators {
    pub names: Names,
    /// The numbers of each row's items, one row after another.
    items: Vec<u32>,
    /// Where each row's items lie, unless its cell was missing.
    rows: Vec<Option<Range<u32>>>,
}

impl Indicators {
    /// Makes room for one more row, of at most so many items.
    pub fn reserve(&mut self, items: usize) -> Result<()> {
        room::grow(&mut self.items, items)?;
        room::grow(&mut self.rows, 1)
    }

    pub fn add(&mut self, items: impl Iterator<Item = impl AsRef<str>>) {
        let mut numbers: Vec<_> = items.map(|item| self.names.number(item.as_ref()) as u32).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let start = self.items.len() as u32;
        self.items.extend(numbers);
        self.rows.push(Some(start..self.items.len() as u32));
    }

    pub fn add_missing(&mut self) {
        self.rows.push(None);
    }

    /// Appends one row's bits.
    pub fn write(&self, row: usize, width: usize, cells: &mut Vec<f32>) {
        let (start, place) = (cells.len(), &self.rows[row]);
        cells.resize(start + width, if place.is_some() { 0.0 } else { f32::NAN });
        for at in place.clone().unwrap_or_default() {
            cells[start + self.items[at as usize] as usize] = 1.0;
        }
    }
}
