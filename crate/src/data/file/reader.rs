//! The second pass over a file, which turns its rows into a table.

use super::format::{Unpacker, check_file_size};
use super::layout::{Layout, Summary, may_be_baskets};
use super::options::ReadOptions;
use super::survey::{Survey, Surveyor};
use super::table::{Annotations, Builder, Parsed};
use crate::Result;

/// Reads a file in memory. Whatever is ambiguous is refused, with a message that names the choice to make.
///
/// ```
/// use hidden_bits::data::{ReadOptions, RowLayout, read};
///
/// let mut options = ReadOptions::default();
/// options.arrangement = Some(RowLayout::Baskets);
/// let shopping = read(b"milk,bread\nbread\n", &options)?;
/// assert_eq!(shopping.column_names, ["milk", "bread"]);
/// assert_eq!(shopping.data.values(), [1.0, 1.0, 0.0, 1.0]);
/// # Ok::<(), hidden_bits::Error>(())
/// ```
pub fn read(file: &[u8], options: &ReadOptions) -> Result<Parsed> {
    options.check()?;
    check_file_size(file.len() as u64, file, file)?;
    let mut surveyor = Surveyor::default();
    surveyor.push(file)?;
    let survey = surveyor.finish_even_if_ragged()?;
    if survey.is_whole() {
        return survey.read_first_rows(options);
    }
    let mut reader = survey.reader(options)?;
    reader.push(file)?;
    reader.finish()
}

impl Survey {
    /// Refuses rows of unequal length before any options are given, unless they could be baskets.
    pub fn check_lengths(&self) -> Result<()> {
        self.ragged.clone().filter(|_| !may_be_baskets(self)).map_or(Ok(()), Err)
    }

    /// How the file would be read, and what else might suit it.
    pub fn summary(&self, options: &ReadOptions) -> Result<Summary> {
        Ok(Summary::new(self, &Layout::new(self, options)?))
    }

    /// Reads the rows that the survey kept.
    pub fn read_first_rows(&self, options: &ReadOptions) -> Result<Parsed> {
        let mut builder = Builder::new(self, options, self.head.len())?;
        self.head.iter().try_for_each(|row| builder.add(row))?;
        builder.finish()
    }

    /// Begins the second pass. It refuses at once options that do not suit the file, or a table past the limits.
    pub fn reader(&self, options: &ReadOptions) -> Result<Reader> {
        Ok(Reader { unpacker: Unpacker::default(), builder: Builder::new(self, options, self.rows)? })
    }
}

/// Makes a data set from a surveyed file's bytes, given again in pieces.
pub struct Reader {
    unpacker: Unpacker,
    builder: Builder,
}

impl Reader {
    /// Takes the next piece of the file.
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.unpacker.push(bytes, &mut |_, row| self.builder.add(row))
    }

    fn end(self) -> Result<Builder> {
        let Self { unpacker, mut builder } = self;
        unpacker.finish(&mut |_, row| builder.add(row))?;
        Ok(builder)
    }

    /// Ends the file.
    pub fn finish(self) -> Result<Parsed> {
        self.end()?.finish()
    }

    /// Ends a file that need hold no cells, such as one of labels.
    pub fn finish_annotations(self) -> Result<Annotations> {
        Ok(self.end()?.into_annotations())
    }
}
