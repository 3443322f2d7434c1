//! A field takes only a few whole values, so any function of it can be a small table.

use crate::hamming::codes::Codes;
use crate::hamming::settings::Kind;

/// Any function of the field, tabulated from −max_field to max_field.
#[derive(Clone, Debug)]
pub struct ByField<T> {
    max_field: i32,
    values: Vec<T>,
}

impl<T: Copy> ByField<T> {
    pub fn new(codes: &Codes, value: impl Fn(f64) -> T) -> Self {
        let max_field = if codes.kind == Kind::Minimal { 1 } else { codes.count as i32 };
        Self { max_field, values: (-max_field..=max_field).map(|field| value(field.into())).collect() }
    }

    #[inline]
    pub fn at(&self, field: i32) -> T {
        self.values[(field + self.max_field) as usize]
    }

    #[inline]
    pub fn at_mut(&mut self, field: i32) -> &mut T {
        &mut self.values[(field + self.max_field) as usize]
    }

    pub fn entries(&self) -> impl Iterator<Item = (f64, T)> {
        (-self.max_field..).map(f64::from).zip(self.values.iter().copied())
    }
}
