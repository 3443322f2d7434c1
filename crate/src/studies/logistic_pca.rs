//! Logistic PCA: p(x = 1) = σ(μ + U Vᵀ) with real scores U and loadings V.
//!
//! The curvature of a cell's log-likelihood is at most ¼, so each half-step maximises a quadratic
//! lower bound, and the objective never falls (de Leeuw 2006).

use crate::Result;
use crate::data::Dataset;
use crate::numerics::cholesky::{solve_positive_definite, triangle_row};
use crate::numerics::pacing::{self, without_pauses};
use crate::numerics::random::{Random, stream};
use crate::numerics::simd::{self, Lanes};
use crate::settings::{SEED, Settings, integer, number, settings};

settings! {
    /// The settings of logistic PCA.
    LogisticPcaSettings {
        /// How many real numbers describe each row.
        components: u32 = 2, integer(1, 32);
        /// The precision of the Gaussian prior on scores, loadings and biases.
        ridge: f64 = 1.0, number(0.001, 1000.0);
        /// The most steps to take.
        rounds: u32 = 200, integer(1, 100_000);
        /// The fit ends when a step gains no more than this, in nats per row.
        tolerance: f64 = 0.0005, number(0.0, 1.0);
        /// The same seed gives the same fit.
        seed: u32 = 1, SEED;
    }
}

/// A logistic PCA and its fit to one data set.
#[derive(Clone, Debug)]
pub struct LogisticPca {
    data: Dataset,
    settings: LogisticPcaSettings,
    /// For each row, 1 and then its scores.
    scores: Vec<Vec<f64>>,
    /// The bias and then each component's loadings, padded to whole vectors.
    loadings: Vec<Vec<Lanes>>,
    objective: f64,
    steps: u32,
    done: bool,
}

/// The lower triangle of ¼ G + ridge · I, for a Gram matrix G.
fn bound(size: usize, ridge: f64, gram: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut triangle: Vec<f64> =
        (0..size).flat_map(|i| (0..=i).map(move |k| (i, k))).map(|(i, k)| gram(i, k) / 4.0).collect();
    (0..size).for_each(|i| triangle[triangle_row(i) + i] *= 1.0 + 1e-5);
    (0..size).for_each(|i| triangle[triangle_row(i) + i] += ridge);
    triangle
}

fn solve(bound: &[f64], mut gradient: Vec<f64>) -> Vec<f64> {
    if solve_positive_definite(&mut bound.to_vec(), &mut gradient) {
        gradient
    } else {
        vec![0.0; gradient.len()]
    }
}

impl LogisticPca {
    /// A model with random scores and no loadings.
    pub fn new(data: &Dataset, settings: LogisticPcaSettings) -> Result<Self> {
        settings.check()?;
        let (mut random, terms) =
            (Random::new(settings.seed, stream::TRAINING), settings.components as usize + 1);
        let mut row = || (0..terms).map(|term| if term == 0 { 1.0 } else { random.normal() }).collect();
        let scores: Vec<Vec<f64>> = (0..data.rows()).map(|_| row()).collect();
        let loadings = vec![vec![Lanes::ZERO; simd::vectors_for(data.columns())]; terms];
        // With no loadings, every observed cell has a chance of one half.
        let observed = (data.rows() * data.columns() - data.missing_cells()) as f64;
        let squares: f64 = scores.iter().flat_map(|scores| &scores[1..]).map(|score| score * score).sum();
        let objective =
            -(observed * std::f64::consts::LN_2 + settings.ridge / 2.0 * squares) / data.rows() as f64;
        Ok(Self { data: data.clone(), settings, scores, loadings, objective, steps: 0, done: false })
    }

    /// About how many operations one row takes, in any pass.
    fn row_work(&self) -> usize {
        (self.loadings.len() + 20) * self.data.columns() + self.loadings.len().pow(3)
    }

    fn fields(&self, row: usize) -> Vec<Lanes> {
        let mut fields = vec![Lanes::ZERO; self.loadings[0].len()];
        self.scores[row]
            .iter()
            .zip(&self.loadings)
            .for_each(|(&score, loadings)| simd::add_scaled(&mut fields, score as f32, loadings));
        fields
    }

    /// x − p, and zero for a missing cell.
    fn residual(&self, row: usize) -> Vec<Lanes> {
        let mut cells: Vec<Lanes> = self.fields(row).into_iter().map(simd::sigmoid).collect();
        for (column, cell) in simd::scalars_mut(&mut cells).iter_mut().enumerate() {
            *cell = (column < self.data.columns())
                .then(|| self.data.cell(row, column))
                .flatten()
                .map_or(0.0, |x| x - *cell);
        }
        cells
    }

