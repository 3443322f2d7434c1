//! Counting the first layer's likelihood somewhere else, such as on a GPU.

use super::fast::Tally;
use super::layer::Layer;
use super::machine::Hamming;
use super::problem::Problem;
use super::settings::Kind;
use crate::Dataset;
use crate::model::Backend;
use std::sync::Arc;

/// A copy of all that the count needs, so that the machine is not borrowed while a GPU works.
pub struct TallyTask {
    pub(crate) data: Dataset,
    problem: Arc<Problem>,
    layer: Layer,
}

impl TallyTask {
    pub(crate) async fn run(&self) -> Tally {
        Tally::new(&self.layer, &self.problem.visible).await
    }

    pub(crate) fn backend(&self) -> Backend {
        self.problem.settings.backend
    }

    /// The shader counts the whole table together, and not each column by itself.
    pub(crate) fn has_shader(&self) -> bool {
        self.layer.noise().is_none()
    }

    pub(crate) fn is_minimal(&self) -> bool {
        self.layer.codes.kind == Kind::Minimal
    }

    /// Each row's latents, and then each column's plus and minus.
    pub(crate) fn masks(&self) -> Vec<[u64; 2]> {
        let columns = self.layer.codes.columns.iter().map(|column| [column.plus, column.minus]);
        self.layer.latents.iter().map(|&latents| [latents, 0]).chain(columns).collect()
    }

    pub(crate) fn tally_of(&self, by_field: impl Iterator<Item = (i32, [u32; 2])>) -> Option<Tally> {
        Tally::of_counts(&self.layer, by_field)
    }
}

impl Hamming {
    /// What [`Self::status`] would have to count, if it has not already.
    pub fn pending_tally(&self) -> Option<TallyTask> {
        let task = || TallyTask {
            data: self.data.clone(),
            problem: self.problem.clone(),
            layer: self.chain.layers[0].clone(),
        };
        self.tally.get().is_none().then(task)
    }

    /// Takes the result of the pending tally. The machine must not have moved since.
    pub fn take_tally(&self, tally: Tally) {
        _ = self.tally.set(tally);
    }
}
