//! The E- and M-steps, straight from the equations.

use super::at_once::{self, MiniBatches};
use super::equations::{self, Distribution, Row, Statistics, Theta};
use super::steps::{Assignment, Batch, Estimate, Expectations, Fitted, Move, Steps, gradient_rate};
use super::steps::{GRADIENT_ITERATIONS, GRADIENT_TOLERANCE, MAX_NEWTON_ITERATIONS, NEWTON_TOLERANCE};
use crate::model::Parameters;
use crate::numerics::state::State;

/// Slow and plain. Its hard E-step tries every state, whatever the `exact_limit`.
pub(crate) struct Textbook;

impl Steps for Textbook {
    async fn best_states(&mut self, now: Estimate<'_>) -> Vec<Move> {
        moves(now, |x, _, theta, g| equations::best_state(x, theta, g))
    }

    async fn climb(&mut self, now: Estimate<'_>) -> Vec<Move> {
        moves(now, equations::climb)
    }

    async fn posteriors(&mut self, batch: Batch<'_>) -> Expectations {
        let (data, theta, g) = to_equation_types(batch);
        let qs: Vec<Distribution> = data.iter().map(|x| equations::posterior(x, &theta, g)).collect();
        // The rest only adds these up, in the layout in which the M-step and saved models keep them.
        let mut sums = Expectations::zeros(batch.data, theta.n());
        sums.entropy = qs.iter().map(|q| equations::entropy(q)).sum::<f64>() / data.len() as f64;
        sums.marginal = equations::mean_log_marginal(&data, &theta, g);
        sums.best = data.iter().map(|x| equations::best_state(x, &theta, g)).collect();
        for (x, q) in data.iter().zip(&qs) {
            for &(s, q_s) in q {
                sums.rows_in[s as usize] += q_s;
                for j in (0..x.len()).filter(|&j| x[j].is_none()) {
                    sums.absent[j * q.len() + s as usize] += q_s;
                }
            }
        }
        let columns = theta.a.len();
        for j in 0..columns {
            for (k, ones) in equations::statistics(j, &data, &qs, theta.n()).ones.into_iter().enumerate() {
                sums.ones[k * columns + j] = ones;
            }
        }
        sums
    }

    async fn assign(&mut self, now: Estimate<'_>, order: &[usize]) -> Assignment {
        let (data, theta, _) = to_equation_types(now.batch);
        at_once::assign(now, order, async |rows, states| {
            let cost = |a: usize, b: usize| -equations::log_likelihood(&data[rows[a]], states[b], &theta);
            at_once::centred_costs(rows.len(), |a, b| cost(a, b) as f32).await
        })
        .await
    }

    async fn newton(&mut self, now: Estimate<'_>) -> Fitted {
        fit_columns(now, |j, sums, theta| newton(now.batch, j, sums, theta))
    }

    async fn gradient_ascent(&mut self, now: Estimate<'_>) -> Fitted {
        let (ridge, rows) = (now.batch.settings.ridge, now.states.len() as f64);
        let hard = || now.states.iter().map(|&s| (s, 1.0)).collect();
        let rate = gradient_rate(&now.expectations.map_or_else(hard, Expectations::weighted_states), ridge);
        fit_columns(now, |j, sums, theta| {
            for _ in 0..GRADIENT_ITERATIONS {
                let gradient = equations::gradient(j, sums, theta, ridge);
                if gradient.iter().all(|slope| slope.abs() <= GRADIENT_TOLERANCE * rows) {
                    return true;
                }
                theta.move_column(j, rate, &gradient);
            }
            false
        })
    }

    async fn epoch(&mut self, now: Estimate<'_>, order: &[usize]) -> Fitted {
        let MiniBatches { size, rate, shrinkage } = MiniBatches::new(now.batch);
        let mini_batch = |rows: &[usize]| -> (Vec<Row>, Vec<Distribution>) {
            rows.iter().map(|&row| (now.batch.data.row(row), vec![(now.states[row], 1.0)])).unzip()
        };
        let mini_batches: Vec<_> = order.chunks(size).map(mini_batch).collect();
        fit_columns(now, |j, _, theta| {
            for (data, qs) in &mini_batches {
                let sums = equations::statistics(j, data, qs, theta.n());
                theta.move_column(j, rate, &equations::gradient(j, &sums, theta, 0.0));
            }
            theta.move_column(j, shrinkage - 1.0, &theta.column(j));
            true
        })
    }
}

