//! Loading one of the three models of the first release, as an enum that a program can match in full.

use crate::Result;
use crate::data::Dataset;
use crate::format::{ModelName, describe_saved};
use crate::hamming::Hamming;
use crate::hfm::Hfm;
use crate::rbm::Rbm;

/// Whichever model a file held. It will never gain a variant; [`AnyModel`](crate::AnyModel) has every model.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Loaded {
    Hfm(Box<Hfm>),
    Hamming(Box<Hamming>),
    Rbm(Box<Rbm>),
}

/// Loads what the `save` of an HFM, a Hamming Machine or an RBM returned. `data` must be the data set that
/// it was fitted to. [`AnyModel::load`](crate::AnyModel::load) opens the other models too.
pub fn load(file: &[u8], data: &Dataset) -> Result<Loaded> {
    Ok(match describe_saved(file)?.model {
        ModelName::Hfm => Loaded::Hfm(Hfm::load(file, data)?.into()),
        ModelName::Hamming => Loaded::Hamming(Hamming::load(file, data)?.into()),
        ModelName::Rbm => Loaded::Rbm(Rbm::load(file, data)?.into()),
    })
}
