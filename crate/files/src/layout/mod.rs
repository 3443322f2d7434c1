//! Where a file's table begins, what its columns are called, and how each is read.

mod advise;
mod baskets;
mod coding;
mod description;
mod doubts;
mod header;
mod identifiers;
mod individuals;
mod judge;
mod names;
mod plan;

pub(crate) use baskets::may_be as may_be_baskets;
pub(crate) use coding::Coding;
pub use description::{ColumnDescription, FileDescription};
pub use doubts::Doubt;
pub(crate) use header::{make_distinct, numbered};
pub use plan::Holds;
pub(crate) use plan::Layout;
