//! Monte Carlo EM, against soft EM, enumeration and planted truths.

use crate::support::*;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::hfm::equations::{Row, Theta, mean_log_marginal};
use hidden_bits::hfm::{Hfm, HfmSettings, LatentPrior, Method, Phase, textbook};
use hidden_bits::model::explain::Variable;
use hidden_bits::model::{AverageOver, Parameters};
use hidden_bits::settings::{Settings, Value};
use hidden_bits::{Dataset, Model};

fn sampling(features: u32) -> HfmSettings {
    HfmSettings::default().method(Method::MonteCarlo).features(features)
}

fn fitted(data: &Dataset, settings: HfmSettings) -> Hfm {
    let mut model = Hfm::new(data, settings).unwrap();
    model.fit();
    model
}

fn marginal(model: &Hfm) -> f64 {
    model.likelihood(model.data()).unwrap().marginal
}

#[test]
fn it_reaches_soft_ems_likelihood_and_finds_the_planted_features() {
    let planted = synthetic(Pattern::FourFeatures, 2000, 1);
    let soft = marginal(&fitted(&planted.data, HfmSettings::default().method(Method::Soft).features(4)));
    for seed in 1..=3 {
        let model = fitted(&planted.data, sampling(4).seed(seed));
        assert_close(marginal(&model), soft, 0.03);
        for (found, truth) in model.parameters().weights().chunks(144).zip(planted.truth.chunks(144)) {
            assert!(cosine(found, truth).abs() > 0.95, "seed {seed}");
        }
        // Its objective is a lower bound too.
        let status = model.status();
        assert!((-0.5..0.05).contains(&(status.joint + status.entropy - marginal(&model))));
    }
}

