//! The models against independent oracles: enumeration, finite differences and planted truths.

mod data;
#[cfg(feature = "gpu")]
mod gpu;
mod hamming_fit;
mod hamming_oracle;
mod hamming_posterior;
mod hfm_fit;
mod hfm_oracle;
mod hfm_scores;
mod support;
