//! The table of cells.

use super::header::Header;
use crate::numerics::bits::{self, BitMatrix};
use crate::numerics::pacing::{self, without_pauses};
use crate::{Error, Result};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The most columns that a data set may have.
pub const MAX_COLUMNS: usize = 1 << 16;
/// The most rows that a data set may have.
pub const MAX_ROWS: usize = 1 << 22;
/// The most cells that a data set may have.
pub const MAX_CELLS: usize = 1 << 27;

/// A missing cell is stored as zero, so that it drops out of every dot product.
#[derive(Debug)]
pub(crate) enum Cells {
    Bits(BitMatrix),
    Fractions(Vec<f32>),
}

/// An immutable table of cells. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Dataset {
    rows: usize,
    columns: usize,
    cells: Arc<Cells>,
    missing: Option<Arc<BitMatrix>>,
    pub(super) header: Arc<Header>,
    pub(super) checksum: Arc<OnceLock<u32>>,
    by_column: Arc<OnceLock<BitMatrix>>,
}

/// Refuses a table that is empty or past the limits.
pub fn check_shape(rows: usize, columns: usize) -> Result<()> {
    if rows == 0 || columns == 0 {
        return Err(Error::Data(format!(
            "A table of {rows} rows and {columns} columns is empty. Give at least one of each."
        )));
    }
    if rows > MAX_ROWS || columns > MAX_COLUMNS || rows.saturating_mul(columns) > MAX_CELLS {
        return Err(Error::Data(format!(
            "A table of {rows} rows and {columns} columns is too large. \
             Use at most {MAX_ROWS} rows, {MAX_COLUMNS} columns and {MAX_CELLS} cells."
        )));
    }
    Ok(())
}

pub(super) fn check_length(
    found: usize,
    needed: usize,
    unit: &str,
    rows: usize,
    columns: usize,
) -> Result<()> {
    if found == needed {
        return Ok(());
    }
    Err(Error::Data(format!(
        "{rows} rows of {columns} columns need {needed} {unit}, but there are {found}. Check the shape."
    )))
}

impl Dataset {
    /// Takes row-major cells in [0, 1], with NaN for a missing one.
    pub fn from_values(values: &[f32], rows: usize, columns: usize) -> Result<Self> {
        without_pauses(Self::from_cow(values.into(), rows, columns))
    }

    /// The same without a copy, for large tables.
    pub fn from_vec(values: Vec<f32>, rows: usize, columns: usize) -> Result<Self> {
        without_pauses(Self::from_cow(values.into(), rows, columns))
    }

    /// The same, with pauses as in [`Model::stepped`](crate::Model::stepped).
    pub async fn from_vec_with_pauses(values: Vec<f32>, rows: usize, columns: usize) -> Result<Self> {
        Self::from_cow(values.into(), rows, columns).await
    }

    async fn from_cow(values: Cow<'_, [f32]>, rows: usize, columns: usize) -> Result<Self> {
        check_shape(rows, columns)?;
        check_length(values.len(), rows * columns, "values", rows, columns)?;
        let (mut ones, mut missing) = (BitMatrix::zeros(rows, columns), BitMatrix::zeros(rows, columns));
        let (mut has_fractions, mut has_missing) = (false, false);
        for (row, cells) in values.chunks(columns).enumerate() {
            if let Some(column) = cells.iter().position(|&x| !x.is_nan() && !(0.0..=1.0).contains(&x)) {
                return Err(Error::Data(format!(
                    "Row {}, column {} holds {}. Rescale the data to [0, 1], and use NaN for a missing cell.",
                    row + 1,
                    column + 1,
                    cells[column]
                )));
            }
            for ((cells, ones), missing) in cells.chunks(64).zip(ones.row_mut(row)).zip(missing.row_mut(row))
            {
                for (bit, &x) in cells.iter().enumerate() {
                    *ones |= u64::from(x == 1.0) << bit;
                    *missing |= u64::from(x.is_nan()) << bit;
                    has_fractions |= (x > 0.0) & (x < 1.0);
                }
                has_missing |= *missing != 0;
            }
            pacing::spend(8 * (columns + 4)).await;
        }
        if !has_fractions {
            return Ok(Self::new(rows, columns, Cells::Bits(ones), has_missing.then_some(missing)));
        }
        let mut values = values.into_owned();
        values.shrink_to_fit();
        pacing::in_slices(0..values.len(), 2, |cells| {
            values[cells].iter_mut().for_each(|x| *x = if x.is_nan() { 0.0 } else { *x })
        })
        .await;
        Ok(Self::new(rows, columns, Cells::Fractions(values), has_missing.then_some(missing)))
    }

