//! EM as on a blackboard: plain loops over the [`equations`](super::equations).
//!
//! [`Hfm`](super::Hfm) takes the same steps on vectors, and tests hold it to these.
//!
//! ```
//! use hidden_bits::hfm::equations::{Row, Theta, mean_log_marginal};
//! use hidden_bits::hfm::textbook::em;
//!
//! let data: Vec<Row> = [[1.0, 1.0], [1.0, 1.0], [0.0, 0.0]].iter().map(|x| x.map(Some).into()).collect();
//! let (start, g) = (Theta { a: vec![0.0; 2], w: vec![vec![1.0, 1.0]] }, 0.7);
//! let after = |rounds| mean_log_marginal(&data, &em(&data, start.clone(), g, 0.01, rounds), g);
//! assert!(after(0) < after(1) && after(1) < after(2));
//! ```

use super::equations::*;
use crate::numerics::math::exp;
use crate::numerics::random::Random;

/// EM: each round raises the lower bound in Q, and then in θ.
pub fn em(data: &[Row], mut theta: Theta, g: f64, ridge: f64, rounds: usize) -> Theta {
    for _ in 0..rounds {
        let qs = e_step(data, &theta, g);
        theta = m_step(data, &qs, theta, ridge);
    }
    theta
}

/// Hard EM from some states, until no row changes its state. Each row's Q has all its weight on one state.
pub fn hard_em(
    data: &[Row],
    mut states: Vec<State>,
    mut theta: Theta,
    g: f64,
    ridge: f64,
) -> (Vec<State>, Theta) {
    loop {
        theta = m_step(data, &certainties(&states), theta, ridge);
        let best: Vec<State> = data.iter().map(|x| best_state(x, &theta, g)).collect();
        if best == states {
            return (states, theta);
        }
        states = best;
    }
}

/// Section 2.3: add one feature at a time, switch it on for the rows that are described worst, and run hard EM.
pub fn one_at_a_time(data: &[Row], features: usize, g: f64, ridge: f64) -> (Vec<State>, Theta) {
    let (mut states, zeros) = (vec![0; data.len()], vec![0.0; data[0].len()]);
    let mut theta = m_step(data, &certainties(&states), Theta { a: zeros.clone(), w: Vec::new() }, ridge);
    for n in 0..features {
        let score = |row: usize| log_likelihood(&data[row], states[row], &theta);
        let mut worst_first: Vec<usize> = (0..data.len()).collect();
        worst_first.sort_by(|&a, &b| score(a).total_cmp(&score(b)));
        let count = (new_feature_share(n, g) * data.len() as f64).round().max(1.0);
        for &row in &worst_first[..count as usize] {
            states[row] = with(states[row], n, true);
        }
        theta.w.push(zeros.clone());
        (states, theta) = hard_em(data, states, theta, g, ridge);
    }
    (states, theta)
}

/// The E-step: each row's Q becomes its posterior over the states.
pub fn e_step(data: &[Row], theta: &Theta, g: f64) -> Vec<Distribution> {
    data.iter().map(|x| posterior(x, theta, g)).collect()
}

/// For each row, the Q that has all its weight on the given state.
pub fn certainties(states: &[State]) -> Vec<Distribution> {
    states.iter().map(|&s| vec![(s, 1.0)]).collect()
}

/// The M-step: one logistic regression for each column, solved by Newton's method.
pub fn m_step(data: &[Row], qs: &[Distribution], mut theta: Theta, ridge: f64) -> Theta {
    for j in 0..theta.a.len() {
        let sums = statistics(j, data, qs, theta.n());
        let objective =
            |theta: &Theta| expected_log_likelihood(j, &sums, theta) + ridge_term(j, theta, ridge);
        while let Some(step) = newton_step(j, &sums, &theta, ridge) {
            // Far from the optimum a whole step can overshoot, so it is halved until it gains.
            let (before, mut length) = (objective(&theta), 1.0);
            theta.move_column(j, length, &step);
            while objective(&theta) < before && length > 1e-9 {
                length /= 2.0;
                theta.move_column(j, -length, &step);
            }
            if objective(&theta) - before < 1e-8 {
                break;
            }
        }
    }
    theta
}

/// One step of the paper's M-step, which is gradient ascent: θ ← θ + rate · gradient.
pub fn gradient_step(data: &[Row], qs: &[Distribution], mut theta: Theta, rate: f64, ridge: f64) -> Theta {
    for j in 0..theta.a.len() {
        let sums = statistics(j, data, qs, theta.n());
        theta.move_column(j, rate, &gradient(j, &sums, &theta, ridge));
    }
    theta
}

/// Monte Carlo EM: each row keeps one state. The E-step redraws it, and the M-step climbs the gradient there.
pub fn monte_carlo_em(
    data: &[Row],
    (mut states, mut theta): (Vec<State>, Theta),
    (g, rate, ridge): (f64, f64, f64),
    rounds: usize,
    random: &mut Random,
) -> (Vec<State>, Theta) {
    for _ in 0..rounds {
        for (x, s) in data.iter().zip(&mut states) {
            *s = sweep(*s, theta.n(), |s| log_joint(x, s, &theta, g), random);
        }
        theta = gradient_step(data, &certainties(&states), theta, rate, ridge);
    }
    (states, theta)
}

