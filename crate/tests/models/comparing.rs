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
    for family in ["means", "mixture", "hard-em", "soft-em", "minimal", "sparse", "signed", "rbm"] {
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
    assert_eq!(Family::all(&fractions).unwrap().len(), 5);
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
    let ((low, high), theta) = (stability.intervals(), model.parameters());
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
}

#[test]
fn a_feature_that_fits_noise_is_unstable_and_posterior_samples_need_no_refits() {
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
    let report = Stability::new(&machine, Default::default()).unwrap().status();
    assert_eq!((report.done, report.source, report.draws), (true, DrawSource::Posterior, 100));
    assert_eq!(report.features.iter().filter(|feature| feature.cosine > 0.99).count(), 3);
}
