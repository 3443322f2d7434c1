//! The all-at-once E-step for four pictures: the four states of two features are dealt out, one to each.

use super::support::{MAX_WEIGHT, check_count, check_length, check_numbers, problem, report};
use crate::Result;
use crate::hfm::equations::{self, Row, State, Theta};
use crate::hfm::textbook;

problem! {
    /// Four pictures and the weights of two features.
    pub struct Dealing {
        /// The pictures, of up to 16 pixels.
        pub pictures: [Vec<f64>; 4],
        /// The bias of each pixel.
        pub bias: Vec<f64>,
        /// The weights of each feature.
        pub weights: [Vec<f64>; 2],
    }
}

report! {
    /// What each pairing of a picture with a state is worth. States have the first feature as the lowest bit.
    pub struct Deal {
        /// The field of each pixel in each state.
        pub fields: [Vec<f64>; 4],
        /// log p(x | s), for each picture and then each state.
        pub log_likelihoods: [[f64; 4]; 4],
        /// The part of that which depends on both: Σⱼ xⱼ (hⱼ(s) − aⱼ).
        pub scores: [[f64; 4]; 4],
        /// The highest total score of any deal.
        pub best: f64,
    }
}

/// Scores every pairing.
pub fn dealing(Dealing { pictures, bias, weights }: &Dealing) -> Result<Deal> {
    check_count("The number of pixels", bias.len(), 1, 16)?;
    pictures
        .iter()
        .chain(weights)
        .try_for_each(|row| check_length("pixels in a row", row.len(), bias.len()))?;
    check_numbers("A pixel", pictures.iter().flatten(), 0.0, 1.0)?;
    check_numbers("A parameter", weights.iter().flatten().chain(bias), -MAX_WEIGHT, MAX_WEIGHT)?;
    let (theta, states): (_, [State; 4]) = (Theta { a: bias.clone(), w: weights.to_vec() }, [0, 1, 2, 3]);
    let fields: [Vec<f64>; 4] =
        states.map(|s| (0..bias.len()).map(|j| equations::field(j, s, &theta)).collect());
    let score = |x: &[f64], h: &[f64]| (0..bias.len()).map(|j| x[j] * (h[j] - bias[j])).sum::<f64>();
    let scores = pictures.each_ref().map(|x| fields.each_ref().map(|h| score(x, h)));
    let rows = pictures.each_ref().map(|x| x.iter().copied().map(Some).collect::<Row>());
    let mut dealt = states;
    textbook::assign(&rows, &[0, 1, 2, 3], &mut dealt, &theta);
    Ok(Deal {
        log_likelihoods: rows.map(|x| states.map(|s| equations::log_likelihood(&x, s, &theta))),
        best: (0..4).map(|n| scores[n][dealt[n] as usize]).sum(),
        fields,
        scores,
    })
}
