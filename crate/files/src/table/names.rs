//! Numbering names in the order of their first mention.

use crate::pace::Pace;
use crate::{Result, room};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Names(BTreeMap<String, usize>);

impl Names {
    pub fn number(&mut self, name: &str) -> usize {
        let next = self.0.len();
        self.0.get(name).copied().unwrap_or_else(|| *self.0.entry(name.into()).or_insert(next))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub async fn into_order(self, pace: &mut Pace) -> Result<Vec<String>> {
        let mut names = room::list_for(self.0.len())?;
        names.resize(self.0.len(), String::new());
        for (name, number) in self.0 {
            names[number] = name;
            pace.moved_text().await;
        }
        Ok(names)
    }
}
