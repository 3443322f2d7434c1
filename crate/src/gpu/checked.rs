//! A device that runs a kind of batch only once it has agreed with the CPU on a small one.
//! Browsers have shipped drivers that compute wrong results in silence.

use super::device::Device;
use super::job::Job;
use super::plan::Plan;
use super::program::{Program, Slot};
use super::resident::{Inputs, Resident, job_for};
use super::status::Reason;
use super::task::Outcome;
use super::test_batch::TestBatch;
use super::work::{Work, Workload};
use crate::hamming::{Tally, TallyTask};

pub const SHADERS: &str = concat!(
    include_str!("common.wgsl"),
    include_str!("exact.wgsl"),
    include_str!("search.wgsl"),
    include_str!("m_step.wgsl"),
    include_str!("assignment.wgsl"),
    include_str!("tally.wgsl"),
);
/// Two results agree if they differ by fewer nats per row than this.
pub const AGREEMENT: f64 = 0.005;
/// The fields that `tally.wgsl` counts run from minus this to plus this.
const MAX_FIELD: i32 = 64;

pub struct Gpu {
    pub device: Device,
    resident: Resident,
    checked: Vec<Workload>,
}

impl Gpu {
    pub async fn open(allow_software: bool, shaders: &str) -> Result<Self, Reason> {
        Ok(Self {
            device: Device::open(allow_software, shaders).await?,
            resident: Resident::default(),
            checked: Vec::new(),
        })
    }

    pub async fn run(&mut self, work: Work<'_>) -> Result<Outcome, Reason> {
        let workload = work.workload();
        if !self.checked.contains(&workload) {
            self.check(workload).await?;
            self.checked.push(workload);
        }
        self.run_unchecked(work).await
    }

    async fn check(&mut self, workload: Workload) -> Result<(), Reason> {
        let batch = TestBatch::new(workload, 200, 40, 10).map_err(|_| Reason::SelfCheckFailed)?;
        let work = batch.work(true);
        // The test batch must not push the real data off the device.
        let resident = std::mem::take(&mut self.resident);
        let found = self.run_unchecked(work).await;
        self.resident = resident;
        let difference = found.map_or(f64::NAN, |found| work.difference(found, work.run_on_cpu()));
        if difference < AGREEMENT { Ok(()) } else { Err(Reason::SelfCheckFailed) }
    }

    async fn run_unchecked(&mut self, work: Work<'_>) -> Result<Outcome, Reason> {
        let task = match work {
            Work::Hamming(task) => return self.tally(task).await.map(Outcome::Tally),
            Work::Hfm(task) => task,
        };
        let mut program = Program::default();
        let plan = Plan::record(task, &self.device, &mut self.resident, &mut program);
        plan.outcome(&program.run(&mut self.device).await?).await.ok_or(Reason::SelfCheckFailed)
    }

    async fn tally(&mut self, task: &TallyTask) -> Result<Tally, Reason> {
        let (mut program, data, counts) = (Program::default(), &task.data, 2 * (2 * MAX_FIELD as usize + 1));
        let given = task.masks();
        let inputs = Inputs { given: bytemuck::cast_slice(&given), counts, ..Default::default() };
        program.bind(self.resident.bindings(&self.device, data, inputs));
        program.dispatch("tally", Job { minimal: task.is_minimal().into(), ..job_for(data) }, data.rows(), 1);
        program.read_back(Slot::Counts, 0..counts);
        let by_field = program.run(&mut self.device).await?;
        task.tally_of((-MAX_FIELD..).zip(by_field.as_chunks().0.iter().copied()))
            .ok_or(Reason::SelfCheckFailed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dataset;
    use pollster::block_on;

    fn open(shaders: &str) -> Gpu {
        block_on(Gpu::open(true, shaders)).expect("these tests need an adapter; a software one will do")
    }

    fn difference(gpu: &mut Gpu, batch: &TestBatch) -> f64 {
        let work = batch.work(false);
        work.difference(block_on(gpu.run(work)).unwrap(), work.run_on_cpu())
    }

    #[test]
    fn a_wrong_shader_fails_the_check_of_its_kind() {
        for (workload, right, wrong) in [
            (Workload::Exact, "+ between;", "+ 1.01 * between;"),
            (Workload::Missing, "score += work[cost_at(1u", "score -= work[cost_at(1u"),
            (Workload::Search, "on * on / 2.0 - linear", "on * on / 2.0 + linear"),
            (Workload::Climb, "field + sign * weight", "field + weight"),
            (Workload::Newton, "- job.ridge * terms", "- 2.0 * job.ridge * terms"),
            (Workload::Epoch, "+= job.rate * sum", "-= job.rate * sum"),
            (Workload::Assignment, "cost -= gain(", "cost += gain("),
            (Workload::Hamming, "- votes.z", "+ votes.z"),
            (Workload::Exact, "fn softplus", "not a shader"),
        ] {
            assert!(SHADERS.contains(right));
            assert_eq!(
                block_on(open(&SHADERS.replace(right, wrong)).check(workload)),
                Err(Reason::SelfCheckFailed),
                "{right}"
            );
        }
    }

    #[test]
    fn every_shader_agrees_with_the_cpu_on_awkward_shapes_and_cells() {
        let mut gpu = open(SHADERS);
        let soften = |data: &Dataset| data.values().iter().map(|x| 0.1 + 0.8 * x).collect();
        let fractions = |data: &Dataset| {
            Dataset::from_vec(soften(data), data.rows(), data.columns()).unwrap().hidden(0.2, 1).unwrap()
        };
        for workload in Workload::ALL {
            let most = if workload <= Workload::Missing { 13 } else { 70 };
            for (rows, columns, features) in [(1, 1, 1), (67, 33, 5), (90, 97, most)] {
                let batch = TestBatch::new(workload, rows, columns, features).unwrap();
                assert!(difference(&mut gpu, &batch) < AGREEMENT, "{workload:?}, {features} features");
                assert!(
                    difference(&mut gpu, &batch.with_data(fractions)) < AGREEMENT,
                    "{workload:?}, {features} features, fractions"
                );
            }
        }
    }

    #[test]
    fn long_batches_are_split_without_harm() {
        let mut gpu = open(SHADERS);
        (gpu.device.max_bytes, gpu.device.max_steps) = (100_000, 20_000);
        for workload in Workload::ALL {
            let rows = if workload == Workload::Epoch { 30_000 } else { 2500 };
            assert!(
                difference(&mut gpu, &TestBatch::new(workload, rows, 12, 5).unwrap()) < AGREEMENT,
                "{workload:?}"
            );
        }
    }
}
