//! Models of different types behind one pointer, for studies that fit many.

use crate::data::Dataset;
use crate::model::Model;
use crate::{Error, Result};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// What a study needs of a fit. It reads the model only once the fit has ended.
pub(crate) trait Fitting {
    /// Takes a step, or as much of a long one as comes before its next pause. Returns whether the fit has ended.
    fn advance(&mut self) -> bool;
    fn restored(&self, data: &Dataset) -> Result<Vec<f32>>;
    fn learned_features(&self) -> Vec<f32>;
}

/// A model is in one of these two places.
struct Fit<M> {
    between_steps: Option<M>,
    in_a_step: Option<Pin<Box<dyn Future<Output = M>>>>,
}

pub(crate) fn fitting<M: Model + 'static>(model: M) -> Box<dyn Fitting> {
    Box::new(Fit { between_steps: Some(model), in_a_step: None })
}

impl<M: Model + 'static> Fitting for Fit<M> {
    fn advance(&mut self) -> bool {
        if let Some(model) = self.between_steps.take() {
            self.in_a_step = Some(Box::pin(model.stepped()));
        }
        let context = &mut Context::from_waker(Waker::noop());
        if let Some(Poll::Ready(model)) = self.in_a_step.as_mut().map(|step| step.as_mut().poll(context)) {
            (self.between_steps, self.in_a_step) = (Some(model), None);
        }
        self.between_steps.as_ref().is_some_and(M::is_done)
    }

    fn restored(&self, data: &Dataset) -> Result<Vec<f32>> {
        self.between_steps.as_ref().ok_or_else(|| Error::Data("The fit has not ended.".into()))?.restore(data)
    }

    fn learned_features(&self) -> Vec<f32> {
        self.between_steps.as_ref().map(M::features).unwrap_or_default()
    }
}

/// Starts a fit to some rows.
pub(crate) type Refit = Box<dyn Fn(&Dataset) -> Result<Box<dyn Fitting>>>;

/// Starts fits with the settings of this model.
pub(crate) fn refit_of<M: Model + 'static>(model: &M) -> Refit {
    let settings = model.settings().clone();
    Box::new(move |data| Ok(fitting(M::new(data, settings.clone())?)))
}