/// Fits column j by Newton's method. Returns whether that converged.
fn newton(batch: Batch, j: usize, sums: &Statistics, theta: &mut Theta) -> bool {
    let (ridge, rows) = (batch.settings.ridge, batch.data.rows() as f64);
    let objective = |theta: &Theta| {
        equations::expected_log_likelihood(j, sums, theta) + equations::ridge_term(j, theta, ridge)
    };
    for _ in 0..MAX_NEWTON_ITERATIONS {
        let Some(step) = equations::newton_step(j, sums, theta, ridge) else { break };
        let before = objective(theta);
        // Far from the optimum a whole step can overshoot, so it is halved until it gains.
        let mut length = 1.0;
        theta.move_column(j, length, &step);
        while objective(theta) < before && length > 1e-9 {
            length /= 2.0;
            theta.move_column(j, -length, &step);
        }
        if objective(theta) - before < NEWTON_TOLERANCE * rows {
            return true;
        }
    }
    false
}

/// Proposes for each row the state that `choose(x, present state, θ, g)` gives.
fn moves(now: Estimate, choose: impl Fn(&[Option<f64>], State, &Theta, f64) -> State) -> Vec<Move> {
    let (data, theta, g) = to_equation_types(now.batch);
    let propose = |(row, (x, &from)): (usize, (&Row, &State))| {
        let to = choose(x, from, &theta, g);
        let gain = equations::log_joint(x, to, &theta, g) - equations::log_joint(x, from, &theta, g);
        (to != from).then_some(Move { row, to, gain })
    };
    data.iter().zip(now.states).enumerate().filter_map(propose).collect()
}

/// Fits each column in turn. `fit(j, statistics, θ)` returns whether column j has converged.
fn fit_columns(now: Estimate, fit: impl Fn(usize, &Statistics, &mut Theta) -> bool) -> Fitted {
    let (data, mut theta, _) = to_equation_types(now.batch);
    let point_masses: Vec<Distribution> = now.states.iter().map(|&s| vec![(s, 1.0)]).collect();
    let (mut total, mut converged) = (0.0, true);
    for j in 0..theta.a.len() {
        let sums = match now.expectations {
            Some(expectations) => column_of(expectations, j, theta.a.len()),
            None => equations::statistics(j, &data, &point_masses, theta.n()),
        };
        converged &= fit(j, &sums, &mut theta);
        total += equations::expected_log_likelihood(j, &sums, &theta);
    }
    let mut parameters = now.batch.parameters.clone();
    for (term, values) in [&theta.a].into_iter().chain(&theta.w).enumerate() {
        parameters.term_mut(term).iter_mut().zip(values).for_each(|(own, &value)| *own = value as f32);
    }
    Fitted { parameters, log_likelihood: total / data.len() as f64, converged, ones: None }
}

/// The statistics of column j, out of the sums that the soft E-step left.
fn column_of(sums: &Expectations, j: usize, columns: usize) -> Statistics {
    let absent = |s: State| sums.absent.get(j * sums.rows_in.len() + s as usize).unwrap_or(&0.0);
    Statistics {
        ones: sums.ones.iter().skip(j).step_by(columns).copied().collect(),
        rows_in: sums.weighted_states().into_iter().map(|(s, rows)| (s, rows - absent(s))).collect(),
    }
}

/// A batch's rows, θ and g, in the types of the equations.
pub(crate) fn to_equation_types(batch: Batch) -> (Vec<Row>, Theta, f64) {
    let data = (0..batch.data.rows()).map(|row| batch.data.row(row)).collect();
    (data, batch.parameters.into(), batch.prior.g())
}

impl From<&Parameters> for Theta {
    fn from(parameters: &Parameters) -> Self {
        let (a, w) = parameters.to_scalars();
        Self { a, w }
    }
}
