//! Which candidates to try on which folds, and which wins. Trying all on all would take far too long.
//!
//! ```text
//! score a few small sizes of every family on the first folds
//! repeat, in rounds:
//!     if a family's best size is at an edge, or has untried sizes beside it: score those too
//!     if its score jumps between two sizes and then levels off: score the sizes between them
//!     otherwise: give the candidates that could still win one more fold
//! the winner is the smallest candidate within a standard error of the highest score
//! ```
//!
//! All this is held to an allowance of work, which is counted by an estimate and never by the clock. Only the
//! widening of the leader's own range goes on beyond it.
//!
//! The trials of a round are independent, and the next round is planned only when all have ended. So
//! the result is the same however many of them run at once.

use super::family::Family;
use crate::data::Dataset;
use crate::studies::estimate::Estimate;

const FIRST_SIZES: [u32; 3] = [2, 4, 8];
/// A new candidate is scored on enough folds to hold this many rows.
const FIRST_ROWS: usize = 300;
/// A candidate is dropped when it is this many standard errors behind.
const HOPELESS: f64 = 2.5;
/// A difference of less than this share of the lowest score is no reason for a larger model, however sure it is.
const NEGLIGIBLE: f64 = 1e-3;
/// Doubling a size is hoped to gain at most this many times what the last doubling gained. If every feature
/// is worth as much as any other, it gains twice that.
const HOPE: f64 = 2.5;
/// A family's sizes are filled in if its best is behind by less than this share of the spread of all scores.
const CLOSE: f64 = 0.03;
/// A family has levelled off after a jump if it goes on to gain less than this share of the jump.
const LEVEL: f64 = 0.25;
/// This many of the highest-scoring candidates go on to further folds, and this many of the smallest.
const FINALISTS: usize = 2;
/// The allowance for a table of `USUAL_CELLS` or more, in about seconds of one core for a table of that size.
const ALLOWANCE: f64 = 45.0;
const USUAL_CELLS: f64 = 300_000.0;
/// A smaller table's trials are cheaper, but by no more than this factor.
const MOST_SAVING: f64 = 8.0;

/// How many units of the allowance a second of work on this table is.
pub(crate) fn units_a_second(data: &Dataset) -> f64 {
    (USUAL_CELLS / (data.rows() * data.columns()) as f64).min(MOST_SAVING)
}

/// One size of one family.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub family: usize,
    pub size: u32,
    pub parameters: usize,
    /// The scores of each fold's rows, which are empty until its trial has ended.
    folds: Vec<Vec<f64>>,
}

impl Candidate {
    /// On how many of the first folds it has been scored.
    pub fn folds_done(&self) -> usize {
        self.folds.iter().take_while(|scores| !scores.is_empty()).count()
    }

    fn scores(&self, folds: usize) -> impl Iterator<Item = f64> + Clone {
        self.folds[..folds.min(self.folds_done())].iter().flatten().copied()
    }

    fn mean(&self, folds: usize) -> f64 {
        Estimate::of(self.scores(folds)).mean
    }

    /// By how much it beats another, on the folds that both have been scored on.
    pub fn lead_over(&self, other: &Self) -> Estimate {
        Estimate::of(self.scores(usize::MAX).zip(other.scores(usize::MAX)).map(|(own, others)| own - others))
    }
}

pub struct Race {
    pub families: Vec<Family>,
    pub candidates: Vec<Candidate>,
    /// The trials of this round that have yet to end, each a candidate and a fold.
    pub pending: Vec<(usize, usize)>,
    data: Dataset,
    folds: usize,
    first_folds: usize,
    /// The most folds that any candidate had been scored on when this round began.
    depth: usize,
    /// What is left of the allowance.
    left: f64,
    /// A difference in score that is too small to matter.
    negligible: f64,
}

impl Race {
    pub fn new(families: Vec<Family>, data: &Dataset, folds: usize) -> Self {
        let first_folds = (FIRST_ROWS * folds).div_ceil(data.rows()).min(folds);
        let mut race = Self {
            families,
            candidates: Vec::new(),
            pending: Vec::new(),
            data: data.clone(),
            folds,
            first_folds,
            depth: 1,
            negligible: 0.0,
            left: ALLOWANCE * units_a_second(data).max(1.0),
        };
        for size in FIRST_SIZES {
            (0..race.families.len()).for_each(|family| race.enter(family, size));
        }
        race
    }

