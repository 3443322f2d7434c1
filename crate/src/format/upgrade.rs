//! Translating a file of an earlier format, as it opens.

use ciborium::Value as Item;

/// The format that this release writes.
pub const VERSION: u32 = 2;

/// Gives a header or a state of some earlier format the names of the present one.
pub fn upgrade(item: &mut Item, version: u32) {
    if version < 2 {
        rename(item, "coolness", ["inverseTemperature", "inverse_temperature"], false);
    }
}

/// Renames a key at any depth. Settings are named in camel case, and fields in snake case.
fn rename(item: &mut Item, old: &str, new: [&str; 2], is_setting: bool) {
    match item {
        Item::Array(items) => items.iter_mut().for_each(|item| rename(item, old, new, false)),
        Item::Map(entries) => {
            for (key, value) in entries {
                rename(value, old, new, key.as_text() == Some("settings"));
                if key.as_text() == Some(old) {
                    *key = new[usize::from(!is_setting)].into();
                }
            }
        }
        _ => {}
    }
}
