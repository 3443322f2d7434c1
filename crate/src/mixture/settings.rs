//! The mixture's settings.

use crate::numerics::state::MAX_FEATURES;
use crate::settings::{SEED, choice, integer, number, settings};

choice! {
    /// What the E-step gives each row.
    Method {
        /// A share in every class: its responsibilities.
        Soft = "soft",
        /// Its best class alone.
        Hard = "hard",
    }
}

settings! {
    /// The settings of a Bernoulli mixture.
    MixtureSettings {
        /// How many classes there are. Each row belongs to exactly one.
        classes: u32 = 10, integer(1, MAX_FEATURES);
        /// Soft EM shares each row among the classes by its posterior. Hard EM gives it wholly to its best class.
        method: Method = Method::Soft, Method::DOMAIN;
        /// How many times EM is run, each time from another start. The run with the highest objective is kept.
        restarts: u32 = 4, integer(1, 1000);
        /// How many imagined ones, and as many zeros, each class has in each column, or how many imagined answers for each option of a question. They keep every probability off 0 and 1.
        pseudo_count: f64 = 0.5, number(0.001, 1000.0);
        /// A run has converged when all its further rounds are expected to gain less than this, in nats per row. A table with many rows for each parameter is fitted more closely still.
        tolerance: f64 = 0.0005, number(0.0, 1.0);
        /// The same seed gives the same run.
        seed: u32 = 1, SEED;
    }
}
