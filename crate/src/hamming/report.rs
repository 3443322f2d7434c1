//! What a step reports.

use serde::Serialize;

/// One phase of the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "HammingPhase"))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// Nothing has been done yet.
    Start,
    /// Every latent bit of one layer is redrawn.
    Latents,
    /// All of each row's latent bits are redrawn together, across layers.
    Joint,
    /// Every entry of one layer's codes is redrawn.
    Codes,
    /// Each λ, any noise rates, and the top prior's rates or order are redrawn, where they are learned.
    Lambda,
    /// Tempering's hot chains sweep, and neighbours may swap states.
    Swap,
    /// One or two codes are re-seeded, and the result kept if it is no worse.
    Search,
    /// The fit had already ended.
    Done,
}

/// A stretch of the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "HammingStage"))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// Sweeps of the newest layer, from its random start.
    WarmUp,
    /// Search moves.
    Search,
    /// Sweeps with λ lowered, and then restored.
    Reheating,
    /// Rounds of the fixed-point equations.
    FixedPoint,
    /// Plain sweeps that are discarded.
    BurnIn,
    /// Plain sweeps that are kept.
    Sampling,
}

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "HammingStep"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Step {
    /// The phase just carried out.
    #[cfg_attr(feature = "typescript", tsify(type = "HammingPhase"))]
    pub phase: Phase,
    /// The stretch of the fit that it belongs to.
    #[cfg_attr(feature = "typescript", tsify(type = "HammingStage"))]
    pub stage: Stage,
    /// The layer that it worked on, counted from 0, if it worked on one.
    pub layer: usize,
    /// How many layers are switched on.
    pub layers: usize,
    /// Whether the fit has ended.
    pub done: bool,
    /// How many phases have been completed.
    pub step: u32,
    /// How many variables changed. A search move that was undone changes none. After
    /// tempering's phase, how many pairs of chains swapped.
    pub changed: usize,
    /// How many samples have been kept.
    pub samples: usize,
    /// The first layer's current λ. With noise for each column, it is half the mean gap between the log-odds of a
    /// column's two rates.
    pub lambda: f64,
    /// The share of observed cells that the current state gets wrong. A chance of exactly ½ is wrong.
    pub error: f64,
    /// log p(x | latents, codes, λ) at the current state, in nats per row.
    pub log_likelihood: f64,
}

/// The redrawing of one variable.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "BitStep"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Bit {
    /// The phase of the latents, or that of the codes.
    #[cfg_attr(feature = "typescript", tsify(type = r#""latents" | "codes""#))]
    pub phase: Phase,
    /// The layer, counted from 0.
    pub layer: usize,
    /// The row of a latent bit, or the column of a code's entry.
    pub index: usize,
    /// The code, counted from 0.
    pub code: usize,
    /// The values that the variable can take.
    pub values: &'static [i8],
    /// The probability of each value, given all other variables.
    pub probabilities: Vec<f64>,
    /// The value before the draw.
    pub before: i8,
    /// The value after it.
    pub after: i8,
}
