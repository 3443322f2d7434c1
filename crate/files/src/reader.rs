//! The second pass over a file, which turns its rows into a table.

use crate::Result;
use crate::format::{Unpacker, check_file_size};
use crate::layout::{FileDescription, Layout, may_be_baskets};
use crate::options::ParseOptions;
use crate::pace::{advance, without_pauses};
use crate::row::Row;
use crate::survey::{Survey, Surveyor};
use crate::table::{Annotations, Builder, Parsed};
use std::pin::Pin;

/// Reads a file in memory. Whatever is ambiguous is refused, with a message that names the choice to make.
///
/// ```
/// use hidden_bits_files::{Arrangement, ParseOptions, parse};
///
/// let mut options = ParseOptions::default();
/// options.arrangement = Some(Arrangement::Baskets);
/// let shopping = parse(b"milk,bread\nbread\n", &options)?;
/// assert_eq!(shopping.column_names, ["milk", "bread"]);
/// assert_eq!(shopping.data.values(), [1.0, 1.0, 0.0, 1.0]);
/// # Ok::<(), hidden_bits_files::Refusal>(())
/// ```
pub fn parse(file: &[u8], options: &ParseOptions) -> Result<Parsed> {
    options.check()?;
    check_file_size(file.len() as u64, file, file)?;
    let mut surveyor = Surveyor::default();
    surveyor.push(file)?;
    let survey = surveyor.finish()?;
    if survey.is_whole() {
        return survey.preview(options);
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
    pub fn describe(&self, options: &ParseOptions) -> Result<FileDescription> {
        Ok(FileDescription::new(self, &Layout::new(self, options)?))
    }

    /// Reads the rows that the survey kept.
    pub fn preview(&self, options: &ParseOptions) -> Result<Parsed> {
        let mut builder = Builder::new(self, options, self.head.len())?;
        let (blank, mut blanks) = (Row::of_texts(0, [].into_iter()), self.blanks.iter().peekable());
        for above in 0..=self.head.len() {
            while blanks.next_if(|&&place| place as usize == above).is_some() {
                builder.add(&blank)?;
            }
            self.head.get(above).map_or(Ok(()), |row| builder.add(row))?;
        }
        without_pauses(builder.finish())
    }

    /// Begins the second pass. It refuses at once options that do not suit the file, or a table past the limits.
    pub fn reader(&self, options: &ParseOptions) -> Result<Reader> {
        Ok(Reader {
            unpacker: Unpacker::new(self.format.encoding),
            builder: Builder::new(self, options, self.rows)?,
        })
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

    /// Takes the next piece, and leaves the work to [`Self::step`]. `last` says that the file ends with it.
    pub fn give(&mut self, bytes: &[u8], last: bool) -> Result<()> {
        self.unpacker.give(bytes, last)
    }

    /// Works for a few milliseconds. It returns true once there is nothing left to do with the pieces given.
    pub fn step(&mut self) -> Result<bool> {
        self.unpacker.step(&mut |_, row| self.builder.add(row))
    }

    fn end(self) -> Result<Builder> {
        let Self { unpacker, mut builder } = self;
        unpacker.finish(&mut |_, row| builder.add(row))?;
        Ok(builder)
    }

    /// Ends the file.
    pub fn finish(self) -> Result<Parsed> {
        without_pauses(self.end()?.finish())
    }

    /// Ends the file, and leaves its table to be put together in steps.
    pub fn assemble(self) -> Result<Assembly> {
        Ok(Assembly(Some(Box::pin(self.end()?.finish()))))
    }

    /// Ends a file that need hold no cells, such as one of labels.
    pub fn finish_annotations(self) -> Result<Annotations> {
        Ok(self.end()?.into_annotations())
    }
}

/// A table that is being put together from a file's rows.
pub struct Assembly(Option<Pin<Box<dyn Future<Output = Result<Parsed>> + Send>>>);

impl Assembly {
    /// Works for a few milliseconds. The step that ends the work gives the table, and any later one is refused.
    pub fn step(&mut self) -> Result<Option<Parsed>> {
        let Some(work) = &mut self.0 else {
            return crate::refusal::refuse("The table has been given already. Read the file again.");
        };
        advance(work.as_mut()).inspect(|_| self.0 = None).transpose()
    }
}
