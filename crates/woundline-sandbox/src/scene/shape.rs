//! A box with round corners, which can be a disc, a capsule or a line.

use bytemuck::{Pod, Zeroable};
use woundline::Geometry;
use woundline_core::math::{Vec2, vec2};

use super::Grid;

/// As in shapes.wgsl.
#[derive(Clone, Copy)]
pub(super) enum Style {
    /// Shaded and outlined.
    Limb,
    Flat,
    /// Ragged, and only on solid tiles.
    Stain,
    /// Soft, and only on solid tiles.
    Scorch,
    Beam,
    Outline,
    /// Sharp, and only on solid tiles.
    Hole,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shape {
    centre: [f32; 2],
    axis: [f32; 2],
    half: [f32; 2],
    pub(super) radius: f32,
    colour: [u8; 4],
    /// How much of a limb is soaked, from 0 to 1.
    pub(super) blood: f32,
    pub(super) seed: f32,
    style: u32,
}

impl Shape {
    pub(super) fn block(centre: Vec2, axis: Vec2, half: Vec2, radius: f32) -> Self {
        Self {
            centre: centre.into(),
            axis: axis.into(),
            half: half.into(),
            radius,
            ..Self::zeroed()
        }
    }

    pub(super) fn disc(centre: Vec2, radius: f32) -> Self {
        Self::block(centre, Vec2::X, Vec2::ZERO, radius)
    }

    pub(super) fn line(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self::block(
            from.midpoint(to),
            (to - from).normalize_or(Vec2::X),
            vec2(from.distance(to) / 2.0, 0.0),
            radius,
        )
    }

    pub(super) fn of(geometry: Geometry, grid: Grid) -> Option<Self> {
        Some(match geometry {
            Geometry::Circle { centre, radius } => {
                Self::disc(grid.tiles(centre), radius / grid.tile)
            }
            Geometry::Capsule { from, to, radius } => {
                Self::line(grid.tiles(from), grid.tiles(to), radius / grid.tile)
            }
            Geometry::Box { centre, size, angle } => {
                let half = Vec2::from(size) / grid.tile / 2.0;
                let radius = half.min_element() * 0.7;
                Self::block(grid.tiles(centre), Vec2::from_angle(angle), half - radius, radius)
            }
            _ => return None,
        })
    }

    pub(super) fn styled(self, style: Style, colour: [u8; 4]) -> Self {
        Self { style: style as u32, colour, ..self }
    }

    pub(super) fn centre(&self) -> Vec2 {
        self.centre.into()
    }

    pub(super) fn axis(&self) -> Vec2 {
        self.axis.into()
    }

    /// The ends of its long axis, without the radius.
    pub(crate) fn ends(&self) -> [Vec2; 2] {
        [-1.0, 1.0].map(|way| self.centre() + self.axis() * self.half[0] * way)
    }

    /// Whether it is a capsule.
    pub(super) fn is_line(&self) -> bool {
        self.half[0] > 0.0 && self.half[1] == 0.0
    }

    /// A point in it, from -1 to 1 along and across.
    pub(super) fn at(&self, share: Vec2) -> Vec2 {
        self.centre() + self.axis().rotate(share * (Vec2::from(self.half) + self.radius))
    }

    /// Turned about `pivot` by a unit vector, then moved.
    pub(super) fn moved(self, pivot: Vec2, turn: Vec2, by: Vec2) -> Self {
        let centre = (pivot + turn.rotate(self.centre() - pivot) + by).into();
        Self { centre, axis: turn.rotate(self.axis()).into(), ..self }
    }

    pub(super) fn shifted(self, by: Vec2) -> Self {
        Self { centre: (self.centre() + by).into(), ..self }
    }

    /// The shape that is a `share` of the way from this one to another.
    pub(super) fn lerp(self, to: Self, share: f32) -> Self {
        let between = |from: [f32; 2], to: [f32; 2]| Vec2::from(from).lerp(to.into(), share);
        Self {
            centre: between(self.centre, to.centre).into(),
            axis: between(self.axis, to.axis).normalize_or(to.axis()).into(),
            half: between(self.half, to.half).into(),
            ..to
        }
    }

    pub(super) fn bounds(&self) -> [Vec2; 2] {
        let (axis, [along, across]) = (self.axis(), self.half);
        let reach = axis.abs() * along + axis.perp().abs() * across + self.radius;
        [self.centre() - reach, self.centre() + reach]
    }

    pub(crate) fn distance(&self, point: Vec2) -> f32 {
        let offset = point - self.centre();
        let local = vec2(offset.dot(self.axis()), offset.dot(self.axis().perp()));
        (local.abs() - Vec2::from(self.half)).max(Vec2::ZERO).length() - self.radius
    }
}

/// The box around some shapes.
pub(super) fn bounds<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Option<[Vec2; 2]> {
    shapes.map(Shape::bounds).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
