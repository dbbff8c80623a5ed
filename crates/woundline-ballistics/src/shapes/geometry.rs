//! The outlines of hit shapes.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Result, check,
    math::{self, Vec2, vec2},
};

use crate::{
    index::Bounds,
    settings::MAX_MAP_SIDE,
    terrain::{Frame, overlap},
};

/// The outline of a hit shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Geometry {
    /// A disc.
    Circle {
        /// Its centre.
        #[serde(alias = "center")]
        centre: [f32; 2],
        /// Its radius.
        radius: f32,
    },
    /// All that is within `radius` of a segment.
    Capsule {
        /// One end of the segment.
        from: [f32; 2],
        /// The other end.
        to: [f32; 2],
        /// Half its thickness.
        radius: f32,
    },
    /// A rectangle.
    Box {
        /// Its centre.
        #[serde(alias = "center")]
        centre: [f32; 2],
        /// Its width and height before it is turned.
        size: [f32; 2],
        /// How far it is turned anticlockwise, in radians.
        #[serde(default)]
        angle: f32,
    },
}

impl Geometry {
    /// The outline scaled about the origin, then moved by `offset`.
    #[must_use]
    pub fn transformed(self, scale: f32, offset: [f32; 2]) -> Self {
        let place = |point: [f32; 2]| (Vec2::from(point) * scale + Vec2::from(offset)).into();
        match self {
            Self::Circle { centre, radius } => {
                Self::Circle { centre: place(centre), radius: radius * scale }
            }
            Self::Capsule { from, to, radius } => {
                Self::Capsule { from: place(from), to: place(to), radius: radius * scale }
            }
            Self::Box { centre, size, angle } => {
                Self::Box { centre: place(centre), size: size.map(|side| side * scale), angle }
            }
        }
    }

    /// Its middle.
    #[inline]
    pub fn centre(self) -> [f32; 2] {
        match self {
            Self::Circle { centre, .. } | Self::Box { centre, .. } => centre,
            Self::Capsule { from, to, .. } => ((Vec2::from(from) + Vec2::from(to)) / 2.0).into(),
        }
    }

    /// The lower left and upper right corners of the upright box around it.
    pub fn bounds(self) -> Result<[[f32; 2]; 2]> {
        let unscaled = Frame { origin: Vec2::ZERO, tile_size: 1.0, is_3d: false };
        let bounds = Outline::within(self, unscaled, check::MAX_COORDINATE)?.bounds();
        Ok([bounds.low.into(), bounds.high.into()])
    }
}

/// Any [`Geometry`], in tiles, as a turned box with rounded corners: a capsule's box has no height
/// and a circle's no size. A shard's own size then only adds to the radius.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Outline {
    pub(crate) centre: [f32; 2],
    pub(crate) axis: [f32; 2],
    pub(crate) half: [f32; 2],
    pub(crate) radius: f32,
}

impl Outline {
    pub(crate) fn new(geometry: Geometry, frame: Frame) -> Result<Self> {
        Self::within(geometry, frame, MAX_MAP_SIDE as f32)
    }

    fn within(geometry: Geometry, frame: Frame, longest: f32) -> Result<Self> {
        let point = |point: [f32; 2]| frame.point_in("a shape's position", point);
        let length = |length: f32| frame.length_in("a shape's size", length, longest);
        let (centre, axis, half, radius) = match geometry {
            Geometry::Circle { centre, radius } => {
                (point(centre)?, Vec2::X, Vec2::ZERO, length(radius)?)
            }
            Geometry::Capsule { from, to, radius } => {
                let (from, to) = (point(from)?, point(to)?);
                let span =
                    check::within("a capsule's length in tiles", from.distance(to), 0.0..=longest)?;
                let axis = if span > 0.0 { (to - from) / span } else { Vec2::X };
                ((from + to) / 2.0, axis, vec2(span / 2.0, 0.0), length(radius)?)
            }
            Geometry::Box { centre, size, angle } => {
                let axis = math::direction(check::within("a shape's angle", angle, -1e6..=1e6)?);
                (point(centre)?, axis, vec2(length(size[0])?, length(size[1])?) / 2.0, 0.0)
            }
        };
        Ok(Self { centre: centre.into(), axis: axis.into(), half: half.into(), radius })
    }

