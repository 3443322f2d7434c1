//! The likelihood of a model with too many states to list, by annealed importance sampling (Neal 2001).
//!
//! A search adds up p(x, s) over a shortlist of states, which gives a lower bound on p(x). A chain that is
//! cooled from the prior gives a weight whose mean is p(x), and a state. Counting only the weights of the
//! chains that are outside the shortlist estimates what the bound leaves out, without bias.

use crate::hfm::fast::{self, Sweeper};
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
/// A bound is left as it is if the first rows of the sample gain less than this, in nats each.
const TIGHT: f64 = 0.005;

/// The log of one chain's estimate of Σ p(x, s) over the states that are not listed.
async fn unlisted(
    batch: Batch<'_>,
    sweeper: &mut Sweeper<'_>,
    row: usize,
    listed: &[(State, f64)],
    random: &mut Random,
) -> f64 {
    sweeper.enter(row, batch.prior.draw(1, random)[0]);
    let mut log_weight = 0.0;
    for step in 1..=TEMPERATURES {
        let [before, beta] = [step - 1, step].map(|step| inverse_temperature(step, TEMPERATURES));
        log_weight += (beta - before) * sweeper.log_likelihood();
        sweeper.sweep(beta, random);
        pacing::spend(Sweeper::work(batch)).await;
    }
    let is_outside = |_: &usize| {
        sweeper.sweep(1.0, random);
        listed.iter().all(|&(state, _)| state != sweeper.state())
    };
    (log_weight + log((0..LAST_SWEEPS).filter(is_outside).count() as f64 / LAST_SWEEPS as f64)).max(f64::MIN)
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
    let (mut gaps, mut noise) = (Vec::new(), 0.0);
    for data in rows.chunks(ROWS.0).flat_map(|some| batch.data.select(some)) {
        let (batch, mut shortlists) = (Batch { data: &data, ..batch }, Vec::new());
        fast::for_each_shortlist(batch, |_, scored| shortlists.push(scored)).await;
        let mut sweeper = Sweeper::new(batch);
        for (row, listed) in shortlists.iter().enumerate() {
            let mut chains = [0.0; CHAINS];
            for chain in &mut chains {
                *chain = unlisted(batch, &mut sweeper, row, listed, &mut random).await;
            }
            let (gap, variance) = gap(log_sum_exp(listed.iter().map(|&(_, joint)| joint)), &chains);
            gaps.push(gap);
            noise += variance;
        }
        if gaps.len() <= ROWS.0 && mean_and_variance(&gaps).0 < TIGHT {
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
