//! The search's moves. Each makes a rough change to the highest layer that is switched on, which the sweeps
//! that follow it then tidy up.
//!
//! | Move | The trap that it gets out of |
//! | --- | --- |
//! | Re-seed | No code has some pattern |
//! | Split | One code holds two patterns that often come together |
//! | Merge and split | The same, while two other codes share one pattern |
//! | Subtract | One code holds its own pattern and another code's too |
//! | Swap | Two codes each hold a part of the other's pattern |
//!
//! Only the minimal kind has the last four. A code that votes also carries a share of the background, so its lit
//! columns are no pattern that could be moved by itself. A layer with noise rates for each column is re-seeded by
//! `seeding.rs`.

use super::chain::Chain;
use super::codes::by_code;
use super::draw::Rule;
use super::layer::Layer;
use super::problem::Problem;
use super::settings::{Kind, Sampler};
use super::visible::Lines;
use crate::numerics::bits::{self, ones};
use crate::numerics::math::argmax;
use crate::numerics::random::Random;

/// The chance that a second code is re-seeded too, since some optima outlast any single change.
const SECOND_CODE: f64 = 0.4;
const TRIES_FOR_A_WRONG_CELL: usize = 1000;
/// A code's columns are divided by this many steps of power iteration, on at most this many of its rows.
const POWER_ITERATIONS: usize = 8;
const DIVIDING_ROWS: usize = 400;

pub const SAMPLE: Rule = Rule::Sample(Sampler::Metropolised);

/// Starts one or two codes afresh.
pub async fn reseed(chain: &mut Chain, problem: &Problem, random: &mut Random) {
    for _ in 0..1 + u32::from(random.chance(SECOND_CODE)) {
        reseed_one(chain, problem, random).await;
    }
}

/// The entry that a new code would need to mend a cell, or 0 if it needs none or cannot help.
fn needed_entry(layer: &Layer, by_row: &Lines, row: usize, column: usize) -> i8 {
    let field = layer.codes.field(layer.latents[row], column);
    match by_row.ones.get(row, column) {
        true => (field <= 0).into(),
        false => {
            -i8::from(field >= 0 && layer.codes.kind != Kind::Minimal && by_row.is_observed(row, column))
        }
    }
}

fn pick_wrong_cell(layer: &Layer, by_row: &Lines, random: &mut Random) -> (usize, usize) {
    let any_cell = || (random.below(layer.latents.len()), random.below(layer.codes.columns.len()));
    let mut tries = std::iter::repeat_with(any_cell).take(TRIES_FOR_A_WRONG_CELL);
    tries.find(|&(row, column)| needed_entry(layer, by_row, row, column) != 0).unwrap_or_default()
}

/// Clears a random code of the highest layer, and starts it again from a cell that is wrongly fitted. Half
/// of the time the code copies that cell's row. Otherwise its rows come from that cell's column.
async fn reseed_one(chain: &mut Chain, problem: &Problem, random: &mut Random) {
    let top = chain.layers.len() - 1;
    let visible = chain.visible(problem, top);
    let (layer, by_row) = (&mut chain.layers[top], &visible.by_row);
    let code = random.below(layer.codes.count);
    let wrong_before = random.chance(0.5).then(|| pick_wrong_cell(layer, by_row, random));
    layer.latents.iter_mut().for_each(|latents| *latents &= !(1 << code));
    let (row, column) = wrong_before.unwrap_or_else(|| pick_wrong_cell(layer, by_row, random));
    chain.top.forget(code);
    if random.chance(0.5) {
        for column in 0..layer.codes.columns.len() {
            let value = match needed_entry(layer, by_row, row, column) {
                0 if layer.codes.kind == Kind::Signed => [-1, 1][random.below(2)],
                value => value,
            };
            layer.codes.columns[column].set(code, value);
        }
    } else {
        // The code goes to the rows that share the cell's value: all of them, or only the wrong ones.
        let (value, all) = (by_row.ones.get(row, column), random.chance(0.5));
        for row in (0..layer.latents.len()).filter(|&row| by_row.ones.get(row, column) == value) {
            layer.latents[row] |= u64::from(all || needed_entry(layer, by_row, row, column) != 0) << code;
        }
        chain.scan_codes(problem, top, 0..chain.layers[top].code_sites(), SAMPLE, random).await;
    }
}

