//! Nearly optimal prices for an assignment, by Bertsekas's auction with ε-scaling.
//!
//! The exact method is right from any prices, and far quicker from good ones.

use super::costs::{Costs, FAR};
use crate::numerics::pacing;
use crate::numerics::simd::{self, LANES, Lanes};
use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

/// The least raise of a bid, ε, in the first round, as a share of the costs' spread, and how it falls each round.
const FIRST_BID: f32 = 0.1;
const FALL: f32 = 0.2;
const ROUNDS: usize = 5;
/// A round ends when only one row in this many is unplaced, since those last rows would take most bids.
const UNPLACED_SHARE: usize = 200;
const MAX_BIDS_PER_ROW: usize = 40;
/// The search for a minimum takes this many vectors at a time.
const STRETCH: usize = 8;

/// A row's cheapest column net of prices, what it costs, and what the next cheapest does.
pub fn two_cheapest(costs: &[Lanes], prices: &[Lanes]) -> (usize, f32, f32) {
    let (mut first, mut second, mut place) = (Lanes::splat(FAR), Lanes::splat(FAR), Lanes::ZERO);
    // Only the least of each stretch is ranked. The stretch that wins is then searched again.
    let least = |costs: &[Lanes], prices: &[Lanes]| {
        costs.iter().zip(prices).map(|(&cost, &price)| cost - price).fold(Lanes::splat(FAR), Lanes::fast_min)
    };
    let mut rank = |stretch: usize, least: Lanes| {
        place = place.fast_max(least.simd_lt(first) & Lanes::splat(stretch as f32));
        second = second.fast_min(first.fast_max(least));
        first = first.fast_min(least);
    };
    let ((whole, rest), (whole_prices, rest_prices)) =
        (costs.as_chunks::<STRETCH>(), prices.as_chunks::<STRETCH>());
    whole
        .iter()
        .zip(whole_prices)
        .enumerate()
        .for_each(|(stretch, (costs, prices))| rank(stretch, least(costs, prices)));
    rank(whole.len(), least(rest, rest_prices));

    let (first, second) = (first.to_array(), second.to_array());
    let lane = (1..LANES).fold(0, |best, lane| if first[lane] < first[best] { lane } else { best });
    let mut next =
        (0..LANES).map(|other| if other == lane { second[lane] } else { first[other] }).fold(FAR, f32::min);
    let (start, mut found) = (place.to_array()[lane] as usize * STRETCH, None);
    for column in (start..costs.len().min(start + STRETCH)).map(|vector| vector * LANES + lane) {
        let net = simd::scalars(costs)[column] - simd::scalars(prices)[column];
        if found.is_none() && net == first[lane] {
            found = Some(column);
        } else {
            next = next.min(net);
        }
    }
    (found.unwrap_or(0), first[lane], next)
}

/// One of a column's places. The cheapest comes first, and its price is the column's.
struct Place {
    price: f32,
    holder: Option<usize>,
}

impl Ord for Place {
    fn cmp(&self, other: &Self) -> Ordering {
        self.price.total_cmp(&other.price).then(other.holder.cmp(&self.holder))
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Place {}

/// Column j has `room[j]` places. A price is taken off a cost, so bids lower it.
pub async fn prices(costs: &Costs, room: &[usize]) -> Vec<Lanes> {
    let (rows, columns, mut prices) = (costs.rows(), room.len(), vec![Lanes::ZERO; costs.width()]);
    let gap = |row: usize| (costs.get(row, row % columns) - costs.get(row, (rows - 1 - row) % columns)).abs();
    let spread = (0..rows).map(gap).sum::<f32>() / rows as f32;
    let mut least_bid = FIRST_BID * spread;
    for _ in (0..ROUNDS).take_while(|_| spread > 0.0) {
        let vacant =
            |(&room, &price): (&usize, &f32)| (0..room).map(|_| Place { price, holder: None }).collect();
        let mut places: Vec<BinaryHeap<Place>> =
            room.iter().zip(simd::scalars(&prices)).map(vacant).collect();
        let mut waiting = VecDeque::from_iter(0..rows);
        pacing::in_slices(0..MAX_BIDS_PER_ROW * rows, 3 * costs.width() + 50, |bids| {
            for _ in bids {
                let Some(row) = waiting.pop_front().filter(|_| waiting.len() >= rows / UNPLACED_SHARE) else {
                    return;
                };
                let (column, first, second) = two_cheapest(costs.row(row), &prices);
                if let Some(mut place) = places[column].peek_mut() {
                    place.price -= second - first + least_bid;
                    waiting.extend(place.holder.replace(row));
                }
                simd::scalars_mut(&mut prices)[column] =
                    places[column].peek().map_or(0.0, |place| place.price);
            }
        })
        .await;
        least_bid *= FALL;
    }
    prices
}
