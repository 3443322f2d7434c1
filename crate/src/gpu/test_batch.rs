//! A seeded batch of each kind, for checking a device and for timing it.

use super::task::{Kind, Task};
use super::work::{Work, Workload};
use crate::hamming::{Hamming, HammingSettings, Kind as CodeKind, TallyTask};
use crate::hfm::HfmSettings;
use crate::hfm::steps::Batch;
use crate::model::{Parameters, State};
use crate::numerics::random::{Random, stream};
use crate::{Dataset, Result};

/// Rows drawn from an HFM with random weights, and each one's state.
pub struct TestBatch {
    workload: Workload,
    data: Dataset,
    parameters: Parameters,
    states: Vec<State>,
    order: Vec<usize>,
    settings: HfmSettings,
    tally: Option<TallyTask>,
}

impl TestBatch {
    pub fn new(workload: Workload, rows: usize, columns: usize, features: usize) -> Result<Self> {
        let mut random = Random::new(0, stream::DATA);
        let spread = 2.0 / (features as f64).sqrt();
        let terms: Vec<f32> =
            (0..(features + 1) * columns).map(|_| (spread * random.normal()) as f32).collect();
        let parameters = Parameters::new(&terms[..columns], &terms[columns..])?;
        let exact_limit = if matches!(workload, Workload::Exact | Workload::Missing) { 20 } else { 0 };
        let settings = HfmSettings {
            features: features as u32,
            exact_limit,
            ridge: 1.0,
            learning_rate: 0.1,
            ..Default::default()
        };
        let drawn = parameters.simulate(settings.g, rows, 0)?;
        let states = drawn
            .latents
            .chunks(features)
            .map(|bits| bits.iter().rfold(0, |state, &bit| state << 1 | bit as State));
        let mut states: Vec<State> = states.collect();
        if matches!(workload, Workload::Climb | Workload::Assignment) {
            states.iter_mut().for_each(|state| *state ^= 1 << random.below(features));
        }
        let data = if workload == Workload::Missing { drawn.data.hidden(0.1, 0)? } else { drawn.data };
        let machine =
            HammingSettings { kind: CodeKind::Sparse, codes: features.min(64) as u32, ..Default::default() };
        let tally = (workload == Workload::Hamming).then(|| Hamming::new(&data, machine)).transpose()?;
        Ok(Self {
            workload,
            data,
            parameters,
            states,
            order: Random::new(0, stream::TRAINING).permutation(rows),
            settings,
            tally: tally.and_then(|machine| machine.pending_tally()),
        })
    }

    /// The same, with cells missing or turned into fractions.
    #[cfg(test)]
    pub fn with_data(self, change: impl Fn(&Dataset) -> Dataset) -> Self {
        Self { data: change(&self.data), ..self }
    }

    pub fn work(&self, with_marginal: bool) -> Work<'_> {
        let kind = match self.workload {
            Workload::Climb => Kind::Climb,
            Workload::Newton => Kind::Newton,
            Workload::Epoch => Kind::Epoch,
            Workload::Assignment => Kind::Assign,
            _ => Kind::Best,
        };
        let now = Batch::new(&self.data, &self.parameters, &self.settings).with_states(&self.states);
        let task = Task { kind, now, order: &self.order, with_marginal: with_marginal && kind == Kind::Best };
        self.tally.as_ref().map_or(Work::Hfm(task), Work::Hamming)
    }
}