/// Moves columns between codes, by one of the other four moves. The layer must be minimal, and have at least two codes.
pub fn regroup(chain: &mut Chain, problem: &Problem, random: &mut Random) {
    let top = chain.layers.len() - 1;
    let visible = chain.visible(problem, top);
    let (layer, by_row) = (&mut chain.layers[top], &visible.by_row);
    let order = random.permutation(layer.codes.count);
    let (code, other) = (order[0], order[1]);
    // A plain split succeeds most often, so it is half of the tries.
    match random.below(6) {
        0..3 => split(layer, code, other, by_row, random),
        3 => {
            let partner = most_alike(layer, other);
            merge(layer, other, partner);
            split(layer, code, other, by_row, random);
        }
        4 => subtract(layer, code, overlapping(layer, code, random)),
        _ => {
            let partner =
                if random.chance(0.5) { most_alike(layer, code) } else { overlapping(layer, code, random) };
            merge(layer, partner, code);
            split(layer, code, partner, by_row, random);
        }
    }
}

fn others(layer: &Layer, code: usize) -> impl Iterator<Item = usize> + Clone {
    (0..layer.codes.count).filter(move |&other| other != code)
}

/// The other code whose rows have the highest correlation with this one's.
fn most_alike(layer: &Layer, code: usize) -> usize {
    let (users, rows) =
        (by_code(layer.latents.iter().copied(), layer.codes.count), layer.latents.len() as f64);
    let share = |a: usize, b: usize| f64::from(bits::overlap(users.row(a), users.row(b))) / rows;
    let correlation = |other: usize| {
        let (own, others) = (share(code, code), share(other, other));
        (share(code, other) - own * others) / (others * (1.0 - others) + 1.0 / rows).sqrt()
    };
    argmax(others(layer, code), correlation).unwrap_or(code)
}

/// Another code, drawn in proportion to the share of its lit columns that this one has too.
fn overlapping(layer: &Layer, code: usize, random: &mut Random) -> usize {
    let lit = layer.codes.plus();
    let share = |other: usize| {
        (f64::from(bits::overlap(lit.row(code), lit.row(other))) + 0.01)
            / f64::from(bits::count(lit.row(other)) + 1)
    };
    random.choose((0..layer.codes.count).map(|other| if other == code { 0.0 } else { share(other) }))
}

/// Makes the rows that use one code use another too.
fn share_rows(layer: &mut Layer, from: usize, to: usize) {
    layer.latents.iter_mut().for_each(|latents| *latents |= (*latents >> from & 1) << to);
}

/// Adds one code's lit columns and rows to another's.
fn merge(layer: &mut Layer, from: usize, to: usize) {
    layer.codes.columns.iter_mut().filter(|column| column.get(from) > 0).for_each(|column| column.set(to, 1));
    share_rows(layer, from, to);
}

/// Takes another code's lit columns out of a code, whose rows then use both.
fn subtract(layer: &mut Layer, code: usize, other: usize) {
    let shared =
        layer.codes.columns.iter_mut().filter(|column| column.get(code) > 0 && column.get(other) > 0);
    shared.for_each(|column| column.set(code, 0));
    share_rows(layer, code, other);
}

/// Clears the code `spare`, and gives it those lit columns of `code` that vary together apart from the rest.
fn split(layer: &mut Layer, code: usize, spare: usize, by_row: &Lines, random: &mut Random) {
    let columns: Vec<usize> = ones(layer.codes.plus().row(code)).collect();
    let sides = principal_direction(&columns, by_row, random);
    layer.codes.columns.iter_mut().for_each(|column| column.set(spare, 0));
    for (&column, _) in columns.iter().zip(sides).filter(|&(_, side)| side > 0.0) {
        layer.codes.columns[column].set(code, 0);
        layer.codes.columns[column].set(spare, 1);
    }
    layer.latents.iter_mut().for_each(|latents| *latents &= !(1 << spare));
    share_rows(layer, code, spare);
}

/// The direction along which some columns differ most from one another, once the mean of each row and of
/// each column is taken away. Columns of one pattern lie on one side of it.
fn principal_direction(columns: &[usize], by_row: &Lines, random: &mut Random) -> Vec<f64> {
    let centre = |values: &mut [f64]| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        let norm = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>().sqrt().max(1e-12);
        values.iter_mut().for_each(|value| *value = (*value - mean) / norm);
    };
    // Each chosen row, as the places in `columns` of its ones.
    let ones_of = |row: usize| (0..columns.len()).filter(|&at| by_row.ones.get(row, columns[at])).collect();
    let rows: Vec<Vec<usize>> =
        random.permutation(by_row.ones.rows()).into_iter().take(DIVIDING_ROWS).map(ones_of).collect();
    let mut direction: Vec<f64> = columns.iter().map(|_| random.uniform()).collect();
    for _ in 0..POWER_ITERATIONS {
        centre(&mut direction);
        let mut scores: Vec<f64> =
            rows.iter().map(|ones| ones.iter().map(|&at| direction[at]).sum()).collect();
        centre(&mut scores);
        direction.fill(0.0);
        rows.iter().zip(scores).for_each(|(ones, score)| ones.iter().for_each(|&at| direction[at] += score));
    }
    centre(&mut direction);
    direction
}
