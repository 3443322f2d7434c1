//! The full conditionals that a sweep is written on.
//!
//! They have two implementations: `textbook.rs` follows the equations, and `fast/` gives the same
//! numbers from packed bits. `properties.rs` tests the second against the first.

use super::codes::{Codes, Column};
use super::visible::{Lines, Visible};

/// What the likelihood says about one variable, given all the others. Each method sets up for one
/// scan, and returns a function that is then asked about one variable after another.
pub trait Conditionals {
    /// For fixed codes: `log_odds(n, z, l)` is the log-likelihood ratio of bit l, when row n's bits are z.
    fn of_latents(codes: &Codes, lambda: f64, by_row: &Lines) -> impl FnMut(usize, u64, usize) -> f64;

    /// For fixed latents: `log_weights(d, entries, l)` weighs the values −1, 0 and +1 for code l in
    /// column d, when that column's entries are as given. A value that the kind lacks is not read.
    fn of_entries<'a>(
        codes: &Codes,
        lambda: f64,
        latents: &[u64],
        visible: &'a Visible,
    ) -> impl FnMut(usize, Column, usize) -> [f64; 3] + use<'a, Self>;
}
