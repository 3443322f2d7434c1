//! Seeded property tests: on random rows and parameters, every implementation of a step must give what
//! the textbook gives. The shaders' tests call the same checks.

use super::em::Hfm;
use super::equations::{self, Distribution, Row, Theta};
use super::fast::{self, Fast};
use super::report::Likelihood;
use super::settings::{Growth, HfmSettings, Method};
use super::steps::{Batch, Estimate, Fitted, GRADIENT_ITERATIONS, Move, Steps, gradient_rate};
use super::textbook::{self, certainties};
use super::{Phase, at_once};
use crate::Dataset;
use crate::model::explain::Variable;
use crate::model::{Backend, Parameters, Prior};
use crate::numerics::random::Random;
use crate::numerics::state::{State, with};
use crate::testing::{assert_all_close, assert_close, random_data};
use pollster::block_on;

/// Random rows, with random parameters and states.
struct Case {
    data: Dataset,
    parameters: Parameters,
    states: Vec<State>,
    order: Vec<usize>,
    settings: HfmSettings,
}

impl Case {
    fn now(&self) -> Estimate<'_> {
        Batch::new(&self.data, &self.parameters, &self.settings).with_states(&self.states)
    }

    fn model(&self) -> Hfm {
        Hfm::from_parameters(&self.data, self.parameters.clone(), self.settings.clone()).unwrap()
    }
}

/// A batch's rows, θ and g, in the types of the equations.
fn to_equation_types(batch: Batch) -> (Vec<Row>, Theta, f64) {
    let data = (0..batch.data.rows()).map(|row| batch.data.row(row)).collect();
    (data, batch.parameters.into(), batch.prior.g())
}

/// The shapes cross the kernels' boundaries: 4 lanes, 16 columns in a block, 64 in a word, the 256 rows
/// from which bytes are looked up, and the numbers of features at which runs and blocks of states fill.
const FEW_FEATURES: [(usize, usize, usize); 6] =
    [(1, 1, 1), (9, 5, 2), (13, 70, 4), (260, 9, 3), (6, 18, 8), (2, 3, 13)];
/// Too many features to list, and in the second case too many for one word.
const MANY_FEATURES: [(usize, usize, usize); 2] = [(30, 21, 20), (5, 6, 70)];

fn cases(shapes: &[(usize, usize, usize)], backend: Backend) -> Vec<Case> {
    let mut random = Random::new(1, 0);
    let mut case = |&(rows, columns, features): &(usize, usize, usize), (fractions, missing): (bool, f64)| {
        let terms: Vec<f32> = (0..(features + 1) * columns).map(|_| random.normal() as f32).collect();
        let (g, ridge) = (0.1 + random.uniform(), 0.1 + random.uniform());
        let features = features as u32;
        Case {
            data: random_data(rows, columns, fractions, missing, &mut random),
            parameters: Parameters::new(&terms[..columns], &terms[columns..]).unwrap(),
            states: Prior::unchecked(features as usize, g / 2.0).draw(rows, &mut random),
            order: random.permutation(rows),
            settings: HfmSettings {
                features,
                g,
                ridge,
                backend,
                block: 7,
                batch_size: 4,
                learning_rate: 0.3,
                ..Default::default()
            },
        }
    };
    let cells = [(false, 0.0), (true, 0.0), (false, 0.2), (true, 0.7)];
    shapes.iter().flat_map(|shape| cells.map(|cells| case(shape, cells))).collect()
}

/// What each row gains. Two states can tie, so gains are compared and states are not.
fn gains(moves: Vec<Move>, now: Estimate) -> Vec<f64> {
    let ((data, theta, g), mut gains) = (to_equation_types(now.batch), vec![0.0; now.states.len()]);
    for Move { row, to, gain } in moves {
        let [before, after] = [now.states[row], to].map(|s| equations::log_joint(&data[row], s, &theta, g));
        assert_close(gain, after - before, 1e-3);
        gains[row] = gain;
    }
    gains
}

