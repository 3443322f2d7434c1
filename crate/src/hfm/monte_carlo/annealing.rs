//! The likelihood of a model with too many states to list, by annealed importance sampling (Neal 2001).
//!
//! A search adds up p(x, s) over a shortlist of states, which gives a lower bound on p(x). A chain that is
//! cooled from the prior gives a weight whose mean is p(x), and a state. Counting only the weights of the
//! chains that are outside the shortlist estimates what the bound leaves out, without bias.
//!
//! Where the prior is far from a row's posterior, the chains may never reach it. Their weights then fall far
//! below the bound, and the row is measured from within its shortlist instead.

use crate::hfm::fast::{self, Sweeper, best_of};
use crate::hfm::report::Likelihood;
use crate::hfm::steps::Batch;
use crate::hfm::textbook::inverse_temperature;
use crate::numerics::math::{log, log_sum_exp, softplus};
use crate::numerics::pacing;
use crate::numerics::random::{Random, stream};
use crate::numerics::state::State;

const CHAINS: usize = 4;
const TEMPERATURES: usize = 400;
/// At the end, a chain takes this many more sweeps, to see what share of its time it spends outside the shortlist.
const LAST_SWEEPS: usize = 20;
/// The gap is measured on a sample of the rows, as large as this many operations allow.
const WORK: f64 = 3e9;
const ROWS: (usize, usize) = (32, 1000);
/// A bound is left as it is if the sample's rows with the broadest posteriors gain less than this, in nats each.
const TIGHT: f64 = 0.005;
/// The chains have missed the posterior if every weight is so many nats below the bound.
const MISSED: f64 = 3.0;

/// Some states of a row, each with its log p(x, s).
type Shortlist = [(State, f64)];

fn bound_of(listed: &Shortlist) -> f64 {
    log_sum_exp(listed.iter().map(|&(_, joint)| joint))
}

/// How many of some further sweeps end outside the shortlist.
async fn sweeps_outside(
    batch: Batch<'_>,
    sweeper: &mut Sweeper<'_>,
    sweeps: usize,
    listed: &Shortlist,
    random: &mut Random,
) -> f64 {
    let mut outside = 0.0;
    for _ in 0..sweeps {
        sweeper.sweep(1.0, random);
        outside += f64::from(listed.iter().all(|&(state, _)| state != sweeper.state()));
        pacing::spend(Sweeper::work(batch)).await;
    }
    outside
}

/// Cools a chain from the prior to the posterior, and returns the log of its weight.
async fn anneal(batch: Batch<'_>, sweeper: &mut Sweeper<'_>, row: usize, random: &mut Random) -> f64 {
    sweeper.enter(row, batch.prior.draw(1, random)[0]);
    let mut log_weight = 0.0;
    for step in 1..=TEMPERATURES {
        let [before, beta] = [step - 1, step].map(|step| inverse_temperature(step, TEMPERATURES));
        log_weight += (beta - before) * sweeper.log_likelihood();
        sweeper.sweep(beta, random);
        pacing::spend(Sweeper::work(batch)).await;
    }
    log_weight
}

/// For each chain, the log of its estimate of Σ p(x, s) over the states that are not listed.
async fn unlisted(
    batch: Batch<'_>,
    sweeper: &mut Sweeper<'_>,
    row: usize,
    listed: &Shortlist,
    random: &mut Random,
) -> [f64; CHAINS] {
    let (mut chains, mut heaviest) = ([0.0; CHAINS], f64::MIN);
    for chain in &mut chains {
        let log_weight = anneal(batch, sweeper, row, random).await;
        let outside = sweeps_outside(batch, sweeper, LAST_SWEEPS, listed, random).await;
        (*chain, heaviest) = (log_weight + log(outside / LAST_SWEEPS as f64), heaviest.max(log_weight));
    }
    if heaviest < bound_of(listed) - MISSED {
        // A chain on the posterior divides its time as the listed states and the others divide p(x).
        for chain in &mut chains {
            sweeper.enter(row, best_of(listed).0);
            let outside = sweeps_outside(batch, sweeper, TEMPERATURES, listed, random).await;
            *chain = bound_of(listed) + log(outside / (TEMPERATURES as f64 - outside + 1.0));
        }
    }
    chains.map(|chain| chain.max(f64::MIN))
}

/// By how much a row's log p(x) exceeds its bound, and the variance of that estimate, by the jackknife.
fn gap(bound: f64, chains: &[f64]) -> (f64, f64) {
    let from =
        |chains: &[f64]| softplus(log_sum_exp(chains.iter().copied()) - log(chains.len() as f64) - bound);
    let without: Vec<f64> =
        (0..CHAINS).map(|left| from(&[&chains[..left], &chains[left + 1..]].concat())).collect();
    let (mean, variance) = mean_and_variance(&without);
    let others = (CHAINS - 1) as f64;
    // The logarithm of a noisy mean is too low on average, and the jackknife takes out most of that.
    (from(chains) + others * (from(chains) - mean), variance * others * others / CHAINS as f64)
}

fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let (count, mean) = (values.len() as f64, values.iter().sum::<f64>() / values.len() as f64);
    (mean, values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0).max(1.0))
}

/// Turns the marginal of a search into an estimate with a standard error, unless it is exact or tight already.
pub async fn estimate(bound: Likelihood, batch: Batch<'_>) -> Likelihood {
    if bound.exact {
        return bound;
    }
    let affordable = WORK / (Sweeper::work(batch) as f64 * (CHAINS * TEMPERATURES) as f64);
    let (all, mut random) = (batch.data.rows(), Random::new(batch.settings.seed, stream::INFERENCE));
    let mut rows = random.permutation(all);
    rows.truncate((affordable as usize).clamp(ROWS.0, ROWS.1));
    let Ok(data) = &batch.data.select(&rows) else { return bound };
    let (batch, mut shortlists) = (Batch { data, ..batch }, Vec::new());
    fast::for_each_shortlist(batch, |row, listed| shortlists.push((row, listed))).await;
    let breadth = |listed: &Shortlist| bound_of(listed) - best_of(listed).1;
    let mut order: Vec<_> = shortlists.iter().map(|(row, listed)| (breadth(listed), *row, listed)).collect();
    order.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut sweeper, mut gaps, mut noise) = (Sweeper::new(batch), Vec::new(), 0.0);
    for (_, row, listed) in order {
        let (gap, variance) =
            gap(bound_of(listed), &unlisted(batch, &mut sweeper, row, listed, &mut random).await);
        gaps.push(gap);
        noise += variance;
        if gaps.len() == ROWS.0.min(rows.len()) && mean_and_variance(&gaps).0 < TIGHT {
            return bound;
        }
    }
    // The rows that were not sampled add the spread among rows to the noise of the chains.
    let ((mean, spread), count) = (mean_and_variance(&gaps), gaps.len() as f64);
    let sampled = count / all as f64;
    let standard_error = (((1.0 - sampled) * spread + sampled * noise / count) / count).sqrt();
    // No probability is above 1, though the noise of an estimate may be.
    Likelihood { marginal: (bound.marginal + mean).min(0.0), standard_error: Some(standard_error), ..bound }
}
