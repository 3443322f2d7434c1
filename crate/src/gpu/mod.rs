//! The heavy batches of the HFM and the Hamming Machine on a GPU.
//!
//! State lives on the CPU and the GPU only evaluates batches, so a lost device loses nothing.
//!
//! | File | Holds |
//! | --- | --- |
//! | `steps.rs` | The HFM's E- and M-steps, as tasks for the engine |
//! | `engine.rs`, `timings.rs` | The choice between the GPU and the CPU, batch by batch |
//! | `checked.rs`, `test_batch.rs` | The check of a device against the CPU |
//! | `plan.rs`, `job.rs`, `*.wgsl` | The shaders, and the order in which they are dispatched |
//! | `program.rs`, `resident.rs`, `device.rs` | Buffers, pipelines and reading back |
//!
//! ```
//! use hidden_bits::data::synthetic::{SyntheticSettings, generate};
//! use hidden_bits::gpu::Engine;
//! use hidden_bits::hfm::{Hfm, HfmSettings, NO_HELPERS};
//!
//! let data = generate(&SyntheticSettings::default())?.data;
//! let mut model = Hfm::new(&data, HfmSettings::default().features(3))?;
//! let mut engine = Engine::default();
//! pollster::block_on(async { while !engine.step(&mut model, NO_HELPERS).await.done {} });
//! println!("{}", engine.status().message);
//! # Ok::<(), hidden_bits::Error>(())
//! ```

mod benchmark;
mod checked;
mod device;
mod engine;
mod job;
mod plan;
mod program;
mod resident;
mod status;
mod steps;
mod task;
mod test_batch;
mod timings;
mod work;

pub use benchmark::{Benchmark, Measurement};
pub use engine::Engine;
pub use status::{Reason, Status};
pub use work::Workload;