    /// Whether [`new`](Self::new) could have made it, for checking one that was read from a file.
    pub(crate) fn is_valid(&self) -> bool {
        let mut lengths = self.half.into_iter().chain([self.radius]);
        lengths.all(|length| (0.0..=MAX_MAP_SIDE as f32).contains(&length))
            && (Vec2::from(self.axis).length() - 1.0).abs() < 0.01
            && self.centre().abs().max_element() < 1e18
    }

    /// The reverse of [`new`](Self::new).
    pub(crate) fn geometry(&self, frame: Frame) -> Geometry {
        let (centre, radius) = (frame.point_out(self.centre()), self.radius * frame.tile_size);
        let [to, from, ..] = self.corners().map(|corner| frame.point_out(corner));
        match self.half {
            [0.0, 0.0] => Geometry::Circle { centre, radius },
            [_, 0.0] => Geometry::Capsule { from, to, radius },
            half => Geometry::Box {
                centre,
                size: frame.vector_out(Vec2::from(half) * 2.0),
                angle: libm::atan2f(self.axis[1], self.axis[0]),
            },
        }
    }

    pub(crate) fn centre(&self) -> Vec2 {
        self.centre.into()
    }

    /// The corners of its box, in order around it.
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)].map(|signs| {
            self.centre() + Vec2::from(self.axis).rotate(signs * Vec2::from(self.half))
        })
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        let (axis, half) = (Vec2::from(self.axis).abs(), Vec2::from(self.half));
        let reach = vec2(axis.dot(half), axis.x * half.y + axis.y * half.x) + self.radius;
        Bounds { low: self.centre() - reach, high: self.centre() + reach }
    }

    /// How far `point` is outside it, the nearest point of its surface, and the normal there. For
    /// a point inside, that is the point itself, and the normal is zero if no way out is nearest.
    pub(crate) fn nearest(&self, point: Vec2) -> (f32, Vec2, Vec2) {
        let (local, half) = (self.localise(point - self.centre()), Vec2::from(self.half));
        let outward = math::snap2(local - local.clamp(-half, half));
        let normal = Vec2::from(self.axis).rotate(outward.normalize_or_zero());
        let distance = math::max(outward.length() - self.radius, 0.0);
        (distance, point - normal * distance, normal)
    }

    /// The outward normal of the surface that is nearest to `point`, from outside or inside.
    pub(crate) fn normal_near(&self, point: Vec2) -> Vec2 {
        let (local, half) = (self.localise(point - self.centre()), Vec2::from(self.half));
        let depth = half - local.abs();
        let face = if depth.x < depth.y { Vec2::X } else { Vec2::Y };
        let outward = if self.radius > 0.0 { local - local.clamp(-half, half) } else { Vec2::ZERO };
        Vec2::from(self.axis).rotate(math::snap2(outward).normalize_or(face.copysign(local)))
    }

    /// How far a line that is inside it at `entry` stays inside. `direction` has a length of 1.
    pub(crate) fn chord(&self, entry: Vec2, direction: Vec2) -> f32 {
        let span = 2.0 * (Vec2::from(self.half).length() + self.radius) + 1.0;
        let back = self.sweep(entry + direction * span, -direction * span, 0.0);
        back.map_or(0.0, |fraction| span * (1.0 - fraction))
    }

    /// How wide it is to something that comes this way. `direction` has a length of 1.
    pub(crate) fn width(&self, direction: Vec2) -> f32 {
        2.0 * (self.localise(direction.perp()).abs().dot(self.half.into()) + self.radius)
    }

    /// The least and greatest x that it may reach between two heights, once grown by `margin`.
    pub(crate) fn span_between(&self, [bottom, top]: [f32; 2], margin: f32) -> Option<[f32; 2]> {
        let half = Vec2::from(self.half) + self.radius + margin;
        let corners = Self { half: half.into(), ..*self }.corners();
        let ends = (0..4).filter_map(|index| {
            let (from, edge) = (corners[index], corners[(index + 1) % 4] - corners[index]);
            let (enter, exit) = overlap(from, edge, vec2(f32::MIN, bottom), vec2(f32::MAX, top))?;
            let shares = [math::max(enter.y, 0.0), math::min(exit.y, 1.0)];
            (shares[0] <= shares[1]).then(|| shares.map(|share| from.x + edge.x * share))
        });
        let each = ends.flatten().map(|x| [x, x]);
        each.reduce(|a, b| [math::min(a[0], b[0]), math::max(a[1], b[1])])
    }

    /// The fraction of `delta` at which a disc that starts at `from` first touches it.
    #[inline]
    pub(crate) fn sweep(&self, from: Vec2, delta: Vec2, disc_radius: f32) -> Option<f32> {
        let (from, delta) = (self.localise(from - self.centre()), self.localise(delta));
        let (half, radius) = (Vec2::from(self.half), self.radius + disc_radius);
        let (enter, exit) = overlap(from, delta, -half - radius, half + radius)?;
        let entry = math::max(enter.max_element(), 0.0);
        if entry > math::min(exit.min_element(), 1.0) {
            return None;
        }
        let at = from + delta * entry;
        if at.abs().cmple(half).any() {
            return Some(entry);
        }
        // It entered the outer box at a corner, so it can reach the shape only through that
        // corner's disc. Measuring from the entry point keeps a small radius from being lost in the
        // squared length of a long ray.
        let offset = at - half.copysign(at);
        let (gap, closing) = (offset.length_squared() - radius * radius, -offset.dot(delta));
        if gap <= 0.0 {
            return Some(entry);
        }
        let discriminant = closing * closing - delta.length_squared() * gap;
        if closing <= 0.0 || discriminant < 0.0 {
            return None;
        }
        Some(entry + gap / (closing + discriminant.sqrt())).filter(|fraction| *fraction <= 1.0)
    }

    #[inline]
    fn localise(&self, vector: Vec2) -> Vec2 {
        let axis = Vec2::from(self.axis);
        vec2(axis.dot(vector), axis.perp_dot(vector))
    }
}

