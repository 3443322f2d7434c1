//! An RBM with two pixels and one hidden unit, whose gradient can be worked out exactly.

use super::support::{MAX_WEIGHT, check_count, check_numbers, problem, report, slope};
use crate::Result;
use crate::numerics::math::exp;
use crate::rbm::equations::{self, Theta};
use crate::rbm::textbook;

const PICTURES: [[f64; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
const LEARNING_RATE: f64 = 2.0;

problem! {
    /// Counts of the four pictures of two pixels, with the first pixel as the lowest bit, and an RBM.
    pub struct Boltzmann {
        /// How often each picture is in the data, from 1 to 200.
        pub counts: [u32; 4],
        /// The two weights, the two pixels' biases and the hidden unit's bias, each from −6 to 6.
        pub parameters: [f64; 5],
    }
}

report! {
    /// The data beside the machine. Each list has one number for each picture.
    pub struct BoltzmannFit {
        /// The share of the data.
        pub data: [f64; 4],
        /// The machine's p(x).
        pub model: [f64; 4],
        /// p(s = 1 | x).
        pub hidden: [f64; 4],
        /// e^(−E(x, s)), for s = 0 and s = 1.
        pub weights: [[f64; 2]; 4],
        /// Z, the sum of all those.
        pub partition: f64,
        /// The mean log-likelihood of the data.
        pub objective: f64,
        /// Its gradient along the parameters.
        pub gradient: [f64; 5],
        /// Its slope along the first weight, by a finite difference.
        pub slope: f64,
        /// The parameters after a step up the gradient.
        pub climbed: [f64; 5],
    }
}

fn theta([u_1, u_2, b_1, b_2, c]: [f64; 5]) -> Theta {
    Theta { b: vec![b_1, b_2], c: vec![c], u: vec![vec![u_1, u_2]] }
}

fn flat(Theta { b, c, u }: Theta) -> [f64; 5] {
    [u[0][0], u[0][1], b[0], b[1], c[0]]
}

/// The likelihood and its exact gradient.
pub fn boltzmann(&Boltzmann { counts, parameters }: &Boltzmann) -> Result<BoltzmannFit> {
    counts.iter().try_for_each(|&count| check_count("A count", count as usize, 1, 200))?;
    check_numbers("A parameter", &parameters, -MAX_WEIGHT, MAX_WEIGHT)?;
    let data: Vec<Vec<f64>> = (0..4).flat_map(|k| vec![PICTURES[k].to_vec(); counts[k] as usize]).collect();
    let now = theta(parameters);
    let model = PICTURES.map(|x| exp(equations::log_marginal(&x, &now)));
    // Contrastive divergence would sample pictures from the machine. Here all four are listed instead.
    let towards = PICTURES.map(|x| flat(textbook::gradient_step(&data, &[x.to_vec()], &now, 1.0)));
    let gradient: [f64; 5] =
        [0, 1, 2, 3, 4].map(|k| (0..4).map(|x| model[x] * (towards[x][k] - parameters[k])).sum());
    let [u_1, u_2, b_1, b_2, c] = parameters;
    Ok(BoltzmannFit {
        data: counts.map(|count| f64::from(count) / data.len() as f64),
        hidden: PICTURES.map(|x| equations::hidden_probability(0, &x, &now)),
        weights: PICTURES.map(|x| [0, 1].map(|s| exp(-equations::energy(&x, s, &now)))),
        partition: exp(equations::log_partition(&now)),
        objective: equations::mean_log_marginal(&data, &now),
        slope: slope(|nudge| equations::mean_log_marginal(&data, &theta([u_1 + nudge, u_2, b_1, b_2, c]))),
        climbed: std::array::from_fn(|k| {
            (parameters[k] + LEARNING_RATE * gradient[k]).clamp(-MAX_WEIGHT, MAX_WEIGHT)
        }),
        model,
        gradient,
    })
}
