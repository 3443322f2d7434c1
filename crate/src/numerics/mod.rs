//! Arithmetic that knows nothing of data sets or models.

pub mod assignment;
pub mod bits;
pub mod cholesky;
pub mod crc;
pub mod math;
pub mod pacing;
pub mod random;
pub mod simd;
pub mod state;
