//! The one score by which all models are judged: how well they guess hidden cells of rows that they have not seen.
//!
//! Each such row is shown five times, with another fifth of its cells hidden each time, so that every cell is
//! guessed once. The score is the mean log probability of a hidden cell, in nats. Unlike a likelihood, it can
//! be worked out for every model and means the same for each.

use super::fitting::Fitting;
use crate::Result;
use crate::data::{Dataset, log_score_of_variable};
use crate::error::refuse;
use crate::numerics::random::{Random, stream};
use crate::settings::{SEED, Settings, integer, settings};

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

/// Some rows, dealt at random into folds.
#[derive(Clone, Debug)]
pub(super) struct Folds {
    pub data: Dataset,
    pub count: usize,
    fold_of_row: Vec<usize>,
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
    data.columns() as f64 - data.missing_cells() as f64 / data.rows() as f64
}

impl Folds {
    pub fn new(data: &Dataset, settings: &FoldSettings) -> Result<Self> {
        let data = sample_of(data, settings)?;
        if data.rows() < 2 {
            return refuse("One row cannot be both fitted and held out. Give at least two.");
        }
        let count = data.rows().min(settings.folds as usize);
        let order = Random::new(settings.seed, stream::SPLIT).permutation(data.rows());
        Ok(Self {
            data,
            count,
            fold_of_row: order.iter().map(|place| place % count).collect(),
            seed: settings.seed,
        })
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
        Ok(Trial {
            is_fitted: false,
            ..Trial::of_fitted(model, &self.data.select(&held_out)?, cells_per_row(&self.data), seed)
        })
    }
}

/// The fitting and scoring of one model on one fold, in steps.
pub struct Trial {
    model: Box<dyn Fitting>,
    is_fitted: bool,
    /// The held-out cells, and the part in which each is hidden.
    cells: Vec<f32>,
    part_of_cell: Vec<u8>,
    parts_done: u8,
    cells_per_row: f64,
    scores: Vec<f64>,
}

impl Trial {
    pub(super) fn of_fitted(
        model: Box<dyn Fitting>,
        held_out: &Dataset,
        cells_per_row: f64,
        seed: u32,
    ) -> Self {
        let mut random = Random::new(seed, stream::HIDING);
        let parts = (0..held_out.rows()).flat_map(|_| random.permutation(held_out.columns()));
        let part_of_cell = parts.map(|place| (place % PARTS) as u8).collect();
        let (cells, scores) = (held_out.values(), vec![0.0; held_out.rows()]);
        Self { model, is_fitted: true, cells, part_of_cell, parts_done: 0, cells_per_row, scores }
    }

    /// Takes a step of the fit, or scores one part of the cells. Returns whether the trial has ended.
    pub fn step(&mut self) -> Result<bool> {
        if !self.is_fitted {
            self.is_fitted = self.model.advance();
        } else if usize::from(self.parts_done) < PARTS {
            self.score_part(self.parts_done)?;
            self.parts_done += 1;
        }
        Ok(usize::from(self.parts_done) == PARTS)
    }

    fn score_part(&mut self, part: u8) -> Result<()> {
        let (rows, is_hidden) = (self.scores.len(), |at: usize| self.part_of_cell[at] == part);
        let shown = self.cells.iter().enumerate().map(|(at, &x)| if is_hidden(at) { f32::NAN } else { x });
        let columns = self.cells.len() / rows;
        let guesses = self.model.restored(&Dataset::from_vec(shown.collect(), rows, columns)?)?;
        for (at, &x) in self.cells.iter().enumerate().filter(|&(at, x)| is_hidden(at) && !x.is_nan()) {
            self.scores[at / columns] +=
                log_score_of_variable(&[x], &[guesses[at]], false) / self.cells_per_row;
        }
        Ok(())
    }

    /// Once the trial has ended, one score for each held-out row. Their mean is in nats per hidden cell.
    pub fn scores(&self) -> &[f64] {
        &self.scores
    }
}
