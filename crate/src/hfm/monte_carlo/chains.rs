//! Samples of a row's posterior. It is too broad for a shortlist of states when the model was fitted by sampling.

use crate::hfm::fast::Sweeper;
use crate::hfm::steps::Batch;
use crate::model::posterior::Weighted;
use crate::numerics::random::{Random, stream};

/// Each chain starts from the prior and is cooled to the posterior, so that the chains find different modes.
/// A row with few cells has more modes and cheaper sweeps, so it gets more chains, up to this many cells in all.
const CHAINS: (usize, usize) = (6, 18);
const CELLS: usize = 576;
const COOLING_SWEEPS: u32 = 12;
const KEPT_SWEEPS: usize = 18;

/// Calls `visit(row, posterior)` with the states that the row's chains visited. A row's random numbers come from its
/// cells, so that its result does not depend on which other rows come with it, and its error is not theirs.
pub fn for_each_posterior(batch: Batch, mut visit: impl FnMut(usize, Weighted)) {
    let (mut sweeper, data) = (Sweeper::new(batch), batch.data);
    let chains = (CELLS / data.columns()).clamp(CHAINS.0, CHAINS.1);
    for row in 0..data.rows() {
        let mut random =
            Random::new(batch.settings.seed ^ data.checksum_of_rows(row..row + 1), stream::INFERENCE);
        let mut states = Vec::with_capacity(chains * KEPT_SWEEPS);
        for start in batch.prior.draw(chains, &mut random) {
            sweeper.enter(row, start);
            (1..=COOLING_SWEEPS)
                .for_each(|sweep| sweeper.sweep(f64::from(sweep) / f64::from(COOLING_SWEEPS), &mut random));
            for _ in 0..KEPT_SWEEPS {
                sweeper.sweep(1.0, &mut random);
                states.push(sweeper.state());
            }
        }
        states.sort_unstable();
        let share = |visits: &[_]| visits.len() as f64 / states.len() as f64;
        visit(row, states.chunk_by(PartialEq::eq).map(|visits| (visits[0], share(visits))).collect());
    }
}
