//! Reading files: delimited text and IDX, each also gzipped.

use super::{Dataset, check_shape, delimited};
use crate::{Error, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::io::Read;

/// The most bytes in a file, after decompression.
pub const MAX_FILE_BYTES: usize = 1 << 28;

/// The choices that a file may leave open.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ParseOptions {
    /// The names of the columns to model. By default, every column that is not text.
    pub columns: Option<Vec<String>>,
    /// Keeps only the rows in which each named column holds the given text.
    pub filter: BTreeMap<String, String>,
    /// A number that stands for a missing cell.
    pub missing: Option<f64>,
    /// The values to rescale to 0 and 1.
    pub range: Option<(f64, f64)>,
    /// Cells above this become 1, and the rest 0.
    pub threshold: Option<f64>,
    /// Swaps the rows and columns of each image in an IDX file.
    pub transpose: bool,
}

/// A data set, and what else its file said.
#[derive(Clone, Debug)]
pub struct Parsed {
    /// The cells.
    pub data: Dataset,
    /// The names of its columns, for a table.
    pub column_names: Vec<String>,
    /// The columns of text, such as ids and labels: each one's name and cells.
    pub annotations: Vec<(String, Vec<String>)>,
    /// The width of an image, if the rows are images.
    pub width: Option<usize>,
}

impl ParseOptions {
    fn check(&self) -> Result<()> {
        let refuse = |message: &str| Err(Error::Data(message.into()));
        match (self.range, self.threshold) {
            (Some(_), Some(_)) => refuse("Give either a range or a threshold, not both."),
            (Some((low, high)), _) if !((high - low).is_finite() && low < high) => {
                refuse("The range must be two finite numbers, the lower first.")
            }
            (_, Some(threshold)) if !threshold.is_finite() => {
                refuse("The threshold must be a finite number.")
            }
            _ => Ok(()),
        }
    }

    /// A number as a cell, or `None` if it is out of range. `evident` is the range to assume.
    pub(super) fn cell(&self, number: f64, evident: (f64, f64)) -> Option<f32> {
        let (low, high) = self.range.unwrap_or(evident);
        match self.threshold {
            _ if self.missing == Some(number) => Some(f32::NAN),
            Some(threshold) => Some((number > threshold).into()),
            None => (low..=high).contains(&number).then(|| ((number - low) / (high - low)) as f32),
        }
    }
}

/// Reads a file. Whatever is ambiguous is refused, with a message that names the choice to make.
pub fn parse(file: &[u8], options: &ParseOptions) -> Result<Parsed> {
    options.check()?;
    let mut unzipped = Vec::new();
    if file.starts_with(&[0x1f, 0x8b]) {
        let read = flate2::read::MultiGzDecoder::new(file)
            .take(MAX_FILE_BYTES as u64 + 1)
            .read_to_end(&mut unzipped);
        read.map_err(|cause| {
            Error::Data(format!("The gzip file is damaged ({cause}). Download or compress it again."))
        })?;
    }
    match if unzipped.is_empty() { file } else { &unzipped } {
        bytes if bytes.len() > MAX_FILE_BYTES => Err(Error::Data(format!(
            "The file holds more than {} MiB. Use fewer rows.",
            MAX_FILE_BYTES >> 20
        ))),
        [0, 0, kind, dimensions, rest @ ..] => idx(*kind, usize::from(*dimensions), rest, options),
        [b'P', b'K', 3, 4, ..] => {
            Err(Error::Data("This is a zip archive or a workbook. Unpack it, or save it as CSV.".into()))
        }
        bytes if bytes.contains(&0) => Err(Error::Data(
            "This is not a table in UTF-8 text. Choose another file, or save it as UTF-8 CSV.".into(),
        )),
        bytes => delimited::parse(&String::from_utf8_lossy(bytes), options),
    }
}

fn idx(kind: u8, dimensions: usize, rest: &[u8], options: &ParseOptions) -> Result<Parsed> {
    let Some((header, bytes)) =
        rest.split_at_checked(4 * dimensions).filter(|_| kind == 8 && (2..=3).contains(&dimensions))
    else {
        return Err(Error::Data(
            "This IDX file does not hold rows or images of bytes. Open the images, not the labels.".into(),
        ));
    };
    let sizes: Vec<usize> =
        header.as_chunks().0.iter().map(|&size| u32::from_be_bytes(size) as usize).collect();
    let (rows, height, width) = (sizes[0], sizes[1], sizes.get(2).copied().unwrap_or(1));
    let columns = height.saturating_mul(width);
    check_shape(rows, columns)?;
    if bytes.len() != rows * columns {
        let (found, needed) = (bytes.len(), rows * columns);
        return Err(Error::Data(format!(
            "The IDX file should hold {needed} values, but has {found}. Download it again."
        )));
    }
    let cell = |index: usize| {
        let (row, j) = (index / columns, index % columns);
        let byte = bytes[row * columns + if options.transpose { j % height * width + j / height } else { j }];
        let refusal = || {
            Error::Data(format!("Row {} holds {byte}, which is outside the range. Widen the range.", row + 1))
        };
        options.cell(byte.into(), (0.0, 255.0)).ok_or_else(refusal)
    };
    let values = (0..bytes.len()).map(cell).collect::<Result<Vec<f32>>>()?;
    let width = (dimensions == 3).then_some(if options.transpose { height } else { width });
    Ok(Parsed {
        data: Dataset::from_values(&values, rows, columns)?,
        column_names: Vec::new(),
        annotations: Vec::new(),
        width,
    })
}
