//! The rows and their states, summed up for the M-step.

use super::m_step::{BLOCK, Block, VECTORS};
use super::state::{State, active};
use crate::data::Dataset;
use crate::data::bits::{BitMatrix, ones_of_word};
use crate::simd::{self, Lanes};

/// The terms in a state's field: the bias, then its features.
pub(super) fn terms_of(state: State) -> Vec<u8> {
    std::iter::once(0).chain(active(state).map(|feature| feature as u8 + 1)).collect()
}

/// Where to find how many rows of each group lack a cell.
enum Absences<'a> {
    /// In the data, given the rows sorted by state.
    Rows(Vec<usize>),
    /// In a table of columns × groups.
    Expected(&'a [f64]),
}

/// What the M-step needs to know about the rows and their states.
pub(super) struct Counts<'a> {
    /// For each distinct state, the terms in its field and its number of rows.
    pub groups: Vec<(Vec<u8>, f32)>,
    /// Σ x over the rows that use each term, terms × columns.
    pub targets: Vec<f64>,
    absences: Absences<'a>,
}

impl<'a> Counts<'a> {
    pub fn of_states(data: &Dataset, states: &[State], features: usize) -> Self {
        let mut order: Vec<usize> = (0..data.rows()).collect();
        order.sort_unstable_by_key(|&row| (states[row], row));
        let columns = data.columns();
        let (mut groups, mut targets) = (Vec::new(), vec![0.0; (features + 1) * columns]);
        let mut sums = vec![0.0; columns];
        for rows in order.chunk_by(|&a, &b| states[a] == states[b]) {
            let terms = terms_of(states[rows[0]]);
            rows.iter().for_each(|&row| data.for_each_nonzero(row, |column, x| sums[column] += f64::from(x)));
            for &term in &terms {
                let target = &mut targets[usize::from(term) * columns..][..columns];
                target.iter_mut().zip(&sums).for_each(|(target, sum)| *target += sum);
            }
            sums.fill(0.0);
            groups.push((terms, rows.len() as f32));
        }
        Self { groups, targets, absences: Absences::Rows(order) }
    }

    pub fn expected(groups: Vec<(Vec<u8>, f32)>, targets: Vec<f64>, absent: &'a [f64]) -> Self {
        Self { groups, targets, absences: Absences::Expected(absent) }
    }

    /// How many rows of each group have each cell of a block.
    pub fn observed(&self, missing: &BitMatrix, first: usize) -> Vec<Block> {
        let mut blocks: Vec<Block> =
            self.groups.iter().map(|&(_, rows)| [Lanes::splat(rows); VECTORS]).collect();
        let mut skipped = 0;
        for (group, block) in blocks.iter_mut().map(|block| simd::scalars_mut(block)).enumerate() {
            match &self.absences {
                Absences::Rows(order) => {
                    let rows = &order[skipped..][..self.groups[group].1 as usize];
                    skipped += rows.len();
                    let absent = rows
                        .iter()
                        .map(|&row| missing.row(row)[first / 64] >> (first % 64) & ((1 << BLOCK) - 1));
                    absent.flat_map(ones_of_word).for_each(|column| block[column] -= 1.0);
                }
                Absences::Expected(table) => {
                    let absent =
                        table.chunks(self.groups.len()).skip(first).map(|column| column[group] as f32);
                    block.iter_mut().zip(absent).for_each(|(rows, absent)| *rows = (*rows - absent).max(0.0));
                }
            }
        }
        blocks
    }
}
