/// The result of anything that takes input from a user.
pub type Result<T> = std::result::Result<T, Error>;

/// Bad input. Each message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting lies outside its range.
    #[error("{name} must be {expected}, but it is {got}.")]
    Setting {
        /// The setting's name.
        name: String,
        /// Its range, in words.
        expected: String,
        /// The refused value.
        got: String,
    },
    /// No setting has this name.
    #[error("There is no setting called \"{name}\". Use one of: {known}.")]
    UnknownSetting {
        /// The refused name.
        name: String,
        /// The names that exist.
        known: String,
    },
    /// A setting cannot change during a fit.
    #[error("{name} cannot change during a fit. Make a new model, or change only: {live}.")]
    FixedSetting {
        /// The setting's name.
        name: String,
        /// The names of those that can change.
        live: String,
    },
    /// The data is malformed, or does not suit the model.
    #[error("{0}")]
    Data(String),
    /// A saved model cannot be loaded.
    #[error("{0}")]
    File(String),
}

/// An [`Error::Data`] with this message.
pub(crate) fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Data(message.into()))
}
