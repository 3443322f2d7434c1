//! The M-step's sums over many distinct states of up to 32 features, by way of small tables.
//!
//! A state's odds e^h are a product of one entry for each of its bytes. Its share of a sum goes into one
//! slot for each byte, or for each pair of half-bytes, and the slots are added up only at the end. So a
//! state costs the same few look-ups however many features it has on.

use super::counts::{Block, Counts, VECTORS};
use crate::numerics::cholesky::triangle_row;
use crate::numerics::math::log;
use crate::numerics::simd::{self, LANES, Lanes, LogProduct};
use std::ops::Range;

/// With fewer distinct states, filling and adding up the tables would take longer than it saves.
const MIN_GROUPS: usize = 500;
const MAX_NIBBLES: usize = 8;

type Table = [Block; 256];

/// Calls a method with the number of half-bytes as a constant, so that its loops are unrolled.
macro_rules! unrolled {
    ($self:ident.$method:ident($($argument:expr),*)) => {
        match $self.features.div_ceil(4) {
            ..=4 => $self.$method::<4>($($argument),*),
            5 => $self.$method::<5>($($argument),*),
            6 => $self.$method::<6>($($argument),*),
            7 => $self.$method::<7>($($argument),*),
            _ => $self.$method::<MAX_NIBBLES>($($argument),*),
        }
    };
}

pub struct ByBytes {
    features: usize,
    /// Each group's state and its number of rows.
    groups: Vec<(u32, f32)>,
    /// What each value of each byte does to the odds, or to the field.
    effects: Vec<Table>,
    /// Σ p, by the value of each byte.
    expected: Vec<Table>,
    /// Σ p(1 − p), by the values of each pair of half-bytes. The higher one's value counts sixteens.
    variances: Vec<Table>,
}

#[inline]
fn add(target: &mut Block, source: &Block) {
    simd::add(target, source);
}

/// The total of sixteen slots, and then their totals over those that have each of the four bits.
#[inline]
fn totals(mut slots: [Block; 16]) -> [Block; 5] {
    let mut totals = [Block::default(); 5];
    for bit in (0..4).rev() {
        for low in 0..1 << bit {
            let on = slots[low | 1 << bit];
            add(&mut totals[bit + 1], &on);
            add(&mut slots[low], &on);
        }
    }
    totals[0] = slots[0];
    totals
}

/// [`totals`] along both half-bytes of a table: [low][high].
fn pair_totals(table: &Table) -> [[Block; 5]; 5] {
    let by_high: [[Block; 5]; 16] = std::array::from_fn(|high| totals(table.as_chunks().0[high]));
    std::array::from_fn(|low| totals(std::array::from_fn(|high| by_high[high][low])))
}

impl ByBytes {
    pub fn suits(groups: usize, features: usize) -> bool {
        groups >= MIN_GROUPS && features <= 4 * MAX_NIBBLES && 1u64 << features > 2 * groups as u64
    }

    pub fn new(counts: &Counts, features: usize) -> Self {
        let (nibbles, tables) = (features.div_ceil(4).max(4), |count| vec![[Block::default(); 256]; count]);
        Self {
            features,
            groups: counts.groups.iter().map(|&(state, rows)| (state as u32, rows as f32)).collect(),
            effects: tables(nibbles.div_ceil(2)),
            expected: tables(nibbles.div_ceil(2)),
            variances: tables(triangle_row(nibbles - 1)),
        }
    }

    /// Fills each byte's table by combining `first`, for the lowest byte or else `unit`, with each of its features' effects.
    fn tabulate(&mut self, terms: &[Block], unit: Lanes, combine: impl Fn(Lanes, Lanes) -> Lanes) {
        for (byte, table) in self.effects.iter_mut().enumerate() {
            table[0] = if byte == 0 { terms[0] } else { [unit; VECTORS] };
            for (bit, effect) in terms.iter().skip(1 + 8 * byte).take(8).enumerate() {
                let (off, on) = table.split_at_mut(1 << bit);
                on.iter_mut()
                    .zip(off)
                    .for_each(|(on, off)| *on = std::array::from_fn(|k| combine(off[k], effect[k])));
            }
        }
    }

    /// Makes ready to look up odds. No field may be able to pass `MAX_FIELD`.
    pub fn load_odds(&mut self, theta: &[Block]) {
        let factors: Vec<Block> = theta.iter().map(|term| term.map(simd::wide_exp)).collect();
        self.tabulate(&factors, Lanes::ONE, |a, b| a * b);
    }

    #[inline(always)]
    fn look_up<const NIBBLES: usize>(
        effects: &[Table],
        state: u32,
        combine: impl Fn(Lanes, Lanes) -> Lanes,
    ) -> Block {
        let (bytes, mut all) = (state.to_le_bytes(), effects[0][state as u8 as usize]);
        for byte in 1..NIBBLES.div_ceil(2) {
            let effect = &effects[byte][usize::from(bytes[byte])];
            all = std::array::from_fn(|k| combine(all[k], effect[k]));
        }
        all
    }

    /// Adds some groups to the tables of sums. `observed` has their rows by column, if cells are missing.
    pub fn gather(&mut self, groups: Range<usize>, observed: Option<&[Block]>, with_curvature: bool) {
        unrolled!(self.gather_unrolled(groups, observed, with_curvature))
    }

