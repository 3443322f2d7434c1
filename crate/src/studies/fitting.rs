//! Models of different types behind one pointer, for studies that fit many.

use crate::data::Dataset;
use crate::model::Model;
use crate::settings::{Settings, Value};
use crate::{Error, Result};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// What a study needs of a fit. It reads the model only once the fit has ended.
pub(crate) trait Fitting {
    /// Takes a step, or as much of a long one as comes before its next pause. Returns whether the fit has ended.
    fn advance(&mut self) -> Result<bool>;
    fn restored(&self, data: &Dataset) -> Result<Vec<f32>>;
    /// The model's features and its shares.
    fn learned(&self) -> Result<(Vec<f32>, Vec<f32>)>;
}

/// A model is in one of these two places.
struct Fit<M> {
    between_steps: Option<M>,
    under_way: Option<Pin<Box<dyn Future<Output = Result<M>>>>>,
}

impl<M> Fit<M> {
    fn model(&self) -> Result<&M> {
        self.between_steps.as_ref().ok_or_else(|| Error::Data("The fit has not ended.".into()))
    }
}

/// Carries on with a model.
pub(crate) fn fitting<M: Model + 'static>(model: M) -> Box<dyn Fitting> {
    Box::new(Fit { between_steps: Some(model), under_way: None })
}

/// Fits a new model. Making it is the first step, since that too can take long.
pub(crate) fn starting<M: Model + 'static>(data: &Dataset, settings: M::Settings) -> Box<dyn Fitting> {
    let data = data.clone();
    let start = async move { M::started(&data, settings).await };
    Box::new(Fit::<M> { between_steps: None, under_way: Some(Box::pin(start)) })
}

impl<M: Model + 'static> Fitting for Fit<M> {
    fn advance(&mut self) -> Result<bool> {
        if let Some(model) = self.between_steps.take() {
            self.under_way = Some(Box::pin(async { Ok(model.stepped().await) }));
        }
        let context = &mut Context::from_waker(Waker::noop());
        match self.under_way.as_mut().map(|step| step.as_mut().poll(context)) {
            Some(Poll::Pending) => return Ok(false),
            Some(Poll::Ready(model)) => {
                self.under_way = None;
                self.between_steps = Some(model?);
            }
            None => {}
        }
        Ok(self.model()?.is_done())
    }

    fn restored(&self, data: &Dataset) -> Result<Vec<f32>> {
        self.model()?.restore(data)
    }

    fn learned(&self) -> Result<(Vec<f32>, Vec<f32>)> {
        self.model().map(|model| (model.features(), model.shares()))
    }
}

/// Starts a fit to some rows, with another seed if one is given.
pub(crate) type Refit = Box<dyn Fn(&Dataset, Option<u32>) -> Result<Box<dyn Fitting>>>;

/// Starts fits with the settings of this model.
pub(crate) fn refit_of<M: Model + 'static>(model: &M) -> Refit {
    let settings = model.settings().clone();
    Box::new(move |data, seed| {
        let mut settings = settings.clone();
        seed.map_or(Ok(()), |seed| settings.set("seed", &Value::Number(seed.into())))?;
        Ok(starting::<M>(data, settings))
    })
}
