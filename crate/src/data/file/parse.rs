//! Reading what is already in memory: a whole file, or the first rows that a survey kept.

use super::layout::{Description, Layout};
use super::options::ParseOptions;
use super::reader::{Builder, Parsed, Reader};
use super::survey::{Survey, Surveyor};
use super::unpacker::check_file_size;
use crate::Result;

/// Reads a file. Whatever is ambiguous is refused, with a message that names the choice to make.
pub fn parse(file: &[u8], options: &ParseOptions) -> Result<Parsed> {
    options.check()?;
    check_file_size(file.len() as u64, file, file)?;
    let mut surveyor = Surveyor::default();
    surveyor.push(file)?;
    let survey = surveyor.finish()?;
    if survey.is_whole() {
        return survey.preview(options);
    }
    let mut reader = Reader::new(&survey, options)?;
    reader.push(file)?;
    reader.finish()
}

impl Survey {
    /// How the file would be read.
    pub fn describe(&self, options: &ParseOptions) -> Result<Description> {
        Ok(Layout::new(self, options)?.describe(self, options))
    }

    /// Reads the first rows of the file.
    pub fn preview(&self, options: &ParseOptions) -> Result<Parsed> {
        let mut builder = Builder::new(self, options, self.head.len())?;
        self.head.iter().try_for_each(|row| builder.add(row))?;
        builder.finish()
    }
}