    pub(super) fn new(rows: usize, columns: usize, cells: Cells, missing: Option<BitMatrix>) -> Self {
        let (header, checksum, by_column) = Default::default();
        Self {
            rows,
            columns,
            cells: cells.into(),
            missing: missing.map(Arc::new),
            header,
            checksum,
            by_column,
        }
    }

    /// Takes cells as they are stored. It gives nothing unless they have the stated shape.
    pub(crate) fn from_parts(
        rows: usize,
        columns: usize,
        cells: Cells,
        missing: Option<BitMatrix>,
    ) -> Option<Self> {
        check_shape(rows, columns).ok()?;
        let is_whole = match &cells {
            Cells::Bits(bits) => bits.has_clear_padding(),
            Cells::Fractions(values) => {
                values.len() == rows * columns && values.iter().all(|x| (0.0..=1.0).contains(x))
            }
        };
        (is_whole && missing.iter().all(BitMatrix::has_clear_padding))
            .then(|| Self::new(rows, columns, cells, missing))
    }

    /// A copy of some rows that is stored as the whole is, with a table of missing cells even if they have
    /// none. Each of them then goes through the same kernels as it would in the whole.
    pub(crate) fn part(&self, rows: Range<usize>) -> Self {
        let cells = match self.cells() {
            Cells::Bits(bits) => Cells::Bits(bits.slice(rows.clone())),
            Cells::Fractions(values) => {
                Cells::Fractions(values[rows.start * self.columns..rows.end * self.columns].into())
            }
        };
        Self::new(rows.len(), self.columns, cells, self.missing().map(|missing| missing.slice(rows)))
    }

    /// The same cells, under a header that is known to suit them.
    pub(super) fn with_checked_header(self, header: Arc<Header>) -> Self {
        Self { header, ..self }
    }

    /// Takes bits packed eight to a byte, highest first, with each row starting on a byte. This is
    /// the layout of NumPy's `packbits(axis=1)`.
    pub fn from_packed(bytes: &[u8], rows: usize, columns: usize) -> Result<Self> {
        check_shape(rows, columns)?;
        let width = columns.div_ceil(8);
        check_length(bytes.len(), rows * width, "bytes", rows, columns)?;
        Ok(Self::from_bits(BitMatrix::from_fn(rows, columns, |i, j| {
            bytes[i * width + j / 8] << (j % 8) >= 128
        })))
    }

