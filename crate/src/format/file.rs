//! The bytes of a saved model: a magic number, a version, two CBOR items (the header, then the
//! model's state) and a checksum.

use super::stored::{Stored, damaged, require};
use super::v1;
use crate::data::Dataset;
use crate::numerics::crc::CRC32;
use crate::settings::{Settings, Value};
use crate::{Error, Result};
// Going through a tree of items takes far less code than reading each struct straight from bytes.
use ciborium::Value as Item;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MAGIC: &[u8; 12] = b"HiddenBits\r\n";
const VERSION: u32 = 1;

/// One of the models.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "ModelName"))]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ModelKind {
    Mixture,
    Hfm,
    Hamming,
    Rbm,
}

/// One of the three models of the first release. Programs may match it in full, so it will never gain
/// a variant; [`ModelKind`] has every model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum ModelName {
    Hfm,
    Hamming,
    Rbm,
}

/// What a saved model says about itself, which can be read without its data.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header<Name = ModelName> {
    /// Which model it is.
    pub model: Name,
    /// The number of rows that it was fitted to.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// The checksum of those rows.
    pub data_checksum: u32,
    /// Its settings, by the names that they have in files.
    pub settings: BTreeMap<String, Value>,
    /// Any text that was saved with it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

impl<Name: DeserializeOwned> Header<Name> {
    /// `remedy` is for a model that `Name` lacks.
    fn from_v1(saved: v1::Header, remedy: &str) -> Result<Self> {
        let v1::Header { model, rows, columns, data_checksum, settings: named, note } = saved;
        let unknown =
            |_: serde::de::value::Error| Error::File(format!("The saved model is \"{model}\". {remedy}"));
        let model = Name::deserialize(model.as_str().into_deserializer()).map_err(unknown)?;
        let mut settings = BTreeMap::new();
        for (name, value) in named {
            settings.insert(name, Value::from_v1(value)?);
        }
        Ok(Self { model, rows, columns, data_checksum, settings, note })
    }
}

fn check_data(header: &v1::Header, data: &Dataset) -> Result<()> {
    let v1::Header { rows, columns, .. } = *header;
    let difference = match (data.rows(), data.columns()) {
        shape if shape != (rows, columns) => format!("these are {} × {}", shape.0, shape.1),
        _ if data.checksum() != header.data_checksum => "these have other values".into(),
        _ => return Ok(()),
    };
    Err(Error::File(format!(
        "The model was fitted to {rows} × {columns} cells, and {difference}. Load it with its own data set."
    )))
}

fn to_cbor(value: &impl Serialize) -> Vec<u8> {
    let (item, mut bytes) = (Item::serialized(value).expect("every state is made of plain data"), Vec::new());
    ciborium::into_writer(&item, &mut bytes).expect("writing to memory cannot fail");
    bytes
}

/// Takes one item from the front of `bytes`.
fn from_cbor<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T> {
    ciborium::from_reader::<Item, _>(bytes).map_err(|_| damaged())?.deserialized().map_err(|_| damaged())
}

fn assemble(header: &v1::Header, state: &[u8]) -> Vec<u8> {
    let mut bytes = [MAGIC.as_slice(), &VERSION.to_le_bytes(), &to_cbor(header), state].concat();
    bytes.extend(CRC32.checksum(&bytes).to_le_bytes());
    bytes
}

/// A file's header, and the bytes of its state.
fn open(file: &[u8]) -> Result<(v1::Header, &[u8])> {
    let not_ours = || {
        Error::File("This is not a saved Hidden Bits model. Choose a file that was saved from one.".into())
    };
    let (version, rest) =
        file.strip_prefix(MAGIC).ok_or_else(not_ours)?.split_first_chunk().ok_or_else(damaged)?;
    let (mut items, stated) = rest.split_last_chunk().ok_or_else(damaged)?;
    require(CRC32.checksum(&file[..file.len() - stated.len()]) == u32::from_le_bytes(*stated))?;
    let version = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(Error::File(format!(
            "The model is saved in format {version}, and this release reads up to {VERSION}. Update Hidden Bits."
        )));
    }
    Ok((from_cbor(&mut items)?, items))
}

/// The file of the named model, whose `state` is one of the types in `v1.rs`.
pub(crate) fn write<S: Settings>(
    model: &str,
    data: &Dataset,
    settings: &S,
    state: &impl Serialize,
) -> Vec<u8> {
    let mut header = v1::Header {
        model: model.into(),
        rows: data.rows(),
        columns: data.columns(),
        data_checksum: data.checksum(),
        settings: BTreeMap::new(),
        note: String::new(),
    };
    for (row, value) in S::table().into_iter().zip(settings.values()) {
        // A renamed setting keeps its first name in files.
        let alias = S::ALIASES.iter().find(|(_, name)| *name == row.name);
        header.settings.insert(alias.map_or(row.name, |(alias, _)| alias.to_string()), value.to_v1());
    }
    assemble(&header, &to_cbor(state))
}

/// The settings and the state in a file of the given model. A setting that the file does not name
/// keeps its default.
pub(crate) fn read<S: Settings, T: DeserializeOwned>(
    model: &str,
    file: &[u8],
    data: &Dataset,
) -> Result<(S, T)> {
    let (header, mut state) = open(file)?;
    check_data(&header, data)?;
    if header.model != model {
        let found = header.model;
        return Err(Error::File(format!(
            "The saved model is \"{found}\", not \"{model}\". Open it with load()."
        )));
    }
    let mut settings = S::default();
    for (name, value) in header.settings {
        settings.set(&name, &Value::from_v1(value)?)?;
    }
    Ok((settings, from_cbor(&mut state)?))
}

/// Reads the header of a saved model.
pub fn describe_any(file: &[u8]) -> Result<Header<ModelKind>> {
    Header::from_v1(open(file)?.0, "This release has no such model. Update Hidden Bits.")
}

/// The same, for one of the three models that [`ModelName`] has.
pub fn describe_saved(file: &[u8]) -> Result<Header> {
    Header::from_v1(open(file)?.0, "Read it with describe_any() or AnyModel::load().")
}

/// A saved model with some text in its header, such as where its data came from.
pub fn with_note(file: &[u8], note: &str) -> Result<Vec<u8>> {
    let (header, state) = open(file)?;
    Ok(assemble(&v1::Header { note: note.into(), ..header }, state))
}
