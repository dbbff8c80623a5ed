//! Turning a line in the world into a line through a posed body's solid anatomy.

use std::borrow::Cow;

use woundline_ballistics::{Ballistics, Geometry, Moment, PastShape};
use woundline_body::{Aim, Bodies, PartId, internal::Posing};
use woundline_core::{
    math::{self, Vec2, Vec3},
    random::Random,
    solid::Line,
};

use super::{Placement, Rigs, pose::Attitude, tile_size};
use crate::creature::Turn;

/// An aimed blow passes within this share of a part's depth from its middle.
const AIMED_SPREAD: f32 = 0.35;

/// No line runs nearer than this share to a part's edge, so that every hit has a track.
const EDGE: f32 = 0.97;

/// A line in the world's plane. `direction` has a length of 1.
#[derive(Clone, Copy)]
pub(crate) struct FlatLine {
    pub(crate) point: Vec2,
    pub(crate) direction: Vec2,
    /// A shot or a blade goes for the middle of a body's depth, and a shard passes anywhere.
    pub(crate) is_aimed: bool,
}

impl FlatLine {
    pub(crate) fn new(line: Line, is_aimed: bool) -> Self {
        Self { point: line.origin.truncate(), direction: line.direction.truncate(), is_aimed }
    }
}

/// The rigs, with what is needed to measure them in metres.
#[derive(Clone, Copy)]
pub(crate) struct Posed<'a> {
    pub(crate) rigs: &'a Rigs,
    pub(crate) tile_size: f32,
    /// A moment of the past to take the parts from, and how far one body then was from where it is.
    past: Option<(Moment<'a>, Vec3)>,
}

impl<'a> Posed<'a> {
    #[inline]
    pub(crate) fn new(rigs: &'a Rigs, ballistics: Option<&Ballistics>) -> Self {
        Self { rigs, tile_size: tile_size(ballistics), past: None }
    }

    /// With the body of `part` as it was at a moment. Its parts that have no shape go with `part`.
    #[inline]
    pub(crate) fn at(self, moment: Option<Moment<'a>>, part: PartId) -> Self {
        let past = moment.and_then(|moment| {
            let then = moment.shape(self.rigs.placement(part).shape?)?.centre();
            Some((moment, then - self.rigs.geometry(part)?.centre()))
        });
        Self { past, ..self }
    }

    #[inline]
    fn placement(&self, part: PartId) -> Cow<'a, Placement> {
        match self.past {
            None => Cow::Borrowed(self.rigs.placement(part)),
            Some((moment, shift)) => Cow::Owned(self.past_placement(part, moment, shift)),
        }
    }

    fn past_placement(&self, part: PartId, moment: Moment<'_>, shift: Vec3) -> Placement {
        let mut then = *self.rigs.placement(part);
        let anchor = then.anchor() + shift;
        then.set_anchor(anchor);
        match then.shape.and_then(|shape| moment.shape(shape)) {
            Some(PastShape::Flat(outline, turn)) => {
                then.pose = Some(outline.transformed(1.0, (-anchor).truncate().into()));
                then.attitude = turn.map(Attitude::from).filter(Attitude::is_valid);
            }
            Some(PastShape::Solid(centre, rotation)) => {
                let bone = self.rigs.bone(part);
                then.mount = then.mount.map(|mount| mount.at(bone, centre - anchor, rotation));
            }
            None => {}
        }
        then
    }
}

/// A point of a part, less `pivot` and then turned, is that far from `place`. All are in metres.
struct Transform {
    turn: Turn,
    pivot: Vec3,
    place: Vec3,
}

