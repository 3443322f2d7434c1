//! A Hamming Machine straight from its definition.

use crate::support::sigmoid;
use hidden_bits::hamming::{CodePrior, Hamming, HammingSettings, Kind};
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bits {
    /// Rows × codes.
    pub latents: Vec<i8>,
    /// Codes × columns.
    pub codes: Vec<i8>,
}

impl Bits {
    pub fn of(machine: &Hamming) -> Self {
        let whole = |values: Vec<f32>| values.into_iter().map(|x| x as i8).collect();
        Self {
            latents: whole(machine.latents(0, 0..machine.data().rows()).unwrap()),
            codes: whole(machine.codes(0).unwrap()),
        }
    }
}

pub struct Oracle {
    pub cells: Vec<f32>,
    pub columns: usize,
    pub settings: HammingSettings,
}

/// Every sequence of `length` values.
pub fn sequences(values: &[i8], length: usize) -> Vec<Vec<i8>> {
    let extend = |start: &Vec<i8>| {
        values.iter().map(|&value| [start.as_slice(), &[value]].concat()).collect::<Vec<_>>()
    };
    (0..length).fold(vec![vec![]], |all, _| all.iter().flat_map(extend).collect())
}

/// Up to a constant.
pub fn log_prior_of_code(code: &[i8], settings: &HammingSettings) -> f64 {
    let (rate, sparse, length) = (settings.code_rate, settings.kind == Kind::Sparse, code.len() as i32);
    let size = code.iter().filter(|&&value| value == 1 || (sparse && value == -1)).count() as i32;
    let bernoulli = rate.powi(size) * (1.0 - rate).powi(length - size);
    let step_exp = |k: i32| {
        0.5 * (-settings.steepness * (f64::from(k) / (rate * f64::from(length)) - 1.0).max(0.0)).exp()
    };
    let support = match settings.code_prior {
        CodePrior::Flat => return 0.0,
        CodePrior::Bernoulli => bernoulli,
        CodePrior::Binomial => {
            bernoulli.powi(2) * (0..size).map(|k| f64::from(length - k) / f64::from(k + 1)).product::<f64>()
        }
        CodePrior::StepExp => (1..=size).map(|k| step_exp(k) / (1.0 - step_exp(k))).product(),
        // The integral of rᵏ (1 − r)^(D − k) over r.
        CodePrior::Learned => (1..=size).chain(1..=length - size).map(f64::from).product(),
        other => unreachable!("{other:?} needs its formula here"),
    };
    support.ln() - if sparse { f64::from(size) * 2f64.ln() } else { 0.0 }
}

/// Asserts that some draws are as close to a distribution as independent ones would be.
#[track_caller]
pub fn assert_frequencies<State: Eq + Hash>(
    exact: &[(State, f64)],
    draws: u32,
    mut draw: impl FnMut() -> State,
    context: &dyn Debug,
) {
    let mut shares = HashMap::new();
    (0..draws).for_each(|_| *shares.entry(draw()).or_insert(0.0) += 1.0 / f64::from(draws));
    let distance: f64 =
        exact.iter().map(|(state, p)| (shares.get(state).unwrap_or(&0.0) - p).abs() / 2.0).sum();
    // The total variation distance that as many independent draws would leave, on average.
    let noise: f64 = exact.iter().map(|(_, p)| (p / (std::f64::consts::TAU * f64::from(draws))).sqrt()).sum();
    assert!(distance < 1.5 * noise, "distance {distance}, noise {noise}, {context:?}");
}

impl Oracle {
    pub fn of(machine: &Hamming) -> Self {
        Self {
            cells: machine.data().values(),
            columns: machine.data().columns(),
            settings: machine.settings().clone(),
        }
    }

    pub fn field(&self, bits: &Bits, cell: usize) -> f64 {
        let (codes, row, column) = (self.settings.codes as usize, cell / self.columns, cell % self.columns);
        let sum: i8 =
            (0..codes).map(|l| bits.latents[row * codes + l] * bits.codes[l * self.columns + column]).sum();
        f64::from(if self.settings.kind == Kind::Minimal { 2 * sum.min(1) - 1 } else { sum })
    }

    /// The slides' a = x̃ f, for each observed cell.
    pub fn agreements(&self, bits: &Bits) -> Vec<f64> {
        let observed = self.cells.iter().enumerate().filter(|(_, x)| !x.is_nan());
        observed.map(|(cell, &x)| f64::from(2.0 * x - 1.0) * self.field(bits, cell)).collect()
    }

    pub fn log_likelihood(&self, bits: &Bits, lambda: f64) -> f64 {
        self.agreements(bits).iter().map(|a| sigmoid(lambda * a).ln()).sum()
    }

    pub fn log_code_prior(&self, bits: &Bits) -> f64 {
        bits.codes.chunks(self.columns).map(|code| log_prior_of_code(code, &self.settings)).sum()
    }

    pub fn latent_prior(&self, bits: &Bits, rates: &[f64]) -> f64 {
        bits.latents
            .iter()
            .zip(rates.iter().cycle())
            .map(|(&z, rate)| if z == 1 { *rate } else { 1.0 - rate })
            .product()
    }

    /// The joint with the data, with λ and the rates integrated out where they are learned.
    fn weight(&self, bits: &Bits) -> f64 {
        let (settings, codes) = (&self.settings, self.settings.codes as usize);
        let likelihood = |lambda: f64| self.log_likelihood(bits, lambda).exp();
        let midpoints = |width: f64| (0..200).map(move |i| (f64::from(i) + 0.5) * width / 200.0);
        let likelihood = match settings.learn_lambda {
            true => {
                midpoints(20.0).map(|lambda| likelihood(lambda) * sigmoid(lambda) * sigmoid(-lambda)).sum()
            }
            false => likelihood(settings.lambda),
        };
        let column_prior = |code: usize| {
            let column = Bits {
                latents: bits.latents.iter().skip(code).step_by(codes).copied().collect(),
                codes: vec![],
            };
            match settings.learn_rates {
                true => midpoints(1.0).map(|rate| self.latent_prior(&column, &[rate])).sum(),
                false => self.latent_prior(&column, &[settings.latent_rate]),
            }
        };
        likelihood * self.log_code_prior(bits).exp() * (0..codes).map(column_prior).product::<f64>()
    }

    pub fn posterior(&self) -> Vec<(Bits, f64)> {
        let codes = self.settings.codes as usize;
        let mut states = Vec::new();
        for latents in sequences(&[0, 1], self.cells.len() / self.columns * codes) {
            for entries in sequences(self.settings.kind.values(), codes * self.columns) {
                let bits = Bits { latents: latents.clone(), codes: entries };
                states.push((self.weight(&bits), bits));
            }
        }
        let total: f64 = states.iter().map(|(weight, _)| weight).sum();
        states.into_iter().map(|(weight, bits)| (bits, weight / total)).collect()
    }
}
