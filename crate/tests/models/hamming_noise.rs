//! The minimal machine with noise rates for each column, against enumeration and planted truths.

use crate::hamming_oracle::{Bits, Oracle, assert_frequencies, sequences};
use crate::support::*;
use hidden_bits::Dataset;
use hidden_bits::hamming::{
    CodePrior, Hamming, HammingSettings, Kind, LatentPrior, Noise, NoiseRates, Phase, Sampler, Scheme, Stage,
    simulate,
};
use hidden_bits::model::explain::Variable;
use hidden_bits::settings::{Settings, Value};

const CELLS: [f32; 6] = [1.0, 0.0, 1.0, 1.0, 0.0, f32::NAN];

fn per_column() -> HammingSettings {
    HammingSettings::default().noise(Noise::PerColumn).code_prior(CodePrior::Learned)
}

/// Two codes on three rows of two columns, which have 1,024 states.
fn tiny(settings: HammingSettings) -> Hamming {
    let settings = settings.codes(2).search(false).learn_rates(false).latent_rate(0.4);
    Hamming::new(&Dataset::from_values(&CELLS, 3, 2).unwrap(), settings).unwrap()
}

fn rate_of(oracle: &Oracle, bits: &Bits, cell: usize, rates: NoiseRates) -> f64 {
    if oracle.field(bits, cell) > 0.0 { rates.hit } else { rates.background }
}

fn column_likelihood(oracle: &Oracle, bits: &Bits, column: usize, rates: NoiseRates) -> f64 {
    let cells =
        oracle.cells.iter().enumerate().skip(column).step_by(oracle.columns).filter(|(_, x)| !x.is_nan());
    cells.map(|(cell, &x)| (rate_of(oracle, bits, cell, rates) - f64::from(1.0 - x)).abs()).product()
}

/// A column's likelihood integrated over a grid on background < hit, and the means of its rates.
fn integrated(oracle: &Oracle, bits: &Bits, column: usize) -> (f64, NoiseRates) {
    let (mut total, mut background, mut hit) = (0.0, 0.0, 0.0);
    let midpoints = || (0..30).map(|i| (f64::from(i) + 0.5) / 30.0);
    for (h, share) in midpoints().flat_map(|h| midpoints().map(move |share| (h, share))) {
        // The background rate is a share of the hit rate, so an element of area has the size h.
        let weight =
            h * column_likelihood(oracle, bits, column, NoiseRates { background: share * h, hit: h });
        (total, background, hit) = (total + weight, background + weight * share * h, hit + weight * h);
    }
    (total, NoiseRates { background: background / total, hit: hit / total })
}

fn posterior(oracle: &Oracle, latent_prior: impl Fn(&Bits) -> f64) -> Vec<(Bits, f64)> {
    let mut states = Vec::new();
    for (latents, codes) in sequences(&[0, 1], 10).iter().map(|all| all.split_at(6)) {
        let bits = Bits { latents: latents.into(), codes: codes.into() };
        let likelihood = integrated(oracle, &bits, 0).0 * integrated(oracle, &bits, 1).0;
        let weight = likelihood * oracle.log_code_prior(&bits).exp() * latent_prior(&bits);
        states.push((bits, weight));
    }
    let total: f64 = states.iter().map(|(_, weight)| weight).sum();
    states.into_iter().map(|(bits, weight)| (bits, weight / total)).collect()
}

fn assert_samples(mut machine: Hamming, exact: &[(Bits, f64)]) {
    let context = machine.settings().clone();
    let draw = || {
        machine.sweep(2);
        Bits::of(&machine)
    };
    assert_frequencies(exact, 40_000, draw, &context);
}

#[test]
fn every_sampler_scheme_and_code_prior_matches_the_enumerated_posterior() {
    let schemes = [Scheme::Plain, Scheme::Joint, Scheme::Tempering, Scheme::Plain, Scheme::Plain];
    for (index, (&prior, scheme)) in CodePrior::ALL.iter().zip(schemes).enumerate() {
        let settings = per_column().code_prior(prior).code_rate(0.4).steepness(0.8);
        let machine = tiny(settings.scheme(scheme).temperatures(2).sampler(Sampler::ALL[index % 2]));
        let oracle = Oracle::of(&machine);
        assert_samples(machine, &posterior(&oracle, |bits| oracle.latent_prior(bits, &[0.4])));
    }
}

