//! The list of models. It is the one place that names them all.

mod any_model;
mod families;

pub use any_model::{AnyModel, AnyStep};
