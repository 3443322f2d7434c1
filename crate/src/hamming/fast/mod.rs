//! The conditionals and the likelihood on packed bits. They give the textbook's numbers.
//!
//! | File | Holds |
//! | --- | --- |
//! | `conditionals.rs` | The conditionals, by the kernel that suits the kind |
//! | `cover.rs` | The minimal kind's kernel, which counts the cells that one bit decides |
//! | `weighted.rs` | The same with noise rates for each column, which adds up those cells' votes |
//! | `sums.rs` | The signed and sparse kinds' kernels, which share work among rows with equal latents |
//! | `tally.rs` | The likelihood as a function of λ, or of the noise rates |
//! | `fixed_point.rs` | The fixed-point equations |

mod by_field;
mod conditionals;
mod cover;
pub mod fixed_point;
mod sums;
mod tally;
mod weighted;

pub use by_field::ByField;
pub(super) use conditionals::with_kernel;
pub use conditionals::{EntryLikelihood, LatentLikelihood};
pub use tally::Tally;
