//! Choosing between the GPU and the CPU, batch by batch.

use super::checked::{Gpu, SHADERS};
use super::status::{Reason, Status};
use super::task::Outcome;
use super::timings::Timings;
use super::work::{Work, Workload};
use crate::model::Backend;
use web_time::Instant;

/// Under this many additions one core needs only milliseconds. Small runs then never open a
/// device, and replay exactly.
const SMALL_BATCH: f64 = (1 << 25) as f64;

/// Runs a model's batches where its `backend` setting says, and on the CPU when that fails.
pub struct Engine {
    /// `None` until a batch first calls for a device. A failure is final.
    gpu: Option<Result<Gpu, Reason>>,
    has_opened: bool,
    timings: Timings,
    latest: (Backend, Reason),
    /// The kind and size of the batch that `latest` describes. A smaller batch of another kind does not
    /// replace it, so that the status does not flicker between the E-step's side and the M-step's.
    heaviest: (Workload, f64),
    gpu_batches: u32,
}

impl Default for Engine {
    fn default() -> Self {
        let (latest, heaviest) = ((Backend::Cpu, Reason::NoBatchYet), (Workload::Exact, 0.0));
        Self { gpu: None, has_opened: false, timings: Timings::default(), latest, heaviest, gpu_batches: 0 }
    }
}

impl Engine {
    /// Carries out a batch. `read` takes the result from what the GPU gives, and `on_cpu` is run only
    /// if the GPU is not used.
    pub(super) async fn run<T>(
        &mut self,
        work: Work<'_>,
        read: impl AsyncFnOnce(Outcome) -> Option<T>,
        on_cpu: impl Future<Output = T>,
    ) -> T {
        let (workload, size, backend) = (work.workload(), work.size(), work.backend());
        let mut start = Instant::now();
        let on_gpu = match self.run_on_gpu(work, backend).await {
            Ok(outcome) => read(outcome).await.ok_or(Reason::SelfCheckFailed),
            Err(reason) => Err(reason),
        };
        let (side, reason) = match on_gpu {
            Ok(_) => {
                (Backend::Gpu, if backend == Backend::Gpu { Reason::Chosen } else { Reason::LargeBatch })
            }
            Err(reason) => (Backend::Cpu, reason),
        };
        let result = match on_gpu {
            Ok(result) => result,
            Err(_) => {
                start = Instant::now();
                on_cpu.await
            }
        };
        if size >= SMALL_BATCH {
            self.timings.record(workload, side, size, start.elapsed().as_secs_f64());
        }
        self.gpu_batches += u32::from(side == Backend::Gpu);
        if workload == self.heaviest.0
            || size > self.heaviest.1
            || backend != Backend::Auto
            || matches!(self.gpu, Some(Err(_)))
        {
            (self.latest, self.heaviest) = ((side, reason), (workload, size));
        }
        result
    }

    async fn run_on_gpu(&mut self, work: Work<'_>, backend: Backend) -> Result<Outcome, Reason> {
        let featureless = matches!(work, Work::Hfm(task) if task.now.batch.parameters.features() == 0);
        match (backend, &self.gpu) {
            (Backend::Cpu, _) => return Err(Reason::Chosen),
            (_, Some(Err(failure))) if (backend, *failure) != (Backend::Gpu, Reason::SoftwareAdapter) => {
                return Err(*failure);
            }
            _ if featureless || (backend == Backend::Auto && work.size() < SMALL_BATCH) => {
                return Err(Reason::SmallBatch);
            }
            _ if !work.has_shader() => return Err(Reason::NoShader),
            (Backend::Auto, Some(Ok(gpu))) if gpu.device.software => return Err(Reason::SoftwareAdapter),
            (Backend::Auto, _) if self.timings.choose(work.workload(), work.size()) == Backend::Cpu => {
                return Err(Reason::SmallBatch);
            }
            _ => {}
        }
        let opened = match self.gpu.take() {
            Some(Ok(gpu)) => Ok(gpu),
            _ => Gpu::open(backend == Backend::Gpu, SHADERS).await,
        };
        self.has_opened |= opened.is_ok();
        let outcome = self.gpu.insert(opened).as_mut().map_err(|reason| *reason)?.run(work).await;
        outcome.inspect_err(|&reason| self.gpu = Some(Err(reason)))
    }

    /// Where the latest batch ran, and why.
    pub fn status(&self) -> Status {
        let (backend, reason) = self.latest;
        let place = match &self.gpu {
            Some(Ok(Gpu { device, .. })) if backend == Backend::Gpu => {
                match (device.software, device.name.as_str()) {
                    (true, _) => "a software GPU".into(),
                    (false, "") => "the GPU".into(),
                    (false, name) => format!("the GPU ({name})"),
                }
            }
            _ if crate::SIMD => "the CPU with SIMD".into(),
            _ => "the CPU".to_owned(),
        };
        let why = match reason {
            Reason::DeviceLost if !self.has_opened => "the GPU refused to open a device",
            _ => reason.in_words(),
        };
        Status {
            backend,
            reason,
            message: format!("Running on {place}, because {why}."),
            gpu_batches: self.gpu_batches,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::synthetic::{Pattern, SyntheticSettings, generate};
    use crate::hfm::{Hfm, HfmSettings, NO_HELPERS};
    use pollster::block_on;

    #[test]
    fn a_fit_survives_the_loss_of_its_device() {
        let data =
            generate(&SyntheticSettings { pattern: Pattern::FourFeatures, rows: 600, seed: 1 }).unwrap().data;
        let settings = HfmSettings { features: 3, backend: Backend::Gpu, ..Default::default() };
        let (mut model, mut engine) = (Hfm::new(&data, settings).unwrap(), Engine::default());
        let on_cpu = model.clone().fit();
        while block_on(engine.step(&mut model, NO_HELPERS)).features < 2 {}
        assert_eq!(engine.status().backend, Backend::Gpu);

        engine.gpu.as_ref().unwrap().as_ref().unwrap().device.device.destroy();
        while !block_on(engine.step(&mut model, NO_HELPERS)).done {}
        assert_eq!((engine.status().backend, engine.status().reason), (Backend::Cpu, Reason::DeviceLost));
        assert!((model.status().joint - on_cpu.joint).abs() < 0.01);
    }
}
