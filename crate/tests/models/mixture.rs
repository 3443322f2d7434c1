use crate::support::*;
use hidden_bits::Dataset;
use hidden_bits::mixture::{Method, Mixture, MixtureSettings, Phase};

const SHARES: [f32; 3] = [0.5, 0.3, 0.2];
const COLUMNS: usize = 24;

/// Rows of three classes, and each class's probabilities.
pub fn planted(rows: usize) -> (Dataset, Vec<f32>) {
    let (mu, draws) = (uniforms(3 * COLUMNS, 0.05, 0.95, 1), uniforms(rows * COLUMNS, 0.0, 1.0, 2));
    let class = |row: usize| [0, 0, 0, 0, 0, 1, 1, 1, 2, 2][row % 10];
    let cell = |at: usize| f32::from(draws[at] < mu[class(at / COLUMNS) * COLUMNS + at % COLUMNS]);
    (Dataset::from_vec((0..draws.len()).map(cell).collect(), rows, COLUMNS).unwrap(), mu)
}

#[test]
fn planted_classes_are_recovered_through_missing_cells() {
    let (data, mu) = planted(4000);
    for &method in Method::ALL {
        let settings = MixtureSettings::default().classes(3).method(method);
        let mut model = Mixture::new(&data.hidden(0.2, 1).unwrap(), settings).unwrap();
        model.fit();
        let theta = model.parameters();
        for (share, wanted) in SHARES.iter().zip(mu.chunks(COLUMNS)) {
            let k = theta.classes().find(|&k| (theta.pi[k] - f64::from(*share)).abs() < 0.03).unwrap();
            theta.mu[k].iter().zip(wanted).for_each(|(&found, &wanted)| assert_close(found, wanted, 0.07));
        }
    }
}

#[test]
fn the_objective_falls_only_at_a_restart_and_the_best_run_is_kept() {
    for &method in Method::ALL {
        let settings = MixtureSettings::default().classes(6).method(method).restarts(5);
        let mut model = Mixture::new(&mnist("train", 150).hidden(0.1, 1).unwrap(), settings).unwrap();
        let mut ends = Vec::new();
        while !model.is_done() {
            let (before, after) = (model.status(), model.step());
            assert!(after.lower_bound <= after.marginal + 1e-9);
            match after.phase {
                Phase::Restart | Phase::Choose => ends.push(before.objective),
                Phase::EStep if method == Method::Soft => {
                    assert_close(after.lower_bound, after.marginal, 1e-9)
                }
                _ => {}
            }
            assert!(after.phase == Phase::Restart || after.objective >= before.objective - 1e-9);
        }
        ends.sort_by(f64::total_cmp);
        assert!(ends.len() == 5 && ends[0] < ends[4]);
        assert_close(model.status().objective, ends[4], 1e-9);
    }
}

#[test]
fn the_probabilities_of_all_rows_add_up_to_one_and_match_those_drawn() {
    let mut model =
        Mixture::new(&random_data(30, 3, false, 0.1, 4), MixtureSettings::default().classes(4)).unwrap();
    model.fit();
    let drawn = model.generate(40_000, 1).unwrap().data.values();
    let probability = |pattern: u32| {
        let row = [0, 1, 2].map(|bit| (pattern >> bit & 1) as f32);
        let p = model.likelihood(&Dataset::from_values(&row, 1, 3).unwrap()).unwrap().marginal.exp();
        assert_close(drawn.chunks(3).filter(|drawn| *drawn == row).count() as f64 / 40_000.0, p, 0.01);
        p
    };
    assert_close((0..8).map(probability).sum::<f64>(), 1.0, 1e-9);
}

#[test]
fn extreme_settings_and_tables_give_finite_numbers() {
    let tables = [vec![f32::NAN; 6], vec![1.0; 6], vec![0.0, 1.0, 0.5, f32::NAN, 1.0, 0.0]];
    for data in tables.map(|cells| Dataset::from_vec(cells, 3, 2).unwrap()) {
        for (classes, pseudo_count) in [(1, 0.001), (128, 0.001), (5, 1000.0)] {
            let settings = MixtureSettings::default()
                .classes(classes)
                .pseudo_count(pseudo_count)
                .tolerance(0.0)
                .restarts(2);
            let mut model = Mixture::new(&data, settings).unwrap();
            assert!(model.fit().objective.is_finite());
            assert!(model.restore(&data).unwrap().iter().all(|p| (0.0..=1.0).contains(p)));
        }
    }
}

#[test]
fn a_finished_fit_carries_on_under_another_pseudo_count() {
    let mut model = Mixture::new(&planted(100).0, MixtureSettings::default().classes(3)).unwrap();
    model.fit();
    model.update(model.settings().clone().pseudo_count(1000.0)).unwrap();
    assert!(!model.is_done());
    model.fit();
    assert!(model.parameters().mu.concat().iter().all(|mu| (mu - 0.5).abs() < 0.03));
    assert!(model.update(model.settings().clone().classes(4)).is_err());
}