#[test]
fn so_does_the_lowest_of_two_layers() {
    // One upper code of two entries, and its three latent bits, are summed out.
    let prior = |bits: &Bits| -> f64 {
        let weight = |upper: &Vec<i8>| {
            let (code, used) = upper.split_at(2);
            let beneath = bits.latents.iter().enumerate().map(|(at, &z)| {
                sigmoid(1.5 * f64::from((2 * z - 1) * (2 * used[at / 2] * code[at % 2] - 1)))
            });
            beneath.chain(used.iter().map(|&z| if z == 1 { 0.4 } else { 0.6 })).product::<f64>()
        };
        sequences(&[0, 1], 5).iter().map(weight).sum()
    };
    let settings =
        per_column().code_prior(CodePrior::Flat).upper_codes(vec![1]).lambda(1.5).learn_lambda(false);
    let exact = posterior(&Oracle::of(&tiny(settings.clone())), prior);
    for scheme in [Scheme::Plain, Scheme::Joint] {
        assert_samples(tiny(settings.clone().scheme(scheme)), &exact);
    }
}

#[test]
fn kept_samples_average_to_the_enumerated_rates_and_guesses() {
    let mut machine = tiny(per_column().samples(10_000));
    machine.fit();
    let oracle = Oracle::of(&machine);
    let exact = posterior(&oracle, |bits| oracle.latent_prior(bits, &[0.4]));
    let mean = |column: usize, value: &dyn Fn(&Bits, NoiseRates) -> f64| -> f64 {
        exact.iter().map(|(bits, p)| p * value(bits, integrated(&oracle, bits, column).1)).sum()
    };
    for (column, found) in machine.mean_noise_rates().unwrap().into_iter().enumerate() {
        assert_close(found.background, mean(column, &|_, rates| rates.background), 0.015);
        assert_close(found.hit, mean(column, &|_, rates| rates.hit), 0.015);
    }
    let wanted = mean(1, &|bits, rates| rate_of(&oracle, bits, 5, rates));
    assert_close(machine.reconstruction(0, 2..3).unwrap()[1], wanted, 0.015);
    assert_close(
        machine.explain_guess(2, 1).unwrap().chance,
        machine.reconstruction(0, 2..3).unwrap()[1],
        1e-6,
    );
}

/// Laplace's rule on each column's uncovered and covered cells, or on all of them if those are out of order.
fn smoothed_rates(machine: &Hamming) -> Vec<NoiseRates> {
    let (oracle, bits, columns) = (Oracle::of(machine), Bits::of(machine), machine.data().columns());
    let of_column = |column: usize| {
        let rate = |covers: &[bool]| {
            let cells = (column..oracle.cells.len()).step_by(columns);
            let cells = cells.filter(|&cell| covers.contains(&(oracle.field(&bits, cell) > 0.0)));
            let (lit, all) =
                cells.fold((1.0, 2.0), |(lit, all), cell| (lit + f64::from(oracle.cells[cell]), all + 1.0));
            lit / all
        };
        let [background, hit, pooled] = [rate(&[false]), rate(&[true]), rate(&[false, true])];
        if background <= hit {
            NoiseRates { background, hit }
        } else {
            NoiseRates { background: pooled, hit: pooled }
        }
    };
    (0..columns).map(of_column).collect()
}

#[test]
fn inference_on_a_new_row_matches_enumeration() {
    // Thirteen codes are sampled, so copies of the row are averaged.
    for (codes, tolerance) in [(4, 1e-5), (13, 0.03)] {
        let settings =
            per_column().code_prior(CodePrior::Flat).codes(codes).learn_rates(false).latent_rate(0.3);
        let mut machine = Hamming::new(&random_data(3, 9, false, 0.0, 1), settings).unwrap();
        machine.sweep(5);
        let (row, noise) = (random_data(1, 9, false, 0.2, 2), smoothed_rates(&machine));
        let oracle = Oracle { cells: row.values(), ..Oracle::of(&machine) };
        let weigh = |latents| {
            let bits = Bits { latents, ..Bits::of(&machine) };
            let likelihood: f64 = (0..9).map(|d| column_likelihood(&oracle, &bits, d, noise[d])).product();
            (likelihood * oracle.latent_prior(&bits, &[0.3]), bits)
        };
        let weighted: Vec<(f64, Bits)> = sequences(&[0, 1], codes as usize).into_iter().map(weigh).collect();
        let total: f64 = weighted.iter().map(|(weight, _)| weight).sum();
        let found = machine.restore(&row.select(&[0; 100]).unwrap()).unwrap();
        for (d, &rates) in noise.iter().enumerate() {
            let wanted: f64 =
                weighted.iter().map(|(weight, bits)| weight * rate_of(&oracle, bits, d, rates)).sum();
            assert_close(found.iter().skip(d).step_by(9).sum::<f32>() / 100.0, wanted / total, tolerance);
        }
    }
}

