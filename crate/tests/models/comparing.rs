use crate::support::*;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::hamming::{Hamming, HammingSettings};
use hidden_bits::hfm::{Hfm, HfmSettings};
use hidden_bits::mixture::{Mixture, MixtureSettings};
use hidden_bits::settings::Value;
use hidden_bits::studies::*;
use hidden_bits::{AnyModel, Dataset, ModelName};

/// Noisy unions of random codes.
fn planted_codes(codes: usize, rows: usize, columns: usize, seed: u64) -> Dataset {
    let (u, z) = (uniforms(codes * columns, 0.0, 1.0, seed), uniforms(rows * codes, 0.0, 1.0, seed + 100));
    let density = if codes > 8 { 0.15 } else { 0.3 };
    let is_lit = |at: usize| {
        (0..codes).any(|l| z[at / columns * codes + l] < 0.3 && u[l * columns + at % columns] < density)
    };
    let cells = (0..rows * columns).map(|at| f32::from(is_lit(at))).collect();
    Dataset::from_vec(cells, rows, columns).unwrap().flipped(0.05, 1).unwrap()
}

fn of_one_model(data: &Dataset, model: ModelName, settings: &[(&str, f64)]) -> Comparison {
    let settings = settings.iter().map(|&(name, value)| (name.into(), Value::Number(value))).collect();
    Comparison::of_families(
        data,
        vec![Family::means(), Family::new(model, settings, data).unwrap()],
        &Default::default(),
    )
    .unwrap()
}

fn winner(mut comparison: Comparison) -> (String, u32) {
    comparison.fit().unwrap().best.map(|best| (best.family, best.size)).unwrap()
}

#[test]
fn the_planted_size_wins_whether_it_lies_between_or_beyond_the_first_sizes() {
    for codes in [1, 4, 5, 10] {
        let data = planted_codes(codes as usize, 300, 80, 1);
        assert_eq!(
            winner(of_one_model(&data, ModelName::Hamming, &[("patience", 30.0)])),
            ("minimal".into(), codes)
        );
    }
}

#[test]
fn the_family_that_made_the_data_wins_among_all() {
    let mut comparison =
        Comparison::new(&planted_codes(3, 150, 30, 2), &FoldSettings::default().folds(2)).unwrap();
    assert!(comparison.best().unwrap_err().to_string().contains("Fit the comparison first"));
    let report = comparison.fit().unwrap();
    for family in [
        "means",
        "mixture",
        "soft-em",
        "monte-carlo",
        "belief-network",
        "minimal",
        "per-column",
        "sparse",
        "rbm",
    ] {
        assert!(
            report.candidates.iter().any(|candidate| candidate.family == family),
            "{family} was not tried"
        );
    }
    let Ok(AnyModel::Hamming(best)) = comparison.best() else { panic!("{:?} won", report.best) };
    assert_eq!(*best.settings(), HammingSettings::default().codes(3), "{report:?}");
    assert_eq!((best.data().rows(), best.status().step), (150, 0));
}

#[test]
fn the_means_win_on_noise_and_fractions_leave_out_the_hamming_kinds() {
    assert_eq!(winner(of_one_model(&random_data(400, 12, false, 0.1, 1), ModelName::Mixture, &[])).1, 1);
    let fractions = random_data(5, 3, true, 0.0, 1);
    assert_eq!(Family::all(&fractions).unwrap().len(), 6);
    assert!(
        Family::new(ModelName::Hamming, Vec::new(), &fractions)
            .unwrap_err()
            .to_string()
            .contains("needs bits")
    );
    let refusal = |data: Dataset| Comparison::new(&data, &Default::default()).err().unwrap().to_string();
    assert!(refusal(random_data(1, 3, false, 0.0, 1)).contains("at least two"));
    assert!(refusal(random_data(4, 3, false, 1.0, 1)).contains("Every cell is missing"));
}

