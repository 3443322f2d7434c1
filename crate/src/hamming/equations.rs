//! The Hamming Machines as a textbook: one short function for each equation.
//!
//! The symbols are those of Rukat's slides, *The Hamming Machine*. The slides number no equations,
//! so each function names its slide. Where a slide has a wrong sign, the function says so.
//!
//! | Symbol | Meaning |
//! | --- | --- |
//! | `x` | Row n of the data. Cell d is a bit, or `None` if it is missing. |
//! | `z` | The row's L latent bits, as the bits of a whole number. `has(z, l)` reads zₗ. |
//! | `u` | The L codes. For the signed and sparse kinds, `u[l][d]` is the slides' ũ, which has a sign. |
//! | `lambda` | The dispersion λ. The higher it is, the more closely the data follows the codes. |
//!
//! Indices count from 0 here, and from 1 in the slides.
//!
//! ```
//! use hidden_bits::hamming::Kind;
//! use hidden_bits::hamming::equations::{Theta, latent_log_odds};
//!
//! // Explaining away: the second code gets no credit for a cell that the first already lights.
//! let theta = Theta { kind: Kind::Minimal, u: vec![vec![1, 1, 0], vec![0, 1, 1]], lambda: 1.0 };
//! let x = [Some(true), Some(true), Some(false)];
//! assert!(latent_log_odds(1, &x, 0b00, &theta).abs() < 1e-12);
//! assert!((latent_log_odds(1, &x, 0b01, &theta) + 1.0).abs() < 1e-12);
//! ```

use super::settings::{Kind, LAMBDA};
use crate::numerics::math::{bisect, exp, log, logit, sigmoid, softmax, softplus};
pub use crate::numerics::state::{State, all_states, has, with};
use std::f64::consts::LN_2;

/// The cells of one row.
pub type Row = Vec<Option<bool>>;

/// The parameters of one layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Theta {
    /// How the codes combine.
    pub kind: Kind,
    /// The entry `u[l][d]` of code l for column d.
    pub u: Vec<Vec<i8>>,
    /// The dispersion λ.
    pub lambda: f64,
}

impl Theta {
    /// The same parameters, with one entry of one code changed.
    pub fn with_entry(&self, (l, d): (usize, usize), value: i8) -> Self {
        let mut changed = self.clone();
        changed.u[l][d] = value;
        changed
    }
}

/// The cells of a row or a column that are not missing, each with its index.
pub fn observed(x: &[Option<bool>]) -> impl Iterator<Item = (usize, bool)> {
    x.iter().enumerate().filter_map(|(d, x_d)| Some((d, (*x_d)?)))
}

// ---------------------------------------------------------------------------------------------
// The likelihood

/// "Model derivation": a bit as a sign, x̃ = 2x − 1.
pub fn spin(x: bool) -> i32 {
    2 * i32::from(x) - 1
}

/// "Model derivation": the Hamming distance h(x, uₗ), which counts the cells where a row and code l differ.
pub fn distance_to_code(l: usize, x: &[Option<bool>], theta: &Theta) -> usize {
    observed(x).filter(|&(d, x_d)| x_d != (theta.u[l][d] == 1)).count()
}

/// "Model derivation": the signed machine has p(x | z) ∝ exp(−λ Σₗ zₗ h(x, uₗ)), and this is the exponent.
/// Normalising it, one cell at a time, gives [`cell_probability`].
pub fn log_weight_of_row(x: &[Option<bool>], z: State, theta: &Theta) -> f64 {
    let distances = (0..theta.u.len()).filter(|&l| has(z, l)).map(|l| distance_to_code(l, x, theta));
    -theta.lambda * distances.sum::<usize>() as f64
}