/// What each row would gain by the state that `choose(x, present state, θ, g)` gives.
fn textbook_gains(now: Estimate, choose: fn(&[Option<f64>], State, &Theta, f64) -> State) -> Vec<f64> {
    let (data, theta, g) = to_equation_types(now.batch);
    let score = |x, s| equations::log_joint(x, s, &theta, g);
    data.iter().zip(now.states).map(|(x, &s)| score(x, choose(x, s, &theta, g)) - score(x, s)).collect()
}

#[track_caller]
fn assert_same_theta(found: &Parameters, wanted: &Theta, tolerance: f64) {
    let flat = |Theta { a, w }: &Theta| [&a[..], &w.concat()].concat();
    assert_all_close(&flat(&found.into()), &flat(wanted), tolerance);
}

/// Holds the result of an M-step to what `wanted(data, qs, θ)` gives. By default, each Q is certain of its row's state.
#[track_caller]
fn assert_same_fit(
    found: Fitted,
    (now, qs): (Estimate, Option<Vec<Distribution>>),
    wanted: impl Fn(&[Row], &[Distribution], Theta) -> Theta,
    tolerance: f64,
) {
    let ((data, theta, _), qs) = (to_equation_types(now.batch), qs.unwrap_or(certainties(now.states)));
    let theta = wanted(&data, &qs, theta);
    assert_same_theta(&found.parameters, &theta, tolerance);
    let of_column =
        |j| equations::expected_log_likelihood(j, &equations::statistics(j, &data, &qs, theta.n()), &theta);
    assert_close(
        found.log_likelihood,
        (0..theta.a.len()).map(of_column).sum::<f64>() / data.len() as f64,
        tolerance,
    );
}

fn m_step(now: Estimate) -> impl Fn(&[Row], &[Distribution], Theta) -> Theta {
    move |data, qs, theta| textbook::m_step(data, qs, theta, now.batch.settings.ridge)
}

/// A beam of 16 holds few of the 4,096 states, so the search has to rank partial states well.
fn check_narrow_beam(steps: &mut impl Steps, backend: Backend) {
    let mut case = cases(&[(1, 40, 12)], backend).remove(0);
    (case.settings.exact_limit, case.settings.g, case.states) = (0, 0.3, vec![0; 60]);
    case.data = case.parameters.simulate(0.3, 60, 1).unwrap().data.hidden(0.1, 1).unwrap();
    let best = textbook_gains(case.now(), |x, _, theta, g| equations::best_state(x, theta, g));
    let misses =
        |found: Vec<f64>| found.iter().zip(&best).filter(|&(found, best)| best - found > 1e-3).count();
    let by_search = misses(gains(block_on(steps.best_states(case.now())), case.now()));
    // Flips alone, from the empty state, show that these rows are not easy.
    let by_flips = misses(textbook_gains(case.now(), equations::climb));
    assert!(by_search <= 1 && by_flips >= 6, "the search missed {by_search} rows, and flips {by_flips}");
}

