//! The HFM's settings.

use crate::model::Backend;
use crate::model::prior::G;
use crate::numerics::state::MAX_FEATURES;
use crate::settings::{Domain, SEED, choice, integer, number, settings};

choice! {
    /// How the model is fitted.
    Method {
        /// Hard EM, adding one feature at a time (section 2.3).
        Hard = "hard",
        /// The same with the exact posterior in place of each row's best state.
        Soft = "soft",
        /// All features together, by reassigning states drawn from the prior (section 3.4).
        AllAtOnce = "all-at-once",
        /// All features together. The E-step is a Gibbs sweep, and the M-step a gradient step.
        MonteCarlo = "monte-carlo",
    }
}

choice! {
    /// The prior over the hidden bits.
    LatentPrior {
        /// The paper's fixed hierarchy of levels.
        Hfm = "hfm",
        /// Independent bits, each with a learned rate. The model is then an ordinary sigmoid belief network.
        Bernoulli = "bernoulli",
    }
}

choice! {
    /// Which rows a new feature starts on.
    Growth {
        /// Either end of the residuals' first principal direction, with relabelling after EM.
        Residual = "residual",
        /// The worst-described rows, as in section 2.3 of the paper.
        Paper = "paper",
    }
}

choice! {
    /// How the M-step fits the weights.
    MStep {
        /// Newton's method, to convergence in one step.
        Newton = "newton",
        /// The paper's gradient ascent, a few iterations a step.
        Gradient = "gradient",
    }
}

/// The most features for which a whole posterior is kept.
pub const MAX_SOFT_FEATURES: u32 = 12;

/// The most features whose states are ever all tried.
pub(super) const MAX_EXACT_LIMIT: u32 = 20;

settings! {
    /// The settings of a Hierarchical Feature Model.
    HfmSettings {
        /// Hard EM gives each row its best state, and soft EM its whole posterior (up to 12 features); both add one feature at a time. "all-at-once" draws the states from the prior and only reassigns them. Monte Carlo EM redraws each row's bits by Gibbs sampling, and learns any number of features together.
        method: Method = Method::Hard, Method::DOMAIN;
        /// How many features to learn.
        features: u32 = 10, integer(1, MAX_FEATURES);
        /// The prior over the hidden bits: the paper's fixed hierarchy or, with Monte Carlo EM, a learned rate for each bit.
        latent_prior: LatentPrior = LatentPrior::Hfm, LatentPrior::DOMAIN;
        /// What the prior charges for each further level of detail, in nats. At ln 2 ≈ 0.693 every level is equally likely.
        g: f64 = std::f64::consts::LN_2, G;
        /// Where a new feature starts: along the residuals' main direction, or on the worst-described rows as in the paper.
        growth: Growth = Growth::Residual, Growth::DOMAIN;
        /// How the weights are fitted: by Newton's method, or by the paper's slower gradient ascent.
        m_step: MStep = MStep::Newton, MStep::DOMAIN;
        /// The precision of the Gaussian prior that keeps weights and biases finite.
        ridge: f64 = 0.1, number(0.001, 1000.0);
        /// Whether Monte Carlo EM sets each feature's ridge from the data. The given ridge is then unused.
        learn_ridge: bool = true, Domain::Flag;
        /// EM has converged when a round gains no more than this, in nats per row, or no row changes its state. At its last size, soft EM goes on until all its further rounds are expected to gain less. A large fit is up to 20 times as lax before its last size. Monte Carlo EM begins to lower its rate when about 150 rounds gain no more than this for each cell.
        tolerance: f64 = 0.0005, number(0.0, 1.0);
        /// Up to this many features, likelihoods are exact and a fit ends by trying every state. Beyond it, states are searched for and likelihoods are estimated.
        exact_limit: u32 = 16, integer(0, MAX_EXACT_LIMIT);
        /// How many states the search shortlists for each row.
        beam: u32 = 16, integer(1, 256);
        /// All at once: how many rounds of assignment and M-step to run.
        rounds: u32 = 20, integer(1, 10_000);
        /// All at once: how many rows are reassigned together. With no more rows than this, the assignment is exact.
        block: u32 = 512, integer(2, 4096);
        /// All at once: how many rows each update sees.
        batch_size: u32 = 20, integer(1, 1000);
        /// All at once: the step size, applied to the mean gradient of a mini-batch.
        learning_rate: f64 = 0.01, number(0.0001, 1.0);
        /// Where the heavy likelihood batches run. "auto" times a hardware GPU against the CPU on large batches, and takes the quicker.
        backend: Backend = Backend::Auto, Backend::DOMAIN;
        /// The same seed gives the same run. One feature at a time, it only starts the search for the residuals' main direction.
        seed: u32 = 1, SEED;
    }
    implies fixed_ridge;
}

/// A ridge that is asked for is meant to be used.
fn fixed_ridge(settings: &mut HfmSettings, given: &[&str]) {
    if given.contains(&"ridge") && !given.contains(&"learnRidge") {
        settings.learn_ridge = false;
    }
}