/// "Model derivation": the sum Σₗ zₗ ũₗ of the active codes' entries for cell d. A minimal code's entries
/// are 0 and 1, so for that kind it counts the active codes that have the cell.
pub fn votes(d: usize, z: State, theta: &Theta) -> i32 {
    (0..theta.u.len()).filter(|&l| has(z, l)).map(|l| i32::from(theta.u[l][d])).sum()
}

/// The field f of cell d. For the signed and sparse kinds it is the sum of the votes. For "The minimal
/// Hamming Machine" it is +1 if any active code has the cell, and −1 if none has.
pub fn field(d: usize, z: State, theta: &Theta) -> i32 {
    match theta.kind {
        Kind::Signed | Kind::Sparse => votes(d, z, theta),
        Kind::Minimal => spin(votes(d, z, theta) > 0),
    }
}

/// "Graphical model representation": p(x_d = 1 | z) = σ(λ f). "Model derivation" has −λ, by a slip.
pub fn cell_probability(d: usize, z: State, theta: &Theta) -> f64 {
    sigmoid(theta.lambda * f64::from(field(d, z, theta)))
}

/// "Abbreviations": the count a = x̃ f, which is positive where the field agrees with the cell.
pub fn agreement(d: usize, x_d: bool, z: State, theta: &Theta) -> i32 {
    spin(x_d) * field(d, z, theta)
}

/// "The minimal Hamming Machine": the Hamming distance h between a row and the picture that z makes. That
/// kind has p(x | z) ∝ exp(−λ h), where the slide has +λ by a slip. A field of zero counts as wrong.
pub fn hamming_distance(x: &[Option<bool>], z: State, theta: &Theta) -> usize {
    observed(x).filter(|&(d, x_d)| agreement(d, x_d, z, theta) <= 0).count()
}

/// "Gibbs sampling – full conditionals": γ(a) = log(1 + e^(−λa)) = −log σ(λa), the cost of one cell.
pub fn gamma(a: i32, lambda: f64) -> f64 {
    softplus(-lambda * f64::from(a))
}

/// "Abbreviations": the likelihood is Π σ(λa), so for one row log p(x | z) = −Σ_d γ(a_d).
pub fn log_likelihood(x: &[Option<bool>], z: State, theta: &Theta) -> f64 {
    -observed(x).map(|(d, x_d)| gamma(agreement(d, x_d, z, theta), theta.lambda)).sum::<f64>()
}

/// "The multi-layer Hamming Machine": each layer's bits are the data of the layer above. This is
/// Σₖ log p(z\[k − 1\] | z\[k\]) for one row, where the first term is that of x. The joint adds the priors.
pub fn log_likelihood_of_layers(x: &[Option<bool>], z: &[State], layers: &[Theta]) -> f64 {
    let beneath = |k: usize| match k {
        0 => x.to_vec(),
        _ => (0..layers[k - 1].u.len()).map(|l| Some(has(z[k - 1], l))).collect(),
    };
    (0..layers.len()).map(|k| log_likelihood(&beneath(k), z[k], &layers[k])).sum()
}

/// Bayes' rule, by enumeration: p(z | x) ∝ p(x | z) p(z), for each of the 2ᴸ states in order.
pub fn posterior(x: &[Option<bool>], theta: &Theta, log_prior: impl Fn(State) -> f64) -> Vec<f64> {
    let mut p: Vec<f64> =
        all_states(theta.u.len()).map(|z| log_likelihood(x, z, theta) + log_prior(z)).collect();
    softmax(&mut p);
    p
}

// ---------------------------------------------------------------------------------------------
// The full conditionals

/// "Gibbs sampling – full conditionals": the log-likelihood ratio of latent bit l, which is
/// Σ_d [γ(a with zₗ = 0) − γ(a with zₗ = 1)]. Under a flat prior, p(zₗ = 1 | rest) is σ of this. The slide
/// writes the same difference as the present a against the a after a flip, with the sign −z̃ in front.
pub fn latent_log_odds(l: usize, x: &[Option<bool>], z: State, theta: &Theta) -> f64 {
    let cost = |d, x_d, on| gamma(agreement(d, x_d, with(z, l, on), theta), theta.lambda);
    observed(x).map(|(d, x_d)| cost(d, x_d, false) - cost(d, x_d, true)).sum()
}

