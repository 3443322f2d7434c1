use crate::support::*;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::hamming::{Hamming, HammingSettings};
use hidden_bits::hfm::{Hfm, HfmSettings};
use hidden_bits::rbm::Rbm;
use hidden_bits::studies::{Chains, SizeSelection, convergence};

#[test]
fn chains_are_the_runs_of_consecutive_seeds() {
    let data = synthetic(Pattern::Bars, 40, 1).data.flipped(0.1, 1).unwrap();
    let settings =
        |seed| HammingSettings { search: false, burn_in: 2, samples: 9, seed, ..Default::default() };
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

#[test]
fn size_selection_scores_each_size_on_cells_that_it_never_saw() {
    let data = synthetic(Pattern::FourFeatures, 1500, 1).data;
    let make = |data: &_, features| Hfm::new(data, HfmSettings { features, ..Default::default() });
    let mut selection = SizeSelection::new(&data, &[1, 4, 9], 0.2, 3).unwrap();
    let found = selection.fit(make).unwrap();
    assert_eq!((found.done, found.best), (true, Some(4)));

    let (kept, held_out) = data.split_cells(0.2, 3).unwrap();
    let mut alone = make(&kept, 1).unwrap();
    alone.fit();
    let guess = alone.reconstruction(0..1500).unwrap();
    assert_eq!(found.scores[0].log_score, held_out.log_score(&guess).unwrap());
    assert!(selection.record(&guess).unwrap_err().to_string().contains("Every size has been scored"));
    assert!(SizeSelection::new(&data, &[1], 0.0, 1).unwrap_err().to_string().contains("none to score"));
}
