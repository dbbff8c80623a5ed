//! Turning a described value into the C type that holds it.

use woundline_core::describe::Value;

use super::common::{WlName, WlPath, WlRect, WlSource, WlVec2};

pub(crate) trait FromValue {
    /// An absent value gives zeros.
    fn from_value(value: Value<'_>) -> Self;
}

macro_rules! from_value {
    ($($type:ty { $($pattern:pat => $value:expr),* })*) => {$(
        impl FromValue for $type {
            #[inline]
            fn from_value(value: Value<'_>) -> Self {
                match value {
                    $($pattern => $value,)*
                    _ => Self::default(),
                }
            }
        }
    )*};
}

from_value! {
    u32 { Value::U32(number) => number, Value::Flag(flag) => flag.into() }
    u64 { Value::U64(number) => number, Value::Shape(shape) => shape.0 }
    f32 { Value::F32(number) => number }
    f64 { Value::F64(number) => number }
    WlName { Value::Name(name) => name.into() }
    WlPath { Value::Names(names) => Self::of(names.split_whitespace()) }
    WlVec2 { Value::Point(point) => point.into() }
    WlRect { Value::Tiles([x, y, width, height]) => Self { x, y, width, height } }
    WlSource { Value::Source(source) => source.into() }
}
