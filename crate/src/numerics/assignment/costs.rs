//! The matrix of costs.

use crate::numerics::simd::{self, Lanes};

/// Stands for infinity, and leaves room for arithmetic.
pub const FAR: f32 = 1e30;

/// A square matrix of costs, each row padded to whole vectors.
pub struct Costs {
    size: usize,
    values: Vec<Lanes>,
}

impl Costs {
    /// `fill(row, costs)` adds to a row of zeros.
    pub fn new(size: usize, mut fill: impl FnMut(usize, &mut [Lanes])) -> Self {
        let mut values = vec![Lanes::ZERO; size * simd::vectors_for(size)];
        for (row, costs) in values.chunks_mut(simd::vectors_for(size)).enumerate() {
            fill(row, costs);
            simd::scalars_mut(costs)[size..].fill(FAR);
        }
        Self { size, values }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn row(&self, row: usize) -> &[Lanes] {
        &self.values[row * simd::vectors_for(self.size)..][..simd::vectors_for(self.size)]
    }

    pub fn get(&self, row: usize, column: usize) -> f32 {
        simd::scalars(self.row(row))[column]
    }
}
