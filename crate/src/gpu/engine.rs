//! Choosing between the GPU and the CPU, batch by batch.

use super::exact::{Gpu, MAX_COLUMNS};
use crate::hfm::batch::{Batch, RowScore};
use crate::hfm::{Backend, Hfm, HfmSettings, Likelihood, State, Step};
use crate::{Dataset, Result};
use serde::Serialize;

/// Under this many rows × states, one core needs only milliseconds, which a GPU is unlikely to beat.
const SMALL_BATCH: u64 = 1 << 25;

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
    /// How many batches a GPU has computed. A run replays exactly only if there are none.
    pub gpu_batches: u32,
}

/// Runs a model's batches where its `backend` setting says, and on the CPU when that fails.
pub struct Engine {
    /// `None` until a batch first calls for a device. A failure is final.
    gpu: Option<std::result::Result<Gpu, Reason>>,
    latest: (Backend, Reason),
    gpu_batches: u32,
}

impl Default for Engine {
    fn default() -> Self {
        Self { gpu: None, latest: (Backend::Cpu, Reason::NoBatchYet), gpu_batches: 0 }
    }
}

impl Engine {
    /// As [`Hfm::step`].
    pub async fn step(&mut self, model: &mut Hfm) -> Step {
        let mut found = Vec::new();
        for batch in model.pending_batches() {
            let Some(scores) = self.try_gpu(&batch, model.settings()).await else { break };
            found.push(scores.iter().map(|score| score.state).collect());
        }
        model.step_with(found)
    }

    /// As [`Hfm::infer`].
    pub async fn infer(&mut self, model: &Hfm, data: &Dataset) -> Result<Vec<State>> {
        Ok(self.score(model, data, false).await?.iter().map(|score| score.state).collect())
    }

    /// As [`Hfm::likelihood`].
    pub async fn likelihood(&mut self, model: &Hfm, data: &Dataset) -> Result<Likelihood> {
        let exact = model.batch(data, true)?.is_exact(model.settings());
        Ok(Likelihood::from_scores(&self.score(model, data, true).await?, exact))
    }

    async fn score(&mut self, model: &Hfm, data: &Dataset, with_marginal: bool) -> Result<Vec<RowScore>> {
        let batch = model.batch(data, with_marginal)?;
        Ok(self.try_gpu(&batch, model.settings()).await.unwrap_or_else(|| batch.run(model.settings())))
    }

    async fn try_gpu(&mut self, batch: &Batch<'_>, settings: &HfmSettings) -> Option<Vec<RowScore>> {
        let outcome = self.run_on_gpu(batch, settings).await;
        self.gpu_batches += u32::from(outcome.is_ok());
        self.latest = match outcome {
            Ok(_) if settings.backend == Backend::Gpu => (Backend::Gpu, Reason::Chosen),
            Ok(_) => (Backend::Gpu, Reason::LargeBatch),
            Err(reason) => (Backend::Cpu, reason),
        };
        outcome.ok()
    }

    async fn run_on_gpu(
        &mut self,
        batch: &Batch<'_>,
        settings: &HfmSettings,
    ) -> std::result::Result<Vec<RowScore>, Reason> {
        let (data, features) = (batch.data, batch.parameters.features());
        match (settings.backend, &self.gpu) {
            (Backend::Cpu, _) => return Err(Reason::Chosen),
            (_, Some(Err(failure))) => return Err(*failure),
            _ if !batch.is_exact(settings) || data.missing().is_some() || data.columns() > MAX_COLUMNS => {
                return Err(Reason::NoShader);
            }
            _ if features == 0 => return Err(Reason::SmallBatch),
            (Backend::Auto, _) if (data.rows() as u64) << features < SMALL_BATCH => {
                return Err(Reason::SmallBatch);
            }
            _ => {}
        }
        let opened = match self.gpu.take() {
            Some(opened) => opened,
            None => Gpu::open(settings.backend == Backend::Gpu).await,
        };
        let outcome = self.gpu.insert(opened).as_ref().map_err(|reason| *reason)?.score_rows(batch).await;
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
            Reason::NoBatchYet => "no heavy batch has come up yet",
            Reason::Chosen => "the backend setting asks for it",
            Reason::LargeBatch => "the batches are large",
            Reason::SmallBatch => "the batches are too small to gain from a GPU",
            Reason::NoShader => "the shaders do not cover searched states, missing cells or very wide data",
            Reason::NoAdapter => "WebGPU is not available here",
            Reason::SoftwareAdapter => "the only GPU adapter is a software one",
            Reason::SelfCheckFailed => "the GPU gave wrong results on a check",
            Reason::DeviceLost => "the GPU device was lost",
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
