//! Changing settings between two steps, keeping what has been learned.

use super::layer::Layer;
use super::machine::Hamming;
use super::problem::Problem;
use super::report::Stage;
use super::schedule::{Schedule, starts_layer_by_layer};
use super::settings::{HammingSettings, MAX_CODES};
use crate::Result;
use crate::settings::{Value, check_update, integer};

impl Hamming {
    /// The settings that [`Self::update`] can change.
    pub const LIVE: &[&str] = &["codes", "lambda", "learnLambda", "g"];

    /// Carries on under other settings. The kept samples belong to the old posterior, so they are
    /// dropped and the chain burns in again. Further codes start unused, or from a column if each has its own
    /// noise. Any upper layers are then learned afresh. There can be no fewer codes.
    pub fn update(&mut self, settings: HammingSettings) -> Result<()> {
        let old = self.settings().clone();
        check_update(&old, &settings, Self::LIVE)?;
        integer(old.codes, MAX_CODES).check("From here on, codes", &Value::Number(settings.codes.into()))?;
        if settings == old {
            return Ok(());
        }
        self.problem = Problem::new(&self.data, settings.clone())?.into();
        (self.samples, self.tempering, self.search, self.cursor) = (Vec::new(), None, None, 0);
        self.tally.take();
        if settings.lambda != old.lambda || !settings.learn_lambda {
            self.chain.layers.iter_mut().for_each(|layer| layer.lambda = settings.lambda);
        }
        if settings.g != old.g {
            self.chain.reset_top(&self.problem);
        }
        let mut stage = self.schedule.stage;
        if settings.codes > old.codes {
            self.add_codes((settings.codes - old.codes) as usize);
            stage = if stage == Stage::FixedPoint { stage } else { Stage::WarmUp };
        } else if stage == Stage::Sampling && settings.burn_in > 0 {
            stage = Stage::BurnIn;
        }
        self.schedule = Schedule::new(stage, &settings, self.chain.layers.len());
        Ok(())
    }

    fn add_codes(&mut self, count: usize) {
        let (problem, first) = (&self.problem, &mut self.chain.layers[0]);
        let new = Layer::random(first.codes.kind, count, first.lambda, &problem.visible, &mut self.random);
        for (column, new) in first.codes.columns.iter_mut().zip(new.codes.columns) {
            column.plus |= new.plus << first.codes.count;
            column.minus |= new.minus << first.codes.count;
        }
        first.codes.count += count;
        self.chain.truncate(problem, 1);
        if self.chain.layers[0].noise().is_some() {
            self.chain.seed_codes(problem.widths[0] - count, problem, &mut self.random);
        }
        while !starts_layer_by_layer(&problem.settings) && !self.chain.is_complete(problem) {
            self.chain.add_layer(problem, &mut self.random);
        }
    }
}
