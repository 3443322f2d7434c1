//! A state of every variable, and the Markov steps between states.

use super::codes::SizePrior;
use super::draw::Rule;
use super::joint::{self, Filter};
use super::layer::{Layer, Manner, Scan};
use super::tally::Tally;
use super::top_prior::TopPrior;
use super::visible::Visible;
use super::{HammingSettings, LatentPrior, Scheme};
use crate::data::Dataset;
use crate::hfm::Prior;
use crate::random::Random;
use crate::settings::Settings;
use crate::{Error, Result};
use std::borrow::Cow;
use std::ops::Range;

const MAX_SAMPLE_BYTES: u64 = 1 << 30;

/// What stays fixed while a chain runs.
#[derive(Debug)]
pub struct Problem {
    pub visible: Visible,
    pub settings: HammingSettings,
    /// The number of codes in each layer.
    pub widths: Vec<usize>,
    pub code_priors: Vec<SizePrior>,
}

impl Problem {
    pub fn new(data: &Dataset, settings: HammingSettings) -> Result<Self> {
        settings.check()?;
        let widths: Vec<usize> =
            [settings.codes].iter().chain(&settings.upper_codes).map(|&codes| codes as usize).collect();
        let sample_bytes =
            (data.rows() as u64 / 8 + 24) * widths.iter().sum::<usize>() as u64 + 16 * data.columns() as u64;
        if sample_bytes * u64::from(settings.samples) > MAX_SAMPLE_BYTES {
            let expected = format!("at most {} for data of this size", MAX_SAMPLE_BYTES / sample_bytes);
            return Err(Error::Setting {
                name: "samples".into(),
                expected,
                got: settings.samples.to_string(),
            });
        }
        if settings.scheme == Scheme::Joint {
            joint::check_widths(&widths)?;
        }
        let columns = [data.columns()].into_iter().chain(widths.iter().copied());
        let code_priors = columns.map(|columns| SizePrior::new(&settings, columns)).collect();
        Ok(Self { visible: Visible::new(data)?, settings, widths, code_priors })
    }
}

#[derive(Clone, Debug)]
pub struct Chain {
    /// The layers that are switched on so far, from the data up.
    pub layers: Vec<Layer>,
    pub top: TopPrior,
    /// The power to which the data's likelihood is raised: 1, except in tempering's hot chains.
    pub coolness: f64,
}

/// A latent bit's prior log-odds, from its row, its code and the row's other latents.
fn prior_from<'a>(above: Option<&'a Layer>, top: &TopPrior) -> impl Fn(usize, usize, u64) -> f64 + use<'a> {
    let top = top.log_odds();
    move |row, code, latents| match above {
        Some(above) => above.log_odds_beneath(above.latents[row], code),
        None => top(code, latents),
    }
}

