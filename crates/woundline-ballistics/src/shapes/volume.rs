//! The solid forms of hit shapes in a 3D world.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Result, check,
    math::{self, Vec3},
    point::{MAX_METRES, Point},
    rotation::Rotation,
    solid::{Line, Shape as Swept},
};

use super::Outline;
use crate::{index::Bounds, level::Aabb};

/// The longest side of a shape, and the least radius, in metres.
const MAX_SIZE: f32 = 8192.0;
const LEAST_RADIUS: f32 = 1e-4;

/// The form of a hit shape in a 3D world, in metres. A rotation is a quaternion: x, y, z, w.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Geometry3d {
    /// A ball.
    Sphere {
        /// Its centre.
        centre: [f32; 3],
        /// Its radius.
        radius: f32,
    },
    /// All that is within `radius` of a segment.
    Capsule {
        /// One end of the segment.
        from: [f32; 3],
        /// The other end.
        to: [f32; 3],
        /// Half its thickness.
        radius: f32,
    },
    /// A box.
    Box {
        /// Its centre.
        centre: [f32; 3],
        /// Its sides before it is turned.
        size: [f32; 3],
        /// How it is turned; `[0.0, 0.0, 0.0, 1.0]` for not at all.
        rotation: [f32; 4],
    },
    /// An ellipsoid that is swept along a segment, which is the form of a body's parts.
    SweptEllipsoid {
        /// The middle of the segment.
        centre: [f32; 3],
        /// From there to one end, before it is turned.
        half: [f32; 3],
        /// Along x, y and z, before it is turned.
        radii: [f32; 3],
        /// How it is turned.
        rotation: [f32; 4],
    },
}

impl Geometry3d {
    /// Its middle.
    pub fn centre(self) -> [f32; 3] {
        match self {
            Self::Sphere { centre, .. }
            | Self::Box { centre, .. }
            | Self::SweptEllipsoid { centre, .. } => centre,
            Self::Capsule { from, to, .. } => Vec3::from(from).midpoint(to.into()).into(),
        }
    }

    /// The same form, moved by `offset`.
    #[must_use]
    pub(crate) fn moved(mut self, offset: [f32; 3]) -> Self {
        let shift =
            |point: &mut [f32; 3]| *point = (Vec3::from(*point) + Vec3::from(offset)).into();
        match &mut self {
            Self::Sphere { centre, .. }
            | Self::Box { centre, .. }
            | Self::SweptEllipsoid { centre, .. } => shift(centre),
            Self::Capsule { from, to, .. } => [from, to].into_iter().for_each(shift),
        }
        self
    }

    /// The low and high corners of the upright box around it.
    pub fn bounds(self) -> Result<[[f32; 3]; 2]> {
        let Aabb { low, high } = Volume::new(self)?.bounds();
        Ok([low.into(), high.into()])
    }
}

/// Any [`Geometry3d`]: a box of twice `half` if `radii` is zero, and otherwise a swept ellipsoid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Volume {
    pub(crate) centre: Vec3,
    pub(crate) rotation: Rotation,
    pub(crate) half: Vec3,
    pub(crate) radii: Vec3,
}

impl Volume {
    pub(crate) fn new(geometry: Geometry3d) -> Result<Self> {
        let point = |point: [f32; 3]| {
            Point::from(point).checked("a shape's position", true).map(math::snap3)
        };
        let sizes = |sizes: [f32; 3], least: f32| {
            let checked =
                |size: &f32| check::within("a shape's size", *size, least..=MAX_SIZE).map(drop);
            sizes.iter().try_for_each(checked).map(|()| math::snap3(sizes.into()))
        };
        let radii =
            |radii: [f32; 3]| sizes(radii, 0.0).map(|all| all.max(Vec3::splat(LEAST_RADIUS)));
        let turn = |rotation: [f32; 4]| Rotation::new("a shape's rotation", rotation);
        let (centre, rotation, half, radii) = match geometry {
            Geometry3d::Sphere { centre, radius } => {
                (point(centre)?, Rotation::default(), Vec3::ZERO, radii([radius; 3])?)
            }
            Geometry3d::Capsule { from, to, radius } => {
                let (from, to) = (point(from)?, point(to)?);
                let half = sizes((to - from).into(), -MAX_SIZE)? / 2.0;
                (from.midpoint(to), Rotation::default(), half, radii([radius; 3])?)
            }
            Geometry3d::Box { centre, size, rotation } => {
                (point(centre)?, turn(rotation)?, sizes(size, 0.0)? / 2.0, Vec3::ZERO)
            }
            Geometry3d::SweptEllipsoid { centre, half, radii: all, rotation } => {
                (point(centre)?, turn(rotation)?, sizes(half, -MAX_SIZE)?, radii(all)?)
            }
        };
        Ok(Self { centre, rotation, half, radii })
    }

    /// Whether [`new`](Self::new) could have made it, for checking one that was read from a file.
    pub(crate) fn is_valid(&self) -> bool {
        let least = if self.is_box() {
            self.half.min_element()
        } else {
            self.radii.min_element() - LEAST_RADIUS
        };
        least >= 0.0
            && self.half.abs().max(self.radii).max_element() <= MAX_SIZE
            && self.centre.abs().max_element() <= MAX_METRES
    }

