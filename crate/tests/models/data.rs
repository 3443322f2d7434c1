use crate::support::*;
use hidden_bits::data::synthetic::Pattern;
use hidden_bits::hamming::{Hamming, HammingSettings};
use hidden_bits::hfm::{Hfm, HfmSettings};
use hidden_bits::settings::{Settings, Value};
use hidden_bits::{Dataset, Result};

fn message<T>(result: Result<T>) -> String {
    result.err().expect("should be refused").to_string()
}

#[test]
fn cells_come_back_as_they_went_in() {
    for cells in [
        [0.0, 1.0, 1.0, 0.0, 1.0, 0.0],
        [0.0, f32::NAN, 1.0, 0.0, 1.0, 1.0],
        [0.25, f32::NAN, 1.0, 0.0, 0.5, 1.0],
    ] {
        let data = Dataset::from_values(&cells, 3, 2).unwrap();
        assert_eq!(format!("{:?}", data.values()), format!("{cells:?}"));
        let picked = [cells[4], cells[5], cells[0], cells[1]];
        assert_eq!(format!("{:?}", data.select(&[2, 0]).unwrap().values()), format!("{picked:?}"));
    }
}

#[test]
fn bad_data_is_refused_with_its_cause() {
    assert!(message(Dataset::from_values(&[], 0, 3)).contains("empty"));
    assert!(message(Dataset::from_values(&[0.0; 5], 2, 3)).contains("need 6 values, but there are 5"));
    assert!(message(Dataset::from_values(&[0.0, 1.0, 2.0, 0.0], 2, 2)).contains("Row 2, column 1 holds 2"));
    assert!(message(Dataset::from_values(&[f32::INFINITY], 1, 1)).contains("holds inf"));
    assert!(message(Dataset::from_values(&[], usize::MAX, usize::MAX)).contains("too large"));
    let fractions = Dataset::from_values(&[0.0, 0.5], 1, 2).unwrap();
    assert!(
        message(Hamming::new(&fractions, HammingSettings::default())).contains("row 1, column 2 holds 0.5")
    );
    assert!(message(fractions.slice(0..2)).contains("end ≤ 1"));
    let model = Hfm::new(&fractions, HfmSettings::default()).unwrap();
    assert!(
        message(model.infer(&random_data(2, 3, false, 0.0, 1))).contains("2 columns, but these rows have 3")
    );
}

#[test]
fn a_bad_setting_is_named_with_its_range() {
    let data = random_data(2, 2, false, 0.0, 1);
    let refused = Hfm::new(&data, HfmSettings::default().g(f64::NAN));
    assert_eq!(message(refused), "g must be a number from 0 to 20, but it is NaN.");
    let mut settings = HammingSettings::default();
    assert_eq!(
        message(settings.set("burnIn", &Value::Number(1.5))),
        "burnIn must be a whole number from 0 to 100000, but it is 1.5."
    );
    assert!(
        message(settings.set("kind", &Value::Text("or".into()))).contains(r#""minimal", "sparse", "signed""#)
    );
    assert!(message(settings.set("cods", &Value::Number(1.0))).contains("Use one of: kind, codes"));
    assert_eq!(settings, HammingSettings::default());
}

#[test]
fn the_error_rate_counts_ties_as_wrong_and_skips_missing_cells() {
    let data = Dataset::from_values(&[1.0, 0.0, 1.0, 0.0, f32::NAN], 1, 5).unwrap();
    assert_eq!(data.error_rate(&[0.9, 0.1, 0.5, 0.7, 0.0]).unwrap(), 0.5);
}

#[test]
fn noise_strikes_the_stated_share_of_cells() {
    let clean = synthetic(Pattern::Digits, 500, 1).data;
    assert_close(clean.error_rate(&clean.flipped(0.2, 1).unwrap().values()).unwrap(), 0.2, 0.005);
    assert_close(clean.hidden(0.7, 1).unwrap().missing_cells() as f64 / 85_000.0, 0.7, 0.005);
}

#[test]
fn the_generated_sets_have_their_stated_shapes() {
    let sizes = |cells: &[f32], columns| -> Vec<usize> {
        cells.chunks(columns).map(|row| row.iter().filter(|&&x| x > 0.0).count()).collect()
    };
    assert_eq!(sizes(&synthetic(Pattern::FourFeatures, 1, 1).truth, 144), [36, 32, 32, 44]);
    let digits = synthetic(Pattern::Digits, 10, 1);
    assert_eq!(sizes(&digits.truth, 170), [12, 12, 12, 12, 12, 12, 18]);
    assert_eq!(sizes(&digits.data.values(), 170), [72, 24, 66, 66, 54, 66, 78, 36, 90, 78]);
}

#[test]
fn reduced_mnist_has_its_known_number_of_ones() {
    let ones = |part, rows| mnist(part, rows).values().iter().filter(|&&x| x == 1.0).count();
    assert_eq!((ones("train", 60_000), ones("test", 10_000)), (1_769_966, 298_295));
}
