//! The HFM's saved state.

use super::candidate::Candidate;
use super::{Hfm, HfmSettings, Method, Phase};
use crate::Result;
use crate::data::Dataset;
use crate::random::Random;
use crate::saved::{MOST_STEPS, Name, require, write};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    candidates: Vec<Candidate>,
    random: Random,
    last: Phase,
    next: Phase,
    steps: u32,
    rounds: u32,
}

impl Hfm {
    /// The model as bytes, for [`crate::load`]. The data set is not among them.
    pub fn save(&self) -> Vec<u8> {
        let Self { data, settings, candidates, random, last, next, steps, rounds } = self.clone();
        write(Name::Hfm, &data, &settings, &Saved { candidates, random, last, next, steps, rounds })
    }

    pub(crate) fn resume(data: &Dataset, settings: HfmSettings, saved: Saved) -> Result<Self> {
        let Saved { candidates, random, last, next, steps, rounds } = saved;
        Self::check_settings(data, &settings)?;
        let most_features = settings.features as usize - usize::from(next == Phase::Grow);
        let fits = |candidate: &Candidate| {
            candidate.parameters.features() <= most_features && candidate.is_sound(data, &settings)
        };
        require((1..=2).contains(&candidates.len()) && candidates.iter().all(fits))?;
        require(next != Phase::Start && (next != Phase::Assign || settings.method == Method::AllAtOnce))?;
        require(steps.max(rounds) < MOST_STEPS)?;
        Ok(Self { data: data.clone(), settings, candidates, random, last, next, steps, rounds })
    }
}
