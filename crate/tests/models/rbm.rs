use crate::hamming_oracle::{assert_frequencies, sequences};
use crate::support::*;
use hidden_bits::Dataset;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::rbm::{Phase, Rbm, RbmSettings, Training};

type VisibleAndHidden = (Vec<i8>, Vec<i8>);

/// A machine straight from its energy. Its parameters are b, then c, then W.
#[derive(Clone)]
struct Oracle {
    columns: usize,
    units: usize,
    parameters: Vec<f64>,
}

impl Oracle {
    fn of(model: &Rbm) -> Self {
        let parameters =
            [model.parameters().bias(), model.hidden_bias(), &model.parameters().weights()].concat();
        Self {
            columns: model.data().columns(),
            units: model.hidden_bias().len(),
            parameters: parameters.into_iter().map(f64::from).collect(),
        }
    }

    fn weight(&self, x: &[i8], s: &[i8]) -> f64 {
        let statistics =
            x.iter().chain(s).copied().chain(s.iter().flat_map(|s| x.iter().map(move |x| s * x)));
        statistics.zip(&self.parameters).map(|(on, parameter)| f64::from(on) * parameter).sum::<f64>().exp()
    }

    /// Every (x, s) that agrees with a row's observed cells, with its weight.
    fn states(&self, row: &[f32]) -> Vec<(VisibleAndHidden, f64)> {
        let agrees = |x: &Vec<i8>| x.iter().zip(row).all(|(&x, &cell)| cell.is_nan() || f32::from(x) == cell);
        let visible = sequences(&[0, 1], self.columns).into_iter().filter(agrees);
        let pairs =
            visible.flat_map(|x| sequences(&[0, 1], self.units).into_iter().map(move |s| (x.clone(), s)));
        pairs.map(|(x, s)| ((x.clone(), s.clone()), self.weight(&x, &s))).collect()
    }

    fn mass(&self, row: &[f32]) -> f64 {
        self.states(row).iter().map(|(_, weight)| weight).sum()
    }

    fn likelihood(&self, data: &Dataset) -> f64 {
        data.values().chunks(self.columns).map(|row| self.mass(row).ln()).sum::<f64>() / data.rows() as f64
            - self.mass(&[]).ln()
    }
}

/// Five rows whose columns go together, so that there is something to learn.
fn correlated(columns: usize) -> Dataset {
    let cell = |index: usize| {
        f32::from(
            [0b00011, 0b11100, 0b00011, 0b11100, 0b10111][index / columns] >> (index % columns) & 1 == 1,
        )
    };
    Dataset::from_values(&(0..5 * columns).map(cell).collect::<Vec<_>>(), 5, columns).unwrap()
}

/// A small machine, trained until its weights matter.
fn trained(data: &Dataset, settings: RbmSettings) -> Rbm {
    let mut model = Rbm::new(data, settings.clone().epochs(200).learning_rate(0.3)).unwrap();
    model.fit();
    assert!(model.parameters().weights().iter().any(|w| w.abs() > 0.7));
    model
}

#[test]
fn the_exact_likelihood_matches_enumeration_and_the_mean_field_one_bounds_it() {
    let data = correlated(5);
    for (features, missing, exact) in [(3, 0.0, true), (3, 0.4, true), (11, 0.4, false)] {
        let (model, rows) =
            (trained(&data, RbmSettings::default().features(features)), data.hidden(missing, 1).unwrap());
        let (found, wanted) = (model.likelihood(&rows).unwrap(), Oracle::of(&model).likelihood(&rows));
        assert!(found.exact == exact && found.marginal <= wanted + 1e-5);
        assert_close(found.marginal, wanted, if exact { 1e-5 } else { 0.4 });
    }
}

#[test]
fn annealed_importance_sampling_finds_the_exact_partition_function() {
    let data = mnist("train", 1000);
    let [exact, estimate] = [16, 0].map(|exact_limit| {
        let mut model =
            Rbm::new(&data, RbmSettings::default().features(12).exact_limit(exact_limit)).unwrap();
        model.fit();
        model.likelihood(&data).unwrap()
    });
    assert!(exact.exact && !estimate.exact && estimate.standard_error < 0.1);
    assert_close(estimate.marginal, exact.marginal, 4.0 * estimate.standard_error);
}

#[test]
fn block_gibbs_sampling_reaches_the_enumerated_distribution() {
    let model = trained(&correlated(4), RbmSettings::default().features(2).generation_steps(100));
    let (oracle, draws) = (Oracle::of(&model), 30_000);
    let exact: Vec<_> =
        oracle.states(&[]).into_iter().map(|(state, weight)| (state, weight / oracle.mass(&[]))).collect();
    for drawn in
        [model.generate(draws, 1), model.gibbs(&model.data().select(&vec![0; draws]).unwrap(), 100, 2)]
            .map(Result::unwrap)
    {
        let (cells, whole) =
            (drawn.data.values(), |values: &[f32]| values.iter().map(|&x| x as i8).collect::<Vec<_>>());
        let mut states = cells.chunks(4).map(whole).zip(drawn.latents.chunks(2).map(whole));
        assert_frequencies(&exact, draws as u32, || states.next().unwrap(), &"block Gibbs");
    }
}

