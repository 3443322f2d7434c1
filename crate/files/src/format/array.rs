//! Arrays of numbers: IDX and NumPy's .npy.

use super::limits::MAX_ARRAY_BYTES;
use crate::pace::STEP;
use crate::refusal::refuse;
use crate::row::{Row, Visit};
use crate::{Refusal, Result};
use hidden_bits::data::check_shape;

pub const NPY_MAGIC: &[u8] = b"\x93NUMPY";

#[derive(Clone, Debug)]
pub struct Array {
    pub is_idx: bool,
    /// The number of rows, and then the shape of each.
    pub shape: Vec<usize>,
    /// NumPy's letter for the type, and its size in bytes.
    kind: (u8, usize),
    big_endian: bool,
    column_major: bool,
    /// Where the numbers begin.
    start: usize,
}

fn damaged(format: &str) -> Refusal {
    Refusal::new(format!("The header of the {format} file is damaged. Download or save it again."))
}

impl Array {
    /// Reads the header, if the file is an array.
    pub fn sniff(file: &[u8]) -> Result<Option<Self>> {
        let mut array = match (file, file.strip_prefix(NPY_MAGIC)) {
            ([0, 0, kind, dimensions, rest @ ..], _) => {
                Self::idx(*kind, usize::from(*dimensions), rest).ok_or_else(|| damaged("IDX"))?
            }
            (_, Some(rest)) => Self::npy(rest).ok_or_else(|| damaged(".npy"))?,
            _ => return Ok(None),
        };
        if let [_, _, _, 1] = array.shape[..] {
            array.shape.pop();
        } else if let [_, 1, _, _] = array.shape[..] {
            array.shape.remove(1);
        }
        array.check()?;
        Ok(Some(array))
    }

    fn idx(kind: u8, dimensions: usize, rest: &[u8]) -> Option<Self> {
        let kinds = [(8, b'u', 1), (9, b'i', 1), (11, b'i', 2), (12, b'i', 4), (13, b'f', 4), (14, b'f', 8)];
        let (_, letter, size) = kinds.into_iter().find(|known| known.0 == kind)?;
        let sizes = rest.get(..4 * dimensions)?.as_chunks().0;
        Some(Self {
            is_idx: true,
            shape: sizes.iter().map(|&size| u32::from_be_bytes(size) as usize).collect(),
            kind: (letter, size),
            big_endian: true,
            column_major: false,
            start: 4 + 4 * dimensions,
        })
    }

    /// The header is a Python dictionary with three fixed keys.
    fn npy(rest: &[u8]) -> Option<Self> {
        let (length, rest) = match rest {
            [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), (rest, 10)),
            [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), (rest, 12)),
            _ => return None,
        };
        let header = String::from_utf8_lossy(rest.0.get(..length as usize)?).replace([' ', '\'', '"'], "");
        let value = |key: &str| Some(header.split_once(key)?.1);
        let sizes = value("shape:(")?.split_once(')')?.0.split_terminator(',');
        let (order, kind) = match value("descr:")?.split([',', '}']).next()?.as_bytes() {
            [order, letter, size @ b'1'..=b'8'] => (*order, (*letter, usize::from(size - b'0'))),
            _ => (b'|', (b'?', 1)),
        };
        Some(Self {
            is_idx: false,
            shape: sizes.map(|size| size.trim_end_matches('L').parse().ok()).collect::<Option<_>>()?,
            kind,
            big_endian: order == b'>',
            column_major: value("fortran_order:")?.starts_with("True"),
            start: rest.1 + length as usize,
        })
    }

    fn check(&self) -> Result<()> {
        if self.kind == (b'f', 2) {
            return refuse("The array holds 16-bit floats. Save it with astype(\"float32\").");
        }
        if !matches!(self.kind, (b'b', 1) | (b'u' | b'i', 1 | 2 | 4 | 8) | (b'f', 4 | 8)) {
            return refuse("The array does not hold plain numbers. Save it with astype(\"float32\").");
        }
        if !(1..=3).contains(&self.shape.len()) {
            return refuse(format!(
                "The array has the shape {:?}. Save rows × columns, or images × height × width in one grey channel.",
                self.shape
            ));
        }
        check_shape(self.shape[0], self.columns())?;
        if self.shape[0] * self.columns() > MAX_ARRAY_BYTES / self.kind.1 {
            let most = MAX_ARRAY_BYTES >> 20;
            return refuse(format!(
                "The array takes more than {most} MiB. Save fewer rows, or a smaller type."
            ));
        }
        Ok(())
    }

    fn columns(&self) -> usize {
        self.shape[1..].iter().fold(1, |product, &size| size.saturating_mul(product))
    }

    pub fn holds_bytes(&self) -> bool {
        self.kind == (b'u', 1)
    }

    /// How long the file should be.
    pub fn file_bytes(&self) -> usize {
        self.start + self.shape[0] * self.columns() * self.kind.1
    }

    #[inline]
    fn number(&self, bytes: &[u8]) -> f64 {
        let append = |word: u64, &byte: &u8| word << 8 | u64::from(byte);
        let word = if self.big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) };
        let unused = 64 - 8 * bytes.len();
        match self.kind {
            (b'f', 4) => f32::from_bits(word as u32).into(),
            (b'f', _) => f64::from_bits(word),
            (b'i', _) => ((word << unused) as i64 >> unused) as f64,
            _ => word as f64,
        }
    }

    pub fn check_not_past(&self, bytes: usize) -> Result<()> {
        match bytes > self.file_bytes() {
            true => {
                refuse(format!("The file runs on past its {} rows. Save one array in it.", self.shape[0]))
            }
            false => Ok(()),
        }
    }

    /// Visits a step's worth of rows, from the next. It returns whether there were any.
    pub fn visit_rows(&self, file: &[u8], next: &mut usize, visit: Visit) -> Result<bool> {
        let (rows, columns, size) = (self.shape[0], self.columns(), self.kind.1);
        if file.len() < self.file_bytes() {
            let row = (file.len() - self.start) / (columns * size) + 1;
            return refuse(format!(
                "The file should hold {rows} rows, but ends in row {row}. Download it again."
            ));
        }
        let (height, width) = (self.shape.get(1).unwrap_or(&1), self.shape.get(2).unwrap_or(&1));
        let first = std::mem::replace(next, rows.min(*next + STEP.div_ceil(columns)));
        for index in first..*next {
            let place = |column: usize| match self.column_major {
                true => index + rows * (column / width + height * (column % width)),
                false => index * columns + column,
            };
            let number = |column| self.number(&file[self.start + size * place(column)..][..size]);
            visit(&Row::Numbers { index, numbers: (0..columns).map(number).collect() })?;
        }
        Ok(first < rows)
    }
}
