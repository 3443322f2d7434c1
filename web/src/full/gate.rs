//! Letting JavaScript in at the pauses of long work, and helpers that JavaScript provides.

use crate::error::{Failure, Outcome};
use hidden_bits::hfm;
use js_sys::{Function, Promise, Uint8Array};
use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::ready;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Runs some work, and calls `gate` after each of its pauses. If that gives a promise, the work waits
/// for it, and is dropped if it is rejected.
pub async fn through<T>(gate: &Function, work: impl Future<Output = T>) -> Outcome<T> {
    let (mut work, mut wait, mut has_paused) = (pin!(work), None, false);
    poll_fn(|context| {
        if std::mem::replace(&mut has_paused, true) && wait.is_none() {
            let answer = gate.call0(&JsValue::UNDEFINED).ok();
            wait = answer.and_then(|answer| answer.dyn_into::<Promise>().ok()).map(JsFuture::from);
        }
        if let Some(waiting) = &mut wait {
            ready!(Pin::new(waiting).poll(context))
                .map_err(|_| Failure::argument("The work was given up."))?;
            wait = None;
        }
        work.as_mut().poll(context).map(Ok)
    })
    .await
}

/// Changes a copy, which then takes the original's place. So no borrow is held across an `await`, readers
/// see the state before the change, and work that is dropped leaves no trace. The wrapper runs one
/// such job at a time.
pub async fn on_a_copy<M: Clone>(
    model: &RefCell<M>,
    gate: &Function,
    change: impl AsyncFnOnce(M) -> M,
) -> Outcome<()> {
    let copy = model.borrow().clone();
    model.replace(through(gate, change(copy)).await?);
    Ok(())
}

/// A function from a job's bytes to a promise of the reply's.
pub struct Helper(pub Function);

impl hfm::Helper for Helper {
    fn ask(&self, job: Vec<u8>) -> impl Future<Output = Option<Vec<u8>>> {
        let asked = self.0.call1(&JsValue::UNDEFINED, &Uint8Array::from(&job[..]));
        let reply = asked.ok().map(|reply| JsFuture::from(Promise::resolve(&reply)));
        async { Some(reply?.await.ok()?.dyn_into::<Uint8Array>().ok()?.to_vec()) }
    }
}

#[wasm_bindgen]
pub fn help(job: &[u8]) -> Outcome<Vec<u8>> {
    Ok(hfm::help(job)?)
}
