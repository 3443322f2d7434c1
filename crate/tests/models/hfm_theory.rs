use crate::hfm_oracle::Oracle;
use crate::support::*;
use hidden_bits::hfm::theory::{Theory, saddle_matrix};
use hidden_bits::hfm::{Hfm, HfmSettings};
use hidden_bits::model::Parameters;
use hidden_bits::studies::spectrum;
use std::collections::BTreeMap;
use std::f64::consts::LN_2;

const COUPLINGS: [f64; 5] = [0.0, 0.3, LN_2, 1.2, 6.0];

fn level(state: usize) -> f64 {
    f64::from(usize::BITS - state.leading_zeros())
}

fn enumerated(n: usize, g: f64) -> Vec<f64> {
    let weights: Vec<f64> = (0..1 << n).map(|state| (-g * (level(state) - 1.0).max(0.0)).exp()).collect();
    weights.iter().map(|weight| weight / weights.iter().sum::<f64>()).collect()
}

/// The entropy, in bits, of some function of the state.
fn entropy(p: &[f64], key: impl Fn(usize) -> u64) -> f64 {
    let mut merged = BTreeMap::new();
    p.iter().enumerate().for_each(|(state, p)| *merged.entry(key(state)).or_insert(0.0) += p);
    merged.values().map(|p: &f64| -p * p.log2()).sum()
}

fn members(set: usize) -> Vec<usize> {
    (0..6).filter(|i| set >> i & 1 == 1).collect()
}

#[test]
fn every_quantity_matches_enumeration() {
    for g in COUPLINGS {
        let (theory, p) = (Theory::new(6, g).unwrap(), enumerated(6, g));
        let (summary, correlations, information) =
            (theory.summary(), theory.correlations(), theory.mutual_information());
        let mean = |value: &dyn Fn(usize) -> f64| {
            p.iter().enumerate().map(|(state, p)| p * value(state)).sum::<f64>()
        };
        let (energy, all_on) = (
            |state| (level(state) - 1.0).max(0.0),
            |set: usize| mean(&|state| f64::from(state & set == set)),
        );
        assert_close(summary.log_partition, -p[0].ln(), 1e-12);
        assert_close(summary.mean_level, mean(&level), 1e-12);
        assert_close(summary.mean_energy, mean(&energy), 1e-12);
        assert_close(
            summary.specific_heat,
            mean(&|state| energy(state).powi(2)) - mean(&energy).powi(2),
            1e-12,
        );
        assert_close(summary.resolution, entropy(&p, |state| state as u64), 1e-12);
        assert_close(summary.relevance, entropy(&p, |state| p[state].to_bits()), 1e-12);
        for (i, j) in (0..36).map(|index| (index / 6, index % 6)) {
            let of = |set: usize| entropy(&p, |state| (state & set) as u64);
            assert_close(summary.means[i], all_on(1 << i), 1e-12);
            assert_close(
                correlations[6 * i + j],
                all_on(1 << i | 1 << j) - all_on(1 << i) * all_on(1 << j),
                1e-12,
            );
            assert_close(information[6 * i + j], of(1 << i) + of(1 << j) - of(1 << i | 1 << j), 1e-12);
        }
        for set in 1..64 {
            assert_close(theory.moment(&members(set)).unwrap(), all_on(set), 1e-12);
            let parity = |state: usize| if (set & !state).count_ones() % 2 == 1 { -1.0 } else { 1.0 };
            let terms = |within: usize| {
                (0..64)
                    .filter(|state| state & !within == 0)
                    .map(|state| parity(state) * p[state].ln())
                    .sum::<f64>()
            };
            assert_close(theory.coupling(&members(set)).unwrap(), terms(set), 1e-10);
            assert_close(theory.spin_coupling(&members(set)).unwrap(), terms(63) / 64.0, 1e-10);
        }
        let (weight, smaller) = (theory.marginal_weight(4).unwrap(), enumerated(4, g));
        (0..16).for_each(|low| {
            assert_close(
                mean(&|state| f64::from(state % 16 == low)),
                weight * smaller[low] + (1.0 - weight) / 16.0,
                1e-12,
            )
        });
    }
}

