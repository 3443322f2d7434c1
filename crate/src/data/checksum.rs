//! The checksum by which a saved model knows its data. It is part of the saved format.

use super::dataset::Dataset;
use crate::numerics::bits;
use crate::numerics::crc::CRC32;
use std::ops::Range;

impl Dataset {
    /// The CRC-32 by which a saved model knows its data. It depends on the cells alone, not on how
    /// they are stored.
    pub fn checksum(&self) -> u32 {
        *self.checksum.get_or_init(|| self.checksum_of_rows(0..self.rows()))
    }

    pub(crate) fn checksum_of_rows(&self, rows: Range<usize>) -> u32 {
        let (mut crc, mut bytes) = (CRC32.digest(), Vec::new());
        for row in rows {
            let mut add =
                |column: u32, value: u32| bytes.extend([column, value].map(u32::to_le_bytes).as_flattened());
            self.for_each_nonzero(row, |column, x| add(column as u32, x.to_bits()));
            bits::ones(self.missing_in(row)).for_each(|column| add(column as u32, u32::MAX));
            add(u32::MAX, u32::MAX);
            crc.update(&bytes);
            bytes.clear();
        }
        crc.finalize()
    }
}
