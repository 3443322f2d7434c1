//! Each model is stepped to its end, where it must hold what was planted and report what enumeration gives.

use crate::support::*;
use hidden_bits_web::dataset::{Dataset, synthetic};
use hidden_bits_web::full::{hfm::Hfm, mixture::Mixture, rbm::Rbm};
use hidden_bits_web::hamming::Hamming;
use wasm_bindgen_test::*;

fn rounded(values: &[f32]) -> Vec<f32> {
    values.iter().map(|value| value.round()).collect()
}

#[wasm_bindgen_test]
async fn a_mixture_finds_three_digits_and_their_shares() {
    let digits = synthetic(&options(r#""pattern": "digits", "rows": 3"#)).unwrap().data;
    let classes = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 2.0, 2.0].repeat(10);
    let data = digits.select(&classes).unwrap().flipped(0.1, 1.0).unwrap();
    let mut model = Mixture::new(&data, &options(r#""classes": 3"#)).unwrap();
    while !report(model.step()).is("done") {}

    let (shares, mu) = (model.shares(), model.probabilities());
    for (digit, share) in digits.values().unwrap().chunks(170).zip([0.5, 0.3, 0.2]) {
        let class = mu.chunks(170).position(|mu| rounded(mu) == digit).expect("A digit has no class.");
        assert_close(shares[class], share, 0.01);
    }
    let marginal = mean_over_rows(&data, |row| {
        let joint = |(pi, mu): (&f64, &[f32])| pi * probability(row, mu.iter().map(|&mu| mu.into()));
        shares.iter().zip(mu.chunks(170)).map(joint).sum::<f64>().ln()
    });
    assert_close(report(model.likelihood(&data, &never_wait()).await).number("marginal"), marginal, 1e-4);
}

#[wasm_bindgen_test]
async fn an_hfm_finds_three_features_in_their_order() {
    let (data, planted) = planted_hfm(3, 400.0);
    let model = Hfm::new(&data, &options(r#""features": 3"#)).unwrap();
    while !step_hfm(&model).await.is("done") {}

    // At g = ln 2 the first bit is a fair coin whatever the others are, so its feature may have either sign.
    let mut weights: Vec<f32> = model.weights().iter().map(|weight| 4.0 * (weight / 4.0).round()).collect();
    let sign = weights[0].signum();
    weights[..data.columns()].iter_mut().for_each(|weight| *weight *= sign);
    assert_eq!(weights, planted);
    let likelihood = report(model.likelihood(&data, &never_wait(), Vec::new()).await);
    for (name, wanted) in enumerate_hfm(&model, &data) {
        assert_close(likelihood.number(name), wanted, 1e-4);
    }
}

#[wasm_bindgen_test]
fn a_hamming_machine_finds_the_seven_bars_and_the_noise() {
    let bars = synthetic(&options(r#""pattern": "bars", "rows": 100"#)).unwrap();
    let settings = options(r#""codes": 7, "codePrior": "bernoulli", "patience": 20, "samples": 20"#);
    let mut machine = Hamming::new(&bars.data.flipped(0.1, 1.0).unwrap(), &settings).unwrap();
    while !report(machine.step()).is("done") {}

    let codes = rounded(&machine.mean_codes(0.0).unwrap());
    assert!(bars.truth.chunks(170).all(|bar| codes.chunks(170).any(|code| code == bar)));
    // One cell in ten is flipped, so the odds of a right one are 9.
    assert_close(report(machine.status()).number("lambda"), 9f64.ln(), 0.1);
}

#[wasm_bindgen_test]
async fn an_rbm_learns_two_patterns_and_their_noise() {
    let patterns = [1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0];
    let data = Dataset::from_array(patterns.repeat(100), 200.0, 4.0).unwrap().flipped(0.1, 1.0).unwrap();
    let settings = options(r#""features": 2, "epochs": 100, "learningRate": 0.3"#);
    let mut model = Rbm::new(&data, &settings).unwrap();
    while !report(model.step()).is("done") {}

    let (bias, hidden_bias, weights) = (model.bias(), model.hidden_bias(), model.weights());
    let weight = |row: &[f32], state: u32| {
        let of_cells = fields(&bias, &weights, state).into_iter().zip(row).map(|(h, &x)| h * f64::from(x));
        (of_cells.sum::<f64>() + fields(&[0.0], &hidden_bias, state)[0]).exp()
    };
    let mass = |row: &[f32]| (0..4).map(|state| weight(row, state)).sum::<f64>();
    let partition: f64 = (0..16).map(|x| mass(&[0, 1, 2, 3].map(|j| (x >> j & 1) as f32))).sum();
    let marginal = mean_over_rows(&data, |row| (mass(row) / partition).ln());
    assert_close(report(model.likelihood(&data, &never_wait()).await).number("marginal"), marginal, 1e-4);

    // Independent cells would fall about 0.8 short of the distribution that the rows came from.
    let truth = mean_over_rows(&data, |row| {
        let given = |pattern: &[f32]| probability(row, pattern.iter().map(|&x| 0.1 + 0.8 * f64::from(x)));
        (patterns.chunks(4).map(given).sum::<f64>() / 2.0).ln()
    });
    assert_close(marginal, truth, 0.05);
}
