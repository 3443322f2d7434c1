//! Data sets: tables of cells in [0, 1], some of which may be missing.

mod checksum;
mod copies;
mod corruption;
mod dataset;
mod generated;
mod header;
mod labels;
mod matching;
mod sampling;
mod scoring;
pub mod synthetic;
mod variables;

pub(crate) use dataset::Cells;
pub use dataset::{Dataset, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, check_shape};
pub use generated::Generated;
pub(crate) use header::normalise;
pub use header::{Header, Items, Question, Scale};
pub(crate) use labels::Labels;
pub(crate) use scoring::{MIN_PROBABILITY, log_score_of_variable};
