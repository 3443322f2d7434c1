use crate::hamming_oracle::{Bits, Oracle, assert_frequencies, sequences};
use crate::support::*;
use hidden_bits::Dataset;
use hidden_bits::hamming::{CodePrior, Hamming, HammingSettings, Kind, Phase, Sampler, Scheme};

fn tiny(kind: Kind, sampler: Sampler) -> HammingSettings {
    let fixed = HammingSettings::default().learn_lambda(false).learn_rates(false).search(false);
    fixed.clone().kind(kind).sampler(sampler).codes(2).lambda(1.3)
}

/// Compares the frequency of every joint state with the enumerated posterior.
fn assert_samples_the_posterior(cells: [f32; 4], settings: HammingSettings, sweeps: u32) {
    let mut machine = Hamming::new(&Dataset::from_values(&cells, 2, 2).unwrap(), settings).unwrap();
    let (posterior, context) = (Oracle::of(&machine).posterior(), (cells, machine.settings().clone()));
    let draw = || {
        machine.sweep(1);
        Bits::of(&machine)
    };
    assert_frequencies(&posterior, sweeps, draw, &context);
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
        let settings = settings.clone().code_prior(CodePrior::Bernoulli).code_rate(0.3).latent_rate(0.7);
        assert_samples_the_posterior([0.0, f32::NAN, 1.0, 1.0], settings, 200_000);
    }
}

#[test]
fn so_it_does_with_priors_on_a_codes_size() {
    let priors = [CodePrior::Binomial, CodePrior::StepExp, CodePrior::Learned];
    for (settings, code_prior) in every_sampler().flat_map(|s| priors.map(|prior| (s.clone(), prior))) {
        let settings = settings.clone().code_prior(code_prior).code_rate(0.4).steepness(0.8);
        assert_samples_the_posterior([1.0, 1.0, 0.0, 1.0], settings, 100_000);
    }
}

#[test]
fn so_does_the_cold_chain_of_parallel_tempering() {
    for &kind in Kind::ALL {
        for learn_lambda in [false, true] {
            let tempered = tiny(kind, Sampler::Metropolised).scheme(Scheme::Tempering).temperatures(3);
            assert_samples_the_posterior(
                [1.0, 0.0, 1.0, 1.0],
                tempered.clone().learn_lambda(learn_lambda),
                60_000,
            );
        }
    }
}

#[test]
fn the_swap_rate_matches_enumeration() {
    let settings = tiny(Kind::Minimal, Sampler::Gibbs).scheme(Scheme::Tempering).temperatures(2).lambda(3.0);
    let mut machine =
        Hamming::new(&Dataset::from_values(&[1.0, 0.0, 1.0, 1.0], 2, 2).unwrap(), settings).unwrap();
    machine.sweep(50_000);
    // The priors are flat, so a state's weight at power β is its likelihood to that power.
    let oracle = Oracle::of(&machine);
    let fits: Vec<f64> =
        oracle.posterior().iter().map(|(bits, _)| oracle.log_likelihood(bits, 3.0)).collect();
    let (mut swaps, mut total) = (0.0, 0.0);
    for (cold, hot) in fits.iter().flat_map(|cold| fits.iter().map(move |hot| (cold, hot))) {
        total += (cold + 0.2 * hot).exp();
        swaps += (cold + 0.2 * hot).exp().min((hot + 0.2 * cold).exp());
    }
    assert_close(machine.swap_rates()[0], swaps / total, 0.01);
}

#[test]
fn so_it_does_with_lambda_and_the_rates_learned() {
    for settings in every_sampler() {
        let settings = settings.clone().learn_lambda(true).learn_rates(true);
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
        let settings = HammingSettings::default()
            .kind(kind)
            .codes(11)
            .lambda(0.4)
            .code_prior(CodePrior::Bernoulli)
            .code_rate(0.4);
        let mut machine = Hamming::new(&random_data(5, 66, false, missing, 1), settings).unwrap();
        let oracle = Oracle::of(&machine);
        while machine.status().step < 4 {
            let (bits, lambda, rates) = (Bits::of(&machine), machine.status().lambda, machine.rates());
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
        let settings = tiny(kind, Sampler::Metropolised).samples(10_000).search(true).patience(3);
        let mut machine =
            Hamming::new(&Dataset::from_values(&[1.0, 0.0, 1.0, f32::NAN], 2, 2).unwrap(), settings).unwrap();
        assert_eq!(machine.fit().samples, 10_000);
        let oracle = Oracle::of(&machine);
        let posterior = oracle.posterior();
        let mean =
            |value: &dyn Fn(&Bits) -> f64| posterior.iter().map(|(bits, p)| p * value(bits)).sum::<f64>();
        for i in 0..4 {
            let chance = mean(&|bits| sigmoid(1.3 * oracle.field(bits, i)));
            assert_close(machine.reconstruction(0, 0..2).unwrap()[i], chance, 0.02);
            assert_close(
                machine.mean_latents(0, 0..2).unwrap()[i],
                mean(&|bits| bits.latents[i].into()),
                0.02,
            );
            assert_close(machine.mean_codes(0).unwrap()[i], mean(&|bits| bits.codes[i].into()), 0.04);
        }
    }
}

#[test]
fn inference_on_a_new_row_matches_enumeration() {
    // Thirteen codes are sampled, so copies of the row are averaged.
    for (&kind, (codes, tolerance)) in
        Kind::ALL.iter().flat_map(|kind| [(kind, (4, 1e-5)), (kind, (13, 0.03))])
    {
        let settings = tiny(kind, Sampler::Gibbs).codes(codes).lambda(0.6).latent_rate(0.3);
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
        check(machine.infer_means(&copies).unwrap(), &|bits, code| bits.latents[code].into());
        check(machine.restore(&copies).unwrap(), &|bits, cell| sigmoid(0.6 * oracle.field(bits, cell)));
    }
}
