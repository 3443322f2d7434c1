//! Data sets that stay on the device between steps.

use super::device::{Bindings, Buffer, Device};
use super::job::Job;
use crate::data::{Cells, Dataset};
use bytemuck::Zeroable;
use std::sync::Arc;

/// This many data sets stay on the device, which is enough for the training rows and the held-out ones.
const KEPT: usize = 2;

pub fn words_of(data: &Dataset) -> &[u32] {
    match data.cells() {
        Cells::Bits(bits) => bytemuck::cast_slice(bits.words()),
        Cells::Fractions(values) => bytemuck::cast_slice(values),
    }
}

/// The job of a shader over all of a data set.
pub fn job_for(data: &Dataset) -> Job {
    Job {
        rows: data.rows() as u32,
        columns: data.columns() as u32,
        stride: (words_of(data).len() / data.rows()) as u32,
        fractional: matches!(data.cells(), Cells::Fractions(_)).into(),
        missing_stride: data.missing().map_or(0, |missing| 2 * missing.words_per_row() as u32),
        ..Job::zeroed()
    }
}

/// What one batch sends to the device besides its data, and the room that it needs there, in words.
#[derive(Default)]
pub struct Inputs<'a> {
    pub given: &'a [u32],
    pub order: &'a [u32],
    pub terms: &'a [f32],
    pub work: usize,
    pub states: usize,
    pub counts: usize,
}

/// The most recently used comes first.
#[derive(Default)]
pub struct Resident(Vec<(Dataset, [Arc<Buffer>; 2])>);

impl Resident {
    pub fn bindings(&mut self, device: &Device, data: &Dataset, inputs: Inputs) -> Bindings {
        let entry = match self.0.iter().position(|(known, _)| std::ptr::eq(known.cells(), data.cells())) {
            Some(place) => self.0.remove(place),
            None => {
                let missing = data.missing().map_or(&[][..], |missing| missing.words());
                (data.clone(), [device.filled(words_of(data)), device.filled(missing)].map(Arc::new))
            }
        };
        let [cells, missing] = entry.1.clone();
        self.0.insert(0, entry);
        self.0.truncate(KEPT);
        let [work, states, counts] =
            [inputs.work, inputs.states, inputs.counts].map(|words| device.storage(4 * words).into());
        let (given, order, terms) =
            (device.filled(inputs.given), device.filled(inputs.order), device.filled(inputs.terms));
        [cells, missing, given.into(), order.into(), terms.into(), work, states, counts]
    }
}
