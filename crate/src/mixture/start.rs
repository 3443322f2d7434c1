//! Where a run of EM starts.

use super::equations::Theta;
use crate::data::{Dataset, Question};
use crate::numerics::bits::ones;
use crate::numerics::pacing;
use crate::numerics::random::Random;

/// A class starts as this much of one row, this much noise, and otherwise the columns' means. The noise
/// keeps two classes apart even if their rows are the same, since EM would never part equal classes.
const ROW_SHARE: f64 = 0.4;
const NOISE_SHARE: f64 = 0.1;

/// Equal classes, each of which leans towards one row. As in k-means++ (Arthur and Vassilvitskii 2007),
/// a row is chosen in proportion to its squared distance from the nearest row chosen before it.
pub async fn random_theta(data: &Dataset, classes: usize, random: &mut Random) -> Theta {
    let means = data.column_means().0;
    let (mut distances, mut mu) = (vec![f64::MAX.sqrt(); data.rows()], Vec::new());
    for _ in 0..classes {
        let row = data.row(random.choose(distances.iter().copied()));
        let centre: Vec<f64> = row.iter().zip(&means).map(|(x, &mean)| x.unwrap_or(mean)).collect();
        let from_zero: f64 = centre.iter().map(|c| c * c).sum();
        pacing::for_each(0..data.rows(), 4 * data.columns() + 20, |row| {
            let mut distance =
                from_zero - ones(data.missing_in(row)).map(|i| centre[i] * centre[i]).sum::<f64>();
            data.for_each_nonzero(row, |i, x| distance += f64::from(x) * (f64::from(x) - 2.0 * centre[i]));
            distances[row] = distances[row].min(distance.max(0.0));
        })
        .await;
        let blend = |(x, mean): (&f64, &f64)| {
            ROW_SHARE * x
                + NOISE_SHARE * (0.01 + 0.98 * random.uniform())
                + (1.0 - ROW_SHARE - NOISE_SHARE) * mean
        };
        let mut mu_k: Vec<f64> = centre.iter().zip(&means).map(blend).collect();
        for options in data.header().questions.iter().map(Question::columns) {
            let total: f64 = mu_k[options.clone()].iter().sum();
            mu_k[options].iter_mut().for_each(|mu| *mu = (*mu / total).min(1.0 - f64::EPSILON));
        }
        mu.push(mu_k);
    }
    Theta { pi: vec![1.0 / classes as f64; classes], mu }
}
