//! Several layers, the HFM as their prior, and the schemes.

use crate::hamming_oracle::{Bits, Oracle, assert_frequencies, log_prior_of_code, sequences};
use crate::support::*;
use hidden_bits::Dataset;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::hamming::{
    CodePrior, Hamming, HammingSettings, Kind, LatentPrior, Phase, Scheme, Stage, Step,
};

/// The bits of every layer, from the data up.
type Stack = Vec<Bits>;

fn widths(settings: &HammingSettings) -> Vec<usize> {
    [settings.codes].iter().chain(&settings.upper_codes).map(|&codes| codes as usize).collect()
}

fn stack_of(machine: &Hamming) -> Stack {
    let whole = |values: Vec<f32>| values.into_iter().map(|x| x as i8).collect();
    let layer = |layer| Bits {
        latents: whole(machine.latents(layer, 0..machine.data().rows()).unwrap()),
        codes: whole(machine.codes(layer).unwrap()),
    };
    (0..machine.status().layers).map(layer).collect()
}

/// A layer as a machine of its own, whose data are the bits beneath.
fn oracle_of_layer(data: &Dataset, settings: &HammingSettings, stack: &Stack, layer: usize) -> Oracle {
    let widths = widths(settings);
    let (cells, columns) = match layer {
        0 => (data.values(), data.columns()),
        _ => (stack[layer - 1].latents.iter().map(|&z| z.into()).collect(), widths[layer - 1]),
    };
    Oracle { cells, columns, settings: settings.clone().codes(widths[layer] as u32) }
}

/// With λ and the rates fixed, up to a constant.
fn log_joint(data: &Dataset, settings: &HammingSettings, stack: &Stack) -> f64 {
    let mut total = 0.0;
    for (layer, bits) in stack.iter().enumerate() {
        let oracle = oracle_of_layer(data, settings, stack, layer);
        total += oracle.log_likelihood(bits, settings.lambda);
        total += bits.codes.chunks(oracle.columns).map(|code| log_prior_of_code(code, settings)).sum::<f64>();
    }
    let top = |row: &[i8]| match settings.latent_prior {
        LatentPrior::Hfm => -settings.g * row.iter().rposition(|&z| z == 1).unwrap_or(0) as f64,
        _ => row.iter().map(|&z| (f64::from(1 - z) - settings.latent_rate).abs().ln()).sum(),
    };
    total + stack[stack.len() - 1].latents.chunks(widths(settings)[stack.len() - 1]).map(top).sum::<f64>()
}

fn normalised(data: &Dataset, settings: &HammingSettings, stacks: Vec<Stack>) -> Vec<(Stack, f64)> {
    let weights: Vec<f64> = stacks.iter().map(|stack| log_joint(data, settings, stack).exp()).collect();
    let total: f64 = weights.iter().sum();
    stacks.into_iter().zip(weights.iter().map(|weight| weight / total)).collect()
}

/// Every state of `rows` rows, with `codes(layer, entries)` listing the codes to include.
fn every_stack(
    data: &Dataset,
    settings: &HammingSettings,
    codes: impl Fn(usize, usize) -> Vec<Vec<i8>>,
) -> Vec<Stack> {
    let (mut stacks, mut beneath) = (vec![Vec::new()], data.columns());
    for (layer, width) in widths(settings).into_iter().enumerate() {
        let mut longer = Vec::new();
        for latents in sequences(&[0, 1], data.rows() * width) {
            for codes in codes(layer, width * beneath) {
                longer.extend(stacks.iter().map(|stack| {
                    [&stack[..], &[Bits { latents: latents.clone(), codes: codes.clone() }]].concat()
                }));
            }
        }
        (stacks, beneath) = (longer, width);
    }
    stacks
}

fn fixed(kind: Kind, codes: u32, upper_codes: &[u32]) -> HammingSettings {
    let fixed = HammingSettings::default().learn_lambda(false).learn_rates(false).search(false);
    fixed
        .clone()
        .kind(kind)
        .codes(codes)
        .upper_codes(upper_codes.to_vec())
        .lambda(0.9)
        .latent_rate(0.35)
        .g(1.0)
}

fn assert_samples_the_posterior(data: &Dataset, settings: HammingSettings) {
    let stacks = every_stack(data, &settings, |_, entries| sequences(settings.kind.values(), entries));
    let mut machine = Hamming::new(data, settings.clone()).unwrap();
    let draw = || {
        machine.sweep(2);
        stack_of(&machine)
    };
    assert_frequencies(&normalised(data, &settings, stacks), 50_000, draw, &settings);
}

