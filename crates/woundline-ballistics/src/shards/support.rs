//! The side on which a resting shard is held up.

use woundline_core::math::{IVec3, Vec3};

/// The first four are in the order of a tile's sides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Support {
    Below,
    Above,
    Left,
    Right,
    Behind,
    InFront,
}

impl Support {
    #[inline]
    pub(super) fn from_bits(bits: u8) -> Self {
        use Support::*;
        [Below, Above, Left, Right, Behind, InFront, Below, Below][usize::from(bits & 7)]
    }

    /// The side that is most nearly that of a surface with this normal.
    #[inline]
    pub(crate) fn of_normal(normal: Vec3) -> Self {
        let axis = normal.abs().max_position();
        Self::from_bits([2, 0, 4][axis] + u8::from(normal[axis] < 0.0))
    }

    /// From the shard towards its support.
    #[inline]
    pub(crate) fn offset(self) -> IVec3 {
        [IVec3::NEG_Y, IVec3::Y, IVec3::NEG_X, IVec3::X, IVec3::NEG_Z, IVec3::Z][self as usize]
    }
}
