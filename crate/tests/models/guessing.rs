//! Guesses for missing cells. The oracle is the ratio of two likelihoods: that of the row with the cell
//! filled in as 1, over that of the row as it is.

use crate::support::*;
use hidden_bits::Dataset;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::hamming::{Hamming, HammingSettings, Kind};
use hidden_bits::hfm::{Hfm, HfmSettings, Method};
use hidden_bits::mixture::{Mixture, MixtureSettings};
use hidden_bits::model::Parameters;
use hidden_bits::model::{AverageOver, Model};
use hidden_bits::rbm::{Rbm, RbmSettings};

fn fitted<M: Model>(data: &Dataset, settings: M::Settings) -> M {
    let mut model = M::new(data, settings).unwrap();
    model.fit();
    model
}

fn missing_cells(data: &Dataset) -> Vec<usize> {
    let values = data.values();
    (0..values.len()).filter(|&at| values[at].is_nan()).collect()
}

fn assert_guesses_are_ratios(model: &impl Model, marginal: impl Fn(&Dataset) -> f64) {
    let (data, columns) = (model.data(), model.data().columns());
    let (restored, rebuilt) = (model.restore(data).unwrap(), model.reconstruction(0..data.rows()).unwrap());
    for at in missing_cells(data).into_iter().step_by(7) {
        let (row, column) = (at / columns, at % columns);
        let mut cells = data.slice(row..row + 1).unwrap().values();
        let without = marginal(&Dataset::from_values(&cells, 1, columns).unwrap());
        cells[column] = 1.0;
        let wanted = (marginal(&Dataset::from_values(&cells, 1, columns).unwrap()) - without).exp();
        let guess = model.explain_guess(row, column).unwrap();
        for found in [restored[at].into(), rebuilt[at].into(), guess.chance] {
            assert_close(found, wanted, 2e-4);
        }
        assert_eq!(guess.over, AverageOver::AllStates);
        assert_close(guess.terms.iter().map(|term| term.weight).sum::<f64>(), 1.0, 1e-9);
    }
}

#[test]
fn every_exact_guess_is_a_ratio_of_likelihoods() {
    for fractions in [false, true] {
        let data = random_data(40, 9, fractions, 0.3, 1);
        for (method, features) in [(Method::Hard, 11), (Method::Soft, 3), (Method::AllAtOnce, 4)] {
            let hfm: Hfm = fitted(&data, HfmSettings::default().method(method).features(features));
            assert_guesses_are_ratios(&hfm, |row| hfm.likelihood(row).unwrap().marginal);
        }
        let rbm: Rbm = fitted(&data, RbmSettings::default().features(5).learning_rate(0.5).epochs(200));
        assert_guesses_are_ratios(&rbm, |row| rbm.likelihood(row).unwrap().marginal);
        let mixture: Mixture = fitted(&data, MixtureSettings::default().classes(8));
        assert_guesses_are_ratios(&mixture, |row| mixture.likelihood(row).unwrap().marginal);
    }
}

fn mean_gap(first: &[f32], second: &[f32], places: &[usize]) -> f32 {
    places.iter().map(|&at| (first[at] - second[at]).abs()).sum::<f32>() / places.len() as f32
}

#[test]
fn shortlists_and_samples_come_close_to_the_exact_averages() {
    let data = mnist("train", 200).hidden(0.2, 1).unwrap();
    let (cells, bits) = (missing_cells(&data), Vec::from_iter(0..200 * 9));
    let (row, column) = (cells[0] / 144, cells[0] % 144);

    let exact: Hfm = fitted(&data, HfmSettings::default().features(9));
    let settings = HfmSettings::default().features(9).exact_limit(0);
    let searched = Hfm::from_parameters(&data, exact.parameters().clone(), settings).unwrap();
    let guesses = searched.restore(&data).unwrap();
    assert!(mean_gap(&guesses, &exact.restore(&data).unwrap(), &cells) < 0.002);
    assert!(
        mean_gap(&searched.infer_means(&data).unwrap(), &exact.infer_means(&data).unwrap(), &bits) < 0.005
    );
    let explained = searched.explain_guess(row, column).unwrap();
    assert_eq!(explained.over, AverageOver::Shortlist);
    assert_close(explained.chance, guesses[cells[0]], 1e-5);

    // The limit changes nothing in training, so these two machines have the same weights.
    let [exact, sampled]: [Rbm; 2] = [16, 0].map(|exact_limit| {
        fitted(&data, RbmSettings::default().features(9).exact_limit(exact_limit).epochs(60))
    });
    let guesses = sampled.restore(&data).unwrap();
    assert!(mean_gap(&guesses, &exact.restore(&data).unwrap(), &cells) < 0.01);
    assert!(mean_gap(&sampled.infer_means(&data).unwrap(), &exact.infer_means(&data).unwrap(), &bits) < 0.03);
    let explained = sampled.explain_guess(row, column).unwrap();
    assert_eq!(explained.over, AverageOver::Samples);
    assert_close(explained.chance, guesses[cells[0]], 1e-5);
}

