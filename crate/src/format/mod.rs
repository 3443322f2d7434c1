//! Saving a model between any two steps, and loading it to carry on bit for bit.
//!
//! | File | Holds |
//! | --- | --- |
//! | `schema/` | What a file holds, in types of its own |
//! | `stored.rs` | The conversion between those types and a model's |
//! | `upgrade.rs` | The translation of files in earlier formats |
//! | `file.rs` | The bytes round them: the magic number, the version, the header and the checksum |

mod file;
pub(crate) mod schema;
pub(crate) mod stored;
mod upgrade;

pub use file::{ModelName, SavedDescription, describe_saved, with_note};
pub(crate) use file::{read, write};
pub(crate) use stored::{Stored, damaged, require, stored};

/// A saved count of steps or rounds must be below this, so that counting on cannot overflow.
pub(crate) const MAX_STEPS: u32 = 1 << 31;
