//! The HFM straight from its equations, in scalar double precision.

use crate::support::{sigmoid, uniforms};
use hidden_bits::Dataset;
use hidden_bits::hfm::{Hfm, HfmSettings};
use hidden_bits::model::{Parameters, State};

pub struct Likelihood {
    pub joint: f64,
    pub marginal: f64,
}

#[derive(Clone)]
pub struct Oracle {
    /// The bias, then each feature.
    pub terms: Vec<Vec<f64>>,
    g: f64,
    log_z: f64,
}

fn energy(state: State) -> f64 {
    f64::from((state | 1).ilog2())
}

impl Oracle {
    pub fn of(model: &Hfm) -> Self {
        let (parameters, g) = (model.parameters(), model.settings().g);
        let values = [parameters.bias(), &parameters.weights()].concat();
        let terms = values
            .chunks(parameters.columns())
            .map(|term| term.iter().map(|&x| x.into()).collect())
            .collect();
        let z: f64 = 1.0 + (0..parameters.features()).map(|k| (2.0 * (-g).exp()).powi(k as i32)).sum::<f64>();
        Self { terms, g, log_z: z.ln() }
    }

    pub fn states(&self) -> std::ops::Range<State> {
        0..1 << (self.terms.len() - 1)
    }

    pub fn field(&self, state: State, column: usize) -> f64 {
        let used = self.terms[1..].iter().enumerate().filter(|(i, _)| state >> i & 1 == 1);
        self.terms[0][column] + used.map(|(_, weights)| weights[column]).sum::<f64>()
    }

    pub fn log_prior(&self, state: State) -> f64 {
        -self.g * energy(state) - self.log_z
    }

    pub fn joint(&self, row: &[f32], state: State) -> f64 {
        let cell = |(column, &x): (usize, &f32)| {
            let field = self.field(state, column);
            f64::from(x) * sigmoid(field).ln() + f64::from(1.0 - x) * sigmoid(-field).ln()
        };
        self.log_prior(state) + row.iter().enumerate().filter(|(_, x)| !x.is_nan()).map(cell).sum::<f64>()
    }

    /// The mean joint at the given states, with the ridge term.
    pub fn objective(&self, data: &Dataset, states: &[State], ridge: f64) -> f64 {
        let values = data.values();
        let joint: f64 =
            values.chunks(data.columns()).zip(states).map(|(row, &state)| self.joint(row, state)).sum();
        (joint - ridge / 2.0 * self.terms.iter().flatten().map(|x| x * x).sum::<f64>()) / data.rows() as f64
    }

    pub fn likelihood(&self, data: &Dataset) -> Likelihood {
        let (mut joint, mut marginal) = (0.0, 0.0);
        for row in data.values().chunks(data.columns()) {
            let scores: Vec<f64> = self.states().map(|state| self.joint(row, state)).collect();
            let best = scores.iter().copied().fold(f64::MIN, f64::max);
            joint += best;
            marginal += best + scores.iter().map(|score| (score - best).exp()).sum::<f64>().ln();
        }
        Likelihood { joint: joint / data.rows() as f64, marginal: marginal / data.rows() as f64 }
    }
}

/// A model with random parameters and `settings.features` features.
pub fn random_model(data: &Dataset, settings: HfmSettings, seed: u64) -> Hfm {
    let weights = uniforms(settings.features as usize * data.columns(), -1.5, 1.5, seed);
    let parameters = Parameters::new(&uniforms(data.columns(), -1.0, 1.0, seed + 1), &weights).unwrap();
    Hfm::from_parameters(data, parameters, settings).unwrap()
}
