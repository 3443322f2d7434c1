//! Where a batch ran, and why.

use crate::model::Backend;
use serde::Serialize;

/// Why the latest batch ran where it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "BackendReason"))]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Reason {
    NoBatchYet,
    Chosen,
    LargeBatch,
    SmallBatch,
    NoShader,
    NoAdapter,
    SoftwareAdapter,
    SelfCheckFailed,
    DeviceLost,
}

/// Where the latest batch ran, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "BackendStatus"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Status {
    /// The CPU or the GPU.
    #[cfg_attr(feature = "typescript", tsify(type = r#""cpu" | "gpu""#))]
    pub backend: Backend,
    /// Why.
    #[cfg_attr(feature = "typescript", tsify(type = "BackendReason"))]
    pub reason: Reason,
    /// The same, as a sentence.
    pub message: String,
    /// How many batches a GPU has computed. An HFM's run replays exactly only if there are none.
    pub gpu_batches: u32,
}

impl Reason {
    /// The end of a sentence that begins "because".
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Reason::NoBatchYet => "no heavy batch has come up yet",
            Reason::Chosen => "the backend setting asks for it",
            Reason::LargeBatch => "the batches are large, and the CPU has not been timed as quicker",
            Reason::SmallBatch => "the batches are too small to gain from a GPU",
            Reason::NoShader => "the batches are beyond the shaders' limits",
            Reason::NoAdapter => "WebGPU is not available here",
            Reason::SoftwareAdapter => "the only GPU adapter is a software one",
            Reason::SelfCheckFailed => "the GPU gave wrong results on a check",
            Reason::DeviceLost => "the GPU device was lost",
        }
    }
}
