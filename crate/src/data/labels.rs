//! The rows' labels.

use crate::{Error, Result};

const MAX_LABELS: u32 = 1000;

/// One label for each row, counted from 0.
pub(crate) struct Labels<'a> {
    of_row: &'a [u32],
    /// How many rows have each label.
    pub rows_with: Vec<f64>,
}

impl<'a> Labels<'a> {
    pub fn new(labels: &'a [u32], rows: usize) -> Result<Self> {
        match labels.iter().max() {
            Some(&highest) if labels.len() == rows && highest < MAX_LABELS => {
                let mut rows_with = vec![0.0; highest as usize + 1];
                labels.iter().for_each(|&label| rows_with[label as usize] += 1.0);
                Ok(Self { of_row: labels, rows_with })
            }
            _ => Err(Error::Data(format!(
                "There are {} labels for {rows} rows. Give one for each, from 0 to {}.",
                labels.len(),
                MAX_LABELS - 1
            ))),
        }
    }

    /// The mean of `width` values over the rows with each label, or zeros if there are none.
    pub fn means(&self, width: usize, values: impl Fn(usize) -> Vec<f32>) -> Vec<f32> {
        let mut means = vec![0.0; self.rows_with.len() * width];
        for (row, label) in self.of_row.iter().map(|&label| label as usize).enumerate() {
            let cells = means[label * width..].iter_mut().zip(values(row));
            cells.for_each(|(mean, value)| *mean += f64::from(value) / self.rows_with[label]);
        }
        means.iter().map(|&mean| mean as f32).collect()
    }
}
