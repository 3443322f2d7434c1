//! Saving and loading an RBM, and checking that a loaded state makes sense.

use super::fast::{Network, Particles};
use super::report::Phase;
use super::settings::RbmSettings;
use super::training::Rbm;
use crate::Result;
use crate::data::Dataset;
use crate::format::schema::rbm as schema;
use crate::format::{self, MAX_STEPS, Stored, require, stored};
use crate::numerics::simd::{self, Lanes};

/// The model's name in files.
const NAME: &str = "rbm";

stored!(enum Phase as schema::Phase { Start, Positive, Negative, Update, Grow, Done });
stored!(struct Network as schema::Network { layer: down, hidden_bias: hidden_bias });

fn unpadded(particles: &Particles, columns: usize) -> Vec<schema::Particle> {
    particles
        .iter()
        .map(|(visible, hidden)| (simd::scalars(visible)[..columns].to_vec(), hidden.clone()))
        .collect()
}

fn padded(particles: Vec<schema::Particle>, columns: usize, units: usize) -> Result<Particles> {
    let pad = |(cells, hidden): schema::Particle| {
        require(cells.len() == columns && hidden.len() <= units)?;
        require(cells.iter().chain(&hidden).all(|x| (0.0..=1.0).contains(x)))?;
        let mut visible = vec![Lanes::ZERO; simd::vectors_for(columns)];
        simd::scalars_mut(&mut visible)[..columns].copy_from_slice(&cells);
        Ok((visible, hidden))
    };
    particles.into_iter().map(pad).collect()
}

impl Rbm {
    /// The machine as bytes, for [`Self::load`]. The data set is not among them.
    pub fn save(&self) -> Vec<u8> {
        let state = schema::State {
            network: self.network.to_schema(),
            random: self.random.to_schema(),
            order: self.order.clone(),
            positive: unpadded(&self.positive, self.data.columns()),
            negative: unpadded(&self.negative, self.data.columns()),
            last: self.last.to_schema(),
            next: self.next.to_schema(),
            steps: self.steps,
            epochs: self.epochs,
            epochs_at_this_size: self.epochs_at_this_size,
            batches: self.batches,
        };
        format::write(NAME, &self.data, &self.settings, &state)
    }

    /// Loads what [`Self::save`] returned. `data` must be the data set that it was fitted to.
    pub fn load(file: &[u8], data: &Dataset) -> Result<Self> {
        let (settings, saved, ref data): (RbmSettings, schema::State, _) = format::read(NAME, file, data)?;
        let units = saved.network.hidden_bias.len();
        let model = Self {
            data: data.clone(),
            settings,
            network: Stored::from_schema(saved.network)?,
            random: Stored::from_schema(saved.random)?,
            order: saved.order,
            positive: padded(saved.positive, data.columns(), units)?,
            negative: padded(saved.negative, data.columns(), units)?,
            last: Stored::from_schema(saved.last)?,
            next: Stored::from_schema(saved.next)?,
            steps: saved.steps,
            epochs: saved.epochs,
            epochs_at_this_size: saved.epochs_at_this_size,
            batches: saved.batches,
        };
        require(model.is_valid())?;
        Ok(model)
    }

    fn is_valid(&self) -> bool {
        let Network { layer, hidden_bias } = &self.network;
        let most_units = self.settings.features as usize - usize::from(self.next == Phase::Grow);
        (layer.columns(), layer.features()) == (self.data.columns(), hidden_bias.len())
            && (1..=most_units).contains(&hidden_bias.len())
            && hidden_bias.iter().all(|bias| bias.is_finite())
            && self.order.iter().all(|&row| row < self.data.rows())
            && self.next != Phase::Start
            && self.epochs.max(self.epochs_at_this_size) < MAX_STEPS
            && self.batches < self.batches_per_epoch()
    }
}
