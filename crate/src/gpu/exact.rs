//! Runs `exact.wgsl` over a batch, in chunks that fit the device.

use super::Reason;
use super::device::Device;
use crate::data::Cells;
use crate::data::synthetic::{Pattern, SyntheticSettings, generate};
use crate::hfm::batch::{Batch, RowScore};
use crate::hfm::{Parameters, Prior, exact};
use crate::math::log;
use crate::random::{Random, stream};
use bytemuck::{Pod, Zeroable};

/// Together these keep a dispatch well under an operating system's watchdog.
const STATES_PER_DISPATCH: usize = 4096;
const ROWS_PER_DISPATCH: usize = 1 << 16;
/// A shader loops over the columns, and some drivers cut a loop short after 65,535 rounds.
pub const MAX_COLUMNS: usize = 2048;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Job {
    rows: u32,
    columns: u32,
    features: u32,
    stride: u32,
    fractional: u32,
    with_mass: u32,
    first_state: u32,
    states: u32,
    g: f32,
    log_z: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Tally {
    state: u32,
    best: f32,
    mass: f32,
    offset: f32,
}

pub struct Gpu {
    pub device: Device,
    pipelines: [wgpu::ComputePipeline; 3],
}

impl Gpu {
    pub async fn open(allow_software: bool) -> Result<Self, Reason> {
        Self::checked(Device::open(allow_software).await?, include_str!("exact.wgsl")).await
    }

    /// Browsers have shipped drivers that compute wrong results in silence, so a device must
    /// first agree with the CPU on a small batch.
    async fn checked(device: Device, source: &str) -> Result<Self, Reason> {
        let gpu =
            Self { pipelines: device.pipelines(source, ["project", "state_costs", "scan_states"]), device };
        let images = SyntheticSettings { pattern: Pattern::FourFeatures, rows: 70, seed: 0 };
        let data = generate(&images).map_err(|_| Reason::SelfCheckFailed)?.data;
        let (features, mut random) = (7, Random::new(0, stream::DATA));
        let terms: Vec<f32> =
            (0..(features + 1) * data.columns()).map(|_| random.uniform() as f32 - 0.5).collect();
        let (bias, weights) = terms.split_at(data.columns());
        let parameters = Parameters::new(bias, weights).map_err(|_| Reason::SelfCheckFailed)?;
        let batch = Batch {
            data: &data,
            parameters: &parameters,
            prior: Prior::unchecked(features, 0.3),
            with_marginal: true,
        };
        let found = gpu.score_rows(&batch).await.map_err(|_| Reason::SelfCheckFailed)?;
        let agree = |(a, b): (&RowScore, RowScore)| {
            a.state == b.state && (a.joint - b.joint).abs() < 0.01 && (a.marginal - b.marginal).abs() < 0.01
        };
        if found.iter().zip(exact::score_rows(&batch)).all(agree) {
            Ok(gpu)
        } else {
            Err(Reason::SelfCheckFailed)
        }
    }

    /// The batch must have a feature, and no missing cells.
    pub async fn score_rows(&self, batch: &Batch<'_>) -> Result<Vec<RowScore>, Reason> {
        let Batch { data, parameters, prior, with_marginal } = *batch;
        let (device, [project, state_costs, scan_states]) = (&self.device, &self.pipelines);
        let words: &[u32] = match data.cells() {
            Cells::Bits(bits) => bytemuck::cast_slice(bits.words()),
            Cells::Fractions(values) => bytemuck::cast_slice(values),
        };
        let (features, stride) = (parameters.features(), words.len() / data.rows());
        let states = STATES_PER_DISPATCH.min(1 << features);
        let row_bytes = (4 * stride.max(features + 1)).max(size_of::<Tally>());
        let chunk = (device.max_bytes / row_bytes)
            .min(device.max_invocations)
            .min(ROWS_PER_DISPATCH)
            .min(data.rows());

        let values = [parameters.bias(), &parameters.weights()].concat();
        let (uniform, terms) = (device.uniform(size_of::<Job>()), device.storage(4 * values.len()));
        let (cells, projections) =
            (device.storage(4 * chunk * stride), device.storage(4 * chunk * (features + 1)));
        let (costs, tallies) = (device.storage(4 * states), device.storage(chunk * size_of::<Tally>()));
        let results = device.readable(data.rows() * size_of::<Tally>());
        device.write(&terms, &values);
        for (index, words) in words.chunks(chunk * stride).enumerate() {
            let rows = words.len() / stride;
            device.write(&cells, words);
            for first_state in (0..1 << features).step_by(states) {
                let job = Job {
                    rows: rows as u32,
                    columns: data.columns() as u32,
                    features: features as u32,
                    stride: stride as u32,
                    fractional: matches!(data.cells(), Cells::Fractions(_)).into(),
                    with_mass: with_marginal.into(),
                    first_state,
                    states: states as u32,
                    g: prior.g() as f32,
                    log_z: prior.log_partition() as f32,
                };
                device.write(&uniform, &[job]);
                if first_state == 0 {
                    device.dispatch(
                        project,
                        &[(0, &uniform), (1, &cells), (2, &terms), (3, &projections)],
                        rows,
                        features + 1,
                    );
                }
                device.dispatch(state_costs, &[(0, &uniform), (2, &terms), (4, &costs)], states, 1);
                device.dispatch(
                    scan_states,
                    &[(0, &uniform), (3, &projections), (4, &costs), (5, &tallies)],
                    rows,
                    1,
                );
            }
            device.copy(&tallies, &results, index * chunk * size_of::<Tally>(), rows * size_of::<Tally>());
        }

        let finish = |tally: Tally| {
            let joint = f64::from(tally.offset) + f64::from(tally.best);
            let marginal = joint + if with_marginal { log(tally.mass.into()) } else { 0.0 };
            let sound = tally.state >> features == 0 && tally.mass >= 1.0 && marginal.is_finite();
            if sound {
                Ok(RowScore { state: tally.state.into(), joint, marginal })
            } else {
                Err(Reason::SelfCheckFailed)
            }
        };
        device.read(&results).await?.into_iter().map(finish).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dataset;
    use pollster::block_on;

    fn device() -> Device {
        block_on(Device::open(true)).expect("these tests need an adapter; a software one will do")
    }

    #[test]
    fn a_shader_that_computes_wrong_results_fails_the_self_check() {
        let source = include_str!("exact.wgsl");
        let wrong = source.replace("+ between;", "+ 1.01 * between;");
        assert_ne!(wrong, source);
        assert_eq!(block_on(Gpu::checked(device(), &wrong)).err(), Some(Reason::SelfCheckFailed));
        assert_eq!(block_on(Gpu::checked(device(), "not a shader")).err(), Some(Reason::SelfCheckFailed));
    }

    #[test]
    fn tight_limits_split_a_batch_without_changing_it() {
        let mut random = Random::new(1, 0);
        let mut draw = |count: usize| (0..count).map(|_| random.uniform() as f32).collect::<Vec<_>>();
        let data = Dataset::from_values(&draw(301 * 9), 301, 9).unwrap();
        let parameters =
            Parameters::new(&draw(9), &draw(13 * 9).iter().map(|w| w - 0.5).collect::<Vec<_>>()).unwrap();
        let batch = Batch {
            data: &data,
            parameters: &parameters,
            prior: Prior::unchecked(13, 0.1),
            with_marginal: true,
        };
        let mut gpu = block_on(Gpu::open(true)).unwrap();
        let score = |gpu: &Gpu| format!("{:?}", block_on(gpu.score_rows(&batch)).unwrap());
        let whole = score(&gpu);
        gpu.device.max_invocations = 128;
        assert_eq!(score(&gpu), whole);
        gpu.device.max_bytes = 2000;
        assert_eq!(score(&gpu), whole);
    }
}
