//! The property tests of `properties.rs`, for noise rates for each column.

use super::decoder::Decoder;
use super::equations::{self, NoiseRates, Theta};
use super::fast::{EntryLikelihood, LatentLikelihood};
use super::machine::Hamming;
use super::properties::plain;
use super::settings::{CodePrior, HammingSettings, Kind, Noise, Sampler};
use super::textbook::{self, NoisyUnknowns};
use crate::model::explain::Variable;
use crate::numerics::math::{logit, sigmoid};
use crate::numerics::pacing::without_pauses;
use crate::numerics::random::Random;
use crate::testing::{assert_close, random_data};

/// Machines with random bits and rates. The shapes cross a byte and a word both ways, and the codes reach their limit.
fn machines() -> Vec<(Hamming, Vec<NoiseRates>)> {
    let (mut random, mut machines) = (Random::new(5, 0), Vec::new());
    for (rows, columns, codes) in [(1, 1, 1), (7, 70, 3), (67, 9, 5), (4, 6, 64), (130, 131, 2), (64, 64, 4)]
    {
        for missing in [0.0, 0.3] {
            let data = random_data(rows, columns, false, missing, &mut random);
            let mut machine = Hamming::new(&data, HammingSettings::default().codes(codes)).unwrap();
            let mut draw = |_| {
                let (a, b) = (sigmoid(3.0 * random.normal()), sigmoid(3.0 * random.normal()));
                NoiseRates { background: a.min(b), hit: a.max(b) }
            };
            let noise: Vec<NoiseRates> = (0..columns).map(&mut draw).collect();
            machine.chain.layers[0].noise = Some(noise.clone());
            machines.push((machine, noise));
        }
    }
    machines
}

#[test]
fn rates_of_sigma_lambda_give_the_slides_machine() {
    for (machine, noise) in machines() {
        let (data, z, theta) = plain(&machine, 0);
        let rates = NoiseRates { background: sigmoid(-theta.lambda), hit: sigmoid(theta.lambda) };
        let (noise, x, u) = (vec![rates; noise.len()], &data[0], &theta.u);
        let found = equations::noisy_log_likelihood(x, z[0], u, &noise);
        assert_close(found, equations::log_likelihood(x, z[0], &theta), 1e-9);
        let found = equations::noisy_latent_log_odds(0, x, z[0], u, &noise);
        assert_close(found, equations::latent_log_odds(0, x, z[0], &theta), 1e-9);
        assert_close(super::noise::mean_half_gap(&noise), theta.lambda, 1e-9);
    }
}

#[test]
fn the_fast_conditionals_follow_the_textbook() {
    let mut random = Random::new(6, 0);
    for (machine, noise) in machines() {
        let (layer, visible) = (&machine.chain.layers[0], &machine.problem.visible);
        let ((data, states, Theta { mut u, .. }), count) = (plain(&machine, 0), layer.codes.count);
        let mut fast = LatentLikelihood::of(layer, data.len());
        for _ in 0..200 {
            let (n, z, l) = (random.below(data.len()), random.bits() >> (64 - count), random.below(count));
            let wanted = equations::noisy_latent_log_odds(l, &data[n], z.into(), &u, &noise);
            assert_close(fast.log_odds(&visible.by_row, n, z, l), wanted, 1e-9);
        }
        let mut fast = EntryLikelihood::new(layer);
        for (d, &(mut entries)) in layer.codes.columns.iter().enumerate() {
            let column = visible.by_column.cells(d);
            for l in 0..count {
                let [_, off, on] = fast.log_weights(&visible.by_column, d, entries, l);
                assert_close(
                    on - off,
                    equations::noisy_entry_log_odds((l, d), &column, &states, &u, noise[d]),
                    1e-9,
                );
                u[l][d] = random.chance(0.3).into();
                entries.set(l, u[l][d]);
            }
        }
    }
}

#[test]
fn the_tally_the_decoder_and_the_report_follow_the_textbook() {
    for (machine, noise) in machines() {
        let (data, z, Theta { u, .. }) = plain(&machine, 0);
        let tally = without_pauses(machine.chain.tally(&machine.problem, 0));
        let (decoder, mut wrong, mut cells) = (Decoder::of(&machine.chain.layers[0]), 0.0, 0.0_f64);
        for (d, &rates) in noise.iter().enumerate() {
            let column = machine.problem.visible.by_column.cells(d);
            let counts = [false, true].map(|covered| equations::rate_counts(d, covered, &column, &z, &u));
            assert_eq!(tally.by_column[d], counts);
            for (n, x) in equations::observed(&column) {
                let chance =
                    |x| equations::noisy_cell_probability(x, equations::is_covered(d, z[n], &u), rates);
                assert_eq!(decoder.chance(z[n] as u64, d), chance(true));
                (wrong, cells) = (wrong + f64::from(chance(x) <= 0.5), cells + 1.0);
            }
        }
        let rows = data.iter().zip(&z).map(|(x, &z)| equations::noisy_log_likelihood(x, z, &u, &noise));
        assert_close(machine.status().log_likelihood, rows.sum::<f64>() / data.len() as f64, 1e-9);
        assert_close(machine.status().error, wrong / cells.max(1.0), 1e-12);
    }
}

#[test]
fn each_explanation_adds_up_to_its_equation() {
    for (machine, noise) in machines() {
        let (data, z, Theta { u, .. }) = plain(&machine, 0);
        let (n, l, d) = (data.len() - 1, u.len() - 1, data[0].len() / 2);
        let total = |variable| machine.explain(0, variable).unwrap().sums.pop().unwrap().total;
        let wanted = equations::noisy_latent_log_odds(l, &data[n], z[n], &u, &noise);
        assert_close(total(Variable::Bit { row: n, feature: l }), wanted, 1e-9);
        let column = machine.problem.visible.by_column.cells(d);
        let wanted = equations::noisy_entry_log_odds((l, d), &column, &z, &u, noise[d]);
        assert_close(total(Variable::Weight { feature: l, column: d }), wanted, 1e-9);
        let wanted = equations::noisy_cell_probability(true, equations::is_covered(d, z[n], &u), noise[d]);
        assert_close(total(Variable::Cell { row: n, column: d }), logit(wanted), 1e-9);
    }
}

#[test]
fn a_whole_fit_is_the_textbooks_loop() {
    let data = random_data(20, 15, false, 0.1, &mut Random::new(7, 0));
    let unknowns = |machine: &Hamming| {
        let (_, z, Theta { u, .. }) = plain(machine, 0);
        NoisyUnknowns { z, u, noise: machine.noise_rates().unwrap(), rates: machine.rates() }
    };
    for &sampler in Sampler::ALL {
        let settings =
            HammingSettings::default().kind(Kind::Minimal).noise(Noise::PerColumn).sampler(sampler);
        let settings = settings.code_prior(CodePrior::Learned).codes(3).search(false);
        let mut machine = Hamming::new(&data, settings.burn_in(3).samples(5)).unwrap();
        let (start, random) = (unknowns(&machine), &mut machine.random.clone());
        let sweeps = machine.fit().step as usize / 3;
        let wanted = textbook::noisy_gibbs(&plain(&machine, 0).0, start, sweeps, sampler, random);
        assert_eq!(unknowns(&machine), wanted);
    }
}
