//! The dot product of each row with each of a few vectors.

use super::parameters::Parameters;
use crate::data::{Cells, Dataset};
use crate::numerics::pacing;
use crate::numerics::simd::{self, Lanes};

/// With at least this many rows, it is quicker to look up the sum for each byte of a row in a table,
/// as long as the tables fit the cache.
pub const TABLE_ROWS: usize = 256;
const MAX_TABLE_VECTORS: usize = 1 << 16;

/// Beyond this many columns, a row's sums are so large that single precision would lose tenths of a nat.
const WIDE: usize = 1024;

/// Whether the rows need sums in double precision.
pub fn is_wide(data: &Dataset) -> bool {
    data.columns() > WIDE
}

/// Projects one row at a time.
pub struct Projector {
    /// The vectors, by column.
    by_column: Vec<Lanes>,
    cells: Vec<(usize, f32)>,
}

impl Projector {
    pub fn new<'a>(data: &Dataset, vectors: impl ExactSizeIterator<Item = &'a [Lanes]>) -> Self {
        let width = simd::vectors_for(vectors.len()).max(1);
        let by_column = simd::transposed(vectors, data.columns().next_multiple_of(8), width);
        Self { by_column, cells: Vec::new() }
    }

    /// The cells of the latest row that are not zero, each with its column.
    pub fn cells(&self) -> &[(usize, f32)] {
        &self.cells
    }

    pub fn project(&mut self, data: &Dataset, row: usize, sums: &mut [Lanes]) {
        self.cells.clear();
        data.for_each_nonzero(row, |column, x| self.cells.push((column, x)));
        if !is_wide(data) {
            sums.fill(Lanes::ZERO);
            return simd::add_rows(sums, &self.by_column, self.cells.iter().copied());
        }
        // A few cells at a time are added up on vectors, and those partial sums in double precision.
        let mut totals = vec![0.0; simd::scalars(sums).len()];
        for some in self.cells.chunks(64) {
            sums.fill(Lanes::ZERO);
            simd::add_rows(sums, &self.by_column, some.iter().copied());
            totals.iter_mut().zip(simd::scalars(sums)).for_each(|(total, &sum)| *total += f64::from(sum));
        }
        simd::scalars_mut(sums).iter_mut().zip(totals).for_each(|(sum, total)| *sum = total as f32);
    }
}

/// The projections of all rows.
pub struct Projections {
    width: usize,
    values: Vec<Lanes>,
}

impl Projections {
    pub async fn new<'a>(data: &Dataset, vectors: impl ExactSizeIterator<Item = &'a [Lanes]>) -> Self {
        let (width, mut projector) = (simd::vectors_for(vectors.len()).max(1), Projector::new(data, vectors));
        let (mut values, by_column) = (vec![Lanes::ZERO; data.rows() * width], &projector.by_column);
        let tabulates =
            data.rows() >= TABLE_ROWS && 32 * by_column.len() <= MAX_TABLE_VECTORS && !is_wide(data);
        match (data.cells(), width) {
            (Cells::Bits(bits), 1) if tabulates => by_bytes::<1>(bits.words(), by_column, &mut values),
            (Cells::Bits(bits), 2) if tabulates => by_bytes::<2>(bits.words(), by_column, &mut values),
            (Cells::Bits(bits), 3) if tabulates => by_bytes::<3>(bits.words(), by_column, &mut values),
            (Cells::Bits(bits), 4) if tabulates => by_bytes::<4>(bits.words(), by_column, &mut values),
            _ => {
                let project = |row: usize| projector.project(data, row, &mut values[row * width..][..width]);
                pacing::for_each(0..data.rows(), data.columns() * (width + 4), project).await
            }
        }
        Self { width, values }
    }

    #[inline]
    pub fn vectors(&self, row: usize) -> &[Lanes] {
        &self.values[row * self.width..][..self.width]
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        simd::scalars(self.vectors(row))
    }
}

fn by_bytes<const WIDTH: usize>(words: &[u64], by_column: &[Lanes], values: &mut [Lanes]) {
    let add = |a: [Lanes; WIDTH], b: &[Lanes; WIDTH]| std::array::from_fn(|k| a[k] + b[k]);
    let columns = by_column.as_chunks::<WIDTH>().0;
    let mut tables = vec![[[Lanes::ZERO; WIDTH]; 256]; columns.len() / 8];
    for (table, columns) in tables.iter_mut().zip(columns.chunks(8)) {
        (1..256).for_each(|byte: usize| {
            table[byte] = add(table[byte & (byte - 1)], &columns[byte.trailing_zeros() as usize])
        });
    }
    let (eights, rest) = tables.as_chunks::<8>();
    for (sums, words) in values.as_chunks_mut().0.iter_mut().zip(words.chunks(tables.len().div_ceil(8))) {
        let look_up = |sums, tables: &[[[Lanes; WIDTH]; 256]], word: u64| {
            tables
                .iter()
                .zip(word.to_le_bytes())
                .fold(sums, |sums, (table, byte)| add(sums, &table[usize::from(byte)]))
        };
        let whole = eights.iter().zip(words).fold(*sums, |sums, (tables, &word)| look_up(sums, tables, word));
        *sums = look_up(whole, rest, words[words.len() - 1]);
    }
}

/// For each row, x·a followed by each x·wᵢ.
pub async fn project(data: &Dataset, parameters: &Parameters) -> Projections {
    Projections::new(data, (0..parameters.features() + 1).map(|term| parameters.term(term))).await
}
