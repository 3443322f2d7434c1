//! The bits that a layer explains, packed by row and by column.

use super::codes::by_code;
use crate::Result;
use crate::data::Dataset;
use crate::numerics::bits::{self, BitMatrix};

/// The cells in one orientation. A line is a row of the data, or a column.
#[derive(Clone, Debug)]
pub struct Lines {
    /// A missing cell is zero here.
    pub ones: BitMatrix,
    pub observed: Option<BitMatrix>,
}

impl Lines {
    /// How many of a line's cells within `mask` are observed.
    #[inline]
    pub fn observed_in(&self, line: usize, mask: &[u64]) -> u32 {
        match &self.observed {
            Some(observed) => bits::overlap(mask, observed.row(line)),
            None => bits::count(mask),
        }
    }

    /// How many of a line's cells are observed.
    pub fn observed_cells(&self, line: usize) -> u32 {
        self.observed.as_ref().map_or(self.ones.columns() as u32, |observed| bits::count(observed.row(line)))
    }

    /// One line's cells, with `None` for a missing one.
    pub fn cells(&self, line: usize) -> Vec<Option<bool>> {
        (0..self.ones.columns())
            .map(|at| self.is_observed(line, at).then(|| self.ones.get(line, at)))
            .collect()
    }

    pub fn is_observed(&self, line: usize, position: usize) -> bool {
        self.observed.as_ref().is_none_or(|observed| observed.get(line, position))
    }
}

#[derive(Clone, Debug)]
pub struct Visible {
    pub by_row: Lines,
    pub by_column: Lines,
}

impl Visible {
    pub fn new(data: &Dataset) -> Result<Self> {
        let by_row = Lines { ones: data.to_bits()?, observed: data.missing().map(BitMatrix::complement) };
        let observed = by_row.observed.as_ref().map(BitMatrix::transposed);
        Ok(Self { by_column: Lines { ones: by_row.ones.transposed(), observed }, by_row })
    }

    /// A layer's latent bits, as the layer above sees them.
    pub fn of_latents(latents: &[u64], codes: usize) -> Self {
        let ones = by_code(latents.iter().copied(), codes);
        Self {
            by_row: Lines { ones: ones.transposed(), observed: None },
            by_column: Lines { ones, observed: None },
        }
    }

    pub fn rows(&self) -> usize {
        self.by_row.ones.rows()
    }

    pub fn columns(&self) -> usize {
        self.by_row.ones.columns()
    }

    pub fn observed_cells(&self) -> usize {
        let count = |observed: &BitMatrix| bits::count(observed.words()) as usize;
        self.by_row.observed.as_ref().map_or(self.rows() * self.columns(), count)
    }
}
