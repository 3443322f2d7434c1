//! The choice between the CPU and the GPU.

use crate::settings::choice;

choice! {
    /// Where the heavy likelihood batches run. Only `gpu::Engine` reads this.
    Backend {
        /// On a hardware GPU, when the batch is large and the GPU is timed as quicker.
        Auto = "auto",
        /// On the CPU, where a run is the same on every machine.
        Cpu = "cpu",
        /// On any working adapter, software ones included.
        Gpu = "gpu",
    }
}
