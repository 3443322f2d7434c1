//! Models of different types behind one pointer, for studies that fit many.

use crate::Result;
use crate::data::Dataset;
use crate::model::Model;

/// What a study needs of a fit. Every [`Model`] has it.
pub(crate) trait Fitting {
    /// Takes a step, and returns whether the fit has ended.
    fn advance(&mut self) -> bool;
    fn restored(&self, data: &Dataset) -> Result<Vec<f32>>;
    fn learned_features(&self) -> Vec<f32>;
}

impl<M: Model> Fitting for M {
    fn advance(&mut self) -> bool {
        self.step();
        self.is_done()
    }

    fn restored(&self, data: &Dataset) -> Result<Vec<f32>> {
        self.restore(data)
    }

    fn learned_features(&self) -> Vec<f32> {
        self.features()
    }
}

/// Starts a fit to some rows.
pub(crate) type Refit = Box<dyn Fn(&Dataset) -> Result<Box<dyn Fitting>>>;

/// Starts fits with the settings of this model.
pub(crate) fn refit_of<M: Model + 'static>(model: &M) -> Refit {
    let settings = model.settings().clone();
    Box::new(move |data| Ok(Box::new(M::new(data, settings.clone())?)))
}
