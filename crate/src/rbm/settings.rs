//! The RBM's settings.

use crate::numerics::state::MAX_FEATURES;
use crate::settings::{SEED, choice, integer, number, settings};

choice! {
    /// Where the negative phase's chains start.
    Training {
        /// At the mini-batch: contrastive divergence.
        Cd = "cd",
        /// Where they last stopped: persistent contrastive divergence.
        Pcd = "pcd",
    }
}

settings! {
    /// The settings of a restricted Boltzmann machine.
    RbmSettings {
        /// How many hidden units there are.
        features: u32 = 16, integer(1, MAX_FEATURES);
        /// Contrastive divergence starts its chains at the data. The persistent kind lets them run on.
        training: Training = Training::Cd, Training::DOMAIN;
        /// The k of CD-k: how many block Gibbs steps each negative phase takes.
        gibbs_steps: u32 = 1, integer(1, 1000);
        /// The most rows that an update sees.
        batch_size: u32 = 50, integer(1, 1000);
        /// The step size, applied to the mean gradient of a mini-batch.
        learning_rate: f64 = 0.05, number(0.0001, 1.0);
        /// How many passes to make over the data once every hidden unit is there.
        epochs: u32 = 20, integer(1, 100_000);
        /// If not 0, starts with one hidden unit and adds another after this many epochs, until all are there.
        grow_every: u32 = 0, integer(0, 1000);
        /// Up to this many hidden units, the likelihood is exact. Beyond it, annealed importance sampling estimates it.
        exact_limit: u32 = 16, integer(0, 20);
        /// How many temperatures each run of annealed importance sampling passes through.
        annealing_steps: u32 = 2000, integer(10, 100_000);
        /// How many block Gibbs steps a generated row takes from its random start.
        generation_steps: u32 = 300, integer(1, 100_000);
        /// The same seed gives the same run.
        seed: u32 = 1, SEED;
    }
}
