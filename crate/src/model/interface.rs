//! The trait that every model implements.

use super::explain::{Explanation, Variable};
use super::guess::Guess;
use crate::Result;
use crate::data::{Dataset, Generated};
use crate::settings::Settings;
use std::ops::Range;

/// A model and its fit to one data set, as a resumable state machine.
///
/// ```
/// use hidden_bits::data::synthetic::{SyntheticSettings, generate};
/// use hidden_bits::{Dataset, Model, Result, hamming::Hamming, hfm::Hfm};
///
/// fn error_rate<M: Model>(data: &Dataset) -> Result<f64> {
///     let mut model = M::new(data, Default::default())?;
///     model.fit();
///     data.error_rate(&model.reconstruction(0..data.rows())?)
/// }
///
/// let digits = generate(&SyntheticSettings::default().rows(100))?.data;
/// assert!(error_rate::<Hamming>(&digits)? < 0.02 && error_rate::<Hfm>(&digits)? < 0.02);
/// # Ok::<(), hidden_bits::Error>(())
/// ```
pub trait Model: Sized {
    /// Its settings.
    type Settings: Settings + Clone;
    /// The report of one step.
    type Step;

    /// The settings that [`Self::update`] can change.
    const LIVE: &[&str];

    /// Whether a feature can be complemented, negating its weights, and leave p(x | s) as it was.
    const SIGN_IS_ARBITRARY: bool = false;

    /// Whether its likelihood knows that a question has one answer. Otherwise it takes each option for a bit.
    const KNOWS_QUESTIONS: bool = false;

    /// A model ready to fit.
    fn new(data: &Dataset, settings: Self::Settings) -> Result<Self>;

    /// The same, with pauses as in [`Self::stepped`] if it can take long.
    fn started(data: &Dataset, settings: Self::Settings) -> impl Future<Output = Result<Self>> {
        async { Self::new(data, settings) }
    }

    /// Carries out the next phase. It is harmless once the fit has ended.
    fn step(&mut self) -> Self::Step;

    /// The model after its next step. Every few milliseconds of work the future wakes itself and returns
    /// `Pending`, so that its caller can attend to other things. To be free to give up, step a clone.
    fn stepped(self) -> impl Future<Output = Self>;

    /// Whether one step can take long enough to need those pauses.
    fn has_long_steps(&self) -> bool;

    /// Steps to the end.
    fn fit(&mut self) -> Self::Step;

    /// Whether the fit has ended.
    fn is_done(&self) -> bool;

    /// A rough estimate of the share of the fit's work that has been done. It is 1 only at the end, and can fall.
    fn progress(&self) -> f64 {
        if self.is_done() { 1.0 } else { self.share_done().clamp(0.0, 0.999) }
    }

    /// What [`Self::progress`] rests on, while the fit has not ended.
    fn share_done(&self) -> f64;

    /// The report of the latest step.
    fn status(&self) -> Self::Step;

    /// Carries on under other settings, keeping what has been learned.
    fn update(&mut self, settings: Self::Settings) -> Result<()>;

    /// The training data.
    fn data(&self) -> &Dataset;

    /// The settings.
    fn settings(&self) -> &Self::Settings;

    /// The hidden bits of some training rows, rows × features.
    fn latents(&self, rows: Range<usize>) -> Result<Vec<f32>>;

    /// The posterior mean of the hidden bits of some training rows, rows × features.
    fn mean_latents(&self, rows: Range<usize>) -> Result<Vec<f32>>;

    /// What each hidden bit does to each column, features × columns.
    fn features(&self) -> Vec<f32>;

    /// The share of the rows that each feature has, if each row has exactly one. Otherwise there are none.
    fn shares(&self) -> Vec<f32> {
        Vec::new()
    }

    /// p(x = 1) for some training rows, rows × columns. For a missing cell it is the posterior
    /// predictive, which is never 0 or 1.
    fn reconstruction(&self, rows: Range<usize>) -> Result<Vec<f32>>;

    /// The posterior mean of the hidden bits of new rows, rows × features. Here and in every method
    /// that takes new rows, their columns are matched as by [`Dataset::matched_to`].
    fn infer_means(&self, data: &Dataset) -> Result<Vec<f32>>;

    /// [`Self::reconstruction`] for new rows, with the columns in their own order.
    fn restore(&self, data: &Dataset) -> Result<Vec<f32>>;

    /// Draws rows from the model. The fit is not disturbed.
    fn generate(&self, rows: usize, seed: u32) -> Result<Generated>;

    /// One variable's formula, with its present numbers.
    fn explain(&self, variable: Variable) -> Result<Explanation>;

    /// The terms of the guess for a missing cell of the training data.
    fn explain_guess(&self, row: usize, column: usize) -> Result<Guess>;

    /// The log-likelihood per row of each posterior sample. A model that draws no samples has none.
    fn trace(&self) -> Vec<f64> {
        Vec::new()
    }

    /// The model as bytes. The data set is not among them.
    fn save(&self) -> Vec<u8>;

    /// Loads what [`Self::save`] returned. `data` must be the data set that it was fitted to.
    fn load(file: &[u8], data: &Dataset) -> Result<Self>;
}

/// Each model has most of the trait's methods as its own, spread over the files of its folder. This forwards
/// the trait's methods to those. A `layered` model's readers also take a layer, so it forwards them by hand.
macro_rules! inherent_methods {
    () => {
        inherent_methods!(layered);
        inherent_methods! {
            latents(rows: std::ops::Range<usize>) -> $crate::Result<Vec<f32>>;
            mean_latents(rows: std::ops::Range<usize>) -> $crate::Result<Vec<f32>>;
            reconstruction(rows: std::ops::Range<usize>) -> $crate::Result<Vec<f32>>;
            explain(variable: $crate::model::explain::Variable) -> $crate::Result<$crate::model::explain::Explanation>;
        }
    };
    (layered) => {
        const LIVE: &[&str] = Self::LIVE;

        fn new(data: &$crate::Dataset, settings: Self::Settings) -> $crate::Result<Self> {
            Self::new(data, settings)
        }

        fn load(file: &[u8], data: &$crate::Dataset) -> $crate::Result<Self> {
            Self::load(file, data)
        }

        fn step(&mut self) -> Self::Step {
            self.step()
        }

        async fn stepped(self) -> Self {
            self.stepped().await
        }

        fn fit(&mut self) -> Self::Step {
            self.fit()
        }

        fn update(&mut self, settings: Self::Settings) -> $crate::Result<()> {
            self.update(settings)
        }

        inherent_methods! {
            has_long_steps() -> bool;
            is_done() -> bool;
            status() -> Self::Step;
            data() -> &$crate::Dataset;
            settings() -> &Self::Settings;
            infer_means(data: &$crate::Dataset) -> $crate::Result<Vec<f32>>;
            restore(data: &$crate::Dataset) -> $crate::Result<Vec<f32>>;
            generate(rows: usize, seed: u32) -> $crate::Result<$crate::data::Generated>;
            explain_guess(row: usize, column: usize) -> $crate::Result<$crate::model::guess::Guess>;
            save() -> Vec<u8>;
        }
    };
    ($($method:ident($($argument:ident: $type:ty),*) -> $result:ty;)+) => {$(
        fn $method(&self, $($argument: $type),*) -> $result {
            self.$method($($argument),*)
        }
    )+};
}

pub(crate) use inherent_methods;
