//! Generated data sets, each with the features that it was built from.

use super::Dataset;
use super::bits::BitMatrix;
use crate::Result;
use crate::hfm::{Parameters, Prior};
use crate::random::{Random, stream};
use crate::settings::{SEED, Settings, choice, integer, settings};
use std::ops::Range;

choice! {
    /// A generated data set.
    Pattern {
        /// The digits 0 to 9 of a seven-bar display, over and over.
        Digits = "digits",
        /// The same seven bars, each lit with probability ½.
        Bars = "bars",
        /// The four-feature set of Xie and Marsili's Fig. 2.
        FourFeatures = "four-features",
    }
}

settings! {
    /// What to generate.
    SyntheticSettings {
        /// Calculator digits, their seven bars lit at random, or images drawn from a known model with four features.
        pattern: Pattern = Pattern::Digits, Pattern::DOMAIN;
        /// How many images to make.
        rows: u32 = 300, integer(1, 100_000);
        /// The same seed gives the same images.
        seed: u32 = 1, SEED;
    }
}

/// Images and the truth behind them.
#[derive(Clone, Debug)]
pub struct Synthetic {
    /// One image a row.
    pub data: Dataset,
    /// The planted features, features × columns.
    pub truth: Vec<f32>,
    /// The width of an image in pixels.
    pub width: usize,
}

const DISPLAY_WIDTH: usize = 10;
const DISPLAY_PIXELS: usize = 17 * DISPLAY_WIDTH;

/// The rows and columns of bars a to g.
const BARS: [(Range<usize>, Range<usize>); 7] =
    [(0..2, 2..8), (2..8, 8..10), (9..15, 8..10), (15..17, 2..8), (9..15, 0..2), (2..8, 0..2), (7..10, 2..8)];

/// The lit bars of each digit, with bar a as the lowest bit.
const DIGITS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];

const RINGS_WIDTH: usize = 12;
const RINGS_G: f64 = 0.7;

/// Makes a data set.
pub fn generate(settings: &SyntheticSettings) -> Result<Synthetic> {
    settings.check()?;
    let rows = settings.rows as usize;
    let mut random = Random::new(settings.seed, stream::DATA);
    Ok(match settings.pattern {
        Pattern::Digits => displays((0..rows).map(|row| DIGITS[row % 10]).collect()),
        Pattern::Bars => displays((0..rows).map(|_| random.below(128) as u8).collect()),
        Pattern::FourFeatures => four_features(rows, &mut random)?,
    })
}

fn displays(lit: Vec<u8>) -> Synthetic {
    let bars = BitMatrix::from_fn(BARS.len(), DISPLAY_PIXELS, |bar, pixel| {
        BARS[bar].0.contains(&(pixel / DISPLAY_WIDTH)) && BARS[bar].1.contains(&(pixel % DISPLAY_WIDTH))
    });
    let bars_at = bars.transposed();
    let images = BitMatrix::from_fn(lit.len(), DISPLAY_PIXELS, |row, pixel| {
        bars_at.row(pixel)[0] & u64::from(lit[row]) != 0
    });
    Synthetic { data: Dataset::from_bits(images), truth: bars.values().collect(), width: DISPLAY_WIDTH }
}

fn four_features(rows: usize, random: &mut Random) -> Result<Synthetic> {
    let (last, pixels) = (RINGS_WIDTH - 1, RINGS_WIDTH * RINGS_WIDTH);
    let shapes = BitMatrix::from_fn(4, pixels, |feature, pixel| {
        let (row, column) = (pixel / RINGS_WIDTH, pixel % RINGS_WIDTH);
        let owner = match row.min(column).min(last - row).min(last - column) {
            0 => 3,
            1 | 2 if row < RINGS_WIDTH / 2 => 2,
            1 | 2 => 1,
            _ => 0,
        };
        feature == owner
    });
    let truth: Vec<f32> = shapes.values().map(|on| on * 2.0 * std::f32::consts::LN_2).collect();
    let model = Parameters::new(&vec![0.0; pixels], &truth)?;
    let drawn = model.generate(&Prior::new(4, RINGS_G)?, rows, random);
    Ok(Synthetic { data: drawn.data, truth, width: RINGS_WIDTH })
}
