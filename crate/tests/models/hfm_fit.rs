use crate::hfm_oracle::{Oracle, random_model};
use crate::support::*;
use hidden_bits::Dataset;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::hfm::{Growth, Hfm, HfmSettings, MStep, Phase};
use hidden_bits::model::Parameters;

#[test]
fn the_objective_is_as_reported_and_never_falls_at_a_fixed_number_of_features() {
    let digits = mnist("train", 150);
    let sets = [digits.hidden(0.3, 1).unwrap(), digits, random_data(60, 21, true, 0.1, 1)];
    for (data, &growth) in sets.iter().flat_map(|data| Growth::ALL.iter().map(move |growth| (data, growth))) {
        for (m_step, exact_limit, features) in
            [(MStep::Newton, 16, 6), (MStep::Newton, 0, 6), (MStep::Gradient, 16, 2)]
        {
            let settings = HfmSettings::default()
                .features(features)
                .growth(growth)
                .m_step(m_step)
                .exact_limit(exact_limit)
                .tolerance(0.0);
            let mut model = Hfm::new(data, settings).unwrap();
            let mut before = model.status();
            while !before.done {
                let after = model.step();
                assert_close(after.objective, Oracle::of(&model).objective(data, model.states(), 0.1), 1e-4);
                assert_eq!(after.features, before.features + usize::from(after.phase == Phase::Grow));
                assert!(
                    after.phase == Phase::Grow || after.objective >= before.objective - 1e-5,
                    "{before:?} {after:?}"
                );
                before = after;
            }
            assert_eq!(before.features, features as usize);
        }
    }
}

#[test]
fn both_m_steps_end_where_finite_differences_find_no_slope() {
    for (m_step, bound) in [(MStep::Newton, 2e-4), (MStep::Gradient, 1.01e-3)] {
        let data = random_data(80, 19, true, 0.2, 2);
        let mut model = random_model(&data, HfmSettings::default().features(3).m_step(m_step).ridge(0.5), 2);
        let states = model.states().to_vec();
        while model.step().phase == Phase::MStep {}
        let oracle = Oracle::of(&model);
        for (term, column) in (0..4).flat_map(|term| (0..19).map(move |column| (term, column))) {
            let [above, below] = [1e-4, -1e-4].map(|nudge| {
                let mut moved = oracle.clone();
                moved.terms[term][column] += nudge;
                moved.objective(&data, &states, 0.5)
            });
            assert_close((above - below) / 2e-4, 0.0, bound);
        }
    }
}

#[test]
fn the_papers_rule_starts_on_the_worst_described_rows() {
    let data = mnist("train", 300);
    let mut model = Hfm::new(&data, HfmSettings::default().features(2).growth(Growth::Paper)).unwrap();
    while !model.step().converged {}
    let (oracle, values) = (Oracle::of(&model), data.values());
    let score = |(row, &state)| oracle.joint(row, state) - oracle.log_prior(state);
    let scores: Vec<f64> = values.chunks(144).zip(model.states()).map(score).collect();
    assert_eq!(model.step().changed, 100, "at g = ln 2 each of the three levels holds a third");
    let scores_where =
        |on| scores.iter().zip(model.states()).filter(move |&(_, state)| state >> 1 == on).map(|(&s, _)| s);
    assert!(scores_where(1).fold(f64::MIN, f64::max) <= scores_where(0).fold(f64::MAX, f64::min) + 1e-4);
}

#[test]
fn the_four_planted_features_come_out_in_order_and_the_likelihood_peaks_there() {
    for (seed, missing) in [(1, 0.0), (2, 0.0), (3, 0.2)] {
        let planted = synthetic(Pattern::FourFeatures, 6000, seed);
        let data = planted.data.hidden(missing, seed).unwrap();
        let mut model = Hfm::new(&data, HfmSettings::default().features(5).g(0.7)).unwrap();
        let mut joints = Vec::new();
        while joints.len() < 5 {
            let step = model.step();
            joints.extend(step.converged.then_some(step.joint));
            if step.converged && step.features == 4 {
                let found = model.parameters().weights();
                assert!(found.chunks(144).zip(planted.truth.chunks(144)).all(|(a, b)| cosine(a, b) > 0.97));
            }
        }
        assert!(joints[..4].is_sorted() && joints[4] < joints[3], "{joints:?}");
    }
}

