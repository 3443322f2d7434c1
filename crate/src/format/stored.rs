//! Converting between what a model holds and the types of the saved format.

use super::v1;
use crate::numerics::random::Random;
use crate::settings::Value;
use crate::{Error, Result};

/// A part of a model, with the type that stands for it in a file.
pub(crate) trait Stored: Sized {
    type V1;

    fn to_v1(&self) -> Self::V1;

    fn from_v1(saved: Self::V1) -> Result<Self>;
}

pub(crate) fn damaged() -> Error {
    Error::File("The saved model is damaged or cut short. Use another copy, or save it again.".into())
}

/// Refuses a saved state whose parts do not fit together.
pub(crate) fn require(valid: bool) -> Result<()> {
    if valid { Ok(()) } else { Err(damaged()) }
}

/// Implements [`Stored`] for a struct or a plain enum, from pairs that read `own name: saved name`.
/// The fields after a semicolon are caches, which are not saved and start empty.
macro_rules! stored {
    (struct $own:ty as $saved:path { $($field:ident: $name:ident),+ $(,)? $(; $($cache:ident),+)? }) => {
        impl $crate::format::stored::Stored for $own {
            type V1 = $saved;

            fn to_v1(&self) -> Self::V1 {
                Self::V1 { $($name: self.$field.to_v1()),+ }
            }

            fn from_v1(saved: Self::V1) -> $crate::Result<Self> {
                Ok(Self {
                    $($field: $crate::format::stored::Stored::from_v1(saved.$name)?,)+
                    $($($cache: Default::default(),)+)?
                })
            }
        }
    };
    (enum $own:ty as $saved:path { $($variant:ident),+ $(,)? }) => {
        impl $crate::format::stored::Stored for $own {
            type V1 = $saved;

            fn to_v1(&self) -> Self::V1 {
                match self { $(Self::$variant => Self::V1::$variant),+ }
            }

            fn from_v1(saved: Self::V1) -> $crate::Result<Self> {
                Ok(match saved { $(Self::V1::$variant => Self::$variant),+ })
            }
        }
    };
}

pub(crate) use stored;

macro_rules! stored_as_itself {
    ($($type:ty),+) => {$(
        impl Stored for $type {
            type V1 = Self;

            fn to_v1(&self) -> Self {
                *self
            }

            fn from_v1(saved: Self) -> Result<Self> {
                Ok(saved)
            }
        }
    )+};
}

stored_as_itself!(bool, u32, u64, u128, usize, f32, f64);

impl<T: Stored> Stored for Vec<T> {
    type V1 = Vec<T::V1>;

    fn to_v1(&self) -> Self::V1 {
        self.iter().map(T::to_v1).collect()
    }

    fn from_v1(saved: Self::V1) -> Result<Self> {
        let mut items = Self::with_capacity(saved.len());
        for item in saved {
            items.push(T::from_v1(item)?);
        }
        Ok(items)
    }
}

impl<T: Stored> Stored for std::sync::Arc<T> {
    type V1 = T::V1;

    fn to_v1(&self) -> Self::V1 {
        T::to_v1(self)
    }

    fn from_v1(saved: Self::V1) -> Result<Self> {
        T::from_v1(saved).map(Self::new)
    }
}

impl<T: Stored> Stored for Option<T> {
    type V1 = Option<T::V1>;

    fn to_v1(&self) -> Self::V1 {
        self.as_ref().map(T::to_v1)
    }

    fn from_v1(saved: Self::V1) -> Result<Self> {
        saved.map(T::from_v1).transpose()
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type V1 = (A::V1, B::V1);

    fn to_v1(&self) -> Self::V1 {
        (self.0.to_v1(), self.1.to_v1())
    }

    fn from_v1((a, b): Self::V1) -> Result<Self> {
        Ok((A::from_v1(a)?, B::from_v1(b)?))
    }
}

impl Stored for Value {
    type V1 = v1::Setting;

    fn to_v1(&self) -> v1::Setting {
        match self.clone() {
            Self::Number(number) => v1::Setting::Number(number),
            Self::Text(text) => v1::Setting::Text(text),
            Self::Flag(flag) => v1::Setting::Flag(flag),
            Self::List(list) => v1::Setting::List(list),
        }
    }

    fn from_v1(saved: v1::Setting) -> Result<Self> {
        Ok(match saved {
            v1::Setting::Number(number) => Self::Number(number),
            v1::Setting::Text(text) => Self::Text(text),
            v1::Setting::Flag(flag) => Self::Flag(flag),
            v1::Setting::List(list) => Self::List(list),
        })
    }
}

impl Stored for Random {
    type V1 = v1::Random;

    /// The generator shows its state only through serde.
    fn to_v1(&self) -> v1::Random {
        let state = ciborium::Value::serialized(self).and_then(|item| item.deserialized());
        state.expect("the generator's state is four words")
    }

    fn from_v1(saved: v1::Random) -> Result<Self> {
        Ok(Self::from_state(saved.s))
    }
}
