//! Looking at what models have learned. Nothing here names a model: a study takes plain matrices, or
//! any [`Model`](crate::model::Model).

mod chains;
mod convergence;
mod features;
mod labels;
mod logistic_pca;
mod matrix;
mod pca;
mod sizes;
mod tsne;

pub use chains::{Chains, check_chain_count, convergence_so_far};
pub use convergence::{Convergence, convergence};
pub use features::{block_weights, cosines, feature_distances, overlap};
pub use labels::{label_information, neighbour_agreement};
pub use logistic_pca::{LogisticPca, LogisticPcaSettings};
pub use pca::{Pca, Spectrum, pca, spectrum};
pub use sizes::{SizeScore, SizeSelection, SizeStep};
pub use tsne::{Tsne, TsneSettings};