#[test]
fn trials_run_elsewhere_and_in_any_order_give_the_same_report() {
    let data = crate::mixture::planted(2000).0;
    let make = || of_one_model(&data, ModelName::Mixture, &[]);
    let (mut spread, helper) = (make(), make());
    while let Some(&id) = spread.pending().last() {
        let mut trial = helper.start_trial(id).unwrap();
        while !trial.step().unwrap() {}
        assert!(spread.record(id, &trial.scores()[1..]).is_err());
        spread.record(id, trial.scores()).unwrap();
        assert!(spread.record(id, trial.scores()).is_err());
    }
    let report = make().fit().unwrap();
    assert_eq!(spread.status(), report);
    assert_eq!(report.best.map(|best| (best.size, best.folds)), Some((3, 5)));
    assert!(report.candidates.iter().any(|candidate| candidate.dropped && candidate.folds == 1));
}

#[test]
fn the_score_of_column_means_is_their_log_score_and_pairs_have_the_usual_error() {
    let (data, unseen) = (mnist("train", 80), mnist("test", 50).hidden(0.2, 1).unwrap());
    let mut means = Mixture::new(&data, MixtureSettings::default().classes(1)).unwrap();
    means.fit();
    let wanted = unseen.log_score(&means.restore(&unseen).unwrap()).unwrap();
    let report = Assessment::held_out(means, &unseen, &Default::default()).unwrap().fit().unwrap();
    assert_eq!(report.rows, 50);
    assert_close(report.score.unwrap().mean, wanted, 1e-6);

    // The differences are 1, 2 and 6, whose sample variance is 7.
    let lead = paired_difference(&[11.0, 22.0, 36.0], &[10.0, 20.0, 30.0]).unwrap();
    assert_close(lead.mean, 3.0, 1e-12);
    assert_close(lead.standard_error, (7.0f64 / 3.0).sqrt(), 1e-12);
    assert!(paired_difference(&[1.0], &[]).is_err() && paired_difference(&[f64::NAN], &[0.0]).is_err());
}

#[test]
fn cross_validation_sees_through_a_model_that_has_learned_noise_by_heart() {
    let data = random_data(40, 30, false, 0.0, 1);
    let mut model = Mixture::new(&data, MixtureSettings::default().classes(40)).unwrap();
    model.fit();
    let unseen = Assessment::cross_validated(&model, &Default::default()).unwrap().fit().unwrap();
    let seen = Assessment::held_out(model, &data, &Default::default()).unwrap().fit().unwrap();
    assert!(unseen.rows == 40 && unseen.score.unwrap().mean < -0.69 && seen.score.unwrap().mean > -0.5);
}

#[test]
fn bootstrap_intervals_have_the_width_that_counting_gives() {
    let (data, _) = crate::mixture::planted(1500);
    let mut model = Mixture::new(&data, MixtureSettings::default().classes(3).restarts(2)).unwrap();
    model.fit();
    let mut stability = Stability::new(&model, StabilitySettings::default().refits(40).seed(1)).unwrap();
    assert!(stability.fit().unwrap().features.iter().all(|feature| feature.cosine > 0.98));
    let (Intervals { low, high, .. }, theta) = (stability.features(), model.parameters());
    // A class's mean less the mean of all the rows, if every row's class were known.
    let variance = |k: usize, i: usize| {
        let part = |c: usize| {
            (f64::from(c == k) - theta.pi[c]).powi(2) * theta.mu[c][i] * (1.0 - theta.mu[c][i])
                / (1500.0 * theta.pi[c])
        };
        theta.classes().map(part).sum::<f64>()
    };
    let ratio = |at: usize| f64::from(high[at] - low[at]) / (2.0 * 1.645 * variance(at / 24, at % 24).sqrt());
    assert_close((0..72).map(ratio).sum::<f64>() / 72.0, 1.1, 0.2);
    let Intervals { low, high, .. } = stability.shares();
    let ratio = |k: usize| {
        f64::from(high[k] - low[k]) / (2.0 * 1.645 * (theta.pi[k] * (1.0 - theta.pi[k]) / 1500.0).sqrt())
    };
    assert_close((0..3).map(ratio).sum::<f64>() / 3.0, 1.1, 0.25);
}

