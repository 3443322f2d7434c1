//! These need an adapter. A software one will do.

use crate::hfm_oracle::{Oracle, random_model};
use crate::support::*;
use hidden_bits::gpu::{Engine, Reason};
use hidden_bits::hamming::{Hamming, HammingSettings, Kind};
use hidden_bits::hfm::{Hfm, HfmSettings, Method, NO_HELPERS};
use hidden_bits::model::Backend;
use pollster::block_on;

#[test]
fn gpu_simd_and_scalar_results_agree() {
    let mut engine = Engine::default();
    for (seed, (features, columns)) in (1..).zip([(1, 1), (3, 33), (6, 144), (14, 5)]) {
        for fractional in [false, true] {
            let data = random_data(67, columns, fractional, 0.15 * f64::from(seed % 2), seed);
            let settings = HfmSettings::default().features(features).g(0.2).backend(Backend::Gpu);
            let model = random_model(&data, settings, seed.into());
            let (oracle, on_gpu) =
                (Oracle::of(&model), block_on(engine.likelihood(&model, &data, NO_HELPERS)).unwrap());
            assert_eq!(engine.status().backend, Backend::Gpu, "{}", engine.status().message);
            let (scalar, on_cpu) = (oracle.likelihood(&data), model.likelihood(&data).unwrap());
            for (joint, marginal) in [(scalar.joint, scalar.marginal), (on_cpu.joint, on_cpu.marginal)] {
                assert_close(on_gpu.joint, joint, 1e-3);
                assert_close(on_gpu.marginal, marginal, 1e-3);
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
    for (backend, columns, beam, reason) in [
        (Backend::Cpu, 10, 16, Reason::Chosen),
        (Backend::Auto, 10, 16, Reason::SmallBatch),
        (Backend::Gpu, 3000, 16, Reason::NoShader),
        (Backend::Gpu, 10, 100, Reason::NoShader),
    ] {
        let data = random_data(20, columns, false, 0.0, 1);
        let model = random_model(
            &data,
            HfmSettings::default().features(4).backend(backend).beam(beam).exact_limit(2),
            1,
        );
        let mut engine = Engine::default();
        assert_eq!(block_on(engine.likelihood(&model, &data, NO_HELPERS)), model.likelihood(&data));
        assert_eq!((engine.status().backend, engine.status().reason), (Backend::Cpu, reason));
    }
}

#[test]
fn whole_fits_on_the_gpu_end_where_they_do_on_the_cpu() {
    let data = mnist("train", 150).hidden(0.05, 1).unwrap();
    for method in [Method::Hard, Method::AllAtOnce] {
        let quick = HfmSettings::default().features(4).exact_limit(2).rounds(4).block(64).learning_rate(0.2);
        let mut model = Hfm::new(&data, quick.clone().method(method).backend(Backend::Gpu)).unwrap();
        let (on_cpu, mut engine) = (model.clone().fit(), Engine::default());
        while !block_on(engine.step(&mut model, NO_HELPERS)).done {}
        assert_eq!((engine.status().backend, engine.status().gpu_batches >= 8), (Backend::Gpu, true));
        assert_close(model.status().objective, on_cpu.objective, 0.2);
        assert_close(model.status().joint, Oracle::of(&model).objective(&data, model.states(), 0.0), 1e-3);
    }
}

#[test]
fn a_hamming_machine_runs_the_same_on_either_side() {
    let (data, mut engine) = (random_data(70, 45, false, 0.1, 1), Engine::default());
    for &kind in Kind::ALL {
        let settings = HammingSettings::default()
            .kind(kind)
            .codes(40)
            .search(false)
            .burn_in(1)
            .samples(2)
            .backend(Backend::Gpu);
        let [mut on_cpu, mut on_gpu] = [(); 2].map(|()| Hamming::new(&data, settings.clone()).unwrap());
        while !on_cpu.status().done {
            assert_eq!(block_on(engine.step_hamming(&mut on_gpu)), on_cpu.step());
        }
        assert_eq!((on_gpu.save(), engine.status().backend), (on_cpu.save(), Backend::Gpu));
    }
}
