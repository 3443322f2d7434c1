//! Seeded property tests: the kernels of Monte Carlo EM must give what the textbook gives.

use crate::data::Dataset;
use crate::hfm::equations::{self, Row, State, Theta};
use crate::hfm::fast::{self, Stride, Sweeper};
use crate::hfm::prior::StatePrior;
use crate::hfm::steps::Batch;
use crate::hfm::{HfmSettings, textbook};
use crate::model::Parameters;
use crate::numerics::math::{exp, log, log_sum_exp, logit};
use crate::numerics::random::Random;
use crate::numerics::simd::{self, Lanes};
use crate::numerics::state::{all_states, has, with};
use crate::testing::{assert_all_close, assert_close, random_data};
use pollster::block_on;

struct Case {
    data: Dataset,
    parameters: Parameters,
    settings: HfmSettings,
    /// The rates of a learned prior and their log-odds, or nothing.
    rates: Vec<f64>,
    log_odds: Vec<f64>,
}

impl Case {
    fn batch(&self) -> Batch<'_> {
        let batch = Batch::new(&self.data, &self.parameters, &self.settings);
        if self.rates.is_empty() {
            batch
        } else {
            Batch { prior: StatePrior::independent(&self.log_odds), ..batch }
        }
    }

    fn log_prior(&self, s: State) -> f64 {
        match self.rates.len() {
            0 => equations::log_prior(s, self.parameters.features(), self.settings.g),
            _ => equations::log_bernoulli_prior(s, &self.rates),
        }
    }

    fn rows(&self) -> Vec<Row> {
        (0..self.data.rows()).map(|row| self.data.row(row)).collect()
    }
}

/// Each shape is rows, columns, features and the spread of the weights.
fn cases(shapes: &[(usize, usize, usize, f64)]) -> Vec<Case> {
    let mut random = Random::new(1, 0);
    let mut case = |&(rows, columns, features, spread): &(usize, usize, usize, f64),
                    (fractions, missing, is_learned)| {
        let terms: Vec<f32> =
            (0..(features + 1) * columns).map(|_| (spread * random.normal()) as f32).collect();
        let rates: Vec<f64> =
            (0..if is_learned { features } else { 0 }).map(|_| 0.05 + 0.9 * random.uniform()).collect();
        Case {
            data: random_data(rows, columns, fractions, missing, &mut random),
            parameters: Parameters::new(&terms[..columns], &terms[columns..]).unwrap(),
            settings: HfmSettings::default().features(features as u32).g(1.5 * random.uniform()),
            log_odds: rates.iter().map(|&rate| logit(rate)).collect(),
            rates,
        }
    };
    let kinds = [(false, 0.0, false), (true, 0.0, true), (false, 0.2, true), (true, 0.7, false)];
    shapes.iter().flat_map(|shape| kinds.map(|kind| case(shape, kind))).collect()
}

#[test]
fn a_sweep_takes_the_textbooks_path_however_large_the_fields() {
    // The larger spreads overflow the products, and then the odds themselves.
    let shapes = [
        (1, 1, 1, 1.0),
        (6, 5, 3, 1.0),
        (3, 170, 6, 0.3),
        (2, 9, 70, 1.0),
        (4, 150, 9, 6.0),
        (6, 7, 12, 15.0),
        (4, 7, 5, 90.0),
    ];
    for case in cases(&shapes) {
        let (batch, theta) = (case.batch(), Theta::from(&case.parameters));
        let (mut sweeper, mut random) = (Sweeper::new(batch), Random::new(2, 0));
        for (row, x) in case.rows().iter().enumerate() {
            let mut s = batch.prior.draw(1, &mut random)[0];
            sweeper.enter(row, s);
            for beta in [0.0, 0.01, 0.1, 1.0, 1.0] {
                let log_p = |s| case.log_prior(s) + beta * equations::log_likelihood(x, s, &theta);
                let (before, likelihood) = (s, |s| equations::log_likelihood(x, s, &theta));
                sweeper.sweep(beta, &mut random.clone());
                s = textbook::sweep(s, theta.n(), log_p, &mut random);
                assert_eq!(sweeper.state(), s);
                assert_close(sweeper.log_likelihood(), likelihood(s), 1e-3 + 1e-5 * likelihood(s).abs());
                assert_close(batch.prior.log_probability(s), case.log_prior(s), 1e-9);
                let surprise = |i: usize| {
                    let on = equations::conditional(
                        i,
                        (0..i).fold(before, |now, k| with(now, k, has(s, k))),
                        log_p,
                    );
                    -log(if has(s, i) { on } else { 1.0 - on })
                };
                assert_close(sweeper.surprise(), (0..theta.n()).map(surprise).sum(), 2e-3);
            }
        }
    }
}

