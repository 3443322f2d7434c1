//! Asking for memory in ways that can be refused, since an ordinary allocation that fails aborts the program.

use crate::{Refusal, Result};

/// Room for all the small things that one step makes.
const HEADROOM: usize = 1 << 25;
/// A block below this size is one of those.
const SMALL: usize = 1 << 16;

/// Refuses unless so many bytes can be had, and the headroom besides.
pub fn check(bytes: usize) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes.saturating_add(HEADROOM)).map_err(|_| Refusal::out_of_memory())?;
    // An allocation that is never used may be optimised away.
    std::hint::black_box(&trial);
    Ok(())
}

/// Makes room for more items.
#[inline]
pub fn grow<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    if list.capacity() - list.len() >= more {
        return Ok(());
    }
    list.try_reserve(more).map_err(|_| Refusal::out_of_memory())?;
    if list.capacity() * size_of::<T>() < SMALL { Ok(()) } else { check(0) }
}

pub fn list_for<T>(count: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    grow(&mut list, count)?;
    Ok(list)
}

#[inline]
pub fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    grow(list, 1)?;
    list.push(item);
    Ok(())
}