    /// The reverse of [`new`](Self::new).
    pub(crate) fn geometry(&self) -> Geometry3d {
        let (centre, rotation, radius) =
            (self.centre.into(), self.rotation.to_array(), self.radii.x);
        let end = self.rotation.apply(self.half);
        match self.radii == Vec3::splat(radius) {
            _ if self.is_box() => {
                Geometry3d::Box { centre, size: (self.half * 2.0).into(), rotation }
            }
            true if end == Vec3::ZERO => Geometry3d::Sphere { centre, radius },
            true => Geometry3d::Capsule {
                from: (self.centre - end).into(),
                to: (self.centre + end).into(),
                radius,
            },
            false => Geometry3d::SweptEllipsoid {
                centre,
                half: self.half.into(),
                radii: self.radii.into(),
                rotation,
            },
        }
    }

    #[inline]
    pub(crate) fn is_box(&self) -> bool {
        self.radii == Vec3::ZERO
    }

    #[inline]
    fn swept(&self) -> Swept {
        Swept { centre: Vec3::ZERO, half: self.half, radii: self.radii }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        let reach = Vec3::from(Vec3::AXES.map(|axis| {
            let way = self.rotation.undo(axis);
            if self.is_box() {
                way.abs().dot(self.half)
            } else {
                way.dot(self.half).abs() + (way * self.radii).length()
            }
        }));
        Aabb { low: self.centre - reach, high: self.centre + reach }
    }

    /// The outline of its shadow on the ground, by which the index finds it.
    pub(crate) fn shadow(&self) -> Outline {
        let half = Bounds::on_ground(self.bounds().high - self.centre);
        Outline {
            centre: Bounds::on_ground(self.centre).into(),
            axis: [1.0, 0.0],
            half: half.into(),
            radius: 0.0,
        }
    }

    /// Whether an outline is its [`shadow`](Self::shadow), but for the rounding of a move.
    pub(crate) fn is_shadowed_by(&self, outline: &Outline) -> bool {
        let own = self.shadow();
        Outline { half: own.half, ..*outline } == own
            && (0..2).all(|axis| (outline.half[axis] - own.half[axis]).abs() < 0.01)
    }

    /// How far `point` is outside it, the nearest point of its surface, and the normal there. For a
    /// point inside, that is the point itself. On an ellipsoid it is only close to the nearest.
    pub(crate) fn nearest(&self, point: Vec3) -> (f32, Vec3, Vec3) {
        let local = self.rotation.undo(point - self.centre);
        let (surface, normal) = if self.is_box() {
            let inside = local.max(-self.half).min(self.half);
            (inside, math::snap3(local - inside).normalize_or_zero())
        } else {
            let outward = self.swept().outward(local);
            let (unit, gauge) = outward.normalize_and_length();
            let surface = if gauge > 1.0 { local - (outward - unit) * self.radii } else { local };
            (surface, math::snap3(outward / self.radii).normalize_or_zero())
        };
        let gap = math::snap3(local - surface);
        (gap.length(), point - self.rotation.apply(gap), self.rotation.apply(normal))
    }

    /// The outward normal of the surface that is nearest to `point`, from outside or inside.
    pub(crate) fn normal_near(&self, point: Vec3) -> Vec3 {
        if !self.is_box() {
            return self.nearest(point).2.normalize_or(Vec3::Y);
        }
        let local = self.rotation.undo(point - self.centre);
        self.rotation.apply(Vec3::AXES[(self.half - local.abs()).min_position()].copysign(local))
    }

    /// The distances along a line at which it enters and leaves, once this is grown by `margin`.
    #[inline]
    fn span(&self, origin: Vec3, direction: Vec3, margin: f32) -> Option<[f32; 2]> {
        let (offset, reach) =
            (self.centre - origin, (self.half.abs() + self.radii + margin).length_squared());
        // Most lines pass far outside the ball around it.
        if offset.cross(direction).length_squared() > reach * 1.01 + offset.length_squared() * 1e-10
        {
            return None;
        }
        let line =
            Line { origin: self.rotation.undo(-offset), direction: self.rotation.undo(direction) };
        if !self.is_box() {
            return self.swept().grown(margin).chord(&line);
        }
        let (half, mut span) = (self.half + margin, [f32::MIN, f32::MAX]);
        for axis in 0..3 {
            let (start, rate) = (line.origin[axis], math::snap(line.direction[axis]));
            if rate == 0.0 {
                (start.abs() <= half[axis]).then_some(())?;
                continue;
            }
            let [enter, exit] =
                [-1.0, 1.0].map(|side| (side * half[axis].copysign(rate) - start) / rate);
            span = [math::max(span[0], enter), math::min(span[1], exit)];
        }
        (span[0] <= span[1]).then_some(span)
    }

    /// The fraction of `delta` at which a ball that starts at `from` first touches it.
    #[inline]
    pub(crate) fn sweep(&self, from: Vec3, delta: Vec3, radius: f32) -> Option<f32> {
        let (direction, length) = delta.normalize_and_length();
        let [enter, exit] = self.span(from, direction, radius)?;
        (enter <= length && exit >= 0.0).then(|| if enter > 0.0 { enter / length } else { 0.0 })
    }

    /// How far a line that is inside it at `entry` stays inside. `direction` has a length of 1.
    pub(crate) fn chord(&self, entry: Vec3, direction: Vec3) -> f32 {
        self.span(entry, direction, 0.0).map_or(0.0, |[_, exit]| math::max(exit, 0.0))
    }

    /// The area that it shows to something that comes this way. `direction` has a length of 1.
    pub(crate) fn area(&self, direction: Vec3) -> f32 {
        let (way, Vec3 { x, y, z }) = (self.rotation.undo(direction), self.half);
        if self.is_box() {
            4.0 * way.abs().dot(Vec3::new(y * z, z * x, x * y))
        } else {
            self.swept().area(way)
        }
    }
}
