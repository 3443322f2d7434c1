//! Seeded property tests: on random cells and states, every kernel must give what the textbook gives.
//! The shader's test calls the same check.

use super::decoder::Decoder;
use super::draw;
use super::equations::{self, Row, State, Theta, all_states};
use super::fast::{EntryLikelihood, LatentLikelihood, Tally, fixed_point};
use super::joint::Filter;
use super::machine::Hamming;
use super::settings::{HammingSettings, Kind, Sampler};
use super::textbook::{self, Unknowns};
use crate::model::Backend;
use crate::model::explain::Variable;
use crate::numerics::math::{log, log_sum_exp, softmax};
use crate::numerics::pacing::without_pauses;
use crate::numerics::random::Random;
use crate::testing::{assert_all_close, assert_close, random_data};

/// Machines of two layers in a random state. The shapes cross the 64 bits of a word both ways, and
/// the numbers of codes reach past the cache of normalisers and up to the limit. The last has enough rows
/// and columns for the decided cells to be kept.
fn machines(backend: Backend) -> Vec<Hamming> {
    let (mut random, mut machines) = (Random::new(1, 0), Vec::new());
    for (rows, columns, codes) in [(1, 1, 1), (7, 70, 3), (67, 9, 5), (5, 12, 14), (4, 6, 64), (70, 66, 2)] {
        for (&kind, missing) in Kind::ALL.iter().flat_map(|kind| [(kind, 0.0), (kind, 0.3)]) {
            let data = random_data(rows, columns, false, missing, &mut random);
            let (lambda, seed) = (0.1 + 2.0 * random.uniform(), random.below(1000) as u32);
            let settings = HammingSettings {
                kind,
                codes,
                upper_codes: vec![2],
                lambda,
                seed,
                backend,
                search: false,
                ..Default::default()
            };
            machines.push(Hamming::new(&data, settings).unwrap());
        }
    }
    machines
}

/// The rows, and one layer's latents and parameters, in the types of the equations.
pub(super) fn plain(machine: &Hamming, layer: usize) -> (Vec<Row>, Vec<State>, Theta) {
    let (own, visible) = (&machine.chain.layers[layer], machine.chain.visible(&machine.problem, layer));
    let x = (0..visible.rows()).map(|n| visible.by_row.cells(n)).collect();
    (x, own.states(), own.theta())
}

#[test]
fn the_fast_conditionals_follow_the_textbook() {
    let mut random = Random::new(2, 0);
    for machine in machines(Backend::Cpu) {
        let (layer, visible) = (&machine.chain.layers[0], &machine.problem.visible);
        let (codes, values) = (&layer.codes, layer.codes.kind.values());
        let (data, states, mut theta) = plain(&machine, 0);
        let mut fast = LatentLikelihood::of(layer, data.len());
        for _ in 0..200 {
            let (n, z, l) = (
                random.below(visible.rows()),
                random.bits() >> (64 - codes.count),
                random.below(codes.count),
            );
            let wanted = equations::latent_log_odds(l, &data[n], z.into(), &theta);
            assert_close(fast.log_odds(&visible.by_row, n, z, l), wanted, 1e-9);
        }
        let mut fast = EntryLikelihood::new(layer);
        for (d, &(mut entries)) in codes.columns.iter().enumerate() {
            let column = visible.by_column.cells(d);
            for l in 0..codes.count {
                // Log weights matter only up to a constant.
                let against_one = |weights: [f64; 3]| -> Vec<f64> {
                    values.iter().map(|&value| weights[(value + 1) as usize] - weights[2]).collect()
                };
                let found = fast.log_weights(&visible.by_column, d, entries, l);
                let wanted =
                    [-1, 0, 1].map(|u| equations::entry_log_weight((l, d), u, &column, &states, &theta));
                assert_all_close(&against_one(found), &against_one(wanted), 1e-9);
                theta.u[l][d] = values[random.below(values.len())];
                entries.set(l, theta.u[l][d]);
            }
        }
    }
}

