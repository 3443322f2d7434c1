//! Changing settings in the middle of a fit.

use crate::support::*;
use hidden_bits::AnyModel;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::hamming::{Hamming, HammingSettings, Kind, LatentPrior, Scheme, Stage};
use hidden_bits::hfm::{Hfm, HfmSettings, Method};
use hidden_bits::model::Prior;
use hidden_bits::rbm::{Rbm, RbmSettings};

#[test]
fn asking_a_finished_hfm_for_more_features_gives_the_larger_fit() {
    let (data, sized) = (mnist("train", 300), |features| HfmSettings::default().features(features));
    let [mut grown, mut direct] = [2, 4].map(|features| Hfm::new(&data, sized(features)).unwrap());
    grown.fit();
    grown.update(sized(4)).unwrap();
    assert_eq!(grown.fit(), direct.fit());
    assert_eq!(grown.parameters(), direct.parameters());
    assert!(grown.update(sized(3)).unwrap_err().to_string().contains("from 4 to 128"));
    assert!(grown.update(sized(4).seed(2)).unwrap_err().to_string().starts_with("seed cannot change"));
    assert_eq!(grown.save(), direct.save());
}

#[test]
fn another_g_rescores_the_same_weights_and_em_climbs_from_there() {
    let data = mnist("train", 300);
    let mut model = Hfm::new(&data, HfmSettings::default().features(4)).unwrap();
    let mean_log_prior = |model: &Hfm| {
        let prior = Prior::new(4, model.settings().g).unwrap();
        model.states().iter().map(|&state| prior.log_probability(state)).sum::<f64>() / 300.0
    };
    let (conditional, before) = (model.fit().joint - mean_log_prior(&model), model.parameters().clone());
    model.update(model.settings().clone().g(4.0)).unwrap();
    assert_eq!(model.parameters(), &before);
    assert_close(model.status().joint, conditional + mean_log_prior(&model), 1e-9);
    assert!(model.status().objective + 0.1 < model.fit().objective);
}

#[test]
fn a_new_lambda_drops_the_samples_and_more_codes_keep_the_fit() {
    let data = synthetic(Pattern::Bars, 200, 1).data;
    let mut machine = Hamming::new(&data, HammingSettings::default().codes(4).patience(40)).unwrap();
    let (error, codes) = (machine.fit().error, machine.codes(0).unwrap());
    machine.update(machine.settings().clone().lambda(3.0).learn_lambda(false)).unwrap();
    assert_eq!((machine.status().samples, machine.lambdas(), machine.status().done), (0, vec![3.0], false));
    assert_eq!(machine.clone().step().stage, Stage::BurnIn);
    machine.update(machine.settings().clone().codes(8)).unwrap();
    assert_eq!((machine.status().error, &machine.codes(0).unwrap()[..codes.len()]), (error, &codes[..]));
    assert!(error > 0.02 && machine.fit().error < 0.001);
}

#[test]
fn an_update_after_any_step_leaves_a_model_that_saves_loads_and_ends() {
    let data = random_data(12, 7, false, 0.1, 1);
    let check = |saved: Vec<u8>, objective: f64| {
        assert!(AnyModel::load(&saved, &data).is_ok() && objective.is_finite())
    };
    for steps in 0..60 {
        let start = HfmSettings::default().method(Method::ALL[steps % 3]).features(2).rounds(4);
        let mut hfm = Hfm::new(&data, start.clone()).unwrap();
        (0..steps / 3).for_each(|_| _ = hfm.step());
        hfm.update(start.clone().features(2 + steps as u32 % 2).g(2.0).ridge(1.0)).unwrap();
        check(hfm.save(), hfm.fit().objective);
        assert_eq!(hfm.status().features, 2 + steps % 2);

        let start = RbmSettings::default().features(2).epochs(2).batch_size(6).grow_every(steps as u32 % 2);
        let mut rbm = Rbm::new(&data, start.clone()).unwrap();
        (0..steps / 2).for_each(|_| _ = rbm.step());
        rbm.update(start.clone().features(4).epochs(1)).unwrap();
        check(rbm.save(), rbm.likelihood(&data).unwrap().marginal);
        assert_eq!(rbm.fit().features, 4);

        for (index, &scheme) in Scheme::ALL.iter().enumerate() {
            let (kind, latent_prior) = (Kind::ALL[steps % 3], LatentPrior::ALL[index % 2]);
            let quick = HammingSettings::default().patience(1).burn_in(1).samples(2).reheats(1);
            let start = quick
                .clone()
                .scheme(scheme)
                .kind(kind)
                .latent_prior(latent_prior)
                .codes(2)
                .upper_codes(vec![2])
                .search(steps % 4 < 2);
            let mut machine = Hamming::new(&data, start.clone()).unwrap();
            (0..steps + steps / 2).for_each(|_| _ = machine.step());
            machine.step_bit();
            machine.update(start.clone().codes(2 + steps as u32 % 2).lambda(1.0).g(1.0)).unwrap();
            check(machine.save(), machine.fit().log_likelihood);
        }
    }
}
