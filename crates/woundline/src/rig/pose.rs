//! Facing, postures and the poses of single parts.

use std::borrow::Cow;

use woundline_ballistics::{Ballistics, Geometry, PartTurn, ShapeId};
use woundline_body::{BodyId, PartId};
use woundline_core::{
    Result, check,
    math::{self, Vec2, Vec3},
    rotation::Rotation,
};

use super::{Placement, Rigs, slot};
use crate::creature::{Posture, Skeleton, Turn};

/// Where a whole body is and how it holds itself, for [`World::pose_body`](crate::World::pose_body).
#[derive(Clone, Debug)]
pub struct Pose<'a> {
    pub(crate) feet: [f32; 2],
    pub(crate) facing: Option<f32>,
    pub(crate) posture: Option<Posture>,
    pub(crate) parts: Cow<'a, [PartPose]>,
}

impl<'a> Pose<'a> {
    /// The facing of a creature that looks towards +x.
    pub const RIGHT: f32 = 0.0;
    /// The facing of one that looks at the viewer, as `human` is drawn and spawned.
    pub const FRONT: f32 = 90.0;
    /// The facing of one that looks towards -x.
    pub const LEFT: f32 = 180.0;

    /// With its feet at a point, and with the facing and posture that it has.
    pub fn new(feet: [f32; 2]) -> Self {
        Self { feet, facing: None, posture: None, parts: Cow::Borrowed(&[]) }
    }

    /// Turns it about the upright: any angle in degrees, such as [`LEFT`](Self::LEFT).
    #[must_use]
    pub fn facing(self, degrees: f32) -> Self {
        Self { facing: Some(degrees), ..self }
    }

    /// Gives it a posture.
    #[must_use]
    pub fn posture(self, posture: Posture) -> Self {
        Self { posture: Some(posture), ..self }
    }

    /// Places these parts, as an animation has them. The others are as the posture has them.
    #[must_use]
    pub fn parts(self, parts: &'a [PartPose]) -> Self {
        Self { parts: Cow::Borrowed(parts), ..self }
    }
}

/// Where one part is in a [`Pose`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartPose {
    pub(crate) part: PartId,
    pub(crate) centre: [f32; 2],
    pub(crate) angle: f32,
}

impl PartPose {
    /// Puts the middle of a part's outline at `centre`, measured from its body's feet, and turns it
    /// anticlockwise by `angle` radians from how the facing and posture have it.
    pub fn new(part: PartId, centre: [f32; 2], angle: f32) -> Self {
        Self { part, centre, angle }
    }
}

/// A body's facing and posture.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Stance {
    /// `None` is as its rig is drawn.
    pub(crate) facing: Option<f32>,
    pub(crate) posture: Posture,
}

impl Stance {
    pub(crate) fn check(&self) -> Result<()> {
        check::within("the facing in degrees", self.facing.unwrap_or(0.0), -1e6..=1e6).map(drop)
    }

    /// Its facing as a direction, and its posture.
    pub(crate) fn resolved(&self) -> (Option<Vec2>, Posture) {
        // The compiler may take `%` of an absent facing's bytes in advance, which Valgrind reports.
        let radians = self.facing.map(|degrees| libm::fmodf(degrees, 360.0).to_radians());
        (radians.map(math::direction), self.posture)
    }
}

/// How a part is turned, and how far its middle is out of the world's plane.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Attitude {
    pub(crate) yaw: Vec2,
    pub(crate) pitch: Vec2,
    pub(crate) roll: Vec2,
    /// In tiles, towards the viewer.
    pub(crate) depth: f32,
}

impl Attitude {
    #[inline]
    pub(super) fn turn(&self) -> Turn {
        Turn { yaw: self.yaw, pitch: self.pitch, roll: self.roll }
    }

    pub(super) fn is_valid(&self) -> bool {
        let is_unit = |each: &Vec2| (each.length() - 1.0).abs() < 0.01;
        [self.yaw, self.pitch, self.roll].iter().all(is_unit) && self.depth.abs() < 1e7
    }
}

impl From<PartTurn> for Attitude {
    fn from([a, b, c, d, e, f, depth]: PartTurn) -> Self {
        Self { yaw: Vec2::new(a, b), pitch: Vec2::new(c, d), roll: Vec2::new(e, f), depth }
    }
}

impl Placement {
    #[inline]
    pub(super) fn attitude_in(&self, skeleton: &Skeleton) -> Attitude {
        self.attitude.unwrap_or_else(|| {
            let depth =
                Turn::facing(skeleton.view).apply(skeleton.bones[self.kind as usize].centre).z;
            Attitude { yaw: skeleton.view, pitch: Vec2::X, roll: Vec2::X, depth }
        })
    }
}