#[test]
fn each_variable_is_drawn_with_the_explained_chance() {
    let settings = per_column().codes(3).upper_codes(vec![2]).latent_prior(LatentPrior::Hfm).search(false);
    let mut machine = Hamming::new(&random_data(9, 8, false, 0.15, 1), settings).unwrap();
    for _ in 0..400 {
        let Some(bit) = machine.step_bit() else { continue };
        let variable = match bit.phase {
            Phase::Latents => Variable::Bit { row: bit.index, feature: bit.code },
            _ => Variable::Weight { feature: bit.code, column: bit.index },
        };
        let chance = machine.explain(bit.layer, variable).unwrap().sums[0].chance.unwrap();
        assert_close(chance, bit.probabilities[1], 1e-9);
    }
}

/// Three codes of four rare columns each, and four common columns that belong to none.
fn planted(rows: usize) -> (Vec<f32>, Vec<NoiseRates>, Dataset) {
    let codes: Vec<f32> = (0..48).map(|at| f32::from(at % 16 / 4 == at / 16)).collect();
    let rates = |d: u8| match d {
        0..12 => NoiseRates { background: 0.01 * f64::from(1 + d % 3), hit: 0.45 + 0.1 * f64::from(d % 4) },
        _ => NoiseRates { background: 0.2 * f64::from(d - 11), hit: 1.0 },
    };
    let noise: Vec<NoiseRates> = (0..16).map(rates).collect();
    let data = simulate(&codes, &[0.1, 0.15, 0.2], &noise, rows, 1).unwrap().data;
    (codes, noise, data)
}

/// The rare columns of each code. A common column may join one too, since that costs little if its rates are close.
fn groups(values: &[f32]) -> Vec<Vec<bool>> {
    let mut codes: Vec<Vec<bool>> =
        values.chunks(16).map(|code| code[..12].iter().map(|&u| u > 0.5).collect()).collect();
    codes.sort();
    codes
}

#[test]
fn every_scheme_finds_planted_groups_and_rates_where_one_lambda_takes_common_columns() {
    let (codes, noise, data) = planted(3000);
    let data = data.hidden(0.1, 1).unwrap();
    for &scheme in Scheme::ALL.iter().filter(|&&scheme| scheme != Scheme::FixedPoint) {
        let settings =
            per_column().codes(3).scheme(scheme).patience(20).reheats(1).temperatures(2).samples(40);
        let mut machine = Hamming::new(&data, settings).unwrap();
        machine.fit();
        let entries = machine.mean_codes(0).unwrap();
        assert_eq!(groups(&entries), groups(&codes), "{scheme:?}");
        for (d, found) in machine.mean_noise_rates().unwrap().into_iter().enumerate() {
            assert_close(found.background, noise[d].background, 0.03);
            if entries.iter().skip(d).step_by(16).any(|&entry| entry > 0.9) {
                assert_close(found.hit, if d < 12 { noise[d].hit } else { noise[d].background }, 0.12);
            }
        }
    }
    let mut shared = Hamming::new(&data, HammingSettings::default().codes(3).patience(20)).unwrap();
    shared.fit();
    assert!(shared.mean_codes(0).unwrap().chunks(16).all(|code| code[12..].iter().any(|&entry| entry > 0.5)));
    assert_eq!((shared.noise_rates(), shared.mean_noise_rates()), (None, None));
}

#[test]
fn generated_rows_are_lit_at_the_machines_rates() {
    let mut machine = Hamming::new(&planted(1000).2, per_column().codes(3)).unwrap();
    machine.sweep(20);
    let (codes, rates, cells) =
        (machine.codes(0).unwrap(), machine.rates(), machine.generate(20_000, 1).unwrap().data.values());
    for (d, NoiseRates { background, hit }) in machine.noise_rates().unwrap().into_iter().enumerate() {
        let uncovered: f64 = (0..3).map(|l| 1.0 - rates[l] * f64::from(codes[16 * l + d])).product();
        let share = cells.iter().skip(d).step_by(16).sum::<f32>() / 20_000.0;
        assert_close(share, uncovered * background + (1.0 - uncovered) * hit, 0.012);
    }
}

