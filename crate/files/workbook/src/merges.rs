//! Merged cells, whose value is stored only in their first.

use calamine::{Data, DataType, Dimensions, Range};

/// Gives each merged cell its value. Titles and headers keep their gaps, by which the core's reader knows them.
pub fn fill(cells: &mut Range<Data>, merges: &[Dimensions]) -> Result<(), &'static str> {
    let (Some(first), Some(last)) = (cells.start(), cells.end()) else { return Ok(()) };
    let is_full = |row: &[Data]| row.iter().filter(|cell| !cell.is_empty()).count() >= cells.width().min(2);
    let header = first.0 + cells.rows().position(is_full).unwrap_or(0) as u32;
    let mut room = cells.width() * cells.height();
    for &Dimensions { start, end } in merges {
        let Some(value) = cells.get_value(start).filter(|value| !value.is_empty()).cloned() else { continue };
        let spans_table = start.1 == first.1 && end.1 >= last.1 && first.1 < last.1;
        if value.is_string() && (start.0 <= header || spans_table) {
            continue;
        }
        for row in start.0..=end.0.min(last.0) {
            for column in start.1..=end.1.min(last.1) {
                room = room.checked_sub(1).ok_or("its merged cells overlap")?;
                cells.set_value((row, column), value.clone());
            }
        }
    }
    Ok(())
}
