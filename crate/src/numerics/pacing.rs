//! Pauses in long work, so that no step has to freeze its caller.
//!
//! Long work is `async`, and says how much it has done by [`spend`]. Every few milliseconds that
//! returns `Pending` once. Whoever polls the work can then let other things run, or drop it. A pause
//! never changes a result.

use std::cell::Cell;
use std::future::poll_fn;
use std::ops::Range;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

/// The work between two pauses, counted in simple operations on numbers or vectors.
const SLICE: usize = 1 << 23;
/// A step of less work than this is over before anyone could wish to stop it.
pub const LONG_STEP: f64 = (16 * SLICE) as f64;

thread_local! {
    static SPENT: Cell<usize> = const { Cell::new(0) };
}

/// Counts some work as done, and pauses if enough has been since the last pause.
pub async fn spend(work: usize) {
    let spent = SPENT.get().saturating_add(work);
    let mut is_due = spent >= SLICE;
    SPENT.set(if is_due { 0 } else { spent });
    poll_fn(|context| {
        if !std::mem::take(&mut is_due) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await
}

/// Calls `work` on consecutive slices of some items, with pauses between them.
pub async fn in_slices(items: Range<usize>, work_each: usize, mut work: impl FnMut(Range<usize>)) {
    let size = SLICE.div_ceil(work_each.max(1));
    for first in items.clone().step_by(size) {
        let slice = first..items.end.min(first + size);
        work(slice.clone());
        spend(slice.len() * work_each).await;
    }
}

/// The same, for work that takes one item at a time.
pub async fn for_each(items: Range<usize>, work_each: usize, mut work: impl FnMut(usize)) {
    in_slices(items, work_each, |slice| slice.for_each(&mut work)).await
}

/// Runs some work to its end, straight through its pauses. It must wait for nothing else.
pub fn without_pauses<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_work_pauses_once_a_slice_and_misses_no_item() {
        let (mut seen, mut pauses) = (Vec::new(), 0);
        {
            let mut work = pin!(for_each(5..105, SLICE / 8, |item| seen.push(item)));
            while work.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {
                pauses += 1;
            }
        }
        assert_eq!((seen, pauses), ((5..105).collect(), 12));
    }
}
