//! The two steps of Monte Carlo EM on a mini-batch of rows: sums over a Gibbs sweep, and a step up their gradient.

use super::sweep::Sweeper;
use crate::hfm::equations::LEAST_GRADIENT;
use crate::hfm::steps::Batch;
use crate::model::Parameters;
use crate::numerics::bits::ones_of_word;
use crate::numerics::pacing;
use crate::numerics::random::Random;
use crate::numerics::simd::{self, Lanes};
use crate::numerics::state::{State, active};

/// The residuals of this many rows are added up together, while they are in the cache.
const ROWS_AT_ONCE: usize = u32::BITS as usize;

/// What the M-step needs to know of a mini-batch. Each is a mean over its rows.
#[derive(Clone, Debug)]
pub(crate) struct Sums {
    /// (xⱼ − pⱼ) v(s), terms × columns: the gradient of the log-likelihood.
    pub gradient: Vec<Lanes>,
    /// pⱼ (1 − pⱼ).
    pub variances: Vec<Lanes>,
    /// sᵢ.
    pub bits: Vec<f64>,
}

/// Gives each of some rows one Gibbs sweep from its state, and calls `visit(row, sweeper)` after it.
pub async fn sweep_rows(
    batch: Batch<'_>,
    rows: &[(usize, State)],
    random: &mut Random,
    mut visit: impl FnMut(usize, &Sweeper),
) -> Sums {
    let (width, features, share) =
        (batch.parameters.width(), batch.parameters.features(), 1.0 / rows.len() as f32);
    let (mut sweeper, mut residuals) = (Sweeper::new(batch), vec![Lanes::ZERO; ROWS_AT_ONCE * width]);
    let (mut gradient, mut variances) = (vec![Lanes::ZERO; (features + 1) * width], vec![Lanes::ZERO; width]);
    let (mut bits, mut users) = (vec![0.0; features], vec![0u32; features + 1]);
    for rows in rows.chunks(ROWS_AT_ONCE) {
        users.fill(0);
        for (index, (&(row, state), residual)) in rows.iter().zip(residuals.chunks_mut(width)).enumerate() {
            sweeper.enter(row, state);
            sweeper.sweep(1.0, random);
            sweeper.residual(residual, &mut variances);
            users[0] |= 1 << index;
            active(sweeper.state()).for_each(|feature| users[feature + 1] |= 1 << index);
            visit(row, &sweeper);
            pacing::spend(Sweeper::work(batch)).await;
        }
        for (sums, &users) in gradient.chunks_mut(width).zip(&users) {
            simd::add_rows(sums, &residuals, ones_of_word(users.into()).map(|index| (index, 1.0)));
        }
        bits.iter_mut()
            .zip(&users[1..])
            .for_each(|(bit, users)| *bit += f64::from(users.count_ones() as f32 * share));
    }
    gradient.iter_mut().chain(&mut variances).for_each(|sum| *sum *= Lanes::splat(share));
    Sums { gradient, variances, bits }
}

/// The settings of one step of `textbook::adaptive_step`.
pub(crate) struct Stride<'a> {
    pub rate: f64,
    /// Only so many of the first features move.
    pub learning: usize,
    /// The weight of this step in the running mean of the squared gradient.
    pub weight: f64,
    /// The mean of each bit.
    pub means: &'a [f64],
    /// The ridge of each term, per row of the whole table.
    pub ridges: &'a [f64],
}

/// That step, on vectors. `squares` is laid out as the gradient is.
pub fn adaptive_step(parameters: &mut Parameters, squares: &mut [Lanes], gradient: &[Lanes], stride: Stride) {
    let (width, columns) = (parameters.width(), parameters.columns());
    let [rate, weight, floor] =
        [stride.rate, stride.weight, LEAST_GRADIENT * LEAST_GRADIENT].map(|x| x as f32);
    let step = |slope: Lanes, square: &mut Lanes| {
        *square += (slope * slope + floor - *square) * weight;
        slope * rate / square.sqrt()
    };
    let mut of_bias = gradient[..width].to_vec();
    simd::add_scaled(&mut of_bias, -stride.ridges[0] as f32, parameters.term(0));
    simd::scalars_mut(&mut of_bias)[columns..].fill(0.0);
    let mut bias_steps: Vec<Lanes> =
        of_bias.iter().zip(&mut *squares).map(|(&slope, square)| step(slope, square)).collect();
    for (term, (gradient, squares)) in
        gradient.chunks(width).zip(squares.chunks_mut(width)).enumerate().skip(1)
    {
        let (mean, ridge) = (stride.means[term - 1] as f32, stride.ridges[term] as f32);
        let moves = Lanes::splat(f32::from(term <= stride.learning));
        let of_columns = gradient.iter().zip(squares).zip(&of_bias).zip(&mut bias_steps);
        for (w, (((&slope, square), &of_bias), bias_step)) in
            parameters.vectors_mut(term).iter_mut().zip(of_columns)
        {
            let change = step(slope - *w * ridge - of_bias * mean, square) * moves;
            *w += change;
            *bias_step -= change * mean;
        }
    }
    simd::add(parameters.vectors_mut(0), &bias_steps);
}
