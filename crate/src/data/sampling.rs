//! Random choices of a table's rows.

use super::dataset::Dataset;
use crate::Result;
use crate::numerics::random::{Random, stream};

impl Dataset {
    /// At most `rows` different rows, chosen at random and kept in their order.
    pub fn sample(&self, rows: usize, seed: u32) -> Result<Self> {
        if rows >= self.rows() {
            return Ok(self.clone());
        }
        let mut chosen = Random::new(seed, stream::ROWS).permutation(self.rows());
        chosen.truncate(rows);
        chosen.sort_unstable();
        self.select(&chosen)
    }

    /// A bootstrap sample: as many rows as there are, drawn with replacement.
    pub fn resampled(&self, seed: u32) -> Result<Self> {
        self.select(&self.bootstrap_rows(seed))
    }

    pub(crate) fn bootstrap_rows(&self, seed: u32) -> Vec<usize> {
        let mut random = Random::new(seed, stream::ROWS);
        (0..self.rows()).map(|_| random.below(self.rows())).collect()
    }
}
