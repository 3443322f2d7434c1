//! A kind of model, with all but its size decided.

use crate::Result;
use crate::data::Dataset;
use crate::format::ModelName;
use crate::model::Model;
use crate::settings::{Settings, Value};
use crate::studies::fitting::{Fitting, starting};
use std::ops::RangeInclusive;

/// Some settings, by name. Where a name comes twice, the later value holds.
pub type Named = Vec<(String, Value)>;

/// Roughly how long a trial of some size takes on a table, in the units of the race's allowance.
pub(crate) type Cost = fn(f64, &Dataset) -> f64;

/// One model with all its settings but its size, such as "soft EM" or "the sparse Hamming Machine".
#[derive(Clone, Debug)]
pub struct Family {
    pub(crate) name: String,
    pub(crate) model: ModelName,
    pub(crate) start: fn(&Dataset, &Named) -> Result<Box<dyn Fitting>>,
    /// Refuses what the model would refuse.
    pub(crate) check: fn(&Dataset, &Named) -> Result<()>,
    /// The setting that holds the size, and the sizes that it may take.
    pub(crate) size: &'static str,
    pub(crate) sizes: RangeInclusive<u32>,
    /// How many numbers it learns, given its size and the table.
    pub(crate) parameters: fn(usize, &Dataset) -> usize,
    pub(crate) cost: Cost,
    pub(crate) settings: Named,
    /// The settings that depend on the number of rows.
    pub(crate) for_rows: fn(usize) -> Named,
    /// Settings that save time in a trial, and are not handed on to the winner.
    pub(crate) in_trials: Named,
    /// Whether it stands for a table with no structure.
    pub(crate) is_baseline: bool,
}

impl Family {
    pub(crate) fn of<M: Model + 'static>(
        model: ModelName,
        (size, sizes): (&'static str, RangeInclusive<u32>),
        parameters: fn(usize, &Dataset) -> usize,
        cost: Cost,
    ) -> Self {
        Self {
            name: String::new(),
            model,
            start: |data, named| Ok(starting::<M>(data, M::Settings::from_named(named)?)),
            check: |data, named| M::new(data, M::Settings::from_named(named)?).map(drop),
            size,
            sizes,
            parameters,
            cost,
            settings: Vec::new(),
            for_rows: |_| Vec::new(),
            in_trials: Vec::new(),
            is_baseline: false,
        }
    }

    /// Leaves out the sizes that the model refuses, such as those too large for soft EM. If it refuses
    /// even the smallest, gives its reason.
    pub(crate) fn within_limits(self, data: &Dataset) -> Result<Self> {
        let (smallest, row) = (*self.sizes.start(), data.slice(0..1)?);
        let check = |size, rows| (self.check)(rows, &self.trial_settings(size, data.rows()));
        check(smallest, &row)?;
        let largest = self.sizes.clone().rfind(|&size| check(size, &row).is_ok()).unwrap_or(smallest);
        Ok(Self { sizes: smallest..=largest, ..self })
    }

    /// The settings of one size, for a table with so many rows.
    pub(super) fn settings_of(&self, size: u32, rows: usize) -> Named {
        [(self.for_rows)(rows), self.settings.clone(), vec![(self.size.into(), Value::Number(size.into()))]]
            .concat()
    }

    pub(super) fn start_trial(&self, size: u32, data: &Dataset) -> Result<Box<dyn Fitting>> {
        (self.start)(data, &self.trial_settings(size, data.rows()))
    }

    fn trial_settings(&self, size: u32, rows: usize) -> Named {
        [self.settings_of(size, rows), self.in_trials.clone()].concat()
    }
}
