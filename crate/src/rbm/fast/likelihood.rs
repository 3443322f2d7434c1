//! The log-likelihood: exact for few hidden units, and by annealed importance sampling beyond
//! (Neal 2001; Salakhutdinov and Murray 2008).

use super::gibbs::Gibbs;
use super::network::{Network, draw_hidden, draw_visible, observed};
use crate::data::Dataset;
use crate::model::Complexity;
use crate::model::parameters::sum_softplus;
use crate::numerics::bits::ones;
use crate::numerics::math::{entropy_in_bits, exp, log, log_sum_exp, sigmoid, softplus};
use crate::numerics::pacing;
use crate::numerics::random::{Random, stream};
use crate::numerics::simd::{self, Lanes};
use crate::numerics::state::{self, State};
use crate::rbm::report::Likelihood;
use crate::rbm::settings::RbmSettings;
use std::f64::consts::LN_2;

const ANNEALING_RUNS: usize = 64;
/// An estimate of log Z is trusted with at least this many temperatures, and at most this standard error.
/// At that error, the 64 annealing runs count for only about 10.
const MIN_ANNEALING_STEPS: u32 = 100;
const MAX_STANDARD_ERROR: f64 = 0.3;
/// Up to this many hidden units, missing cells are summed out exactly.
const EXACT_WITH_MISSING: usize = 10;

impl Network {
    /// log Σₓ exp(b·x + c·s + sᵀWx), which is log Z + log p(s).
    pub fn log_weight_of_hidden(&self, state: State, fields: &mut [Lanes]) -> f64 {
        self.layer.fields(state, fields);
        state::active(state).map(|unit| f64::from(self.hidden_bias[unit])).sum::<f64>() + sum_softplus(fields)
    }

    fn log_weight_of_visible(&self, visible: &[Lanes]) -> f64 {
        simd::dot(self.layer.term(0), visible) + self.hidden_fields(visible).map(softplus).sum::<f64>()
    }

    /// Sums the weights of every way to fill in the row's missing cells.
    fn log_weight_with_missing(&self, data: &Dataset, row: usize, by_state: &[Vec<Lanes>]) -> f64 {
        let visible = observed(data, row);
        let gains: Vec<f64> = self.hidden_fields(&visible).collect();
        let weight = |(state, softplus): (usize, &Vec<Lanes>)| {
            let free: f64 = ones(data.missing_in(row)).map(|j| f64::from(simd::scalars(softplus)[j])).sum();
            free + state::active(state as State).map(|unit| gains[unit]).sum::<f64>()
        };
        let weights: Vec<f64> = by_state.iter().enumerate().map(weight).collect();
        simd::dot(self.layer.term(0), &visible) + log_sum_exp(weights.into_iter())
    }

    /// A lower bound on the same sum: the weight at the mean-field values, plus their entropy.
    fn log_weight_by_mean_field(&self, gibbs: &mut Gibbs, data: &Dataset, row: usize) -> f64 {
        let visible = gibbs.mean_field(data, row);
        let chances = ones(data.missing_in(row)).map(|j| f64::from(simd::scalars(&visible)[j]));
        self.log_weight_of_visible(&visible)
            + LN_2 * chances.map(|p| entropy_in_bits([p, 1.0 - p])).sum::<f64>()
    }

    async fn exact_log_partition(&self) -> f64 {
        let (mut fields, mut weights) = (self.layer.term(0).to_vec(), Vec::new());
        let add = |state: usize| weights.push(self.log_weight_of_hidden(state as State, &mut fields));
        pacing::for_each(0..1 << self.hidden_bias.len(), self.step_work(), add).await;
        log_sum_exp(weights.into_iter())
    }

