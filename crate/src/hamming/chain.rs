//! The state of a Markov chain: a value for every variable. Its steps are in `gibbs.rs`.

use super::fast::Tally;
use super::layer::Layer;
use super::problem::Problem;
use super::settings::LatentPrior;
use super::top_prior::TopPrior;
use super::visible::Visible;
use crate::model::Prior;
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
        chain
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
        self.tally(problem, 0).await.log_likelihood(self.layers[0].lambda)
    }

    /// Sets each λ and the top prior to their best values, where they are learned. Returns the log
    /// of the joint density of everything, up to a constant, and the data's wrongly fitted cells.
    pub async fn optimise_and_score(&mut self, problem: &Problem) -> (f64, usize) {
        let (settings, top) = (&problem.settings, self.layers.len() - 1);
        self.top.estimate(&mut self.layers[top]);
        let (mut score, mut wrong) = (self.top.log_probability(&self.layers[top]), 0);
        for index in (0..=top).rev() {
            let (tally, layer) = (self.tally(problem, index).await, &mut self.layers[index]);
            layer.lambda = if settings.learn_lambda { tally.best_lambda() } else { settings.lambda };
            score += tally.log_posterior(layer.lambda, 1.0)
                + problem.code_priors[index].log_probability(&layer.codes);
            wrong = tally.wrong;
        }
        (score, wrong)
    }
}
