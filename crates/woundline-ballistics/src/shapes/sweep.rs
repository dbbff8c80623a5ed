//! Casting a ray, a disc or a capsule against the hit shapes, as a melee attack does.

use woundline_core::{
    Error, ErrorKind, Result,
    math::{self, Vec2, Vec3},
    point::Point,
    with_depth,
};

use super::{
    AnyGeometry, Form, Geometry, Geometry3d, Group, Moment, Outline, Place, ShapeId, Shapes, Volume,
};
use crate::scenery::Scenery;

/// A capsule in 3D moves as a row of at most this many balls.
const MAX_BALLS: u32 = 64;

/// A ray, or an outline that moves in a straight line. It changes nothing.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    geometry: AnyGeometry,
    offset: Point,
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
    #[doc(hidden)]
    pub depth: Option<[f32; 2]>,
}

with_depth!(ShapeHit { 0: point => point_3d, 1: normal => normal_3d });

impl Sweep {
    /// A ray between two points.
    pub fn ray(from: [f32; 2], to: [f32; 2]) -> Self {
        let offset = (Vec2::from(to) - Vec2::from(from)).into();
        Self::outline(Geometry::Circle { centre: from, radius: 0.0 }, offset)
    }

    /// An outline, such as a blade's capsule, that moves by `offset` without turning. With an offset
    /// of zero, it finds a shape that the outline overlaps.
    pub fn outline(geometry: Geometry, offset: [f32; 2]) -> Self {
        Self {
            geometry: AnyGeometry::Flat(geometry),
            offset: offset.into(),
            mask: u32::MAX,
            skipped: None,
        }
    }

    /// As [`ray`](Self::ray), in a 3D world.
    pub fn ray_3d(from: [f32; 3], to: [f32; 3]) -> Self {
        let offset = (Vec3::from(to) - Vec3::from(from)).into();
        Self::volume(Geometry3d::Sphere { centre: from, radius: 0.0 }, offset)
    }

    /// As [`outline`](Self::outline), in a 3D world. Only a sphere or a capsule can be swept.
    pub fn volume(geometry: Geometry3d, offset: [f32; 3]) -> Self {
        Self {
            geometry: AnyGeometry::Solid(geometry),
            offset: offset.into(),
            mask: u32::MAX,
            skipped: None,
        }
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

    pub(crate) fn first_hit(
        &self,
        shapes: &Shapes,
        moment: Option<Moment<'_>>,
        scenery: Scenery<'_>,
    ) -> Result<Option<ShapeHit>> {
        let frame = scenery.frame();
        let (outline, volume) = self.geometry.resolve(frame)?;
        if volume.is_some_and(|it| it.is_box() || it.radii != Vec3::splat(it.radii.x)) {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                "only a sphere or a capsule can be swept in 3D",
            ));
        }
        let offset = frame.offset_in("the sweep's offset", self.offset)?;
        let contacts = (shapes.matching(self.mask))
            .filter(|(_, shape)| self.skipped.is_none() || shape.properties.group != self.skipped)
            .filter_map(|(slot, shape)| {
                let past = match moment.filter(|_| shape.material.is_none()) {
                    Some(moment) => Some(moment.place(ShapeId(shapes.all.key(slot)))?),
                    None => None,
                };
                let form = past.as_ref().map_or(shapes.form(slot), Place::form);
                let (fraction, near) = match form {
                    Form::Solid(_) => first_ball(volume.as_ref()?, offset, form)?,
                    Form::Flat(target) => first_contact(&outline, offset.truncate(), target)
                        .map(|(fraction, near)| (fraction, near.extend(0.0)))?,
                };
                let (_, point, normal) = form.nearest(near);
                let normal = normal.normalize_or((-offset).normalize_or(Vec3::Y));
                Some((slot, fraction, point, normal))
            });
        // The point is lifted off the shape, which may itself touch a floor.
        let start = volume.map_or(outline.centre().extend(0.0), |volume| volume.centre);
        let in_sight = contacts.filter(|(_, _, point, normal)| {
            scenery.ray([start, *point + *normal * 0.01]).is_none()
        });
        let first = in_sight.reduce(|best, next| if next.1 < best.1 { next } else { best });
        Ok(first.map(|(slot, fraction, point, normal)| {
            let ([point, normal], depth) =
                woundline_core::point::split([frame.place_out(point), frame.direction_out(normal)]);
            ShapeHit { shape: ShapeId(shapes.all.key(slot)), fraction, point, normal, depth }
        }))
    }
}

/// As [`first_contact`], for a capsule in 3D.
fn first_ball(mover: &Volume, offset: Vec3, target: Form<'_>) -> Option<(f32, Vec3)> {
    let (half, radius) = (mover.rotation.apply(mover.half), mover.radii.x);
    let steps = ((2.0 * half.length() / radius) as u32).min(MAX_BALLS) + 1;
    let ends = [mover.centre - half, mover.centre + half];
    let overlap = target
        .sweep(ends[0], half * 2.0, radius)
        .map(|share| (0.0, ends[0] + half * (2.0 * share)));
    let balls = (0..=steps).map(|step| ends[0] + half * (2.0 * step as f32 / steps as f32));
    let contacts = balls.filter_map(|ball| {
        target.sweep(ball, offset, radius).map(|share| (share, ball + offset * share))
    });
    overlap.or_else(|| contacts.reduce(|best, next| if next.0 < best.0 { next } else { best }))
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
