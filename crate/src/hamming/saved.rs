//! The Hamming Machine's saved state.

use super::chain::{Chain, Problem};
use super::posterior::Sample;
use super::schedule::Schedule;
use super::search::Search;
use super::tempering::Tempering;
use super::{Hamming, HammingSettings, Phase, Stage};
use crate::Result;
use crate::data::Dataset;
use crate::random::Random;
use crate::saved::{MOST_STEPS, Name, require, write};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    chain: Chain,
    samples: Vec<Sample>,
    tempering: Option<Tempering>,
    random: Random,
    search: Option<Search>,
    schedule: Schedule,
    cursor: usize,
    last: (Stage, Phase, usize),
    changed: usize,
    steps: u32,
}

impl Hamming {
    /// The machine as bytes, for [`crate::load`]. The data set is not among them.
    pub fn save(&self) -> Vec<u8> {
        let Self {
            data,
            problem,
            chain,
            samples,
            tempering,
            random,
            search,
            schedule,
            cursor,
            last,
            changed,
            steps,
            ..
        } = self.clone();
        let saved =
            Saved { chain, samples, tempering, random, search, schedule, cursor, last, changed, steps };
        write(Name::Hamming, &data, &problem.settings, &saved)
    }

    pub(crate) fn resume(data: &Dataset, settings: HammingSettings, saved: Saved) -> Result<Self> {
        let Saved { chain, samples, tempering, random, search, schedule, cursor, last, changed, steps } =
            saved;
        let problem = Problem::new(data, settings)?;
        require(chain.is_sound(&problem) && schedule.is_sound(&problem, chain.layers.len()))?;
        require(samples.iter().all(|sample| sample.is_sound(&problem)))?;
        require(tempering.as_ref().is_none_or(|hot| chain.is_complete(&problem) && hot.is_sound(&problem)))?;
        require(search.as_ref().is_none_or(|search| search.idle_moves < MOST_STEPS) && steps < MOST_STEPS)?;
        let sites = match schedule.next() {
            _ if schedule.stage == Stage::FixedPoint => 1,
            (Phase::Latents, layer) => chain.layers[layer].latent_sites(),
            (Phase::Codes, layer) => chain.layers[layer].code_sites(),
            _ => 1,
        };
        require(cursor < sites)?;
        let (data, problem) = (data.clone(), problem.into());
        Ok(Self {
            data,
            problem,
            chain,
            samples,
            tempering,
            random,
            search,
            schedule,
            cursor,
            last,
            changed,
            steps,
            tally: Default::default(),
        })
    }
}
