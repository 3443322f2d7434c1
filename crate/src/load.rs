//! Loading a saved model of any kind.

use crate::Result;
use crate::data::Dataset;
use crate::format::{ModelName, describe_saved};
use crate::hamming::Hamming;
use crate::hfm::Hfm;
use crate::rbm::Rbm;

/// Whichever model a file held.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Loaded {
    Hfm(Box<Hfm>),
    Hamming(Box<Hamming>),
    Rbm(Box<Rbm>),
}

/// Loads what a model's `save` returned. `data` must be the data set that it was fitted to.
pub fn load(file: &[u8], data: &Dataset) -> Result<Loaded> {
    Ok(match describe_saved(file)?.model {
        ModelName::Hfm => Loaded::Hfm(Hfm::load(file, data)?.into()),
        ModelName::Hamming => Loaded::Hamming(Hamming::load(file, data)?.into()),
        ModelName::Rbm => Loaded::Rbm(Rbm::load(file, data)?.into()),
    })
}
