//! Soft EM, all features at once, and joining two models.

use crate::hfm_oracle::{Oracle, random_model};
use crate::support::*;
use hidden_bits::Dataset;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::hfm::{Hfm, HfmSettings, MStep, Method, Phase};
use hidden_bits::model::{Parameters, State};

fn penalised_marginal(oracle: &Oracle, data: &Dataset, ridge: f64) -> f64 {
    oracle.likelihood(data).marginal
        - ridge / 2.0 * oracle.terms.iter().flatten().map(|x| x * x).sum::<f64>() / data.rows() as f64
}

#[test]
fn soft_em_climbs_the_marginal_likelihood_to_where_it_has_no_slope() {
    for (data, m_step) in [
        (random_data(40, 18, false, 0.0, 1), MStep::Gradient),
        (random_data(40, 18, true, 0.3, 2), MStep::Newton),
    ] {
        let settings = HfmSettings::default().method(Method::Soft).features(3).m_step(m_step).tolerance(0.0);
        let mut model = Hfm::new(&data, settings).unwrap();
        let mut before = model.status();
        while !before.done {
            let after = model.step();
            assert!(
                after.phase == Phase::Grow || after.objective >= before.objective - 1e-5,
                "{before:?} {after:?}"
            );
            if after.phase == Phase::EStep {
                assert_close(after.objective, penalised_marginal(&Oracle::of(&model), &data, 0.1), 1e-4);
            }
            before = after;
        }
        for index in 0..4 * 18 {
            let [above, below] = [1e-4, -1e-4].map(|nudge| {
                let mut moved = Oracle::of(&model);
                moved.terms[index / 18][index % 18] += nudge;
                penalised_marginal(&moved, &data, 0.1)
            });
            assert_close((above - below) / 2e-4, 0.0, 1.2e-3);
        }
    }
}

#[test]
fn soft_em_recovers_the_four_features_and_refuses_too_many() {
    let planted = synthetic(Pattern::FourFeatures, 4000, 1);
    let settings = |features| HfmSettings::default().method(Method::Soft).features(features).g(0.7);
    let mut model = Hfm::new(&planted.data, settings(4)).unwrap();
    model.fit();
    assert!(
        model
            .parameters()
            .weights()
            .chunks(144)
            .zip(planted.truth.chunks(144))
            .all(|(a, b)| cosine(a, b) > 0.97)
    );
    assert!(
        Hfm::new(&planted.data, settings(13)).unwrap_err().to_string().contains("from 1 to 12, but it is 13")
    );
}

fn at_once(features: u32) -> HfmSettings {
    HfmSettings::default().method(Method::AllAtOnce).features(features)
}

fn sorted(model: &Hfm) -> Vec<State> {
    let mut states = model.states().to_vec();
    states.sort_unstable();
    states
}

fn permutations(items: &[State]) -> Vec<Vec<State>> {
    let starting_with = |i: usize| {
        permutations(&[&items[..i], &items[i + 1..]].concat())
            .into_iter()
            .map(move |rest| [&items[i..=i], &rest].concat())
    };
    if items.is_empty() { vec![vec![]] } else { (0..items.len()).flat_map(starting_with).collect() }
}

#[test]
fn a_small_assignment_is_the_best_of_all_permutations() {
    for (seed, (fractional, missing)) in (1..).zip([(false, 0.0), (true, 0.0), (false, 0.4), (true, 0.4)]) {
        let data = random_data(6, 9, fractional, missing, seed);
        let mut model = random_model(&data, at_once(5).seed(seed).g(0.2), seed.into());
        let (oracle, drawn) = (Oracle::of(&model), sorted(&model));
        let step = model.step();
        assert!(step.phase == Phase::Assign && step.exact && sorted(&model) == drawn);
        let best = permutations(&drawn)
            .iter()
            .map(|states| oracle.objective(&data, states, 0.1))
            .fold(f64::MIN, f64::max);
        assert_close(step.objective, best, 1e-4);
    }
}