/// "Multilayer conditionals": with a layer above, p(zₗ = 1 | rest) is σ of [`latent_log_odds`] plus this
/// term. It is λ f, as for a cell.
pub fn log_odds_from_above(l: usize, z_above: State, above: &Theta) -> f64 {
    above.lambda * f64::from(field(l, z_above, above))
}

/// "The sparse Hamming Machine": the log weight −Σₙ γ(aₙ) of giving entry d of code l some value.
/// `column` is column d of the data, and `z` has every row's bits. p(value | rest) is the softmax of these.
pub fn entry_log_weight(
    (l, d): (usize, usize),
    value: i8,
    column: &[Option<bool>],
    z: &[State],
    theta: &Theta,
) -> f64 {
    let theta = theta.with_entry((l, d), value);
    -observed(column).map(|(n, x_n)| gamma(agreement(d, x_n, z[n], &theta), theta.lambda)).sum::<f64>()
}

/// "Gibbs sampling – full conditionals": the log-likelihood ratio of an entry that has two values,
/// Σₙ [γ(a with u off) − γ(a with u on)]. Under a flat prior, p(u = 1 | rest) is σ of this. By "Effect on
/// the conditionals", any other prior adds its log-odds.
pub fn entry_log_odds(entry: (usize, usize), column: &[Option<bool>], z: &[State], theta: &Theta) -> f64 {
    let off = if theta.kind == Kind::Minimal { 0 } else { -1 };
    entry_log_weight(entry, 1, column, z, theta) - entry_log_weight(entry, off, column, z, theta)
}

// ---------------------------------------------------------------------------------------------
// The samplers. `p` is a variable's full conditional, `y` its present value and `next` another value.

/// "The modified metropolised Gibbs sampler": plain Gibbs sampling moves with probability p(y′ | rest).
pub fn gibbs_move_probability(p: &[f64], next: usize) -> f64 {
    p[next]
}

/// "The modified metropolised Gibbs sampler": it always proposes a change, q(y′ | y) = p(y′) / (1 − p(y)).
pub fn proposal_probability(p: &[f64], y: usize, next: usize) -> f64 {
    p[next] / (1.0 - p[y])
}

/// "The modified metropolised Gibbs sampler": the Hastings ratio p(y′) q(y | y′) / (p(y) q(y′ | y)), at
/// most 1. For a bit it is the slide's mutation probability, p(y′) / (1 − p(y′)).
pub fn acceptance_probability(p: &[f64], y: usize, next: usize) -> f64 {
    ((1.0 - p[y]) / (1.0 - p[next])).min(1.0)
}

/// "Alternative sampling schemes": in parallel tempering, the probability that two chains swap states.
/// Each is given by its inverse temperature β and its log-likelihood.
pub fn swap_probability((beta, log_p): (f64, f64), (other_beta, other_log_p): (f64, f64)) -> f64 {
    exp((beta - other_beta) * (other_log_p - log_p)).min(1.0)
}

// ---------------------------------------------------------------------------------------------
// Priors on a code. Each gives the log-odds that an entry is on, when k of the D − 1 others are.

/// "Effect on the conditionals": under a Bernoulli prior, the log-odds are log(r / (1 − r)).
pub fn bernoulli_log_odds(rate: f64) -> f64 {
    logit(rate)
}

/// The Bernoulli prior times Binomial(size; D, r) (ours), which holds the size closer to rD.
pub fn binomial_log_odds(k: usize, columns: usize, rate: f64) -> f64 {
    2.0 * logit(rate) + log((columns - k) as f64 / (k + 1) as f64)
}