    pub(crate) fn from_bits(bits: BitMatrix) -> Self {
        Self::new(bits.rows(), bits.columns(), Cells::Bits(bits), None)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// One cell, or `None` if it is missing.
    pub(crate) fn cell(&self, row: usize, column: usize) -> Option<f32> {
        if self.missing().is_some_and(|missing| missing.get(row, column)) {
            return None;
        }
        Some(match self.cells() {
            Cells::Bits(bits) => bits.get(row, column).into(),
            Cells::Fractions(values) => values[row * self.columns + column],
        })
    }

    /// The cells of one row, with `None` for a missing one.
    pub(crate) fn row(&self, row: usize) -> Vec<Option<f64>> {
        (0..self.columns).map(|column| self.cell(row, column).map(f64::from)).collect()
    }

    /// A row-major copy of the cells, with NaN for a missing one.
    pub fn values(&self) -> Vec<f32> {
        let row = |row| (0..self.columns).map(move |column| self.cell(row, column).unwrap_or(f32::NAN));
        (0..self.rows).flat_map(row).collect()
    }

    /// The number of missing cells.
    pub fn missing_cells(&self) -> usize {
        self.missing().map_or(0, |missing| bits::count(missing.words()) as usize)
    }

    /// Whether every observed cell is 0 or 1.
    pub fn is_bits(&self) -> bool {
        !matches!(self.cells(), Cells::Fractions(values) if values.iter().any(|&x| x > 0.0 && x < 1.0))
    }

    /// Whether a cell is stored as one bit, and not as a 32-bit float.
    pub fn is_packed(&self) -> bool {
        matches!(self.cells(), Cells::Bits(_))
    }

    /// A copy of some consecutive rows.
    pub fn slice(&self, rows: Range<usize>) -> Result<Self> {
        self.check_rows(&rows)?;
        if rows.len() == self.rows {
            return Ok(self.clone());
        }
        self.select(&rows.collect::<Vec<_>>())
    }

    /// A copy of the given rows, in the given order.
    pub fn select(&self, rows: &[usize]) -> Result<Self> {
        check_shape(rows.len(), self.columns)?;
        rows.iter().try_for_each(|&row| self.check_rows(&(row..row.saturating_add(1))))?;
        let columns = self.columns;
        let cells = match self.cells() {
            Cells::Bits(bits) => Cells::Bits(bits.select_rows(rows)),
            Cells::Fractions(values) => Cells::Fractions(
                rows.iter().flat_map(|row| &values[row * columns..][..columns]).copied().collect(),
            ),
        };
        let missing = self.missing().map(|missing| missing.select_rows(rows));
        let missing = missing.filter(|missing| bits::count(missing.words()) > 0);
        Ok(Self { header: self.header.clone(), ..Self::new(rows.len(), columns, cells, missing) })
    }

    /// Each column's mean, and how many of its cells are observed.
    pub(crate) fn column_means(&self) -> (Vec<f64>, Vec<f64>) {
        let (mut sums, mut observed) = (vec![0.0; self.columns], vec![self.rows as f64; self.columns]);
        for row in 0..self.rows {
            self.for_each_nonzero(row, |column, x| sums[column] += f64::from(x));
            bits::ones(self.missing_in(row)).for_each(|column| observed[column] -= 1.0);
        }
        (sums.iter().zip(&observed).map(|(sum, rows)| sum / rows.max(1.0)).collect(), observed)
    }

    pub(crate) fn cells(&self) -> &Cells {
        &self.cells
    }

    /// The cells with one row for each column, if they are stored as bits.
    pub(crate) fn bits_by_column(&self) -> Option<&BitMatrix> {
        let Cells::Bits(bits) = self.cells() else { return None };
        Some(self.by_column.get_or_init(|| bits.transposed()))
    }

    pub(crate) fn missing(&self) -> Option<&BitMatrix> {
        self.missing.as_deref()
    }

    /// The rows that have a missing cell.
    pub(crate) fn incomplete_rows(&self) -> Vec<usize> {
        (0..self.rows).filter(|&row| bits::count(self.missing_in(row)) > 0).collect()
    }

    /// The row's missing cells as words, or no words at all.
    #[inline]
    pub(crate) fn missing_in(&self, row: usize) -> &[u64] {
        self.missing().map_or(&[], |missing| missing.row(row))
    }

    /// Calls `visit(column, value)` for each cell of the row that is neither zero nor missing.
    #[inline]
    pub(crate) fn for_each_nonzero(&self, row: usize, mut visit: impl FnMut(usize, f32)) {
        match self.cells() {
            Cells::Bits(bits) => {
                for (word, &ones) in bits.row(row).iter().enumerate() {
                    bits::ones_of_word(ones).for_each(|bit| visit(64 * word + bit, 1.0));
                }
            }
            Cells::Fractions(values) => {
                let cells = values[row * self.columns..][..self.columns].iter().enumerate();
                cells.filter(|&(_, &x)| x != 0.0).for_each(|(column, &x)| visit(column, x));
            }
        }
    }

    /// The cells as bits, with zero for a missing one. Refuses fractions.
    pub(crate) fn to_bits(&self) -> Result<BitMatrix> {
        let values = match self.cells() {
            Cells::Bits(bits) => return Ok(bits.clone()),
            Cells::Fractions(values) => values,
        };
        match values.iter().position(|&x| x > 0.0 && x < 1.0) {
            None => {
                Ok(BitMatrix::from_fn(self.rows, self.columns, |i, j| values[i * self.columns + j] == 1.0))
            }
            Some(index) => Err(Error::Data(format!(
                "This model needs bits, but row {}, column {} holds {}. \
                 Threshold the data to 0 and 1, or use the Hierarchical Feature Model.",
                index / self.columns + 1,
                self.header.label(index % self.columns),
                values[index]
            ))),
        }
    }

    pub(crate) fn check_rows(&self, rows: &Range<usize>) -> Result<()> {
        if rows.start < rows.end && rows.end <= self.rows {
            return Ok(());
        }
        Err(Error::Data(format!(
            "Rows {} up to {} are not in the data set. Give 0 ≤ start < end ≤ {}.",
            rows.start, rows.end, self.rows
        )))
    }

    /// Refuses rows that are not as wide as a model.
    pub(crate) fn check_columns_of_model(&self, columns: usize) -> Result<()> {
        if columns == self.columns {
            return Ok(());
        }
        Err(Error::Data(format!(
            "The model has {columns} columns, but these rows have {}. Give rows with the model's columns.",
            self.columns
        )))
    }
}
