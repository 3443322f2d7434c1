//! Seeded property tests: on random rows and parameters, every kernel must give what the textbook gives.

use super::equations::{self, Theta, all_states, has};
use super::fast::{Gibbs, Particles};
use super::report::Phase;
use super::settings::{RbmSettings, Training};
use super::textbook;
use super::training::Rbm;
use crate::model::explain::Variable;
use crate::numerics::math::{exp, log_sum_exp};
use crate::numerics::random::Random;
use crate::numerics::simd;
use crate::testing::{assert_all_close, assert_close, random_data};

/// Machines with large random parameters. The shapes cross 4 lanes, and the 64 bits of a word both ways.
fn machines(missing: f64) -> Vec<Rbm> {
    let (mut random, mut machines) = (Random::new(1, 0), Vec::new());
    for (rows, columns, features) in [(1, 1, 1), (6, 7, 3), (70, 5, 5), (4, 67, 9)] {
        for fractions in [false, true] {
            let data = random_data(rows, columns, fractions, missing, &mut random);
            let settings =
                RbmSettings { features, batch_size: 100, learning_rate: 0.5, ..Default::default() };
            let mut machine = Rbm::new(&data, settings).unwrap();
            machine.network.hidden_bias.fill_with(|| random.normal() as f32);
            for term in 0..=features as usize {
                machine.network.layer.term_mut(term)[..columns].fill_with(|| 0.5 * random.normal() as f32);
            }
            machines.push(machine);
        }
    }
    machines
}

fn widen(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

fn rows_of(machine: &Rbm) -> Vec<Vec<f64>> {
    machine.data.values().chunks(machine.data.columns()).map(widen).collect()
}

#[test]
fn both_layers_and_the_likelihood_follow_the_textbook() {
    for machine in machines(0.0) {
        let (data, theta) = (rows_of(&machine), &Theta::from(&machine.network));
        let hidden =
            data.iter().flat_map(|x| (0..theta.c.len()).map(|i| equations::hidden_probability(i, x, theta)));
        assert_all_close(&widen(&machine.infer(&machine.data).unwrap()), &hidden.collect::<Vec<_>>(), 1e-5);

        let states = machine.clamped_states(&machine.data).unwrap();
        let visible = states
            .iter()
            .flat_map(|&s| (0..theta.b.len()).map(move |j| equations::visible_probability(j, s, theta)));
        assert_all_close(
            &widen(&machine.restore(&machine.data).unwrap()),
            &visible.collect::<Vec<_>>(),
            1e-5,
        );

        let (i, j) = (theta.c.len() - 1, theta.b.len() - 1);
        let total = |variable| machine.explain(variable).unwrap().sums[0].total;
        assert_close(
            total(Variable::Bit { row: 0, feature: i }),
            equations::hidden_field(i, &data[0], theta),
            1e-9,
        );
        assert_close(
            total(Variable::Cell { row: 0, column: j }),
            equations::visible_field(j, states[0], theta),
            1e-9,
        );

        let found = machine.likelihood(&machine.data).unwrap();
        assert_close(found.log_partition, equations::log_partition(theta), 1e-4);
        assert_close(found.marginal, equations::mean_log_marginal(&data, theta), 1e-4);
        let log_p = states.iter().map(|&s| equations::log_state_probability(s, theta)).sum::<f64>()
            / states.len() as f64;
        assert_close(machine.state_weight(&machine.data).unwrap() - found.log_partition, log_p, 1e-4);
    }
}

#[test]
fn missing_cells_are_summed_out_of_the_textbooks_joint() {
    for machine in machines(0.3).iter().filter(|machine| machine.data.columns() < 10) {
        let (data, theta) = (rows_of(machine), &Theta::from(&machine.network));
        let log_marginal = |x: &Vec<f64>| {
            let missing: Vec<usize> = (0..x.len()).filter(|&j| x[j].is_nan()).collect();
            log_sum_exp(all_states(missing.len()).flat_map(|filling| {
                let mut x = x.clone();
                missing.iter().enumerate().for_each(|(k, &j)| x[j] = has(filling, k).into());
                all_states(theta.c.len()).map(move |s| equations::log_joint(&x, s, theta))
            }))
        };
        let wanted = data.iter().map(log_marginal).sum::<f64>() / data.len() as f64;
        assert_close(machine.likelihood(&machine.data).unwrap().marginal, wanted, 1e-4);
    }
}

#[test]
fn a_gibbs_step_draws_from_the_textbooks_conditionals() {
    const DRAWS: usize = 40_000;
    let (machine, mut random) = (&machines(0.0)[2], Random::new(2, 0));
    let (x, theta, mut gibbs) =
        (&rows_of(machine)[0], Theta::from(&machine.network), Gibbs::new(&machine.network));
    // How often each state is drawn together with a lit first cell.
    let mut found = vec![0.0; 1 << theta.c.len()];
    for _ in 0..DRAWS {
        let mut visible = gibbs.mean_field(&machine.data, 0);
        let s = gibbs.step(&mut visible, &mut random);
        found[s as usize] += f64::from(simd::scalars(&visible)[0]) / DRAWS as f64;
    }
    let posterior = |s| exp(equations::log_joint(x, s, &theta) - equations::log_marginal(x, &theta));
    let wanted =
        all_states(theta.c.len()).map(|s| posterior(s) * equations::visible_probability(0, s, &theta));
    assert_all_close(&found, &wanted.collect::<Vec<_>>(), 0.01);
}

#[test]
fn an_update_and_its_explanation_follow_the_textbooks_gradient() {
    for mut machine in machines(0.2) {
        let before = Theta::from(&machine.network);
        while machine.step().phase != Phase::Update {}
        let (after, rate) = (Theta::from(&machine.network), machine.settings.learning_rate);
        let rows = |particles: &Particles| -> Vec<Vec<f64>> {
            particles.iter().map(|(visible, _)| widen(&simd::scalars(visible)[..before.b.len()])).collect()
        };
        let (data, own) = (rows(&machine.positive), rows(&machine.negative));
        assert_same(&after, &textbook::gradient_step(&data, &own, &before, rate));
        for (feature, column) in (0..before.c.len()).flat_map(|i| (0..before.b.len()).map(move |j| (i, j))) {
            let explained = machine.explain(Variable::Weight { feature, column }).unwrap().sums[0].total;
            assert_close(explained, after.u[feature][column] - before.u[feature][column], 1e-5);
        }
    }
}

#[track_caller]
fn assert_same(found: &Theta, wanted: &Theta) {
    let [found, wanted] = [found, wanted].map(|Theta { b, c, u }| [&b[..], c, &u.concat()].concat());
    assert_all_close(&found, &wanted, 1e-5);
}

#[test]
fn a_whole_fit_is_the_textbooks_loop() {
    let data = random_data(12, 7, false, 0.0, &mut Random::new(3, 0));
    let settings = RbmSettings::default().features(5).training(Training::Cd).gibbs_steps(2).batch_size(4);
    let mut machine = Rbm::new(&data, settings.learning_rate(0.5).epochs(6)).unwrap();
    let (start, random) = (Theta::from(&machine.network), &mut machine.random.clone());
    machine.fit();
    let wanted = textbook::contrastive_divergence(&rows_of(&machine), start, (2, 0.5, 4), 6, random);
    assert_same(&Theta::from(&machine.network), &wanted);
}
