use crate::support::*;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::hamming::{Hamming, HammingSettings};
use hidden_bits::rbm::Rbm;
use hidden_bits::studies::{Chains, convergence};

#[test]
fn chains_are_the_runs_of_consecutive_seeds() {
    let data = synthetic(Pattern::Bars, 40, 1).data.flipped(0.1, 1).unwrap();
    let settings = |seed| HammingSettings::default().search(false).burn_in(2).samples(9).seed(seed);
    let mut chains = Chains::<Hamming>::new(&data, settings(u32::MAX), 2).unwrap();
    while !chains.step() {
        assert_eq!(chains.convergence().is_some(), chains.models()[0].status().samples >= 4);
    }
    let traces = [u32::MAX, 0].map(|seed| {
        let mut alone = Hamming::new(&data, settings(seed)).unwrap();
        alone.fit();
        alone.trace()
    });
    assert_eq!(chains.convergence(), convergence(&traces.concat(), 2).ok());
    let refusal = Chains::<Rbm>::new(&data, Default::default(), 1).unwrap_err().to_string();
    assert_eq!(refusal, "chains must be a whole number from 2 to 64, but it is 1.");
}
