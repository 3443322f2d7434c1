//! An exact solution, by the shortest augmenting paths of Jonker and Volgenant (1987).

use super::auction;
use super::costs::{Costs, FAR};
use crate::numerics::simd::{self, LANES, Lanes};

const NONE: usize = usize::MAX;

/// The column of each row that gives the least total cost.
pub fn solve(costs: &Costs) -> Vec<usize> {
    let mut solver = Solver::new(costs, auction::prices(costs));
    for row in 0..costs.size() {
        if solver.column_of[row] == NONE {
            solver.augment(row);
        }
    }
    solver.column_of
}

/// A partial assignment in which every assigned row has its cheapest column, net of prices.
struct Solver<'a> {
    costs: &'a Costs,
    prices: Vec<Lanes>,
    column_of: Vec<usize>,
    row_of: Vec<usize>,
}

impl<'a> Solver<'a> {
    /// Gives each row its cheapest column, if that is still free.
    fn new(costs: &'a Costs, prices: Vec<Lanes>) -> Self {
        let (mut column_of, mut row_of) = (vec![NONE; costs.size()], vec![NONE; costs.size()]);
        for (row, own) in column_of.iter_mut().enumerate() {
            let (column, ..) = auction::two_cheapest(costs.row(row), &prices);
            if row_of[column] == NONE {
                (*own, row_of[column]) = (column, row);
            }
        }
        Self { costs, prices, column_of, row_of }
    }

    /// Finds the shortest path from a free row to a free column by Dijkstra's method, and shifts
    /// the assignment along it.
    fn augment(&mut self, start: usize) {
        let mut distances = vec![Lanes::splat(FAR); self.prices.len()];
        let mut reached_from = vec![Lanes::ZERO; self.prices.len()];
        // A settled column gets a price of −FAR here, so that no later path improves on it.
        let mut open_prices = self.prices.clone();
        let mut settled = Vec::new();
        let (mut row, mut offset) = (start, 0.0);
        let (end, length) = loop {
            let (mut least, from) = (Lanes::splat(FAR), Lanes::splat(row as f32));
            let columns =
                distances.iter_mut().zip(&mut reached_from).zip(self.costs.row(row).iter().zip(&open_prices));
            for ((distance, reached_from), (&cost, &price)) in columns {
                let through = cost - price + offset;
                *reached_from = through.simd_lt(*distance).select(from, *reached_from);
                *distance = distance.fast_min(through);
                least = least.fast_min(*distance);
            }
            let least = least.to_array().into_iter().fold(FAR, f32::min);
            let column = self.nearest(&distances, least);
            if self.row_of[column] == NONE {
                break (column, least);
            }
            settled.push((column, least));
            simd::scalars_mut(&mut distances)[column] = FAR;
            simd::scalars_mut(&mut open_prices)[column] = -2.0 * FAR;
            row = self.row_of[column];
            offset = least - (self.costs.get(row, column) - simd::scalars(&self.prices)[column]);
        };
        settled
            .iter()
            .for_each(|&(column, distance)| simd::scalars_mut(&mut self.prices)[column] += distance - length);
        let mut column = end;
        while column != NONE {
            let row = simd::scalars(&reached_from)[column] as usize;
            self.row_of[column] = row;
            column = std::mem::replace(&mut self.column_of[row], column);
        }
    }

    /// A column at the least distance. A free one ends the search, so it wins ties.
    fn nearest(&self, distances: &[Lanes], least: f32) -> usize {
        let mut nearest = NONE;
        for (index, lanes) in distances.iter().enumerate() {
            let tied = lanes.simd_eq(Lanes::splat(least)).to_bitmask();
            for lane in crate::numerics::bits::ones_of_word(tied.into()) {
                nearest = index * LANES + lane;
                if self.row_of[nearest] == NONE {
                    return nearest;
                }
            }
        }
        nearest
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::random::Random;

    /// Tries every way to give the rows from `row` on the columns not in `taken`.
    fn brute_force(costs: &Costs, row: usize, taken: u32) -> f32 {
        let with = |column: usize| costs.get(row, column) + brute_force(costs, row + 1, taken | 1 << column);
        (0..costs.size()).filter(|column| taken >> column & 1 == 0).map(with).reduce(f32::min).unwrap_or(0.0)
    }

    #[test]
    fn matches_brute_force_with_and_without_ties() {
        let mut random = Random::new(1, 0);
        for trial in 0..400 {
            let (size, distinct) = (1 + trial % 8, [1, 3, 1000][trial % 3]);
            let costs = Costs::new(size, |_, row| {
                simd::scalars_mut(row).fill_with(|| random.below(distinct) as f32 / 7.0 - 2.0)
            });
            let mut columns = solve(&costs);
            let total: f32 = columns.iter().enumerate().map(|(row, &column)| costs.get(row, column)).sum();
            assert!((total - brute_force(&costs, 0, 0)).abs() < 1e-3);
            columns.sort_unstable();
            assert!(columns.into_iter().eq(0..size));
        }
    }

    #[test]
    fn pairs_two_long_lists_in_sorted_order() {
        // The rearrangement inequality gives the optimum for costs of −a·b.
        let mut random = Random::new(2, 0);
        let (a, b) = (random.permutation(203), random.permutation(203));
        let costs = Costs::new(203, |row, costs| {
            simd::scalars_mut(costs).iter_mut().zip(&b).for_each(|(cost, &b)| *cost = -((a[row] * b) as f32));
        });
        assert!(solve(&costs).iter().enumerate().all(|(row, &column)| a[row] == b[column]));
    }
}