#[test]
fn with_long_chains_the_mean_update_is_the_finite_difference_gradient() {
    for (training, missing) in [(Training::Cd, 0.0), (Training::Pcd, 0.0), (Training::Cd, 0.3)] {
        let distinct = correlated(4).hidden(missing, 1).unwrap();
        let data = distinct.select(&(0..40_000).map(|row| row % 5).collect::<Vec<_>>()).unwrap();
        let settings = RbmSettings::default()
            .features(2)
            .training(training)
            .gibbs_steps(30)
            .batch_size(1000)
            .learning_rate(1.0);
        let (mut model, mut excess) = (Rbm::new(&data, settings).unwrap(), [0.0; 14]);
        let (mut along, mut squares) = (0.0, 0.0);
        for _ in 0..80 {
            let before = Oracle::of(&model);
            while model.step().phase != Phase::Update {}
            for (index, after) in Oracle::of(&model).parameters.into_iter().enumerate() {
                let [above, below] = [1e-5, -1e-5].map(|nudge| {
                    let mut moved = before.clone();
                    moved.parameters[index] += nudge;
                    moved.likelihood(&distinct)
                });
                let (update, gradient) = (after - before.parameters[index], (above - below) / 2e-5);
                excess[index] += (update - gradient) / 80.0;
                (along, squares) = (along + update * gradient, squares + gradient * gradient);
            }
        }
        assert_close(along / squares, 1.0, 0.2);
        excess.into_iter().for_each(|excess| assert_close(excess, 0.0, 0.008));
    }
}

#[test]
fn clamping_takes_the_most_likely_hidden_state() {
    let data = correlated(5);
    let model = trained(&data, RbmSettings::default().features(3));
    let (oracle, mut weight) = (Oracle::of(&model), 0.0);
    for (row, restored) in data.values().chunks(5).zip(model.restore(&data).unwrap().chunks(5)) {
        let ((_, best), _) = oracle.states(row).into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let mass = |cells: &[f32]| {
            oracle
                .states(cells)
                .iter()
                .filter(|((_, s), _)| *s == best)
                .map(|(_, weight)| weight)
                .sum::<f64>()
        };
        assert_close(restored[0], mass(&[1.0]) / mass(&[]), 1e-5);
        weight += mass(&[]).ln() / 5.0;
    }
    assert_close(model.state_weight(&data).unwrap(), weight, 1e-5);
}

#[test]
fn added_units_keep_what_was_learned_and_then_improve_on_it() {
    let data = synthetic(Pattern::Digits, 200, 1).data;
    let gain = |seed| {
        let settings = RbmSettings::default().features(2).grow_every(3).epochs(40).batch_size(10).seed(seed);
        let mut model = Rbm::new(&data, settings).unwrap();
        while model.step().phase != Phase::Grow {}
        assert_eq!((model.status().epochs, model.status().features, model.fit().epochs), (3, 2, 43));
        let (weights, small) = (model.parameters().weights(), model.likelihood(&data).unwrap().marginal);
        model.add_features(6).unwrap();
        assert!(model.parameters().weights().starts_with(&weights));
        assert_close(model.likelihood(&data).unwrap().marginal, small, 0.2);
        assert_eq!(model.fit().epochs, 83);
        assert!(model.add_features(121).is_err());
        model.likelihood(&data).unwrap().marginal - small
    };
    // One seed's gain can be anything from 3 to 25 nats.
    assert!((1..=10).map(gain).sum::<f64>() / 10.0 > 10.0);
}

#[test]
fn extreme_settings_and_degenerate_data_stay_finite() {
    for data in [
        Dataset::from_values(&[1.0], 1, 1).unwrap(),
        random_data(3, 9, true, 1.0, 1),
        random_data(9, 30, true, 0.2, 1),
    ] {
        let settings = RbmSettings::default()
            .features(128)
            .learning_rate(1.0)
            .batch_size(1)
            .epochs(30)
            .annealing_steps(10)
            .training(Training::Pcd);
        let mut model = Rbm::new(&data, settings).unwrap();
        model.fit();
        let likelihood = model.likelihood(&data).unwrap();
        assert!(likelihood.marginal.is_finite() && likelihood.standard_error.is_finite());
        assert!(model.restore(&data).unwrap().iter().all(|p| (0.0..=1.0).contains(p)));
    }
}
