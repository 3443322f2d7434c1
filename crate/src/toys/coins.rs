//! Two coins: a Bernoulli mixture in which every column has the same μ, and each class is as likely as the other.

use super::support::{check_count, check_length, check_numbers, problem, report, slope};
use crate::Result;
use crate::mixture::equations::{self, Row, Theta};
use crate::mixture::textbook;
use crate::numerics::math::exp;

/// A coin's bias is kept this far from 0 and 1.
const MARGIN: f64 = 0.01;

problem! {
    /// Some rounds of tosses, each made with one of two coins, and a guess at everything that is hidden.
    pub struct Coins {
        /// The number of heads in each of up to 20 rounds.
        pub heads: Vec<u32>,
        /// The number of tosses in a round, up to 20.
        pub tosses: u32,
        /// Each coin's chance of heads, from 0.01 to 0.99.
        pub mu: [f64; 2],
        /// The share of each round that is credited to the first coin.
        pub q: Vec<f64>,
        /// Whether the second coin is known, so that an M-step leaves it alone.
        pub second_is_known: bool,
    }
}

report! {
    /// One round. Each pair has one number for each coin.
    pub struct Round {
        /// p(x | k).
        pub likelihoods: [f64; 2],
        /// p(x, k).
        pub joints: [f64; 2],
        /// p(x).
        pub marginal: f64,
        /// The responsibilities p(k | x).
        pub responsibilities: Vec<f64>,
        /// The coin that a hard E-step takes.
        pub best: usize,
        /// This round's part of the lower bound.
        pub bound: f64,
        /// KL(q ‖ p(k | x)).
        pub gap: f64,
    }
}

report! {
    /// The log-likelihood and its lower bound under the given q, at one value of the first coin's bias.
    pub struct BoundPoint {
        /// That bias.
        pub mu: f64,
        /// log p(all rounds).
        pub likelihood: f64,
        /// The bound.
        pub bound: f64,
    }
}

report! {
    /// All that EM works out from one guess.
    pub struct CoinsFit {
        /// Each round.
        pub rounds: Vec<Round>,
        /// The heads that q credits to each coin.
        pub heads: [f64; 2],
        /// The tails.
        pub tails: [f64; 2],
        /// The biases that an M-step gives.
        pub best_mu: [f64; 2],
        /// Where the guess stands.
        pub now: BoundPoint,
        /// The bound's slope in the first coin's bias there, by a finite difference.
        pub slope: f64,
        /// Where it stands after an E-step.
        pub after_e_step: BoundPoint,
        /// And after the M-step that follows that.
        pub after_both: BoundPoint,
        /// The two curves, over the first coin's bias.
        pub curve: Vec<BoundPoint>,
    }
}

impl Coins {
    fn rows(&self) -> Result<Vec<Row>> {
        check_count("The number of rounds", self.heads.len(), 1, 20)?;
        check_count("tosses", self.tosses as usize, 1, 20)?;
        self.heads.iter().try_for_each(|&heads| check_count("heads", heads as usize, 0, self.tosses))?;
        check_length("shares", self.q.len(), self.heads.len())?;
        check_numbers("A share", &self.q, 0.0, 1.0)?;
        check_numbers("A coin's bias", &self.mu, MARGIN, 1.0 - MARGIN)?;
        Ok(self
            .heads
            .iter()
            .map(|&heads| (0..self.tosses).map(|i| Some(f64::from(i < heads))).collect())
            .collect())
    }

    fn theta(&self, mu: [f64; 2]) -> Theta {
        Theta { pi: vec![0.5; 2], mu: mu.map(|mu_k| vec![mu_k; self.tosses as usize]).into() }
    }

    fn point(&self, data: &[Row], qs: &[Vec<f64>], mu: [f64; 2]) -> BoundPoint {
        let theta = self.theta(mu);
        let likelihood = data.iter().map(|x| equations::log_marginal(x, &theta)).sum();
        let bound = data.iter().zip(qs).map(|(x, q)| equations::lower_bound(x, q, &theta)).sum();
        BoundPoint { mu: mu[0], likelihood, bound }
    }

    /// The coins' biases after an M-step, which gives each toss a μ of its own. Every round has every toss,
    /// so the best common μ is their mean. A coin with no share, whose mean is 0 / 0, keeps its bias.
    fn biases(&self, Theta { mu, .. }: Theta) -> [f64; 2] {
        [0, 1].map(|k| match mu[k].iter().sum::<f64>() / f64::from(self.tosses) {
            mean if mean.is_nan() || (k == 1 && self.second_is_known) => self.mu[k],
            mean => mean.clamp(MARGIN, 1.0 - MARGIN),
        })
    }
}

/// The E-step, the M-step and the lower bound, for one guess.
pub fn coins(problem: &Coins) -> Result<CoinsFit> {
    let (data, mu, theta) = (problem.rows()?, problem.mu, problem.theta(problem.mu));
    let qs: Vec<Vec<f64>> = problem.q.iter().map(|&q| vec![q, 1.0 - q]).collect();
    let posteriors = textbook::e_step(&data, &theta);
    let round = |n: usize| Round {
        likelihoods: [0, 1].map(|k| exp(equations::log_likelihood(&data[n], k, &theta))),
        joints: [0, 1].map(|k| exp(equations::log_joint(&data[n], k, &theta))),
        marginal: exp(equations::log_marginal(&data[n], &theta)),
        responsibilities: posteriors[n].clone(),
        best: equations::best_class(&data[n], &theta),
        bound: equations::lower_bound(&data[n], &qs[n], &theta),
        gap: equations::divergence(&qs[n], &posteriors[n]),
    };
    let sums = equations::statistics(&data, &qs);
    let [heads, tosses] = [sums.ones, sums.seen].map(|counts| [0, 1].map(|k| counts[k].iter().sum::<f64>()));
    let after_a_round = problem.biases(textbook::em(&data, theta.clone(), 0.0, 1));
    let at = |first: f64| problem.point(&data, &qs, [first, mu[1]]);
    Ok(CoinsFit {
        rounds: (0..data.len()).map(round).collect(),
        heads,
        tails: [0, 1].map(|k| tosses[k] - heads[k]),
        best_mu: problem.biases(textbook::m_step(&data, &qs, 0.0)),
        now: at(mu[0]),
        slope: slope(|nudge| at(mu[0] + nudge).bound),
        after_e_step: problem.point(&data, &posteriors, mu),
        after_both: problem.point(&data, &posteriors, after_a_round),
        curve: (1..100).map(|hundredths| at(f64::from(hundredths) / 100.0)).collect(),
    })
}
