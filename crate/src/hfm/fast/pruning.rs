//! The exact E-step for rows with missing cells, without scoring most of their states.
//!
//! Fill each missing cell j with a fixed guess yⱼ. Then log p(x, s) is the score of the filled row, which
//! is cheap because it shares c(s) with every other, plus Σⱼ φⱼ(hⱼ(s)) over the missing cells, where
//! φⱼ(h) = softplus(h) − yⱼ h. Each φⱼ is convex, so over a run of states it is greatest at the lowest
//! or the highest field. That bounds every state's score from above, and only the states whose bound
//! reaches the best score need the true sum.

use crate::data::Dataset;
use crate::hfm::steps::Batch;
use crate::model::Parameters;
use crate::model::state_costs::{
    IMPOSSIBLE, RUN, RUN_BITS, RUN_VECTORS, has_modest_fields, normalisers, padded, subset_sums,
};
use crate::numerics::bits::{ones, ones_of_word};
use crate::numerics::math::exp;
use crate::numerics::pacing;
use crate::numerics::random::{Random, stream};
use crate::numerics::simd::{self, LANES, Lanes, LogProduct, MAX_FIELD};
use crate::numerics::state::{State, active};

/// The most numbers in the table of ceilings.
const MAX_TABLE: usize = 1 << 23;
/// A state is scored if its bound is within this of the best score. The first allows for rounding. Below
/// the second, a state adds nothing to the marginal.
const MARGINS: [f32; 2] = [0.05, 20.0];
/// The guesses are averaged over this many states.
const GUESSING_STATES: usize = 64;
/// A row is left to the full scan if that would be quicker, with its tables shared among this many rows.
const SHARING_ROWS: usize = 50;

pub struct Pruner<'a> {
    data: &'a Dataset,
    /// The parameters with their last features first, here and in every table. Those are the weakest, so
    /// the fields vary least within a run.
    parameters: Parameters,
    margin: f32,
    /// c(s) over all columns.
    costs: Vec<Lanes>,
    /// Each column's yⱼ.
    guesses: Vec<Lanes>,
    /// The greatest φⱼ in each run, columns × runs.
    ceilings: Vec<Lanes>,
}

/// A state, with its features back in their own order.
fn original(state: usize, features: usize) -> usize {
    state >> RUN_BITS | (state % RUN) << (features - RUN_BITS)
}

/// A row's missing columns, packed into whole fours of vectors.
struct Absent {
    width: usize,
    /// Their bias and then each feature's weights.
    terms: Vec<Lanes>,
    /// What the lowest bits of a state multiply their odds by, states × columns.
    within: Vec<Lanes>,
    /// Their odds at the start of the run that has been entered.
    odds: Vec<Lanes>,
}

impl Absent {
    fn new(parameters: &Parameters, columns: &[usize]) -> Self {
        let (width, features) = (simd::vectors_for(columns.len()).next_multiple_of(4), parameters.features());
        let mut terms = vec![Lanes::ZERO; (features + 1) * width];
        terms[..width].fill(Lanes::splat(-MAX_FIELD));
        for (term, packed) in terms.chunks_mut(width.max(1)).enumerate() {
            let all = simd::scalars(parameters.term(term));
            simd::scalars_mut(packed).iter_mut().zip(columns).for_each(|(own, &j)| *own = all[j]);
        }
        let (mut within, mut products) = (vec![Lanes::ZERO; RUN * width], [Lanes::ZERO; RUN]);
        for k in 0..width {
            let weights = (1..=RUN_BITS).map(|term| terms[term * width + k]);
            simd::subset_products(&mut products, [Lanes::ZERO].into_iter().chain(weights));
            within[k..].iter_mut().step_by(width).zip(products).for_each(|(own, product)| *own = product);
        }
        Self { width, terms, within, odds: vec![Lanes::ZERO; width] }
    }

    fn enter(&mut self, run: usize) {
        self.odds.copy_from_slice(&self.terms[..self.width]);
        simd::add_rows(
            &mut self.odds,
            &self.terms,
            active(run as State).map(|bit| (1 + RUN_BITS + bit, 1.0)),
        );
        self.odds.iter_mut().for_each(|field| *field = simd::wide_exp(*field));
    }

