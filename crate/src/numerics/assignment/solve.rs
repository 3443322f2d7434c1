//! Posing the problem so that equal rows do not slow it.

use super::costs::Costs;
use super::shortest_paths::fill_columns;
use crate::numerics::simd;

/// Equal rows are merged if a row's group has at least this many, on average.
const MIN_GROUP: usize = 3;

/// The column of each row of a square matrix that gives the least total cost.
///
/// Equal rows would all want the same columns, and outbid each other in tiny steps. So the problem is
/// then turned round: each column picks a group of equal rows, which has room for as many as it has rows.
pub async fn solve(costs: &Costs) -> Vec<usize> {
    let (size, mut groups) = (costs.rows(), costs.equal_rows());
    if groups.iter().map(|rows| rows.len().pow(2)).sum::<usize>() < MIN_GROUP * size {
        return fill_columns(costs, &vec![1; size]).await;
    }
    let turned = Costs::new([size, groups.len()], 20, |column, own| {
        simd::scalars_mut(own)
            .iter_mut()
            .zip(&groups)
            .for_each(|(cost, rows)| *cost = costs.get(rows[0], column))
    });
    let room: Vec<usize> = groups.iter().map(Vec::len).collect();
    let (chosen, mut columns) = (fill_columns(&turned.await, &room).await, vec![0; size]);
    for (column, group) in chosen.into_iter().enumerate().rev() {
        groups[group].pop().into_iter().for_each(|row| columns[row] = column);
    }
    columns
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::pacing::without_pauses;
    use crate::numerics::random::Random;

    fn square(size: usize, fill: impl FnMut(usize, &mut [simd::Lanes])) -> Costs {
        without_pauses(Costs::new([size; 2], 1, fill))
    }

    fn total(costs: &Costs, columns: &[usize]) -> f32 {
        let mut sorted = columns.to_vec();
        sorted.sort_unstable();
        assert!(sorted.into_iter().eq(0..costs.rows()));
        columns.iter().enumerate().map(|(row, &column)| costs.get(row, column)).sum()
    }

    /// Tries every way to give the rows from `row` on the columns not in `taken`.
    fn brute_force(costs: &Costs, row: usize, taken: u32) -> f32 {
        let with = |column: usize| costs.get(row, column) + brute_force(costs, row + 1, taken | 1 << column);
        (0..costs.rows()).filter(|column| taken >> column & 1 == 0).map(with).reduce(f32::min).unwrap_or(0.0)
    }

    #[test]
    fn matches_brute_force_with_and_without_ties() {
        let mut random = Random::new(1, 0);
        for trial in 0..400 {
            let (size, distinct) = (1 + trial % 8, [1, 3, 1000][trial % 3]);
            let costs = square(size, |_, row| {
                simd::scalars_mut(row).fill_with(|| random.below(distinct) as f32 / 7.0 - 2.0)
            });
            assert!((total(&costs, &without_pauses(solve(&costs))) - brute_force(&costs, 0, 0)).abs() < 1e-3);
        }
    }

    #[test]
    fn pairs_two_long_lists_in_sorted_order() {
        // The rearrangement inequality gives the optimum for costs of −a·b.
        let mut random = Random::new(2, 0);
        let (a, b) = (random.permutation(203), random.permutation(203));
        let costs = square(203, |row, costs| {
            simd::scalars_mut(costs).iter_mut().zip(&b).for_each(|(cost, &b)| *cost = -((a[row] * b) as f32));
        });
        assert!(without_pauses(solve(&costs)).iter().enumerate().all(|(row, &column)| a[row] == b[column]));
    }

    #[test]
    fn equal_rows_cost_the_same_whether_or_not_they_are_merged() {
        let mut random = Random::new(3, 0);
        for (size, kinds) in [(7, 1), (8, 2), (8, 4), (150, 3), (150, 40)] {
            let patterns: Vec<f32> = (0..kinds * size).map(|_| random.below(50) as f32 / 8.0).collect();
            let costs = square(size, |_, row| {
                simd::scalars_mut(row)[..size]
                    .copy_from_slice(&patterns[random.below(kinds) * size..][..size])
            });
            let unmerged = without_pauses(fill_columns(&costs, &vec![1; size]));
            assert_eq!(total(&costs, &without_pauses(solve(&costs))), total(&costs, &unmerged));
        }
    }
}
