//! Splitting text into rows and cells, a piece at a time.

use super::limits::{MAX_LINES, MAX_ROW_BYTES, too_many_lines};
use crate::Result;
use crate::refusal::refuse;
use crate::row::{Row, Visit};
use csv_core::ReadRecordResult;

/// A workbook's sheet is written out with ASCII's unit separator between its cells, and once at the very start
/// to say so. That leaves nothing to guess.
pub const UNIT_SEPARATOR: u8 = 0x1f;

pub struct Splitter {
    reader: csv_core::Reader,
    /// Whether several delimiters in a row count as one, as spaces do.
    merges_delimiters: bool,
    /// Whether the byte that announces a sheet is yet to come.
    awaits_mark: bool,
    /// The row under way, of which `filled` bytes and ends are in use.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    filled: (usize, usize),
    records: u64,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self {
            reader: csv_core::ReaderBuilder::new().delimiter(delimiter).build(),
            merges_delimiters: delimiter == b' ',
            awaits_mark: delimiter == UNIT_SEPARATOR,
            bytes: vec![0; 256],
            ends: vec![0; 64],
            filled: (0, 0),
            records: 0,
        }
    }

    /// Visits the rows that this text completes, but for blank ones of one cell. Empty text ends the file.
    pub fn push(&mut self, text: &str, visit: Visit) -> Result<()> {
        let (mut input, ending) = (text.as_bytes(), text.is_empty());
        if !ending && std::mem::take(&mut self.awaits_mark) {
            input = &input[1..];
        }
        while ending || !input.is_empty() {
            let (result, read, bytes, ends) = self.reader.read_record(
                input,
                &mut self.bytes[self.filled.0..],
                &mut self.ends[self.filled.1..],
            );
            self.filled = (self.filled.0 + bytes, self.filled.1 + ends);
            let line = self.reader.line() - u64::from(input[..read].ends_with(b"\n"));
            input = &input[read..];
            self.check_limits(line)?;
            match result {
                ReadRecordResult::InputEmpty | ReadRecordResult::End => break,
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record => {
                    let row = self.take_row(line);
                    if row.len() > 1 || !row.is_blank() {
                        visit(&row)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn check_limits(&self, line: u64) -> Result<()> {
        if line.max(self.records) > MAX_LINES {
            return too_many_lines();
        }
        if self.filled.0 > MAX_ROW_BYTES || self.filled.1 > MAX_ROW_BYTES {
            return refuse(format!(
                "Row {} is longer than {} MiB. Look there for a quotation mark that is never closed, or use fewer columns.",
                self.records + 1,
                MAX_ROW_BYTES >> 20
            ));
        }
        Ok(())
    }

    fn take_row(&mut self, line: u64) -> Row {
        let (bytes, ends) = std::mem::take(&mut self.filled);
        let mut ends = self.ends[..ends].to_vec();
        if self.merges_delimiters {
            ends.dedup();
            ends.retain(|&end| end > 0);
        }
        self.records += 1;
        // Only ASCII delimiters and quotes have been taken out of valid text, so nothing is lost.
        let text = String::from_utf8_lossy(&self.bytes[..bytes]).into_owned();
        // Old Macs end lines with a bare carriage return, which the reader does not count.
        Row::Text { line: line.max(self.records), text, ends }
    }
}
