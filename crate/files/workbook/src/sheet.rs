//! One sheet of a workbook, as delimited text.

use crate::{markup, merges};
use calamine::{Data, Range, Reader, SheetType, SheetVisible, open_workbook_auto_from_rs};
use std::fmt::{Display, Write};
use std::io::{Cursor, Read};

const MAX_UNPACKED_BYTES: u64 = 1 << 29;
const MAX_CELLS: usize = 1 << 23;
/// It parts the cells, and one at the very start tells the core's reader so.
const UNIT_SEPARATOR: char = '\x1f';

pub struct Sheet {
    pub text: String,
    pub name: String,
    /// Every sheet of cells in the workbook.
    pub names: Vec<String>,
}

fn damaged(cause: impl Display) -> String {
    format!("The workbook is damaged ({cause}). Save it again, or save the sheet as CSV.")
}

/// An archive's stated sizes give a quick refusal. They may be false, so its parts are then counted as they unpack.
fn check_unpacked_size(file: &[u8]) -> Result<(), String> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(file)) else { return Ok(()) };
    let too_large = || {
        format!("The workbook unpacks to more than {} MiB. Save the sheet as CSV.", MAX_UNPACKED_BYTES >> 20)
    };
    if archive.decompressed_size() > Some(MAX_UNPACKED_BYTES.into()) {
        return Err(too_large());
    }
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(room + 1);
        let size = std::io::copy(&mut part, &mut std::io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn write_cell(text: &mut String, cell: &Data) -> std::fmt::Result {
    match cell {
        Data::String(string) => write!(text, "\"{}\"", string.replace('"', "\"\"").replace('\0', "")),
        Data::DateTime(span) if span.is_duration() => {
            let seconds = (span.as_f64().abs() * 86_400.0).round() as u64;
            let sign = if span.as_f64() < 0.0 { "-" } else { "" };
            write!(text, "{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        // The core's reader knows an error by its shape, which a few rare ones lack.
        Data::Error(error) if !error.to_string().ends_with(['!', '?']) => write!(text, "#N/A"),
        // A date is stored as a count of days, which would pass for a number to model.
        Data::DateTime(date) => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            match (date.as_f64() < 1.0, (hour, minute, second) == (0, 0, 0)) {
                (true, _) => write!(text, "{hour:02}:{minute:02}:{second:02}"),
                (_, true) => write!(text, "{year}-{month:02}-{day:02}"),
                _ => write!(text, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"),
            }
        }
        other => write!(text, "{other}"),
    }
}

/// A cell's name, such as B3.
fn cell_name((row, column): (u32, u32)) -> String {
    let letters = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters =
        letters.fold(String::new(), |name, rest| format!("{}{name}", char::from(b'A' + (rest % 26) as u8)));
    format!("{letters}{}", u64::from(row) + 1)
}

fn check_span(name: &str, cells: &Range<Data>) -> Result<(), String> {
    let (rows, columns) = cells.get_size();
    if rows.saturating_mul(columns) > MAX_CELLS {
        return Err(format!(
            "The sheet \"{name}\" spans {rows} rows and {columns} columns, which is more than {MAX_CELLS} cells. \
             Clear any stray cell far from the table, or save the sheet as CSV."
        ));
    }
    Ok(())
}

fn text_of(cells: &Range<Data>) -> String {
    // Blank rows are kept, so that a line in a message is a row of the sheet.
    let above = cells.start().map_or(0, |(row, _)| row as usize);
    let mut text = format!("{UNIT_SEPARATOR}{}", "\n".repeat(above));
    for row in cells.rows() {
        for cell in row {
            _ = write_cell(&mut text, cell);
            text.push(UNIT_SEPARATOR);
        }
        text.pop();
        text.push('\n');
    }
    text
}

pub fn read(file: &[u8], wanted: &str) -> Result<Sheet, String> {
    check_unpacked_size(file)?;
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(file)).map_err(|_| {
        "This is a zip archive, or a workbook that is damaged or has a password. Unpack it, or save the sheet as CSV."
    })?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<_> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    sheets.retain(|sheet| {
        if wanted.is_empty() { sheet.visible == SheetVisible::Visible } else { sheet.name == wanted }
    });
    for sheet in &sheets {
        let mut cells = workbook.worksheet_range(&sheet.name).map_err(|cause| match cause.to_string() {
            cause if cause.contains("Cell limit") => format!(
                "The sheet \"{}\" spans more than {MAX_CELLS} cells. Clear any stray cell far from the table, or save the sheet as CSV.",
                sheet.name
            ),
            cause => damaged(cause),
        })?;
        check_span(&sheet.name, &cells)?;
        let markup = markup::read(file, &mut workbook, &sheet.name, &cells).map_err(damaged)?;
        if let Some(place) = markup.uncomputed {
            return Err(format!(
                "The formula in cell {} of the sheet \"{}\" was saved without its value. \
                 Open the workbook in a spreadsheet program, recalculate it, and save it again.",
                cell_name(place),
                sheet.name
            ));
        }
        merges::fill(&mut cells, &markup.merges).map_err(damaged)?;
        if !cells.is_empty() {
            return Ok(Sheet { text: text_of(&cells), name: sheet.name.clone(), names });
        }
    }
    Err(match (wanted, sheets.is_empty()) {
        ("", _) => "The workbook is empty. Open one with rows of data.".into(),
        (_, true) => format!("The workbook has no sheet \"{wanted}\". Choose one of: {}.", names.join(", ")),
        _ => format!("The sheet \"{wanted}\" is empty. Choose another."),
    })
}
