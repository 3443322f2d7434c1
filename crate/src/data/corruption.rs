//! Noisy copies of a table, and copies with holes.

use super::dataset::{Cells, Dataset};
use crate::Result;
use crate::numerics::bits::{self, BitMatrix};
use crate::numerics::random::{Random, stream};
use crate::settings::{Value, number};

impl Dataset {
    /// A copy in which each cell is replaced by its opposite with probability `share`.
    pub fn flipped(&self, share: f64, seed: u32) -> Result<Self> {
        self.corrupted(share, Random::new(seed, stream::NOISE), |x| 1.0 - x)
    }

    /// A copy in which each cell goes missing with probability `share`.
    pub fn hidden(&self, share: f64, seed: u32) -> Result<Self> {
        self.corrupted(share, Random::new(seed, stream::HIDING), |_| f32::NAN)
    }

    fn corrupted(&self, share: f64, mut random: Random, change: fn(f32) -> f32) -> Result<Self> {
        number(0.0, 1.0).check("share", &Value::Number(share))?;
        let (rows, columns) = (self.rows(), self.columns());
        let mut cell = |row, column| {
            let x = self.cell(row, column).unwrap_or(f32::NAN);
            if random.chance(share) { change(x) } else { x }
        };
        if let Cells::Fractions(_) = self.cells() {
            let values = (0..rows * columns).map(|at| cell(at / columns, at % columns)).collect();
            return Ok(Self::from_vec(values, rows, columns)?.named(&self.names));
        }
        // Bits stay packed, since as floats they would take 32 times the room.
        let mut missing = BitMatrix::zeros(rows, columns);
        let ones = BitMatrix::from_fn(rows, columns, |row, column| {
            let x = cell(row, column);
            missing.row_mut(row)[column / 64] |= u64::from(x.is_nan()) << (column % 64);
            x == 1.0
        });
        let missing = (bits::count(missing.words()) > 0).then_some(missing);
        Ok(Self::new(rows, columns, Cells::Bits(ones), missing).named(&self.names))
    }
}
