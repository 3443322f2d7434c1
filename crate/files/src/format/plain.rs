//! Handing a file's decompressed bytes to the reader of its format, a step at a time.

use super::arff::Arff;
use super::array::Array;
use super::decoding::{decode, detect, is_neutral};
use super::dialect::Dialect;
use super::limits::{MAX_FILE_BYTES, MAX_ROW_BYTES, too_large};
use super::lines::Lines;
use super::matrix_market::MatrixMarket;
use super::splitter::Splitter;
use crate::pace::STEP;
use crate::refusal::refuse;
use crate::row::{Row, Visit};
use crate::{Result, room};
use encoding_rs::{Decoder, Encoding, UTF_8};

/// The format is judged from this much of the file, and the encoding from as much after its first letter beyond ASCII.
const SNIFFED_BYTES: usize = 2 * MAX_ROW_BYTES;
/// How a zip archive begins, and an old Excel workbook.
const ARCHIVES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// What a file says about its rows.
#[derive(Clone, Debug, Default)]
pub struct Format {
    pub array: Option<Array>,
    /// The encoding of its text, unless that is all ASCII.
    pub encoding: Option<&'static Encoding>,
    /// How many of the first rows may be a title or notes.
    pub notes: usize,
    /// Whether the first row names the columns, if the format says.
    pub header: Option<bool>,
    /// Whether a row of questions stands above a row of their parts.
    pub has_subheader: bool,
    /// Whether each column is declared to hold categories, if the format says.
    pub nominal: Vec<bool>,
}

/// Takes a row, and the format of its file.
pub type Sink<'a> = &'a mut dyn FnMut(&Format, &Row) -> Result<()>;

enum TextReader {
    Delimited(Box<Splitter>),
    Arff(Lines, Arff),
    MatrixMarket(Lines, MatrixMarket),
}

impl TextReader {
    fn sniff(start: &str, format: &mut Format) -> Result<Self> {
        if let Some(matrix) = MatrixMarket::sniff(start)? {
            format.header = Some(false);
            return Ok(Self::MatrixMarket(Lines::default(), matrix));
        }
        if Arff::begins(start) {
            format.header = Some(true);
            return Ok(Self::Arff(Lines::default(), Arff::default()));
        }
        let Dialect { delimiter, notes, has_subheader } = Dialect::of(start);
        (format.notes, format.has_subheader) = (notes, has_subheader);
        Ok(Self::Delimited(Splitter::new(delimiter).into()))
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
            Self::MatrixMarket(lines, matrix) => lines.push(text, last, |lines| matrix.push(lines, last)),
        }
    }

    /// Visits a step's worth of the rows that are waiting. It returns whether there were any.
    fn visit_waiting(&mut self, visit: Visit) -> Result<bool> {
        match self {
            Self::Delimited(_) => Ok(false),
            Self::Arff(_, arff) => arff.visit_waiting(visit),
            Self::MatrixMarket(_, matrix) => matrix.visit_waiting(visit),
        }
    }
}

#[derive(Default)]
enum Stage {
    #[default]
    Sniffing,
    /// An array, and its next row.
    Array(Array, usize),
    Text(Decoder, TextReader),
}

#[derive(Default)]
pub struct Plain {
    stage: Stage,
    format: Format,
    /// The bytes that have been taken, of which the first `used` are done with.
    held: Vec<u8>,
    used: usize,
    total: usize,
    /// Whether the last bytes have been taken, and whether they have been handed on.
    has_all: bool,
    has_ended: bool,
}

impl Plain {
    /// A second pass is told the encoding that the first found.
    pub fn new(encoding: Option<&'static Encoding>) -> Self {
        Self { format: Format { encoding, ..Format::default() }, ..Self::default() }
    }

    pub fn take(&mut self, bytes: &[u8], last: bool) -> Result<()> {
        self.held.drain(..std::mem::take(&mut self.used));
        self.total += bytes.len();
        self.has_all = last;
        if self.total > MAX_FILE_BYTES {
            return too_large("");
        }
        if let Stage::Array(array, _) = &self.stage {
            array.check_not_past(self.total)?;
        }
        room::grow(&mut self.held, bytes.len())?;
        self.held.extend(bytes);
        Ok(())
    }

    /// Does a step of work. It returns false if there is none to do without more bytes.
    pub fn work(&mut self, sink: Sink) -> Result<bool> {
        let rest = &self.held[self.used..];
        let sees_enough = self.has_all || rest.len() >= SNIFFED_BYTES;
        let visit: Visit = &mut |row| sink(&self.format, row);
        match &mut self.stage {
            Stage::Sniffing if sees_enough => self.sniff()?,
            Stage::Array(array, next) if self.has_all => return array.visit_rows(rest, next, visit),
            Stage::Text(decoder, reader) => {
                if reader.visit_waiting(visit)? {
                    return Ok(true);
                }
                let piece = &rest[..rest.len().min(STEP)];
                if self.has_ended || (piece.is_empty() && !self.has_all) {
                    return Ok(false);
                }
                if self.format.encoding.is_none() && !is_neutral(piece) {
                    if sees_enough {
                        let encoding = self.format.encoding.insert(detect(rest, self.has_all));
                        *decoder = encoding.new_decoder_without_bom_handling();
                    }
                    return Ok(sees_enough);
                }
                self.has_ended = self.has_all && piece.len() == rest.len();
                self.used += piece.len();
                reader.push(&decode(decoder, piece, self.has_ended)?, self.has_ended, visit)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn sniff(&mut self) -> Result<()> {
        let (start, format) = (&self.held[..], &mut self.format);
        if ARCHIVES.iter().any(|magic| start.starts_with(magic)) {
            return refuse("This is a zip archive or a workbook. Unpack it, or save it as CSV or .npy.");
        }
        if let Some(array) = Array::sniff(start)? {
            array.check_not_past(self.total)?;
            room::grow(&mut self.held, if self.has_all { 0 } else { array.file_bytes() - self.total })?;
            (format.array, format.header) = (Some(array.clone()), Some(false));
            self.stage = Stage::Array(array, 0);
            return Ok(());
        }
        let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
        let detected = || (!is_neutral(start)).then(|| detect(start, self.has_all));
        format.encoding = format.encoding.or(marked).or_else(detected);
        let encoding = format.encoding.unwrap_or(UTF_8);
        let reader = TextReader::sniff(&decode(&mut encoding.new_decoder(), start, false)?, format)?;
        self.stage = Stage::Text(encoding.new_decoder(), reader);
        Ok(())
    }

    pub fn into_format(self) -> Format {
        match self.stage {
            Stage::Text(_, TextReader::Arff(_, arff)) => Format { nominal: arff.nominal(), ..self.format },
            _ => self.format,
        }
    }
}
