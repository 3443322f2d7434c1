//! What a sheet says besides its values: which cells are merged, and which formulas were never computed.

use calamine::{Data, DataType, Dimensions, Range, Reader, Sheets};
use quick_xml::events::{BytesStart, Event};
use std::error::Error;
use std::io::{BufReader, Cursor, Read};

pub type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;
type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Default)]
pub struct Markup {
    pub merges: Vec<Dimensions>,
    /// The row and column of the first formula that was saved without its value.
    pub uncomputed: Option<(u32, u32)>,
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.try_get_attribute(name).ok()??;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
}

/// calamine passes over the spans of an OpenDocument sheet, and gives an empty result as it does a lacking one.
fn of_open_document(file: &[u8], sheet: &str) -> Outcome<Markup> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file))?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));
    let (mut markup, mut buffer, mut is_within) = (Markup::default(), Vec::new(), false);
    let (mut row, mut next_row, mut column) = (0u32, 0u32, 0u32);
    loop {
        buffer.clear();
        let (tag, is_bare) = match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) => (tag, false),
            Event::Empty(tag) => (tag, true),
            Event::Eof => return Ok(markup),
            _ => continue,
        };
        let count = |name| attribute(&tag, name).and_then(|count| count.parse().ok()).unwrap_or(1u32).max(1);
        match tag.name().as_ref() {
            "table:table" if is_within => return Ok(markup),
            "table:table" => is_within = attribute(&tag, "table:name").is_some_and(|name| name == sheet),
            "table:table-row" if is_within => {
                (row, column) = (next_row, 0);
                next_row = row.saturating_add(count("table:number-rows-repeated"));
            }
            "table:table-cell" | "table:covered-table-cell" if is_within => {
                // A row that is repeated repeats its spans.
                let last_row = row.saturating_add(count("table:number-rows-spanned") - 1);
                let last_column = column.saturating_add(count("table:number-columns-spanned") - 1);
                if (last_row, last_column) != (row, column) {
                    let end = (last_row.max(next_row.saturating_sub(1)), last_column);
                    markup.merges.push(Dimensions { start: (row, column), end });
                }
                let has = |name| attribute(&tag, name).is_some();
                if is_bare && has("table:formula") && !has("office:value-type") {
                    markup.uncomputed.get_or_insert((row, column));
                }
                column = column.saturating_add(count("table:number-columns-repeated"));
            }
            _ => {}
        }
    }
}

/// Whether the program that wrote an .xlsx file left its formulas to the one that opens it.
fn awaits_calculation(file: &[u8]) -> Outcome<bool> {
    let mut xml = String::new();
    zip::ZipArchive::new(Cursor::new(file))?.by_name("xl/workbook.xml")?.read_to_string(&mut xml)?;
    Ok(xml.contains("fullCalcOnLoad=\"1\"") || xml.contains("fullCalcOnLoad=\"true\""))
}

/// `stand_in` is what some programs write for every formula, in place of its value.
fn uncomputed(formulas: &Range<String>, cells: &Range<Data>, stand_in: Option<Data>) -> Option<(u32, u32)> {
    let (top, left) = formulas.start()?;
    let places = || formulas.used_cells().map(|(row, column, _)| (top + row as u32, left + column as u32));
    let lacking = places().find(|&place| cells.get_value(place).is_none_or(Data::is_empty));
    lacking
        .or_else(|| places().next().filter(|_| places().all(|at| cells.get_value(at) == stand_in.as_ref())))
}

pub fn read(file: &[u8], workbook: &mut Workbook, sheet: &str, cells: &Range<Data>) -> Outcome<Markup> {
    let (merges, stand_in) = match workbook {
        Sheets::Ods(_) => return of_open_document(file, sheet),
        Sheets::Xls(xls) => (xls.merge_cells_by_sheet_name(sheet)?, Some(Data::String(String::new()))),
        Sheets::Xlsb(xlsb) => (xlsb.merge_cells_by_sheet_name(sheet)?, None),
        Sheets::Xlsx(xlsx) => (
            xlsx.merge_cells_by_sheet_name(sheet)?,
            awaits_calculation(file).unwrap_or(false).then_some(Data::Float(0.0)),
        ),
    };
    // A formula that calamine cannot spell out is no reason to refuse its value.
    let formulas = workbook.worksheet_formula(sheet).unwrap_or_default();
    Ok(Markup { merges, uncomputed: uncomputed(&formulas, cells, stand_in) })
}
