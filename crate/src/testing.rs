//! What the models' property tests share.

use crate::data::Dataset;
use crate::numerics::random::Random;

/// Random bits or fractions, with a share of the cells missing.
pub fn random_data(
    rows: usize,
    columns: usize,
    fractions: bool,
    missing: f64,
    random: &mut Random,
) -> Dataset {
    let mut cell = || match random.uniform() as f32 {
        _ if random.chance(missing) => f32::NAN,
        x if fractions => x,
        x => x.round(),
    };
    Dataset::from_vec((0..rows * columns).map(|_| cell()).collect(), rows, columns).unwrap()
}

#[track_caller]
pub fn assert_close(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

#[track_caller]
pub fn assert_all_close(found: &[f64], wanted: &[f64], tolerance: f64) {
    assert_eq!(found.len(), wanted.len());
    for (&found, &wanted) in found.iter().zip(wanted) {
        assert_close(found, wanted, tolerance);
    }
}