#[test]
fn layers_sample_their_enumerated_posterior_under_every_sampling_scheme() {
    let [one_row, two_rows] =
        [(1, 2), (2, 1)].map(|(rows, columns)| Dataset::from_values(&[1.0, 0.0], rows, columns).unwrap());
    for &kind in Kind::ALL {
        for scheme in [Scheme::Plain, Scheme::Joint, Scheme::Tempering] {
            let with = |settings: HammingSettings| {
                settings.scheme(scheme).temperatures(2).code_prior(CodePrior::Bernoulli).code_rate(0.6)
            };
            assert_samples_the_posterior(&two_rows, with(fixed(kind, 2, &[1])));
            assert_samples_the_posterior(&one_row, with(fixed(kind, 1, &[2, 1])));
        }
    }
}

#[test]
fn so_they_do_under_the_hfm_prior() {
    let data = Dataset::from_values(&[1.0, 0.0], 2, 1).unwrap();
    for (&kind, scheme) in Kind::ALL.iter().flat_map(|kind| [(kind, Scheme::Plain), (kind, Scheme::Joint)]) {
        for settings in [fixed(kind, 3, &[]), fixed(kind, 1, &[2])] {
            assert_samples_the_posterior(
                &data,
                settings.clone().scheme(scheme).latent_prior(LatentPrior::Hfm),
            );
        }
    }
}

#[test]
fn each_layer_samples_its_own_lambda() {
    // Given the bits, a layer's λ has a known density, so its distribution function makes it uniform.
    let data = random_data(12, 5, false, 0.0, 1);
    let settings = fixed(Kind::Signed, 3, &[2]).learn_lambda(true);
    let mut machine = Hamming::new(&data, settings.clone()).unwrap();
    let mut quartiles = [[0.0; 4]; 2];
    for _ in 0..1500 {
        machine.sweep(3);
        let stack = stack_of(&machine);
        for (layer, lambda) in machine.lambdas().into_iter().enumerate() {
            let agreements = oracle_of_layer(&data, &settings, &stack, layer).agreements(&stack[layer]);
            let density =
                |x: f64| agreements.iter().chain(&[1.0, -1.0]).map(|a| sigmoid(a * x)).product::<f64>();
            let area = |from: f64, to: f64| {
                (0..100)
                    .map(|i| density(from + (f64::from(i) + 0.5) * (to - from) / 100.0) * (to - from))
                    .sum::<f64>()
            };
            quartiles[layer]
                [(4.0 * area(0.0, lambda) / (area(0.0, lambda) + area(lambda, 20.0))) as usize] +=
                1.0 / 1500.0;
        }
    }
    quartiles.as_flattened().iter().for_each(|&share| assert_close(share, 0.25, 0.05));
}

#[test]
fn a_bit_of_any_layer_reports_its_conditional() {
    let data = random_data(3, 4, false, 0.1, 1);
    for &kind in Kind::ALL {
        let settings = fixed(kind, 3, &[2, 2]).code_prior(CodePrior::StepExp).code_rate(0.4).steepness(1.0);
        let mut machine = Hamming::new(&data, settings.clone()).unwrap();
        while machine.status().step < 7 {
            let stack = stack_of(&machine);
            let Some(bit) = machine.step_bit() else { continue };
            let weight = |&value: &i8| {
                let (mut stack, width) = (stack.clone(), widths(&settings)[bit.layer]);
                let Bits { latents, codes } = &mut stack[bit.layer];
                let beneath = codes.len() / width;
                *(if bit.phase == Phase::Latents {
                    &mut latents[bit.index * width + bit.code]
                } else {
                    &mut codes[bit.code * beneath + bit.index]
                }) = value;
                log_joint(&data, &settings, &stack).exp()
            };
            let total: f64 = bit.values.iter().map(weight).sum();
            bit.values
                .iter()
                .zip(&bit.probabilities)
                .for_each(|(value, &p)| assert_close(p, weight(value) / total, 1e-9));
        }
    }
}

