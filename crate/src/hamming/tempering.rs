//! Parallel tempering. Chain i samples the posterior with the data's likelihood raised to a power
//! βᵢ, on a geometric ladder from 1 down to the `inverseTemperature` setting.

use super::chain::Chain;
use super::equations::swap_probability;
use super::problem::Problem;
use crate::numerics::random::Random;

#[derive(Clone, Debug)]
pub struct Tempering {
    /// From the coolest to the hottest.
    pub hot: Vec<Chain>,
    /// The swaps made between each chain and the next hotter one.
    pub swaps: Vec<u32>,
    pub rounds: u32,
}

impl Tempering {
    /// Every hot chain starts as a copy of the cold one.
    pub fn new(cold: &Chain, problem: &Problem) -> Self {
        let rungs = problem.settings.temperatures - 1;
        let beta =
            |rung: u32| libm::pow(problem.settings.inverse_temperature, f64::from(rung) / f64::from(rungs));
        let hot = (1..=rungs).map(|rung| Chain { inverse_temperature: beta(rung), ..cold.clone() }).collect();
        Self { hot, swaps: vec![0; rungs as usize], rounds: 0 }
    }

    /// Sweeps the hot chains, then offers each pair of neighbours a swap. Returns how many swapped.
    pub async fn round(&mut self, cold: &mut Chain, problem: &Problem, random: &mut Random) -> usize {
        for chain in &mut self.hot {
            chain.sweep(problem, random).await;
        }
        self.rounds += 1;
        let mut ladder: Vec<&mut Chain> = std::iter::once(cold).chain(&mut self.hot).collect();
        let mut swapped = 0;
        for rung in (0..self.swaps.len()).rev() {
            let Ok([cooler, hotter]) = ladder.get_disjoint_mut([rung, rung + 1]) else { continue };
            let describe =
                async |chain: &Chain| (chain.inverse_temperature, chain.log_likelihood(problem).await);
            if random.chance(swap_probability(describe(cooler).await, describe(hotter).await)) {
                std::mem::swap(&mut cooler.layers, &mut hotter.layers);
                std::mem::swap(&mut cooler.top, &mut hotter.top);
                self.swaps[rung] += 1;
                swapped += 1;
            }
        }
        swapped
    }

    pub fn swap_rates(&self) -> Vec<f64> {
        self.swaps.iter().map(|&swaps| f64::from(swaps) / f64::from(self.rounds.max(1))).collect()
    }
}