impl Rigs {
    pub(crate) fn stance(&self, body: BodyId) -> Stance {
        self.stances.get(body.index() as usize).copied().unwrap_or_default()
    }

    /// The attitude of the part that a shape stands for, for the history of the shapes.
    pub(crate) fn turn_of(&self, shape: ShapeId) -> Option<PartTurn> {
        let Attitude { yaw, pitch, roll, depth } = self.placement(self.owner(shape)?).attitude?;
        Some([yaw.x, yaw.y, pitch.x, pitch.y, roll.x, roll.y, depth])
    }

    pub(crate) fn set_stance(&mut self, body: BodyId, stance: Stance) {
        self.body_checksum.mark(body.index());
        *slot(&mut self.stances, body.index()) = stance;
    }

    /// Gives a part the outline that a stance gives it, or else its `own` place. Its shape
    /// is not moved yet.
    pub(crate) fn set_pose(
        &mut self,
        part: PartId,
        (yaw, posture): (Option<Vec2>, Posture),
        own: Option<&PartPose>,
        tile_size: f32,
    ) {
        let (blueprint, kind) = (self.blueprint(part), self.placement(part).kind as usize);
        let skeleton = &blueprint.skeleton;
        let (yaw, (pitch, centre)) =
            (yaw.unwrap_or(skeleton.view), skeleton.bones[kind].postures[posture as usize]);
        let (outline, attitude) =
            if own.is_none() && yaw == skeleton.view && posture == Posture::Standing {
                (blueprint.rig[kind].geometry, None)
            } else {
                let (seen, roll) = (
                    Turn::facing(yaw).apply(centre),
                    own.map_or(Vec2::X, |own| math::direction(own.angle)),
                );
                let centre = own.map_or(seen.truncate(), |own| Vec2::from(own.centre) / tile_size);
                let attitude = Attitude { yaw, pitch, roll, depth: seen.z };
                (skeleton.outline(kind, &attitude.turn(), math::snap2(centre)), Some(attitude))
            };
        let mount = self
            .placement(part)
            .mount
            .map(|mount| mount.in_stance(skeleton, &skeleton.bones[kind], (yaw, posture)));
        let placement = self.placement_mut(part);
        placement.mount = mount;
        placement.pose = outline.map(|outline| outline.transformed(tile_size, [0.0; 2]));
        placement.attitude = attitude;
    }

    /// Puts the middle of a part of a 3D world at a point, measured from its anchor.
    pub(crate) fn set_mount(&mut self, part: PartId, centre: Vec3, rotation: Rotation) {
        let mount =
            self.placement(part).mount.map(|mount| mount.at(self.bone(part), centre, rotation));
        self.placement_mut(part).mount = mount;
    }

    /// Gives a part any outline, and turns its anatomy with it. A circle shows no angle, and so
    /// turns as its parent does.
    pub(crate) fn set_outline(
        &mut self,
        ballistics: Option<&mut Ballistics>,
        part: PartId,
        outline: Geometry,
        parent: Option<PartId>,
    ) {
        self.placement_mut(part).pose = Some(outline);
        let parents_roll =
            parent.and_then(|parent| self.placement(parent).attitude).map(|each| each.roll);
        self.follow_outline(part, parents_roll.unwrap_or(Vec2::X));
        self.move_shape(ballistics, part);
    }

    pub(super) fn follow_outline(&mut self, part: PartId, circles_roll: Vec2) {
        let (skeleton, placement) = (&self.blueprint(part).skeleton, self.placement(part));
        let level = Attitude { roll: Vec2::X, ..placement.attitude_in(skeleton) };
        let usual = skeleton.outline(placement.kind as usize, &level.turn(), Vec2::ZERO);
        let roll = match usual.and_then(axis_of).zip(placement.pose.and_then(axis_of)) {
            Some((usual, now)) => math::snap2(Vec2::new(usual.x, -usual.y).rotate(now)),
            None => circles_roll,
        };
        let is_level = roll.x > 0.0 && roll.y.abs() < 1e-3;
        if placement.attitude.is_some() || !is_level {
            self.placement_mut(part).attitude = Some(Attitude { roll, ..level });
        }
    }
}

/// The way from a capsule's `from` end to its `to` end, or up a box.
fn axis_of(outline: Geometry) -> Option<Vec2> {
    match outline {
        Geometry::Capsule { from, to, .. } => {
            math::snap2(Vec2::from(to) - Vec2::from(from)).try_normalize()
        }
        Geometry::Box { angle, .. } => Some(math::direction(angle).perp()),
        _ => None,
    }
}