#[test]
fn a_sweep_leaves_the_exact_posterior_stationary() {
    const CHAINS: usize = 20_000;
    for case in cases(&[(1, 6, 2, 1.5), (1, 5, 4, 1.0)]) {
        let (x, theta) = (case.data.row(0), Theta::from(&case.parameters));
        let joints: Vec<f64> = all_states(theta.n())
            .map(|s| case.log_prior(s) + equations::log_likelihood(&x, s, &theta))
            .collect();
        let posterior = joints.iter().map(|joint| exp(joint - log_sum_exp(joints.iter().copied())));
        let (mut sweeper, mut random, mut shares) =
            (Sweeper::new(case.batch()), Random::new(3, 0), vec![0.0; joints.len()]);
        for _ in 0..CHAINS {
            sweeper.enter(0, random.choose(posterior.clone()) as State);
            sweeper.sweep(1.0, &mut random);
            shares[sweeper.state() as usize] += 1.0 / CHAINS as f64;
        }
        for (share, exact) in shares.into_iter().zip(posterior) {
            assert_close(share, exact, 4.5 * (exact * (1.0 - exact) / CHAINS as f64).sqrt() + 1e-4);
        }
    }
}

#[test]
fn both_steps_follow_the_textbook() {
    for mut case in cases(&[(1, 1, 1, 1.0), (70, 6, 3, 1.0), (5, 37, 9, 0.5)]) {
        let (data, mut theta, mut random) = (case.rows(), Theta::from(&case.parameters), Random::new(4, 0));
        let (n, width) = (theta.n(), case.parameters.width());
        let mut states = case.batch().prior.draw(data.len(), &mut random);
        let (mut squares, mut plain_squares) =
            (vec![Lanes::ZERO; (n + 1) * width], vec![vec![0.0; n + 1]; theta.a.len()]);
        let [means, ridges] =
            [n, n + 1].map(|count| Vec::from_iter((0..count).map(|_| random.uniform() / 2.0)));
        for weight in [1.0, 0.5, 0.05] {
            let (starts, mut found) = (Vec::from_iter(states.iter().copied().enumerate()), Vec::new());
            let visit = |_, sweeper: &Sweeper| found.push(sweeper.state());
            let sums = block_on(fast::sweep_rows(case.batch(), &starts, &mut random.clone(), visit));
            for (x, s) in data.iter().zip(&mut states) {
                *s = textbook::sweep(
                    *s,
                    n,
                    |s| case.log_prior(s) + equations::log_likelihood(x, s, &theta),
                    &mut random,
                );
            }
            assert_eq!(found, states);
            let mean =
                |of_row: &dyn Fn(usize) -> f64| (0..data.len()).map(of_row).sum::<f64>() / data.len() as f64;
            assert_all_close(
                &sums.bits,
                &Vec::from_iter((0..n).map(|i| mean(&|row| has(states[row], i).into()))),
                1e-5,
            );
            for (j, &found) in simd::scalars(&sums.variances)[..theta.a.len()].iter().enumerate() {
                let p = |row: usize| equations::cell_probability(j, states[row], &theta);
                let variance = mean(&|row| data[row][j].map_or(0.0, |_| p(row) * (1.0 - p(row))));
                assert_close(found.into(), variance, 1e-4);
            }
            let stride = Stride { rate: 0.1, learning: n, weight, means: &means, ridges: &ridges };
            fast::adaptive_step(&mut case.parameters, &mut squares, &sums.gradient, stride);
            theta = textbook::adaptive_step(
                (&data, &states),
                theta,
                &mut plain_squares,
                (0.1, weight),
                (&means, &ridges),
            );
            let Theta { a, w } = Theta::from(&case.parameters);
            assert_all_close(&[a, w.concat()].concat(), &[theta.a.clone(), theta.w.concat()].concat(), 2e-4);
        }
    }
}

#[test]
fn the_mean_of_the_annealed_weights_is_the_likelihood() {
    let case = cases(&[(1, 6, 4, 1.0)]).remove(0);
    let (x, theta, g, mut random) =
        (case.data.row(0), Theta::from(&case.parameters), case.settings.g, Random::new(5, 0));
    let starts = case.batch().prior.draw(3000, &mut random);
    let weights: Vec<f64> =
        starts.iter().map(|&s| textbook::annealed_log_weight(&x, s, (&theta, g), 5, &mut random)).collect();
    assert_close(
        log_sum_exp(weights.iter().copied()) - log(3000.0),
        equations::log_marginal(&x, &theta, g),
        0.04,
    );
}
