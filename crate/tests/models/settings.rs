use crate::support::*;
use hidden_bits::describe_saved;
use hidden_bits::hamming::{CodePrior, Hamming, HammingSettings};
use hidden_bits::settings::{Settings, Value};

#[test]
fn a_code_rate_alone_asks_for_the_bernoulli_prior() {
    let (rate, flat) = (("codeRate", Value::Number(0.1)), ("codePrior", Value::Text("flat".into())));
    let prior = |given: &[(&str, Value)]| HammingSettings::from_named(given).unwrap().code_prior;
    assert_eq!(prior(&[]), CodePrior::Flat);
    assert_eq!(prior(&[rate.clone(), flat.clone()]), CodePrior::Flat);
    assert_eq!(prior(&[flat, rate.clone()]), CodePrior::Flat);
    let named = HammingSettings::from_named(&[rate]).unwrap();
    assert_eq!(named.code_prior, CodePrior::Bernoulli);
    assert_eq!(named, HammingSettings::default().with_code_rate(0.1));
    let chosen = HammingSettings { code_prior: CodePrior::StepExp, ..Default::default() };
    assert_eq!(chosen.with_code_rate(0.2).code_prior, CodePrior::StepExp);
}

#[test]
fn a_renamed_setting_takes_either_name_and_is_saved_under_its_first() {
    let [first, present] = ["coolness", "inverseTemperature"]
        .map(|name| HammingSettings::from_named(&[(name, Value::Number(0.5))]).unwrap());
    assert_eq!((first.coolness, first.inverse_temperature()), (0.5, 0.5));
    assert_eq!(first, present);
    let file = Hamming::new(&random_data(3, 3, false, 0.0, 1), present).unwrap().save();
    let saved = describe_saved(&file).unwrap().settings;
    assert_eq!((saved.get("coolness"), saved.get("inverseTemperature")), (Some(&Value::Number(0.5)), None));
}
