//! Looking at what models have learned. Nothing here names a model: a study takes plain matrices, or
//! any [`Model`](crate::model::Model).

mod affinities;
mod assessment;
mod association;
mod chains;
mod comparison;
mod convergence;
mod estimate;
mod features;
pub(crate) mod fitting;
mod labels;
mod logistic_pca;
mod matrix;
mod pca;
mod stability;
mod trial;
mod tsne;

pub use assessment::{Assessment, AssessmentStep};
pub use association::restated_questions;
pub use chains::{Chains, check_chain_count, convergence_so_far};
pub use comparison::{CandidateScore, Comparison, ComparisonStep, Family, Named, TrialId};
pub(crate) use comparison::{Cost, units_a_second};
pub use convergence::{Convergence, convergence};
pub use estimate::{Estimate, paired_difference};
pub use features::{block_weights, cosines, feature_distances, overlap};
pub use labels::{label_information, neighbour_agreement};
pub use logistic_pca::{LogisticPca, LogisticPcaSettings};
pub use pca::{Pca, Spectrum, pca, spectrum};
pub use stability::{FeatureStability, Intervals, Stability, StabilitySettings, StabilityStep};
pub use trial::{FoldSettings, Trial};
pub use tsne::{Tsne, TsneSettings};