#[test]
fn the_plain_loop_reaches_it_too() {
    let cells =
        [[1.0, 1.0, 1.0, 0.0], [1.0, 1.0, 0.0, 1.0], [0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [1.0; 4]];
    let data: Vec<Row> = cells.iter().cycle().take(40).map(|x| x.map(Some).into()).collect();
    let start = Theta { a: vec![0.0; 4], w: vec![vec![0.1, 0.1, 0.0, 0.0]] };
    let random = &mut hidden_bits::Random::from_seed(1);
    let (_, sampled) =
        textbook::monte_carlo_em(&data, (vec![0; 40], start.clone()), (0.7, 0.01, 0.3), 1500, random);
    let exact = textbook::em(&data, start, 0.7, 0.3, 100);
    assert_close(mean_log_marginal(&data, &sampled, 0.7), mean_log_marginal(&data, &exact, 0.7), 0.02);
}

#[test]
fn many_features_guess_well_over_the_whole_range_of_g() {
    let (data, test) = (mnist("train", 500), mnist("test", 60));
    let (kept, held_out) = test.split_cells(0.2, 1).unwrap();
    let score = |model: &Hfm| held_out.log_score(&model.restore(&kept).unwrap()).unwrap();
    for g in [0.0, 0.3, 1.5, 20.0] {
        let hard = fitted(&data, HfmSettings::default().features(8).g(g));
        let model = fitted(&data, sampling(64).g(g).tolerance(1.0));
        assert!(
            score(&model) > score(&hard) - 0.01,
            "at g = {g}: {} against {}",
            score(&model),
            score(&hard)
        );
    }
}

#[test]
fn a_learned_prior_finds_the_rates_of_planted_bits() {
    let rates = [0.1, 0.2, 0.4];
    let (bits, noise) = (uniforms(3 * 2000, 0.0, 1.0, 1), uniforms(24 * 2000, 0.0, 1.0, 2));
    let cell =
        |at: usize| f32::from((bits[at / 24 * 3 + at % 24 / 8] < rates[at % 24 / 8]) != (noise[at] < 0.1));
    let data = Dataset::from_vec((0..24 * 2000).map(cell).collect(), 2000, 24).unwrap();
    let model = fitted(&data, sampling(3).latent_prior(LatentPrior::Bernoulli));
    let mut found: Vec<f64> = model.rates().iter().map(|&rate| rate.min(1.0 - rate)).collect();
    found.sort_by(f64::total_cmp);
    found.iter().zip(rates).for_each(|(&found, rate)| assert_close(found, rate, 0.025));

    // The likelihood, the generated rows and the explanation all use those rates.
    let theta = Theta::from(model.parameters());
    let joint = |x: &Row, s| {
        use hidden_bits::hfm::equations::{log_bernoulli_prior, log_likelihood};
        (log_likelihood(x, s, &theta) + log_bernoulli_prior(s, &model.rates())).exp()
    };
    let first = data.slice(0..1).unwrap();
    let x: Row = first.values().iter().map(|&cell| Some(cell.into())).collect();
    let likelihood = model.likelihood(&first).unwrap();
    assert_close(likelihood.marginal, (0..8).map(|s| joint(&x, s)).sum::<f64>().ln(), 1e-3);
    assert_eq!(likelihood.complexity.parameters, 4 * 24 + 3);
    let drawn = model.generate(4000, 1).unwrap().latents;
    assert_close(drawn.iter().step_by(3).sum::<f32>() / 4000.0, model.rates()[0], 0.03);
    let (s, explained) = (model.states()[0], model.explain(Variable::Bit { row: 0, feature: 1 }).unwrap());
    assert_close(explained.sums[0].total, (joint(&x, s | 2) / joint(&x, s & !2)).ln(), 1e-6);
    assert!(model.translate(&first, &model).unwrap_err().to_string().contains("learned"));
    let refusal = Hfm::new(&data, HfmSettings::default().latent_prior(LatentPrior::Bernoulli)).unwrap_err();
    assert!(refusal.to_string().contains("monte-carlo"));
}

#[test]
fn chains_and_annealing_agree_with_enumeration_where_a_shortlist_does_not() {
    // Weak features make the posterior broad.
    let parameters = Parameters::new(&uniforms(30, -1.0, 0.0, 1), &uniforms(14 * 30, -1.0, 1.0, 2)).unwrap();
    let data = parameters.simulate(0.3, 64, 1).unwrap().data.hidden(0.2, 1).unwrap();
    for prior in LatentPrior::ALL {
        let settings = sampling(14).g(0.3).latent_prior(*prior);
        let [exact, sampled] = [16, 0].map(|limit| {
            Hfm::from_parameters(&data, parameters.clone(), settings.clone().exact_limit(limit)).unwrap()
        });
        let [truth, estimate] = [&exact, &sampled].map(|model| model.likelihood(&data).unwrap());
        let error = estimate.standard_error.unwrap();
        assert!(truth.standard_error.is_none() && error < 0.03);
        assert_close(estimate.marginal, truth.marginal, 4.0 * error);
        assert_close(estimate.joint, truth.joint, 0.02);
        assert!(sampled.tightness(&data).unwrap().unwrap().marginal_gap > 0.5);

        let distance = |a: Vec<f32>, b: Vec<f32>| {
            a.iter().zip(&b).map(|(a, b)| (a - b).abs()).sum::<f32>() / a.len() as f32
        };
        assert!(distance(sampled.infer_means(&data).unwrap(), exact.infer_means(&data).unwrap()) < 0.05);
        let column = data.values()[30..].iter().position(|cell| cell.is_nan()).unwrap();
        let (row, column) = (1 + column / 30, column % 30);
        let guess = sampled.explain_guess(row, column).unwrap();
        assert_eq!(guess.over, AverageOver::Samples);
        assert_close(guess.chance, sampled.restore(&data).unwrap()[30 * row + column], 1e-5);
        assert_close(guess.chance, exact.explain_guess(row, column).unwrap().chance, 0.08);
    }
}

/// Each feature has a block of columns to itself, with fields of −`weight` / 2 and `weight` / 2.
fn blocks(features: usize, width: usize, weight: f32) -> Parameters {
    let columns = features * width;
    let weights = (0..features * columns).map(|at| weight * f32::from(at % columns / width == at / columns));
    Parameters::new(&vec![-weight / 2.0; columns], &weights.collect::<Vec<_>>()).unwrap()
}

/// The errors of the estimated likelihood under three seeds, each with its standard error.
fn annealing_errors(data: &Dataset, parameters: &Parameters, g: f64) -> [(f64, f64); 3] {
    let likelihood = |limit, seed| {
        let settings = sampling(parameters.features() as u32).g(g).exact_limit(limit).seed(seed).beam(2);
        Hfm::from_parameters(data, parameters.clone(), settings).unwrap().likelihood(data).unwrap()
    };
    let exact = likelihood(16, 1).marginal;
    [1, 2, 3]
        .map(|seed| likelihood(0, seed))
        .map(|found| (found.marginal - exact, found.standard_error.unwrap()))
}

#[test]
fn the_likelihood_is_right_for_rows_that_the_prior_never_reaches() {
    let parameters = blocks(14, 8, 2.0);
    let data = parameters.simulate(0.0, 32, 1).unwrap().data;
    for (error, standard_error) in annealing_errors(&data, &parameters, 2.0) {
        assert!(error.abs() < 4.0 * standard_error + 0.05, "{error} ± {standard_error}");
    }
}

#[test]
fn a_few_broad_posteriors_among_sharp_ones_are_not_overlooked() {
    let parameters = blocks(8, 2, 16.0);
    let mut cells = parameters.simulate(0.0, 200, 1).unwrap().data.values();
    cells[..2 * 16].fill(f32::NAN);
    let data = Dataset::from_vec(cells, 200, 16).unwrap();
    assert!(annealing_errors(&data, &parameters, 0.0).iter().all(|(error, _)| error.abs() < 0.005));
}

#[test]
fn the_errors_of_sampled_means_cancel_over_rows() {
    let parameters = Parameters::new(&uniforms(20, -1.0, 0.0, 1), &uniforms(10 * 20, -0.7, 0.7, 2)).unwrap();
    let data = parameters.simulate(0.0, 500, 1).unwrap().data;
    let [exact, sampled] = [16, 0].map(|limit| {
        let model = Hfm::from_parameters(&data, parameters.clone(), sampling(10).g(0.0).exact_limit(limit));
        model.unwrap().infer_means(&data).unwrap()
    });
    for feature in 0..10 {
        let mean = |means: &[f32]| means.iter().skip(feature).step_by(10).sum::<f32>() / 500.0;
        assert_close(mean(&sampled), mean(&exact), 0.008);
    }
}

#[test]
fn a_learned_prior_takes_no_notice_of_g() {
    let settings = sampling(2).latent_prior(LatentPrior::Bernoulli);
    let mut model = fitted(&random_data(20, 5, false, 0.0, 1), settings.clone());
    model.update(settings.g(2.0)).unwrap();
    assert!(model.is_done());
}

#[test]
fn the_ridge_follows_the_data_unless_it_is_given() {
    let (noise, digits) = (random_data(300, 20, false, 0.0, 1), mnist("train", 300));
    let least = |model: Hfm| model.ridges().into_iter().fold(f64::MAX, f64::min);
    assert!(least(fitted(&noise, sampling(3))) > 5.0 * least(fitted(&digits, sampling(3))));
    let named = [("method", Value::Text("monte-carlo".into())), ("ridge", Value::Number(3.0))];
    assert_eq!(fitted(&noise, HfmSettings::from_named(&named).unwrap()).ridges(), [3.0; 10]);

    let mut learned = fitted(&noise, sampling(3));
    assert_eq!(fitted(&noise, sampling(3).ridge(100.0)).parameters().bias(), learned.parameters().bias());
    learned.update(sampling(3).with_named(&named).unwrap()).unwrap();
    assert_eq!(learned.ridges(), [3.0; 3]);
}

#[test]
fn features_that_a_large_ridge_has_faded_come_back_when_it_is_learned_again() {
    let mut model = fitted(&synthetic(Pattern::FourFeatures, 100, 1).data, sampling(3));
    let mut after = |settings| {
        model.update(settings).unwrap();
        model.fit();
        marginal(&model)
    };
    let [first, faded, again] =
        [sampling(3), sampling(3).ridge(1000.0).learn_ridge(false), sampling(3)].map(&mut after);
    assert!(first - again < 0.2 * (first - faded), "{first}, then {faded}, and then {again}");
}

#[test]
fn a_learned_prior_gives_each_rare_cause_a_feature_of_its_own() {
    let (causes, width, rows) = (6, 5, 800);
    let columns = causes * width;
    let (bits, cells) = (uniforms(rows * causes, 0.0, 1.0, 1), uniforms(rows * columns, 0.0, 1.0, 2));
    let cell = |at: usize| f32::from(cells[at] < if bits[at / width] < 0.2 { 0.85 } else { 0.05 });
    let data = Dataset::from_vec((0..rows * columns).map(cell).collect(), rows, columns).unwrap();
    for seed in 1..=4 {
        let model = fitted(&data, sampling(causes as u32).latent_prior(LatentPrior::Bernoulli).seed(seed));
        for cause in 0..causes {
            let truth: Vec<f32> = (0..columns).map(|j| f32::from(j / width == cause)).collect();
            let is_it = |found: &[f32]| cosine(found, &truth).abs() > 0.95;
            assert!(model.parameters().weights().chunks(columns).any(is_it), "seed {seed}, cause {cause}");
        }
    }
}

#[test]
fn it_carries_on_under_live_settings_and_on_any_table() {
    for (data, prior) in [
        (random_data(1, 1, false, 0.0, 1), LatentPrior::Hfm),
        (random_data(7, 5, true, 0.9, 2), LatentPrior::Bernoulli),
        (Dataset::from_values(&[1.0; 12], 4, 3).unwrap(), LatentPrior::Bernoulli),
    ] {
        let mut model = Hfm::new(&data, sampling(2).latent_prior(prior)).unwrap();
        assert_eq!(
            [model.step().phase, model.step().phase, model.step().phase],
            [Phase::EStep, Phase::MStep, Phase::EStep]
        );
        for (features, g, ridge) in [(3, 0.0, 1000.0), (3, 20.0, 0.001), (128, 0.3, 0.001)] {
            model
                .update(model.settings().clone().features(features).g(g).ridge(ridge).learn_ridge(g > 1.0))
                .unwrap();
            assert!(!model.is_done() && model.progress() < 0.01);
            let status = model.fit();
            assert!(status.objective.is_finite() && status.features == features as usize);
            assert!(model.restore(&data).unwrap().iter().all(|p| (0.0..=1.0).contains(p)));
            assert_eq!(Hfm::load(&model.save(), &data).unwrap().save(), model.save());
        }
    }
}