#[test]
fn a_hamming_machine_guesses_by_inference_and_then_by_its_samples() {
    let data = synthetic(Pattern::Bars, 30, 1).data.flipped(0.1, 1).unwrap().hidden(0.9, 1).unwrap();
    for (codes, at_first) in [(4, AverageOver::AllStates), (13, AverageOver::Samples)] {
        let mut machine = Hamming::new(&data, HammingSettings::default().codes(codes).search(false)).unwrap();
        machine.sweep(5);
        let restored = machine.restore(&data).unwrap();
        for over in [at_first, AverageOver::Samples] {
            let rebuilt = machine.reconstruction(0, 0..30).unwrap();
            for at in missing_cells(&data).into_iter().step_by(101) {
                let guess = machine.explain_guess(at / 170, at % 170).unwrap();
                assert_eq!(guess.over, over);
                assert_close(guess.chance, rebuilt[at], 1e-5);
                assert!(over == AverageOver::Samples || rebuilt[at] == restored[at]);
            }
            machine.fit();
        }
    }
}

#[test]
fn no_guess_is_certain_however_sure_the_model_is() {
    let data = Dataset::from_values(&[1.0, 0.0, f32::NAN, f32::NAN].repeat(20), 20, 4).unwrap();
    let sure = Parameters::new(&[900.0, -900.0, 900.0, -900.0], &[0.0; 4]).unwrap();
    let hfm = Hfm::from_parameters(&data, sure, Default::default()).unwrap();
    let settings = HammingSettings::default().kind(Kind::Signed).codes(3).lambda(20.0).learn_lambda(false);
    let hamming: Hamming = fitted(&data, settings);
    let tables = [
        hfm.restore(&data),
        hfm.reconstruction(0..20),
        hamming.restore(&data),
        hamming.reconstruction(0, 0..20),
    ];
    for table in tables.map(Result::unwrap) {
        assert!(missing_cells(&data).iter().all(|&at| table[at] > 0.0 && table[at] < 1.0));
    }
    assert!(hfm.explain_guess(0, 0).unwrap_err().to_string().contains("is not missing"));
    assert!(hfm.explain_guess(20, 2).unwrap_err().to_string().contains("row must be"));
}

#[test]
fn tightness_is_the_gap_to_the_exact_likelihood() {
    let data = mnist("train", 100);
    let exact: Hfm = fitted(&data, HfmSettings::default().features(12));
    assert_eq!(exact.tightness(&data).unwrap(), None);
    let settings = HfmSettings::default().features(12).exact_limit(0).beam(1);
    let (searched, unseen) =
        (Hfm::from_parameters(&data, exact.parameters().clone(), settings).unwrap(), mnist("test", 100));
    let found = searched.tightness(&unseen).unwrap().unwrap();
    let [truth, bound] = [&exact, &searched].map(|model| model.likelihood(&unseen).unwrap());
    assert_close(found.joint_gap, truth.joint - bound.joint, 1e-3);
    // With a beam of one, the search's marginal has little more than its joint. Annealing makes up what it misses.
    assert!((0.0..0.1).contains(&(truth.marginal - found.marginal_gap - bound.joint)));
    assert_close(bound.marginal, truth.marginal, 4.0 * bound.standard_error.unwrap());
    assert!(10.0 * bound.standard_error.unwrap() < found.marginal_gap);
    let [best, settled] = [&exact, &searched].map(|model| model.infer(&unseen).unwrap());
    assert_close(
        found.best_found,
        best.iter().zip(&settled).filter(|(a, b)| a == b).count() as f64 / 100.0,
        1e-9,
    );
    assert!(found.best_found < 1.0 && found.beam.is_none());
}

#[test]
fn a_short_annealing_run_is_called_unreliable() {
    let data = synthetic(Pattern::Digits, 100, 1).data.flipped(0.1, 1).unwrap();
    let likelihood = |exact_limit, annealing_steps| {
        let rbm: Rbm = fitted(
            &data,
            RbmSettings::default()
                .features(6)
                .epochs(30)
                .exact_limit(exact_limit)
                .annealing_steps(annealing_steps),
        );
        let found = rbm.likelihood(&data).unwrap();
        (found.marginal, found.reliable)
    };
    let (exact, long, short) = (likelihood(16, 10), likelihood(0, 2000), likelihood(0, 10));
    assert_eq!([exact.1, long.1, short.1], [true, true, false]);
    assert_close(long.0, exact.0, 0.5);
}

#[test]
fn no_step_lowers_the_objective_on_very_wide_rows() {
    let data = random_data(8, 20_000, false, 0.0, 1);
    for method in [Method::Soft, Method::Hard] {
        let mut model =
            Hfm::new(&data, HfmSettings::default().method(method).ridge(0.001).features(4)).unwrap();
        while !model.is_done() {
            let (before, after) = (model.status(), model.step());
            assert!(
                after.features > before.features || after.objective > before.objective - 0.01,
                "{before:?} {after:?}"
            );
        }
    }
}