/// The steps that both the CPU and the GPU have.
pub fn check_steps(steps: &mut impl Steps, backend: Backend) {
    check_narrow_beam(steps, backend);
    for mut case in cases(&FEW_FEATURES, backend) {
        let now = case.now();
        let best = textbook_gains(now, |x, _, theta, g| equations::best_state(x, theta, g));
        assert_all_close(&gains(block_on(steps.best_states(now)), now), &best, 1e-3);
        // With a beam that holds every state, the search must find the best one too.
        if case.settings.features <= 4 {
            case.settings.exact_limit = 0;
            assert_all_close(&gains(block_on(steps.best_states(case.now())), case.now()), &best, 1e-3);
        }
    }
    for case in cases(&FEW_FEATURES, backend).into_iter().chain(cases(&MANY_FEATURES, backend)) {
        let (now, order) = (case.now(), &case.order);
        // The kernels stop after 24 flips, which a random state of 70 features can exceed.
        if case.settings.features <= 20 {
            assert_all_close(
                &gains(block_on(steps.climb(now)), now),
                &textbook_gains(now, equations::climb),
                1e-3,
            );
        }
        let at_once::MiniBatches { size, rate, .. } = at_once::MiniBatches::new(now.batch);
        let epoch = |data: &[Row], _: &[_], theta| {
            textbook::epoch(data, now.states, order.chunks(size), theta, rate, case.settings.ridge)
        };
        assert_same_fit(block_on(steps.epoch(now, order)), (now, None), epoch, 1e-3);

        // A shader takes a fixed number of iterations, and EM repeats the step until it has converged.
        let mut fitted = block_on(steps.newton(now));
        for _ in 0..20 {
            if !fitted.converged {
                fitted = block_on(steps.newton(Estimate {
                    batch: Batch { parameters: &fitted.parameters, ..now.batch },
                    ..now
                }));
            }
        }
        assert!(fitted.converged);
        assert_same_fit(fitted, (now, None), m_step(now), 0.02);

        let ((data, theta, g), assigned) = (to_equation_types(now.batch), block_on(steps.assign(now, order)));
        let total =
            |states: &[State]| data.len() as f64 * equations::mean_log_joint(&data, states, &theta, g);
        assert_close(assigned.gain, total(&assigned.states) - total(now.states), 0.01);
        let mut wanted = now.states.to_vec();
        order
            .chunks(at_once::block_size(now.batch))
            .for_each(|rows| textbook::assign(&data, rows, &mut wanted, &theta));
        assert_close(total(&assigned.states), total(&wanted), 0.01);
    }
}

/// The joint and the marginal likelihood, by listing and by a search whose beam holds every state.
pub fn check_likelihoods(backend: Backend, mut likelihood: impl FnMut(&Hfm) -> Likelihood) {
    for mut case in cases(&FEW_FEATURES, backend) {
        let (data, theta, g) = to_equation_types(case.now().batch);
        let best: Vec<State> = data.iter().map(|x| equations::best_state(x, &theta, g)).collect();
        let wanted = [
            equations::mean_log_joint(&data, &best, &theta, g),
            equations::mean_log_marginal(&data, &theta, g),
        ];
        for exact_limit in [16, if theta.n() <= 4 { 0 } else { 16 }] {
            case.settings.exact_limit = exact_limit;
            let found = likelihood(&case.model());
            assert_all_close(&[found.joint, found.marginal], &wanted, 1e-3);
        }
    }
}

#[test]
fn the_fast_steps_follow_the_textbook() {
    check_steps(&mut Fast, Backend::Cpu);
}

#[test]
fn the_fast_likelihoods_follow_the_textbook() {
    check_likelihoods(Backend::Cpu, |model| model.likelihood(model.data()).unwrap());
}

#[test]
fn the_m_step_by_tables_follows_the_textbook() {
    // So many distinct states go through `by_bytes.rs`, with each number of half-bytes that it has.
    let shapes = [(900, 9, 13), (800, 2, 18), (700, 2, 23), (700, 1, 26), (700, 1, 32)];
    for mut case in cases(&shapes, Backend::Cpu) {
        let mut random = Random::new(2, 0);
        case.states.fill_with(|| (random.bits() % (1 << case.settings.features)).into());
        case.states.copy_within(..50, 50);
        case.settings.tolerance = 0.0;
        assert_same_fit(block_on(Fast.newton(case.now())), (case.now(), None), m_step(case.now()), 0.01);
    }
}

#[test]
fn ruling_states_out_loses_nothing_when_cells_are_missing() {
    // Rows that come from the model have sharp posteriors, so the bound rules out most of their states.
    for (shape, share) in [((1, 800, 11), 0.1), ((1, 100, 12), 0.02), ((1, 90, 11), 0.5)] {
        let mut case = cases(&[shape], Backend::Cpu).remove(0);
        case.data = case.parameters.simulate(case.settings.g, 4, 1).unwrap().data.hidden(share, 1).unwrap();
        let (batch, (data, theta, g)) = (case.now().batch, to_equation_types(case.now().batch));
        let (states, scores) = (block_on(fast::best_states(batch)), block_on(fast::score_rows(batch)));
        for ((x, state), found) in data.iter().zip(states).zip(scores) {
            assert_eq!([state, found.state], [equations::best_state(x, &theta, g); 2]);
            assert_close(found.joint, equations::log_joint(x, state, &theta, g), 1e-3);
            assert_close(found.marginal, equations::log_marginal(x, &theta, g), 1e-3);
        }
    }
}