    /// Adds the nearest size that the family allows, unless it is there already.
    fn enter(&mut self, family: usize, size: u32) {
        let Family { sizes, parameters, .. } = &self.families[family];
        let size = size.clamp(*sizes.start(), *sizes.end());
        if self.candidates.iter().all(|other| (other.family, other.size) != (family, size)) {
            let (index, parameters) = (self.candidates.len(), parameters(size as usize, &self.data));
            self.candidates.push(Candidate { family, size, parameters, folds: vec![Vec::new(); self.folds] });
            (0..self.first_folds).for_each(|fold| self.schedule((index, fold)));
        }
    }

    fn cost(&self, family: usize, size: u32) -> f64 {
        let Family { sizes, cost, .. } = &self.families[family];
        cost(size.min(*sizes.end()).into(), &self.data)
    }

    fn cost_of(&self, (candidate, _): (usize, usize)) -> f64 {
        self.cost(self.candidates[candidate].family, self.candidates[candidate].size)
    }

    fn schedule(&mut self, trial: (usize, usize)) {
        self.left -= self.cost_of(trial);
        self.pending.push(trial);
    }

    fn plan_round(&mut self) {
        self.depth = self.candidates.iter().map(Candidate::folds_done).max().unwrap_or(1);
        self.negligible = -NEGLIGIBLE * self.spread().0;
        let leader = self.leader().map(|(leader, _)| (leader.family, 2 * leader.size));
        let sizes = |family| self.sizes_to_try(family).into_iter().map(move |size| (family, size));
        for (family, size) in (0..self.families.len()).flat_map(sizes).collect::<Vec<_>>() {
            // No one candidate may take more than a quarter of what is left.
            let cost = self.cost(family, size) * self.first_folds as f64;
            if cost <= self.left / 4.0 || leader == Some((family, size)) {
                self.enter(family, size);
            }
        }
        let further = if self.pending.is_empty() { self.further_folds() } else { Vec::new() };
        if further.iter().map(|&trial| self.cost_of(trial)).sum::<f64>() <= self.left {
            further.into_iter().for_each(|trial| self.schedule(trial));
        }
    }

    /// Takes the result of a pending trial. The last of a round begins the next.
    pub fn record(&mut self, (candidate, fold): (usize, usize), scores: Vec<f64>) {
        self.candidates[candidate].folds[fold] = scores;
        self.pending.retain(|&trial| trial != (candidate, fold));
        if self.pending.is_empty() {
            self.plan_round();
        }
    }

    /// The highest-scoring of the candidates that have been scored on the most folds, and its score.
    pub fn leader(&self) -> Option<(&Candidate, f64)> {
        let deepest = self.candidates.iter().filter(|candidate| candidate.folds_done() >= self.depth);
        let leader = deepest.rev().max_by(|a, b| a.mean(self.depth).total_cmp(&b.mean(self.depth)))?;
        Some((leader, leader.mean(self.depth)))
    }

    /// The lowest score of any candidate on the first fold, and how far the highest lies above it.
    fn spread(&self) -> (f64, f64) {
        let scores = self
            .candidates
            .iter()
            .filter(|candidate| candidate.folds_done() > 0)
            .map(|candidate| candidate.mean(1));
        // A model that guesses worse than a coin says nothing about the data.
        let lowest = scores.clone().fold(0.0, f64::min).max(-std::f64::consts::LN_2);
        (lowest, scores.fold(lowest, f64::max) - lowest)
    }

    /// Whether one candidate is behind another by no more than so many standard errors, or by next to nothing.
    fn is_within(&self, errors: f64, candidate: &Candidate, other: &Candidate) -> bool {
        let lead = other.lead_over(candidate);
        lead.mean <= (errors * lead.standard_error).max(self.negligible)
    }

    pub fn is_hopeless(&self, candidate: &Candidate, leader: &Candidate) -> bool {
        !self.is_within(HOPELESS, candidate, leader)
    }

