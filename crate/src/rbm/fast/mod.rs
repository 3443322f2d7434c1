//! The RBM's arithmetic on vectors. `properties.rs` tests it against the equations.

mod gibbs;
mod likelihood;
mod network;

pub use gibbs::Gibbs;
pub use network::{Network, Particles, Visible, draw_visible};
