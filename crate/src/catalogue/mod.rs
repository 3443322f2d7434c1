//! The list of models. It is the one place that names them all.

mod any_model;
mod families;
mod load;

pub use any_model::AnyModel;
pub use load::{Loaded, load};