    /// The candidate with the fewest parameters that is as good as the leader, to within a standard error.
    /// The best of many candidates often beats a baseline by that much through luck, so a baseline wins unless hopeless.
    pub fn winner(&self) -> Option<usize> {
        let leader = self.leader()?.0;
        let is_as_good = |candidate: &Candidate| {
            let errors = if self.families[candidate.family].is_baseline { HOPELESS } else { 1.0 };
            candidate.folds_done() >= self.depth && self.is_within(errors, candidate, leader)
        };
        let as_good = self.candidates.iter().enumerate().filter(|(_, candidate)| is_as_good(candidate));
        let order = |a: &Candidate, b: &Candidate| {
            a.parameters.cmp(&b.parameters).then(b.mean(self.depth).total_cmp(&a.mean(self.depth)))
        };
        as_good.min_by(|a, b| order(a.1, b.1)).map(|(index, _)| index)
    }

    /// The sizes of a family that might do better than those tried, or as well with less.
    fn sizes_to_try(&self, family: usize) -> Vec<u32> {
        let mut own: Vec<&Candidate> =
            self.candidates.iter().filter(|candidate| candidate.family == family).collect();
        own.sort_by_key(|candidate| candidate.size);
        let Some((leader, _)) = self.leader() else { return Vec::new() };
        let lead = |at: usize| own[at].lead_over(leader);
        let best = (0..own.len()).rev().max_by(|&a, &b| lead(a).mean.total_cmp(&lead(b).mean)).unwrap_or(0);
        let enough = (0..best).find(|&at| self.is_within(1.0, own[at], own[best])).unwrap_or(best);
        let (size, behind) = (|at: usize| own[at].size, -lead(best).mean - lead(best).standard_error);

        if enough + 1 == own.len() && size(best) < *self.families[family].sizes.end() {
            let half = own.iter().rfind(|other| 2 * other.size <= size(best));
            if half.is_none_or(|half| HOPE * own[best].lead_over(half).mean >= behind) {
                return vec![2 * size(best)];
            }
        }
        if behind > CLOSE * self.spread().1 {
            return Vec::new();
        }
        // Among large sizes, neighbours differ too little to be worth telling apart.
        let between = |low: u32, high: u32| (high - low > (high / 5).max(1)).then_some((low + high) / 2);
        let below = between(enough.checked_sub(1).map_or(0, size), size(enough));
        let above = (enough == best && best + 1 < own.len()).then(|| between(size(best), size(best + 1)));
        // The true size lies within such a jump, even if a larger size leads because its fit was luckier.
        let is_last_jump = |at: &usize| {
            let jump = own[at + 1].lead_over(own[*at]);
            jump.mean > (HOPELESS * jump.standard_error).max(CLOSE * self.spread().1)
                && own[best].lead_over(own[at + 1]).mean < LEVEL * jump.mean
        };
        let within_jumps = (0..best).filter(is_last_jump).filter_map(|at| between(size(at), size(at + 1)));
        below.into_iter().chain(above.flatten()).chain(within_jumps).collect()
    }

    /// The next fold of the finalists that have been scored on the fewest.
    fn further_folds(&self) -> Vec<(usize, usize)> {
        let Some((leader, _)) = self.leader() else { return Vec::new() };
        let all = &self.candidates;
        let mut hopeful: Vec<usize> =
            (0..all.len()).filter(|&index| !self.is_hopeless(&all[index], leader)).collect();
        hopeful.sort_by(|&a, &b| all[b].lead_over(leader).mean.total_cmp(&all[a].lead_over(leader).mean));
        let mut finalists: Vec<usize> = hopeful.iter().copied().take(FINALISTS).collect();
        hopeful.sort_by_key(|&index| all[index].parameters);
        // A small candidate that has had every fold and fallen short makes way for the next smallest.
        hopeful.retain(|&index| {
            all[index].folds_done() < self.folds || self.is_within(1.0, &all[index], leader)
        });
        finalists.extend(hopeful.into_iter().take(FINALISTS));
        finalists.sort_unstable();
        finalists.dedup();
        let fewest = finalists.iter().map(|&index| all[index].folds_done()).min().unwrap_or(self.folds);
        finalists.retain(|&index| all[index].folds_done() == fewest && fewest < self.folds);
        finalists.into_iter().map(|index| (index, fewest)).collect()
    }
}
