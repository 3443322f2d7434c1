//! Published latent class analyses, and tables of questions. The maxima are those in the manual of the R package poLCA.

use crate::support::*;
use hidden_bits::data::{Header, Question};
use hidden_bits::hfm::{self, Hfm, HfmSettings};
use hidden_bits::mixture::{Mixture, MixtureSettings, Phase};
use hidden_bits::studies::Comparison;
use hidden_bits::{AnyModel, Dataset, ModelName, Random};

const MODELS: [ModelName; 4] = [ModelName::Mixture, ModelName::Hfm, ModelName::Hamming, ModelName::Rbm];
const OPTIONS: [usize; 4] = [3, 2, 2, 3];

/// Stouffer and Toby (1951): 216 people's four answers, counted in binary order.
pub fn stouffer_and_toby() -> Dataset {
    let counts = [20, 2, 9, 2, 6, 1, 4, 1, 38, 7, 24, 6, 25, 6, 23, 42];
    let row = |pattern: usize| [3, 2, 1, 0].map(|bit| (pattern >> bit & 1) as f32).repeat(counts[pattern]);
    Dataset::from_vec((0..16).flat_map(row).collect(), 216, 4).unwrap()
}

/// Four questions, given each row's answers.
fn survey(rows: impl Iterator<Item = [usize; 4]>) -> Dataset {
    let one_hot = |answers: [usize; 4]| {
        (0..4).flat_map(move |q| (0..OPTIONS[q]).map(move |option| f32::from(option == answers[q])))
    };
    let (values, mut header): (Vec<f32>, _) = (rows.flat_map(one_hot).collect(), Header::default());
    header.questions = [(0, 3), (3, 5), (5, 7), (7, 10)]
        .map(|(start, end)| Question { name: format!("q{start}"), start, end })
        .into();
    Dataset::from_values(&values, values.len() / 10, 10).unwrap().with_header(header).unwrap()
}

/// McCutcheon's (1987) table from the 1982 General Social Survey, counted with the last question varying fastest.
fn general_social_survey() -> Dataset {
    let counts = [
        419, 35, 2, 71, 25, 5, 270, 25, 4, 42, 16, 5, 23, 4, 1, 6, 2, 0, 43, 9, 2, 9, 3, 2, 26, 3, 0, 1, 2,
        0, 85, 23, 6, 13, 12, 8,
    ];
    survey((0..36).flat_map(|at| vec![[at / 12, at / 6 % 2, at / 3 % 2, at % 3]; counts[at]]))
}

fn independent_questions(rows: usize) -> Dataset {
    let mut random = Random::from_seed(1);
    survey((0..rows).map(|_| OPTIONS.map(|options| random.below(options))))
}

fn fitted(data: &Dataset, settings: MixtureSettings) -> Mixture {
    let mut model = Mixture::new(data, settings).unwrap();
    model.fit();
    model
}

fn shares(model: &Mixture) -> Vec<f64> {
    let mut shares = model.parameters().pi.clone();
    shares.sort_by(|a, b| b.total_cmp(a));
    shares
}

#[test]
fn without_pseudo_counts_the_published_maxima_are_reached_from_any_seed() {
    let tables = [
        (stouffer_and_toby(), -504.47, &[0.721, 0.279][..], 9),
        (general_social_survey(), -2754.55, &[0.621, 0.207, 0.172], 20),
    ];
    for ((data, maximum, wanted, parameters), seed) in
        tables.iter().flat_map(|table| (1..6).map(move |seed| (table, seed)))
    {
        let model = fitted(
            data,
            MixtureSettings::default().classes(wanted.len() as u32).pseudo_count(0.001).seed(seed),
        );
        let (found, rows) = (model.likelihood(data).unwrap(), data.rows() as f64);
        assert_close(found.marginal * rows, *maximum, 0.05);
        shares(&model).iter().zip(*wanted).for_each(|(&found, &wanted)| assert_close(found, wanted, 0.015));
        assert_eq!((found.complexity.parameters, found.complexity.too_many_parameters), (*parameters, false));
        assert_close(found.complexity.bic.unwrap(), *parameters as f64 * rows.ln() - 2.0 * maximum, 0.1);
    }
}

#[test]
fn more_parameters_than_patterns_are_named() {
    // Four bits have 15 free probabilities. Three classes have 14 parameters, and four have 19.
    let data = stouffer_and_toby();
    let too_many = |classes| {
        let model = Mixture::new(&data, MixtureSettings::default().classes(classes)).unwrap();
        model.likelihood(&data).unwrap().complexity.too_many_parameters
    };
    assert_eq!([3, 4].map(too_many), [false, true]);
}

