//! The one score by which all models are judged: how well they guess hidden cells of rows that they have not seen.
//!
//! Each such row is shown five times, with another fifth of its cells hidden each time, so that every cell is
//! guessed once. A question is hidden whole, and counts as one cell. The score is the mean log probability of a
//! hidden cell, in nats. Unlike a likelihood, it can be worked out for every model and means the same for each.

use super::fitting::Fitting;
use crate::Result;
use crate::data::{Dataset, log_score_of_variable};
use crate::error::refuse;
use crate::numerics::random::{Random, stream};
use crate::settings::{SEED, Settings, integer, settings};
use std::ops::Range;

const PARTS: usize = 5;
/// A very wide table is cut to fewer rows than the settings allow, so that it has about this many cells.
const MAX_CELLS: usize = 1 << 22;

settings! {
    /// How the rows are split, to score models on those that they have not seen.
    FoldSettings {
        /// Into how many parts the rows are split. Each is held out in turn.
        folds: u32 = 5, integer(2, 20);
        /// A table with more rows than this is judged on a random sample of so many.
        rows: u32 = 5000, integer(2, 1_000_000);
        /// The same seed gives the same split.
        seed: u32 = 1, SEED;
    }
}

/// Some rows, dealt at random into folds. A row's copies go with it.
#[derive(Clone, Debug)]
pub(super) struct Folds {
    pub data: Dataset,
    pub count: usize,
    fold_of_row: Vec<usize>,
    /// Whether each column has more than one value.
    varies: Vec<bool>,
    seed: u32,
}

/// The rows on which a model is judged.
pub(super) fn sample_of(data: &Dataset, settings: &FoldSettings) -> Result<Dataset> {
    settings.check()?;
    let sample = data.sample((settings.rows as usize).min(MAX_CELLS / data.columns()), settings.seed)?;
    match cells_per_row(&sample) > 0.0 {
        true => Ok(sample),
        false => refuse("Every cell is missing, so there is nothing to guess. Give rows with some values."),
    }
}

pub(super) fn cells_per_row(data: &Dataset) -> f64 {
    data.observed_variables() as f64 / data.rows() as f64
}

impl Folds {
    pub fn new(data: &Dataset, settings: &FoldSettings) -> Result<Self> {
        let data = sample_of(data, settings)?;
        if data.rows() < 2 {
            return refuse("One row cannot be both fitted and held out. Give at least two.");
        }
        let mut groups = data.with_their_copies();
        if groups.len() < 2 {
            groups = (0..data.rows()).map(|row| vec![row]).collect();
        }
        let (count, mut fold_of_row) = (groups.len().min(settings.folds as usize), vec![0; data.rows()]);
        for (rows, place) in
            groups.iter().zip(Random::new(settings.seed, stream::SPLIT).permutation(groups.len()))
        {
            rows.iter().for_each(|&row| fold_of_row[row] = place % count);
        }
        let varies = data.column_means().0.iter().map(|&mean| mean > 0.0 && mean < 1.0).collect();
        Ok(Self { data, count, fold_of_row, varies, seed: settings.seed })
    }

    pub fn rows_in(&self, fold: usize) -> usize {
        self.fold_of_row.iter().filter(|&&own| own == fold).count()
    }

    /// Fits a model without one fold, and scores it on that fold.
    pub fn trial(
        &self,
        fold: usize,
        start: impl FnOnce(&Dataset) -> Result<Box<dyn Fitting>>,
    ) -> Result<Trial> {
        let (held_out, kept): (Vec<usize>, Vec<usize>) =
            (0..self.data.rows()).partition(|&row| self.fold_of_row[row] == fold);
        let (model, seed) = (start(&self.data.select(&kept)?)?, self.seed.wrapping_add(fold as u32));
        let mut trial =
            Trial::of_fitted(model, self.data.select(&held_out)?, cells_per_row(&self.data), seed);
        // A column that never varies would only reward the model that is quickest to be certain.
        trial.scored.retain(|(_, variable)| self.varies[variable.clone()].contains(&true));
        Ok(Trial { is_fitted: false, ..trial })
    }
}

/// The fitting and scoring of one model on one fold, in steps.
pub struct Trial {
    model: Box<dyn Fitting>,
    is_fitted: bool,
    held_out: Dataset,
    /// The variables that count, each with its place among all of them.
    scored: Vec<(usize, Range<usize>)>,
    /// The part in which each variable of each row is hidden.
    parts: Vec<u8>,
    parts_done: u8,
    cells_per_row: f64,
    scores: Vec<f64>,
}

impl Trial {
    pub(super) fn of_fitted(
        model: Box<dyn Fitting>,
        held_out: Dataset,
        cells_per_row: f64,
        seed: u32,
    ) -> Self {
        let (mut random, scored) =
            (Random::new(seed, stream::HIDING), Vec::from_iter(held_out.variables().into_iter().enumerate()));
        let places = (0..held_out.rows()).flat_map(|_| random.permutation(scored.len()));
        let (parts, scores) =
            (places.map(|place| (place % PARTS) as u8).collect(), vec![0.0; held_out.rows()]);
        Self { model, is_fitted: true, held_out, scored, parts, parts_done: 0, cells_per_row, scores }
    }

    /// Takes a step of the fit, or scores one part of the cells. Returns whether the trial has ended.
    pub fn step(&mut self) -> Result<bool> {
        if !self.is_fitted {
            self.is_fitted = self.model.advance()?;
        } else if usize::from(self.parts_done) < PARTS {
            self.score_part(self.parts_done)?;
            self.parts_done += 1;
        }
        Ok(usize::from(self.parts_done) == PARTS)
    }

    fn score_part(&mut self, part: u8) -> Result<()> {
        let (data, variables, cells) = (&self.held_out, self.held_out.variables(), self.held_out.values());
        let (columns, mut shown) = (data.columns(), cells.clone());
        let is_hidden = |row: usize, place: usize| self.parts[row * variables.len() + place] == part;
        for (row, shown) in shown.chunks_mut(columns).enumerate() {
            let hidden = variables.iter().enumerate().filter(|&(place, _)| is_hidden(row, place));
            hidden.for_each(|(_, variable)| shown[variable.clone()].fill(f32::NAN));
        }
        let shown = Dataset::from_vec(shown, data.rows(), columns)?.with_header(data.header().clone())?;
        let guesses = self.model.restored(&shown)?;
        for (row, (x, guess)) in cells.chunks(columns).zip(guesses.chunks(columns)).enumerate() {
            for (_, at) in
                self.scored.iter().filter(|(place, at)| is_hidden(row, *place) && !x[at.start].is_nan())
            {
                let is_question = data.question_of(at.start).is_some();
                self.scores[row] += log_score_of_variable(&x[at.clone()], &guess[at.clone()], is_question)
                    / self.cells_per_row;
            }
        }
        Ok(())
    }

    /// Once the trial has ended, one score for each held-out row. Their mean is in nats per hidden cell.
    pub fn scores(&self) -> &[f64] {
        &self.scores
    }
}
