//! Matrices of bits, packed 64 to a word.

/// The positions of a word's ones, lowest first.
#[inline]
pub fn ones_of_word(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

/// The positions of the ones in a row of words, lowest first.
#[inline]
pub fn ones(words: &[u64]) -> impl Iterator<Item = usize> + Clone {
    words.iter().enumerate().flat_map(|(index, &word)| ones_of_word(word).map(move |bit| 64 * index + bit))
}

#[inline]
pub fn count(words: &[u64]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}

/// How many positions hold a one in both rows. The first may be the longer.
#[inline]
pub fn overlap(a: &[u64], b: &[u64]) -> u32 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a[..b.len()].as_chunks::<4>(), b.as_chunks::<4>());
    let both = |(a, b): (&u64, &u64)| (a & b).count_ones();
    // A sum that saturates is not put on vectors, where WebAssembly has no quick count of ones.
    let fours = a_fours.iter().zip(b_fours).map(|(a, b)| a.iter().zip(b).map(both).sum());
    fours.fold(a_rest.iter().zip(b_rest).map(both).sum(), u32::saturating_add)
}

/// One bit of each of 64 bytes, as a word.
#[inline]
pub fn gather(bytes: &[u8; 64], bit: usize) -> u64 {
    // The product moves each byte's lowest bit into the top byte.
    let of_eight = |eight: &[u8; 8]| {
        (u64::from_le_bytes(*eight) >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    bytes.as_chunks().0.iter().rfold(0, |word, eight| word << 8 | of_eight(eight))
}

#[inline]
pub fn get(words: &[u64], position: usize) -> bool {
    words[position / 64] >> (position % 64) & 1 == 1
}

/// Each row starts on a word, and the bits past its end are zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitMatrix {
    rows: usize,
    columns: usize,
    words: Vec<u64>,
}

impl BitMatrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, words: vec![0; rows * columns.div_ceil(64)] }
    }

    /// Calls `cell(row, column)` in row-major order.
    pub fn from_fn(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> bool) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        for row in 0..rows {
            let words = matrix.row_mut(row);
            for column in 0..columns {
                words[column / 64] |= u64::from(cell(row, column)) << (column % 64);
            }
        }
        matrix
    }

    /// Gives nothing unless there are as many words as the shape needs.
    pub fn from_words(rows: usize, columns: usize, words: Vec<u64>) -> Option<Self> {
        (rows.checked_mul(columns.div_ceil(64)) == Some(words.len())).then_some(Self { rows, columns, words })
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    #[inline]
    pub fn words_per_row(&self) -> usize {
        self.columns.div_ceil(64)
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        let width = self.words_per_row();
        &self.words[row * width..][..width]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let width = self.words_per_row();
        &mut self.words[row * width..][..width]
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> bool {
        get(self.row(row), column)
    }

    pub fn swap_with_next_row(&mut self, row: usize) {
        let width = self.words_per_row();
        self.words[row * width..][..2 * width].rotate_left(width);
    }

    pub fn transposed(&self) -> Self {
        let mut result = Self::zeros(self.columns, self.rows);
        let width = result.words_per_row();
        for row in 0..self.rows {
            ones(self.row(row)).for_each(|column| result.words[column * width + row / 64] |= 1 << (row % 64));
        }
        result
    }

    pub fn complement(&self) -> Self {
        let mut result = Self { words: self.words.iter().map(|word| !word).collect(), ..*self };
        let last_word = u64::MAX >> (self.columns.wrapping_neg() % 64);
        result.words.chunks_mut(self.words_per_row()).for_each(|row| row[row.len() - 1] &= last_word);
        result
    }

    pub fn select_rows(&self, rows: &[usize]) -> Self {
        let words = rows.iter().flat_map(|&row| self.row(row)).copied().collect();
        Self { rows: rows.len(), columns: self.columns, words }
    }

    pub fn slice(&self, rows: std::ops::Range<usize>) -> Self {
        let words = self.words[rows.start * self.words_per_row()..rows.end * self.words_per_row()].into();
        Self { rows: rows.len(), columns: self.columns, words }
    }

    /// Whether the bits past the end of each row are zero, as they must be.
    pub fn has_clear_padding(&self) -> bool {
        let padding = !(u64::MAX >> (self.columns.wrapping_neg() % 64));
        self.words.chunks(self.words_per_row()).all(|row| row[row.len() - 1] & padding == 0)
    }

    /// Row-major zeros and ones.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| self.get(row, column).into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::random::Random;

    #[test]
    fn transposing_and_complementing_agree_with_single_cells() {
        let mut random = Random::new(3, 0);
        for (rows, columns) in [(1, 1), (3, 64), (65, 129), (130, 7)] {
            let matrix = BitMatrix::from_fn(rows, columns, |_, _| random.chance(0.4));
            assert_eq!(matrix.transposed(), BitMatrix::from_fn(columns, rows, |i, j| matrix.get(j, i)));
            assert_eq!(matrix.complement(), BitMatrix::from_fn(rows, columns, |i, j| !matrix.get(i, j)));
        }
    }
}