#[test]
fn a_thousand_features_match_the_closed_forms_on_either_side_of_ln_2_and_at_it() {
    let n = 1000.0;
    for g in [0.1, 0.69, 0.7, 3.0, 20.0] {
        let (summary, xi) = (Theory::new(1000, g).unwrap().summary(), 2.0 * f64::exp(-g));
        let eq_11_with_its_sign_corrected =
            xi * ((n * xi.powf(n - 1.0) + 1.0) / (xi.powf(n) + xi - 2.0) - 1.0 / (xi - 1.0));
        assert_close(summary.mean_energy, eq_11_with_its_sign_corrected, 1e-8);
        assert_close(
            summary.means[499],
            (1.0 + (xi.powi(499) - 1.0) * (xi - 2.0) / (xi.powf(n) + xi - 2.0)) / 2.0,
            1e-10,
        );
    }
    for g in [LN_2 - 1e-13, LN_2, LN_2 + 1e-13] {
        let summary = Theory::new(1000, g).unwrap().summary();
        assert_close(summary.mean_energy, n / 2.0 - 1.0 + 1.0 / (n + 1.0), 1e-6);
        assert_close(
            summary.specific_heat,
            n * (n - 1.0) * (n * (n + 5.0) - 2.0) / (12.0 * (n + 1.0) * (n + 1.0)),
            1e-4,
        );
    }
    for g in [0.0, 20.0] {
        assert!(
            Theory::new(1000, g)
                .unwrap()
                .mutual_information()
                .iter()
                .all(|bits| (0.0..=1.0 + 1e-9).contains(bits))
        );
    }
}

#[test]
fn duplicating_features_keeps_the_odds_between_levels() {
    for g in COUPLINGS {
        let single = Theory::new(5, g).unwrap().summary();
        let doubled = Theory::new(10, single.duplicated_g).unwrap().summary().levels;
        let merged = |level: usize| doubled[2 * level - 1] + doubled[2 * level];
        assert_close(merged(5) / merged(4), single.levels[5] / single.levels[4], 1e-12);
        assert_eq!(single.duplicated_g == g, g == Theory::CRITICAL_G);
    }
}

#[test]
fn the_saddle_matrix_is_the_curvature_that_finite_differences_find() {
    for missing in [0.0, 0.2] {
        let data = random_data(40, 5, false, missing, 3);
        let (values, matrix, direction) =
            (data.values(), saddle_matrix(&data).unwrap(), uniforms(5, -1.0, 1.0, 1));
        let logit = |column: usize| {
            let count =
                |bit: f32| values.iter().skip(column).step_by(5).filter(|&&x| x == bit).count() as f64;
            (count(1.0) / count(0.0)).ln()
        };
        let settings = HfmSettings::default().features(1);
        let mut oracle = Oracle::of(
            &Hfm::from_parameters(&data, Parameters::new(&[0.0; 5], &[0.0; 5]).unwrap(), settings).unwrap(),
        );
        let [above, at, below] = [1e-3, 0.0, -1e-3].map(|step| {
            let weights: Vec<f64> = direction.iter().map(|&w| step * f64::from(w)).collect();
            oracle.terms = vec![(0..5).map(|j| logit(j) - weights[j] / 2.0).collect(), weights];
            oracle.likelihood(&data).marginal
        });
        let form: f32 =
            (0..25).map(|index| direction[index / 5] * matrix[index] * direction[index % 5]).sum();
        assert_close(form, (above - 2.0 * at + below) / 1e-6, 1e-5);
        let eigenvalues = spectrum(&matrix, 5).unwrap().values;
        assert!(eigenvalues[0] > 0.0 && eigenvalues[4] < 0.0, "a saddle rises one way and falls another");
    }
}
