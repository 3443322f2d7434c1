//! An exact solution, by the shortest augmenting paths of Jonker and Volgenant (1987).

use super::auction;
use super::costs::{Costs, FAR};
use crate::numerics::pacing;
use crate::numerics::simd::{self, LANES, Lanes};

const NONE: usize = usize::MAX;

/// The column of each row that gives the least total cost. Column j takes `room[j]` rows.
pub async fn fill_columns(costs: &Costs, room: &[usize]) -> Vec<usize> {
    let mut solver = Solver::new(costs, room, auction::prices(costs, room).await);
    for row in 0..costs.rows() {
        if solver.column_of[row] == NONE {
            let rows_visited = solver.augment(row);
            pacing::spend(rows_visited * 10 * costs.width()).await;
        }
    }
    solver.column_of
}

/// A partial assignment in which every assigned row has its cheapest column, net of prices.
struct Solver<'a> {
    costs: &'a Costs,
    room: &'a [usize],
    prices: Vec<Lanes>,
    column_of: Vec<usize>,
    rows_of: Vec<Vec<usize>>,
}

impl<'a> Solver<'a> {
    /// Gives each row its cheapest column, if that still has room.
    fn new(costs: &'a Costs, room: &'a [usize], prices: Vec<Lanes>) -> Self {
        let (column_of, rows_of) = (vec![NONE; costs.rows()], vec![Vec::new(); room.len()]);
        let mut solver = Self { costs, room, prices, column_of, rows_of };
        for row in 0..costs.rows() {
            let (column, ..) = auction::two_cheapest(costs.row(row), &solver.prices);
            if solver.has_room(column) {
                solver.put(row, column);
            }
        }
        solver
    }

    fn has_room(&self, column: usize) -> bool {
        self.rows_of[column].len() < self.room[column]
    }

    /// Returns the column that the row was in.
    fn put(&mut self, row: usize, column: usize) -> usize {
        let old = std::mem::replace(&mut self.column_of[row], column);
        if old != NONE {
            self.rows_of[old].retain(|&other| other != row);
        }
        self.rows_of[column].push(row);
        old
    }

    /// Finds the shortest path from a free row to a column with room by Dijkstra's method, and shifts
    /// the assignment along it. Returns how many rows it visited.
    fn augment(&mut self, start: usize) -> usize {
        let mut distances = vec![Lanes::splat(FAR); self.prices.len()];
        let mut reached_from = vec![Lanes::ZERO; self.prices.len()];
        // A settled column gets a price of −FAR here, so that no later path improves on it.
        let mut open_prices = self.prices.clone();
        let (mut settled, mut visited) = (Vec::new(), 0);
        let mut frontier = vec![(start, 0.0)];
        let (end, length) = loop {
            let mut least = Lanes::ZERO;
            for (row, offset) in frontier.drain(..) {
                (least, visited) = (Lanes::splat(FAR), visited + 1);
                let (from, costs) = (Lanes::splat(row as f32), self.costs.row(row).iter().zip(&open_prices));
                for ((distance, reached_from), (&cost, &price)) in
                    distances.iter_mut().zip(&mut reached_from).zip(costs)
                {
                    let through = cost - price + offset;
                    *reached_from = through.simd_lt(*distance).select(from, *reached_from);
                    *distance = distance.fast_min(through);
                    least = least.fast_min(*distance);
                }
            }
            let least = least.to_array().into_iter().fold(FAR, f32::min);
            let column = self.nearest(&distances, least);
            if self.has_room(column) {
                break (column, least);
            }
            settled.push((column, least));
            simd::scalars_mut(&mut distances)[column] = FAR;
            simd::scalars_mut(&mut open_prices)[column] = -2.0 * FAR;
            let net = |row| self.costs.get(row, column) - simd::scalars(&self.prices)[column];
            frontier.extend(self.rows_of[column].iter().map(|&row| (row, least - net(row))));
        };
        settled
            .iter()
            .for_each(|&(column, distance)| simd::scalars_mut(&mut self.prices)[column] += distance - length);
        let mut column = end;
        while column != NONE {
            column = self.put(simd::scalars(&reached_from)[column] as usize, column);
        }
        visited
    }

    /// A column at the least distance. One with room ends the search, so it wins ties.
    fn nearest(&self, distances: &[Lanes], least: f32) -> usize {
        let mut nearest = NONE;
        for (index, lanes) in distances.iter().enumerate() {
            let tied = lanes.simd_eq(Lanes::splat(least)).to_bitmask();
            for lane in crate::numerics::bits::ones_of_word(tied.into()) {
                nearest = index * LANES + lane;
                if self.has_room(nearest) {
                    return nearest;
                }
            }
        }
        nearest
    }
}
