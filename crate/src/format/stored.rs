//! Converting between what a model holds and the types of the saved format.

use super::schema;
use crate::numerics::random::Random;
use crate::settings::Value;
use crate::{Error, Result};

/// A part of a model, with the type that stands for it in a file.
pub(crate) trait Stored: Sized {
    type Schema;

    fn to_schema(&self) -> Self::Schema;

    fn from_schema(saved: Self::Schema) -> Result<Self>;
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
            type Schema = $saved;

            fn to_schema(&self) -> Self::Schema {
                Self::Schema { $($name: self.$field.to_schema()),+ }
            }

            fn from_schema(saved: Self::Schema) -> $crate::Result<Self> {
                Ok(Self {
                    $($field: $crate::format::stored::Stored::from_schema(saved.$name)?,)+
                    $($($cache: Default::default(),)+)?
                })
            }
        }
    };
    (enum $own:ty as $saved:path { $($variant:ident),+ $(,)? }) => {
        impl $crate::format::stored::Stored for $own {
            type Schema = $saved;

            fn to_schema(&self) -> Self::Schema {
                match self { $(Self::$variant => Self::Schema::$variant),+ }
            }

            fn from_schema(saved: Self::Schema) -> $crate::Result<Self> {
                Ok(match saved { $(Self::Schema::$variant => Self::$variant),+ })
            }
        }
    };
}

pub(crate) use stored;

macro_rules! stored_as_itself {
    ($($type:ty),+) => {$(
        impl Stored for $type {
            type Schema = Self;

            fn to_schema(&self) -> Self {
                *self
            }

            fn from_schema(saved: Self) -> Result<Self> {
                Ok(saved)
            }
        }
    )+};
}

stored_as_itself!(bool, u32, u64, u128, usize, f32, f64);

impl<T: Stored> Stored for Vec<T> {
    type Schema = Vec<T::Schema>;

    fn to_schema(&self) -> Self::Schema {
        self.iter().map(T::to_schema).collect()
    }

    fn from_schema(saved: Self::Schema) -> Result<Self> {
        let mut items = Self::with_capacity(saved.len());
        for item in saved {
            items.push(T::from_schema(item)?);
        }
        Ok(items)
    }
}

impl<T: Stored> Stored for std::sync::Arc<T> {
    type Schema = T::Schema;

    fn to_schema(&self) -> Self::Schema {
        T::to_schema(self)
    }

    fn from_schema(saved: Self::Schema) -> Result<Self> {
        T::from_schema(saved).map(Self::new)
    }
}

impl<T: Stored> Stored for Option<T> {
    type Schema = Option<T::Schema>;

    fn to_schema(&self) -> Self::Schema {
        self.as_ref().map(T::to_schema)
    }

    fn from_schema(saved: Self::Schema) -> Result<Self> {
        saved.map(T::from_schema).transpose()
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type Schema = (A::Schema, B::Schema);

    fn to_schema(&self) -> Self::Schema {
        (self.0.to_schema(), self.1.to_schema())
    }

    fn from_schema((a, b): Self::Schema) -> Result<Self> {
        Ok((A::from_schema(a)?, B::from_schema(b)?))
    }
}

impl Stored for Value {
    type Schema = schema::Setting;

    fn to_schema(&self) -> schema::Setting {
        match self.clone() {
            Self::Number(number) => schema::Setting::Number(number),
            Self::Text(text) => schema::Setting::Text(text),
            Self::Flag(flag) => schema::Setting::Flag(flag),
            Self::List(list) => schema::Setting::List(list),
        }
    }

    fn from_schema(saved: schema::Setting) -> Result<Self> {
        Ok(match saved {
            schema::Setting::Number(number) => Self::Number(number),
            schema::Setting::Text(text) => Self::Text(text),
            schema::Setting::Flag(flag) => Self::Flag(flag),
            schema::Setting::List(list) => Self::List(list),
        })
    }
}

impl Stored for Random {
    type Schema = schema::Random;

    /// The generator shows its state only through serde.
    fn to_schema(&self) -> schema::Random {
        let state = ciborium::Value::serialized(self).and_then(|item| item.deserialized());
        state.expect("the generator's state is four words")
    }

    fn from_schema(saved: schema::Random) -> Result<Self> {
        Ok(Self::from_state(saved.s))
    }
}
