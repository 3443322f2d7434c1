//! These need an adapter. A software one will do.

use crate::hfm_oracle::{Oracle, random_model};
use crate::support::*;
use hidden_bits::gpu::{Engine, Reason};
use hidden_bits::hfm::{Backend, HfmSettings};
use pollster::block_on;

#[test]
fn gpu_simd_and_scalar_results_agree() {
    let mut engine = Engine::default();
    for (seed, (features, columns)) in (1..).zip([(1, 1), (3, 33), (6, 144), (14, 5)]) {
        for fractional in [false, true] {
            let data = random_data(67, columns, fractional, 0.0, seed);
            let settings = HfmSettings { features, g: 0.2, backend: Backend::Gpu, ..Default::default() };
            let model = random_model(&data, settings, seed.into());
            let (oracle, on_gpu) = (Oracle::of(&model), block_on(engine.likelihood(&model, &data)).unwrap());
            assert_eq!(engine.status().backend, Backend::Gpu, "{}", engine.status().message);
            for other in [oracle.likelihood(&data), model.likelihood(&data).unwrap()] {
                assert_close(on_gpu.joint, other.joint, 1e-3);
                assert_close(on_gpu.marginal, other.marginal, 1e-3);
            }
            assert_close(
                oracle.objective(&data, &block_on(engine.infer(&model, &data)).unwrap(), 0.0),
                on_gpu.joint,
                1e-3,
            );
        }
    }
}

#[test]
fn batches_that_stay_on_the_cpu_say_why() {
    for (backend, missing, exact_limit, reason) in [
        (Backend::Cpu, 0.0, 16, Reason::Chosen),
        (Backend::Auto, 0.0, 16, Reason::SmallBatch),
        (Backend::Gpu, 0.3, 16, Reason::NoShader),
        (Backend::Gpu, 0.0, 2, Reason::NoShader),
    ] {
        let data = random_data(20, 10, false, missing, 1);
        let model =
            random_model(&data, HfmSettings { features: 4, backend, exact_limit, ..Default::default() }, 1);
        let mut engine = Engine::default();
        assert_eq!(block_on(engine.likelihood(&model, &data)), model.likelihood(&data));
        assert_eq!((engine.status().backend, engine.status().reason), (Backend::Cpu, reason));
    }
}
