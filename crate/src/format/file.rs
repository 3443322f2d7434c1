//! The bytes of a saved model: a magic number, a version, two CBOR items (the header, then the
//! model's state) and a checksum.

use super::schema;
use super::stored::{Stored, damaged, require};
use super::upgrade::{VERSION, upgrade};
use crate::data::{Dataset, Question};
use crate::numerics::crc::CRC32;
use crate::settings::{Settings, Value};
use crate::{Error, Result};
// Going through a tree of items takes far less code than reading each struct straight from bytes.
use ciborium::Value as Item;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MAGIC: &[u8; 12] = b"HiddenBits\r\n";

/// One of the models.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ModelName {
    Mixture,
    Hfm,
    Hamming,
    Rbm,
}

/// What a saved model says about itself, which can be read without its data.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(hashmap_as_object))]
#[non_exhaustive]
pub struct SavedDescription {
    /// Which model it is.
    pub model: ModelName,
    /// The number of rows that it was fitted to.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// The checksum of those rows.
    pub checksum: u32,
    /// Its settings, by name.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, SettingValue>"))]
    pub settings: BTreeMap<String, Value>,
    /// Any text that was saved with it.
    pub note: String,
}

fn check_data(header: &schema::Header, data: &Dataset) -> Result<()> {
    let schema::Header { rows, columns, .. } = *header;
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

fn assemble(version: u32, header: &schema::Header, state: &[u8]) -> Vec<u8> {
    let mut bytes = [MAGIC.as_slice(), &version.to_le_bytes(), &to_cbor(header), state].concat();
    bytes.extend(CRC32.checksum(&bytes).to_le_bytes());
    bytes
}

/// The items of a file that have yet to be read.
struct Items<'a> {
    bytes: &'a [u8],
    version: u32,
}

impl Items<'_> {
    fn next<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut item: Item = ciborium::from_reader(&mut self.bytes).map_err(|_| damaged())?;
        upgrade(&mut item, self.version);
        item.deserialized().map_err(|_| damaged())
    }
}

/// A file's header, and the rest, which is its state.
fn open(file: &[u8]) -> Result<(schema::Header, Items<'_>)> {
    let not_ours = || {
        Error::File("This is not a saved Hidden Bits model. Choose a file that was saved from one.".into())
    };
    let (version, rest) =
        file.strip_prefix(MAGIC).ok_or_else(not_ours)?.split_first_chunk().ok_or_else(damaged)?;
    let (bytes, stated) = rest.split_last_chunk().ok_or_else(damaged)?;
    require(CRC32.checksum(&file[..file.len() - stated.len()]) == u32::from_le_bytes(*stated))?;
    let version = u32::from_le_bytes(*version);
    if !(1..=VERSION).contains(&version) {
        return Err(Error::File(format!(
            "The model is saved in format {version}, and this release reads up to {VERSION}. Update Hidden Bits."
        )));
    }
    let mut items = Items { bytes, version };
    Ok((items.next()?, items))
}

/// The file of the named model, whose `state` is one of the types in `schema/`.
pub(crate) fn write<S: Settings>(
    model: &str,
    data: &Dataset,
    settings: &S,
    state: &impl Serialize,
) -> Vec<u8> {
    let mut header = schema::Header {
        model: model.into(),
        rows: data.rows(),
        columns: data.columns(),
        data_checksum: data.checksum(),
        settings: BTreeMap::new(),
        note: String::new(),
        questions: data.header().questions.iter().map(|q| (q.name.clone(), q.start, q.end)).collect(),
    };
    for (row, value) in S::table().into_iter().zip(settings.values()) {
        header.settings.insert(row.name, value.to_schema());
    }
    assemble(VERSION, &header, &to_cbor(state))
}

/// The settings and the state in a file of the given model, and the data with the questions that the model was
/// fitted with. A setting that the file does not name keeps its default.
pub(crate) fn read<S: Settings, T: DeserializeOwned>(
    model: &str,
    file: &[u8],
    data: &Dataset,
) -> Result<(S, T, Dataset)> {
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
        settings.set(&name, &Value::from_schema(value)?)?;
    }
    let questions = header.questions.into_iter().map(|(name, start, end)| Question { name, start, end });
    Ok((settings, state.next()?, data.with_questions(questions.collect()).map_err(|_| damaged())?))
}

/// Reads the header of a saved model.
pub fn describe_saved(file: &[u8]) -> Result<SavedDescription> {
    let schema::Header { model, rows, columns, data_checksum: checksum, settings: named, note, .. } =
        open(file)?.0;
    let unknown = |_: serde::de::value::Error| {
        Error::File(format!(
            "The saved model is \"{model}\". This release has no such model. Update Hidden Bits."
        ))
    };
    let model = ModelName::deserialize(model.as_str().into_deserializer()).map_err(unknown)?;
    let mut settings = BTreeMap::new();
    for (name, value) in named {
        settings.insert(name, Value::from_schema(value)?);
    }
    Ok(SavedDescription { model, rows, columns, checksum, settings, note })
}

/// A saved model with some text in its header, such as where its data came from.
pub fn with_note(file: &[u8], note: &str) -> Result<Vec<u8>> {
    let (header, state) = open(file)?;
    Ok(assemble(state.version, &schema::Header { note: note.into(), ..header }, state.bytes))
}
