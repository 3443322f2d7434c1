//! The HFM's heavy likelihood batches on a GPU.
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

mod device;
mod engine;
mod exact;

pub use engine::{Engine, Reason, Status};
