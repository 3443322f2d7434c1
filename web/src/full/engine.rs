use super::gate::on_a_copy;
use crate::convert::typed;
use crate::error::Outcome;
use crate::hamming::Hamming;
use hidden_bits::{gpu, hamming};
use js_sys::Function;
use std::cell::RefCell;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// Counts a Hamming Machine's likelihood. The wrapper asks for one count at a time.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine(RefCell<gpu::Engine>);

#[wasm_bindgen]
pub struct TallyTask(hamming::TallyTask);

#[wasm_bindgen]
pub struct Tally(hamming::Tally);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        Self::default()
    }

    pub async fn tally(&self, task: TallyTask) -> Tally {
        let mut engine = self.0.take();
        let tally = engine.tally(&task.0).await;
        self.0.replace(engine);
        Tally(tally)
    }

    /// A whole step of a machine whose steps are long, with its count.
    #[wasm_bindgen(js_name = stepWithPauses)]
    pub async fn step_with_pauses(&self, machine: &Hamming, gate: &Function) -> Outcome<()> {
        let mut engine = self.0.take();
        let step = async |machine: hamming::Hamming| {
            let machine = machine.stepped().await;
            if let Some(task) = machine.pending_tally() {
                machine.take_tally(engine.tally(&task).await);
            }
            machine
        };
        let outcome = on_a_copy(&machine.model, gate, step).await;
        self.0.replace(engine);
        outcome
    }

    pub fn backend(&self) -> Outcome<Ts<gpu::Status>> {
        typed(&self.0.borrow().status())
    }
}

#[wasm_bindgen]
impl Hamming {
    /// Steps without the report. Gives the count that the report needs, if that is not yet known.
    #[wasm_bindgen(js_name = stepQuietly)]
    pub fn step_quietly(&mut self) -> Option<TallyTask> {
        self.model.get_mut().step_quietly();
        self.model.get_mut().pending_tally().map(TallyTask)
    }

    #[wasm_bindgen(js_name = sweepWithPauses)]
    pub async fn sweep_with_pauses(&self, gate: &Function) -> Outcome<()> {
        on_a_copy(&self.model, gate, hamming::Hamming::swept).await
    }

    #[wasm_bindgen(js_name = takeTally)]
    pub fn take_tally(&self, tally: Tally) {
        self.model.borrow().take_tally(tally.0);
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Benchmark(RefCell<gpu::Benchmark>);

#[wasm_bindgen]
impl Benchmark {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Benchmark {
        Self::default()
    }

    /// Gives nothing past the last kind of batch.
    pub async fn measure(&self, index: usize) -> Outcome<Option<Ts<gpu::Measurement>>> {
        let Some(&workload) = gpu::Workload::ALL.get(index) else { return Ok(None) };
        let mut benchmark = self.0.take();
        let measurement = benchmark.measure(workload).await;
        self.0.replace(benchmark);
        typed(&measurement?).map(Some)
    }
}
