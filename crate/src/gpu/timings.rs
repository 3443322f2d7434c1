//! Choosing the quicker side for each kind of batch, by timing real ones.

use super::work::Workload;
use crate::model::Backend;
use std::collections::BTreeMap;

/// The timings are taken again when the size of the batches has changed by more than this factor.
const SAME_SIZE: f64 = 4.0;
/// Each side is timed this many times, since its first batch may include compiling or an upload.
const TRIALS: usize = 2;

#[derive(Default)]
struct Trial {
    size: f64,
    /// Seconds for each unit of size, on the CPU and on the GPU.
    rates: [Vec<f64>; 2],
}

#[derive(Default)]
pub struct Timings(BTreeMap<Workload, Trial>);

impl Timings {
    /// The side for the next batch: each in turn, and then the quicker.
    pub fn choose(&mut self, workload: Workload, size: f64) -> Backend {
        let trial = self.0.entry(workload).or_default();
        if size.max(trial.size) > SAME_SIZE * size.min(trial.size) {
            *trial = Trial { size, ..Default::default() };
        }
        let best = |side: usize| trial.rates[side].iter().copied().fold(f64::INFINITY, f64::min);
        match trial.rates.each_ref().map(Vec::len) {
            [_, ..TRIALS] => Backend::Gpu,
            [0, _] => Backend::Cpu,
            // The CPU gets a second trial only if its first was not far slower than the GPU.
            [1, _] if best(0) < SAME_SIZE * best(1) => Backend::Cpu,
            _ if best(1) < best(0) => Backend::Gpu,
            _ => Backend::Cpu,
        }
    }

    pub fn record(&mut self, workload: Workload, side: Backend, size: f64, seconds: f64) {
        let rates =
            self.0.get_mut(&workload).map(|trial| &mut trial.rates[usize::from(side == Backend::Gpu)]);
        rates.into_iter().filter(|rates| rates.len() < TRIALS).for_each(|rates| rates.push(seconds / size));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quicker_side_wins_and_a_much_larger_batch_is_tried_afresh() {
        let mut timings = Timings::default();
        let mut settle = |size: f64| {
            for batch in 0..10 {
                let side = timings.choose(Workload::Exact, size);
                let gpu = 10.0 + size / 100.0 + if batch == 0 { 1e4 } else { 0.0 };
                timings.record(Workload::Exact, side, size, if side == Backend::Gpu { gpu } else { size });
            }
            timings.choose(Workload::Exact, size)
        };
        assert_eq!([settle(5.0), settle(15.0), settle(100.0)], [Backend::Cpu, Backend::Cpu, Backend::Gpu]);
    }
}
