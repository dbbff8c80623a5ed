//! Turning a described value into the C type that holds it.

use woundline_core::describe::Value;

use super::common::{WlName, WlPath, WlRect, WlSource, WlVec2, WlVoxelBox};

pub(crate) trait FromValue {
    /// An absent value gives zeros.
    fn from_value(value: Value<'_>) -> Self;
}

/// The z of a point of a 3D world, and otherwise 0.
#[inline]
pub(crate) fn z_of(value: Value<'_>) -> f32 {
    if let Value::Point(point) = value { point.vec3().z } else { 0.0 }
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
    WlVec2 { Value::Point(point) => point.xy().into() }
    WlRect { Value::Tiles([x, y, width, height]) => Self { x, y, width, height } }
    WlVoxelBox { Value::Voxels([x, y, z, width, height, depth]) => Self { x, y, z, width, height, depth } }
    WlSource { Value::Source(source) => source.into() }
}
