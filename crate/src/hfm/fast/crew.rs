//! The fast steps, shared out among helpers on other cores.
//!
//! The E-step treats each row on its own, and the M-step each block of columns. So the rows or the blocks
//! are dealt out, and their results are put back in order. Nothing is summed until then, and a run is
//! the same to the last bit with any number of helpers.

use super::jobs::{Helper, RowResult, RowTask, ask};
use super::regression::{Regression, Solver};
use super::scores::RowScore;
use super::steps::Fast;
use crate::hfm::steps::{Assignment, Batch, Estimate, Expectations, Fitted, Move, Steps};
use crate::model::projection::TABLE_ROWS;

/// A part of less work than this would take longer to send than to do.
const MIN_WORK: f64 = if cfg!(test) { 1.0 } else { (1 << 23) as f64 };

/// The caller takes the first part, and each helper another.
pub(crate) struct Crew<'a, H>(pub &'a [H]);

impl<H: Helper> Crew<'_, H> {
    /// How many parts to make of some work, which can be cut into at most `most`.
    fn parts(&self, work: f64, most: usize) -> usize {
        (self.0.len() + 1).min((work / MIN_WORK) as usize).min(most).max(1)
    }

    async fn by_rows(&self, task: RowTask, now: Estimate<'_>) -> Vec<RowResult> {
        let (batch, rows) = (now.batch, now.batch.data.rows());
        let work = match task {
            RowTask::Climb => batch.climbing_work() as f64,
            _ if batch.accuracy.lists_states => batch.listing_work(),
            _ => batch.searching_work() as f64,
        };
        // A part of fewer rows would be projected in another way, and so rounded differently.
        let parts = self.parts(work * rows as f64, rows / TABLE_ROWS);
        // A job has no place for learned rates.
        if parts == 1 || batch.prior.is_learned() {
            return task.run(now).await;
        }
        let start = |part: usize| (rows as u64 * part as u64 / parts as u64) as usize;
        let tables: Vec<_> = (0..parts).map(|part| batch.data.part(start(part)..start(part + 1))).collect();
        let part = |part: usize| {
            let states = now.states.get(start(part)..start(part + 1)).unwrap_or_default();
            Batch { data: &tables[part], ..batch }.with_states(states)
        };
        let asked: Vec<_> = (1..parts).map(|index| ask(&self.0[index - 1], task.job(part(index)))).collect();
        let mut all = task.run(part(0)).await;
        for (index, reply) in (1..).zip(asked) {
            let results = match reply.await.and_then(|reply| task.results(&reply, part(index).batch)) {
                Some(results) => results,
                None => task.run(part(index)).await,
            };
            all.extend(results.into_iter().map(|(row, state, figures)| (start(index) + row, state, figures)));
        }
        all
    }

    async fn moves(&self, task: RowTask, now: Estimate<'_>) -> Vec<Move> {
        self.by_rows(task, now).await.into_iter().map(|(row, to, [gain, _])| Move { row, to, gain }).collect()
    }

    /// Each row's best state and its log-likelihoods.
    pub async fn score_rows(&self, batch: Batch<'_>) -> Vec<RowScore> {
        let now = batch.with_states(&[]);
        let score = |(_, state, [joint, marginal]): RowResult| RowScore { state, joint, marginal };
        self.by_rows(RowTask::Score, now).await.into_iter().map(score).collect()
    }
}

impl<H: Helper> Steps for Crew<'_, H> {
    async fn best_states(&mut self, now: Estimate<'_>) -> Vec<Move> {
        self.moves(RowTask::Best, now).await
    }

    async fn climb(&mut self, now: Estimate<'_>) -> Vec<Move> {
        self.moves(RowTask::Climb, now).await
    }

    async fn newton(&mut self, now: Estimate<'_>) -> Fitted {
        let regression = Regression::new(now).await;
        let (count, counts) = (regression.blocks(), &regression.counts);
        let work = 2.0 * counts.groups.len() as f64 * now.batch.parameters.row_work() as f64;
        let parts = if counts.is_complete() { self.parts(work, count) } else { 1 };
        // Neighbouring columns take about as long as each other, so the blocks are dealt out in turn.
        let part = |part: usize| (part..count).step_by(parts);
        let asked: Vec<_> =
            (1..parts).map(|index| ask(&self.0[index - 1], regression.job(part(index)))).collect();
        let mut done = vec![regression.fit_blocks(part(0), Solver::Newton).await.into_iter()];
        for (index, reply) in (1..).zip(asked) {
            let blocks = match reply.await.and_then(|reply| regression.results(&reply, part(index).len())) {
                Some(blocks) => blocks,
                None => regression.fit_blocks(part(index), Solver::Newton).await,
            };
            done.push(blocks.into_iter());
        }
        regression.assemble(now, (0..count).filter_map(|block| done[block % parts].next()).collect()).await
    }

    async fn posteriors(&mut self, batch: Batch<'_>) -> Expectations {
        Fast.posteriors(batch).await
    }

    async fn assign(&mut self, now: Estimate<'_>, order: &[usize]) -> Assignment {
        Fast.assign(now, order).await
    }

    async fn gradient_ascent(&mut self, now: Estimate<'_>) -> Fitted {
        Fast.gradient_ascent(now).await
    }

    async fn epoch(&mut self, now: Estimate<'_>, order: &[usize]) -> Fitted {
        Fast.epoch(now, order).await
    }
}
