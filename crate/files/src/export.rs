//! Writing numbers as CSV and as NumPy's .npy.

use crate::Result;
use crate::format::NPY_MAGIC;
use crate::refusal::refuse;
use crate::table::Annotations;
use std::fmt::Write;

/// Row-major numbers as a .npy file of 32-bit floats.
pub fn to_npy(values: &[f32], shape: &[usize]) -> Result<Vec<u8>> {
    if shape.len() > 32
        || shape.iter().try_fold(1, |product, &size| size.checked_mul(product)) != Some(values.len())
    {
        return refuse(format!(
            "{} values do not make an array of {shape:?}. Check the shape.",
            values.len()
        ));
    }
    let sizes: String = shape.iter().map(|size| format!("{size}, ")).collect();
    let header = format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({sizes}), }}");
    // The numbers start on a multiple of 64 bytes, after a newline.
    let length = (header.len() + 11).next_multiple_of(64) - 10;
    let header = format!("{header:0$}\n", length - 1);
    let mut file = [NPY_MAGIC, &[1, 0], &(length as u16).to_le_bytes(), header.as_bytes()].concat();
    file.reserve_exact(4 * values.len());
    file.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    Ok(file)
}

/// Numbers under named columns, with columns of text before them.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    /// Row-major. NaN is written as an empty cell.
    pub values: &'a [f32],
    /// One for each column of numbers.
    pub column_names: &'a [String],
    /// The columns of text.
    pub annotations: &'a Annotations,
}

/// A leading apostrophe keeps a spreadsheet from running the text as a formula. A plain number is none.
fn quoted(text: &str) -> String {
    // Parsing it would add 10 kB of tables to the light core.
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text).replacen('.', "", 1);
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    let risky =
        !is_number && (text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']));
    format!("\"{}{}\"", if risky { "'" } else { "" }, text.replace('"', "\"\""))
}

impl Table<'_> {
    /// The table as CSV. A header comes with the byte-order mark by which Excel knows UTF-8.
    pub fn to_csv(&self, header: bool) -> Result<String> {
        let (columns, cells) = (self.column_names.len(), self.values.len());
        let rows = cells.checked_div(columns).unwrap_or(0);
        if columns == 0
            || rows * columns != cells
            || self.annotations.iter().any(|(_, texts)| texts.len() != rows)
        {
            return refuse(format!(
                "{cells} values do not make rows of {columns} named columns. Name each column, and annotate each row."
            ));
        }
        let mut csv = String::new();
        if header {
            let names = self.annotations.iter().map(|(name, _)| name).chain(self.column_names);
            csv = format!("\u{feff}{}\r\n", names.map(|name| quoted(name)).collect::<Vec<_>>().join(","));
        }
        for (row, values) in self.values.chunks(columns).enumerate() {
            self.annotations.iter().for_each(|(_, texts)| _ = write!(csv, "{},", quoted(&texts[row])));
            for value in values {
                _ = if value.is_nan() { write!(csv, ",") } else { write!(csv, "{value},") };
            }
            csv.pop();
            csv.push_str("\r\n");
        }
        Ok(csv)
    }
}
