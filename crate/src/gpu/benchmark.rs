//! Timing each kind of batch on the CPU and on the GPU of this machine.

use super::checked::{AGREEMENT, Gpu, SHADERS};
use super::status::Reason;
use super::test_batch::TestBatch;
use super::work::Workload;
use crate::Result;
use serde::Serialize;
use web_time::Instant;

/// Each side repeats its batch until it has taken this long, or this many turns. The quickest counts.
const ENOUGH_SECONDS: f64 = 0.5;
const MAX_TURNS: usize = 5;
/// A software adapter is not timed. Its results are only checked, on one row in this many.
const SOFTWARE_SHARE: usize = 200;

/// One kind of batch, on both sides.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Measurement {
    /// Which kind.
    pub workload: Workload,
    /// Its rows, columns and features.
    pub shape: [usize; 3],
    /// On one core.
    pub cpu_seconds: f64,
    /// With the data already on the device. A software adapter gives no figure.
    pub gpu_seconds: Option<f64>,
    /// How far the two results lie apart, in nats per row.
    pub difference: Option<f64>,
    /// Whether that is within rounding.
    pub agrees: Option<bool>,
    /// The device, or why there is no figure for one.
    pub note: String,
}

/// Holds a device from one measurement to the next.
#[derive(Default)]
pub struct Benchmark(Option<std::result::Result<Gpu, Reason>>);

fn shape(workload: Workload) -> [usize; 3] {
    match workload {
        Workload::Exact => [60_000, 144, 16],
        Workload::Missing => [10_000, 144, 12],
        Workload::Search => [20_000, 144, 31],
        Workload::Climb | Workload::Newton => [60_000, 144, 31],
        Workload::Epoch | Workload::Assignment => [10_000, 784, 100],
        Workload::Hamming => [60_000, 784, 30],
    }
}

async fn quickest<T>(min_turns: usize, mut work: impl AsyncFnMut() -> T) -> (f64, T) {
    let (begun, mut best) = (Instant::now(), f64::INFINITY);
    let mut turns = 0;
    loop {
        let start = Instant::now();
        let result = work().await;
        (best, turns) = (best.min(start.elapsed().as_secs_f64()), turns + 1);
        if turns >= MAX_TURNS || (turns >= min_turns && begun.elapsed().as_secs_f64() > ENOUGH_SECONDS) {
            return (best, result);
        }
    }
}

impl Benchmark {
    /// Takes a few seconds.
    pub async fn measure(&mut self, workload: Workload) -> Result<Measurement> {
        let opened = match self.0.take() {
            Some(opened) => opened,
            None => Gpu::open(true, SHADERS).await,
        };
        let shape @ [rows, columns, features] = shape(workload);
        let batch = TestBatch::new(workload, rows, columns, features)?;
        let (cpu_seconds, on_cpu) = quickest(2, async || batch.work(false).run_on_cpu()).await;
        let (gpu_seconds, outcome, note) = match self.0.insert(opened) {
            Err(reason) => (None, Err(*reason), String::new()),
            Ok(gpu) if gpu.device.software => {
                let small = TestBatch::new(workload, rows / SOFTWARE_SHARE, columns, features)?;
                let work = small.work(false);
                (
                    None,
                    gpu.run(work).await.map(|done| work.difference(done, work.run_on_cpu())),
                    Reason::SoftwareAdapter.in_words().into(),
                )
            }
            Ok(gpu) => {
                let work = batch.work(false);
                let (seconds, done) = quickest(2, async || gpu.run(work).await).await;
                (
                    done.is_ok().then_some(seconds),
                    done.map(|done| work.difference(done, on_cpu)),
                    gpu.device.name.clone(),
                )
            }
        };
        let note = outcome.map_or_else(|reason| reason.in_words().into(), |_| note);
        let difference = outcome.ok();
        Ok(Measurement {
            workload,
            shape,
            cpu_seconds,
            gpu_seconds,
            difference,
            agrees: difference.map(|gap| gap < AGREEMENT),
            note,
        })
    }
}
