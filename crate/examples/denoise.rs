//! Restores noisy calculator digits: `cargo run --release --example denoise`.

use hidden_bits::data::synthetic::{SyntheticSettings, generate};
use hidden_bits::hamming::{Hamming, HammingSettings};

fn main() -> hidden_bits::Result<()> {
    let clean = generate(&SyntheticSettings::default().rows(500))?.data;
    let noisy = clean.flipped(0.2, 1)?;
    let mut machine = Hamming::new(&noisy, HammingSettings::default().codes(7))?;
    machine.fit();
    let restored = machine.reconstruction(0, 0..noisy.rows())?;
    let [before, after] = [clean.error_rate(&noisy.values())?, clean.error_rate(&restored)?];
    println!("Wrong pixels: {:.2}% before, and {:.2}% after.", 100.0 * before, 100.0 * after);
    Ok(())
}
