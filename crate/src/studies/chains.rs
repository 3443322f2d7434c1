//! Several runs of one sampler from different starts, to see whether they agree.

use super::convergence::{Convergence, MIN_SAMPLES, convergence};
use crate::Result;
use crate::data::Dataset;
use crate::model::Model;
use crate::settings::{Settings, Value, integer};

/// Some chains that differ only in their seeds.
///
/// ```
/// use hidden_bits::data::synthetic::{SyntheticSettings, generate};
/// use hidden_bits::hamming::Hamming;
/// use hidden_bits::studies::Chains;
///
/// let data = generate(&SyntheticSettings::default().rows(50))?.data;
/// let mut chains = Chains::<Hamming>::new(&data, Default::default(), 2)?;
/// assert!(chains.convergence().is_none());
/// chains.fit();
/// assert!(chains.convergence().is_some());
/// # Ok::<(), hidden_bits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chains<M> {
    models: Vec<M>,
}

impl<M: Model> Chains<M> {
    /// Makes from 2 to 64 chains. Chain i takes the seed of `settings`, plus i.
    pub fn new(data: &Dataset, mut settings: M::Settings, chains: u32) -> Result<Self> {
        check_chain_count(chains.into())?;
        let first = if let Value::Number(seed) = settings.get("seed")? { seed as u32 } else { 0 };
        let start = |chain: u32| {
            settings.set("seed", &Value::Number(first.wrapping_add(chain).into()))?;
            M::new(data, settings.clone())
        };
        Ok(Self { models: (0..chains).map(start).collect::<Result<_>>()? })
    }

    /// Takes one step in every chain. Returns whether all have ended.
    pub fn step(&mut self) -> bool {
        self.models.iter_mut().for_each(|model| _ = model.step());
        self.models.iter().all(M::is_done)
    }

    /// Steps every chain to its end.
    pub fn fit(&mut self) {
        self.models.iter_mut().for_each(|model| _ = model.fit());
    }

    /// R-hat and the effective sample size of the log-likelihood, once every chain has four samples.
    pub fn convergence(&self) -> Option<Convergence> {
        convergence_so_far(&self.models.iter().map(M::trace).collect::<Vec<_>>())
    }

    /// The chains.
    pub fn models(&self) -> &[M] {
        &self.models
    }

    /// The chains, for a caller that steps them itself.
    pub fn into_models(self) -> Vec<M> {
        self.models
    }
}

/// Refuses a number of chains that [`Chains`] does not take.
pub fn check_chain_count(chains: f64) -> Result<()> {
    integer(2, 64).check("chains", &Value::Number(chains))
}

/// The diagnostics of some traces that may differ in length, as far as the shortest goes.
pub fn convergence_so_far(traces: &[Vec<f64>]) -> Option<Convergence> {
    let length = traces.iter().map(Vec::len).min().filter(|&length| length >= MIN_SAMPLES)?;
    let joined: Vec<f64> = traces.iter().flat_map(|trace| &trace[..length]).copied().collect();
    convergence(&joined, traces.len()).ok()
}