/// The counts behind the first layer's likelihood, wherever they are made.
pub fn check_tally(backend: Backend, mut tally: impl FnMut(&Hamming) -> Tally) {
    for machine in machines(backend) {
        let ((data, z, theta), found) = (plain(&machine, 0), tally(&machine));
        let rows = || data.iter().zip(z.iter().copied());
        let log_likelihood: f64 = rows().map(|(x, z)| equations::log_likelihood(x, z, &theta)).sum();
        let wanted = 0.3 * log_likelihood + equations::log_lambda_prior(theta.lambda);
        assert_close(found.log_posterior(theta.lambda, 0.3), wanted, 1e-9);
        assert_eq!(found.wrong, rows().map(|(x, z)| equations::hamming_distance(x, z, &theta)).sum());
        let theta = &theta;
        let agreements = rows().flat_map(|(x, z)| {
            equations::observed(x).map(move |(d, x_d)| equations::agreement(d, x_d, z, theta))
        });
        assert_close(found.best_lambda(), equations::best_lambda(&agreements.collect::<Vec<_>>()), 1e-4);
    }
}

#[test]
fn normalising_the_hamming_distances_gives_the_signed_likelihood() {
    let theta =
        Theta { kind: Kind::Signed, u: vec![vec![1, -1, 1], vec![1, 1, -1], vec![-1, -1, -1]], lambda: 0.7 };
    let rows: Vec<Row> =
        all_states(3).map(|x| (0..3).map(|d| Some(equations::has(x, d))).collect()).collect();
    for z in all_states(3) {
        let log_normaliser = log_sum_exp(rows.iter().map(|x| equations::log_weight_of_row(x, z, &theta)));
        for x in &rows {
            assert_close(
                equations::log_weight_of_row(x, z, &theta) - log_normaliser,
                equations::log_likelihood(x, z, &theta),
                1e-12,
            );
        }
    }
}

#[test]
fn the_tally_follows_the_textbook() {
    check_tally(Backend::Cpu, |machine| without_pauses(machine.chain.tally(&machine.problem, 0)));
}

#[test]
fn the_decoder_and_the_layer_above_follow_the_textbook() {
    for machine in machines(Backend::Cpu) {
        let ([first, second], (_, z, theta)) = ([0, 1].map(|k| &machine.chain.layers[k]), plain(&machine, 0));
        let mut found = vec![0.0; machine.data.columns()];
        Decoder::of(first).add_to(&mut found, first.latents[0], 1.0);
        let wanted: Vec<f64> =
            (0..found.len()).map(|d| equations::cell_probability(d, z[0], &theta)).collect();
        assert_all_close(&found, &wanted, 1e-12);

        let (bits, z, above) = plain(&machine, 1);
        assert_close(
            second.log_odds_beneath(second.latents[0], 0),
            equations::log_odds_from_above(0, z[0], &above),
            1e-12,
        );
        let found = second.log_probability_beneath(second.latents[0], first.latents[0]);
        assert_close(found, equations::log_likelihood(&bits[0], z[0], &above), 1e-9);
    }
}

#[test]
fn the_joint_filter_follows_the_textbook() {
    for machine in machines(Backend::Cpu).iter().filter(|machine| machine.settings().codes <= 5) {
        let ((data, _, first), (_, _, second), layers) =
            (plain(machine, 0), plain(machine, 1), &machine.chain.layers);
        let (thetas, likelihood) = ([first, second], &mut LatentLikelihood::of(&layers[0], data.len()));
        // The top layer's rates start at ½, so its prior is flat.
        let summed = |z| {
            log_sum_exp(
                all_states(2)
                    .map(|above| equations::log_likelihood_of_layers(&data[0], &[z, above], &thetas)),
            )
        };
        let mut wanted: Vec<f64> = all_states(thetas[0].u.len()).map(summed).collect();
        softmax(&mut wanted);
        let found =
            Filter::new(layers, &machine.chain.top).posterior(likelihood, &machine.problem.visible.by_row, 0);
        assert_all_close(&found, &wanted, 1e-9);
    }
}

#[test]
fn the_fixed_point_updates_follow_the_textbook() {
    for machine in machines(Backend::Cpu) {
        let ((data, z, theta), (_, z_above, above)) = (plain(&machine, 0), plain(&machine, 1));
        let (layers, visible) = (&machine.chain.layers, &machine.problem.visible);
        let (mut new_latents, mut new_codes) = (layers[0].clone(), layers[0].clone());
        without_pauses(fixed_point::update_latents(&mut new_latents, visible, layers.get(1)));
        without_pauses(fixed_point::update_codes(&mut new_codes, visible));
        for l in 0..theta.u.len() {
            for (n, x) in data.iter().enumerate() {
                let wanted = equations::fixed_point_latent(l, x, &theta, Some((z_above[n], &above)));
                assert_eq!(new_latents.latents[n] >> l & 1 == 1, wanted);
            }
            for (d, entries) in new_codes.codes.columns.iter().enumerate() {
                assert_eq!(
                    entries.get(l),
                    equations::fixed_point_entry(l, &visible.by_column.cells(d), &z, theta.kind)
                );
            }
        }
    }
}