#[test]
fn default_fits_end_where_endless_ones_do_and_extrapolation_never_loses() {
    let small = stouffer_and_toby();
    for data in [small.clone(), small.select(&Vec::from_iter((0..4320).map(|row| row % 216))).unwrap()] {
        let settings = MixtureSettings::default().classes(2).restarts(1);
        let (mut model, mut leaps) = (Mixture::new(&data, settings.clone()).unwrap(), 0);
        while !model.is_done() {
            let (before, step) = (model.status().objective, model.step());
            assert!(step.objective >= before - 1e-12);
            leaps += usize::from(step.phase == Phase::Extrapolate && step.objective > before);
        }
        assert!(leaps > 0);
        assert_close(shares(&model)[0], shares(&fitted(&data, settings.tolerance(0.0)))[0], 0.003);
    }
    let soft = |tolerance| {
        let settings = HfmSettings::default().method(hfm::Method::Soft).features(2).tolerance(tolerance);
        216.0 * Hfm::new(&small, settings).unwrap().fit().objective
    };
    assert_close(soft(HfmSettings::default().tolerance), soft(1e-8), 0.05);
}

#[test]
fn every_model_gives_one_answer_to_a_question_and_keeps_its_questions_when_saved() {
    let data = independent_questions(80).hidden(0.1, 1).unwrap().flipped(0.2, 1).unwrap();
    // This refuses the copy unless it has whole answers.
    let bare = Dataset::from_vec(data.values(), 80, 10).unwrap();
    bare.clone().with_header(data.header().clone()).unwrap();
    for name in MODELS {
        let mut model = AnyModel::new(name, &data, &[]).unwrap();
        (0..9).for_each(|_| _ = model.step());
        let drawn = model.generate(50, 1).unwrap().data;
        assert_eq!(drawn.header(), data.header());
        drawn.with_header(data.header().clone()).unwrap();
        let guesses = model.restore(&data.hidden(1.0, 1).unwrap()).unwrap();
        data.header()
            .questions
            .iter()
            .for_each(|q| assert_close(guesses[q.columns()].iter().sum::<f32>(), 1.0, 1e-5));
        assert_eq!(AnyModel::load(&model.save(), &bare).unwrap().fit(), model.fit());
        // A model that was fitted without questions opens without them.
        let mut earlier = AnyModel::new(name, &bare, &[]).unwrap();
        assert_eq!(AnyModel::load(&earlier.save(), &data).unwrap().fit(), earlier.fit());
    }
}

#[test]
fn a_score_counts_a_question_once_and_normalises_its_guess() {
    let (kept, held_out) = independent_questions(50).split_cells(0.5, 1).unwrap();
    [&kept, &held_out].iter().for_each(|&part| _ = part.clone().with_header(kept.header().clone()).unwrap());
    let data = survey([[0, 1, 0, 2]].into_iter());
    let guess = [0.2, 0.1, 0.1, 0.9, 0.9, 0.3, 0.1, 0.5, 0.5, 0.25];
    assert_close(data.log_score(&guess).unwrap(), (0.5f64 * 0.5 * 0.75 * 0.2).ln() / 4.0, 1e-6);
    assert_close(data.error_rate(&guess).unwrap(), 0.5, 1e-12);
}

#[test]
fn independent_questions_have_no_structure_and_features_that_restate_them_are_named() {
    let data = independent_questions(200);
    assert_eq!(
        Comparison::new(&data, &Default::default()).unwrap().fit().unwrap().best.unwrap().family,
        "means"
    );
    let mut model = AnyModel::from(Hfm::new(&data, HfmSettings::default().features(4)).unwrap());
    model.fit();
    assert!(model.restated_questions().unwrap().iter().all(Option::is_some));
    assert!(
        model
            .stability(Default::default())
            .unwrap()
            .fit()
            .unwrap()
            .features
            .iter()
            .all(|feature| !feature.stable)
    );

    // Here all four answers follow one hidden bit, which is a finding.
    let mut random = Random::from_seed(2);
    let linked =
        survey((0..200).map(|row| {
            OPTIONS.map(|options| if random.chance(0.8) { row % 2 } else { random.below(options) })
        }));
    let mut model = AnyModel::from(Hfm::new(&linked, HfmSettings::default().features(1)).unwrap());
    model.fit();
    assert_eq!(model.restated_questions().unwrap(), [None]);
}

#[test]
fn a_small_table_takes_none_of_a_long_fits_shortcuts() {
    let data = mnist("train", 200);
    let objective_at_eight = |features| {
        let mut model = Hfm::new(&data, HfmSettings::default().features(features)).unwrap();
        while !(model.step().converged && model.status().features == 8) {}
        model.status().objective
    };
    assert_eq!(objective_at_eight(12), objective_at_eight(8));
}