    /// Σⱼ softplus(hⱼ(s)), for one state of that run.
    fn normaliser(&self, place: usize) -> f32 {
        let mut product = LogProduct::new();
        let within = self.within[place * self.width..][..self.width].as_chunks::<4>().0;
        for (odds, within) in self.odds.as_chunks::<4>().0.iter().zip(within) {
            let factors @ [a, b, c, d]: [Lanes; 4] = std::array::from_fn(|k| odds[k] * within[k] + 1.0);
            // Four factors hardly ever overflow together.
            match (a * b) * (c * d) {
                all if all.simd_lt(1e37).all() => product.multiply(all),
                _ => factors.into_iter().for_each(|factor| product.multiply(factor)),
            }
        }
        product.log() as f32
    }
}

impl<'a> Pruner<'a> {
    /// Whether its table would fit, and its odds stay within single precision.
    pub fn can_take(parameters: &Parameters) -> bool {
        1 << parameters.features() <= RUN * (MAX_TABLE / parameters.columns())
            && has_modest_fields(parameters)
    }

    pub async fn new(batch: Batch<'a>, with_marginal: bool) -> Option<Self> {
        let Batch { data, parameters, prior, .. } = batch;
        let (features, columns) = (parameters.features(), data.columns());
        let runs = 1 << (features - RUN_BITS);
        let order = (features - RUN_BITS..features).chain(0..features - RUN_BITS);
        let weights: Vec<f32> = order.flat_map(|feature| parameters.feature(feature)).copied().collect();
        let parameters = Parameters::try_from((parameters.bias().to_vec(), weights)).ok()?;

        // Any guess gives a true bound. This one is a cell's typical chance, which makes it tight.
        let (mut guesses, mut random) =
            (vec![Lanes::ZERO; parameters.width()], Random::new(0, stream::INFERENCE));
        let mut fields = guesses.clone();
        for _ in 0..GUESSING_STATES {
            parameters.fields((random.bits() % (1 << features)).into(), &mut fields);
            guesses
                .iter_mut()
                .zip(&fields)
                .for_each(|(y, &h)| *y += simd::sigmoid(h) / GUESSING_STATES as f32);
        }

        let reach = |side: fn(Lanes, Lanes) -> Lanes| -> Vec<Lanes> {
            let layer = &parameters;
            let of = |k| (1..=RUN_BITS).map(move |term| side(layer.term(term)[k], Lanes::ZERO));
            (0..parameters.width()).map(|k| of(k).fold(Lanes::ZERO, |sum, w| sum + w)).collect()
        };
        let (down, up) = (reach(Lanes::fast_min), reach(Lanes::fast_max));
        let mut ceilings = vec![Lanes::ZERO; columns * runs / LANES];
        pacing::for_each(0..runs, 3 * parameters.row_work(), |run| {
            parameters.fields((run * RUN) as State, &mut fields);
            let ceiling = |k: usize| {
                let [low, high] =
                    [down[k], up[k]].map(|to| fields[k] + to).map(|h| simd::softplus(h) - guesses[k] * h);
                low.fast_max(high).to_array()
            };
            let by_column = simd::scalars_mut(&mut ceilings).chunks_mut(runs);
            by_column
                .zip((0..fields.len()).flat_map(ceiling))
                .for_each(|(column, value)| column[run] = value);
        })
        .await;
        let cost =
            |(state, normaliser)| prior.log_probability(original(state, features) as State) - normaliser;
        let costs =
            padded(normalisers(&parameters, 0..1 << features).await.into_iter().enumerate().map(cost));
        Some(Self { data, parameters, margin: MARGINS[usize::from(with_marginal)], costs, guesses, ceilings })
    }

    /// About how many operations a row takes.
    pub fn row_work(&self) -> usize {
        10 * self.costs.len() + self.ceilings.len()
    }

