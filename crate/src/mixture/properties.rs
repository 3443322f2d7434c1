//! Seeded property tests: on random rows, every step and output must give what the textbook gives.

use super::equations::{self, Row};
use super::{Method, Mixture, MixtureSettings, Phase, textbook};
use crate::data::{Dataset, Question};
use crate::model::explain::Variable;
use crate::numerics::random::Random;
use crate::testing::{assert_all_close, assert_close, random_data};

fn mixtures() -> Vec<Mixture> {
    let (mut random, mut mixtures) = (Random::new(1, 0), Vec::new());
    for (rows, columns, classes) in [(1, 1, 1), (3, 5, 6), (40, 7, 3), (20, 70, 4)] {
        for (fractions, missing) in [(false, 0.0), (false, 0.3), (true, 0.3)] {
            let data = random_data(rows, columns, fractions, missing, &mut random);
            for &method in Method::ALL {
                let settings = MixtureSettings { classes, method, restarts: 2, ..Default::default() };
                mixtures.push(Mixture::new(&data, settings).unwrap());
            }
        }
    }
    mixtures
}

fn rows_of(model: &Mixture) -> Vec<Row> {
    (0..model.data.rows()).map(|row| model.data.row(row)).collect()
}

#[test]
fn each_round_and_its_report_follow_the_textbook() {
    for mut model in mixtures() {
        let (data, settings) = (rows_of(&model), model.settings.clone());
        while model.next == Phase::EStep {
            let theta = model.parameters().clone();
            let qs = match settings.method {
                Method::Soft => textbook::e_step(&data, &theta),
                Method::Hard => textbook::hard_e_step(&data, &theta),
            };
            let check_report = |model: &Mixture| {
                let (step, theta) = (model.status(), model.parameters());
                let bounds = data.iter().zip(&qs).map(|(x, q)| equations::lower_bound(x, q, theta));
                assert_close(step.lower_bound, bounds.sum::<f64>() / data.len() as f64, 1e-9);
                assert_close(step.marginal, equations::mean_log_marginal(&data, theta), 1e-9);
                let gaps = data
                    .iter()
                    .zip(&qs)
                    .map(|(x, q)| equations::divergence(q, &equations::responsibilities(x, theta)));
                assert_close(step.marginal - step.lower_bound, gaps.sum::<f64>() / data.len() as f64, 1e-9);
            };
            model.step();
            check_report(&model);
            if model.next == Phase::MStep {
                model.step();
                check_report(&model);
            }
        }
    }
}

/// Steps until the run ends or extrapolates, and counts its rounds.
fn plain_rounds(model: &mut Mixture) -> usize {
    let mut rounds = 0;
    while matches!(model.next, Phase::EStep | Phase::MStep) {
        rounds += usize::from(model.step().phase == Phase::MStep);
    }
    rounds
}

#[test]
fn with_questions_it_is_the_textbooks_latent_class_analysis() {
    // A bit, a question with three options, and one with a single option.
    let mut random = Random::new(5, 0);
    let mut row = || {
        [&[f32::from(random.chance(0.4))], &[0.0, 0.0, 1.0, 0.0, 0.0][random.below(3)..][..3], &[1.0]]
            .concat()
    };
    let questions = [(1, 4), (4, 5)].map(|(start, end)| Question { name: "q".into(), start, end });
    let data = Dataset::from_vec((0..50).flat_map(|_| row()).collect(), 50, 5).unwrap();
    let data = data.with_questions(questions.into()).unwrap().hidden(0.2, 1).unwrap();
    let mut model = Mixture::new(&data, MixtureSettings::default().classes(3)).unwrap();
    let (start, rounds) = (model.parameters().clone(), plain_rounds(&mut model));
    let wanted = textbook::latent_class_em(&rows_of(&model), &model.questions(), start, 0.5, rounds);
    assert!(rounds > 2);
    assert_all_close(&model.parameters().mu.concat(), &wanted.mu.concat(), 1e-9);
    let explained = model.explain(Variable::Bit { row: 0, feature: 1 }).unwrap().sums[0].chance.unwrap();
    assert_close(explained, model.infer_means(&data).unwrap()[1].into(), 1e-6);
    while model.step().phase != Phase::MStep {}
    assert_close(model.explain(Variable::Weight { feature: 1, column: 2 }).unwrap().sums[0].total, 0.0, 1e-9);
}

#[test]
fn a_whole_run_is_the_textbooks_loop() {
    for mut model in mixtures() {
        let (start, rounds) = (model.parameters().clone(), plain_rounds(&mut model));
        let em = if model.settings.method == Method::Soft { textbook::em } else { textbook::hard_em };
        let wanted = em(&rows_of(&model), start, model.settings.pseudo_count, rounds);
        assert_all_close(&model.parameters().pi, &wanted.pi, 1e-9);
        assert_all_close(&model.parameters().mu.concat(), &wanted.mu.concat(), 1e-9);
    }
}

#[test]
fn responsibilities_guesses_and_their_explanations_follow_the_textbook() {
    for mut model in mixtures() {
        (0..2).for_each(|_| _ = model.step());
        let (data, theta) = (rows_of(&model), model.parameters());
        let (classes, columns) = (theta.pi.len(), model.data.columns());
        let (means, cells) = (model.infer_means(&model.data).unwrap(), model.restore(&model.data).unwrap());
        let sum = |variable| model.explain(variable).unwrap().sums.remove(0);
        for (row, x) in data.iter().enumerate() {
            for (k, gamma_k) in equations::responsibilities(x, theta).into_iter().enumerate() {
                assert_close(means[row * classes + k].into(), gamma_k, 1e-6);
                let explained = sum(Variable::Bit { row, feature: k });
                assert_close(explained.chance.unwrap_or(explained.total), gamma_k, 1e-9);
            }
            for (column, x_i) in x.iter().enumerate() {
                let wanted = match x_i {
                    Some(_) => sum(Variable::Cell { row, column }).chance.unwrap(),
                    None => equations::predictive(column, x, theta),
                };
                assert_close(cells[row * columns + column].into(), wanted, 1e-6);
                model
                    .explain_guess(row, column)
                    .into_iter()
                    .for_each(|guess| assert_close(guess.chance, wanted, 1e-9));
            }
        }
        // The second step was an M-step, which leaves no slope.
        assert_close(sum(Variable::Weight { feature: classes - 1, column: 0 }).total, 0.0, 1e-9);
    }
}