    fn gather_unrolled<const NIBBLES: usize>(
        &mut self,
        groups: Range<usize>,
        observed: Option<&[Block]>,
        with_curvature: bool,
    ) {
        let (effects, expected) =
            (&self.effects[..NIBBLES.div_ceil(2)], &mut self.expected[..NIBBLES.div_ceil(2)]);
        let variances = &mut self.variances[..triangle_row(NIBBLES - 1)];
        for (group, &(state, all)) in groups.clone().zip(&self.groups[groups]) {
            let rows = observed.map_or([Lanes::splat(all); VECTORS], |observed| observed[group]);
            // The floor keeps later products clear of slow subnormal numbers.
            let odds = Self::look_up::<NIBBLES>(effects, state, |a, b| a * b)
                .map(|odds| odds.fast_max(1e-17.into()));
            let off: Block = std::array::from_fn(|k| Lanes::ONE / (odds[k] + 1.0));
            let ones: Block = std::array::from_fn(|k| rows[k] * (odds[k] * off[k]));
            expected
                .iter_mut()
                .zip(state.to_le_bytes())
                .for_each(|(table, byte)| add(&mut table[usize::from(byte)], &ones));
            if with_curvature {
                let variance: Block = std::array::from_fn(|k| ones[k] * off[k]);
                let nibbles: [usize; NIBBLES] =
                    std::array::from_fn(|index| (state >> (4 * index) & 15) as usize);
                for high in 1..NIBBLES {
                    for low in 0..high {
                        add(
                            &mut variances[triangle_row(high - 1) + low][16 * nibbles[high] + nibbles[low]],
                            &variance,
                        );
                    }
                }
            }
        }
    }

    /// Calls `report(term, Σ p)` with what has been gathered, and starts afresh.
    pub fn take_expected(&mut self, mut report: impl FnMut(usize, Block)) {
        for (byte, table) in self.expected.iter_mut().enumerate() {
            let sums = pair_totals(&std::mem::replace(table, [Block::default(); 256]));
            let by_bit = (1..5).map(|bit| sums[bit][0]).chain((1..5).map(|bit| sums[0][bit]));
            (1 + 8 * byte..=self.features).zip(by_bit).for_each(|(term, sum)| report(term, sum));
            if byte == 0 {
                report(0, sums[0][0]);
            }
        }
    }

    /// Writes the lower triangle of Σ p(1 − p) s sᵀ over what has been gathered, and starts afresh.
    pub fn take_curvature(&mut self, curvature: &mut [Block]) {
        let (nibbles, features) = (self.features.div_ceil(4).max(4), self.features);
        let mut put = |i: usize, k: usize, sum: Block| {
            if i <= features {
                curvature[triangle_row(i) + k] = sum;
            }
        };
        for high in 1..nibbles {
            for low in 0..high {
                let table = &mut self.variances[triangle_row(high - 1) + low];
                let sums = pair_totals(table);
                for (a, b) in (1..5).flat_map(|a| (1..5).map(move |b| (a, b))) {
                    put(4 * high + a, 4 * low + b, sums[b][a]);
                }
                // Pairs within one half-byte come from a table that has it, summed over the other.
                let mut within = |nibble: usize, slots: [Block; 16]| {
                    for a in 1..5 {
                        let having = totals(std::array::from_fn(|slot| {
                            if slot >> (a - 1) & 1 == 1 { slots[slot] } else { Block::default() }
                        }));
                        put(4 * nibble + a, 0, having[0]);
                        (1..=a).for_each(|b| put(4 * nibble + a, 4 * nibble + b, having[b]));
                    }
                };
                if low == 0 {
                    within(high, std::array::from_fn(|slot| totals(table.as_chunks().0[slot])[0]));
                }
                if high == 1 {
                    within(
                        0,
                        std::array::from_fn(|slot| {
                            totals(std::array::from_fn(|other| table[16 * other + slot]))[0]
                        }),
                    );
                    put(0, 0, sums[0][0]);
                }
                table.fill(Block::default());
            }
        }
    }

    /// The most that a move changes the field of any group.
    pub fn max_change(&mut self, direction: &[Block]) -> Block {
        self.tabulate(direction, Lanes::ZERO, |a, b| a + b);
        unrolled!(self.max_change_unrolled())
    }

    fn max_change_unrolled<const NIBBLES: usize>(&self) -> Block {
        let effects = &self.effects[..NIBBLES.div_ceil(2)];
        self.groups.iter().fold(Block::default(), |most, &(state, _)| {
            let change = Self::look_up::<NIBBLES>(effects, state, |a, b| a + b);
            std::array::from_fn(|k| most[k].fast_max(change[k].abs()))
        })
    }

    /// Σ softplus(h) = Σ log(1 + odds) over the first few columns of some groups, where no cell is missing.
    pub fn normaliser(&self, groups: Range<usize>, columns: usize) -> f64 {
        unrolled!(self.normaliser_unrolled(groups, columns))
    }

    fn normaliser_unrolled<const NIBBLES: usize>(&self, groups: Range<usize>, columns: usize) -> f64 {
        let effects = &self.effects[..NIBBLES.div_ceil(2)];
        let counted: Block = std::array::from_fn(|k| {
            Lanes::from([0, 1, 2, 3].map(|lane| f32::from(LANES * k + lane < columns)))
        });
        // Most groups have one row, and the logarithms of all those are that of one product.
        let (mut singles, mut others) = ([(); VECTORS].map(|_| LogProduct::new()), 0.0);
        for &(state, rows) in &self.groups[groups] {
            let odds = Self::look_up::<NIBBLES>(effects, state, |a, b| a * b);
            let factors: Block = std::array::from_fn(|k| odds[k] * counted[k] + 1.0);
            if rows == 1.0 {
                singles.iter_mut().zip(factors).for_each(|(product, factor)| product.multiply(factor));
            } else {
                others += f64::from(rows)
                    * log(simd::scalars(&factors).iter().map(|&factor| f64::from(factor)).product());
            }
        }
        others + singles.iter().map(LogProduct::log).sum::<f64>()
    }
}