#[test]
fn ten_features_on_reduced_mnist_reach_the_reference_likelihood() {
    let mut model = Hfm::new(&mnist("train", 10_000), HfmSettings::default().features(10)).unwrap();
    model.fit();
    let held_out = model.likelihood(&mnist("test", 10_000)).unwrap();
    assert!(held_out.exact && held_out.marginal >= -41.0, "{held_out:?}");
}

#[test]
fn a_fit_grows_to_a_hundred_features() {
    let settings = HfmSettings::default().features(100).exact_limit(8).tolerance(0.1).g(0.1);
    let data = mnist("train", 40);
    let mut model = Hfm::new(&data, settings).unwrap();
    let (start, end) = (model.status(), model.fit());
    assert_eq!((end.features, end.exact), (100, false));
    assert_close(end.objective, Oracle::of(&model).objective(&data, model.states(), 0.1), 1e-3);
    let error = |model: &Hfm| data.error_rate(&model.reconstruction(0..40).unwrap()).unwrap();
    assert!(error(&model) < 0.01, "from {start:?} to {end:?}");
    assert_eq!(model.step().phase, Phase::Done);
    assert_eq!(model.status().step, end.step);
}

#[test]
fn extreme_settings_and_degenerate_data_stay_finite() {
    let constant = |x, rows, columns| Dataset::from_values(&vec![x; rows * columns], rows, columns).unwrap();
    let sets = [
        constant(1.0, 1, 1),
        constant(0.0, 9, 5),
        constant(f32::NAN, 4, 3),
        random_data(7, 40, false, 0.0, 1),
    ];
    for data in &sets {
        for (g, ridge, exact_limit) in
            [(0.0, 0.001, 20), (20.0, 0.001, 0), (0.0, 0.001, 0), (0.7, 1000.0, 20)]
        {
            let settings = HfmSettings::default()
                .features(9)
                .g(g)
                .ridge(ridge)
                .exact_limit(exact_limit)
                .tolerance(0.0)
                .beam(1);
            let mut model = Hfm::new(data, settings).unwrap();
            assert!(model.likelihood(data).unwrap().marginal.is_finite());
            assert!(model.fit().objective.is_finite());
            assert!(model.likelihood(data).unwrap().marginal <= 1e-4);
            assert!(model.restore(data).unwrap().iter().all(|p| (0.0..=1.0).contains(p)));
        }
    }
}

#[test]
fn a_start_far_from_the_optimum_is_not_mistaken_for_convergence() {
    let data = random_data(50, 6, false, 0.0, 1);
    let [near, far] = [0.0, 900.0].map(|bias| {
        let parameters = Parameters::new(&[bias; 6], &[0.0; 6]).unwrap();
        Hfm::from_parameters(&data, parameters, HfmSettings::default().features(1)).unwrap().fit().joint
    });
    assert_close(far, near, 1e-3);
}

#[test]
fn a_long_fit_saves_effort_but_never_falls_and_resumes_from_any_step() {
    let (data, test) = (mnist("train", 700), mnist("test", 300));
    let settings = HfmSettings::default().features(15).exact_limit(9);
    let mut model = Hfm::new(&data, settings.clone()).unwrap();
    while !model.is_done() {
        let (before, mut resumed) = (model.status(), Hfm::load(&model.save(), &data).unwrap());
        let after = model.step();
        assert_eq!((resumed.step(), resumed.states()), (after, model.states()));
        assert!(after.phase == Phase::Grow || after.objective >= before.objective - 1e-5, "{after:?}");
    }
    let objective = Oracle::of(&model).objective(&data, model.states(), 0.1);
    assert_close(model.status().objective, objective, 1e-4);

    let mut thorough = Hfm::new(&data, settings.clone().tolerance(0.0)).unwrap();
    assert!(thorough.fit().step > model.status().step);
    let [quick, slow] = [model, thorough].map(|fit| fit.likelihood(&test).unwrap().marginal);
    assert!(quick > slow - 0.5, "{quick} against {slow}");
}
