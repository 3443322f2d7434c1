//! Two-dimensional maps by t-SNE (van der Maaten and Hinton 2008).
//!
//! The map is moved so that its affinities qᵢⱼ ∝ 1 / (1 + |yᵢ − yⱼ|²) come close to those of the
//! points, pᵢⱼ, by gradient descent on KL(p ‖ q). The repulsion is summed over all pairs.

use super::affinities::{Affinity, affinities};
use super::matrix::rows_of;
use crate::numerics::pacing::{self, without_pauses};
use crate::numerics::random::{Random, stream};
use crate::numerics::simd::{self, LANES, Lanes};
use crate::settings::{SEED, Settings, number, settings};
use crate::{Error, Result};
use std::sync::Arc;

const POINTS: std::ops::RangeInclusive<usize> = 5..=5000;
const ITERATIONS_PER_STEP: usize = 50;
const STEPS: u32 = 12;
/// In the first steps, neighbours attract each other this many times as strongly.
const EXAGGERATED_STEPS: u32 = 3;
const EXAGGERATION: f32 = 12.0;
/// Hidden bits repeat from row to row, and t-SNE needs distinct points.
const JITTER: f64 = 1e-2;
/// The map starts from the main directions of at most this many of the points.
const START_SAMPLE: usize = 500;
const POWER_ITERATIONS: usize = 50;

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
    points: Arc<[Vec<Lanes>]>,
    perplexity: f64,
    /// Empty until the first step.
    affinities: Arc<[Affinity]>,
    map: Vec<f32>,
    velocity: Vec<f32>,
    /// Each coordinate's own factor on the rate, which grows while it keeps moving one way.
    gains: Vec<f32>,
    steps: u32,
}

/// Each point's place along the first two principal directions, found by power iteration.
fn principal_places(points: &[Vec<Lanes>], random: &mut Random) -> [Vec<f32>; 2] {
    let zeros = || vec![Lanes::ZERO; points[0].len()];
    let (mut sample, mut mean): (Vec<_>, _) =
        (points.iter().step_by(points.len().div_ceil(START_SAMPLE)).cloned().collect(), zeros());
    sample.iter().for_each(|point| simd::add_scaled(&mut mean, 1.0 / sample.len() as f32, point));
    sample.iter_mut().for_each(|point| simd::add_scaled(point, -1.0, &mean));
    [0, 1].map(|_| {
        let mut direction = zeros();
        simd::scalars_mut(&mut direction).fill_with(|| random.normal() as f32);
        for _ in 0..POWER_ITERATIONS {
            let mut next = zeros();
            sample
                .iter()
                .for_each(|point| simd::add_scaled(&mut next, simd::dot(point, &direction) as f32, point));
            let norm = simd::dot(&next, &next).sqrt().max(1e-12) as f32;
            direction = next.into_iter().map(|value| value / norm).collect();
        }
        // The second direction is sought in what the first leaves.
        for point in &mut sample {
            let along = simd::dot(point, &direction) as f32;
            simd::add_scaled(point, -along, &direction);
        }
        points
            .iter()
            .map(|point| (simd::dot(point, &direction) - simd::dot(&mean, &direction)) as f32)
            .collect()
    })
}

/// ∂KL/∂yᵢ = 4 Σⱼ (pᵢⱼ − qᵢⱼ) (yᵢ − yⱼ) / (1 + |yᵢ − yⱼ|²), with p multiplied by `exaggeration`.
async fn gradient(map: &[f32], affinities: &[Affinity], exaggeration: f32) -> Vec<f32> {
    let (places, count) = (map.as_chunks::<2>().0, map.len() / 2);
    // The lanes past the last point are so far away that they push nothing.
    let mut axes = vec![[Lanes::splat(1e8); 2]; simd::vectors_for(count)];
    for (index, place) in places.iter().enumerate() {
        (0..2).for_each(|axis| {
            simd::scalars_mut(&mut axes[index / LANES])[LANES * axis + index % LANES] = place[axis]
        });
    }
    let (mut pushes, mut total) = (Vec::with_capacity(map.len()), 0.0);
    pacing::for_each(0..count, 15 * axes.len(), |index| {
        let ([x, y], mut sums) = (places[index].map(Lanes::splat), [Lanes::ZERO; 3]);
        for &[other_x, other_y] in &axes {
            let (dx, dy) = (x - other_x, y - other_y);
            let kernel = Lanes::ONE / (dx * dx + dy * dy + 1.0);
            sums = [sums[0] + kernel * kernel * dx, sums[1] + kernel * kernel * dy, sums[2] + kernel];
        }
        pushes.extend([simd::sum(sums[0]), simd::sum(sums[1])]);
        // The sum took in the point itself.
        total += simd::sum(sums[2]) - 1.0;
    })
    .await;
    let mut gradient: Vec<f32> = pushes.iter().map(|push| (-4.0 * push / total.max(1e-9)) as f32).collect();
    for &Affinity { from, to, p } in affinities {
        let [dx, dy] = [0, 1].map(|axis| places[from][axis] - places[to][axis]);
        let pull = 4.0 * exaggeration * p / (1.0 + dx * dx + dy * dy);
        for (axis, offset) in [dx, dy].into_iter().enumerate() {
            gradient[2 * from + axis] += pull * offset;
            gradient[2 * to + axis] -= pull * offset;
        }
    }
    pacing::spend(30 * affinities.len()).await;
    gradient
}

