use hidden_bits::hamming::{CodePrior, HammingSettings};
use hidden_bits::settings::{Settings, Value};

#[test]
fn a_code_rate_alone_asks_for_the_bernoulli_prior() {
    let (rate, flat) = (("codeRate", Value::Number(0.1)), ("codePrior", Value::Text("flat".into())));
    let prior = |given: &[(&str, Value)]| HammingSettings::from_named(given).unwrap().code_prior;
    assert_eq!(prior(&[]), CodePrior::Flat);
    assert_eq!(prior(&[rate.clone(), flat.clone()]), CodePrior::Flat);
    assert_eq!(prior(&[flat, rate.clone()]), CodePrior::Flat);
    assert_eq!(prior(&[rate]), CodePrior::Bernoulli);
}
