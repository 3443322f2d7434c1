//! The state of a Markov chain: a value for every variable. Its steps are in `gibbs.rs`.

use super::fast::Tally;
use super::layer::Layer;
use super::noise;
use super::problem::Problem;
use super::seeding::seed_from_column;
use super::settings::{LatentPrior, Noise};
use super::top_prior::TopPrior;
use super::visible::Visible;
use crate::model::Prior;
use crate::numerics::pacing::without_pauses;
use crate::numerics::random::Random;
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct Chain {
    /// The layers that are switched on so far, from the data up.
    pub layers: Vec<Layer>,
    pub top: TopPrior,
    /// The power β to which the data's likelihood is raised: 1, except in tempering's hot chains.
    pub inverse_temperature: f64,
}

impl Chain {
    /// A random first layer.
    pub fn random(problem: &Problem, random: &mut Random) -> Self {
        let mut chain = Self {
            layers: Vec::new(),
            top: TopPrior::Rates { rates: Vec::new(), learned: false },
            inverse_temperature: 1.0,
        };
        chain.add_layer(problem, random);
        if noise::IS_BUILT && problem.settings.noise == Noise::PerColumn {
            let loose = |column| noise::loose_rates(&problem.visible.by_column, column);
            chain.layers[0].noise = Some((0..problem.visible.columns()).map(loose).collect());
            chain.layers[0].latents.fill(0);
            chain.seed_codes(0, problem, random);
        }
        chain
    }

    /// Starts each code from `first` on from a random column. The chain must have one layer, with noise rates.
    pub fn seed_codes(&mut self, first: usize, problem: &Problem, random: &mut Random) {
        let layer = &mut self.layers[0];
        for code in first..layer.codes.count {
            without_pauses(seed_from_column(layer, code, &problem.visible.by_column, random));
        }
        self.top.estimate(layer);
    }

    /// Whether every layer is switched on.
    pub fn is_complete(&self, problem: &Problem) -> bool {
        self.layers.len() == problem.widths.len()
    }

    pub fn add_layer(&mut self, problem: &Problem, random: &mut Random) {
        let (settings, width) = (&problem.settings, problem.widths[self.layers.len()]);
        let visible = self.visible(problem, self.layers.len());
        self.layers.push(Layer::random(settings.kind, width, settings.lambda, &visible, random));
        self.reset_top(problem);
    }

    /// Switches off all but the first few layers.
    pub fn truncate(&mut self, problem: &Problem, layers: usize) {
        self.layers.truncate(layers);
        self.reset_top(problem);
    }

    /// Gives the highest layer that is switched on the prior that the settings ask for.
    pub fn reset_top(&mut self, problem: &Problem) {
        let (settings, width) = (&problem.settings, problem.widths[self.layers.len() - 1]);
        self.top = match settings.latent_prior {
            LatentPrior::Hfm if self.is_complete(problem) => {
                TopPrior::Hierarchical(Prior::unchecked(width, settings.g))
            }
            _ => TopPrior::Rates { rates: vec![settings.latent_rate; width], learned: settings.learn_rates },
        };
    }

    /// The bits that a layer explains.
    pub fn visible<'a>(&self, problem: &'a Problem, layer: usize) -> Cow<'a, Visible> {
        match layer.checked_sub(1) {
            None => Cow::Borrowed(&problem.visible),
            Some(beneath) => Cow::Owned(Visible::of_latents(
                &self.layers[beneath].latents,
                self.layers[beneath].codes.count,
            )),
        }
    }

    /// Tempering weakens only the data's likelihood. The upper layers are part of the prior.
    pub fn inverse_temperature_of(&self, layer: usize) -> f64 {
        if layer == 0 { self.inverse_temperature } else { 1.0 }
    }

    /// How many latent bits and entries of codes differ from another state's.
    pub fn distance(&self, other: &[Layer]) -> usize {
        self.layers.iter().zip(other).map(|(own, other)| own.distance(other)).sum()
    }

    pub async fn tally(&self, problem: &Problem, layer: usize) -> Tally {
        Tally::new(&self.layers[layer], &self.visible(problem, layer)).await
    }

    /// log p(data | first layer).
    pub async fn log_likelihood(&self, problem: &Problem) -> f64 {
        self.tally(problem, 0).await.log_likelihood_under(&self.layers[0])
    }

    /// The log of the joint density of the data and every bit, up to a constant, and the data's wrongly fitted cells.
    pub async fn log_joint(&self, problem: &Problem) -> (f64, usize) {
        let (mut total, mut wrong) = (self.top.log_probability(&self.layers[self.layers.len() - 1]), 0);
        for (index, layer) in self.layers.iter().enumerate().rev() {
            let tally = self.tally(problem, index).await;
            total +=
                tally.log_likelihood_under(layer) + problem.code_priors[index].log_probability(&layer.codes);
            wrong = tally.wrong_under(layer);
        }
        (total, wrong)
    }

    /// Sets each λ and the top prior to their best values, where they are learned. Returns the log
    /// of the joint density of everything, up to a constant, and the data's wrongly fitted cells. Any noise
    /// rates stay as they are.
    pub async fn optimise_and_score(&mut self, problem: &Problem) -> (f64, usize) {
        let (settings, top) = (&problem.settings, self.layers.len() - 1);
        self.top.estimate(&mut self.layers[top]);
        let (mut score, mut wrong) = (self.top.log_probability(&self.layers[top]), 0);
        for index in (0..=top).rev() {
            let (tally, layer) = (self.tally(problem, index).await, &mut self.layers[index]);
            let fit = if layer.noise().is_some() {
                tally.log_likelihood_under(layer)
            } else {
                layer.lambda = if settings.learn_lambda { tally.best_lambda() } else { settings.lambda };
                tally.log_posterior(layer.lambda, 1.0)
            };
            score += fit + problem.code_priors[index].log_probability(&layer.codes);
            wrong = tally.wrong_under(layer);
        }
        (score, wrong)
    }
}
