use crate::support::*;
use hidden_bits::hamming::equations::{Theta, entry_log_odds};
use hidden_bits::hamming::{Kind, Sampler};
use hidden_bits::toys::*;

fn machine(codes: &str, picture: &str, lambda: f64, rate: f64) -> SmallMachine {
    let codes =
        codes.split(' ').map(|code| code.bytes().map(|bit| i8::from(bit == b'1')).collect()).collect();
    let picture = picture.chars().map(|pixel| pixel.to_digit(2).map(|bit| bit == 1)).collect();
    SmallMachine { codes, picture, lambda, rate }
}

fn cube(sampler: Sampler, start: u32) -> SmallChain {
    SmallChain { machine: machine("11100 01110 00111", "11110", 2f64.ln(), 0.5), sampler, start, seed: 1 }
}

#[test]
fn a_listing_gives_the_posterior_that_is_worked_by_hand() {
    let found = listing(&cube(Sampler::Gibbs, 0).machine).unwrap();
    for (state, weight) in found.states.iter().zip([1.0, 8.0, 8.0, 16.0, 2.0, 8.0, 4.0, 8.0]) {
        assert_close(state.posterior, weight / 55.0, 1e-12);
    }
    assert_close(found.marginals[0], 40.0 / 55.0, 1e-12);
}

#[test]
fn the_real_sampler_moves_as_its_matrix_says_and_settles_on_the_posterior() {
    for &sampler in Sampler::ALL {
        let matrices = transitions(&cube(sampler, 0), 200).unwrap();
        let states = listing(&cube(sampler, 0).machine).unwrap().states;
        for start in 0..8 {
            let mut ends = [0.0; 8];
            for seed in 0..1500 {
                ends[walk(&SmallChain { seed, ..cube(sampler, start) }, 3).unwrap().state] += 1.0 / 1500.0;
            }
            for (end, state) in states.iter().enumerate() {
                assert_close(ends[end], matrices.sweep[start as usize][end], 0.05);
                assert_close(matrices.power[start as usize][end], state.posterior, 1e-9);
            }
        }
        assert!(walk(&cube(sampler, 0), 150_000).unwrap().distance < 0.01);
    }
}

#[test]
fn the_diagnostics_tell_a_chain_that_mixes_from_one_that_does_not() {
    let at = |lambda| {
        let machine = machine("1110 0111", "0110", lambda, 0.5);
        mixing(&SmallChain { machine, sampler: Sampler::Gibbs, start: 0, seed: 1 }, 2000).unwrap()
    };
    let (quick, stuck) = (at(1.5), at(10.0));
    assert!(quick.r_hat < 1.01 && stuck.r_hat > 1.5);
    for (seen, exact) in quick.autocorrelations.iter().zip(&quick.exact_autocorrelations) {
        assert_close(*seen, *exact, 0.05);
    }
}

#[test]
fn an_entry_has_the_conditional_of_a_bit_in_the_transposed_problem() {
    let transposed = machine("110110 011011", "1?0111", 0.8, 0.5);
    let z: Vec<_> = (0..6).map(|n| (transposed.codes[0][n] + 2 * transposed.codes[1][n]) as u128).collect();
    for (entries, state) in listing(&transposed).unwrap().states.iter().enumerate() {
        let u = vec![vec![entries as i8 & 1], vec![entries as i8 >> 1]];
        let theta = Theta { kind: Kind::Minimal, u, lambda: 0.8 };
        assert_close(entry_log_odds((0, 0), &transposed.picture, &z, &theta), state.log_odds[0], 1e-12);
    }
}

#[test]
fn the_noise_has_the_mean_of_a_beta_distribution() {
    let found = noise(&Noise { right: 80, wrong: 10, lambda: 1.0 }).unwrap();
    let total: f64 = found.density.iter().map(|(_, density)| density).sum();
    assert_close(
        found.density.iter().map(|(rho, density)| rho * density).sum::<f64>() / total,
        81.0 / 92.0,
        1e-4,
    );
    assert_close(found.best_lambda, (81.0f64 / 11.0).ln(), 1e-4);
}

