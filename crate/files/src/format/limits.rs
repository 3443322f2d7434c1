//! How large a file may be.

use crate::Result;
use crate::refusal::refuse;
use hidden_bits::data::{MAX_CELLS, MAX_COLUMNS, MAX_ROWS};

/// The most bytes in a file, after decompression.
pub const MAX_FILE_BYTES: usize = 1 << 30;
/// The most bytes in a row of text.
pub const MAX_ROW_BYTES: usize = 1 << 22;
/// An array is held whole, since it may be stored column by column.
pub const MAX_ARRAY_BYTES: usize = 1 << 29;
/// A file may have a few columns of annotations besides those of the widest table.
pub const SPARE_COLUMNS: usize = 64;
const MAX_FILE_COLUMNS: usize = MAX_COLUMNS + SPARE_COLUMNS;
/// A file may have columns that are left out of the table.
const MAX_FILE_CELLS: usize = 2 * MAX_CELLS;
/// The most lines in a file, which allows a blank one after every row.
pub const MAX_LINES: u64 = 2 * MAX_ROWS as u64 + 1000;

pub const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
/// Decompression cannot make a file more than this many times larger.
const GREATEST_RATIO: u64 = 1032;

pub fn too_large<T>(also: &str) -> Result<T> {
    refuse(format!("The file holds more than {} GiB. Use fewer rows or columns{also}.", MAX_FILE_BYTES >> 30))
}

pub fn too_many_lines<T>() -> Result<T> {
    refuse(format!("The file has more than {MAX_LINES} lines. Use at most {MAX_ROWS} rows."))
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

/// Refuses a file with too many rows, columns or cells, counting those that will not be modelled.
pub fn check_file_shape(rows: usize, columns: usize) -> Result<()> {
    if columns > MAX_FILE_COLUMNS {
        return refuse(format!("The file has a row of {columns} cells. Use at most {MAX_COLUMNS} columns."));
    }
    if rows > MAX_ROWS || rows.saturating_mul(columns) > MAX_FILE_CELLS {
        return refuse(format!(
            "The file has more than {MAX_ROWS} rows or {MAX_FILE_CELLS} cells. Use fewer rows or columns."
        ));
    }
    Ok(())
}