    /// A row's best state, its log p(x, s) less x·a, and Σₛ p(x, s) as a multiple of the best. `gains`
    /// holds each x·wᵢ. It gives nothing if the bound rules out too few states.
    pub fn best(&self, row: usize, gains: &[f32]) -> Option<(usize, f32, f64)> {
        let columns: Vec<usize> = ones(self.data.missing_in(row)).collect();
        let mut gains = gains.to_vec();
        gains.rotate_right(RUN_BITS);
        let (mut absent, runs) =
            (Absent::new(&self.parameters, &columns), self.costs.as_chunks::<RUN_VECTORS>().0);
        let guesses: Vec<f32> = columns.iter().map(|&j| simd::scalars(&self.guesses)[j]).collect();
        let from_guesses = |term: usize| -> f32 {
            simd::scalars(&absent.terms[term * absent.width..]).iter().zip(&guesses).map(|(w, y)| w * y).sum()
        };
        let filled: Vec<f32> = gains.iter().zip(1..).map(|(gain, term)| gain + from_guesses(term)).collect();

        // The filled row's score is c(s) + within + between, and the bound adds each run's ceilings.
        let (mut within, mut between) = ([Lanes::ZERO; RUN_VECTORS], vec![Lanes::ZERO; runs.len() / LANES]);
        subset_sums(&mut within, &filled[..RUN_BITS]);
        subset_sums(&mut between, &filled[RUN_BITS..]);
        let mut lifts: Vec<Lanes> = between.iter().map(|&between| between + from_guesses(0)).collect();
        simd::add_rows(&mut lifts, &self.ceilings, columns.iter().map(|&j| (j, 1.0)));
        let (between, lifts) = (simd::scalars(&between), simd::scalars(&lifts));
        let scores = |run: usize| runs[run].iter().zip(&within).map(|(&cost, &within)| cost + within);
        let most = |[a, b, c, d]: [Lanes; 4]| a.fast_max(b).fast_max(c.fast_max(d));
        let peak = |run: &[Lanes; RUN_VECTORS]| {
            let four = |k: usize| {
                most([
                    run[k] + within[k],
                    run[k + 1] + within[k + 1],
                    run[k + 2] + within[k + 2],
                    run[k + 3] + within[k + 3],
                ])
            };
            most([four(0), four(4), four(8), four(12)])
        };
        let peaks_of =
            |[a, b, c, d]: &[_; LANES]| most(Lanes::transpose([peak(a), peak(b), peak(c), peak(d)]));
        let peaks: Vec<Lanes> = runs.as_chunks().0.iter().map(peaks_of).collect();
        let peaks = simd::scalars(&peaks);
        let places_from = |run: usize, floor: f32| {
            scores(run)
                .rev()
                .fold(0, |places, score| places << LANES | u64::from(score.simd_ge(floor).to_bitmask()))
        };
        let score = |absent: &Absent, state: usize| {
            let linear: f32 = active(state as State).map(|feature| gains[feature]).sum();
            simd::scalars(&self.costs)[state] + linear + absent.normaliser(state % RUN)
        };

        // The filled row's best state is a good one, so its true score is the bar for the others.
        let of_runs = peaks.iter().zip(between).map(|(peak, between)| peak + between).enumerate();
        let first = of_runs.fold((0, IMPOSSIBLE), |best, next| if next.1 > best.1 { next } else { best }).0;
        absent.enter(first);
        let state = first * RUN + ones(&[places_from(first, peaks[first])]).next()?;
        let (mut best, mut mass) = ((state, score(&absent, state)), 0.0);
        let floor = best.1 - self.margin;
        let bounds = peaks.iter().zip(lifts).map(|(peak, lift)| peak + lift).zip(0..);
        let mut open: Vec<(f32, usize)> = bounds.filter(|&(bound, _)| bound >= floor).collect();
        let states: u32 =
            open.iter().map(|&(_, run)| places_from(run, floor - lifts[run]).count_ones()).sum();
        let scanning = 2 + columns.len() + 32 * self.data.columns() / SHARING_ROWS;
        if f64::from(states) * (160 + 6 * columns.len()) as f64 > (RUN * runs.len()) as f64 * scanning as f64
        {
            return None;
        }
        // The most promising runs come first, since they are the likeliest to raise the bar.
        open.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, run) in open {
            let places = places_from(run, best.1 - self.margin - lifts[run]);
            if places != 0 {
                absent.enter(run);
            }
            for state in ones_of_word(places).map(|place| run * RUN + place) {
                let found = score(&absent, state);
                if found > best.1 {
                    (mass, best) = (mass * exp(f64::from(best.1 - found)), (state, found));
                }
                if found > best.1 - self.margin {
                    mass += exp(f64::from(found - best.1));
                }
            }
        }
        Some((original(best.0, gains.len()), best.1, mass))
    }
}
