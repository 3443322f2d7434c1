use crate::hamming_oracle::{Bits, Oracle};
use crate::support::*;
use hidden_bits::Dataset;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::hamming::{CodePrior, Hamming, HammingSettings, Kind, Phase, Stage};

fn error_after_fit(clean: &Dataset, shown: &Dataset, settings: HammingSettings) -> f64 {
    let mut machine = Hamming::new(shown, settings).unwrap();
    machine.fit();
    clean.error_rate(&machine.reconstruction(0, 0..clean.rows()).unwrap()).unwrap()
}

#[test]
fn the_search_rebuilds_the_digits_where_a_plain_chain_sticks() {
    let clean = synthetic(Pattern::Digits, 30, 1).data;
    for (kind, codes) in [(Kind::Minimal, 7), (Kind::Sparse, 7), (Kind::Signed, 8)] {
        let exact = |search| {
            let settings =
                |seed| HammingSettings::default().kind(kind).codes(codes).search(search).seed(seed);
            (0..10).filter(|&seed| error_after_fit(&clean, &clean, settings(seed)) == 0.0).count()
        };
        let (with, without) = (exact(true), exact(false));
        assert!(with >= 9 && without <= 3, "{kind:?}: {with} with search, {without} without");
    }
}

#[test]
fn random_bars_give_the_seven_bars_themselves() {
    for seed in 1..4 {
        let planted = synthetic(Pattern::Bars, 300, seed);
        let settings = HammingSettings::default().code_prior(CodePrior::Bernoulli).seed(seed);
        let mut machine = Hamming::new(&planted.data.flipped(0.2, seed).unwrap(), settings).unwrap();
        assert_close(machine.fit().lambda, 4f64.ln(), 0.06);
        let codes: Vec<f32> = machine.mean_codes(0).unwrap().iter().map(|entry| entry.round()).collect();
        assert!(planted.truth.chunks(170).all(|bar| codes.chunks(170).any(|code| code == bar)));
        machine.rates().iter().for_each(|&rate| assert_close(rate, 0.5, 0.15));
    }
}

#[test]
fn every_kind_fills_in_missing_cells() {
    let clean = synthetic(Pattern::Digits, 100, 1).data;
    for &kind in Kind::ALL {
        let settings = HammingSettings::default().kind(kind).codes(8).patience(30);
        let error = error_after_fit(&clean, &clean.hidden(0.5, 1).unwrap(), settings);
        assert!(error < 0.02, "{kind:?}: {error}");
    }
}

#[test]
fn bits_phases_and_sweeps_take_the_same_path() {
    for &kind in Kind::ALL {
        let settings = HammingSettings::default().kind(kind).codes(3).search(false);
        let mut by_phase = Hamming::new(&random_data(6, 7, false, 0.1, 1), settings).unwrap();
        let (mut by_bit, mut mixed, mut by_sweep) = (by_phase.clone(), by_phase.clone(), by_phase.clone());
        for _ in 0..12 {
            by_phase.step();
            mixed.step_bit().inspect(|_| _ = mixed.step());
        }
        while by_bit.status().step < 12 {
            by_bit.step_bit();
        }
        by_sweep.sweep(4);
        for other in [by_bit, mixed, by_sweep] {
            assert_eq!(
                (Bits::of(&other), other.status().lambda),
                (Bits::of(&by_phase), by_phase.status().lambda)
            );
        }
    }
}

#[test]
fn reports_match_the_state_and_only_sampling_sweeps_are_kept() {
    for &kind in Kind::ALL {
        let settings = HammingSettings::default().kind(kind).codes(3).patience(4).burn_in(2).samples(3);
        let mut machine = Hamming::new(&random_data(20, 70, false, 0.1, 1), settings).unwrap();
        let (oracle, mut stages) = (Oracle::of(&machine), Vec::new());
        while !machine.status().done {
            let (kept, step, bits) = (machine.status().samples, machine.step(), Bits::of(&machine));
            let agreements = oracle.agreements(&bits);
            assert_close(step.log_likelihood, oracle.log_likelihood(&bits, step.lambda) / 20.0, 1e-9);
            assert_eq!(
                step.error,
                agreements.iter().filter(|&&a| a <= 0.0).count() as f64 / agreements.len() as f64
            );
            assert_eq!(
                step.samples - kept,
                usize::from((step.stage, step.phase) == (Stage::Sampling, Phase::Lambda))
            );
            stages.push(step.stage);
        }
        stages.dedup();
        assert_eq!(stages, [Stage::WarmUp, Stage::Search, Stage::BurnIn, Stage::Sampling]);
        let end = Bits::of(&machine);
        assert_eq!((machine.step().phase, machine.step_bit(), Bits::of(&machine)), (Phase::Done, None, end));
    }
}

