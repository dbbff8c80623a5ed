//! Conversion between live types and their stored forms.

use std::borrow::Cow;

use arrayvec::ArrayVec;
use serde::{Serialize, Serializer, de::DeserializeOwned};

use super::{codes, v1, v2_weapons};
use crate::{
    Name, Result,
    arena::{Arena, Key},
    armour::{Armour, Side},
    math::{Vec2, Vec3},
    point::Point,
    rotation::Rotation,
    source::{ShardId, Source, SourceKind},
    through::Through,
};

/// A live type that has a stored form.
#[doc(hidden)]
pub trait Storable: Sized {
    /// The form that files hold, and that hashes are taken of.
    type Stored: Serialize + DeserializeOwned;

    /// For state, this must not allocate, since hashing calls it.
    fn to_stored(&self) -> Self::Stored;

    /// Refuses only what the live type cannot hold. The owner checks ranges and links afterwards.
    fn from_stored(stored: Self::Stored) -> Result<Self>;
}

/// Implements [`Storable`] field by field, or variant by variant.
///
/// Every field and variant must be listed, so a new one does not compile until it is placed. The
/// fields under `unstored` are read as their defaults: they are caches, or have a section of their own.
/// The variants under `elsewhere` have another stored type, which the caller must try first.
#[macro_export]
macro_rules! storable {
    () => {};
    (@impl $live:ty, $stored:ty, |$this:ident| $to:expr, |$that:ident| $from:expr) => {
        impl $crate::format::Storable for $live {
            type Stored = $stored;

            #[inline]
            fn to_stored(&self) -> $stored {
                let $this = self;
                $to
            }

            fn from_stored($that: $stored) -> $crate::Result<Self> {
                Ok($from)
            }
        }
    };
    (newtype $live:ty => $stored:ty; $($rest:tt)*) => {
        $crate::storable!(@impl $live, $stored,
            |live| $crate::format::Storable::to_stored(&live.0),
            |stored| Self($crate::format::Storable::from_stored(stored)?));
        $crate::storable!($($rest)*);
    };
    (struct $live:ty => $stored:path { $($field:ident),* $(,)? }
        $(- unstored { $($unstored:ident),* })?; $($rest:tt)*
    ) => {
        $crate::storable!(@impl $live, $stored,
            |live| {
                let Self { $($field,)* $($($unstored: _,)*)? } = live;
                $stored { $($field: $crate::format::Storable::to_stored($field),)* }
            },
            |stored| Self {
                $($field: $crate::format::Storable::from_stored(stored.$field)?,)*
                $($($unstored: Default::default(),)*)?
            });
        $crate::storable!($($rest)*);
    };
    (enum $live:ty => $stored:path {
        $($variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)?
    } $(- elsewhere { $($elsewhere:ident),* })?; $($rest:tt)*) => {
        $crate::storable!(@impl $live, $stored,
            |live| {
                type Stored = $stored;
                match live {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => Stored::$variant
                        $(($($crate::format::Storable::to_stored($item)),*))?
                        $({ $($field: $crate::format::Storable::to_stored($field)),* })?,
                )* $($(Self::$elsewhere(..) => unreachable!("it has another stored type"),)*)?}
            },
            |stored| {
                type Stored = $stored;
                match stored {$(
                    Stored::$variant $(($($item),*))? $({ $($field),* })? => Self::$variant
                        $(($($crate::format::Storable::from_stored($item)?),*))?
                        $({ $($field: $crate::format::Storable::from_stored($field)?),* })?,
                )*}
            });
        $crate::storable!($($rest)*);
    };
}

macro_rules! stored_as_they_are {
    ($($type:ty),*) => {$(storable!(@impl $type, $type, |live| live.clone(), |stored| stored);)*};
}

