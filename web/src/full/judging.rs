//! The studies that judge a model: its score, the stability of its features, and the comparison of many.
//! A model is handed over as a `ModelCopy`, so that the model itself can carry on or be freed.

use crate::convert::{read_named, read_settings, typed};
use crate::dataset::Dataset;
use crate::error::{Failure, Outcome};
use hidden_bits::studies::{self, AssessmentStep, ComparisonStep, Estimate, Family, StabilityStep, TrialId};
use hidden_bits::{AnyModel, ModelName};
use js_sys::Float32Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// A copy of a model of any kind.
#[wasm_bindgen]
pub struct ModelCopy(pub(crate) AnyModel);

#[wasm_bindgen]
impl ModelCopy {
    #[wasm_bindgen(js_name = restatedQuestions, unchecked_return_type = "(string | null)[]")]
    pub fn restated_questions(self) -> Outcome<JsValue> {
        crate::convert::to_js(&self.0.restated_questions()?)
    }
}

#[wasm_bindgen(js_name = pairedDifference)]
pub fn paired_difference(first: &[f64], second: &[f64]) -> Outcome<Ts<Estimate>> {
    typed(&studies::paired_difference(first, second)?)
}

#[wasm_bindgen]
pub struct Assessment(studies::Assessment);

#[wasm_bindgen]
impl Assessment {
    #[wasm_bindgen(js_name = crossValidated)]
    pub fn cross_validated(model: ModelCopy, options: &JsValue) -> Outcome<Assessment> {
        Ok(Self(model.0.assess(None, &read_settings(options)?)?))
    }

    #[wasm_bindgen(js_name = heldOut)]
    pub fn held_out(model: ModelCopy, rows: &Dataset, options: &JsValue) -> Outcome<Assessment> {
        Ok(Self(model.0.assess(Some(&rows.0), &read_settings(options)?)?))
    }

    pub fn step(&mut self) -> Outcome<bool> {
        Ok(self.0.step()?)
    }

    pub fn status(&self) -> Outcome<Ts<AssessmentStep>> {
        typed(&self.0.status())
    }

    pub fn scores(&self) -> Vec<f64> {
        self.0.scores().to_vec()
    }
}

#[wasm_bindgen]
pub struct Stability(studies::Stability);

#[wasm_bindgen]
impl Stability {
    #[wasm_bindgen(constructor)]
    pub fn new(model: ModelCopy, options: &JsValue) -> Outcome<Stability> {
        Ok(Self(model.0.stability(read_settings(options)?)?))
    }

    pub fn step(&mut self) -> Outcome<bool> {
        Ok(self.0.step()?)
    }

    pub fn status(&self) -> Outcome<Ts<StabilityStep>> {
        typed(&self.0.status())
    }

    /// The features and the lower and upper ends of their intervals, and then the same for the shares.
    pub fn intervals(&self) -> Vec<Float32Array> {
        let parts = [self.0.features(), self.0.shares()].map(|part| [part.values, part.low, part.high]);
        parts.as_flattened().iter().map(|values| Float32Array::from(&values[..])).collect()
    }
}

#[wasm_bindgen]
pub struct Trial(studies::Trial);

#[wasm_bindgen]
impl Trial {
    pub fn step(&mut self) -> Outcome<bool> {
        Ok(self.0.step()?)
    }

    pub fn scores(&self) -> Vec<f64> {
        self.0.scores().to_vec()
    }
}

#[wasm_bindgen]
pub struct Comparison(studies::Comparison);

fn read_trial(trial: JsValue) -> Outcome<TrialId> {
    serde_wasm_bindgen::from_value(trial)
        .map_err(|cause| Failure::argument(format!("That is no trial ({cause}). Give one from pending().")))
}

/// A family is given as a model's name and its options, or by the name "means" alone.
fn read_family(data: &Dataset, name: &JsValue, options: &JsValue) -> Outcome<Family> {
    if name.as_string().as_deref() == Some("means") {
        return Ok(Family::means());
    }
    let model: ModelName = serde_wasm_bindgen::from_value(name.clone())
        .map_err(|cause| Failure::argument(format!("That is no model ({cause}), nor \"means\".")))?;
    let refuse =
        |name: &str, got| Failure::argument(format!("{name} is {got}. Give it a value or leave it out."));
    Ok(Family::new(model, read_named(options, refuse)?, &data.0)?)
}

#[wasm_bindgen]
impl Comparison {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Dataset, options: &JsValue) -> Outcome<Comparison> {
        Ok(Self(studies::Comparison::new(&data.0, &read_settings(options)?)?))
    }

    #[wasm_bindgen(js_name = ofFamilies)]
    pub fn of_families(
        data: &Dataset,
        models: Vec<JsValue>,
        settings: Vec<JsValue>,
        options: &JsValue,
    ) -> Outcome<Comparison> {
        let families =
            models.iter().zip(&settings).map(|(model, settings)| read_family(data, model, settings));
        Ok(Self(studies::Comparison::of_families(
            &data.0,
            families.collect::<Outcome<_>>()?,
            &read_settings(options)?,
        )?))
    }

    pub fn data(&self) -> Dataset {
        Dataset(self.0.data().clone())
    }

    pub fn step(&mut self) -> Outcome<bool> {
        Ok(self.0.step()?)
    }

    pub fn status(&self) -> Outcome<Ts<ComparisonStep>> {
        typed(&self.0.status())
    }

    pub fn sample(&self) -> Dataset {
        Dataset(self.0.sample().clone())
    }

    pub fn pending(&self) -> Outcome<JsValue> {
        crate::convert::to_js(&self.0.pending())
    }

    #[wasm_bindgen(js_name = startTrial)]
    pub fn start_trial(&self, trial: Ts<TrialId>) -> Outcome<Trial> {
        Ok(Trial(self.0.start_trial(read_trial(trial.js_value())?)?))
    }

    pub fn record(&mut self, trial: Ts<TrialId>, scores: &[f64]) -> Outcome<()> {
        Ok(self.0.record(read_trial(trial.js_value())?, scores)?)
    }

    pub fn best(&self) -> Outcome<JsValue> {
        super::wrapped(self.0.best()?)
    }
}
