//! Where a file's table begins, what its columns are called, and how each is read.

mod advice;
mod baskets;
mod coding;
mod header;
mod identifiers;
mod judge;
mod names;
mod plan;
mod summary;

pub use advice::Advice;
pub(super) use baskets::may_be as may_be_baskets;
pub(super) use coding::Coding;
pub(super) use header::{make_distinct, numbered};
pub use plan::Holds;
pub(super) use plan::Layout;
pub use summary::{ColumnDescription, Summary};