/// The Bernoulli prior with its rate integrated out under a uniform prior (ours). By Laplace's rule of
/// succession, the entry is on with probability (k + 1) / (D + 1).
pub fn learned_log_odds(k: usize, columns: usize) -> f64 {
    log((k + 1) as f64 / (columns - k) as f64)
}

/// "Types of priors": p(u = 1) is ½ while q ≤ 1, and ½ e^(−a (q − 1)) beyond. We read q as the code's size
/// with this entry on, k + 1, over its target size rD.
pub fn step_exp_log_odds(k: usize, columns: usize, rate: f64, a: f64) -> f64 {
    let q = (k + 1) as f64 / (rate * columns as f64);
    let log_p = -LN_2 - a * (q - 1.0).max(0.0);
    log_p - log(1.0 - exp(log_p))
}

// ---------------------------------------------------------------------------------------------
// Learning λ and the rates (ours)

/// The log prior of λ, σ(λ) σ(−λ). It amounts to pseudo-counts of one right cell and one wrong one,
/// which keep λ finite at an exact fit.
pub fn log_lambda_prior(lambda: f64) -> f64 {
    -gamma(1, lambda) - gamma(-1, lambda)
}

/// The most probable λ, given the count a of each observed cell. The slope of the log posterior is
/// Σ a σ(−λa) over the cells and the pseudo-counts, and it falls as λ grows.
pub fn best_lambda(agreements: &[i32]) -> f64 {
    let counts = || agreements.iter().chain(&[1, -1]).map(|&a| f64::from(a));
    bisect(LAMBDA, |lambda| counts().map(|a| a * sigmoid(-lambda * a)).sum::<f64>() > 0.0)
}

/// log p(zₗ of all rows | r), when `used` of the rows use code l. Under a uniform prior, r is then
/// Beta(used + 1, rows − used + 1).
pub fn log_rate_likelihood(rate: f64, used: f64, rows: f64) -> f64 {
    used * log(rate) + (rows - used) * log(1.0 - rate)
}

// ---------------------------------------------------------------------------------------------
// Noise rates for each column (ours). In place of σ(−λ) and σ(λ), each column of a minimal machine has
// two rates of its own. Psychometricians know this as the DINO model. `u` is the codes.

/// The two chances that a column's cell is 1. They are uniform a priori, but for their order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoiseRates {
    /// The chance where no active code has the column.
    pub background: f64,
    /// The chance where one has. It is never the lower of the two.
    pub hit: f64,
}

/// Whether any active code has column d.
pub fn is_covered(d: usize, z: State, u: &[Vec<i8>]) -> bool {
    (0..u.len()).any(|l| has(z, l) && u[l][d] == 1)
}

/// p(x_d | z): a cell is 1 at its column's hit rate if it is covered, and otherwise at its background rate.
pub fn noisy_cell_probability(x_d: bool, covered: bool, rates: NoiseRates) -> f64 {
    let rate = if covered { rates.hit } else { rates.background };
    if x_d { rate } else { 1.0 - rate }
}

/// log p(x | z) for one row.
pub fn noisy_log_likelihood(x: &[Option<bool>], z: State, u: &[Vec<i8>], noise: &[NoiseRates]) -> f64 {
    observed(x).map(|(d, x_d)| log(noisy_cell_probability(x_d, is_covered(d, z, u), noise[d]))).sum()
}

/// A cell's vote for being covered, in place of ±λ: log(hit / background) if it is lit, and
/// log((1 − hit) / (1 − background)) if it is dark.
pub fn cell_vote(x_d: bool, rates: NoiseRates) -> f64 {
    log(noisy_cell_probability(x_d, true, rates) / noisy_cell_probability(x_d, false, rates))
}

/// The observed cells of a row that bit l decides: those that code l has, and no other active code has.
pub fn cells_decided(l: usize, x: &[Option<bool>], z: State, u: &[Vec<i8>]) -> Vec<(usize, bool)> {
    observed(x).filter(|&(d, _)| u[l][d] == 1 && !is_covered(d, with(z, l, false), u)).collect()
}

