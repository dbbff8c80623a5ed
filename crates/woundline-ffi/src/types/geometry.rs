//! The outline of a hit shape or a part.

use woundline::Geometry;

use crate::{
    boundary::status::{CallResult, bad_argument},
    types::common::WlVec2,
};

/// The kinds of outline.
#[repr(u32)]
pub enum WlGeometryKind {
    /// A part without a shape, such as an organ.
    None,
    /// A disc at `a`.
    Circle,
    /// All that is within `radius` of the segment from `a` to `b`.
    Capsule,
    /// A rectangle at `a`, of size `b`, turned by `angle`.
    Box,
}

/// An outline. It will never grow.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlGeometry {
    /// A `WlGeometryKind`.
    pub kind: u32,
    /// The centre, or one end.
    pub a: WlVec2,
    /// The other end, or the size.
    pub b: WlVec2,
    /// Of a circle or a capsule.
    pub radius: f32,
    /// Of a box: anticlockwise, in radians.
    pub angle: f32,
}

impl WlGeometry {
    pub(crate) fn of(geometry: Option<Geometry>) -> Self {
        let (kind, a, b, radius, angle) = match geometry {
            Some(Geometry::Circle { centre, radius }) => {
                (WlGeometryKind::Circle, centre, [0.0; 2], radius, 0.0)
            }
            Some(Geometry::Capsule { from, to, radius }) => {
                (WlGeometryKind::Capsule, from, to, radius, 0.0)
            }
            Some(Geometry::Box { centre, size, angle }) => {
                (WlGeometryKind::Box, centre, size, 0.0, angle)
            }
            _ => (WlGeometryKind::None, [0.0; 2], [0.0; 2], 0.0, 0.0),
        };
        Self { kind: kind as u32, a: a.into(), b: b.into(), radius, angle }
    }

    pub(crate) fn checked(self) -> CallResult<Geometry> {
        let Self { kind, a, b, radius, angle } = self;
        match kind {
            _ if kind == WlGeometryKind::Circle as u32 => {
                Ok(Geometry::Circle { centre: a.into(), radius })
            }
            _ if kind == WlGeometryKind::Capsule as u32 => {
                Ok(Geometry::Capsule { from: a.into(), to: b.into(), radius })
            }
            _ if kind == WlGeometryKind::Box as u32 => {
                Ok(Geometry::Box { centre: a.into(), size: b.into(), angle })
            }
            _ => Err(bad_argument(format!(
                "a shape's `kind` is a circle, a capsule or a box, not {kind}"
            ))),
        }
    }
}
