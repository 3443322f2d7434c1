//! How much hidden bits and maps say about the rows' labels.

use super::matrix::{rows_of, squared_distance};
use crate::data::Labels;
use crate::numerics::math::entropy_in_bits;
use crate::{Error, Result};

const MAX_POINTS: usize = 20_000;

/// The mutual information, in bits, between the rows' labels and each hidden bit (the HFM paper's
/// Fig. 6). `latents` is rows × features, and may hold probabilities.
pub fn label_information(latents: &[f32], features: usize, labels: &[u32]) -> Result<Vec<f64>> {
    let rows = rows_of(latents, features)?;
    let labels = Labels::new(labels, rows)?;
    let rates = labels.means(features, |row| latents[row * features..][..features].to_vec());
    let information = |feature: usize| {
        let by_label = rates.chunks(features).zip(&labels.rows_with);
        let by_label = by_label.map(|(rates, count)| (f64::from(rates[feature]), count / rows as f64));
        let rate: f64 = by_label.clone().map(|(rate, share)| share * rate).sum();
        let left: f64 = by_label.map(|(rate, share)| share * entropy_in_bits([rate, 1.0 - rate])).sum();
        (entropy_in_bits([rate, 1.0 - rate]) - left).max(0.0)
    };
    Ok((0..features).map(information).collect())
}

/// How well a map keeps labels together: the chance that a point's nearest other point has its
/// label. Equally near points count equally.
pub fn neighbour_agreement(points: &[f32], dimensions: usize, labels: &[u32]) -> Result<f64> {
    let rows = rows_of(points, dimensions)?;
    Labels::new(labels, rows)?;
    if !(2..=MAX_POINTS).contains(&rows) {
        return Err(Error::Data(format!("There are {rows} points. Give from 2 to {MAX_POINTS}.")));
    }
    let agreement = |(row, point): (usize, &[f32])| {
        let (mut least, mut alike, mut nearest) = (f32::INFINITY, 0.0, 0.0);
        for (other, there) in points.chunks(dimensions).enumerate().filter(|&(other, _)| other != row) {
            let distance = squared_distance(point, there);
            if distance < least {
                (least, alike, nearest) = (distance, 0.0, 0.0);
            }
            if distance == least {
                (alike, nearest) = (alike + f64::from(labels[other] == labels[row]), nearest + 1.0);
            }
        }
        alike / nearest
    };
    Ok(points.chunks(dimensions).enumerate().map(agreement).sum::<f64>() / rows as f64)
}
