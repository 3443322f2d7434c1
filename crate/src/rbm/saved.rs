//! The RBM's saved state.

use super::network::{Network, Particles};
use super::{Phase, Rbm, RbmSettings};
use crate::Result;
use crate::data::Dataset;
use crate::random::Random;
use crate::saved::{MOST_STEPS, Name, require, write};
use crate::settings::Settings;
use crate::simd::{self, Lanes};
use serde::{Deserialize, Serialize};

/// Rows of visible units, each with its hidden units' chances.
type Rows = Vec<(Vec<f32>, Vec<f32>)>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    network: Network,
    random: Random,
    order: Vec<usize>,
    positive: Rows,
    negative: Rows,
    last: Phase,
    next: Phase,
    steps: u32,
    epochs: u32,
    epochs_at_this_size: u32,
    batches: usize,
}

fn unpadded(particles: Particles, columns: usize) -> Rows {
    particles
        .into_iter()
        .map(|(visible, hidden)| (simd::scalars(&visible)[..columns].to_vec(), hidden))
        .collect()
}

fn padded(rows: Rows, columns: usize, units: usize) -> Result<Particles> {
    let pad = |(cells, hidden): (Vec<f32>, Vec<f32>)| {
        require(
            cells.len() == columns
                && hidden.len() <= units
                && cells.iter().chain(&hidden).all(|x| (0.0..=1.0).contains(x)),
        )?;
        let mut visible = vec![Lanes::ZERO; simd::vectors_for(columns)];
        simd::scalars_mut(&mut visible)[..columns].copy_from_slice(&cells);
        Ok((visible, hidden))
    };
    rows.into_iter().map(pad).collect()
}

impl Rbm {
    /// The machine as bytes, for [`crate::load`]. The data set is not among them.
    pub fn save(&self) -> Vec<u8> {
        let Self {
            data,
            settings,
            network,
            random,
            order,
            positive,
            negative,
            last,
            next,
            steps,
            epochs,
            epochs_at_this_size,
            batches,
        } = self.clone();
        let [positive, negative] = [positive, negative].map(|particles| unpadded(particles, data.columns()));
        let saved = Saved {
            network,
            random,
            order,
            positive,
            negative,
            last,
            next,
            steps,
            epochs,
            epochs_at_this_size,
            batches,
        };
        write(Name::Rbm, &data, &settings, &saved)
    }

    pub(crate) fn resume(data: &Dataset, settings: RbmSettings, saved: Saved) -> Result<Self> {
        let Saved {
            network,
            random,
            order,
            positive,
            negative,
            last,
            next,
            steps,
            epochs,
            epochs_at_this_size,
            batches,
        } = saved;
        settings.check()?;
        let (columns, units) = (data.columns(), network.hidden_bias.len());
        require((network.down.columns(), network.down.features()) == (columns, units))?;
        require((1..=settings.features as usize - usize::from(next == Phase::Grow)).contains(&units))?;
        require(
            network.hidden_bias.iter().all(|bias| bias.is_finite())
                && order.iter().all(|&row| row < data.rows()),
        )?;
        require(next != Phase::Start && epochs.max(epochs_at_this_size) < MOST_STEPS)?;
        let (data, positive, negative) =
            (data.clone(), padded(positive, columns, units)?, padded(negative, columns, units)?);
        let model = Self {
            data,
            settings,
            network,
            random,
            order,
            positive,
            negative,
            last,
            next,
            steps,
            epochs,
            epochs_at_this_size,
            batches,
        };
        require(batches < model.batches_per_epoch())?;
        Ok(model)
    }
}
