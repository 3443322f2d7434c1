//! The matrix of costs.

use crate::numerics::pacing;
use crate::numerics::simd::{self, Lanes};

/// Stands for infinity, and leaves room for arithmetic.
pub const FAR: f32 = 1e30;

/// A matrix of costs, each row padded to whole vectors.
pub struct Costs {
    columns: usize,
    values: Vec<Lanes>,
}

impl Costs {
    /// `fill(row, costs)` adds to a row of zeros, with about `work` operations for each vector.
    pub async fn new(
        [rows, columns]: [usize; 2],
        work: usize,
        mut fill: impl FnMut(usize, &mut [Lanes]),
    ) -> Self {
        let width = simd::vectors_for(columns);
        let mut values = Vec::with_capacity(rows * width);
        pacing::for_each(0..rows, work * width, |row| {
            values.resize((row + 1) * width, Lanes::ZERO);
            fill(row, &mut values[row * width..]);
            simd::scalars_mut(&mut values[row * width..])[columns..].fill(FAR);
        })
        .await;
        Self { columns, values }
    }

    pub fn rows(&self) -> usize {
        self.values.len() / self.width()
    }

    /// How many vectors hold a row.
    pub fn width(&self) -> usize {
        simd::vectors_for(self.columns)
    }

    pub fn row(&self, row: usize) -> &[Lanes] {
        &self.values[row * self.width()..][..self.width()]
    }

    pub fn get(&self, row: usize, column: usize) -> f32 {
        simd::scalars(self.row(row))[column]
    }

    /// The rows, with equal ones in one group.
    pub fn equal_rows(&self) -> Vec<Vec<usize>> {
        let bits = |row: usize| bytemuck::cast_slice::<Lanes, u64>(self.row(row));
        let mut order: Vec<usize> = (0..self.rows()).collect();
        order.sort_by_key(|&row| bits(row));
        order.chunk_by(|&a, &b| bits(a) == bits(b)).map(<[usize]>::to_vec).collect()
    }
}
