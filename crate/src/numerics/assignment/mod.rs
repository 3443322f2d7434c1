//! The linear assignment problem: give each row a column of its own, at the least total cost.

mod auction;
mod costs;
mod shortest_paths;
mod solve;

pub use costs::Costs;
pub use solve::solve;
