use super::{rows_of, squared_distance};
use crate::math::entropy_in_bits;
use crate::{Error, Result};

const MOST_LABELS: u32 = 1000;
const MOST_POINTS: usize = 20_000;

/// One label for each row, counted from 0.
pub(crate) struct Labels<'a> {
    of_row: &'a [u32],
    rows_with: Vec<f64>,
}

impl<'a> Labels<'a> {
    pub fn new(labels: &'a [u32], rows: usize) -> Result<Self> {
        match labels.iter().max() {
            Some(&highest) if labels.len() == rows && highest < MOST_LABELS => {
                let mut rows_with = vec![0.0; highest as usize + 1];
                labels.iter().for_each(|&label| rows_with[label as usize] += 1.0);
                Ok(Self { of_row: labels, rows_with })
            }
            _ => Err(Error::Data(format!(
                "There are {} labels for {rows} rows. Give one for each, from 0 to {}.",
                labels.len(),
                MOST_LABELS - 1
            ))),
        }
    }

    /// The mean of `width` values over the rows with each label, or zeros if there are none.
    pub fn means(&self, width: usize, values: impl Fn(usize) -> Vec<f32>) -> Vec<f32> {
        let mut means = vec![0.0; self.rows_with.len() * width];
        for (row, label) in self.of_row.iter().map(|&label| label as usize).enumerate() {
            let cells = means[label * width..].iter_mut().zip(values(row));
            cells.for_each(|(mean, value)| *mean += f64::from(value) / self.rows_with[label]);
        }
        means.iter().map(|&mean| mean as f32).collect()
    }
}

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
    if !(2..=MOST_POINTS).contains(&rows) {
        return Err(Error::Data(format!("There are {rows} points. Give from 2 to {MOST_POINTS}.")));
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