#[test]
fn each_sampler_moves_as_often_as_the_textbook_says() {
    const DRAWS: usize = 40_000;
    let mut random = Random::new(3, 0);
    for (kind, p) in
        [(Kind::Minimal, &[0.3, 0.7][..]), (Kind::Signed, &[0.95, 0.05]), (Kind::Sparse, &[0.5, 0.15, 0.35])]
    {
        let (values, mut log_weights) = (kind.values(), [f64::NEG_INFINITY; 3]);
        values.iter().zip(p).for_each(|(&value, &p)| log_weights[(value + 1) as usize] = log(p));
        for (&sampler, y) in Sampler::ALL.iter().flat_map(|sampler| (0..p.len()).map(move |y| (sampler, y))) {
            let drawn: Vec<i8> =
                (0..DRAWS).map(|_| draw::entry(sampler, kind, values[y], log_weights, &mut random)).collect();
            for next in (0..p.len()).filter(|&next| next != y) {
                let wanted = match sampler {
                    Sampler::Gibbs => equations::gibbs_move_probability(p, next),
                    Sampler::Metropolised => {
                        equations::proposal_probability(p, y, next)
                            * equations::acceptance_probability(p, y, next)
                    }
                };
                // Four standard errors.
                assert_close(
                    drawn.iter().filter(|&&value| value == values[next]).count() as f64 / DRAWS as f64,
                    wanted,
                    0.01,
                );
            }
        }
    }
}

#[test]
fn each_explanation_adds_up_to_its_equation() {
    for machine in machines(Backend::Cpu) {
        let ((data, z, theta), (_, z_above, above)) = (plain(&machine, 0), plain(&machine, 1));
        let (n, l, d) = (data.len() - 1, theta.u.len() - 1, data[0].len() / 2);
        let sums = |variable| machine.explain(0, variable).unwrap().sums;
        let wanted = equations::latent_log_odds(l, &data[n], z[n], &theta)
            + equations::log_odds_from_above(l, z_above[n], &above);
        assert_close(sums(Variable::Bit { row: n, feature: l })[0].total, wanted, 1e-9);
        let found = sums(Variable::Cell { row: n, column: d })[1].chance.unwrap();
        assert_close(found, equations::cell_probability(d, z[n], &theta), 1e-12);
        let column = machine.problem.visible.by_column.cells(d);
        let weight = |value| equations::entry_log_weight((l, d), value, &column, &z, &theta);
        let wanted = match theta.kind {
            Kind::Sparse => weight(1) - weight(0),
            _ => equations::entry_log_odds((l, d), &column, &z, &theta),
        };
        assert_close(sums(Variable::Weight { feature: l, column: d })[0].total, wanted, 1e-9);
    }
}

#[test]
fn a_whole_fit_is_the_textbooks_loop() {
    let data = random_data(20, 15, false, 0.1, &mut Random::new(4, 0));
    let unknowns = |machine: &Hamming| {
        let (_, z, theta) = plain(machine, 0);
        Unknowns { z, theta, rates: machine.rates() }
    };
    for (&kind, &sampler) in Kind::ALL.iter().flat_map(|kind| Sampler::ALL.iter().map(move |s| (kind, s))) {
        let settings = HammingSettings::default().kind(kind).sampler(sampler).codes(3).search(false);
        let mut machine = Hamming::new(&data, settings.burn_in(3).samples(5)).unwrap();
        let (start, random) = (unknowns(&machine), &mut machine.random.clone());
        // A sweep is three steps: the latents, the codes, and λ with the rates.
        let sweeps = machine.fit().step as usize / 3;
        assert_eq!(
            unknowns(&machine),
            textbook::gibbs(&plain(&machine, 0).0, start, sweeps, sampler, random)
        );
    }
}