impl Chain {
    /// A random first layer.
    pub fn random(problem: &Problem, random: &mut Random) -> Self {
        let mut chain = Self {
            layers: Vec::new(),
            top: TopPrior::Rates { rates: Vec::new(), learned: false },
            coolness: 1.0,
        };
        chain.add_layer(problem, random);
        chain
    }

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
            Some(beneath) => Cow::Owned(Visible::of_latents(&self.layers[beneath])),
        }
    }

    fn coolness_of(&self, layer: usize) -> f64 {
        if layer == 0 { self.coolness } else { 1.0 }
    }

    pub fn scan_latents(
        &mut self,
        problem: &Problem,
        layer: usize,
        sites: Range<usize>,
        rule: Rule,
        random: &mut Random,
    ) -> Scan {
        let (visible, manner) =
            (self.visible(problem, layer), Manner { rule, coolness: self.coolness_of(layer) });
        let (lower, upper) = self.layers.split_at_mut(layer + 1);
        lower[layer].scan_latents(
            &visible.by_row,
            sites,
            prior_from(upper.first(), &self.top),
            manner,
            random,
        )
    }

    pub fn scan_codes(
        &mut self,
        problem: &Problem,
        layer: usize,
        sites: Range<usize>,
        rule: Rule,
        random: &mut Random,
    ) -> Scan {
        let (visible, manner) =
            (self.visible(problem, layer), Manner { rule, coolness: self.coolness_of(layer) });
        self.layers[layer].scan_codes(&visible, sites, &problem.code_priors[layer], manner, random)
    }

    /// Draws all of each row's latent bits together. Returns how many changed.
    pub fn draw_jointly(&mut self, problem: &Problem, random: &mut Random) -> usize {
        let before = self.layers.clone();
        let drawn = Filter::new(self).draw_rows(self, &problem.visible.by_row, random);
        self.layers.iter_mut().zip(drawn).for_each(|(layer, latents)| layer.latents = latents);
        self.distance(&before)
    }

    /// How many latent bits and entries of codes differ from another state's.
    pub fn distance(&self, other: &[Layer]) -> usize {
        self.layers.iter().zip(other).map(|(own, other)| own.distance(other)).sum()
    }

    pub fn tally(&self, problem: &Problem, layer: usize) -> Tally {
        Tally::new(&self.layers[layer], &self.visible(problem, layer))
    }

    /// log p(data | first layer).
    pub fn log_likelihood(&self, problem: &Problem) -> f64 {
        self.tally(problem, 0).log_likelihood(self.layers[0].lambda)
    }

    /// `first` is the first layer's tally, if it is at hand.
    pub fn draw_lambdas(&mut self, problem: &Problem, first: Option<&Tally>, random: &mut Random) {
        for layer in (0..self.layers.len()).filter(|_| problem.settings.learn_lambda) {
            let tally = first
                .filter(|_| layer == 0)
                .map_or_else(|| Cow::Owned(self.tally(problem, layer)), Cow::Borrowed);
            self.layers[layer].lambda =
                tally.draw_lambda(self.layers[layer].lambda, self.coolness_of(layer), random);
        }
    }

    /// Returns the swaps of [`TopPrior::resample`].
    pub fn draw_top_prior(&mut self, random: &mut Random) -> Vec<usize> {
        self.layers.last_mut().map(|layer| self.top.resample(layer, random)).unwrap_or_default()
    }

    /// Sets each λ and the top prior to their best values, where they are learned. Returns the log
    /// of the joint density of everything, up to a constant, and the data's wrongly fitted cells.
    pub fn estimate(&mut self, problem: &Problem) -> (f64, usize) {
        let (settings, top) = (&problem.settings, self.layers.len() - 1);
        self.top.estimate(&mut self.layers[top]);
        let (mut score, mut wrong) = (self.top.log_probability(&self.layers[top]), 0);
        for index in (0..=top).rev() {
            let (tally, layer) = (self.tally(problem, index), &mut self.layers[index]);
            layer.lambda = if settings.learn_lambda { tally.best_lambda() } else { settings.lambda };
            score += tally.log_posterior(layer.lambda, 1.0)
                + problem.code_priors[index].log_probability(&layer.codes);
            wrong = tally.wrong;
        }
        (score, wrong)
    }

    /// What summing over the latents would add to the log joint, roughly.
    pub fn latent_freedom(&self, problem: &Problem) -> f64 {
        let of_layer = |(index, layer): (usize, &Layer)| {
            layer.latent_freedom(
                &self.visible(problem, index).by_row,
                prior_from(self.layers.get(index + 1), &self.top),
            )
        };
        self.layers.iter().enumerate().map(of_layer).sum()
    }

    /// Redraws each layer's latent bits and then its codes. Returns how many changed.
    pub fn scan_all(&mut self, problem: &Problem, rule: Rule, random: &mut Random) -> usize {
        let joint = problem.settings.scheme == Scheme::Joint && rule != Rule::Greedy;
        let mut changed = if joint { self.draw_jointly(problem, random) } else { 0 };
        for layer in 0..self.layers.len() {
            if !joint {
                changed += self
                    .scan_latents(problem, layer, 0..self.layers[layer].latent_sites(), rule, random)
                    .changed;
            }
            changed +=
                self.scan_codes(problem, layer, 0..self.layers[layer].code_sites(), rule, random).changed;
        }
        changed
    }

    /// One Markov step over every variable. Returns the swaps of [`TopPrior::resample`].
    pub fn sweep(&mut self, problem: &Problem, random: &mut Random) -> Vec<usize> {
        self.scan_all(problem, Rule::Sample(problem.settings.sampler), random);
        self.draw_lambdas(problem, None, random);
        self.draw_top_prior(random)
    }
}
