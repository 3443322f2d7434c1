//! The explanations against what the models themselves do.

use crate::support::*;
use hidden_bits::hamming::{
    self, CodePrior, Hamming, HammingSettings, Kind, LatentPrior, OneRowSettings, Sampler, one_row,
};
use hidden_bits::hfm::{Hfm, HfmSettings, Phase};
use hidden_bits::model::explain::{Explanation, Quantity, Variable};
use hidden_bits::rbm::{Rbm, RbmSettings};
use hidden_bits::{Dataset, Result};

fn chance(explanation: Result<Explanation>) -> f64 {
    let last = explanation.unwrap().sums.pop().unwrap();
    if last.quantity == Quantity::Normaliser {
        last.terms[0].value / last.total
    } else {
        last.chance.unwrap()
    }
}

#[test]
fn a_hamming_machine_draws_each_variable_with_the_explained_chance() {
    let data = random_data(9, 8, false, 0.15, 1);
    for (index, &kind) in Kind::ALL.iter().cycle().take(6).enumerate() {
        let (latent_prior, code_prior) = (LatentPrior::ALL[index % 2], CodePrior::ALL[index % 4]);
        let settings = HammingSettings::default()
            .kind(kind)
            .latent_prior(latent_prior)
            .code_prior(code_prior)
            .codes(3)
            .upper_codes(vec![2])
            .search(false)
            .lambda(0.7);
        let mut machine = Hamming::new(&data, settings).unwrap();
        for _ in 0..200 {
            let Some(bit) = machine.step_bit() else { continue };
            let variable = match bit.phase {
                hamming::Phase::Latents => Variable::Bit { row: bit.index, feature: bit.code },
                _ => Variable::Weight { feature: bit.code, column: bit.index },
            };
            assert_eq!(machine.explain(bit.layer, variable).unwrap().value, Some(bit.after.into()));
            assert_close(
                chance(machine.explain(bit.layer, variable)),
                *bit.probabilities.last().unwrap(),
                1e-9,
            );
        }
        assert_close(
            chance(machine.explain(0, Variable::Cell { row: 2, column: 5 })),
            machine.reconstruction(0, 2..3).unwrap()[5],
            1e-6,
        );
        assert!(machine.explain(1, Variable::Cell { row: 0, column: 3 }).is_err());
    }
}

#[test]
fn an_e_step_follows_the_log_odds_and_an_m_step_levels_the_slope() {
    let data = random_data(60, 7, true, 0.1, 2);
    let mut model = Hfm::new(&data, HfmSettings::default().features(3).g(0.1)).unwrap();
    assert!(
        model
            .explain(Variable::Bit { row: 0, feature: 0 })
            .unwrap_err()
            .to_string()
            .contains("no features yet")
    );
    while !model.status().done {
        let step = model.step();
        for (index, feature) in (0..7).zip((0..step.features).cycle()) {
            let explained = |variable| {
                model.explain(variable).map(|found| (found.value.unwrap(), found.sums[0].total)).unwrap()
            };
            let (on, log_odds) = explained(Variable::Bit { row: index, feature });
            let (_, slope) = explained(Variable::Weight { feature, column: index });
            assert!(step.phase != Phase::EStep || (2.0 * on - 1.0) * log_odds > -1e-3);
            assert!(
                step.phase != Phase::MStep
                    || !matches!(model.clone().step().phase, Phase::EStep)
                    || slope.abs() < 0.01
            );
        }
    }
    assert_close(
        chance(model.explain(Variable::Cell { row: 2, column: 5 })),
        model.reconstruction(2..3).unwrap()[5],
        1e-6,
    );
}

#[test]
fn an_rbm_moves_each_weight_by_the_explained_update() {
    let data = random_data(30, 6, true, 0.1, 3);
    let mut model =
        Rbm::new(&data, RbmSettings::default().features(3).batch_size(10).learning_rate(0.5)).unwrap();
    for batch in 0..12 {
        let (feature, column, before) = (batch % 3, batch % 6, model.parameters().weights());
        (0..3).for_each(|_| _ = model.step());
        let found = model.explain(Variable::Weight { feature, column }).unwrap();
        assert_close(found.value.unwrap() - found.sums[0].total, before[6 * feature + column], 1e-6);
        assert_close(
            chance(model.explain(Variable::Bit { row: batch, feature })),
            model.infer(&data).unwrap()[3 * batch + feature],
            1e-5,
        );
    }
}

#[test]
fn one_rows_chain_approaches_a_posterior_worked_out_by_hand() {
    let data = Dataset::from_values(&[1.0, 1.0, 0.0, 1.0], 1, 4).unwrap();
    let codes = [1.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0];
    let weights = [3.0, 1.0, 3.0, 2.0].map(|wrong: f64| (-0.8 * wrong).exp());
    for &sampler in Sampler::ALL {
        let found =
            one_row(&data, &codes, &OneRowSettings::default().lambda(0.8).draws(40_000).sampler(sampler))
                .unwrap();
        for (state, weight) in weights.iter().enumerate() {
            assert_close(found.posterior[state], weight / weights.iter().sum::<f64>(), 1e-9);
            assert_close(found.visits[state], found.posterior[state], 0.015);
        }
    }
    let set = one_row(&data, &codes, &OneRowSettings::default().start(3)).unwrap();
    assert_eq!((set.distance, set.least_distance, set.total_variation), (2, 1, None));
    assert!(one_row(&data, &[0.5; 4], &OneRowSettings::default()).is_err());
}
