//! A model that asks for the GPU, beside the same model on the CPU.

use crate::support::*;
use hidden_bits_web::dataset::{Dataset, synthetic};
use hidden_bits_web::full::{engine::Engine, hfm::Hfm};
use hidden_bits_web::hamming::Hamming;
use wasm_bindgen_test::*;

/// Firefox must fall back and say why. Any other browser must use WebGPU, so one that has lost it fails.
#[track_caller]
fn assert_gpu_or_fallback(status: Report) {
    let navigator = Report(Report(js_sys::global().into()).get("navigator"));
    let (backend, reason, message) = (status.text("backend"), status.text("reason"), status.text("message"));
    let found = (backend.as_str(), reason.as_str(), status.number("gpuBatches") > 0.0);
    if navigator.text("userAgent").contains("Firefox") {
        assert_eq!(found, ("cpu", "no-adapter", false), "{message}");
        assert_eq!(message, "Running on the CPU with SIMD, because WebGPU is not available here.");
    } else {
        assert_eq!(found, ("gpu", "chosen", true), "{message}");
    }
}

/// Two HFMs with the same weights, which are weaker than those planted. They are uneven, so that no states tie.
fn on_either_side(data: &Dataset, planted: &[f32]) -> [Hfm; 2] {
    let weights: Vec<f32> = (0..).zip(planted).map(|(at, w)| 0.7 * w + 0.3 * (at as f32).sin()).collect();
    ["gpu", "cpu"].map(|backend| {
        let features = weights.len() / data.columns();
        let settings = options(&format!(r#""features": {features}, "backend": "{backend}""#));
        Hfm::from_parameters(data, &vec![-2.0; data.columns()], &weights, &settings).unwrap()
    })
}

/// It starts near the answer. From afar, rounding can send a row that is all but tied either way.
#[wasm_bindgen_test]
async fn an_hfm_takes_the_same_steps() {
    let (data, planted) = planted_hfm(3, 200.0);
    let [on_gpu, on_cpu] = on_either_side(&data, &planted);
    let mut phases = Vec::new();
    while !report(on_cpu.status()).is("done") {
        let (found, wanted) = (step_hfm(&on_gpu).await, step_hfm(&on_cpu).await);
        for name in ["phase", "features", "changed", "done"] {
            assert_eq!(found.get(name), wanted.get(name), "{} against {}", found.json(), wanted.json());
        }
        assert_close(found.number("objective"), wanted.number("objective"), 1e-3);
        phases.push(found.text("phase"));
    }
    assert_eq!(phases[..3], ["m-step", "e-step", "m-step"]);
    assert_gpu_or_fallback(report(on_gpu.backend()));
    assert_eq!(on_gpu.latents(0.0, 200.0).unwrap(), on_cpu.latents(0.0, 200.0).unwrap());
    for (found, wanted) in on_gpu.weights().into_iter().zip(on_cpu.weights()) {
        assert_close(found.into(), wanted.into(), 0.01);
    }
}

#[wasm_bindgen_test]
async fn an_hfms_likelihoods_and_states_agree_with_each_other_and_with_enumeration() {
    let (data, planted) = planted_hfm(7, 100.0);
    let [on_gpu, on_cpu] = on_either_side(&data, &planted);
    let wanted = enumerate_hfm(&on_cpu, &data);
    for (model, tolerance) in [(&on_gpu, 1e-3), (&on_cpu, 1e-4)] {
        let likelihood = report(model.likelihood(&data, &never_wait(), Vec::new()).await);
        for (name, wanted) in wanted {
            assert_close(likelihood.number(name), wanted, tolerance);
        }
    }
    assert_gpu_or_fallback(report(on_gpu.backend()));
    assert_eq!(on_gpu.infer(&data).await.unwrap(), on_cpu.infer(&data).await.unwrap());
    assert_gpu_or_fallback(report(on_gpu.backend()));
}

#[wasm_bindgen_test]
async fn a_hamming_machine_runs_exactly_the_same() {
    let digits = synthetic(&options(r#""rows": 40"#)).unwrap().data;
    let (data, engine) = (digits.flipped(0.1, 1.0).unwrap().hidden(0.1, 1.0).unwrap(), Engine::new());
    for kind in ["minimal", "signed", "sparse"] {
        let short = r#""search": false, "burnIn": 1, "samples": 2, "backend": "gpu""#;
        let settings = options(&format!(r#""kind": "{kind}", {short}"#));
        // A machine that steps without an engine counts on the CPU, whatever its setting.
        let [mut on_gpu, mut on_cpu] = [(); 2].map(|()| Hamming::new(&data, &settings).unwrap());
        while !report(on_cpu.status()).is("done") {
            if let Some(task) = on_gpu.step_quietly() {
                on_gpu.take_tally(engine.tally(task).await);
                assert_gpu_or_fallback(report(engine.backend()));
            }
            assert_eq!(report(on_gpu.status()).json(), report(on_cpu.step()).json());
        }
        assert_eq!(on_gpu.save(), on_cpu.save());
        assert_gpu_or_fallback(report(engine.backend()));
    }
}

#[wasm_bindgen_test]
async fn auto_keeps_a_small_batch_on_the_simd_path() {
    let (data, _) = planted_hfm(3, 100.0);
    let model = Hfm::new(&data, &options(r#""features": 3, "backend": "auto""#)).unwrap();
    while step_hfm(&model).await.text("phase") != "e-step" {}
    model.likelihood(&data, &never_wait(), Vec::new()).await.unwrap();
    let status = report(model.backend());
    assert_eq!(status.text("reason"), "small-batch");
    assert!(status.text("message").contains("with SIMD"));
}
