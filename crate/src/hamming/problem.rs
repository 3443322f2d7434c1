//! What stays fixed while a chain runs: the data, the settings and the priors on the codes.

use super::codes::SizePrior;
use super::settings::{HammingSettings, Noise, Scheme};
use super::visible::Visible;
use super::{joint, noise};
use crate::data::Dataset;
use crate::settings::Settings;
use crate::{Error, Result};

/// The most memory that the kept samples may take.
const MAX_SAMPLE_BYTES: u64 = 1 << 30;

#[derive(Debug)]
pub struct Problem {
    pub visible: Visible,
    pub settings: HammingSettings,
    /// The number of codes in each layer.
    pub widths: Vec<usize>,
    pub code_priors: Vec<SizePrior>,
}

impl Problem {
    pub fn new(data: &Dataset, settings: HammingSettings) -> Result<Self> {
        settings.check()?;
        noise::check_settings(&settings)?;
        let widths: Vec<usize> =
            [settings.codes].iter().chain(&settings.upper_codes).map(|&codes| codes as usize).collect();
        let column_bytes = if settings.noise == Noise::PerColumn { 32 } else { 16 };
        let sample_bytes = (data.rows() as u64 / 8 + 24) * widths.iter().sum::<usize>() as u64
            + column_bytes * data.columns() as u64;
        if sample_bytes * u64::from(settings.samples) > MAX_SAMPLE_BYTES {
            let expected = format!("at most {} for data of this size", MAX_SAMPLE_BYTES / sample_bytes);
            return Err(Error::Setting {
                name: "samples".into(),
                expected,
                got: settings.samples.to_string(),
            });
        }
        if settings.scheme == Scheme::Joint {
            joint::check_widths(&widths)?;
        }
        let columns = [data.columns()].into_iter().chain(widths.iter().copied());
        let code_priors = columns.map(|columns| SizePrior::new(&settings, columns)).collect();
        Ok(Self { visible: Visible::new(data)?, settings, widths, code_priors })
    }
}
