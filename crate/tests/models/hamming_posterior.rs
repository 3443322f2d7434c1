use crate::hamming_oracle::{Bits, Oracle, sequences};
use crate::support::*;
use hidden_bits::Dataset;
use hidden_bits::hamming::{CodePrior, Hamming, HammingSettings, Kind, Phase, Sampler};
use std::collections::HashMap;

fn tiny(kind: Kind, sampler: Sampler) -> HammingSettings {
    let fixed =
        HammingSettings { learn_lambda: false, learn_rates: false, search: false, ..Default::default() };
    HammingSettings { kind, sampler, codes: 2, lambda: 1.3, ..fixed }
}

/// Compares the frequency of every joint state with the enumerated posterior.
fn assert_samples_the_posterior(cells: [f32; 4], settings: HammingSettings, sweeps: u32) {
    let mut machine = Hamming::new(&Dataset::from_values(&cells, 2, 2).unwrap(), settings).unwrap();
    let mut counts = HashMap::new();
    for _ in 0..sweeps {
        machine.sweep(1);
        *counts.entry(Bits::of(&machine)).or_insert(0.0) += 1.0 / f64::from(sweeps);
    }
    let posterior = Oracle::of(&machine).posterior();
    let distance: f64 =
        posterior.iter().map(|(bits, p)| (counts.get(bits).unwrap_or(&0.0) - p).abs() / 2.0).sum();
    // The total variation distance that as many independent draws would leave, on average.
    let noise: f64 =
        posterior.iter().map(|(_, p)| (p / (std::f64::consts::TAU * f64::from(sweeps))).sqrt()).sum();
    assert!(
        distance < 1.5 * noise,
        "distance {distance}, noise {noise}, {cells:?}, {:?}",
        machine.settings()
    );
}

fn every_sampler() -> impl Iterator<Item = HammingSettings> {
    Kind::ALL.iter().flat_map(|&kind| Sampler::ALL.iter().map(move |&sampler| tiny(kind, sampler)))
}

#[test]
fn every_sampler_matches_the_enumerated_posterior() {
    for settings in every_sampler() {
        assert_samples_the_posterior([1.0, 0.0, 1.0, 1.0], settings, 200_000);
    }
}

#[test]
fn so_it_does_with_bernoulli_priors_and_a_missing_cell() {
    for settings in every_sampler() {
        let settings = HammingSettings {
            code_prior: CodePrior::Bernoulli,
            code_rate: 0.3,
            latent_rate: 0.7,
            ..settings
        };
        assert_samples_the_posterior([0.0, f32::NAN, 1.0, 1.0], settings, 200_000);
    }
}

#[test]
fn so_it_does_with_lambda_and_the_rates_learned() {
    for settings in every_sampler() {
        let settings = HammingSettings { learn_lambda: true, learn_rates: true, ..settings };
        assert_samples_the_posterior([1.0, 0.0, 1.0, f32::NAN], settings, 100_000);
    }
}

#[test]
fn ties_do_not_trap_the_metropolised_minimal_machine() {
    for pattern in 0..16 {
        let cells = [0, 1, 2, 3].map(|cell| (pattern >> cell & 1) as f32);
        assert_samples_the_posterior(cells, tiny(Kind::Minimal, Sampler::Metropolised), 40_000);
    }
}

