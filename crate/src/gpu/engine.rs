//! Choosing between the GPU and the CPU, batch by batch.

use super::checked::{Gpu, SHADERS};
use super::timings::Timings;
use super::work::{Done, Work, Workload};
use crate::hamming::{self, Hamming, Tally, TallyTask};
use crate::hfm::task::{Outcome, Task};
use crate::hfm::{Backend, Hfm, Likelihood, State, Step};
use crate::{Dataset, Result};
use serde::Serialize;
use web_time::Instant;

/// Under this many additions one core needs only milliseconds. Small runs then never open a
/// device, and replay exactly.
const SMALL_BATCH: f64 = (1 << 25) as f64;

/// Why the latest batch ran where it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Reason {
    NoBatchYet,
    Chosen,
    LargeBatch,
    SmallBatch,
    NoShader,
    NoAdapter,
    SoftwareAdapter,
    SelfCheckFailed,
    DeviceLost,
}

/// Where the latest batch ran, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// `Cpu` or `Gpu`.
    pub backend: Backend,
    /// Why.
    pub reason: Reason,
    /// The same, as a sentence.
    pub message: String,
    /// How many batches a GPU has computed. An HFM's run replays exactly only if there are none.
    pub gpu_batches: u32,
}

pub(super) fn explain(reason: Reason) -> &'static str {
    match reason {
        Reason::NoBatchYet => "no heavy batch has come up yet",
        Reason::Chosen => "the backend setting asks for it",
        Reason::LargeBatch => "the batches are large, and the CPU has not been timed as quicker",
        Reason::SmallBatch => "the batches are too small to gain from a GPU",
        Reason::NoShader => "the batches are beyond the shaders' limits",
        Reason::NoAdapter => "WebGPU is not available here",
        Reason::SoftwareAdapter => "the only GPU adapter is a software one",
        Reason::SelfCheckFailed => "the GPU gave wrong results on a check",
        Reason::DeviceLost => "the GPU device was lost",
    }
}

/// Runs a model's batches where its `backend` setting says, and on the CPU when that fails.
pub struct Engine {
    /// `None` until a batch first calls for a device. A failure is final.
    gpu: Option<std::result::Result<Gpu, Reason>>,
    timings: Timings,
    latest: (Backend, Reason),
    /// The kind and size of the batch that `latest` tells of. Much lighter ones do not replace it.
    heaviest: (Workload, f64),
    gpu_batches: u32,
}

impl Default for Engine {
    fn default() -> Self {
        let (latest, heaviest) = ((Backend::Cpu, Reason::NoBatchYet), (Workload::Exact, 0.0));
        Self { gpu: None, timings: Timings::default(), latest, heaviest, gpu_batches: 0 }
    }
}

impl Engine {
    /// As [`Hfm::step`].
    pub async fn step(&mut self, model: &mut Hfm) -> Step {
        let outcomes = self.carry_out(&model.pending_tasks(), model.settings().backend).await;
        model.step_with(outcomes)
    }

    /// As [`Hfm::infer`].
    pub async fn infer(&mut self, model: &Hfm, data: &Dataset) -> Result<Vec<State>> {
        let task = Task::best(model.batch(data, false)?, model.settings());
        Ok(self
            .carry_out(&[task], model.settings().backend)
            .await
            .pop()
            .map(Outcome::into_states)
            .unwrap_or_default())
    }

    /// As [`Hfm::likelihood`].
    pub async fn likelihood(&mut self, model: &Hfm, data: &Dataset) -> Result<Likelihood> {
        let (batch, settings) = (model.batch(data, true)?, model.settings());
        match self.carry_out(&[Task::best(batch, settings)], settings.backend).await.pop() {
            Some(Outcome::Scores(scores)) => Ok(Likelihood::from_scores(&scores, batch.is_exact(settings))),
            _ => model.likelihood(data),
        }
    }

    /// As [`Hamming::step`]. The likelihood is counted in whole numbers, so the run is the same on either side.
    pub async fn step_hamming(&mut self, machine: &mut Hamming) -> hamming::Step {
        machine.step_quietly();
        if let Some(task) = machine.pending_tally() {
            machine.take_tally(self.tally(&task).await);
        }
        machine.status()
    }

    /// The middle of [`Self::step_hamming`], for a caller that cannot lend its machine meanwhile.
    pub async fn tally(&mut self, task: &TallyTask) -> Tally {
        match self.run(Work::Hamming(task), task.backend()).await {
            Done::Hamming(tally) => tally,
            Done::Hfm(_) => task.run(),
        }
    }

    async fn carry_out(&mut self, tasks: &[Task<'_>], backend: Backend) -> Vec<Outcome> {
        if tasks.is_empty() {
            return Vec::new();
        }
        let Done::Hfm(outcomes) = self.run(Work::Hfm(tasks), backend).await else { return Vec::new() };
        outcomes
    }

    async fn run(&mut self, work: Work<'_>, backend: Backend) -> Done {
        let (workload, size) = (work.workload(), work.size());
        let mut start = Instant::now();
        let on_gpu = self.run_on_gpu(work, backend).await;
        let (side, reason) = match on_gpu {
            Ok(_) => {
                (Backend::Gpu, if backend == Backend::Gpu { Reason::Chosen } else { Reason::LargeBatch })
            }
            Err(reason) => (Backend::Cpu, reason),
        };
        let done = on_gpu.unwrap_or_else(|_| {
            start = Instant::now();
            work.run()
        });
        if size >= SMALL_BATCH {
            self.timings.note(workload, side, size, start.elapsed().as_secs_f64());
        }
        self.gpu_batches += u32::from(side == Backend::Gpu);
        if workload == self.heaviest.0
            || size > self.heaviest.1
            || backend != Backend::Auto
            || matches!(self.gpu, Some(Err(_)))
        {
            (self.latest, self.heaviest) = ((side, reason), (workload, size));
        }
        done
    }

    async fn run_on_gpu(&mut self, work: Work<'_>, backend: Backend) -> std::result::Result<Done, Reason> {
        let featureless = matches!(work, Work::Hfm([task, ..]) if task.batch.parameters.features() == 0);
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
        let why = explain(reason);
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
    use crate::hfm::HfmSettings;
    use pollster::block_on;

    #[test]
    fn a_fit_survives_the_loss_of_its_device() {
        let data =
            generate(&SyntheticSettings { pattern: Pattern::FourFeatures, rows: 600, seed: 1 }).unwrap().data;
        let settings = HfmSettings { features: 3, backend: Backend::Gpu, ..Default::default() };
        let (mut model, mut engine) = (Hfm::new(&data, settings).unwrap(), Engine::default());
        let on_cpu = model.clone().fit();
        while block_on(engine.step(&mut model)).features < 2 {}
        assert_eq!(engine.status().backend, Backend::Gpu);

        engine.gpu.as_ref().unwrap().as_ref().unwrap().device.device.destroy();
        while !block_on(engine.step(&mut model)).done {}
        assert_eq!((engine.status().backend, engine.status().reason), (Backend::Cpu, Reason::DeviceLost));
        assert!((model.status().joint - on_cpu.joint).abs() < 0.01);
    }
}
