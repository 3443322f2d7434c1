use super::MAX_FEATURES;
use crate::settings::{SEED, choice, integer, number, settings};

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

choice! {
    /// Where the heavy likelihood batches run. Only `gpu::Engine` reads this.
    Backend {
        /// On a hardware GPU, when there is one and the batch is large.
        Auto = "auto",
        /// On the CPU, where a run is the same on every machine.
        Cpu = "cpu",
        /// On any working adapter, software ones included.
        Gpu = "gpu",
    }
}

pub(super) const G: crate::settings::Domain = number(0.0, 20.0);

settings! {
    /// The settings of a Hierarchical Feature Model.
    HfmSettings {
        /// How many features to grow, one at a time.
        features: u32 = 10, integer(1, MAX_FEATURES);
        /// What the prior charges for each further level of detail, in nats. At ln 2 ≈ 0.693 every level is equally likely.
        g: f64 = std::f64::consts::LN_2, G;
        /// Where a new feature starts: along the residuals' main direction, or on the worst-described rows as in the paper.
        growth: Growth = Growth::Residual, Growth::DOMAIN;
        /// How the weights are fitted: by Newton's method, or by the paper's slower gradient ascent.
        m_step: MStep = MStep::Newton, MStep::DOMAIN;
        /// The precision of the Gaussian prior that keeps weights and biases finite.
        ridge: f64 = 0.1, number(0.001, 1000.0);
        /// EM has converged when a round gains no more than this, in nats per row, or no row changes its state.
        tolerance: f64 = 0.0005, number(0.0, 1.0);
        /// Up to this many features, every state is tried. Beyond it, states are searched for and likelihoods are estimates.
        exact_limit: u32 = 16, integer(0, 20);
        /// How many states the search shortlists for each row.
        beam: u32 = 16, integer(1, 256);
        /// Where the heavy likelihood batches run. "auto" takes a hardware GPU for large batches only.
        backend: Backend = Backend::Auto, Backend::DOMAIN;
        /// Seeds generation and the search for the residuals' main direction. EM itself draws nothing.
        seed: u32 = 1, SEED;
    }
}
