//! The M-step's sufficient statistics, for all columns. A "term" is the bias or one feature, and a
//! "group" is the rows that share a state.

use crate::data::Dataset;
use crate::hfm::steps::Expectations;
use crate::numerics::bits::{self, BitMatrix, ones_of_word};
use crate::numerics::simd::{self, LANES, Lanes};
use crate::numerics::state::{Groups, State, active, has};

/// The M-step works on blocks of this many vectors of columns.
pub const VECTORS: usize = 4;
pub const BLOCK: usize = VECTORS * LANES;

/// One number for each column of a block.
pub type Block = [Lanes; VECTORS];

/// Where to find how many rows of each group lack a cell.
enum Absences<'a> {
    /// In the data, given each row's group.
    Rows(Vec<u32>),
    /// In a table of columns × groups.
    Expected(&'a [f64]),
}

/// What the M-step needs to know about the rows and their states.
pub(crate) struct Counts<'a> {
    /// The distinct states in order, each with its number of rows.
    pub groups: Vec<(State, f64)>,
    /// Σ x over the rows that use each term, terms × columns.
    pub ones: Vec<f64>,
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

impl<'a> Counts<'a> {
    pub fn of_states(data: &Dataset, states: &[State], features: usize, known_ones: Option<&[f64]>) -> Self {
        let (columns, Groups { distinct, of_row }) = (data.columns(), Groups::new(states, features));
        let mut ones = vec![0.0; (features + 1) * columns];
        if let Some(known) = known_ones {
            ones.copy_from_slice(known);
        } else if let Some(by_column) = data.bits_by_column() {
            let users = users(states, features);
            for (index, sum) in ones.iter_mut().enumerate() {
                *sum = bits::overlap(users.row(index / columns), by_column.row(index % columns)).into();
            }
        } else {
            let mut cells = vec![0.0; columns];
            for (row, &state) in states.iter().enumerate() {
                cells.fill(0.0);
                data.for_each_nonzero(row, |column, x| cells[column] = x.into());
                for term in active(state).map(|feature| feature + 1).chain([0]) {
                    ones[term * columns..].iter_mut().zip(&cells).for_each(|(sum, x)| *sum += x);
                }
            }
        }
        Self { groups: distinct, ones, absences: Absences::Rows(of_row) }
    }

    pub fn of_posteriors(sums: &'a Expectations) -> Self {
        Self {
            groups: sums.weighted_states(),
            ones: sums.ones.clone(),
            absences: Absences::Expected(&sums.absent),
        }
    }

    /// How many rows of each group have each cell of a block.
    pub fn observed(&self, missing: &BitMatrix, first: usize) -> Vec<Block> {
        let mut blocks: Vec<Block> =
            self.groups.iter().map(|&(_, rows)| [Lanes::splat(rows as f32); VECTORS]).collect();
        match &self.absences {
            Absences::Rows(group_of_row) => {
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
        blocks
    }
}
