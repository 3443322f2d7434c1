//! Saving a model between any two steps, and loading it to carry on bit for bit.
//!
//! A file is the magic bytes, a version, two CBOR items (a header, then the model's state) and a
//! checksum. The states are the models' own structs, by field name: renaming a field or a variant
//! changes the format, which takes a new version and a migration.

use crate::data::{Dataset, bits};
use crate::hamming::Hamming;
use crate::hfm::Hfm;
use crate::rbm::Rbm;
use crate::settings::{Settings, Value};
use crate::{Error, Result};
// Going through a tree of items takes far less code than reading each struct straight from bytes.
use ciborium::Value as Item;
use flate2::Crc;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MAGIC: &[u8; 12] = b"HiddenBits\r\n";
const VERSION: u32 = 1;
/// No count of steps or rounds comes near this, and none that is below it can overflow.
pub(crate) const MOST_STEPS: u32 = 1 << 31;

/// Any model that can be saved.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Model {
    Hfm(Box<Hfm>),
    Hamming(Box<Hamming>),
    Rbm(Box<Rbm>),
}

/// Which model a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Name {
    Hfm,
    Hamming,
    Rbm,
}

/// What a saved model says about itself, which can be read without its data.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// Which model it is.
    pub model: Name,
    /// The number of rows that it was fitted to.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// The [`Dataset::checksum`] of those rows.
    pub data_checksum: u32,
    /// Its settings, by the package's names.
    pub settings: BTreeMap<String, Value>,
    /// Any text that [`with_note`] put there.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

pub(crate) fn checksum_of_cells(data: &Dataset) -> u32 {
    let (mut crc, mut bytes) = (Crc::new(), Vec::new());
    for row in 0..data.rows() {
        let mut note =
            |column: u32, value: u32| bytes.extend([column, value].map(u32::to_le_bytes).as_flattened());
        data.for_each_nonzero(row, |column, x| note(column as u32, x.to_bits()));
        bits::ones(data.missing_in(row)).for_each(|column| note(column as u32, u32::MAX));
        note(u32::MAX, u32::MAX);
        crc.update(&bytes);
        bytes.clear();
    }
    crc.sum()
}

pub(crate) fn write<S: Settings>(
    model: Name,
    data: &Dataset,
    settings: &S,
    state: &impl Serialize,
) -> Vec<u8> {
    let settings = S::table().into_iter().map(|row| row.name).zip(settings.values()).collect();
    let header = Header {
        model,
        rows: data.rows(),
        columns: data.columns(),
        data_checksum: data.checksum(),
        settings,
        note: String::new(),
    };
    assemble(&header, &to_cbor(state))
}

fn to_cbor(value: &impl Serialize) -> Vec<u8> {
    let (item, mut bytes) = (Item::serialized(value).expect("every state is made of plain data"), Vec::new());
    ciborium::into_writer(&item, &mut bytes).expect("writing to memory cannot fail");
    bytes
}

fn assemble(header: &Header, state: &[u8]) -> Vec<u8> {
    let mut bytes = [MAGIC.as_slice(), &VERSION.to_le_bytes(), &to_cbor(header), state].concat();
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

fn damaged() -> Error {
    Error::File("The saved model is damaged or cut short. Use another copy, or save it again.".into())
}

/// Refuses a state whose parts do not fit together.
pub(crate) fn require(sound: bool) -> Result<()> {
    if sound { Ok(()) } else { Err(damaged()) }
}

fn read<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T> {
    ciborium::from_reader::<Item, _>(bytes).map_err(|_| damaged())?.deserialized().map_err(|_| damaged())
}

impl Header {
    /// A setting that the file does not name keeps its default.
    fn settings<S: Settings>(&self) -> Result<S> {
        let mut settings = S::default();
        self.settings.iter().try_for_each(|(name, value)| settings.set(name, value))?;
        Ok(settings)
    }

    fn check_data(&self, data: &Dataset) -> Result<()> {
        let Self { rows, columns, .. } = *self;
        let difference = match (data.rows(), data.columns()) {
            shape if shape != (rows, columns) => format!("these are {} × {}", shape.0, shape.1),
            _ if data.checksum() != self.data_checksum => "these have other values".into(),
            _ => return Ok(()),
        };
        Err(Error::File(format!(
            "The model was fitted to {rows} × {columns} cells, and {difference}. Load it with its own data set."
        )))
    }
}

/// A file's header, and the bytes of its state.
fn open(file: &[u8]) -> Result<(Header, &[u8])> {
    let not_ours =
        || Error::File("This is not a saved Hidden Bits model. Give the bytes that save() returned.".into());
    let (version, rest) =
        file.strip_prefix(MAGIC).ok_or_else(not_ours)?.split_first_chunk().ok_or_else(damaged)?;
    let (mut items, stated) = rest.split_last_chunk().ok_or_else(damaged)?;
    require(checksum(&file[..file.len() - stated.len()]) == u32::from_le_bytes(*stated))?;
    let version = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(Error::File(format!(
            "The model is saved in format {version}, and this release reads up to {VERSION}. Update Hidden Bits."
        )));
    }
    Ok((read(&mut items)?, items))
}

/// Reads the header of a saved model.
pub fn describe_saved(file: &[u8]) -> Result<Header> {
    Ok(open(file)?.0)
}

/// A saved model with some text in its header, such as where its data came from.
pub fn with_note(file: &[u8], note: &str) -> Result<Vec<u8>> {
    let (header, state) = open(file)?;
    Ok(assemble(&Header { note: note.into(), ..header }, state))
}

impl Hamming {
    /// As [`load`], for a program that has no use for the other models.
    pub fn load(file: &[u8], data: &Dataset) -> Result<Self> {
        let (header, mut items) = open(file)?;
        header.check_data(data)?;
        match header.model {
            Name::Hamming => Self::resume(data, header.settings()?, read(&mut items)?),
            _ => Err(Error::File("This is not a Hamming Machine. Open it with load().".into())),
        }
    }
}

/// Loads what a model's `save` returned. `data` must be the data set that it was fitted to.
pub fn load(file: &[u8], data: &Dataset) -> Result<Model> {
    let (header, mut items) = open(file)?;
    header.check_data(data)?;
    Ok(match header.model {
        Name::Hfm => Model::Hfm(Hfm::resume(data, header.settings()?, read(&mut items)?)?.into()),
        Name::Hamming => Model::Hamming(Hamming::resume(data, header.settings()?, read(&mut items)?)?.into()),
        Name::Rbm => Model::Rbm(Rbm::resume(data, header.settings()?, read(&mut items)?)?.into()),
    })
}
