//! Values as JavaScript gives and reads them, and an HFM whose answers are known.

use hidden_bits_web::dataset::Dataset;
use hidden_bits_web::error::Outcome;
use hidden_bits_web::full::dataset::simulate;
use hidden_bits_web::full::hfm::Hfm;
use js_sys::{Function, JSON, Reflect};
use std::f64::consts::LN_2;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

/// An object of options, from the JSON between its braces.
pub fn options(members: &str) -> JsValue {
    JSON::parse(&format!("{{{members}}}")).unwrap()
}

/// An object that a binding returned.
pub struct Report(pub JsValue);

pub fn report<T: Tsify>(outcome: Outcome<Ts<T>>) -> Report {
    Report(outcome.unwrap().js_value())
}

impl Report {
    pub fn get(&self, name: &str) -> JsValue {
        Reflect::get(&self.0, &name.into()).unwrap()
    }

    pub fn number(&self, name: &str) -> f64 {
        self.get(name).as_f64().expect(name)
    }

    pub fn text(&self, name: &str) -> String {
        self.get(name).as_string().expect(name)
    }

    pub fn is(&self, name: &str) -> bool {
        self.get(name).as_bool().expect(name)
    }

    pub fn json(&self) -> String {
        JSON::stringify(&self.0).unwrap().into()
    }
}

#[track_caller]
pub fn assert_close(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

pub fn mean_over_rows(data: &Dataset, of_row: impl FnMut(&[f32]) -> f64) -> f64 {
    data.values().unwrap().chunks(data.columns()).map(of_row).sum::<f64>() / data.rows() as f64
}

/// b + Σ s W for each column, where s is the bits of `state`.
pub fn fields(bias: &[f32], weights: &[f32], state: u32) -> Vec<f64> {
    let on = || weights.chunks(bias.len()).enumerate().filter(|(i, _)| state >> i & 1 == 1);
    (0..bias.len()).map(|j| f64::from(bias[j]) + on().map(|(_, w)| f64::from(w[j])).sum::<f64>()).collect()
}

/// The probability of a row whose cells are 1 with these chances.
pub fn probability(row: &[f32], chances: impl IntoIterator<Item = f64>) -> f64 {
    row.iter().zip(chances).map(|(&x, p)| if x == 1.0 { p } else { 1.0 - p }).product()
}

/// Rows of an HFM at g = ln 2, and its weights. Each feature lights columns of its own, and fewer than the last.
pub fn planted_hfm(features: usize, rows: f64) -> (Dataset, Vec<f32>) {
    let owners: Vec<usize> = (0..features).flat_map(|i| vec![i; 4 * (features + 1 - i)]).collect();
    let of_feature = |i| owners.iter().map(move |&owner| 4.0 * f32::from(owner == i));
    let weights: Vec<f32> = (0..features).flat_map(of_feature).collect();
    (simulate(&vec![-2.0; owners.len()], &weights, LN_2, rows, 1.0).unwrap().data, weights)
}

pub async fn step_hfm(model: &Hfm) -> Report {
    report(model.step(&never_wait(), Vec::new()).await)
}

/// The means of log p(x) and of log p(x, s) at the best s, by trying every state. At g = ln 2 each level of
/// detail is equally likely, and so is each state of a level.
pub fn enumerate_hfm(model: &Hfm, data: &Dataset) -> [(&'static str, f64); 2] {
    let (bias, weights) = (model.bias(), model.weights());
    let features = weights.len() / bias.len();
    let of_state = |state: u32| {
        let prior = 1.0 / ((features + 1) << (state | 1).ilog2()) as f64;
        (prior, fields(&bias, &weights, state).iter().map(|h| 1.0 / (1.0 + (-h).exp())).collect())
    };
    let states: Vec<(f64, Vec<f64>)> = (0..1 << features).map(of_state).collect();
    let mean_log = |combine: fn(f64, f64) -> f64| {
        mean_over_rows(data, |row| {
            let joints = states.iter().map(|(prior, cells)| prior * probability(row, cells.iter().copied()));
            joints.fold(0.0, combine).ln()
        })
    };
    [("marginal", mean_log(|sum, p| sum + p)), ("joint", mean_log(f64::max))]
}

/// A gate that lets work through every pause.
pub fn never_wait() -> Function {
    Function::new_no_args("")
}
