//! The outline or solid form of a hit shape or a part.

use woundline::{Geometry, Geometry3d};

use crate::{
    boundary::status::{CallResult, bad_argument},
    types::common::{WlVec2, WlVec3},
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

/// A rotation, as a quaternion. All zeros stands for none. It will never grow.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlQuat {
    /// The axis's x, times the sine of half the angle.
    pub x: f32,
    /// The same for y.
    pub y: f32,
    /// The same for z.
    pub z: f32,
    /// The cosine of half the angle.
    pub w: f32,
}

impl From<[f32; 4]> for WlQuat {
    fn from([x, y, z, w]: [f32; 4]) -> Self {
        Self { x, y, z, w }
    }
}

impl From<WlQuat> for [f32; 4] {
    fn from(WlQuat { x, y, z, w }: WlQuat) -> Self {
        if [x, y, z, w] == [0.0; 4] { [0.0, 0.0, 0.0, 1.0] } else { [x, y, z, w] }
    }
}

/// The kinds of solid form.
#[repr(u32)]
pub enum WlGeometry3dKind {
    /// A part without a shape, such as an organ.
    None,
    /// A ball at `a`.
    Sphere,
    /// All that is within `radius` of the segment from `a` to `b`.
    Capsule,
    /// A box at `a`, of size `b`, turned by `rotation`.
    Box,
    /// An ellipsoid of `radii`, swept from `a - b` to `a + b`, and turned about `a` by `rotation`. A
    /// body's parts have this form.
    SweptEllipsoid,
}

/// The form of a hit shape in a 3D world, in metres. It will never grow.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlGeometry3d {
    /// A `WlGeometry3dKind`.
    pub kind: u32,
    /// The centre, or one end.
    pub a: WlVec3,
    /// The other end, the size, or half of the sweep.
    pub b: WlVec3,
    /// Of a sphere or a capsule.
    pub radius: f32,
    /// Of a swept ellipsoid.
    pub radii: WlVec3,
    /// Of a box or a swept ellipsoid.
    pub rotation: WlQuat,
}

impl WlGeometry3d {
    pub(crate) fn of(geometry: Option<Geometry3d>) -> Self {
        let of = |kind: WlGeometry3dKind, a: [f32; 3], b: [f32; 3]| Self {
            kind: kind as u32,
            a: a.into(),
            b: b.into(),
            ..Self::default()
        };
        match geometry {
            Some(Geometry3d::Sphere { centre, radius }) => {
                Self { radius, ..of(WlGeometry3dKind::Sphere, centre, [0.0; 3]) }
            }
            Some(Geometry3d::Capsule { from, to, radius }) => {
                Self { radius, ..of(WlGeometry3dKind::Capsule, from, to) }
            }
            Some(Geometry3d::Box { centre, size, rotation }) => {
                Self { rotation: rotation.into(), ..of(WlGeometry3dKind::Box, centre, size) }
            }
            Some(Geometry3d::SweptEllipsoid { centre, half, radii, rotation }) => Self {
                radii: radii.into(),
                rotation: rotation.into(),
                ..of(WlGeometry3dKind::SweptEllipsoid, centre, half)
            },
            _ => Self::default(),
        }
    }

    pub(crate) fn checked(self) -> CallResult<Geometry3d> {
        let Self { kind, radius, .. } = self;
        let (a, b, radii, rotation) =
            (self.a.into(), self.b.into(), self.radii.into(), self.rotation.into());
        let is = |other: WlGeometry3dKind| kind == other as u32;
        match kind {
            _ if is(WlGeometry3dKind::Sphere) => Ok(Geometry3d::Sphere { centre: a, radius }),
            _ if is(WlGeometry3dKind::Capsule) => {
                Ok(Geometry3d::Capsule { from: a, to: b, radius })
            }
            _ if is(WlGeometry3dKind::Box) => Ok(Geometry3d::Box { centre: a, size: b, rotation }),
            _ if is(WlGeometry3dKind::SweptEllipsoid) => {
                Ok(Geometry3d::SweptEllipsoid { centre: a, half: b, radii, rotation })
            }
            _ => Err(bad_argument(format!(
                "a shape's `kind` is a sphere, a capsule, a box or a swept ellipsoid, not {kind}"
            ))),
        }
    }

    /// As [`checked`](Self::checked), for a 3D call that takes it in place of a request's `member`.
    pub(crate) fn in_place_of(self, member: WlGeometry) -> CallResult<Geometry3d> {
        if member.kind != WlGeometryKind::None as u32 {
            let why = "a 3D call takes `geometry` as an argument; leave the member zero";
            return Err(bad_argument(why.into()));
        }
        self.checked()
    }
}