#[test]
fn an_m_step_goes_to_the_top_of_the_bound_and_the_gradients_vanish_at_the_end() {
    let problem = Coins {
        heads: vec![9, 2, 8],
        tosses: 10,
        mu: [0.3, 0.5],
        q: vec![0.9, 0.2, 0.6],
        second_is_known: true,
    };
    let fit = coins(&problem).unwrap();
    let top = fit.curve.iter().max_by(|a, b| a.bound.total_cmp(&b.bound)).unwrap();
    assert_close(top.mu, fit.best_mu[0], 0.0051);
    assert!(fit.best_mu[1] == 0.5 && fit.curve.iter().all(|point| point.bound <= point.likelihood));

    let mut pixel = Regression { rows: [20; 4], lit: [2, 10, 10, 18], parameters: [0.0; 3] };
    let mut rbm = Boltzmann { counts: [8, 2, 2, 8], parameters: [1.0, 1.0, 0.0, 0.0, 0.0] };
    for _ in 0..2000 {
        pixel.parameters = regression(&pixel).unwrap().climbed;
        rbm.parameters = boltzmann(&rbm).unwrap().climbed;
    }
    assert_close(pixel.parameters[1], 9f64.ln(), 1e-6);
    assert_close(boltzmann(&rbm).unwrap().model[3], 0.4, 1e-4);
}

#[test]
fn a_malformed_problem_is_refused() {
    for bad in
        [machine("11 1", "11", 1.0, 0.5), machine("1 1 1 1", "1", 1.0, 0.5), machine("1", "1", f64::NAN, 0.5)]
    {
        assert!(listing(&bad).is_err() && draw_picture(&bad, 0, 1).is_err());
    }
    assert!(walk(&cube(Sampler::Gibbs, 8), 1).is_err() && mixing(&cube(Sampler::Gibbs, 0), 3).is_err());
    assert!(
        coins(&Coins { heads: vec![11], tosses: 10, mu: [0.5; 2], q: vec![0.5], second_is_known: false })
            .is_err()
    );
    assert!(regression(&Regression { rows: [1; 4], lit: [2; 4], parameters: [0.0; 3] }).is_err());
    let pictures = [vec![1.0], vec![0.0], vec![1.0], vec![]];
    assert!(dealing(&Dealing { pictures, bias: vec![0.0], weights: [vec![1.0], vec![1.0]] }).is_err());
}

#[test]
fn worn_digits_are_digits_with_some_whole_bars_dark() {
    use hidden_bits::data::synthetic::{Pattern, worn_digits};
    let (worn, whole) =
        (worn_digits(1000, 1).unwrap().data.values(), synthetic(Pattern::Digits, 1000, 1).data.values());
    assert!(worn.iter().zip(&whole).all(|(worn, whole)| worn <= whole));
    assert_close(worn.iter().sum::<f32>() / whole.iter().sum::<f32>(), 0.8, 0.02);
}

#[test]
fn a_mixture_gives_the_steps_that_are_worked_by_hand() {
    let mut problem = Classes {
        rows: vec![vec![1.0], vec![0.0]],
        pi: vec![0.25, 0.75],
        mu: vec![vec![0.9], vec![0.3]],
        q: vec![vec![0.5, 0.5], vec![0.0, 1.0]],
        alpha: 0.0,
    };
    let fit = classes(&problem).unwrap();
    let found = [fit.responsibilities[0][0], fit.bounds[0], fit.bounds[1], fit.best_pi[0], fit.best_mu[1][0]];
    for (found, wanted) in found.into_iter().zip([0.5, 0.45f64.ln(), 0.525f64.ln(), 0.25, 1.0 / 3.0]) {
        assert!((found - wanted).abs() < 1e-12, "{found} is not {wanted}");
    }
    problem.q[0] = vec![0.0, 1.0];
    assert!(classes(&problem).is_err(), "a class with no share has no best picture");
}