#[test]
fn generated_rows_follow_the_rates_and_the_likelihood() {
    let settings = HammingSettings::default().kind(Kind::Sparse).codes(3).lambda(0.8).latent_rate(0.3);
    let machine = Hamming::new(&random_data(2, 5, false, 0.0, 1), settings).unwrap();
    let drawn = machine.generate(20_000, 1).unwrap();
    assert_close(drawn.latents.iter().sum::<f32>() / 60_000.0, 0.3, 0.01);
    let bits = Bits { latents: drawn.latents.iter().map(|&z| z as i8).collect(), ..Bits::of(&machine) };
    let (oracle, mut excess) = (Oracle::of(&machine), 0.0);
    for (cell, (&p, x)) in drawn.probabilities.iter().zip(drawn.data.values()).enumerate() {
        assert_close(p, sigmoid(0.8 * oracle.field(&bits, cell)), 1e-6);
        excess += f64::from((x - p) * (p - 0.5)) / 100_000.0;
    }
    assert_close(excess, 0.0, 0.001);
}

#[test]
fn extreme_settings_and_degenerate_data_stay_finite() {
    let constant = |x, rows, columns| Dataset::from_values(&vec![x; rows * columns], rows, columns).unwrap();
    for data in [
        constant(1.0, 1, 1),
        constant(0.0, 9, 5),
        constant(f32::NAN, 4, 3),
        random_data(7, 64, false, 0.0, 1),
    ] {
        for &kind in Kind::ALL {
            for (codes, lambda, learn_lambda, rate) in
                [(1, 0.0, false, 0.001), (64, 20.0, false, 0.999), (64, 0.0, true, 0.001)]
            {
                let quick = HammingSettings::default()
                    .patience(2)
                    .burn_in(0)
                    .samples(1)
                    .code_prior(CodePrior::Bernoulli);
                let settings = quick
                    .clone()
                    .kind(kind)
                    .codes(codes)
                    .lambda(lambda)
                    .learn_lambda(learn_lambda)
                    .code_rate(rate)
                    .latent_rate(rate);
                let mut machine = Hamming::new(&data, settings).unwrap();
                assert!(machine.fit().log_likelihood.is_finite());
                let outputs = [
                    machine.reconstruction(0, 0..data.rows()),
                    machine.infer_means(&data),
                    machine.restore(&data),
                ];
                assert!(outputs.into_iter().flat_map(Result::unwrap).all(|p| (0.0..=1.0).contains(&p)));
            }
        }
    }
}

#[test]
fn the_search_separates_codes_that_usually_come_together() {
    // Eight blocks of columns. A row has one of four sets of them, and each block then fails one time in seven.
    let (rows, sets) = (300, [0b0011_1111, 0b1111_0011, 0b1100_1111, 0b0101_0101]);
    let mut found = 0;
    for seed in 1..=5 {
        let fails = uniforms(rows * 8, 0.0, 1.0, seed.into());
        let is_lit =
            |row: usize, block: usize| sets[row % 4] >> block & 1 == 1 && fails[row * 8 + block] > 0.15;
        let cells = (0..rows * 128).map(|at| f32::from(is_lit(at / 128, at % 128 / 16))).collect();
        let clean = hidden_bits::Dataset::from_vec(cells, rows, 128).unwrap();
        let mut machine =
            Hamming::new(&clean.flipped(0.2, seed).unwrap(), HammingSettings::default().codes(8).seed(seed))
                .unwrap();
        machine.fit();
        // The last codes are one draw from the posterior, which may have a stray cell.
        let is_block = |code: &[f32]| {
            code.chunks(16).any(|block| block == [1.0; 16]) && code.iter().sum::<f32>() <= 17.0
        };
        found += u32::from(machine.codes(0).unwrap().chunks(128).all(is_block));
    }
    assert_eq!(found, 5);
}
