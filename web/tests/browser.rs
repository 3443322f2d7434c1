//! The wasm build in a real browser, with WebGPU on.
#![cfg(target_arch = "wasm32")]

use hidden_bits::data::synthetic::{Pattern, SyntheticSettings, generate};
use hidden_bits::gpu::{Engine, Reason};
use hidden_bits::hfm::{Backend, Hfm, HfmSettings};
use hidden_bits_web::dataset::Dataset;
use hidden_bits_web::hamming::Hamming;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::*;

wasm_bindgen_test_configure!(run_in_dedicated_worker);

fn fitted(backend: Backend) -> Hfm {
    let data =
        generate(&SyntheticSettings { pattern: Pattern::FourFeatures, rows: 400, seed: 1 }).unwrap().data;
    let mut model =
        Hfm::new(&data, HfmSettings { features: 7, tolerance: 0.05, backend, ..Default::default() }).unwrap();
    model.fit();
    model
}

/// The mean marginal likelihood by scalar enumeration, at g = ln 2.
fn enumerated_marginal(model: &Hfm) -> f64 {
    let (bias, weights) = (model.parameters().bias(), model.parameters().weights());
    let joint = |row: &[f32], state: u32| {
        let cell = |(j, &x): (usize, &f32)| {
            let field =
                f64::from((0..7).fold(bias[j], |h, i| h + (state >> i & 1) as f32 * weights[i * 144 + j]));
            (f64::from(x) * field).exp() / (1.0 + field.exp())
        };
        row.iter().enumerate().map(cell).product::<f64>() / f64::from(8 << (state | 1).ilog2())
    };
    let marginal = |row: &[f32]| (0..128).map(|state| joint(row, state)).sum::<f64>().ln();
    model.data().values().chunks(144).map(marginal).sum::<f64>() / 400.0
}

#[wasm_bindgen_test]
async fn webgpu_simd_and_scalar_results_agree() {
    let (model, mut engine) = (fitted(Backend::Gpu), Engine::default());
    let on_gpu = engine.likelihood(&model, model.data()).await.unwrap();
    assert_eq!(engine.status().backend, Backend::Gpu, "{}", engine.status().message);
    let (on_cpu, scalar) = (model.likelihood(model.data()).unwrap(), enumerated_marginal(&model));
    assert!((on_cpu.marginal - scalar).abs() < 1e-4 && (on_gpu.marginal - scalar).abs() < 1e-3);
    assert!((on_gpu.joint - on_cpu.joint).abs() < 1e-3);
    assert_eq!(engine.infer(&model, model.data()).await, model.infer(model.data()));
}

#[wasm_bindgen_test]
async fn auto_keeps_a_small_batch_on_the_simd_path() {
    let (model, mut engine) = (fitted(Backend::Auto), Engine::default());
    engine.likelihood(&model, model.data()).await.unwrap();
    assert_eq!(engine.status().reason, Reason::SmallBatch);
    assert!(engine.status().message.contains("with SIMD"));
}

#[wasm_bindgen_test]
fn options_of_the_wrong_type_are_named() {
    let data = Dataset::from_array(vec![0.0, 1.0], 1.0, 2.0).unwrap();
    let error = Hamming::new(&data, &js_sys::JSON::parse(r#"{"codes":null}"#).unwrap()).err().unwrap();
    let message = JsValue::from(error).unchecked_into::<js_sys::Error>().message();
    assert_eq!(message, "codes must be a whole number from 1 to 64, but it is null.");
}
