//! Decompressing and decoding a file, and handing it to the reader of its format.

use super::arff::Arff;
use super::array::Array;
use super::dialect::Dialect;
use super::limits::{GZIP_MAGIC, MAX_FILE_BYTES, MAX_ROW_BYTES, too_large};
use super::lines::Lines;
use super::matrix_market::MatrixMarket;
use super::splitter::Splitter;
use crate::refusal::refuse;
use crate::row::{Row, Visit};
use crate::{Refusal, Result};
use flate2::write::MultiGzDecoder;
use std::io::Write;

/// The format is judged from this much of the file.
const SNIFFED_BYTES: usize = 2 * MAX_ROW_BYTES;
const PIECE_BYTES: usize = 1 << 16;
/// How a zip archive begins, and an old Excel workbook.
const ARCHIVES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

fn decode(decoder: &mut encoding_rs::Decoder, bytes: &[u8], last: bool) -> Result<String> {
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
    _ = decoder.decode_to_string(bytes, &mut text, last);
    if text.contains('\0') {
        return refuse("This is not a table in UTF-8 text. Choose another file, or save it as UTF-8 CSV.");
    }
    Ok(text)
}

enum TextReader {
    Delimited(Box<Splitter>),
    Arff(Lines, Arff),
    MatrixMarket(Lines, MatrixMarket),
}

impl TextReader {
    fn sniff(start: &str) -> Result<(Self, Format)> {
        let declared = |header| Format { header: Some(header), ..Format::default() };
        if let Some(matrix) = MatrixMarket::sniff(start)? {
            return Ok((Self::MatrixMarket(Lines::default(), matrix), declared(false)));
        }
        if Arff::begins(start) {
            return Ok((Self::Arff(Lines::default(), Arff::default()), declared(true)));
        }
        let Dialect { delimiter, notes, has_subheader } = Dialect::of(start);
        Ok((
            Self::Delimited(Splitter::new(delimiter).into()),
            Format { notes, has_subheader, ..Format::default() },
        ))
    }

    fn push(&mut self, text: &str, last: bool, visit: Visit) -> Result<()> {
        match self {
            Self::Delimited(splitter) => {
                if !text.is_empty() {
                    splitter.push(text, visit)?;
                }
                if last { splitter.push("", visit) } else { Ok(()) }
            }
            Self::Arff(lines, arff) => lines.push(text, last, |lines| arff.push(lines, last, visit)),
            Self::MatrixMarket(lines, matrix) => {
                lines.push(text, last, |lines| matrix.push(lines, last, visit))
            }
        }
    }
}

enum Stage {
    Sniffing(Vec<u8>),
    Array(Array, Vec<u8>),
    Text(encoding_rs::Decoder, TextReader),
}

/// What the start of a file says about the rest.
#[derive(Clone, Debug, Default)]
pub struct Format {
    pub array: Option<Array>,
    /// How many of the first rows may be a title or notes.
    pub notes: usize,
    /// Whether the first row names the columns, if the format says.
    pub header: Option<bool>,
    /// Whether a row of questions stands above a row of their parts.
    pub has_subheader: bool,
}

/// Takes a row, and the format of its file.
pub type Sink<'a> = &'a mut dyn FnMut(&Format, &Row) -> Result<()>;

/// The part that works on decompressed bytes.
struct Plain {
    stage: Stage,
    format: Format,
    bytes: usize,
}

impl Plain {
    fn push(&mut self, bytes: &[u8], last: bool, sink: Sink) -> Result<()> {
        let visit: Visit = &mut |row| sink(&self.format, row);
        match &mut self.stage {
            Stage::Sniffing(start) => {
                start.extend(bytes);
                if start.len() >= SNIFFED_BYTES || last {
                    let start = std::mem::take(start);
                    self.sniff(&start)?;
                    return self.push(&start, last, sink);
                }
                return Ok(());
            }
            Stage::Array(array, file) if file.len() + bytes.len() > array.file_bytes() => {
                return refuse(format!(
                    "The file runs on past its {} rows. Save one array in it.",
                    array.shape[0]
                ));
            }
            Stage::Array(array, file) => {
                file.extend(bytes);
                if last {
                    array.visit_rows(file, visit)?;
                }
            }
            Stage::Text(decoder, reader) => reader.push(&decode(decoder, bytes, last)?, last, visit)?,
        }
        self.bytes += bytes.len();
        if self.bytes > MAX_FILE_BYTES { too_large("") } else { Ok(()) }
    }

    fn sniff(&mut self, start: &[u8]) -> Result<()> {
        if ARCHIVES.iter().any(|magic| start.starts_with(magic)) {
            return refuse("This is a zip archive or a workbook. Unpack it, or save it as CSV or .npy.");
        }
        if let Some(array) = Array::sniff(start)? {
            let room = if start.len() < SNIFFED_BYTES { 0 } else { array.file_bytes() };
            self.stage = Stage::Array(array.clone(), Vec::with_capacity(room));
            self.format = Format { array: Some(array), header: Some(false), ..Format::default() };
        } else {
            let (reader, format) =
                TextReader::sniff(&decode(&mut encoding_rs::UTF_8.new_decoder(), start, false)?)?;
            (self.stage, self.format) = (Stage::Text(encoding_rs::UTF_8.new_decoder(), reader), format);
        }
        Ok(())
    }
}

pub struct Unpacker {
    /// The first bytes, until there are enough to tell whether they are gzipped.
    first: Option<Vec<u8>>,
    gzip: Option<MultiGzDecoder<Vec<u8>>>,
    plain: Plain,
}

impl Default for Unpacker {
    fn default() -> Self {
        let plain = Plain { stage: Stage::Sniffing(Vec::new()), format: Format::default(), bytes: 0 };
        Self { first: Some(Vec::new()), gzip: None, plain }
    }
}

fn damaged(cause: std::io::Error) -> Refusal {
    Refusal::new(format!("The gzip file is damaged or cut short ({cause}). Download or compress it again."))
}

impl Unpacker {
    pub fn push(&mut self, bytes: &[u8], sink: Sink) -> Result<()> {
        for piece in bytes.chunks(PIECE_BYTES) {
            match self.first.take().map(|first| [&first, piece].concat()) {
                Some(first) if first.len() < GZIP_MAGIC.len() => self.first = Some(first),
                Some(first) => {
                    self.gzip = first.starts_with(GZIP_MAGIC).then(|| MultiGzDecoder::new(Vec::new()));
                    self.inflate(&first, sink)?;
                }
                None => self.inflate(piece, sink)?,
            }
        }
        Ok(())
    }

    fn inflate(&mut self, mut bytes: &[u8], sink: Sink) -> Result<()> {
        let Some(gzip) = &mut self.gzip else { return self.plain.push(bytes, false, sink) };
        // Each write inflates only a little, so the limits are checked as the file grows.
        while !bytes.is_empty() {
            match gzip.write(bytes).map_err(damaged)? {
                0 => return Err(damaged(std::io::ErrorKind::InvalidData.into())),
                taken => bytes = &bytes[taken..],
            }
            self.plain.push(gzip.get_ref(), false, sink)?;
            gzip.get_mut().clear();
        }
        Ok(())
    }

    pub fn finish(mut self, sink: Sink) -> Result<Format> {
        let rest = match self.gzip {
            Some(gzip) => gzip.finish().map_err(damaged)?,
            None => self.first.unwrap_or_default(),
        };
        self.plain.push(&rest, true, sink)?;
        Ok(self.plain.format)
    }
}
