//! Doing long work in steps of about equal cost.

use std::task::{Context, Poll, Waker};

/// A step takes about this many bytes of text, or makes about this many cells of a file's rows.
pub const STEP: usize = 1 << 16;
/// Moving a finished cell is so much cheaper that a step moves this many.
const MOVES: usize = 16 * STEP;

/// Counts the cells that have been moved, and pauses when they make a step.
#[derive(Default)]
pub struct Pace(usize);

impl Pace {
    pub async fn moved(&mut self, cells: usize) {
        self.0 += cells;
        if self.0 >= MOVES {
            self.pause().await;
        }
    }

    /// Counts a piece of text, which costs as much as many cells.
    pub async fn moved_text(&mut self) {
        self.moved(MOVES / STEP).await;
    }

    pub async fn pause(&mut self) {
        self.0 = 0;
        let mut has_paused = false;
        let once = |_: &mut Context| match std::mem::replace(&mut has_paused, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        };
        std::future::poll_fn(once).await;
    }
}

/// Takes some work as far as its next pause. It gives the result if the work has ended.
pub fn advance<T>(work: std::pin::Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

pub fn without_pauses<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        if let Some(result) = advance(work.as_mut()) {
            return result;
        }
    }
}
