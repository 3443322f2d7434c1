use hidden_bits::{Dataset, Random};
use hidden_bits_files::ParseOptions;

pub fn with(change: impl FnOnce(&mut ParseOptions)) -> ParseOptions {
    let mut options = ParseOptions::default();
    change(&mut options);
    options
}

pub fn uniforms(count: usize, low: f32, high: f32, seed: u64) -> Vec<f32> {
    let mut random = Random::from_seed(seed as u32);
    (0..count).map(|_| (low + (high - low) * random.uniform() as f32).min(high.next_down())).collect()
}

/// Bits or fractions, with a share of the cells missing.
pub fn random_data(rows: usize, columns: usize, fractional: bool, missing: f64, seed: u32) -> Dataset {
    let cells = uniforms(rows * columns, 0.0, 1.0, seed.into()).into_iter();
    let cells = cells.map(|x| if fractional { x } else { x.round() }).collect();
    Dataset::from_vec(cells, rows, columns).unwrap().hidden(missing, seed).unwrap()
}
