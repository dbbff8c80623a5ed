//! Fitting parts to the bones of a game's skeleton, whose rest pose and proportions are its own.

use woundline_body::{Bodies, BodyId, PartId};
use woundline_core::{
    Result,
    math::{self, Vec2, Vec3},
    rotation::Rotation,
};

use super::{Rigs, mount::PartPose3d, pose::PartPose};
use crate::creature::{Posture, Turn};

/// The bone that one part follows, for [`World::pose_skeleton`](crate::World::pose_skeleton).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BonePose {
    span: Span,
    angle: f32,
}

impl BonePose {
    /// A bone that starts at `joint`, measured from the body's feet, and has turned anticlockwise by
    /// `angle` radians from the skeleton's rest pose.
    pub fn new(part: PartId, joint: [f32; 2], angle: f32) -> Self {
        Self { span: Span { part, joint: Vec2::from(joint).extend(0.0), tip: None }, angle }
    }

    /// Lays the part between the joint and this point, such as an arm's wrist.
    #[must_use]
    pub fn towards(self, tip: [f32; 2]) -> Self {
        Self { span: Span { tip: Some(Vec2::from(tip).extend(0.0)), ..self.span }, ..self }
    }
}

/// The bone that one part follows, for [`World::pose_skeleton_3d`](crate::World::pose_skeleton_3d).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BonePose3d {
    span: Span,
    rotation: [f32; 4],
}

impl BonePose3d {
    /// A bone that starts at `joint`, measured from the body's feet along the world's axes.
    /// `rotation` is a quaternion (x, y, z, w) that turns the bone from how it is when the skeleton
    /// rests and looks towards -z. The rest pose may have its arms out or down.
    pub fn new(part: PartId, joint: [f32; 3], rotation: [f32; 4]) -> Self {
        Self { span: Span { part, joint: joint.into(), tip: None }, rotation }
    }

    /// Lays the part between the joint and this point, such as an arm's wrist.
    #[must_use]
    pub fn towards(self, tip: [f32; 3]) -> Self {
        Self { span: Span { tip: Some(tip.into()), ..self.span }, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Span {
    part: PartId,
    joint: Vec3,
    tip: Option<Vec3>,
}

impl Span {
    fn direction(&self) -> Option<Vec3> {
        (self.tip? - self.joint).try_normalize()
    }
}

/// One body's parts, to be fitted to bones.
pub(crate) struct Fitter<'a> {
    pub(crate) bodies: &'a Bodies,
    pub(crate) rigs: &'a Rigs,
    pub(crate) body: BodyId,
}

impl Fitter<'_> {
    pub(crate) fn fit_2d(
        &self,
        bones: &[BonePose],
        (yaw, posture): (Vec2, Posture),
        tile_size: f32,
        parts: &mut Vec<PartPose>,
    ) {
        for &BonePose { span, angle } in bones.iter().filter(|bone| self.has(bone.span.part)) {
            let pitch = self.rigs.bone(span.part).postures[posture as usize].0;
            let turn = Turn { yaw, pitch, roll: math::direction(angle) };
            let scale = tile_size / self.rigs.blueprint(span.part).skeleton.metres_per_tile;
            let own = turn.apply(self.axis(span.part)).with_z(0.0);
            let (centre, direction) = self.fit(span, bones.iter().map(|it| it.span), own, scale);
            // A part that points at the viewer, as a foot may, has no angle to correct.
            let swing = direction
                .filter(|_| own.length() > 0.3)
                .map_or(0.0, |direction| libm::atan2f(own.cross(direction).z, own.dot(direction)));
            parts.push(PartPose::new(span.part, centre.truncate().into(), angle + swing));
        }
    }

    pub(crate) fn fit_3d(&self, bones: &[BonePose3d], parts: &mut Vec<PartPose3d>) -> Result<()> {
        for &BonePose3d { span, rotation } in bones.iter().filter(|bone| self.has(bone.span.part)) {
            let rotation = Rotation::new("a bone's rotation", rotation)?;
            let own = rotation.apply(self.axis(span.part));
            let (centre, direction) = self.fit(span, bones.iter().map(|it| it.span), own, 1.0);
            let rotation = direction.map_or(rotation, |to| rotation.then(Rotation::arc(own, to)));
            parts.push(PartPose3d::new(span.part, centre.into(), rotation.to_array()));
        }
        Ok(())
    }

    /// The part's middle, and the way that it must point if that is not its `own`.
    fn fit(
        &self,
        span: Span,
        mut all: impl Iterator<Item = Span>,
        own: Vec3,
        units_per_metre: f32,
    ) -> (Vec3, Option<Vec3>) {
        if let Some(tip) = span.tip {
            return (span.joint.midpoint(tip), span.direction());
        }
        // A hand goes on in the line of its arm, wherever the rest pose has the arm.
        let limb = self.parent(span.part).filter(|parent| {
            self.parent(*parent).is_some() && self.axis(*parent).dot(self.axis(span.part)) > 0.9
        });
        let direction = limb.and_then(|limb| all.find(|each| each.part == limb)?.direction());
        let solid = self.rigs.bone(span.part).solid;
        let half_length = solid.half.length() + solid.radii.dot(self.axis(span.part).abs());
        // The joints of a head and a foot lie a quarter of the way along them, and a wrist at the end.
        let reach = direction.unwrap_or(own * 0.5) * half_length * units_per_metre;
        (span.joint + reach, direction)
    }

    /// The way that a part points at rest: from a capsule's `from` to its `to`, or else along its
    /// longest radius and away from its parent.
    fn axis(&self, part: PartId) -> Vec3 {
        let solid = self.rigs.bone(part).solid;
        solid.half.try_normalize().unwrap_or_else(|| {
            let longer = |a: Vec3, b: Vec3| if solid.radii.dot(b - a) > 0.0 { b } else { a };
            let axis = longer(longer(Vec3::Y, Vec3::Z), Vec3::X);
            let from = self.parent(part).map(|parent| self.rigs.bone(parent).solid.centre);
            if from.is_some_and(|from| axis.dot(solid.centre - from) < 0.0) { -axis } else { axis }
        })
    }

    fn parent(&self, part: PartId) -> Option<PartId> {
        self.bodies.part(part).ok()?.parent
    }

    fn has(&self, part: PartId) -> bool {
        self.bodies.part(part).is_ok_and(|it| it.part.attached && it.part.body == Some(self.body))
    }
}