#[test]
fn inference_generation_and_upper_reconstructions_match_enumeration() {
    // Thirteen upper codes are too many to enumerate, so that machine samples.
    for (kind, upper) in [(Kind::Minimal, 2), (Kind::Sparse, 2), (Kind::Signed, 13)] {
        let (row, settings) = (random_data(1, 4, false, 0.0, 2), fixed(kind, 2, &[upper]).lambda(0.5));
        let machine = Hamming::new(&row.select(&[0; 400]).unwrap(), settings.clone()).unwrap();
        let (state, blank) = (stack_of(&machine), row.hidden(1.0, 1).unwrap());
        let stacks = every_stack(&row, &settings, |layer, _| vec![state[layer].codes.clone()]);
        let mean = |data, stacks: &[Stack], value: &dyn Fn(&Stack) -> f64| {
            normalised(data, &settings, stacks.to_vec())
                .iter()
                .map(|(stack, p)| p * value(stack))
                .sum::<f64>()
        };
        let chance =
            |stack: &Stack| sigmoid(0.5 * oracle_of_layer(&row, &settings, stack, 0).field(&stack[0], 0));
        let first_column = |values: &[f32], width| {
            values.iter().step_by(width).sum::<f32>() * width as f32 / values.len() as f32
        };

        let inferred = machine.infer_means(machine.data()).unwrap();
        assert_close(
            first_column(&inferred, 2),
            mean(&row, &stacks, &|stack| stack[0].latents[0].into()),
            0.015,
        );
        let drawn = machine.generate(20_000, 1).unwrap();
        assert_close(first_column(&drawn.data.values(), 4), mean(&blank, &stacks, &chance), 0.015);
        let top = &state[1].latents[..upper as usize];
        let given_top: Vec<Stack> = stacks.iter().filter(|stack| stack[1].latents == top).cloned().collect();
        assert_close(machine.reconstruction(1, 0..1).unwrap()[0], mean(&blank, &given_top, &chance), 0.05);
    }
}

fn steps(machine: &mut Hamming) -> Vec<Step> {
    let mut steps = vec![machine.step()];
    while !steps[steps.len() - 1].done {
        steps.push(machine.step());
    }
    steps
}

#[test]
fn layerwise_training_leaves_a_layer_alone_while_the_next_converges() {
    let settings =
        HammingSettings::default().scheme(Scheme::Layerwise).upper_codes(vec![3, 2]).search(false).samples(2);
    let steps = steps(&mut Hamming::new(&synthetic(Pattern::Digits, 50, 1).data, settings).unwrap());
    let scans = |stage| steps.iter().filter(move |step| step.stage == stage && step.phase == Phase::Codes);
    assert!(scans(Stage::WarmUp).all(|step| step.layer + 1 == step.layers));
    assert!((0..3).all(|layer| scans(Stage::WarmUp).filter(|step| step.layer == layer).count() > 10));
    assert!(scans(Stage::Sampling).map(|step| step.layer).eq([0, 1, 2, 0, 1, 2]));
}

#[test]
fn reheating_lowers_lambda_and_restores_it() {
    let settings = fixed(Kind::Minimal, 3, &[])
        .scheme(Scheme::Reheating)
        .reheats(2)
        .inverse_temperature(0.25)
        .lambda(2.0);
    let steps = steps(&mut Hamming::new(&random_data(10, 10, false, 0.0, 1), settings).unwrap());
    let hot = steps.iter().filter(|step| step.stage == Stage::Reheating && step.phase == Phase::Lambda);
    for reheat in hot.map(|step| step.lambda).collect::<Vec<_>>().chunks(45) {
        assert!(reheat[..15] == [0.5; 15] && reheat[14..29].is_sorted() && reheat[30..] == [2.0; 15]);
        assert_close(reheat[29], 2.0, 1e-9);
    }
    assert!(steps.iter().filter(|step| step.stage == Stage::Sampling).all(|step| step.lambda == 2.0));
}

#[test]
fn the_fixed_point_scheme_ends_on_a_solution_of_its_equations() {
    let data = synthetic(Pattern::Digits, 40, 1).data.flipped(0.1, 1).unwrap().hidden(0.1, 1).unwrap();
    for &kind in Kind::ALL {
        let mut machine = Hamming::new(&data, fixed(kind, 4, &[2]).scheme(Scheme::FixedPoint)).unwrap();
        assert!(machine.fit().step < 200 && machine.status().samples == 0);
        let (stack, cells) = (stack_of(&machine), data.values());
        let x = |n: usize, d: usize| {
            if cells[n * 170 + d].is_nan() { 0 } else { 2 * cells[n * 170 + d] as i32 - 1 }
        };
        let u = |layer: usize, index: usize| {
            i32::from(stack[layer].codes[index]) * (1 + i32::from(kind == Kind::Minimal))
                - i32::from(kind == Kind::Minimal)
        };
        let z = |layer: usize, index: usize| i32::from(stack[layer].latents[index]);
        for l in 0..4 {
            for n in 0..40 {
                let from_above: i32 = (0..2).map(|k| z(1, n * 2 + k) * u(1, k * 4 + l)).sum();
                assert_eq!(
                    z(0, n * 4 + l) == 1,
                    (0..170).map(|d| x(n, d) * u(0, l * 170 + d)).sum::<i32>() + from_above > 0
                );
            }
            (0..170).for_each(|d| {
                assert_eq!(
                    u(0, l * 170 + d) == 1,
                    (0..40).map(|n| x(n, d) * z(0, n * 4 + l)).sum::<i32>() > 0
                )
            });
        }
    }
}