#[test]
fn a_whole_batch_update_follows_the_finite_difference_gradient() {
    let data = random_data(30, 7, true, 0.2, 1);
    let mut model = random_model(&data, at_once(3).batch_size(30).learning_rate(0.01).ridge(2.0), 1);
    model.step();
    let before = Oracle::of(&model);
    model.step();
    for (index, after) in Oracle::of(&model).terms.concat().into_iter().enumerate() {
        let [above, below] = [1e-4, -1e-4].map(|nudge| {
            let mut moved = before.clone();
            moved.terms[index / 7][index % 7] += nudge;
            moved.objective(&data, model.states(), 2.0)
        });
        assert_close((after - before.terms[index / 7][index % 7]) / 0.01, (above - below) / 2e-4, 5e-4);
    }
}

#[test]
fn blocks_never_lower_the_objective_and_the_states_stay_those_drawn() {
    let data = mnist("train", 1500);
    let mut model = Hfm::new(&data, at_once(12).block(100).learning_rate(0.3)).unwrap();
    let (drawn, mut before) = (sorted(&model), model.status());
    while !before.done {
        let after = model.step();
        assert!(after.phase != Phase::Assign || (after.objective >= before.objective && !after.exact));
        before = after;
    }
    assert!(sorted(&model) == drawn && before.step == 40);
    let featureless = Hfm::new(&data, HfmSettings::default()).unwrap().status();
    assert!(before.joint > featureless.joint + 5.0, "{before:?}");

    let larger = Hfm::from_parameters(&data, model.parameters().clone(), at_once(20)).unwrap();
    assert_eq!(larger.parameters().weights(), [model.parameters().weights(), vec![0.0; 8 * 144]].concat());
}

#[test]
fn occupancy_splits_the_prior_term_as_in_equation_24() {
    let model = random_model(&random_data(200, 12, false, 0.0, 1), HfmSettings::default().features(4), 1);
    let (occupancy, oracle) = (model.occupancy(), Oracle::of(&model));
    let share = |state| model.states().iter().filter(|&&other| other == state).count() as f64 / 200.0;
    let mean =
        |value: &dyn Fn(State) -> f64| model.states().iter().map(|&state| value(state)).sum::<f64>() / 200.0;
    assert_close(occupancy.entropy, mean(&|state| -share(state).ln()), 1e-12);
    assert_close(-occupancy.entropy - occupancy.divergence, mean(&|state| oracle.log_prior(state)), 1e-12);
    assert_close(occupancy.levels[2], share(2) + share(3), 1e-12);
}

#[test]
fn translation_follows_equations_27_and_28() {
    let (data, settings) = (random_data(9, 6, false, 0.1, 1), HfmSettings::default().features(3));
    let (from, to) = (
        random_model(&data, settings.clone(), 1),
        random_model(&random_data(2, 4, false, 0.0, 2), settings, 5),
    );
    let (source, target, translated) =
        (Oracle::of(&from), Oracle::of(&to), from.translate(&data, &to).unwrap());
    assert!(translated.exact);
    for (row, found) in data.values().chunks(6).zip(translated.probabilities.chunks(4)) {
        let sum = |value: &dyn Fn(State) -> f64| {
            source.states().map(|s| source.joint(row, s).exp() * value(s)).sum::<f64>()
        };
        (0..4).for_each(|j| {
            assert_close(found[j], sum(&|s| sigmoid(target.field(s, j))) / sum(&|_| 1.0), 1e-5)
        });
    }
    let by_label = from.translate_labels(&[0, 1, 1, 0, 0, 0, 0, 0, 0], &to).unwrap();
    assert_close(
        by_label[4 + 2],
        from.states()[1..3].iter().map(|&s| sigmoid(target.field(s, 2)) / 2.0).sum::<f64>(),
        1e-6,
    );
    let smaller =
        Hfm::from_parameters(&data, Parameters::new(&[0.0; 6], &[0.0; 6]).unwrap(), HfmSettings::default())
            .unwrap();
    assert!(from.translate(&data, &smaller).unwrap_err().to_string().contains("same features and g"));
}
