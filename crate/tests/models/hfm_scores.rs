use crate::hfm_oracle::{Oracle, random_model};
use crate::support::*;
use hidden_bits::hfm::{Hfm, HfmSettings};
use hidden_bits::model::Prior;
use std::f64::consts::LN_2;

#[test]
fn the_prior_matches_enumeration_and_equation_10() {
    for g in [0.0, 0.3, LN_2, 1.5, 20.0] {
        let prior = Prior::new(6, g).unwrap();
        let mut levels = [0.0; 7];
        (0..64u128).for_each(|s| levels[128 - s.leading_zeros() as usize] += prior.log_probability(s).exp());
        assert_close(levels.iter().sum::<f64>(), 1.0, 1e-12);
        levels
            .iter()
            .zip(prior.level_probabilities())
            .for_each(|(&wanted, found)| assert_close(found, wanted, 1e-12));
        let xi = 2.0 * (-g).exp();
        let z = if g == LN_2 { 7.0 } else { 1.0 + (xi.powi(6) - 1.0) / (xi - 1.0) };
        assert_close(prior.log_partition(), z.ln(), 1e-12);
    }
}

#[test]
fn generated_rows_follow_the_prior_and_the_conditional() {
    let model = random_model(&random_data(2, 3, false, 0.0, 1), HfmSettings::default().features(4).g(0.9), 1);
    let (oracle, rows) = (Oracle::of(&model), 100_000);
    let drawn = model.generate(rows, 1).unwrap();
    let (mut shares, mut ones) = ([0.0; 16], [0.0; 16]);
    for (latents, cells) in drawn.latents.chunks(4).zip(drawn.data.values().chunks(3)) {
        let state = latents.iter().rfold(0, |state, &bit| 2 * state + bit as usize);
        shares[state] += 1.0 / rows as f64;
        ones[state] += f64::from(cells[2]) / rows as f64;
    }
    for state in oracle.states() {
        let prior = oracle.log_prior(state).exp();
        assert_close(shares[state as usize], prior, 0.004);
        assert_close(ones[state as usize], prior * sigmoid(oracle.field(state, 2)), 0.004);
    }
}

#[test]
fn the_simd_e_step_and_likelihoods_match_scalar_enumeration() {
    for (seed, (features, columns)) in (1..).zip([(1, 1), (2, 5), (5, 70), (7, 33), (13, 6)]) {
        for (fractional, missing) in [(false, 0.0), (true, 0.0), (false, 0.2), (true, 0.8)] {
            let data = random_data(12, columns, fractional, missing, seed);
            let model = random_model(&data, HfmSettings::default().features(features).g(0.2), seed.into());
            let oracle = Oracle::of(&model);
            let (found, wanted) = (model.likelihood(&data).unwrap(), oracle.likelihood(&data));
            assert!(found.exact);
            assert_close(found.joint, wanted.joint, 1e-4);
            assert_close(found.marginal, wanted.marginal, 1e-4);
            assert_close(oracle.objective(&data, &model.infer(&data).unwrap(), 0.0), wanted.joint, 1e-4);
        }
    }
}

#[test]
fn the_search_finds_the_best_state_and_marks_its_bounds_as_estimates() {
    let settings = HfmSettings::default().features(12).tolerance(0.02);
    let mut exact = Hfm::new(&mnist("train", 2000), settings.clone()).unwrap();
    exact.fit();
    for missing in [0.0, 0.3] {
        let data = mnist("test", 1000).hidden(missing, 1).unwrap();
        let searching = settings.clone().exact_limit(0);
        let searched = Hfm::from_parameters(&data, exact.parameters().clone(), searching).unwrap();
        let hits =
            searched.states().iter().zip(exact.infer(&data).unwrap()).filter(|&(&a, b)| a == b).count();
        assert!(hits >= 985, "{hits} hits in 1000");
        let (bound, truth) = (searched.likelihood(&data).unwrap(), exact.likelihood(&data).unwrap());
        assert!(!bound.exact);
        assert!(
            bound.marginal <= truth.marginal + 1e-4 && bound.marginal > truth.marginal - 0.1,
            "{bound:?} {truth:?}"
        );
    }
}

#[test]
fn the_search_recovers_planted_states_of_a_hundred_features() {
    let settings = HfmSettings::default().features(100).g(0.6);
    let model = random_model(&random_data(1, 1500, false, 0.0, 1), settings, 1);
    let drawn = model.generate(20, 1).unwrap();
    assert_eq!(model.to_values(&model.infer(&drawn.data).unwrap()), drawn.latents);
}
