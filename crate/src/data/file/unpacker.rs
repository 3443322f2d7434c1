//! From a file's bytes to its rows, whatever its format.

use super::array::Array;
use super::dialect;
use super::row::Visit;
use super::splitter::{MAX_ROW_BYTES, Splitter};
use crate::error::refuse;
use crate::{Error, Result};
use flate2::write::MultiGzDecoder;
use std::io::Write;

/// The most bytes in a file, after decompression.
pub const MAX_FILE_BYTES: usize = 1 << 30;
/// The format is judged from this much of the file.
const SNIFFED_BYTES: usize = 2 * MAX_ROW_BYTES;
const PIECE_BYTES: usize = 1 << 16;
const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
/// Decompression cannot make a file more than this many times larger.
const GREATEST_RATIO: u64 = 1032;

fn too_large<T>(also: &str) -> Result<T> {
    refuse(format!("The file holds more than {} GiB. Use fewer rows or columns{also}.", MAX_FILE_BYTES >> 30))
}

/// Refuses an oversized file before it is read, given its size and its first and last four bytes.
pub fn check_file_size(size: u64, start: &[u8], end: &[u8]) -> Result<()> {
    let stated = end.last_chunk().filter(|_| start.starts_with(GZIP_MAGIC));
    let unpacked = stated.map_or(0, |&bytes| u32::from_le_bytes(bytes).into());
    match MAX_FILE_BYTES as u64 {
        most if size > most => too_large(""),
        most if unpacked > most && unpacked <= GREATEST_RATIO * size => {
            too_large(", or download it again if it was cut short")
        }
        _ => Ok(()),
    }
}

fn decode(decoder: &mut encoding_rs::Decoder, bytes: &[u8], last: bool) -> Result<String> {
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
    _ = decoder.decode_to_string(bytes, &mut text, last);
    if text.contains('\0') {
        return refuse("This is not a table in UTF-8 text. Choose another file, or save it as UTF-8 CSV.");
    }
    Ok(text)
}

enum Stage {
    Sniffing(Vec<u8>),
    Array(Array, Vec<u8>),
    Text(encoding_rs::Decoder, Box<Splitter>),
}

/// What the start of a file says about the rest.
#[derive(Clone, Debug, Default)]
pub struct Format {
    pub array: Option<Array>,
    /// How many of the first rows may be a title or notes.
    pub notes: usize,
}

/// Takes a row, and the format of its file.
pub type Sink<'a> = &'a mut dyn FnMut(&Format, &super::row::Row) -> Result<()>;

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
            Stage::Text(decoder, splitter) => {
                let text = decode(decoder, bytes, last)?;
                if !text.is_empty() {
                    splitter.push(&text, visit)?;
                }
                if last {
                    splitter.push("", visit)?;
                }
            }
        }
        self.bytes += bytes.len();
        if self.bytes > MAX_FILE_BYTES { too_large("") } else { Ok(()) }
    }

    fn sniff(&mut self, start: &[u8]) -> Result<()> {
        if start.starts_with(b"PK\x03\x04") {
            return refuse("This is a zip archive or a workbook. Unpack it, or save it as CSV or .npy.");
        }
        self.format.array = Array::sniff(start)?;
        self.stage = match &self.format.array {
            Some(array) => {
                let room = if start.len() < SNIFFED_BYTES { 0 } else { array.file_bytes() };
                Stage::Array(array.clone(), Vec::with_capacity(room))
            }
            None => {
                let text = decode(&mut encoding_rs::UTF_8.new_decoder(), start, false)?;
                let delimiter = dialect::delimiter(&text);
                self.format.notes = dialect::notes(&text, delimiter);
                Stage::Text(encoding_rs::UTF_8.new_decoder(), Splitter::new(delimiter).into())
            }
        };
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

fn damaged(cause: std::io::Error) -> Error {
    Error::Data(format!("The gzip file is damaged or cut short ({cause}). Download or compress it again."))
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
