//! The methods that every model's binding has, written once against the crate's `Model` trait.

/// Binds the trait's methods for a struct that has its model in a `RefCell` called `model`. Pass
/// `layered` to leave out the methods that also take a layer, and bind those by hand.
macro_rules! bind_model {
    ($binding:ident, $step:ty) => {
        bind_model!(layered $binding, $step);

        const _: () = {
            use $crate::convert::{count, rows, typed};
            use $crate::error::Outcome;
            use $crate::memory::read_rows;
            use hidden_bits::model::explain::Explanation;
            use hidden_bits::model::Guess;
            use tsify::Ts;

            #[wasm_bindgen]
            impl $binding {
                pub fn latents(&self, start: f64, end: f64) -> Outcome<Vec<f32>> {
                    let model = self.model.borrow();
                    read_rows(rows(start, end)?, model.data().rows(), |rows| model.latents(rows))
                }

                #[wasm_bindgen(js_name = meanLatents)]
                pub fn mean_latents(&self, start: f64, end: f64) -> Outcome<Vec<f32>> {
                    let model = self.model.borrow();
                    read_rows(rows(start, end)?, model.data().rows(), |rows| model.mean_latents(rows))
                }

                #[wasm_bindgen(js_name = explainGuess)]
                pub fn explain_guess(&self, row: f64, column: f64) -> Outcome<Ts<Guess>> {
                    typed(&self.model.borrow().explain_guess(count("row", row)?, count("column", column)?)?)
                }

                pub fn reconstruction(&self, start: f64, end: f64) -> Outcome<Vec<f32>> {
                    let model = self.model.borrow();
                    read_rows(rows(start, end)?, model.data().rows(), |rows| model.reconstruction(rows))
                }

                pub fn explain(&self, variable: JsValue) -> Outcome<Ts<Explanation>> {
                    typed(&self.model.borrow().explain($crate::convert::read_variable(variable)?)?)
                }
            }
        };
    };
    (layered $binding:ident, $step:ty) => {
        const _: () = {
            use $crate::convert::{change_settings, settings_to_js, typed};
            use $crate::dataset::Dataset;
            use $crate::error::Outcome;
            use $crate::memory::reserve_values;
            use tsify::Ts;

            #[wasm_bindgen]
            impl $binding {
                pub fn status(&self) -> Outcome<Ts<$step>> {
                    typed(&self.model.borrow().status())
                }

                pub fn progress(&self) -> f64 {
                    hidden_bits::Model::progress(&*self.model.borrow())
                }

                #[wasm_bindgen(js_name = hasLongSteps)]
                pub fn has_long_steps(&self) -> bool {
                    self.model.borrow().has_long_steps()
                }

                pub fn settings(&self) -> Outcome<JsValue> {
                    settings_to_js(self.model.borrow().settings())
                }

                pub fn update(&self, options: &JsValue) -> Outcome<()> {
                    let settings = change_settings(self.model.borrow().settings().clone(), options)?;
                    Ok(self.model.borrow_mut().update(settings)?)
                }

                pub fn data(&self) -> Dataset {
                    Dataset(self.model.borrow().data().clone())
                }

                pub fn features(&self) -> Vec<f32> {
                    hidden_bits::Model::features(&*self.model.borrow())
                }

                pub fn restore(&self, data: &Dataset) -> Outcome<Vec<f32>> {
                    reserve_values(data.rows(), data.columns().max(self.model.borrow().data().columns()))?;
                    Ok(self.model.borrow().restore(&data.0)?)
                }

                pub fn save(&self) -> Vec<u8> {
                    self.model.borrow().save()
                }
            }

            #[cfg(feature = "full")]
            #[wasm_bindgen]
            impl $binding {
                #[wasm_bindgen(js_name = inferMeans)]
                pub fn infer_means(&self, data: &Dataset) -> Outcome<Vec<f32>> {
                    $crate::memory::reserve_latents(&*self.model.borrow(), data.rows())?;
                    Ok(self.model.borrow().infer_means(&data.0)?)
                }

                pub fn generate(&self, rows: f64, seed: f64) -> Outcome<$crate::dataset::Generated> {
                    let (model, rows) = (self.model.borrow(), $crate::convert::count("rows", rows)?);
                    $crate::dataset::reserve_table(rows, model.data().columns())?;
                    $crate::memory::reserve_latents(&*model, rows.min(hidden_bits::data::MAX_ROWS))?;
                    Ok(model.generate(rows, $crate::convert::whole("seed", seed)?)?.into())
                }

                pub fn copy(&self) -> $crate::full::judging::ModelCopy {
                    $crate::full::judging::ModelCopy(self.model.borrow().clone().into())
                }
            }
        };
    };
}

pub(crate) use bind_model;
