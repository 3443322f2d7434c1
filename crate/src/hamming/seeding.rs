//! Starting a code from one column, under noise rates for each column.
//!
//! A code that explains nothing loses its columns, and single draws hardly ever refill it: a column would join
//! only if its hit rate happened to suit the code's rows. So a new code's rows, columns and rates are set together.

use super::codes::by_code;
use super::equations::NoiseRates;
use super::layer::Layer;
use super::noise;
use super::visible::Lines;
use crate::numerics::bits::{self, BitMatrix, ones, ones_of_word};
use crate::numerics::pacing;
use crate::numerics::random::Random;

/// A column joins a new code if that raises its log evidence by this much.
const LEAST_GAIN: f64 = 4.0;
/// A seed that no other column joins is drawn again, up to this many times in all.
const TRIES_FOR_A_GROUP: usize = 8;

/// The observed cells that no code covers, columns × rows.
async fn uncovered_cells(layer: &Layer, by_column: &Lines) -> BitMatrix {
    let users = by_code(layer.latents.iter().copied(), layer.codes.count);
    let everything = || BitMatrix::zeros(by_column.ones.rows(), layer.latents.len()).complement();
    let mut cells = by_column.observed.clone().unwrap_or_else(everything);
    pacing::for_each(0..cells.rows(), (layer.codes.count + 8) * users.words_per_row(), |column| {
        for code in ones_of_word(layer.codes.columns[column].plus) {
            cells.row_mut(column).iter_mut().zip(users.row(code)).for_each(|(cells, users)| *cells &= !users);
        }
    })
    .await;
    cells
}

/// The columns that a new code with these rows should take, each with its rates. They are those that are surely lit
/// more often in its rows.
async fn joining_columns(
    users: &[u64],
    uncovered: &BitMatrix,
    by_column: &Lines,
) -> Vec<(usize, NoiseRates)> {
    let (mut joining, mut taken) = (Vec::new(), Vec::new());
    pacing::for_each(0..uncovered.rows(), 8 * users.len() + 500, |column| {
        taken.clear();
        taken.extend(users.iter().zip(uncovered.row(column)).map(|(users, cells)| users & cells));
        let (free, taken) =
            (count(uncovered.row(column), by_column, column), count(&taken, by_column, column));
        let all =
            (f64::from(bits::count(by_column.ones.row(column))), f64::from(by_column.observed_cells(column)));
        let with_uncovered = |(lit, cells): (f64, f64)| [(lit, cells), (all.0 - lit, all.1 - cells)];
        let (without, with) = (with_uncovered(free), with_uncovered((free.0 - taken.0, free.1 - taken.1)));
        if noise::log_evidence(with) > noise::log_evidence(without) + LEAST_GAIN {
            joining.push((column, noise::estimate(with)));
        }
    })
    .await;
    joining
}

/// How many of some observed cells of a column are lit, and how many they are.
fn count(cells: &[u64], by_column: &Lines, column: usize) -> (f64, f64) {
    (bits::overlap(cells, by_column.ones.row(column)).into(), bits::count(cells).into())
}

/// A code to start again. One with fewer than two columns explains nothing, so it is far likelier to be chosen.
pub fn code_to_replace(layer: &Layer, random: &mut Random) -> usize {
    let weight = |&size: &usize| if size < 2 { layer.codes.count as f64 } else { 1.0 };
    random.choose(layer.codes.sizes().iter().map(weight))
}

/// Clears a code, and gives it to the rows in which some column is lit and unexplained.
pub async fn seed_from_column(layer: &mut Layer, code: usize, by_column: &Lines, random: &mut Random) {
    layer.latents.iter_mut().for_each(|latents| *latents &= !(1 << code));
    let uncovered = uncovered_cells(layer, by_column).await;
    // A column is drawn in proportion to its unexplained variance.
    let counts = (0..uncovered.rows()).map(|column| count(uncovered.row(column), by_column, column));
    let variances: Vec<f64> = counts.map(|(lit, cells)| lit * (cells - lit) / (cells + 1.0)).collect();
    let (mut seed, mut users, mut joining) = (0, Vec::new(), Vec::new());
    for _ in 0..TRIES_FOR_A_GROUP {
        seed = random.choose(variances.iter().copied());
        users = uncovered
            .row(seed)
            .iter()
            .zip(by_column.ones.row(seed))
            .map(|(cells, ones)| cells & ones)
            .collect();
        joining = joining_columns(&users, &uncovered, by_column).await;
        if joining.iter().any(|&(column, _)| column != seed) {
            break;
        }
    }
    // The seed's own counts would give it rates of 0 and 1, which would tie the code's rows to it for good.
    joining.push((seed, noise::loose_rates(by_column, seed)));

    let Layer { codes, latents, noise: Some(noise), .. } = layer else { return };
    ones(&users).for_each(|row| latents[row] |= 1 << code);
    codes.columns.iter_mut().for_each(|column| column.set(code, 0));
    for (column, rates) in joining {
        codes.columns[column].set(code, 1);
        noise[column] = rates;
    }
}
