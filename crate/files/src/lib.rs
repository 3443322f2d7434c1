//! Reading files as data sets of Hidden Bits, and writing them: delimited text, ARFF, Matrix Market, IDX and NumPy arrays, each also gzipped.
//!
//! A file is read in two passes, so that none of its text need be held. A [`Surveyor`] finds what
//! its columns hold, and a [`Reader`] then turns the chosen ones into cells. Both take the bytes in
//! pieces of any size. [`parse`] does it all for a file in memory.
//!
//! A few bytes can stand for much work. So that a caller can pause, each pass also works in steps of about equal cost.
//!
//! `format` turns bytes into rows, `layout` judges from a survey what the rows mean, and `table` makes the cells.

mod column;
mod export;
mod format;
mod layout;
mod options;
mod pace;
mod reader;
mod refusal;
mod room;
mod row;
mod survey;
mod table;
mod words;

pub use export::{Table, to_npy};
pub use format::{MAX_FILE_BYTES, check_file_size};
pub use layout::{ColumnDescription, Doubt, FileDescription, Holds};
pub use options::{Arrangement, Marks, MissingCodes, ParseOptions};
pub use reader::{Assembly, Reader, parse};
pub use refusal::{Advice, Refusal, Result};
pub use survey::{Survey, Surveyor};
pub use table::{Annotations, Parsed};
