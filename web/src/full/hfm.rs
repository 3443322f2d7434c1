use super::gate::{Helper, on_a_copy, through};
use crate::convert::{labels, read_settings, typed};
use crate::dataset::{Dataset, reserve_table};
use crate::error::Outcome;
use crate::memory::reserve_latents;
use crate::model::bind_model;
use hidden_bits::gpu::{Engine, Reason, Status};
use hidden_bits::hfm::{self, Likelihood, Occupancy, Step, Tightness};
use hidden_bits::model::Parameters;
use js_sys::Function;
use std::cell::RefCell;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Hfm {
    model: RefCell<hfm::Hfm>,
    engine: RefCell<Engine>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Translation {
    pub probabilities: Vec<f32>,
    pub exact: bool,
}

impl From<hfm::Hfm> for Hfm {
    fn from(model: hfm::Hfm) -> Self {
        Self { model: model.into(), engine: RefCell::default() }
    }
}

bind_model!(Hfm, Step);

impl Hfm {
    /// Takes the engine out of its cell, so that no borrow is held across an `await`.
    async fn with_engine<T>(&self, job: impl AsyncFnOnce(&mut Engine) -> T) -> T {
        let mut engine = self.engine.take();
        let before = engine.status().reason;
        let result = job(&mut engine).await;
        let status = engine.status();
        if status.reason != before && matches!(status.reason, Reason::DeviceLost | Reason::SelfCheckFailed) {
            web_sys::console::warn_1(&status.message.into());
        }
        self.engine.replace(engine);
        result
    }
}

fn crew(helpers: Vec<Function>) -> Vec<Helper> {
    helpers.into_iter().map(Helper).collect()
}

#[wasm_bindgen]
impl Hfm {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Dataset, options: &JsValue) -> Outcome<Hfm> {
        Ok(hfm::Hfm::new(&data.0, read_settings(options)?)?.into())
    }

    #[wasm_bindgen(js_name = fromParameters)]
    pub fn from_parameters(data: &Dataset, bias: &[f32], weights: &[f32], options: &JsValue) -> Outcome<Hfm> {
        Ok(hfm::Hfm::from_parameters(&data.0, Parameters::new(bias, weights)?, read_settings(options)?)?
            .into())
    }

    pub async fn start(
        data: Dataset,
        bias: Option<Vec<f32>>,
        weights: Option<Vec<f32>>,
        options: &JsValue,
        gate: &Function,
    ) -> Outcome<Hfm> {
        let given = bias.zip(weights).map(|(bias, weights)| Parameters::new(&bias, &weights)).transpose()?;
        Ok(through(gate, hfm::Hfm::start(&data.0, given, read_settings(options)?)).await??.into())
    }

    pub async fn step(&self, gate: &Function, helpers: Vec<Function>) -> Outcome<Ts<Step>> {
        // A copy of every row's state would take longer than a step on a few of the rows.
        if self.model.borrow().settings().method == hfm::Method::MonteCarlo && !self.has_long_steps() {
            self.model.borrow_mut().step();
            return self.status();
        }
        let job = async |engine: &mut Engine| {
            let step = async |mut model| {
                engine.step(&mut model, &crew(helpers)).await;
                model
            };
            on_a_copy(&self.model, gate, step).await
        };
        self.with_engine(job).await?;
        self.status()
    }

    pub async fn infer(&self, data: &Dataset) -> Outcome<Vec<f32>> {
        reserve_latents(&*self.model.borrow(), data.rows())?;
        let model = self.model.borrow().clone();
        self.with_engine(async |engine| Ok(model.to_values(&engine.infer(&model, &data.0).await?))).await
    }

    pub async fn likelihood(
        &self,
        data: &Dataset,
        gate: &Function,
        helpers: Vec<Function>,
    ) -> Outcome<Ts<Likelihood>> {
        let (model, crew) = (self.model.borrow().clone(), crew(helpers));
        let job = async |engine: &mut Engine| through(gate, engine.likelihood(&model, &data.0, &crew)).await;
        typed(&self.with_engine(job).await??)
    }

    pub fn tightness(&self, data: &Dataset) -> Outcome<Option<Ts<Tightness>>> {
        self.model.borrow().tightness(&data.0)?.as_ref().map(typed).transpose()
    }

    pub fn backend(&self) -> Outcome<Ts<Status>> {
        typed(&self.engine.borrow().status())
    }

    pub fn weights(&self) -> Vec<f32> {
        self.model.borrow().parameters().weights()
    }

    pub fn bias(&self) -> Vec<f32> {
        self.model.borrow().parameters().bias().to_vec()
    }

    pub fn rates(&self) -> Vec<f64> {
        self.model.borrow().rates()
    }

    pub fn ridges(&self) -> Vec<f64> {
        self.model.borrow().ridges()
    }

    pub fn occupancy(&self) -> Outcome<Ts<Occupancy>> {
        typed(&self.model.borrow().occupancy())
    }

    pub fn translate(&self, data: &Dataset, other: &Hfm) -> Outcome<Translation> {
        reserve_table(data.rows(), other.model.borrow().data().columns())?;
        let hfm::Translation { probabilities, exact, .. } =
            self.model.borrow().translate(&data.0, &other.model.borrow())?;
        Ok(Translation { probabilities, exact })
    }

    #[wasm_bindgen(js_name = translateLabels)]
    pub fn translate_labels(&self, of_rows: &[f64], other: &Hfm) -> Outcome<Vec<f32>> {
        Ok(self.model.borrow().translate_labels(&labels(of_rows)?, &other.model.borrow())?)
    }
}
