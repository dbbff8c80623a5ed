//! Casting a ray, a disc or a capsule against the hit shapes, as a melee attack does.

use woundline_core::{
    Result,
    math::{self, Vec2},
};

use super::{Geometry, Group, Outline, ShapeId, Shapes};
use crate::terrain::Terrain;

/// A ray, or an outline that moves in a straight line. It changes nothing.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    geometry: Geometry,
    offset: [f32; 2],
    mask: u32,
    skipped: Option<Group>,
}

/// Where a [`Sweep`] met a hit shape. Lengths are in the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeHit {
    /// The shape.
    pub shape: ShapeId,
    /// The share of the way that it had gone, from 0 to 1.
    pub fraction: f32,
    /// Where, on the shape.
    pub point: [f32; 2],
    /// The shape's outward normal there.
    pub normal: [f32; 2],
}

impl Sweep {
    /// A ray between two points.
    pub fn ray(from: [f32; 2], to: [f32; 2]) -> Self {
        let offset = (Vec2::from(to) - Vec2::from(from)).into();
        Self::outline(Geometry::Circle { centre: from, radius: 0.0 }, offset)
    }

    /// An outline, such as a blade's capsule, that moves by `offset` without turning. With an offset
    /// of zero, it finds a shape that the outline overlaps.
    pub fn outline(geometry: Geometry, offset: [f32; 2]) -> Self {
        Self { geometry, offset, mask: u32::MAX, skipped: None }
    }

    /// Meets only the shapes whose mask shares a bit with this one.
    #[must_use]
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Passes through the game's shapes of this [group](crate::ShapeDef::group).
    #[must_use]
    pub fn skip_group(self, group: u64) -> Self {
        Self { skipped: Some(Group::Game(group)), ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn skip_body(self, body: u64) -> Self {
        Self { skipped: Some(Group::Body(body)), ..self }
    }

    pub(crate) fn first_hit(&self, shapes: &Shapes, terrain: &Terrain) -> Result<Option<ShapeHit>> {
        let frame = terrain.frame;
        let mover = Outline::new(self.geometry, frame)?;
        let offset = frame.vector_in("the sweep's offset", self.offset)?;
        let contacts = (shapes.matching(self.mask))
            .filter(|(_, shape)| self.skipped.is_none() || shape.properties.group != self.skipped)
            .filter_map(|(slot, shape)| {
                let (fraction, near) = first_contact(&mover, offset, &shape.outline)?;
                let (_, point, normal) = shape.outline.nearest(near);
                let normal = normal.normalize_or((-offset).normalize_or(Vec2::Y));
                Some((slot, fraction, point, normal))
            });
        // The point is lifted off the shape, which may itself touch a floor.
        let in_sight = contacts.filter(|(_, _, point, normal)| {
            terrain.ray(mover.centre(), *point + *normal * 0.01).is_none()
        });
        let first = in_sight.reduce(|best, next| if next.1 < best.1 { next } else { best });
        Ok(first.map(|(slot, fraction, point, normal)| ShapeHit {
            shape: ShapeId(shapes.all.key(slot)),
            fraction,
            point: frame.point_out(point),
            normal: normal.into(),
        }))
    }
}

/// When `mover` first touches `target`, and a point beside the contact. Two rounded boxes that are
/// apart first touch at a corner of one of them.
fn first_contact(mover: &Outline, offset: Vec2, target: &Outline) -> Option<(f32, Vec2)> {
    let (ours, theirs) = (mover.corners(), target.corners());
    let edges = (0..4).map(|index| (ours[index], ours[(index + 1) % 4] - ours[index]));
    let overlaps = edges.filter_map(|(corner, edge)| {
        Some((0.0, corner + edge * target.sweep(corner, edge, mover.radius)?))
    });
    let ours_first = ours.into_iter().filter_map(|corner| {
        target.sweep(corner, offset, mover.radius).map(|share| (share, corner + offset * share))
    });
    let theirs_first = theirs.into_iter().filter_map(|corner| {
        let share = mover.sweep(corner, -offset, target.radius)?;
        let (_, touching, _) = mover.nearest(corner - offset * share);
        Some((share, touching + offset * share))
    });
    let all = overlaps.chain(ours_first).chain(theirs_first);
    all.reduce(|best, next| if math::min(best.0, next.0) < best.0 { next } else { best })
}