stored_as_they_are!(bool, u8, u16, u32, u64, f32, f64, Name, String);
stored_as_they_are!([f32; 2], [u16; 2], [u32; 2], [f32; 3], [[f32; 3]; 2], [u64; 3], [f64; 4]);
stored_as_they_are!([u32; 3], [f32; 4], [f32; 5], [f32; 7]);
storable!(@impl Vec2, [f32; 2], |live| live.to_array(), |stored| stored.into());
// A type that was stored before 3D holds x and y. Each z has a section or an entry of its own.
storable!(@impl Point, [f32; 2], |live| live.xy(), |stored| stored.into());
storable!(@impl Vec3, [f32; 2], |live| [live.x, live.y], |stored| Vec2::from(stored).extend(0.0));
storable!(@impl [u16; 3], [u16; 2], |live| [live[0], live[1]], |stored| [stored[0], stored[1], 0]);
storable!(@impl Rotation, [f32; 4], |live| live.to_array(), |stored| Self::new("a rotation", stored)?);
storable!(@impl ShardId, u64, |live| live.to_bits(), |stored| Self::from_bits(stored));

storable! {
    struct Key => v1::Id { index, generation };
    struct Source => v1::Source { kind, shard, burst, weapon, tag, instigator };
    enum SourceKind => codes::SourceKind { Direct, Shard, Blast, Debris, Bullet };
    struct Armour => v1::Armour { kind, durability };
    enum Side => codes::Side { Front, Back, Left, Right, Above, Below };
}

impl Storable for Through {
    type Stored = v2_weapons::Through;

    fn to_stored(&self) -> Self::Stored {
        v2_weapons::Through { names: self.names(), ricocheted: self.ricocheted() }
    }

    fn from_stored(stored: Self::Stored) -> Result<Self> {
        Self::parse(&stored.names, stored.ricocheted)
    }
}

impl<T: Storable> Storable for Option<T> {
    type Stored = Option<T::Stored>;

    fn to_stored(&self) -> Self::Stored {
        self.as_ref().map(T::to_stored)
    }

    fn from_stored(stored: Self::Stored) -> Result<Self> {
        stored.map(T::from_stored).transpose()
    }
}

impl<A: Storable, B: Storable> Storable for (A, B) {
    type Stored = (A::Stored, B::Stored);

    fn to_stored(&self) -> Self::Stored {
        (self.0.to_stored(), self.1.to_stored())
    }

    fn from_stored((a, b): Self::Stored) -> Result<Self> {
        Ok((A::from_stored(a)?, B::from_stored(b)?))
    }
}

impl<T: Storable> Storable for Vec<T> {
    type Stored = Vec<T::Stored>;

    fn to_stored(&self) -> Self::Stored {
        self.iter().map(T::to_stored).collect()
    }

    fn from_stored(stored: Self::Stored) -> Result<Self> {
        stored.into_iter().map(T::from_stored).collect()
    }
}

impl<T: Storable, const N: usize> Storable for ArrayVec<T, N> {
    type Stored = ArrayVec<T::Stored, N>;

    fn to_stored(&self) -> Self::Stored {
        self.iter().map(T::to_stored).collect()
    }

    fn from_stored(stored: Self::Stored) -> Result<Self> {
        stored.into_iter().map(T::from_stored).collect()
    }
}

impl<T: Storable + Clone> Storable for Cow<'_, [T]> {
    type Stored = Vec<T::Stored>;

    fn to_stored(&self) -> Self::Stored {
        self.iter().map(T::to_stored).collect()
    }

    fn from_stored(stored: Self::Stored) -> Result<Self> {
        Vec::from_stored(stored).map(Cow::Owned)
    }
}

/// A list that is converted as it is written, so that hashing it allocates nothing.
pub struct Lazy<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.clone())
    }
}

/// A list in its stored form.
pub fn stored_list<T: Storable>(list: &[T]) -> impl Serialize {
    Lazy(list.iter().map(T::to_stored))
}

/// A pool in its stored form: its slots, then the order of the free ones, which decides the ids to come.
pub(super) fn stored_pool<T: Storable>(pool: &Arena<T>) -> impl Serialize {
    let slots = pool.slots().map(|(generation, value)| (generation, value.map(T::to_stored)));
    (Lazy(slots), pool.free_slots())
}

/// What is hashed of a pool.
pub fn hashed_pool<T: Storable>(pool: &Arena<T>) -> impl Serialize {
    (stored_pool(pool), pool.count(), pool.capacity())
}
