//! Reading and writing files: delimited text, IDX and NumPy arrays, each also gzipped.
//!
//! A file is read in two passes, so that none of its text need be held. A [`Surveyor`] finds what
//! its columns hold, and a [`Reader`] then turns the chosen ones into cells. Both take the bytes in
//! pieces of any size. [`parse`] does it all for a file in memory.

mod array;
mod column;
mod dialect;
mod export;
mod layout;
mod network;
mod options;
mod parse;
mod reader;
mod row;
mod splitter;
mod survey;
mod unpacker;

pub use export::{Table, to_npy};
pub use layout::{ColumnDescription, Description, Holds};
pub use options::{Arrangement, ParseOptions};
pub use parse::parse;
pub use reader::{Annotations, Parsed, Reader};
pub use survey::{Survey, Surveyor};
pub use unpacker::{MAX_FILE_BYTES, check_file_size};