#[test]
fn under_the_hfm_prior_codes_come_out_in_order_of_use() {
    // Four disjoint blocks, planted in the wrong order.
    let (rates, draws) = ([0.05, 0.5, 0.15, 0.3], uniforms(1200, 0.0, 1.0, 1));
    let cells: Vec<f32> =
        (0..300 * 40).map(|cell| (draws[cell / 10] < rates[cell / 10 % 4]).into()).collect();
    let settings = HammingSettings::default().codes(4).latent_prior(LatentPrior::Hfm);
    let mut machine =
        Hamming::new(&Dataset::from_values(&cells, 300, 40).unwrap().flipped(0.05, 1).unwrap(), settings)
            .unwrap();
    machine.fit();
    let block = |code: &[f32]| code.iter().position(|&entry| entry > 0.5).unwrap() / 10;
    let order: Vec<usize> = machine.mean_codes(0).unwrap().chunks(40).map(block).collect();
    assert_eq!(order, [1, 3, 2, 0]);
}

#[test]
fn every_scheme_stays_finite_at_extreme_settings_and_wide_joint_layers_are_refused() {
    let data = random_data(5, 3, false, 0.3, 1);
    for (&scheme, &kind) in
        Scheme::ALL.iter().flat_map(|scheme| Kind::ALL.iter().map(move |kind| (scheme, kind)))
    {
        for (&code_prior, (lambda, latent_prior)) in CodePrior::ALL
            .iter()
            .zip([(0.0, LatentPrior::Hfm), (20.0, LatentPrior::Bernoulli)].into_iter().cycle())
        {
            let quick = fixed(kind, 4, &[1, 8]).search(true).patience(2).samples(2).reheats(1);
            let settings = quick
                .clone()
                .scheme(scheme)
                .code_prior(code_prior)
                .lambda(lambda)
                .latent_prior(latent_prior)
                .g(20.0)
                .steepness(1000.0)
                .inverse_temperature(0.001);
            let mut machine = Hamming::new(&data, settings).unwrap();
            assert!(machine.fit().log_likelihood.is_finite());
            let outputs = [machine.reconstruction(2, 0..5), machine.code_pictures(1), machine.restore(&data)];
            assert!(outputs.into_iter().flat_map(Result::unwrap).all(|p| (0.0..=1.0).contains(&p)));
        }
    }
    let refusal = Hamming::new(&data, fixed(Kind::Minimal, 12, &[9]).scheme(Scheme::Joint)).unwrap_err();
    assert!(refusal.to_string().contains("20 in two neighbouring layers, but it is 12 + 9"));
}

#[test]
fn swaps_of_equally_used_codes_do_not_blur_the_posterior_means() {
    let settings = HammingSettings::default().latent_prior(LatentPrior::Hfm).g(0.1);
    let mut machine = Hamming::new(&synthetic(Pattern::Bars, 200, 1).data, settings).unwrap();
    machine.fit();
    assert!(
        machine
            .mean_codes(0)
            .unwrap()
            .iter()
            .zip(machine.codes(0).unwrap())
            .all(|(mean, entry)| (mean - entry).abs() < 0.1)
    );
}

#[test]
fn sweeps_between_steps_neither_skip_nor_prolong_the_search() {
    let clean = synthetic(Pattern::Digits, 200, 1).data;
    let mut machine =
        Hamming::new(&clean, HammingSettings::default().upper_codes(vec![4]).samples(10)).unwrap();
    machine.sweep(1);
    assert_eq!((machine.status().layers, machine.step().layers, machine.fit().error), (2, 1, 0.0));

    let settings = HammingSettings::default().patience(3).samples(1);
    let mut machine = Hamming::new(&clean.flipped(0.1, 1).unwrap(), settings).unwrap();
    assert!((0..300).any(|_| {
        machine.sweep(1);
        machine.step().done
    }));
}

#[test]
fn each_prior_on_codes_centres_on_its_stated_rate() {
    for code_prior in [CodePrior::Bernoulli, CodePrior::Binomial, CodePrior::StepExp] {
        let settings = fixed(Kind::Minimal, 5, &[]).code_prior(code_prior).code_rate(0.1).lambda(0.0);
        let mut machine = Hamming::new(&random_data(1, 200, false, 0.0, 1), settings).unwrap();
        machine.fit();
        assert_close(machine.mean_codes(0).unwrap().iter().sum::<f32>() / 1000.0, 0.1, 0.02);
    }
}
