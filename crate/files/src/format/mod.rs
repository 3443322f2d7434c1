//! From a file's bytes to its rows, whatever its format.

mod arff;
mod array;
mod decoding;
mod dialect;
mod limits;
mod lines;
mod matrix_market;
mod plain;
mod splitter;
mod unpacker;

pub(crate) use array::NPY_MAGIC;
pub(crate) use limits::check_file_shape;
pub use limits::{MAX_FILE_BYTES, check_file_size};
pub(crate) use plain::Format;
pub(crate) use unpacker::Unpacker;