impl Posed<'_> {
    /// The part that a line meets first, when it has met the outline of `part`. Seen from the side,
    /// one outline hides others at other depths, as a near leg hides the far one.
    pub(crate) fn part_at_depth(
        &self,
        bodies: &Bodies,
        part: PartId,
        line: FlatLine,
        random: &mut Random,
    ) -> PartId {
        if self.placement(part).attitude.is_none() {
            return part;
        }
        let depth_and_reach = |part: PartId| {
            let Transform { turn, place, .. } = self.transform(part);
            let towards_viewer = turn.undo(Vec3::Z);
            (place.z, self.rigs.bone(part).solid.support(towards_viewer).dot(towards_viewer))
        };
        let (own_depth, mut total) = depth_and_reach(part);
        let (own_reach, mut chosen) = (total, part);
        for other in
            bodies.root_of(part).and_then(|root| bodies.subtree(root)).into_iter().flatten()
        {
            let Some(outline) = self.placement(other).geometry() else { continue };
            let (depth, reach) = depth_and_reach(other);
            let offset = line.point - Vec2::from(outline.centre());
            let spans =
                |way: Vec2, margin: f32| offset.dot(way).abs() < half_width(outline, way) + margin;
            if (depth - own_depth).abs() <= own_reach
                || !spans(line.direction.perp(), 0.0)
                || !spans(line.direction, self.tile_size / 2.0)
            {
                continue;
            }
            // An aimed blow keeps to the middle of the body's depth, and so passes beside an arm.
            if line.is_aimed && depth.abs() < reach && own_depth.abs() > own_reach {
                return other;
            }
            if !line.is_aimed || depth.abs() <= own_depth.abs() * 1.1 {
                // Each is chosen by its thickness.
                total += reach;
                chosen = if random.chance(reach / total) { other } else { chosen };
            }
        }
        chosen
    }

    /// Where a line crosses a part's outline, in proportion, is where it crosses the part's solid.
    pub(crate) fn aim(&self, part: PartId, line: FlatLine, random: &mut Random) -> Aim {
        let (turn, across) = (self.transform(part).turn, line.direction.perp());
        let share = self.placement(part).geometry().map_or(0.0, |outline| {
            let offset = (line.point - Vec2::from(outline.centre())).dot(across);
            (offset / math::max(half_width(outline, across), math::TINY)).clamp(-EDGE, EDGE)
        });
        let spread = if line.is_aimed { AIMED_SPREAD } else { EDGE };
        let (up, side) = (turn.undo(across.extend(0.0)), turn.undo(Vec3::Z));
        let point = self.rigs.bone(part).solid.point_within(
            up,
            share,
            side,
            random.between([-spread, spread]),
        );
        Aim::line(point.into(), turn.undo(line.direction.extend(0.0)).into())
    }

    /// As [`aim`](Self::aim), in either kind of world. In 3D a line that misses the part's solid is
    /// moved to just inside it.
    pub(crate) fn aim_along(
        &self,
        part: PartId,
        line: Line,
        is_aimed: bool,
        random: &mut Random,
    ) -> Aim {
        let placement = self.placement(part);
        let Some(mount) = placement.mount else {
            return self.aim(part, FlatLine::new(line, is_aimed), random);
        };
        let own = mount.to_part(Line { origin: line.origin - placement.anchor(), ..line });
        let inside = self.rigs.bone(part).solid.pull_inside(own);
        Aim::line(math::snap3(inside.origin).into(), math::snap3(inside.direction).into())
    }

    /// The middle of a part in the world, now or at a moment. An organ is found in the shape that holds it.
    pub(crate) fn middle_of(
        self,
        bodies: &Bodies,
        part: PartId,
        moment: Option<Moment<'_>>,
    ) -> Option<Vec3> {
        let mut holders = std::iter::successors(Some(part), |part| bodies.part(*part).ok()?.parent);
        let holder = holders.find(|part| self.rigs.placement(*part).pose.is_some())?;
        let posed = self.at(moment, holder);
        let placement = posed.placement(holder);
        if let Some(mount) = placement.mount {
            return Some(placement.anchor() + mount.place(self.rigs.bone(part).solid.centre));
        }
        let outline = placement.geometry()?;
        // The reverse of `aim`: its place in the solid, in proportion, is its place in the outline.
        let (turn, solid) = (posed.transform(holder).turn, self.rigs.bone(holder).solid);
        let offset = self.rigs.bone(part).solid.centre - solid.centre;
        let along = |axis: Vec2| {
            let way = turn.undo(axis.extend(0.0));
            offset.dot(way) / math::max(solid.support(way).dot(way), math::TINY)
                * half_width(outline, axis)
        };
        Some((Vec2::from(outline.centre()) + Vec2::from(Vec2::AXES.map(along))).extend(0.0))
    }

    /// A direction in a part's frame, as it is in the world, or is seen in a 2D one's plane.
    pub(crate) fn in_world(&self, part: PartId, direction: [f32; 3]) -> Vec3 {
        let way = self
            .to_shared(part, Line { origin: Vec3::ZERO, direction: direction.into() })
            .direction;
        math::snap3(if self.placement(part).mount.is_some() { way } else { way.with_z(0.0) })
    }

    #[inline]
    fn transform(&self, part: PartId) -> Transform {
        let (placement, skeleton) = (self.placement(part), &self.rigs.blueprint(part).skeleton);
        let (attitude, rest) =
            (placement.attitude_in(skeleton), skeleton.bones[placement.kind as usize].centre);
        let centre = match placement.pose {
            Some(outline) => Vec2::from(outline.centre()) / self.tile_size,
            None => Turn::facing(attitude.yaw).apply(rest).truncate(),
        };
        let scale = skeleton.metres_per_tile;
        Transform {
            turn: attitude.turn(),
            pivot: rest * scale,
            place: centre.extend(attitude.depth) * scale,
        }
    }
}

impl Posing for Posed<'_> {
    fn to_shared(&self, part: PartId, line: Line) -> Line {
        if let Some(mount) = self.placement(part).mount {
            return mount.to_shared(line);
        }
        let Transform { turn, pivot, place } = self.transform(part);
        Line {
            origin: place + turn.apply(line.origin - pivot),
            direction: turn.apply(line.direction),
        }
    }

    #[inline]
    fn to_part(&self, part: PartId, line: Line) -> Line {
        if let Some(mount) = self.placement(part).mount {
            return mount.to_part(line);
        }
        let Transform { turn, pivot, place } = self.transform(part);
        Line {
            origin: pivot + turn.undo(line.origin - place),
            direction: turn.undo(line.direction),
        }
    }
}

/// How far an outline reaches from its middle in a direction.
fn half_width(outline: Geometry, way: Vec2) -> f32 {
    match outline {
        Geometry::Circle { radius, .. } => radius,
        Geometry::Capsule { from, to, radius } => {
            (Vec2::from(to) - Vec2::from(from)).dot(way).abs() / 2.0 + radius
        }
        Geometry::Box { size, angle, .. } => {
            let axis = math::direction(angle);
            (size[0] * axis.dot(way).abs() + size[1] * axis.perp_dot(way).abs()) / 2.0
        }
        _ => 0.0,
    }
}