/// A Gibbs sweep: each of n bits is redrawn in turn, given the others.
pub fn sweep(mut s: State, n: usize, log_p: impl Fn(State) -> f64, random: &mut Random) -> State {
    for (i, uniform) in (0..n).zip(random.uniforms()) {
        s = with(s, i, uniform < conditional(i, s, &log_p));
    }
    s
}

/// The gradient step that a fit takes, which needs no tuning: the bits are centred on their `means`, and each
/// slope is scaled by its usual size. `squares[j]` keeps those sizes. `ridges` has one for each entry of θⱼ, per row.
pub fn adaptive_step(
    (data, states): (&[Row], &[State]),
    mut theta: Theta,
    squares: &mut [Vec<f64>],
    (rate, weight): (f64, f64),
    (means, ridges): (&[f64], &[f64]),
) -> Theta {
    for (j, squares) in squares.iter_mut().enumerate() {
        let total = gradient(j, &statistics(j, data, &certainties(states), theta.n()), &theta, 0.0);
        let slope = |k: usize| total[k] / data.len() as f64 - ridges[k] * theta.column(j)[k];
        let slopes = centred(&Vec::from_iter((0..=theta.n()).map(slope)), means);
        let mut step: Vec<f64> =
            slopes.iter().zip(squares).map(|(&slope, square)| scaled_slope(slope, square, weight)).collect();
        // The step is in the centred bias, bⱼ = aⱼ + Σᵢ E[sᵢ] wᵢⱼ.
        step[0] -= step[1..].iter().zip(means).map(|(change, mean)| change * mean).sum::<f64>();
        theta.move_column(j, rate, &step);
    }
    theta
}

/// The power β of the likelihood after some of the steps from the prior to the posterior. The distribution
/// changes fastest near the prior, so the steps are shortest there.
pub fn inverse_temperature(step: usize, steps: usize) -> f64 {
    (step * step) as f64 / (steps * steps) as f64
}

/// Annealed importance sampling: takes a draw of the prior to the posterior, through p(s) p(x | s)^β. Returns
/// the log of a weight whose mean is p(x).
pub fn annealed_log_weight(
    x: &[Option<f64>],
    mut s: State,
    (theta, g): (&Theta, f64),
    steps: usize,
    random: &mut Random,
) -> f64 {
    let mut log_weight = 0.0;
    for step in 1..=steps {
        let beta = inverse_temperature(step, steps);
        log_weight += (beta - inverse_temperature(step - 1, steps)) * log_likelihood(x, s, theta);
        s = sweep(s, theta.n(), |s| log_prior(s, theta.n(), g) + beta * log_likelihood(x, s, theta), random);
    }
    log_weight
}

/// Section 3.4: learn all features at once. The states are a sample of the prior, and are only ever
/// exchanged among the rows of a block.
pub fn all_at_once(
    data: &[Row],
    (mut states, mut theta): (Vec<State>, Theta),
    (block, batch_size, rate, ridge): (usize, usize, f64, f64),
    rounds: usize,
    random: &mut Random,
) -> (Vec<State>, Theta) {
    for _ in 0..rounds {
        for rows in random.permutation(data.len()).chunks(block) {
            assign(data, rows, &mut states, &theta);
        }
        let order = random.permutation(data.len());
        theta = epoch(data, &states, order.chunks(batch_size), theta, rate, ridge);
    }
    (states, theta)
}

/// The E-step of section 3.4: give some rows the permutation of their states that makes them most likely.
/// This tries every permutation, so it suits only a few rows.
pub fn assign(data: &[Row], rows: &[usize], states: &mut [State], theta: &Theta) {
    let pool: Vec<State> = rows.iter().map(|&row| states[row]).collect();
    let scores: Vec<Vec<f64>> = rows
        .iter()
        .map(|&row| pool.iter().map(|&s| log_likelihood(&data[row], s, theta)).collect())
        .collect();
    let total = |order: &Vec<usize>| scores.iter().zip(order).map(|(of_row, &k)| of_row[k]).sum::<f64>();
    let best = permutations(rows.len()).into_iter().max_by(|a, b| total(a).total_cmp(&total(b)));
    rows.iter().zip(best.unwrap_or_default()).for_each(|(&row, k)| states[row] = pool[k]);
}

/// Every order of the numbers below `count`.
fn permutations(count: usize) -> Vec<Vec<usize>> {
    let Some(last) = count.checked_sub(1) else { return vec![Vec::new()] };
    let with_last =
        |order: Vec<usize>| (0..count).map(move |at| [&order[..at], &[last], &order[at..]].concat());
    permutations(last).into_iter().flat_map(with_last).collect()
}

/// The M-step of section 3.4: a gradient step for each mini-batch of rows. The ridge acts once, at the end.
pub fn epoch<'a>(
    data: &[Row],
    states: &[State],
    mini_batches: impl Iterator<Item = &'a [usize]>,
    mut theta: Theta,
    rate: f64,
    ridge: f64,
) -> Theta {
    for rows in mini_batches {
        let (some, their_states): (Vec<Row>, Vec<State>) =
            rows.iter().map(|&row| (data[row].clone(), states[row])).unzip();
        theta = gradient_step(&some, &certainties(&their_states), theta, rate, 0.0);
    }
    theta.w.iter_mut().flatten().chain(&mut theta.a).for_each(|value| *value *= exp(-ridge * rate));
    theta
}