/// Does its job on the spot, and then spoils the reply with `change`.
struct Nearby(fn(Vec<u8>) -> Option<Vec<u8>>, std::cell::Cell<usize>);

impl fast::Helper for Nearby {
    fn ask(&self, job: Vec<u8>) -> impl Future<Output = Option<Vec<u8>>> {
        self.1.set(self.1.get() + 1);
        for cut in [0, 7, job.len() / 2, job.len() - 1] {
            assert!(fast::help(&job[..cut]).is_err());
        }
        std::future::ready(self.0(fast::help(&job).unwrap()))
    }
}

#[test]
fn a_run_is_the_same_with_any_helpers_even_faulty_ones() {
    let planted = &cases(&[(1, 30, 12)], Backend::Cpu)[0].parameters;
    let rows = planted.simulate(0.3, 1100, 1).unwrap().data;
    let fractions = random_data(800, 20, true, 0.0, &mut Random::new(1, 0));
    for (data, exact_limit) in [(rows.hidden(0.0002, 1).unwrap(), 16), (rows, 3), (fractions, 16)] {
        let settings = HfmSettings { features: 12, exact_limit, tolerance: 0.01, ..Default::default() };
        let mut alone = Hfm::new(&data, settings).unwrap();
        let one_bit_wrong = |mut reply: Vec<u8>| {
            let at = reply.len().saturating_sub(8);
            reply[at] ^= 1;
            Some(reply)
        };
        let crews: [&[fn(_) -> _]; 2] =
            [&[one_bit_wrong], &[|_| None, Some, |reply: Vec<u8>| Some(reply[1..].to_vec())]];
        let runs = crews.map(|crew| {
            let helpers: Vec<Nearby> = crew.iter().map(|&change| Nearby(change, 0.into())).collect();
            let mut model = alone.clone();
            while !block_on(model.step_with_helpers(&helpers)).done {}
            assert!(helpers[..helpers.len().min(2)].iter().all(|helper| helper.1.get() > 10));
            let shared = block_on(model.likelihood_with_helpers(&data, &helpers)).unwrap();
            assert_eq!(shared, model.likelihood(&data).unwrap());
            model.save()
        });
        alone.fit();
        assert!(runs.iter().all(|run| *run == alone.save()));
    }
}

#[test]
fn the_soft_steps_follow_the_textbook() {
    for case in cases(&FEW_FEATURES[..5], Backend::Cpu) {
        let (data, theta, g) = to_equation_types(case.now().batch);
        let (found, qs) = (block_on(Fast.posteriors(case.now().batch)), textbook::e_step(&data, &theta, g));
        for j in 0..theta.a.len() {
            let wanted = equations::statistics(j, &data, &qs, theta.n());
            let ones: Vec<f64> = found.ones.iter().skip(j).step_by(theta.a.len()).copied().collect();
            assert_all_close(&ones, &wanted.ones, 1e-3);
            for (s, rows) in found.weighted_states() {
                let absent = found.absent.get((j << theta.n()) + s as usize).unwrap_or(&0.0);
                assert_close(rows - absent, *wanted.rows_in.get(&s).unwrap_or(&0.0), 1e-3);
            }
        }
        let entropy = qs.iter().map(|q| equations::entropy(q)).sum::<f64>() / data.len() as f64;
        let marginal = equations::mean_log_marginal(&data, &theta, g);
        assert_all_close(&[found.entropy, found.marginal], &[entropy, marginal], 1e-4);
        assert_eq!(found.best, Vec::from_iter(data.iter().map(|x| equations::best_state(x, &theta, g))));
        let now = Estimate { expectations: Some(&found), ..case.now() };
        assert_same_fit(block_on(Fast.newton(now)), (now, Some(qs)), m_step(now), 0.02);
    }
}

