//! Noisy copies of a table, and copies with holes.

use super::dataset::{Cells, Dataset};
use crate::Result;
use crate::numerics::bits::{self, BitMatrix};
use crate::numerics::random::{Random, stream};
use crate::settings::{Value, number};

impl Dataset {
    /// A copy in which each cell is replaced by its opposite with probability `share`. The answer to a
    /// question moves, with that probability, to another of its options.
    pub fn flipped(&self, share: f64, seed: u32) -> Result<Self> {
        self.corrupted(share, Random::new(seed, stream::NOISE), |column, cells, random| match cells {
            [_, _, ..] => cells.rotate_left(1 + random.below(cells.len() - 1)),
            [x] if self.question_of(column).is_none() => *x = 1.0 - *x,
            _ => {}
        })
    }

    /// A copy in which each cell, or each whole question, goes missing with probability `share`.
    pub fn hidden(&self, share: f64, seed: u32) -> Result<Self> {
        self.corrupted(share, Random::new(seed, stream::HIDING), |_, cells, _| cells.fill(f32::NAN))
    }

    /// `change(first column, cells, random)` changes one variable of one row.
    fn corrupted(
        &self,
        share: f64,
        mut random: Random,
        change: impl Fn(usize, &mut [f32], &mut Random),
    ) -> Result<Self> {
        number(0.0, 1.0).check("share", &Value::Number(share))?;
        let (rows, columns, variables) = (self.rows(), self.columns(), self.variables());
        let mut changed_row = |row: usize| {
            let mut cells: Vec<f32> =
                (0..columns).map(|column| self.cell(row, column).unwrap_or(f32::NAN)).collect();
            for variable in &variables {
                if random.chance(share) {
                    change(variable.start, &mut cells[variable.clone()], &mut random);
                }
            }
            cells
        };
        if let Cells::Fractions(_) = self.cells() {
            let values = (0..rows).flat_map(changed_row).collect();
            return Ok(Self::from_vec(values, rows, columns)?.with_checked_header(self.header.clone()));
        }
        // Bits stay packed, since as floats they would take 32 times the room.
        let [mut ones, mut missing] = [(); 2].map(|()| BitMatrix::zeros(rows, columns));
        for row in 0..rows {
            for (column, x) in changed_row(row).into_iter().enumerate() {
                ones.row_mut(row)[column / 64] |= u64::from(x == 1.0) << (column % 64);
                missing.row_mut(row)[column / 64] |= u64::from(x.is_nan()) << (column % 64);
            }
        }
        let missing = (bits::count(missing.words()) > 0).then_some(missing);
        Ok(Self::new(rows, columns, Cells::Bits(ones), missing).with_checked_header(self.header.clone()))
    }
}
