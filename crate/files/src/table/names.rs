//! Numbering names in the order of their first mention.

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

    pub fn in_order(&self) -> Vec<String> {
        let mut names = vec![String::new(); self.0.len()];
        self.0.iter().for_each(|(name, &number)| names[number].clone_from(name));
        names
    }
}
