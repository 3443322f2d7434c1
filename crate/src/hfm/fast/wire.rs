//! Lists of plain numbers as bytes, for the jobs that go to helpers and the replies that come back.
//! Nothing is ever stored in this form, so it has no version.

use crate::data::{Cells, Dataset};
use crate::model::Parameters;
use crate::numerics::bits::BitMatrix;
use bytemuck::Pod;

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn list<T: Pod>(mut self, values: &[T]) -> Self {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        self.0.extend((bytes.len() as u32).to_le_bytes());
        self.0.extend_from_slice(bytes);
        self
    }

    pub fn parameters(self, parameters: &Parameters) -> Self {
        self.list(parameters.bias()).list(&parameters.weights())
    }

    pub fn data(self, data: &Dataset) -> Self {
        let (words, fractions): (&[u64], &[f32]) = match data.cells() {
            Cells::Bits(bits) => (bits.words(), &[]),
            Cells::Fractions(values) => (&[], values),
        };
        let missing = data.missing().map_or(&[][..], BitMatrix::words);
        self.list(&[data.rows() as u32, data.columns() as u32]).list(words).list(fractions).list(missing)
    }
}

/// Each method gives nothing if the bytes make no sense.
pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    pub fn list<T: Pod>(&mut self) -> Option<Vec<T>> {
        let length = u32::from_le_bytes(self.0.split_off(..4)?.try_into().ok()?) as usize;
        let bytes = self.0.split_off(..length)?;
        length.is_multiple_of(size_of::<T>()).then(|| bytemuck::pod_collect_to_vec(bytes))
    }

    pub fn array<T: Pod, const N: usize>(&mut self) -> Option<[T; N]> {
        self.list()?.try_into().ok()
    }

    pub fn parameters(&mut self) -> Option<Parameters> {
        Parameters::try_from((self.list()?, self.list()?)).ok()
    }

    pub fn data(&mut self) -> Option<Dataset> {
        let [rows, columns] = self.array::<u32, 2>()?.map(|count| count as usize);
        let (words, fractions, missing) = (self.list()?, self.list::<f32>()?, self.list()?);
        let matrix = |words| BitMatrix::from_words(rows, columns, words);
        let cells =
            if fractions.is_empty() { Cells::Bits(matrix(words)?) } else { Cells::Fractions(fractions) };
        Dataset::from_parts(
            rows,
            columns,
            cells,
            if missing.is_empty() { None } else { Some(matrix(missing)?) },
        )
    }
}
