//! The dot product of each row with each of a few vectors.

use crate::data::{Cells, Dataset};
use crate::model::Parameters;
use crate::numerics::simd::{self, Lanes};

/// With at least this many rows, it is quicker to look up the sum for each byte of a row in a table,
/// as long as the tables fit the cache.
const TABLE_ROWS: usize = 256;
const MAX_TABLE_VECTORS: usize = 1 << 16;

/// Beyond this many columns, a row's sums are so large that single precision would lose tenths of a nat.
const WIDE: usize = 1024;

/// Whether the rows need sums in double precision.
pub(super) fn is_wide(data: &Dataset) -> bool {
    data.columns() > WIDE
}

pub(crate) struct Projections {
    width: usize,
    values: Vec<Lanes>,
}

impl Projections {
    pub fn new<'a>(data: &Dataset, vectors: impl ExactSizeIterator<Item = &'a [Lanes]>) -> Self {
        let width = simd::vectors_for(vectors.len()).max(1);
        let by_column = simd::transposed(vectors, data.columns().next_multiple_of(8), width);
        let mut values = vec![Lanes::ZERO; data.rows() * width];
        let tabulates = data.rows() >= TABLE_ROWS && 32 * by_column.len() <= MAX_TABLE_VECTORS;
        match (data.cells(), width) {
            _ if is_wide(data) => in_double_precision(data, &by_column, &mut values),
            (Cells::Bits(bits), 1) if tabulates => by_bytes::<1>(bits.words(), &by_column, &mut values),
            (Cells::Bits(bits), 2) if tabulates => by_bytes::<2>(bits.words(), &by_column, &mut values),
            (Cells::Bits(bits), 3) if tabulates => by_bytes::<3>(bits.words(), &by_column, &mut values),
            (Cells::Bits(bits), 4) if tabulates => by_bytes::<4>(bits.words(), &by_column, &mut values),
            _ => {
                let mut cells = Vec::new();
                for (row, sums) in values.chunks_mut(width).enumerate() {
                    cells.clear();
                    data.for_each_nonzero(row, |column, x| cells.push((column, x)));
                    simd::add_rows(sums, &by_column, cells.iter().copied());
                }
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

/// Adds up a few cells at a time on vectors, and those partial sums in double precision.
fn in_double_precision(data: &Dataset, by_column: &[Lanes], values: &mut [Lanes]) {
    let (mut cells, width) = (Vec::new(), values.len() / data.rows());
    for (row, sums) in values.chunks_mut(width).enumerate() {
        cells.clear();
        data.for_each_nonzero(row, |column, x| cells.push((column, x)));
        let mut totals = vec![0.0; simd::scalars(sums).len()];
        for some in cells.chunks(64) {
            sums.fill(Lanes::ZERO);
            simd::add_rows(sums, by_column, some.iter().copied());
            totals.iter_mut().zip(simd::scalars(sums)).for_each(|(total, &sum)| *total += f64::from(sum));
        }
        simd::scalars_mut(sums).iter_mut().zip(totals).for_each(|(sum, total)| *sum = total as f32);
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
pub(crate) fn project(data: &Dataset, parameters: &Parameters) -> Projections {
    Projections::new(data, (0..parameters.features() + 1).map(|term| parameters.term(term)))
}