#[test]
fn each_bit_reports_the_conditional_that_the_joint_implies() {
    for (&kind, missing) in Kind::ALL.iter().flat_map(|kind| [(kind, 0.0), (kind, 0.3)]) {
        let settings = HammingSettings {
            kind,
            codes: 11,
            lambda: 0.4,
            code_prior: CodePrior::Bernoulli,
            code_rate: 0.4,
            ..Default::default()
        };
        let mut machine = Hamming::new(&random_data(5, 66, false, missing, 1), settings).unwrap();
        let oracle = Oracle::of(&machine);
        while machine.status().step < 4 {
            let (bits, lambda, rates) =
                (Bits::of(&machine), machine.status().lambda, machine.rates().to_vec());
            let Some(bit) = machine.step_bit() else { continue };
            let with = |value: i8| {
                let mut bits = bits.clone();
                match bit.phase {
                    Phase::Latents => bits.latents[bit.index * 11 + bit.code] = value,
                    _ => bits.codes[bit.code * 66 + bit.index] = value,
                }
                bits
            };
            assert_eq!((with(bit.before), with(bit.after)), (bits.clone(), Bits::of(&machine)));
            let log_joint = |bits: &Bits| {
                oracle.log_likelihood(bits, lambda)
                    + oracle.log_code_prior(bits)
                    + oracle.latent_prior(bits, &rates).ln()
            };
            let weights: Vec<f64> =
                bit.values.iter().map(|&value| (log_joint(&with(value)) - log_joint(&bits)).exp()).collect();
            for (&found, weight) in bit.probabilities.iter().zip(&weights) {
                assert_close(found, weight / weights.iter().sum::<f64>(), 1e-9);
            }
        }
    }
}

#[test]
fn kept_samples_average_to_the_enumerated_means() {
    for &kind in Kind::ALL {
        let settings = HammingSettings {
            samples: 10_000,
            search: true,
            patience: 3,
            ..tiny(kind, Sampler::Metropolised)
        };
        let mut machine =
            Hamming::new(&Dataset::from_values(&[1.0, 0.0, 1.0, f32::NAN], 2, 2).unwrap(), settings).unwrap();
        assert_eq!(machine.fit().samples, 10_000);
        let oracle = Oracle::of(&machine);
        let posterior = oracle.posterior();
        let mean =
            |value: &dyn Fn(&Bits) -> f64| posterior.iter().map(|(bits, p)| p * value(bits)).sum::<f64>();
        for i in 0..4 {
            let chance = mean(&|bits| sigmoid(1.3 * oracle.field(bits, i)));
            assert_close(machine.reconstruction(0..2).unwrap()[i], chance, 0.02);
            assert_close(machine.mean_latents(0..2).unwrap()[i], mean(&|bits| bits.latents[i].into()), 0.02);
            assert_close(machine.mean_codes()[i], mean(&|bits| bits.codes[i].into()), 0.04);
        }
    }
}

#[test]
fn inference_on_a_new_row_matches_enumeration() {
    // Thirteen codes are sampled, so copies of the row are averaged.
    for (&kind, (codes, tolerance)) in
        Kind::ALL.iter().flat_map(|kind| [(kind, (4, 1e-5)), (kind, (13, 0.03))])
    {
        let settings = HammingSettings { codes, lambda: 0.6, latent_rate: 0.3, ..tiny(kind, Sampler::Gibbs) };
        let machine = Hamming::new(&random_data(3, 9, false, 0.0, 1), settings).unwrap();
        let row = random_data(1, 9, false, 0.2, 2);
        let oracle = Oracle { cells: row.values(), ..Oracle::of(&machine) };
        let weigh = |latents| {
            let bits = Bits { latents, ..Bits::of(&machine) };
            (oracle.log_likelihood(&bits, 0.6).exp() * oracle.latent_prior(&bits, &[0.3]), bits)
        };
        let weighted: Vec<(f64, Bits)> = sequences(&[0, 1], codes as usize).into_iter().map(weigh).collect();
        let total: f64 = weighted.iter().map(|(weight, _)| weight).sum();
        let copies = row.select(&[0; 100]).unwrap();
        let check = |found: Vec<f32>, value: &dyn Fn(&Bits, usize) -> f64| {
            let width = found.len() / 100;
            for i in 0..width {
                let wanted =
                    weighted.iter().map(|(weight, bits)| weight * value(bits, i)).sum::<f64>() / total;
                assert_close(found.iter().skip(i).step_by(width).sum::<f32>() / 100.0, wanted, tolerance);
            }
        };
        check(machine.infer(&copies).unwrap(), &|bits, code| bits.latents[code].into());
        check(machine.restore(&copies).unwrap(), &|bits, cell| sigmoid(0.6 * oracle.field(bits, cell)));
    }
}