#[cfg(test)]
mod tests {
    use woundline_core::random::Random;

    use super::*;

    #[test]
    fn sweeps_match_marching_in_small_steps() {
        let mut random = Random::new(2, 0, 0);
        let mut draw = |reach: f32| [(); 2].map(|()| random.between([-reach, reach]));
        let mut hits = 0;
        for case in 0..6000 {
            let ([radius, disc], angle) = (draw(0.8).map(f32::abs), draw(4.0)[0]);
            let geometry = match case % 3 {
                0 => Geometry::Circle { centre: draw(1.0), radius },
                1 => Geometry::Capsule { from: draw(2.0), to: draw(2.0), radius },
                _ => Geometry::Box { centre: draw(1.0), size: draw(3.0).map(f32::abs), angle },
            };
            let outline =
                Outline::new(geometry, Frame { origin: Vec2::ZERO, tile_size: 1.0, is_3d: false })
                    .unwrap();
            let (from, delta) = (Vec2::from(draw(4.0)), Vec2::from(draw(6.0)));
            let gap = |fraction: f32| outline.nearest(from + delta * fraction).0 - disc;
            let found = outline.sweep(from, delta, disc);
            let before = (0..=300)
                .map(|step| step as f32 / 300.0)
                .take_while(|at| found.is_none_or(|end| *at < end));
            assert!(before.map(gap).all(|gap| gap > -1e-3), "{geometry:?} is met earlier");
            assert!(found.is_none_or(|at| gap(at) < 1e-3), "{geometry:?} is not touched");
            hits += u32::from(found.is_some());
        }
        assert!(hits > 1000, "{hits}");
    }
}