    /// One annealing run, from the `base` machine, which has no hidden units, to this one. Returns its log weight.
    async fn anneal(&self, base: &Network, steps: u32, random: &mut Random) -> f64 {
        let (base_bias, mut log_weight) = (base.layer.term(0), 0.0);
        let (mut visible, mut fields) = (base_bias.to_vec(), base_bias.to_vec());
        draw_visible(&mut visible, random);
        for step in 0..steps {
            let [before, after] = [step, step + 1].map(|step| f64::from(step) / f64::from(steps));
            let gains: Vec<f64> = self.hidden_fields(&visible).collect();
            log_weight +=
                (after - before) * (simd::dot(self.layer.term(0), &visible) - simd::dot(base_bias, &visible));
            log_weight +=
                gains.iter().map(|gain| softplus(after * gain) - softplus(before * gain)).sum::<f64>();
            let chances: Vec<f32> = gains.iter().map(|gain| sigmoid(after * gain) as f32).collect();
            self.layer.fields(draw_hidden(&chances, random), &mut fields);
            for (cell, (&field, &base)) in visible.iter_mut().zip(fields.iter().zip(base_bias)) {
                *cell = base + (field - base) * after as f32;
            }
            draw_visible(&mut visible, random);
            pacing::spend(2 * self.step_work()).await;
        }
        log_weight
    }

    /// log Z and its standard error.
    async fn estimate_log_partition(&self, base: &Network, settings: &RbmSettings) -> (f64, f64) {
        let (mut random, runs) = (Random::new(settings.seed, stream::INFERENCE), ANNEALING_RUNS as f64);
        let mut log_weights = Vec::new();
        for _ in 0..ANNEALING_RUNS {
            log_weights.push(self.anneal(base, settings.annealing_steps, &mut random).await);
        }
        let log_mean = log_sum_exp(log_weights.iter().copied()) - log(runs);
        let spread: f64 =
            log_weights.iter().map(|weight| exp(weight - log_mean) - 1.0).map(|excess| excess * excess).sum();
        let log_base = sum_softplus(base.layer.term(0)) + LN_2 * self.hidden_bias.len() as f64;
        (log_base + log_mean, (spread / (runs - 1.0) / runs).sqrt())
    }

    pub async fn likelihood(&self, data: &Dataset, training: &Dataset, settings: &RbmSettings) -> Likelihood {
        let units = self.hidden_bias.len();
        let enumerated = units <= settings.exact_limit as usize;
        let (log_partition, standard_error) = match enumerated {
            true => (self.exact_log_partition().await, 0.0),
            false => self.estimate_log_partition(&Network::independent(training), settings).await,
        };
        let summed_out = data.missing().is_some() && units <= EXACT_WITH_MISSING;
        let softplus_of_state = |state| {
            let mut fields = self.layer.term(0).to_vec();
            self.layer.fields(state, &mut fields);
            fields.into_iter().map(simd::softplus).collect()
        };
        let by_state: Vec<Vec<Lanes>> =
            (0..if summed_out { 1 << units } else { 0 }).map(softplus_of_state).collect();
        let mut gibbs = Gibbs::new(self);
        let mut log_weight = |row| match summed_out {
            true => self.log_weight_with_missing(data, row, &by_state),
            false => self.log_weight_by_mean_field(&mut gibbs, data, row),
        };
        let (mut total, missing) = (0.0, data.missing_cells().div_ceil(data.rows()));
        let work = self.step_work() * if missing > 0 { 20 } else { 2 } + by_state.len() * (missing + 20);
        pacing::for_each(0..data.rows(), work, |row| total += log_weight(row)).await;
        let marginal = total / data.rows() as f64 - log_partition;
        let exact = enumerated && (summed_out || data.missing().is_none());
        // Too short an annealing run underestimates log Z, and its standard error too.
        let is_annealed_well = settings.annealing_steps >= MIN_ANNEALING_STEPS
            && standard_error < MAX_STANDARD_ERROR
            && marginal <= 0.0;
        Likelihood {
            marginal,
            reliable: enumerated || is_annealed_well,
            exact,
            complexity: Complexity::of_bits((units + 1) * data.columns() + units, (marginal, exact), data),
            log_partition,
            standard_error,
        }
    }
}