impl Tsne {
    /// Takes from 5 to 5000 row-major points, of up to 1024 dimensions.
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
        super::pca::check_dimensions(dimensions)?;
        let mut random = Random::new(settings.seed, stream::TRAINING);
        let reach = points.iter().fold(f32::MIN_POSITIVE, |reach, x| reach.max(x.abs()));
        // Uniform noise of this width has a standard deviation of JITTER.
        let mut jittered = |x: &f32| x / reach + (JITTER * 12f64.sqrt() * (random.uniform() - 0.5)) as f32;
        let padded = |point: &[f32]| {
            let mut vectors = vec![Lanes::ZERO; simd::vectors_for(dimensions)];
            simd::scalars_mut(&mut vectors).iter_mut().zip(point).for_each(|(own, x)| *own = jittered(x));
            vectors
        };
        let points: Arc<[Vec<Lanes>]> = points.chunks(dimensions).map(padded).collect();
        let [across, down] = principal_places(&points, &mut random);
        let places = across.into_iter().zip(down).flat_map(|(x, y)| [x, y]);
        Ok(Self {
            points,
            perplexity: settings.perplexity.min(((rows - 2) / 3) as f64),
            affinities: Arc::default(),
            map: places.map(|x| 1e-3 * x + 1e-6 * random.normal() as f32).collect(),
            velocity: vec![0.0; 2 * rows],
            gains: vec![1.0; 2 * rows],
            steps: 0,
        })
    }

    /// Refines the map. Returns whether it is finished.
    pub fn step(&mut self) -> bool {
        without_pauses(self.step_with_pauses())
    }

    /// The same, with pauses as in [`Model::stepped`](crate::model::Model::stepped). If it is given up, the map is left in mid-step.
    pub async fn step_with_pauses(&mut self) -> bool {
        if self.steps == STEPS {
            return true;
        }
        if self.affinities.is_empty() {
            self.affinities = affinities(&self.points, self.perplexity).await.into();
        }
        let (exaggeration, momentum) =
            if self.steps < EXAGGERATED_STEPS { (EXAGGERATION, 0.5) } else { (1.0, 0.8) };
        // The rate of Belkina and others (2019), with the usual floor.
        let rate = (self.points.len() as f32 / EXAGGERATION / 4.0).max(50.0);
        for _ in 0..ITERATIONS_PER_STEP {
            let slopes = gradient(&self.map, &self.affinities, exaggeration).await;
            for (index, slope) in slopes.into_iter().enumerate() {
                let (velocity, gain) = (&mut self.velocity[index], &mut self.gains[index]);
                *gain = if slope * *velocity < 0.0 { *gain + 0.2 } else { (*gain * 0.8).max(0.01) };
                *velocity = momentum * *velocity - rate * *gain * slope;
                self.map[index] += *velocity;
            }
        }
        self.steps += 1;
        self.steps == STEPS
    }

    /// The points' places, rows × 2.
    pub fn map(&self) -> &[f32] {
        &self.map
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_close;

    #[test]
    fn the_gradient_is_that_of_the_divergence() {
        let mut random = Random::new(1, 0);
        let values: Vec<f32> = (0..23 * 5).map(|_| random.normal() as f32).collect();
        let pairs =
            without_pauses(affinities(&Tsne::new(&values, 5, Default::default()).unwrap().points, 4.0));
        let divergence = |map: &[f64]| {
            let kernel = |i: usize, j: usize| {
                1.0 / (1.0 + (map[2 * i] - map[2 * j]).powi(2) + (map[2 * i + 1] - map[2 * j + 1]).powi(2))
            };
            let total: f64 = (0..23).flat_map(|i| (0..i).map(move |j| 2.0 * kernel(i, j))).sum();
            pairs
                .iter()
                .map(|pair| -2.0 * f64::from(pair.p) * (kernel(pair.from, pair.to) / total).ln())
                .sum::<f64>()
        };
        for (index, slope) in without_pauses(gradient(&values[..46], &pairs, 1.0)).into_iter().enumerate() {
            let at = |nudge: f64| {
                let mut map: Vec<f64> = values[..46].iter().map(|&x| x.into()).collect();
                map[index] += nudge;
                divergence(&map)
            };
            assert_close(slope.into(), (at(1e-5) - at(-1e-5)) / 2e-5, 1e-5);
        }
    }
}
