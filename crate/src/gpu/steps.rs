//! The models' steps on a GPU. Each falls back on the CPU's version of the same step.

use super::engine::Engine;
use super::task::{Kind, Outcome, Task};
use super::work::Work;
use crate::hamming::{self, Hamming, Tally, TallyTask};
use crate::hfm::fast::{self, Crew};
use crate::hfm::monte_carlo::annealing;
use crate::hfm::steps::{Assignment, Batch, Estimate, Expectations, Fitted, Move, Steps};
use crate::hfm::{self, Helper, Hfm, Likelihood, Method};
use crate::model::State;
use crate::{Dataset, Result};

/// An engine, and the crew that takes the batches which it leaves to the CPU.
struct Either<'a, H>(&'a mut Engine, Crew<'a, H>);

impl<H: Helper> Steps for Either<'_, H> {
    async fn best_states(&mut self, now: Estimate<'_>) -> Vec<Move> {
        let read = async |outcome: Outcome| Some(fast::moves_to(now, outcome.states()?).await);
        self.0.run(Work::Hfm(Task::new(Kind::Best, now)), read, self.1.best_states(now)).await
    }

    async fn climb(&mut self, now: Estimate<'_>) -> Vec<Move> {
        let read = async |outcome: Outcome| Some(fast::moves_to(now, outcome.states()?).await);
        self.0.run(Work::Hfm(Task::new(Kind::Climb, now)), read, self.1.climb(now)).await
    }

    /// Soft EM has no shaders.
    async fn posteriors(&mut self, batch: Batch<'_>) -> Expectations {
        self.1.posteriors(batch).await
    }

    async fn assign(&mut self, now: Estimate<'_>, order: &[usize]) -> Assignment {
        let work = Work::Hfm(Task { order, ..Task::new(Kind::Assign, now) });
        self.0.run(work, async |outcome| outcome.assignment(), self.1.assign(now, order)).await
    }

    async fn newton(&mut self, now: Estimate<'_>) -> Fitted {
        if now.batch.settings.method == Method::Soft {
            return self.1.newton(now).await;
        }
        self.0
            .run(
                Work::Hfm(Task::new(Kind::Newton, now)),
                async |outcome| outcome.fitted(),
                self.1.newton(now),
            )
            .await
    }

    /// Gradient ascent is there to be watched, so it has no shader either.
    async fn gradient_ascent(&mut self, now: Estimate<'_>) -> Fitted {
        self.1.gradient_ascent(now).await
    }

    async fn epoch(&mut self, now: Estimate<'_>, order: &[usize]) -> Fitted {
        let work = Work::Hfm(Task { order, ..Task::new(Kind::Epoch, now) });
        self.0.run(work, async |outcome| outcome.fitted(), self.1.epoch(now, order)).await
    }
}

impl Engine {
    /// As [`Hfm::step_with_helpers`]. On one core, give [`NO_HELPERS`](hfm::NO_HELPERS).
    pub async fn step(&mut self, model: &mut Hfm, helpers: &[impl Helper]) -> hfm::Step {
        model.advance(&mut Either(self, Crew(helpers))).await
    }

    /// As [`Hfm::infer`].
    pub async fn infer(&mut self, model: &Hfm, data: &Dataset) -> Result<Vec<State>> {
        let data = &data.matched_to(model.data())?;
        let batch = model.batch(data);
        let work = Work::Hfm(Task::score(batch, false));
        Ok(self.run(work, async |outcome| outcome.states(), fast::best_states(batch)).await)
    }

    /// As [`Hfm::likelihood_with_helpers`].
    pub async fn likelihood(
        &mut self,
        model: &Hfm,
        data: &Dataset,
        helpers: &[impl Helper],
    ) -> Result<Likelihood> {
        let data = &data.matched_to(model.data())?;
        let (batch, crew) = (model.batch(data), Crew(helpers));
        let work = Work::Hfm(Task::score(batch, true));
        let scores = self.run(work, async |outcome| outcome.scores(), crew.score_rows(batch)).await;
        Ok(annealing::estimate(fast::mean_scores(&scores, batch), batch).await)
    }

    /// As [`Hamming::step`]. The likelihood is counted in whole numbers, so the run is the same on either side.
    pub async fn step_hamming(&mut self, machine: &mut Hamming) -> hamming::Step {
        machine.step_quietly();
        if let Some(task) = machine.pending_tally() {
            machine.take_tally(self.tally(&task).await);
        }
        machine.status()
    }

    /// The middle of [`Self::step_hamming`], for a caller whose machine cannot stay borrowed while it waits.
    pub async fn tally(&mut self, task: &TallyTask) -> Tally {
        self.run(Work::Hamming(task), async |outcome| outcome.tally(), task.run()).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hfm::NO_HELPERS;
    use crate::model::Backend;
    use crate::{hamming, hfm};

    #[test]
    fn every_shader_of_the_hfm_follows_the_textbook() {
        let mut engine = Engine::default();
        hfm::properties::check_steps(&mut Either(&mut engine, Crew(NO_HELPERS)), Backend::Gpu);
        hfm::properties::check_likelihoods(Backend::Gpu, |model| {
            pollster::block_on(engine.likelihood(model, model.data(), NO_HELPERS)).unwrap()
        });
        // A failure of the device is final, so if the last batch ran on it then none fell back.
        assert_eq!(engine.status().backend, Backend::Gpu, "{}", engine.status().message);
    }

    #[test]
    fn the_shader_of_the_hamming_machine_follows_the_textbook() {
        let mut engine = Engine::default();
        hamming::properties::check_tally(Backend::Gpu, |machine| {
            pollster::block_on(engine.tally(&machine.pending_tally().unwrap()))
        });
        assert_eq!(engine.status().backend, Backend::Gpu, "{}", engine.status().message);
    }
}
