//! What can be read from a mixture. A row's class counts as one hidden bit for each class, of which one is on.

use super::em::Mixture;
use super::equations::{self, Theta};
use super::fast::{self, Posterior};
use super::report::Likelihood;
use super::settings::MixtureSettings;
use crate::Result;
use crate::data::{Dataset, Generated, check_shape};
use crate::model::Complexity;
use crate::model::guess::without_certainty;
use crate::numerics::bits::ones;
use crate::numerics::pacing::without_pauses;
use crate::numerics::random::{Random, stream};
use std::ops::Range;

fn one_hot(class: usize, classes: usize) -> impl Iterator<Item = f32> {
    (0..classes).map(move |k| f32::from(k == class))
}

fn narrow(values: &[f64]) -> impl Iterator<Item = f32> {
    values.iter().map(|&value| value as f32)
}

impl Mixture {
    /// The training data.
    pub fn data(&self) -> &Dataset {
        &self.data
    }

    /// The settings.
    pub fn settings(&self) -> &MixtureSettings {
        &self.settings
    }

    /// The present shares π and probabilities μ.
    pub fn parameters(&self) -> &Theta {
        &self.present.theta
    }

    /// How far each class's probabilities lie above the mean row's, classes × columns.
    pub fn features(&self) -> Vec<f32> {
        let theta = self.parameters();
        let mean: Vec<f64> = (0..self.data.columns()).map(|i| equations::mean(i, theta)).collect();
        theta.mu.iter().flat_map(|mu_k| mu_k.iter().zip(&mean).map(|(mu, mean)| (mu - mean) as f32)).collect()
    }

    /// Joins what `read(row, posterior)` gives for each row.
    fn for_rows(&self, data: &Dataset, read: impl Fn(usize, Posterior) -> Vec<f32>) -> Vec<f32> {
        let mut values = Vec::new();
        without_pauses(fast::for_each_posterior(data, self.parameters(), |row, posterior| {
            values.extend(read(row, posterior))
        }));
        values
    }

    /// The best class of some training rows in the latest E-step, as zeros and ones, rows × classes.
    pub fn latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.data.check_rows(&rows)?;
        let classes = self.settings.classes as usize;
        Ok(self.q().best[rows].iter().flat_map(|&class| one_hot(class.into(), classes)).collect())
    }

    /// The responsibilities for new rows, rows × classes.
    pub fn infer_means(&self, data: &Dataset) -> Result<Vec<f32>> {
        Ok(self.for_rows(&data.matched_to(&self.data)?, |_, posterior| {
            narrow(posterior.responsibilities).collect()
        }))
    }

    /// The responsibilities for some training rows, under the present parameters.
    pub fn mean_latents(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.infer_means(&self.data.slice(rows)?)
    }

    /// p(x = 1) for new rows, rows × columns. An observed cell is rebuilt from its row's best class.
    /// A missing one is averaged over the classes, as in `equations::predictive`.
    pub fn restore(&self, data: &Dataset) -> Result<Vec<f32>> {
        data.through(&self.data, |data| Ok(self.cells(data)))
    }

    fn cells(&self, data: &Dataset) -> Vec<f32> {
        let mu = &self.parameters().mu;
        let cells = self.for_rows(data, |row, posterior| {
            let mut cells: Vec<f32> = narrow(&mu[posterior.best]).collect();
            for i in ones(data.missing_in(row)) {
                cells[i] = posterior
                    .responsibilities
                    .iter()
                    .zip(mu)
                    .map(|(gamma, mu_k)| gamma * mu_k[i])
                    .sum::<f64>() as f32;
            }
            cells
        });
        without_certainty(cells, data)
    }

    /// The same for some training rows.
    pub fn reconstruction(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        self.restore(&self.data.slice(rows)?)
    }

    /// The joint and marginal likelihood of any rows, in or out of sample.
    pub fn likelihood(&self, data: &Dataset) -> Result<Likelihood> {
        without_pauses(self.likelihood_with_pauses(data))
    }

    /// The same, with pauses as in [`Self::stepped`].
    pub async fn likelihood_with_pauses(&self, data: &Dataset) -> Result<Likelihood> {
        let (data, rows) = (&data.matched_to(&self.data)?, data.rows() as f64);
        let sums = fast::e_step(data, self.parameters(), self.settings.method).await;
        let (joint, marginal) = (sums.log_joint / rows, sums.log_marginal / rows);
        Ok(Likelihood {
            joint,
            marginal,
            complexity: Complexity::new(self.free_parameters(), Some(marginal), data),
        })
    }

    /// Draws independent rows from the model. The fit is not disturbed.
    pub fn generate(&self, rows: usize, seed: u32) -> Result<Generated> {
        let Theta { pi, mu } = self.parameters();
        check_shape(rows, self.data.columns().max(pi.len()))?;
        let mut random = Random::new(seed, stream::GENERATION);
        let classes: Vec<usize> = (0..rows).map(|_| random.choose(pi.iter().copied())).collect();
        let latents = classes.iter().flat_map(|&k| one_hot(k, pi.len())).collect();
        Generated::draw(latents, classes.iter().flat_map(|&k| narrow(&mu[k])).collect(), rows, &mut random)
            .like(&self.data, seed)
    }
}
