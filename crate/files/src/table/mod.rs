//! Making a table from a file's rows, once their layout is known.

mod assembly;
mod builder;
mod cells;
mod indicators;
mod names;
mod network;
mod parsed;
mod part;
mod strays;

pub(crate) use builder::Builder;
pub use parsed::{Annotations, Parsed};
