//! The M-step's sufficient statistics, for all columns. A "term" is the bias or one feature, and a
//! "group" is the rows that share a state.

use crate::data::Dataset;
use crate::hfm::steps::Estimate;
use crate::numerics::bits::{self, BitMatrix, ones_of_word};
use crate::numerics::pacing;
use crate::numerics::simd::{self, LANES, Lanes};
use crate::numerics::state::{Groups, State, active, has};

/// The M-step works on blocks of this many vectors of columns.
pub const VECTORS: usize = 2;
pub const BLOCK: usize = VECTORS * LANES;

/// The states are dense if at least one in this many is in use.
const CUBE_SPARSITY: usize = 8;

/// One number for each column of a block.
pub type Block = [Lanes; VECTORS];

/// Where to find how many rows of each group lack a cell.
enum Absences<'a> {
    /// No cell is missing.
    None,
    /// In the data's missing cells, given each row's group.
    Rows(&'a BitMatrix, Vec<u32>),
    /// In a table of columns × groups.
    Expected(&'a [f64]),
}

/// What the M-step needs to know about the rows and their states.
pub(crate) struct Counts<'a> {
    /// The distinct states in order, each with its number of rows.
    pub groups: Vec<(State, f64)>,
    /// Σ x over the rows that use each term, terms × columns.
    pub ones: Vec<f64>,
    /// How many rows there are in all.
    pub rows: usize,
    absences: Absences<'a>,
}

/// The rows that use each term: all of them for the bias, and then each feature's.
fn users(states: &[State], features: usize) -> BitMatrix {
    let mut users = BitMatrix::zeros(features + 1, states.len());
    for (word, states) in states.chunks(64).enumerate() {
        users.row_mut(0)[word] = u64::MAX;
        for first in (0..features).step_by(8) {
            let mut bytes = [0; 64];
            bytes.iter_mut().zip(states).for_each(|(byte, &state)| *byte = (state >> first) as u8);
            for feature in first..features.min(first + 8) {
                users.row_mut(feature + 1)[word] = bits::gather(&bytes, feature - first);
            }
        }
    }
    users
}

/// Brings [`Counts::ones`] up to date with one row's move between two states.
pub fn move_row(ones: &mut [f64], data: &Dataset, row: usize, from: State, to: State) {
    for feature in active(from ^ to) {
        let (sum, sign) =
            (&mut ones[(feature + 1) * data.columns()..], if has(to, feature) { 1.0 } else { -1.0 });
        data.for_each_nonzero(row, |column, x| sum[column] += sign * f64::from(x));
    }
}

/// Σ x over the rows that use each term.
async fn ones_by_term(data: &Dataset, states: &[State], features: usize) -> Vec<f64> {
    let (columns, mut ones) = (data.columns(), vec![0.0; (features + 1) * data.columns()]);
    if let Some(by_column) = data.bits_by_column() {
        let users = users(states, features);
        pacing::for_each(0..ones.len(), states.len() / 16, |index| {
            ones[index] = bits::overlap(users.row(index / columns), by_column.row(index % columns)).into();
        })
        .await;
        return ones;
    }
    let mut cells = vec![0.0; columns];
    pacing::for_each(0..states.len(), (features + 8) * columns, |row| {
        cells.fill(0.0);
        data.for_each_nonzero(row, |column, x| cells[column] = x.into());
        for term in active(states[row]).map(|feature| feature + 1).chain([0]) {
            ones[term * columns..].iter_mut().zip(&cells).for_each(|(sum, x)| *sum += x);
        }
    })
    .await;
    ones
}

impl<'a> Counts<'a> {
    /// The counts of a table in which no cell is missing.
    pub fn complete(groups: Vec<(State, f64)>, ones: Vec<f64>, rows: usize) -> Self {
        Self { groups, ones, rows, absences: Absences::None }
    }

    pub async fn new(now: Estimate<'a>) -> Self {
        let (data, features) = (now.batch.data, now.batch.parameters.features());
        if let Some(sums) = now.expectations {
            let absences = data.missing().map_or(Absences::None, |_| Absences::Expected(&sums.absent));
            return Self {
                absences,
                ..Self::complete(sums.weighted_states(), sums.ones.clone(), data.rows())
            };
        }
        let ones = match now.ones {
            Some(known) => known.to_vec(),
            None => ones_by_term(data, now.states, features).await,
        };
        let Groups { distinct, of_row } = Groups::new(now.states, features);
        let absences = data.missing().map_or(Absences::None, |missing| Absences::Rows(missing, of_row));
        Self { absences, ..Self::complete(distinct, ones, data.rows()) }
    }

    pub fn is_complete(&self) -> bool {
        matches!(self.absences, Absences::None)
    }

    /// Whether enough of the states are in use that it is quicker to sum over all 2ⁿ of them.
    pub fn is_dense(&self, features: usize) -> bool {
        features < 20 && 1 << features <= CUBE_SPARSITY * self.groups.len()
    }

    /// How many rows of each group have each cell of a block. It gives nothing if no cell is missing.
    pub fn observed(&self, first: usize) -> Option<Vec<Block>> {
        let all_rows = |&(_, rows): &(State, f64)| [Lanes::splat(rows as f32); VECTORS];
        let mut blocks: Vec<Block> =
            (!self.is_complete()).then(|| self.groups.iter().map(all_rows).collect())?;
        match &self.absences {
            Absences::None => {}
            Absences::Rows(missing, group_of_row) => {
                for (row, &group) in group_of_row.iter().enumerate() {
                    let absent = missing.row(row)[first / 64] >> (first % 64) & ((1 << BLOCK) - 1);
                    ones_of_word(absent)
                        .for_each(|column| simd::scalars_mut(&mut blocks[group as usize])[column] -= 1.0);
                }
            }
            Absences::Expected(table) => {
                for (group, block) in blocks.iter_mut().map(|block| simd::scalars_mut(block)).enumerate() {
                    let absent =
                        table.chunks(self.groups.len()).skip(first).map(|column| column[group] as f32);
                    block.iter_mut().zip(absent).for_each(|(rows, absent)| *rows = (*rows - absent).max(0.0));
                }
            }
        }
        Some(blocks)
    }
}
