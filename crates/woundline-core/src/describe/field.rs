//! Fields and their values, and the macros that describe a struct or an enum of words.

use crate::{name::Name, point::Point, source::Source};

/// Bits of precision (0.02%) to which replication rounds a number, so that it is sent less often.
pub const FINE: u32 = 13;
/// As [`FINE`], to 0.1%. A vital gets this unless it names another precision.
pub const FAIR: u32 = 10;
/// As [`FINE`], to 1%.
pub const ROUGH: u32 = 7;

/// One field of a struct or an event.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// In snake case, with its unit.
    pub name: &'static str,
    /// Its doc comment, which becomes that of each binding.
    pub doc: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// Whether it can be [`Value::None`].
    pub optional: bool,
}

/// An enum without data, whose variants are written as words.
#[derive(Debug, PartialEq)]
pub struct WordSet {
    /// The enum's name.
    pub name: &'static str,
    /// Each variant's word.
    pub words: &'static [&'static str],
    /// Each variant's doc comment.
    pub docs: &'static [&'static str],
}

/// A body as an event names it.
#[derive(Clone, Copy, Debug)]
pub struct BodyKey {
    /// `None` for a part that was spawned loose.
    pub id: Option<u64>,
    /// It may be empty.
    pub name: Name,
    /// The game's own number for it.
    pub tag: u64,
}

/// A part as an event names it.
#[derive(Clone, Copy, Debug)]
pub struct PartKey {
    /// Its id.
    pub id: u64,
    /// Such as `arm_left`.
    pub name: Name,
    /// Whether it was in a body, and not loose.
    pub attached: bool,
    /// The body that it was in or came from.
    pub body: BodyKey,
}

/// The id of a hit shape.
#[derive(Clone, Copy, Debug)]
pub struct ShapeKey(pub u64);

/// The type of a field. Each is the type of the [`Value`] of the same name.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "`Value` explains them")]
pub enum Kind {
    Flag,
    U32,
    U64,
    F32,
    F64,
    Name,
    Text,
    Names,
    Word(&'static WordSet),
    Point,
    Tiles,
    Voxels,
    Source,
    Shape,
    Body,
    Part,
}

/// The value of a field.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "most are explained by what they hold")]
pub enum Value<'a> {
    /// An optional field that is absent.
    None,
    Flag(bool),
    U32(u32),
    U64(u64),
    F32(f32),
    F64(f64),
    Name(Name),
    Text(&'a str),
    /// A list of names, with a space between them.
    Names(&'a str),
    /// One of a [`WordSet`].
    Word(&'static str),
    /// A point or a direction.
    Point(Point),
    /// A rectangle of tiles: column, row, width and height.
    Tiles([u32; 4]),
    /// A box of voxels: its first x, y and z, and then how many it has along each.
    Voxels([u32; 6]),
    Source(Source),
    Shape(ShapeKey),
    Body(BodyKey),
    Part(PartKey),
}

/// A Rust type that a described field can have.
pub trait FieldType {
    /// Its kind.
    const KIND: Kind;
    /// Whether it can be absent.
    const OPTIONAL: bool = false;

    /// Its flat form.
    fn value(&self) -> Value<'_>;

    /// Rounds a floating-point number to this many significant bits. Other types do nothing.
    fn round_to(&mut self, _bits: u32) {}
}

macro_rules! field_types {
    ($($type:ty => $kind:ident $({ $round:item })?,)*) => {$(
        impl FieldType for $type {
            const KIND: Kind = Kind::$kind;

            #[inline]
            fn value(&self) -> Value<'_> {
                Value::$kind(*self)
            }

            $($round)?
        }
    )*};
}

field_types! {
    bool => Flag,
    u32 => U32,
    u64 => U64,
    f32 => F32 { fn round_to(&mut self, bits: u32) { *self = rounded(f64::from(*self), bits) as f32 } },
    f64 => F64 { fn round_to(&mut self, bits: u32) { *self = rounded(*self, bits) } },
    Name => Name,
    &str => Text,
    Point => Point,
    [u32; 4] => Tiles,
    [u32; 6] => Voxels,
    Source => Source,
    ShapeKey => Shape,
    BodyKey => Body,
}

fn rounded(value: f64, bits: u32) -> f64 {
    let dropped = f64::MANTISSA_DIGITS - bits;
    f64::from_bits((value.to_bits() + (1 << (dropped - 1))) >> dropped << dropped)
}

impl<T: FieldType> FieldType for Option<T> {
    const KIND: Kind = T::KIND;
    const OPTIONAL: bool = true;

    #[inline]
    fn value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::None, T::value)
    }

    fn round_to(&mut self, bits: u32) {
        self.iter_mut().for_each(|value| value.round_to(bits));
    }
}

impl Field {
    /// A field of the type `T`.
    pub const fn of<T: FieldType>(name: &'static str, doc: &'static str) -> Self {
        Self { name, doc: doc.trim_ascii(), kind: T::KIND, optional: T::OPTIONAL }
    }
}

/// A struct that [`described_struct`](crate::described_struct) has defined.
pub trait DescribeStruct {
    /// Its fields, in order.
    const FIELDS: &'static [Field];

    /// Visits each field with its value, in order.
    fn describe(&self, visit: impl FnMut(&'static Field, Value<'_>));

    /// Rounds each number to the precision at which it is replicated.
    fn round(&mut self);
}

/// Defines a struct, and describes every field of it. `=> FINE` after a type sets its precision.
#[macro_export]
macro_rules! described_struct {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[doc = $doc:literal])* pub $field:ident: $type:ty $(=> $bits:expr)?,)*
    }) => {
        $(#[$meta])*
        pub struct $name {
            $($(#[doc = $doc])* pub $field: $type,)*
        }

        #[doc(hidden)]
        impl $crate::describe::DescribeStruct for $name {
            const FIELDS: &'static [$crate::describe::Field] =
                &[$($crate::described_field!($field, $type, $($doc)*)),*];

            #[inline]
            fn describe(
                &self,
                mut visit: impl FnMut(&'static $crate::describe::Field, $crate::describe::Value<'_>),
            ) {
                use $crate::describe::FieldType;
                $(visit(&$crate::described_field!($field, $type, $($doc)*), self.$field.value());)*
            }

            fn round(&mut self) {
                use $crate::describe::{FAIR, FieldType};
                $(self.$field.round_to([$($bits,)? FAIR][0]);)*
            }
        }
    };
}

/// A constant [`Field`], for the other macros.
#[macro_export]
macro_rules! described_field {
    ($field:ident, $type:ty, $($doc:literal)*) => {
        const { $crate::describe::Field::of::<$type>(stringify!($field), concat!($($doc),*)) }
    };
}

/// Defines an enum whose variants are words, which can then be the type of a field. An attribute
/// for a variant goes after its word.
#[macro_export]
macro_rules! described_words {
    ($(#[$meta:meta])* pub enum $name:ident {
        $($(#[doc = $doc:literal])* $variant:ident = $word:literal $(#[$each:meta])?,)*
    }) => {
        $(#[$meta])*
        pub enum $name {
            $($(#[doc = $doc])* $(#[$each])? $variant,)*
        }

        impl $name {
            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        #[doc(hidden)]
        impl $crate::describe::FieldType for $name {
            const KIND: $crate::describe::Kind =
                $crate::describe::Kind::Word(&$crate::describe::WordSet {
                    name: stringify!($name),
                    words: &[$($word),*],
                    docs: &[$(concat!($($doc),*).trim_ascii()),*],
                });

            fn value(&self) -> $crate::describe::Value<'_> {
                $crate::describe::Value::Word(self.word())
            }
        }
    };
}
