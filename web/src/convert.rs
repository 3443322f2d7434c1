use hidden_bits::Error;
use hidden_bits::settings::{Domain, Settings, Value};
use js_sys::{Array, Object};
use serde::Serialize;
use std::ops::Range;
use wasm_bindgen::prelude::*;

pub type Outcome<T> = Result<T, JsError>;

pub fn to_js(value: &impl Serialize) -> Outcome<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// Reads an object of options. An `undefined` one keeps its default.
pub fn read_settings<S: Settings>(options: &JsValue) -> Outcome<S> {
    change_settings(S::default(), options)
}

pub fn change_settings<S: Settings>(mut settings: S, options: &JsValue) -> Outcome<S> {
    if !options.is_object() || Array::is_array(options) {
        return Err(JsError::new("The options must be an object, such as { seed: 1 }."));
    }
    for entry in Object::entries(options.unchecked_ref::<Object>()).iter() {
        let entry: Array = entry.unchecked_into();
        let (name, value) = (entry.get(0).as_string().unwrap_or_default(), entry.get(1));
        let plain = value.as_f64().map(Value::Number).or(value.as_bool().map(Value::Flag));
        let list = || {
            value.dyn_ref::<Array>()?.iter().map(|item| item.as_f64()).collect::<Option<_>>().map(Value::List)
        };
        match plain.or(value.as_string().map(Value::Text)).or_else(list) {
            Some(plain) => settings.set(&name, &plain)?,
            None if value.is_undefined() => {}
            None => {
                let kind = if value.is_null() { None } else { value.js_typeof().as_string() };
                let got = kind.map_or("null".into(), |kind| format!("of type {kind}"));
                return Err(S::find(&name)?.domain.refusal(&name, got).into());
            }
        }
    }
    Ok(settings)
}

pub fn settings_to_js<S: Settings>(settings: &S) -> Outcome<JsValue> {
    let entries: Vec<(String, Value)> =
        S::table().into_iter().map(|row| row.name).zip(settings.values()).collect();
    Ok(Object::from_entries(&to_js(&entries)?).map_err(|_| JsError::new("unreadable settings"))?.into())
}

/// Counts cross as doubles, since an integer argument would wrap −1 or round 1.5 in silence.
pub fn whole(name: &str, value: f64) -> Result<u32, Error> {
    Domain::Integer { min: 0, max: u32::MAX }.check(name, &Value::Number(value))?;
    Ok(value as u32)
}

pub fn count(name: &str, value: f64) -> Result<usize, Error> {
    Ok(whole(name, value)? as usize)
}

pub fn rows(start: f64, end: f64) -> Result<Range<usize>, Error> {
    Ok(count("start", start)?..count("end", end)?)
}

pub fn counts(name: &str, values: &[f64]) -> Result<Vec<usize>, Error> {
    values.iter().map(|&value| count(name, value)).collect()
}

#[cfg(feature = "full")]
pub fn labels(values: &[f64]) -> Result<Vec<u32>, Error> {
    values.iter().map(|&value| whole("A label", value)).collect()
}