#[test]
fn gradient_ascent_follows_the_textbook() {
    // The kernel stops a block of columns once its gradient is tiny, and the textbook goes on.
    for case in cases(&FEW_FEATURES, Backend::Cpu).into_iter().chain(cases(&MANY_FEATURES, Backend::Cpu)) {
        let ridge = case.settings.ridge;
        let rate = gradient_rate(&certainties(&case.states).concat(), ridge);
        let ascent = |data: &[Row], qs: &[_], theta| {
            (0..GRADIENT_ITERATIONS)
                .fold(theta, |theta, _| textbook::gradient_step(data, qs, theta, rate, ridge))
        };
        assert_same_fit(block_on(Fast.gradient_ascent(case.now())), (case.now(), None), ascent, 0.02);
    }
}

#[test]
fn the_prior_and_the_start_of_a_fit_follow_the_textbook() {
    for case in cases(&FEW_FEATURES, Backend::Cpu).into_iter().chain(cases(&MANY_FEATURES, Backend::Cpu)) {
        let (prior, n, g) = (case.now().batch.prior, case.parameters.features(), case.settings.g);
        case.states
            .iter()
            .for_each(|&s| assert_close(prior.log_probability(s), equations::log_prior(s, n, g), 1e-9));
        assert_close(
            prior.levels.mean_log_probability(&case.states),
            equations::mean_log_prior(&case.states, n, g),
            1e-9,
        );
        assert_close(prior.levels.level_probabilities()[n], equations::new_feature_share(n - 1, g), 1e-12);
    }
    let data = random_data(500, 7, true, 0.2, &mut Random::new(1, 0));
    let model = Hfm::new(&data, HfmSettings { ridge: 0.001, ..Default::default() }).unwrap();
    for (&bias, mean) in model.parameters().bias().iter().zip(data.column_means().0) {
        assert_close(bias.into(), equations::featureless_bias(mean), 1e-3);
    }
}

#[test]
fn a_new_feature_starts_along_the_first_principal_direction_of_the_textbooks_residuals() {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for case in cases(&FEW_FEATURES[1..5], Backend::Cpu) {
        let (data, theta, _) = to_equation_types(case.now().batch);
        let residuals: Vec<Vec<f64>> =
            data.iter().zip(&case.states).map(|(x, &s)| equations::residual(x, s, &theta)).collect();
        let mut direction = vec![1.0; theta.a.len()];
        let mut variance = 0.0;
        for _ in 0..300 {
            let places: Vec<f64> = residuals.iter().map(|r| dot(r, &direction)).collect();
            variance = dot(&places, &places) / dot(&direction, &direction);
            direction = (0..direction.len())
                .map(|j| residuals.iter().zip(&places).map(|(r, place)| r[j] * place / variance).sum())
                .collect();
        }
        // No other unit direction spreads the rows as far.
        let found =
            block_on(fast::along_residuals(&case.data, &case.parameters, &case.states, Random::new(1, 0)));
        assert_close(dot(&found, &found) / variance, 1.0, 1e-3);
    }
}

#[test]
fn translations_follow_the_textbook() {
    for pair in cases(&FEW_FEATURES[..5], Backend::Cpu).chunks_mut(2) {
        pair[1].settings.g = pair[0].settings.g;
        let ([model, other], (data, theta, g)) =
            ([pair[0].model(), pair[1].model()], to_equation_types(pair[0].now().batch));
        let (target, last) = (Theta::from(other.parameters()), other.data().columns() - 1);
        let found = model.translate(model.data(), &other).unwrap().probabilities;
        assert_close(
            found[last].into(),
            equations::translated_cell(last, &data[0], &theta, &target, g),
            1e-4,
        );
        let found = model.translate_labels(&vec![0; data.len()], &other).unwrap();
        assert_close(found[last].into(), equations::expected_cell(last, model.states(), &target), 1e-4);
    }
}

