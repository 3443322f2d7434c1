//! Whether a feature says anything about the data.
//!
//! A feature claims that the variables on which it has weight vary together. Let u be a variable's centred cells,
//! weighted by the feature. If the variables are independent, the sum of the products of different u has a mean of 0.

use crate::Result;
use crate::data::Dataset;
use crate::model::Model;
use crate::numerics::math::argmax;

/// The rows that are used have about this many cells for each feature and all together, unless that leaves too few.
const MAX_WORK: usize = 1 << 24;
const MIN_ROWS: usize = 200;
/// A feature restates a question if that question has this share of the variance of all the u.
const RESTATING_SHARE: f64 = 2.0 / 3.0;

pub(super) struct Association {
    /// That sum of products, in standard errors of independent variables.
    pub z: f64,
    /// The first column of the variable whose u has the most variance, and its share of all the variance.
    strongest: (usize, f64),
}

/// The association of each feature in some rows.
pub(super) fn associations(data: &Dataset, features: &[f32]) -> Result<Vec<Association>> {
    let data = data.sample((MAX_WORK / features.len().max(1)).max(MIN_ROWS), 1)?;
    let (means, variables, rows) = (data.column_means().0, data.variables(), data.rows() as f64);
    let centre = |(x, mean): (f32, &f64)| if x.is_nan() { 0.0 } else { x - *mean as f32 };
    let centred: Vec<f32> = data.values().into_iter().zip(means.iter().cycle()).map(centre).collect();
    let of_feature = |weights: &[f32]| {
        let (mut variances, mut of_sum) = (vec![0.0; variables.len()], 0.0);
        for x in centred.chunks(data.columns()) {
            let mut sum = 0.0;
            for (variable, variance) in variables.iter().zip(&mut variances) {
                let u = f64::from(variable.clone().map(|j| weights[j] * x[j]).sum::<f32>());
                (sum, *variance) = (sum + u, *variance + u * u);
            }
            of_sum += sum * sum;
        }
        let (total, squares) =
            variances.iter().fold((0.0, 0.0), |(total, squares), v| (total + v, squares + v * v));
        let error = (2.0 * (total * total - squares) / rows).sqrt();
        let strongest = argmax(0..variances.len(), |at| variances[at]).unwrap_or(0);
        Association {
            z: if error > 1e-6 * total { (of_sum - total) / error } else { 0.0 },
            strongest: (variables[strongest].start, variances[strongest] / total),
        }
    };
    Ok(features.chunks(data.columns()).map(of_feature).collect())
}

/// For each of a model's features, the question that it only restates, if there is one.
///
/// A model that takes the options of a question for separate bits spends features on the fact that they exclude each
/// other. Such a feature lies mostly within one question, or links its question to nothing beyond chance.
pub fn restated_questions<M: Model>(model: &M) -> Result<Vec<Option<String>>> {
    let (data, features) = (model.data(), model.features());
    if M::KNOWS_QUESTIONS || data.header().questions.is_empty() {
        return Ok(vec![None; features.len() / data.columns()]);
    }
    // The features were fitted to these rows. Among D columns of noise, the best direction has a z of about √(2D).
    let chance = (2.0 * data.free_columns() as f64).sqrt();
    let restated = |Association { z, strongest: (column, share) }| {
        data.question_of(column)
            .filter(|_| share >= RESTATING_SHARE || z < chance)
            .map(|question| question.name.clone())
    };
    Ok(associations(data, &features)?.into_iter().map(restated).collect())
}
