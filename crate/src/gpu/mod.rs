//! The heavy batches of the HFM and the Hamming Machine on a GPU.
//!
//! State lives on the CPU and the GPU only evaluates batches, so a lost device loses nothing.
//!
//! ```
//! use hidden_bits::data::synthetic::{SyntheticSettings, generate};
//! use hidden_bits::gpu::Engine;
//! use hidden_bits::hfm::{Hfm, HfmSettings};
//!
//! let data = generate(&SyntheticSettings::default())?.data;
//! let mut model = Hfm::new(&data, HfmSettings { features: 3, ..Default::default() })?;
//! let mut engine = Engine::default();
//! pollster::block_on(async { while !engine.step(&mut model).await.done {} });
//! println!("{}", engine.status().message);
//! # Ok::<(), hidden_bits::Error>(())
//! ```

mod benchmark;
mod checked;
mod device;
mod engine;
mod plan;
mod program;
mod resident;
mod specimen;
mod timings;
mod work;

pub use benchmark::{Benchmark, Measurement};
pub use engine::{Engine, Reason, Status};
pub use work::Workload;