#[test]
fn each_explanation_adds_up_to_its_equation() {
    for case in cases(&FEW_FEATURES, Backend::Cpu) {
        let (model, (data, theta, g)) = (case.model(), to_equation_types(case.now().batch));
        let (row, i, j) = (data.len() - 1, theta.n() - 1, theta.a.len() / 2);
        let (s, total) = (model.states()[row], |variable| model.explain(variable).unwrap().sums[0].total);
        let [on, off] = [true, false].map(|on| equations::log_joint(&data[row], with(s, i, on), &theta, g));
        let qs: Vec<_> = model.states().iter().map(|&s| vec![(s, 1.0)]).collect();
        let gradient = equations::gradient(
            j,
            &equations::statistics(j, &data, &qs, theta.n()),
            &theta,
            case.settings.ridge,
        );
        assert_close(total(Variable::Cell { row, column: j }), equations::field(j, s, &theta), 1e-9);
        assert_close(total(Variable::Bit { row, feature: i }), on - off, 1e-9);
        assert_close(total(Variable::Weight { feature: i, column: j }), gradient[i + 1], 1e-9);
    }
}

#[test]
fn whole_fits_are_the_textbooks_loops() {
    // The rows are wide enough to be distinct. Equal rows would tie, and the two could break ties differently.
    let planted = &cases(&[(1, 40, 3)], Backend::Cpu)[0].parameters;
    let data = planted.simulate(0.5, 60, 1).unwrap().data.hidden(0.05, 1).unwrap();
    let settings = HfmSettings::default().features(3).growth(Growth::Paper).tolerance(0.0).ridge(1.0);
    let (rows, _, g) = to_equation_types(Batch::new(&data, planted, &settings));
    let assert_ends_at = |mut model: Hfm, (states, theta): (Vec<State>, Theta)| {
        model.fit();
        assert_eq!(model.states(), states);
        assert_same_theta(model.parameters(), &theta, 2e-3);
    };
    assert_ends_at(Hfm::new(&data, settings.clone()).unwrap(), textbook::one_at_a_time(&rows, 3, g, 1.0));

    let at_once =
        settings.clone().method(Method::AllAtOnce).rounds(5).block(6).batch_size(4).learning_rate(0.4);
    let model = Hfm::new(&data, at_once).unwrap();
    let (start, random) = ((model.states().to_vec(), model.parameters().into()), &mut model.random.clone());
    assert_ends_at(model, textbook::all_at_once(&rows, start, (6, 4, 0.1, 1.0), 5, random));

    // Soft EM begins with an M-step on single states, and the textbook's loop takes over from there.
    let mut model = Hfm::from_parameters(&data, planted.clone(), settings.method(Method::Soft)).unwrap();
    model.step();
    let wanted = textbook::em(&rows, model.parameters().into(), g, 1.0, 4);
    (0..4).for_each(|_| while model.step().phase != Phase::MStep {});
    assert_same_theta(model.parameters(), &wanted, 2e-3);
}

#[test]
fn posterior_means_and_guesses_follow_the_textbook() {
    for case in cases(&[(1, 1, 1), (9, 5, 2), (5, 140, 4), (2, 3, 13)], Backend::Cpu) {
        let (model, (data, theta, g)) = (case.model(), to_equation_types(case.now().batch));
        let (means, cells) = (model.infer_means(&case.data).unwrap(), model.restore(&case.data).unwrap());
        for ((x, means), cells) in data.iter().zip(means.chunks(theta.n())).zip(cells.chunks(theta.a.len())) {
            for (i, &mean) in means.iter().enumerate() {
                assert_close(mean.into(), equations::posterior_mean(i, x, &theta, g), 1e-4);
            }
            for j in (0..x.len()).filter(|&j| x[j].is_none()) {
                assert_close(cells[j].into(), equations::predictive(j, x, &theta, g), 1e-4);
            }
        }
    }
}
