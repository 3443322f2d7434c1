//! Finding out that memory has run short before an allocation does, since that would abort and leave a model borrowed.

use crate::error::{CoreErrorCode, Failure, Outcome};
use std::ops::Range;
use wasm_bindgen::prelude::*;

/// Room for the small things that any call makes.
const HEADROOM: f64 = (1 << 25) as f64;
/// A trial makes the memory grow for good, and the sizes tried are generous. So none is made while
/// everything fits in what even a phone grants.
const TRUSTED_BYTES: f64 = (1 << 28) as f64;
/// A longer array could not double as it grows, since no allocation may pass 2 GiB.
const MAX_VALUES: usize = 1 << 28;
/// So few rows of any width fit in the headroom.
const FEW_ROWS: usize = 64;

#[cfg(target_arch = "wasm32")]
fn bytes_in_use() -> f64 {
    core::arch::wasm32::memory_size(0) as f64 * 65536.0
}

#[cfg(not(target_arch = "wasm32"))]
fn bytes_in_use() -> f64 {
    0.0
}

/// Refuses unless blocks of these sizes can all be had at once.
fn reserve_blocks(sizes: [f64; 2]) -> Outcome<()> {
    if bytes_in_use() + sizes[0] + sizes[1] < TRUSTED_BYTES {
        return Ok(());
    }
    let mut blocks = [Vec::<u8>::new(), Vec::new()];
    let granted =
        blocks.iter_mut().zip(sizes).all(|(block, size)| block.try_reserve_exact(size as usize).is_ok());
    // An allocation that is never used may be optimised away.
    std::hint::black_box(&blocks);
    let remedy = "Call free() on the models and data sets that you have finished with, or use fewer rows.";
    granted.then_some(()).ok_or_else(|| {
        Failure::new(CoreErrorCode::OutOfMemory, format!("There is not enough memory. {remedy}"))
    })
}

#[wasm_bindgen]
pub fn reserve(bytes: f64) -> Outcome<()> {
    reserve_blocks([bytes, HEADROOM])
}

/// Makes sure of room for an array of 32-bit floats, and for the half-sized one that it may grow out of.
pub fn reserve_values(rows: usize, width: usize) -> Outcome<()> {
    let count = rows.saturating_mul(width);
    if count > MAX_VALUES {
        return Err(Failure::new(
            CoreErrorCode::OutOfMemory,
            format!(
                "{rows} rows of {width} numbers are too many for one array. Ask for at most {} rows at a time.",
                MAX_VALUES / width
            ),
        ));
    }
    let bytes = 4.0 * count.next_power_of_two() as f64;
    reserve_blocks([bytes, bytes / 2.0 + HEADROOM])
}

/// Reads some rows, once the first has shown how much room they will need.
pub fn read_rows(
    rows: Range<usize>,
    total: usize,
    read: impl Fn(Range<usize>) -> hidden_bits::Result<Vec<f32>>,
) -> Outcome<Vec<f32>> {
    // A range past the end gets the model's own refusal.
    if rows.len() > FEW_ROWS && rows.end <= total {
        reserve_values(rows.len(), read(0..1)?.len())?;
    }
    Ok(read(rows)?)
}

/// Makes sure of room for the hidden bits of some new rows.
pub fn reserve_latents(model: &impl hidden_bits::Model, rows: usize) -> Outcome<()> {
    reserve_values(rows, model.latents(0..1)?.len())
}