/// The log-likelihood ratio of latent bit l is the sum of those cells' votes.
pub fn noisy_latent_log_odds(
    l: usize,
    x: &[Option<bool>],
    z: State,
    u: &[Vec<i8>],
    noise: &[NoiseRates],
) -> f64 {
    cells_decided(l, x, z, u).into_iter().map(|(d, x_d)| cell_vote(x_d, noise[d])).sum()
}

/// The observed cells of column d that its entry in code l decides: those whose row uses code l, and no
/// other code that has the column.
pub fn rows_decided(
    (l, d): (usize, usize),
    column: &[Option<bool>],
    z: &[State],
    u: &[Vec<i8>],
) -> Vec<bool> {
    let is_decided = |n: usize| has(z[n], l) && !is_covered(d, with(z[n], l, false), u);
    observed(column).filter(|&(n, _)| is_decided(n)).map(|(_, x_n)| x_n).collect()
}

/// The log-likelihood ratio of that entry is the sum of those cells' votes.
pub fn noisy_entry_log_odds(
    entry: (usize, usize),
    column: &[Option<bool>],
    z: &[State],
    u: &[Vec<i8>],
    rates: NoiseRates,
) -> f64 {
    rows_decided(entry, column, z, u).into_iter().map(|x_n| cell_vote(x_n, rates)).sum()
}

/// How many of column d's covered cells are lit, and how many are observed; or the same of its other cells.
/// By [`log_rate_likelihood`], their rate is then Beta(lit + 1, cells − lit + 1), cut off at the other rate.
pub fn rate_counts(
    d: usize,
    covered: bool,
    column: &[Option<bool>],
    z: &[State],
    u: &[Vec<i8>],
) -> (f64, f64) {
    let cells = || observed(column).filter(|&(n, _)| is_covered(d, z[n], u) == covered);
    (cells().filter(|&(_, x_n)| x_n).count() as f64, cells().count() as f64)
}

// ---------------------------------------------------------------------------------------------
// The fixed-point equations. They ignore explaining away, by treating the likelihood as a product
// with one factor for each cell and code. Each variable then follows the sign of its own votes.

/// An entry as the sign ũ. A minimal code's 0 votes against the cell, and a sparse code's 0 abstains.
pub fn entry_spin((l, d): (usize, usize), theta: &Theta) -> i32 {
    if theta.kind == Kind::Minimal { spin(theta.u[l][d] == 1) } else { theta.u[l][d].into() }
}

/// "Simple fixed point equations": zₗ = 1 if Σ_d x̃ ũ, plus Σ z ũ from any layer above, is positive.
pub fn fixed_point_latent(
    l: usize,
    x: &[Option<bool>],
    theta: &Theta,
    above: Option<(State, &Theta)>,
) -> bool {
    let from_data: i32 = observed(x).map(|(d, x_d)| spin(x_d) * entry_spin((l, d), theta)).sum();
    let from_above = above.map_or(0, |(z, above)| {
        (0..above.u.len()).filter(|&k| has(z, k)).map(|k| entry_spin((k, l), above)).sum()
    });
    from_data + from_above > 0
}

/// "Simple fixed point equations": an entry of code l is on if Σₙ x̃ zₗ is positive. A sparse code
/// abstains on a tie.
pub fn fixed_point_entry(l: usize, column: &[Option<bool>], z: &[State], kind: Kind) -> i8 {
    let sum: i32 = observed(column).filter(|&(n, _)| has(z[n], l)).map(|(_, x_n)| spin(x_n)).sum();
    match kind {
        Kind::Minimal => (sum > 0).into(),
        Kind::Signed => spin(sum > 0) as i8,
        Kind::Sparse => sum.signum() as i8,
    }
}
