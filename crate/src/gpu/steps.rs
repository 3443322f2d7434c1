//! The models' steps on a GPU. Each falls back on the CPU's version of the same step.

use super::engine::Engine;
use super::task::{Kind, Outcome, Task};
use super::work::Work;
use crate::hamming::{self, Hamming, Tally, TallyTask};
use crate::hfm::fast::{self, Fast};
use crate::hfm::steps::{Assignment, Batch, Estimate, Expectations, Fitted, Move, Steps};
use crate::hfm::{self, Hfm, Likelihood, Method, State};
use crate::{Dataset, Result};

impl Steps for Engine {
    async fn best_states(&mut self, now: Estimate<'_>) -> Vec<Move> {
        let read = |outcome: Outcome| Some(fast::moves_to(now, outcome.states()?));
        self.run(Work::Hfm(Task::new(Kind::Best, now)), read, Fast.best_states(now)).await
    }

    async fn climb(&mut self, now: Estimate<'_>) -> Vec<Move> {
        let read = |outcome: Outcome| Some(fast::moves_to(now, outcome.states()?));
        self.run(Work::Hfm(Task::new(Kind::Climb, now)), read, Fast.climb(now)).await
    }

    /// Soft EM has no shaders.
    fn posteriors(&mut self, batch: Batch<'_>) -> Expectations {
        Fast.posteriors(batch)
    }

    async fn assign(&mut self, now: Estimate<'_>, order: &[usize]) -> Assignment {
        let work = Work::Hfm(Task { order, ..Task::new(Kind::Assign, now) });
        self.run(work, Outcome::assignment, Fast.assign(now, order)).await
    }

    async fn newton(&mut self, now: Estimate<'_>) -> Fitted {
        if now.batch.settings.method == Method::Soft {
            return Fast.newton(now).await;
        }
        self.run(Work::Hfm(Task::new(Kind::Newton, now)), Outcome::fitted, Fast.newton(now)).await
    }

    /// Gradient ascent is there to be watched, so it has no shader either.
    fn gradient_ascent(&mut self, now: Estimate<'_>) -> Fitted {
        Fast.gradient_ascent(now)
    }

    async fn epoch(&mut self, now: Estimate<'_>, order: &[usize]) -> Fitted {
        let work = Work::Hfm(Task { order, ..Task::new(Kind::Epoch, now) });
        self.run(work, Outcome::fitted, Fast.epoch(now, order)).await
    }
}

impl Engine {
    /// As [`Hfm::step`].
    pub async fn step(&mut self, model: &mut Hfm) -> hfm::Step {
        model.step_with(self).await
    }

    /// As [`Hfm::infer`].
    pub async fn infer(&mut self, model: &Hfm, data: &Dataset) -> Result<Vec<State>> {
        let batch = model.batch(data)?;
        Ok(self
            .run(Work::Hfm(Task::score(batch, false)), Outcome::states, async { fast::best_states(batch) })
            .await)
    }

    /// As [`Hfm::likelihood`].
    pub async fn likelihood(&mut self, model: &Hfm, data: &Dataset) -> Result<Likelihood> {
        let batch = model.batch(data)?;
        let on_cpu = async { fast::score_rows(batch, true) };
        let scores = self.run(Work::Hfm(Task::score(batch, true)), Outcome::scores, on_cpu).await;
        Ok(fast::mean_scores(&scores, batch.is_exact()))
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
        self.run(Work::Hamming(task), Outcome::tally, async { task.run() }).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Backend;
    use crate::{hamming, hfm};

    #[test]
    fn every_shader_of_the_hfm_follows_the_textbook() {
        let mut engine = Engine::default();
        hfm::properties::check_steps(&mut engine, Backend::Gpu);
        hfm::properties::check_likelihoods(Backend::Gpu, |model| {
            pollster::block_on(engine.likelihood(model, model.data())).unwrap()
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
