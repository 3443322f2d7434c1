//! Two-dimensional maps by t-SNE.

use super::matrix::{rows_of, squared_distance};
use super::pca::pca;
use crate::numerics::random::{Random, stream};
use crate::settings::{SEED, Settings, number, settings};
use crate::{Error, Result};

const POINTS: std::ops::RangeInclusive<usize> = 5..=5000;
const ITERATIONS_PER_STEP: usize = 50;
const STEPS: u32 = 12;
/// The steps in which neighbours attract each other more strongly.
const EXAGGERATED_STEPS: u32 = 3;
/// Hidden bits repeat from row to row, and t-SNE needs distinct points.
const JITTER: f64 = 1e-2;

settings! {
    /// The settings of a t-SNE map.
    TsneSettings {
        /// Roughly how many neighbours each point keeps close. It is lowered if there are few points.
        perplexity: f64 = 30.0, number(1.0, 200.0);
        /// Seeds the slight jitter that tells equal points apart.
        seed: u32 = 1, SEED;
    }
}

/// A two-dimensional t-SNE map, started from the principal components and refined in steps.
#[derive(Clone, Debug)]
pub struct Tsne {
    points: Vec<Vec<f32>>,
    perplexity: f32,
    map: Vec<f32>,
    steps: u32,
}

impl Tsne {
    /// Takes from 5 to 5000 row-major points.
    pub fn new(points: &[f32], dimensions: usize, settings: TsneSettings) -> Result<Self> {
        settings.check()?;
        let rows = rows_of(points, dimensions)?;
        if !POINTS.contains(&rows) {
            return Err(Error::Data(format!(
                "t-SNE takes from {} to {} points, but there are {rows}.",
                POINTS.start(),
                POINTS.end()
            )));
        }
        let mut random = Random::new(settings.seed, stream::TRAINING);
        let reach = points.iter().fold(f32::MIN_POSITIVE, |reach, x| reach.max(x.abs()));
        let points: Vec<f32> = points.iter().map(|x| x / reach + (JITTER * random.normal()) as f32).collect();
        Ok(Self {
            map: pca(&points, dimensions, 2)?
                .scores
                .iter()
                .map(|x| 1e-3 * x + 1e-6 * random.normal() as f32)
                .collect(),
            points: points.chunks(dimensions).map(<[f32]>::to_vec).collect(),
            perplexity: (settings.perplexity as f32).min(((rows - 2) / 3) as f32),
            steps: 0,
        })
    }

    /// Refines the map. Returns whether it is finished.
    pub fn step(&mut self) -> bool {
        if self.steps < STEPS {
            let exaggerate = self.steps < EXAGGERATED_STEPS;
            self.map = bhtsne::tSNE::<f32, _>::new(&self.points)
                .initial_embedding(self.map.clone())
                .perplexity(self.perplexity)
                .epochs(ITERATIONS_PER_STEP)
                .stop_lying_epoch(if exaggerate { ITERATIONS_PER_STEP } else { 0 })
                .momentum(if exaggerate { 0.5 } else { 0.8 })
                .barnes_hut(0.5, |a, b| squared_distance(a, b).sqrt())
                .embedding();
            self.steps += 1;
        }
        self.steps == STEPS
    }

    /// The points' places, rows × 2.
    pub fn map(&self) -> &[f32] {
        &self.map
    }
}
