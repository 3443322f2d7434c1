//! Any bytes with a true checksum are refused, or give a model that steps and saves.
#![no_main]

use hidden_bits::{AnyModel, Dataset, with_note};

/// The rows that the fixtures of the saved format were fitted to.
const ROWS: &str = "1110000 1100?00 0001111 0?01110 1111111 1110001 000011? 0100000";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let cell = |symbol: char| symbol.to_digit(2).map_or(f32::NAN, |bit| bit as f32);
    let data = Dataset::from_vec(ROWS.replace(' ', "").chars().map(cell).collect(), 8, 7).unwrap();
    let (body, mut crc) = (&input[..input.len().saturating_sub(4)], flate2::Crc::new());
    crc.update(body);
    let file = [body, &crc.sum().to_le_bytes()].concat();
    _ = with_note(&file, "note");
    if let Ok(mut model) = AnyModel::load(&file, &data) {
        (0..6).for_each(|_| _ = model.step());
        assert!(model.restore(&data).unwrap().iter().all(|chance| (0.0..=1.0).contains(chance)));
        _ = model.save();
    }
});