#[test]
fn a_feature_that_fits_noise_is_unstable() {
    let data = synthetic(Pattern::FourFeatures, 1500, 2).data;
    let mut hfm = Hfm::new(&data, HfmSettings::default().features(5)).unwrap();
    assert_eq!(Stability::new(&hfm, Default::default()).unwrap().fit().unwrap().features, []);
    hfm.fit();
    let report = Stability::new(&hfm, StabilitySettings::default().refits(4).seed(1)).unwrap().fit().unwrap();
    assert_eq!(
        report.features.iter().map(|feature| feature.stable).collect::<Vec<_>>(),
        [true, true, true, true, false]
    );

    let mut machine =
        Hamming::new(&planted_codes(3, 200, 30, 1), HammingSettings::default().codes(4)).unwrap();
    machine.fit();
    let report = Stability::new(&machine, StabilitySettings::default().refits(5)).unwrap().fit().unwrap();
    assert_eq!(report.features.iter().filter(|feature| feature.stable).count(), 3, "{report:?}");
}

#[test]
fn no_feature_of_coin_flips_is_stable_however_little_the_fit_moves_from_its_start() {
    let data = random_data(200, 20, false, 0.0, 1);
    let named = |name: &str, value: &str| vec![(name.to_string(), Value::Text(value.into()))];
    let models = [
        (ModelName::Rbm, vec![]),
        (ModelName::Hfm, named("method", "all-at-once")),
        (ModelName::Hamming, named("scheme", "fixed-point")),
    ];
    for (name, settings) in models {
        let mut model = AnyModel::new(name, &data, &settings).unwrap();
        model.fit();
        let report = model.stability(StabilitySettings::default().refits(8)).unwrap().fit().unwrap();
        assert!(
            report.features.iter().all(|feature| !feature.stable && feature.association < 2.0),
            "{report:?}"
        );
    }
}

fn winner_among(data: &Dataset, name: ModelName) -> (String, u32) {
    let families = vec![Family::means(), Family::new(name, Vec::new(), data).unwrap()];
    let best =
        Comparison::of_families(data, families, &Default::default()).unwrap().fit().unwrap().best.unwrap();
    (best.family, best.size)
}

#[test]
fn copies_of_rows_do_not_leak_and_natural_repeats_are_not_punished() {
    let noise = random_data(60, 30, false, 0.0, 1);
    let twice: Vec<usize> = (0..120).map(|row| row % 60).collect();
    for rows in [&twice[..], &twice[..95]] {
        assert_eq!(winner_among(&noise.select(rows).unwrap(), ModelName::Mixture).0, "means");
    }
    // Four clean patterns, each of which is in a quarter of the rows, are four classes.
    let classes = noise.select(&Vec::from_iter((0..120).map(|row| row % 4))).unwrap();
    assert_eq!(winner_among(&classes, ModelName::Mixture), ("mixture".into(), 4));
    assert_eq!(
        winner_among(&crate::latent_classes::stouffer_and_toby(), ModelName::Mixture),
        ("mixture".into(), 2)
    );
}

#[test]
fn a_table_that_never_varies_has_no_structure() {
    for value in [0.0, 1.0] {
        let data = Dataset::from_vec(vec![value; 300], 30, 10).unwrap();
        assert_eq!(
            Comparison::new(&data, &Default::default()).unwrap().fit().unwrap().best.unwrap().family,
            "means"
        );
    }
}

#[test]
fn sizes_are_tried_where_the_score_jumps_even_if_a_larger_one_leads() {
    let data = random_data(500, 4, false, 0.0, 1);
    let family = Family::new(ModelName::Hamming, Vec::new(), &data).unwrap();
    let mut comparison = Comparison::of_families(&data, vec![family], &Default::default()).unwrap();
    // Five codes are enough, but the fits of 8 and of 12 are a little unlucky.
    let score =
        |size: u32| -0.6 + 0.05 * f64::from(size.min(5)) - if (8..=12).contains(&size) { 0.005 } else { 0.0 };
    while let Some(&trial) = comparison.pending().first() {
        comparison.record(trial, &[score(trial.size); 100]).unwrap();
    }
    assert_eq!(comparison.status().best.unwrap().size, 5);
}