#[test]
fn reheating_narrows_the_gap_between_the_rates_and_then_restores_it() {
    let settings = per_column().codes(3).scheme(Scheme::Reheating).search(false).reheats(1);
    let (mut machine, mut gaps) = (Hamming::new(&planted(200).2, settings).unwrap(), Vec::new());
    while gaps.len() < 31 {
        let step = machine.step();
        if step.stage == Stage::WarmUp {
            gaps = vec![step.lambda];
        } else if step.phase == Phase::Lambda {
            gaps.push(step.lambda);
        }
    }
    assert_close(gaps[15], 0.2 * gaps[0], 1e-9);
    assert_close(gaps[30], gaps[0], 1e-9);
}

#[test]
fn codes_that_are_added_during_a_fit_find_the_other_groups() {
    let (codes, _, data) = planted(3000);
    let settings = per_column().codes(1).patience(10).samples(20);
    let mut machine = Hamming::new(&data, settings.clone()).unwrap();
    machine.fit();
    let (first, noise) = (machine.codes(0).unwrap(), machine.noise_rates());
    machine.update(settings.clone().lambda(0.1).learn_lambda(false)).unwrap();
    assert_eq!(machine.noise_rates(), noise);
    machine.update(settings.clone().codes(3)).unwrap();
    assert_eq!(machine.codes(0).unwrap()[..16], first);
    machine.fit();
    assert_eq!(groups(&machine.mean_codes(0).unwrap()), groups(&codes));
    let refusal = machine.update(settings.codes(3).noise(Noise::Shared)).unwrap_err();
    assert!(refusal.to_string().contains("noise"));
}

#[test]
fn constant_and_missing_columns_give_finite_results() {
    for cell in [0.0, 1.0, f32::NAN] {
        let data = Dataset::from_values(&[cell; 12], 4, 3).unwrap();
        let mut machine = Hamming::new(&data, per_column().codes(2).patience(8).samples(3)).unwrap();
        let step = machine.fit();
        assert!(step.lambda.is_finite() && step.log_likelihood.is_finite());
        assert!(machine.restore(&data).unwrap().iter().all(|&p| p > 0.0 && p < 1.0));
    }
}

#[test]
fn it_implies_the_learned_code_prior_and_is_refused_where_it_has_no_meaning() {
    let noise = ("noise", Value::Text("per-column".into()));
    let prior = |others: &[(&str, Value)]| {
        HammingSettings::from_named(&[std::slice::from_ref(&noise), others].concat()).unwrap().code_prior
    };
    assert_eq!(prior(&[]), CodePrior::Learned);
    assert_eq!(prior(&[("codeRate", Value::Number(0.2))]), CodePrior::Bernoulli);
    assert_eq!(prior(&[("codePrior", Value::Text("flat".into()))]), CodePrior::Flat);
    let (codes, rates, data) = planted(10);
    let refusal = |settings| Hamming::new(&data, settings).unwrap_err().to_string();
    assert!(refusal(per_column().kind(Kind::Sparse)).contains(r#""shared" unless kind is "minimal""#));
    assert!(refusal(per_column().scheme(Scheme::FixedPoint)).contains("fixed-point"));
    assert!(simulate(&codes, &[0.5; 2], &rates, 5, 1).is_err());
    assert!(simulate(&[1.0], &[0.5], &[NoiseRates { background: 0.6, hit: 0.5 }], 5, 1).is_err());
}

#[test]
fn its_fixture_opens_whole_and_fits_to_the_end() {
    let file = include_bytes!("../fixtures/format-2/hamming-per-column.bin");
    let mut machine = Hamming::load(file, &Dataset::from_values(&CELLS, 3, 2).unwrap()).unwrap();
    let state = |file: &[u8]| {
        let mut rest = &file[16..];
        let [_, state]: [ciborium::Value; 2] = [(); 2].map(|()| ciborium::from_reader(&mut rest).unwrap());
        state
    };
    assert_eq!(state(&machine.save()), state(file));
    assert_eq!((machine.settings().noise, machine.status().samples), (Noise::PerColumn, 2));
    assert_close(machine.mean_noise_rates().unwrap()[0].hit, 0.453100, 1e-6);
    assert_eq!(machine.fit().samples, 4);
}