    async fn evaluate(&self) -> f64 {
        let mut total =
            -self.settings.ridge / 2.0 * self.loadings.iter().map(|term| simd::dot(term, term)).sum::<f64>();
        pacing::for_each(0..self.data.rows(), self.row_work(), |row| {
            let (scores, fields) = (&self.scores[row], self.fields(row));
            let terms = fields
                .iter()
                .flat_map(|&field| field.to_array().into_iter().zip(simd::softplus(field).to_array()));
            for (column, (field, softplus)) in terms.take(self.data.columns()).enumerate() {
                total += self.data.cell(row, column).map_or(0.0, |x| f64::from(x * field - softplus));
            }
            total -= self.settings.ridge / 2.0 * scores[1..].iter().map(|score| score * score).sum::<f64>();
        })
        .await;
        total / self.data.rows() as f64
    }

    async fn improve_loadings(&mut self) {
        let ridge = self.settings.ridge;
        let mut gradient = vec![vec![Lanes::ZERO; self.loadings[0].len()]; self.loadings.len()];
        let mut gram = vec![vec![0.0; self.loadings.len()]; self.loadings.len()];
        pacing::for_each(0..self.data.rows(), self.row_work(), |row| {
            let (scores, residual) = (&self.scores[row], self.residual(row));
            for (sums, score) in gram.iter_mut().zip(scores) {
                sums.iter_mut().zip(scores).for_each(|(sum, other)| *sum += score * other);
            }
            gradient
                .iter_mut()
                .zip(scores)
                .for_each(|(term, &score)| simd::add_scaled(term, score as f32, &residual));
        })
        .await;
        let bound = bound(self.loadings.len(), ridge, |i, k| gram[i][k]);
        pacing::for_each(0..self.data.columns(), self.loadings.len().pow(3) + 200, |column| {
            let at = |term: &[Lanes]| f64::from(simd::scalars(term)[column]);
            let slopes =
                gradient.iter().zip(&self.loadings).map(|(slope, term)| at(slope) - ridge * at(term));
            let change = solve(&bound, slopes.collect());
            self.loadings
                .iter_mut()
                .zip(change)
                .for_each(|(term, change)| simd::scalars_mut(term)[column] += change as f32);
        })
        .await
    }

    async fn improve_scores(&mut self) {
        let (ridge, loadings) = (self.settings.ridge, &self.loadings[1..]);
        let bound = bound(loadings.len(), ridge, |i, k| simd::dot(&loadings[i], &loadings[k]));
        pacing::for_each(0..self.data.rows(), self.row_work(), |row| {
            let (loadings, residual) = (&self.loadings[1..], self.residual(row));
            let scores = &mut self.scores[row][1..];
            let slopes =
                loadings.iter().zip(&*scores).map(|(term, score)| simd::dot(term, &residual) - ridge * score);
            let change = solve(&bound, slopes.collect());
            scores.iter_mut().zip(change).for_each(|(score, change)| *score += change);
        })
        .await
    }

    /// Improves the loadings and then the scores. Returns whether the fit has ended.
    pub fn step(&mut self) -> bool {
        without_pauses(self.step_with_pauses())
    }

    /// The same, with pauses as in [`Model::stepped`](crate::model::Model::stepped). If it is given up, the model is left in mid-step.
    pub async fn step_with_pauses(&mut self) -> bool {
        if !self.done {
            self.improve_loadings().await;
            self.improve_scores().await;
            let (before, after) = (self.objective, self.evaluate().await);
            (self.objective, self.steps) = (after, self.steps + 1);
            // The first steps can gain little, as the random scores slowly find a direction.
            self.done = self.steps >= self.settings.rounds
                || (self.steps >= 20 && after - before <= self.settings.tolerance);
        }
        self.done
    }

    /// The log-likelihood with the ridge term, in nats per row.
    pub fn objective(&self) -> f64 {
        self.objective
    }

    /// Rows × components.
    pub fn scores(&self) -> Vec<f32> {
        self.scores.iter().flat_map(|scores| &scores[1..]).map(|&score| score as f32).collect()
    }

    /// The bias and then each component's loadings, (1 + components) × columns.
    pub fn loadings(&self) -> Vec<f32> {
        self.loadings.iter().flat_map(|term| &simd::scalars(term)[..self.data.columns()]).copied().collect()
    }

    /// p(x = 1), rows × columns.
    pub fn reconstruction(&self) -> Vec<f32> {
        let row = |row| {
            self.fields(row)
                .into_iter()
                .flat_map(|field| simd::sigmoid(field).to_array())
                .take(self.data.columns())
        };
        (0..self.data.rows()).flat_map(row).collect()
    }
}
