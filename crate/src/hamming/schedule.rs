//! Which stage follows which, and the phases that make up a round of each.

use super::report::{Phase, Stage};
use super::settings::{HammingSettings, Scheme};

const WARM_UP_SWEEPS: u32 = 8;
/// Under layer-wise training, a layer has converged after this many sweeps without a better fit.
const IDLE_SWEEPS: u32 = 10;
const MAX_ROUNDS: u32 = 200;
/// A reheat is this many sweeps hot, as many cooling, and as many with λ free again.
const REHEAT_SWEEPS: u32 = 15;

/// A place in the fit.
#[derive(Clone, Debug)]
pub struct Schedule {
    pub stage: Stage,
    /// How many layers the stage works with.
    pub layers: usize,
    /// The phases of the round under way, each with its layer, in reverse order.
    pub remaining: Vec<(Phase, usize)>,
    /// The completed rounds of this stage, and the last one that made progress.
    pub rounds: u32,
    pub last_progress: u32,
    /// During a warm-up, the best log-likelihood of the newest layer so far.
    pub best_fit: f64,
}

/// Whether layers are switched on one after another, rather than all at the start.
pub fn starts_layer_by_layer(settings: &HammingSettings) -> bool {
    settings.scheme == Scheme::Layerwise || (settings.search && settings.scheme != Scheme::FixedPoint)
}

impl Schedule {
    pub fn new(stage: Stage, settings: &HammingSettings, layers: usize) -> Self {
        let mut schedule = Self {
            stage,
            layers,
            remaining: Vec::new(),
            rounds: 0,
            last_progress: 0,
            best_fit: f64::NEG_INFINITY,
        };
        schedule.begin_round(settings);
        schedule
    }

    pub fn begin_round(&mut self, settings: &HammingSettings) {
        let (phases, layers) = (&mut self.remaining, self.layers);
        if self.stage == Stage::Search {
            return phases.push((Phase::Search, layers - 1));
        }
        let first =
            if self.stage == Stage::WarmUp && starts_layer_by_layer(settings) { layers - 1 } else { 0 };
        let joint = settings.scheme == Scheme::Joint && first == 0;
        phases.extend(joint.then_some((Phase::Joint, 0)));
        for layer in first..layers {
            phases.extend((!joint).then_some((Phase::Latents, layer)));
            phases.push((Phase::Codes, layer));
        }
        phases.push((Phase::Lambda, 0));
        let tempering = settings.scheme == Scheme::Tempering && self.stage != Stage::WarmUp;
        phases.extend(tempering.then_some((Phase::Swap, 0)));
        phases.reverse();
    }

    /// The phase to come, and its layer.
    pub fn next(&self) -> (Phase, usize) {
        self.remaining.last().copied().unwrap_or((Phase::Done, 0))
    }

    /// Moves past the phase that has just been carried out. Returns whether that ended the round.
    pub fn complete_phase(&mut self) -> bool {
        self.remaining.pop();
        self.rounds += u32::from(self.remaining.is_empty());
        self.remaining.is_empty()
    }

    /// Whether a stage other than the search has run its course.
    pub fn is_over(&self, settings: &HammingSettings) -> bool {
        let idle = self.rounds - self.last_progress;
        match self.stage {
            Stage::WarmUp if settings.scheme == Scheme::Layerwise => {
                idle >= IDLE_SWEEPS || self.rounds >= MAX_ROUNDS
            }
            Stage::WarmUp => self.rounds >= WARM_UP_SWEEPS,
            Stage::FixedPoint => idle > 0 || self.rounds >= MAX_ROUNDS,
            Stage::Search => false,
            Stage::Reheating => self.rounds >= 3 * REHEAT_SWEEPS * settings.reheats,
            Stage::BurnIn => self.rounds >= settings.burn_in,
            Stage::Sampling => self.rounds >= settings.samples,
        }
    }

    /// The stage after this one, if any. A warm-up always comes with a new layer.
    pub fn following(&self, settings: &HammingSettings, all_layers_on: bool) -> Option<Stage> {
        Some(match self.stage {
            Stage::FixedPoint | Stage::Sampling => return None,
            Stage::WarmUp if settings.search => Stage::Search,
            Stage::WarmUp | Stage::Search if !all_layers_on => Stage::WarmUp,
            Stage::WarmUp | Stage::Search if settings.scheme == Scheme::Reheating => Stage::Reheating,
            Stage::WarmUp | Stage::Search | Stage::Reheating if settings.burn_in > 0 => Stage::BurnIn,
            _ => Stage::Sampling,
        })
    }

    /// Roughly how much of the fit lies behind, counted in sweeps. The search has had `idle_moves` in vain.
    pub fn share_done(&self, settings: &HammingSettings, idle_moves: u32) -> f64 {
        // A search is taken to make twice its patience in moves, of eight sweeps each.
        let search = if settings.search { 16.0 * f64::from(settings.patience) } else { 0.0 };
        let (per_layer, rounds) = (f64::from(WARM_UP_SWEEPS) + search, f64::from(self.rounds));
        let layers = per_layer * (1 + settings.upper_codes.len()) as f64;
        let reheats =
            if settings.scheme == Scheme::Reheating { 3 * REHEAT_SWEEPS * settings.reheats } else { 0 };
        let chains =
            if settings.scheme == Scheme::Tempering { f64::from(settings.temperatures) } else { 1.0 };
        let burnt_in = layers + f64::from(reheats) + chains * f64::from(settings.burn_in);
        let beneath = per_layer * (self.layers - 1) as f64;
        let done = match self.stage {
            Stage::FixedPoint => return rounds / (rounds + f64::from(IDLE_SWEEPS)),
            Stage::WarmUp => beneath + rounds.min(WARM_UP_SWEEPS.into()),
            Stage::Search => {
                let left = f64::from(settings.patience.saturating_sub(idle_moves) + 1);
                beneath + f64::from(WARM_UP_SWEEPS) + search * rounds / (rounds + left)
            }
            Stage::Reheating => layers + rounds,
            Stage::BurnIn => layers + f64::from(reheats) + chains * rounds,
            Stage::Sampling => burnt_in + chains * rounds,
        };
        done / (burnt_in + chains * f64::from(settings.samples))
    }

    /// While reheating holds λ down, the factor by which this round multiplies it.
    pub fn lambda_factor(&self, settings: &HammingSettings) -> Option<f64> {
        let round = self.rounds % (3 * REHEAT_SWEEPS);
        match round / REHEAT_SWEEPS {
            _ if self.stage != Stage::Reheating => None,
            0 => Some(if round == 0 { settings.inverse_temperature } else { 1.0 }),
            1 => Some(libm::pow(settings.inverse_temperature, -1.0 / f64::from(REHEAT_SWEEPS))),
            _ => None,
        }
    }
}
