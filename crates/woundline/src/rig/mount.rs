//! Where a part is in a 3D world. Its hit shape there is the solid of its anatomy.

use std::borrow::Cow;

use woundline_ballistics::Geometry3d;
use woundline_body::PartId;
use woundline_core::{
    math::{self, Vec2, Vec3},
    rotation::Rotation,
    solid::Line,
};

use crate::creature::{Bone, Posture, Skeleton};

/// Where a whole body is in a 3D world and how it holds itself, for
/// [`World::pose_body_3d`](crate::World::pose_body_3d).
#[derive(Clone, Debug)]
pub struct Pose3d<'a> {
    pub(crate) feet: [f32; 3],
    pub(crate) facing: Option<f32>,
    pub(crate) posture: Option<Posture>,
    pub(crate) parts: Cow<'a, [PartPose3d]>,
}

impl<'a> Pose3d<'a> {
    /// With its feet at a point, and with the facing and posture that it has.
    pub fn new(feet: [f32; 3]) -> Self {
        Self { feet, facing: None, posture: None, parts: Cow::Borrowed(&[]) }
    }

    /// Turns it about the upright, in degrees: 0 looks towards +x, and 90 towards +z.
    #[must_use]
    pub fn facing(self, degrees: f32) -> Self {
        Self { facing: Some(degrees), ..self }
    }

    /// Gives it a posture.
    #[must_use]
    pub fn posture(self, posture: Posture) -> Self {
        Self { posture: Some(posture), ..self }
    }

    /// Places these parts, as an animation has them. The others are as the posture has them, and
    /// organs go with the parts that hold them.
    #[must_use]
    pub fn parts(self, parts: &'a [PartPose3d]) -> Self {
        Self { parts: Cow::Borrowed(parts), ..self }
    }
}

/// Where one part is in a [`Pose3d`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartPose3d {
    pub(crate) part: PartId,
    pub(crate) centre: [f32; 3],
    pub(crate) rotation: [f32; 4],
}

impl PartPose3d {
    /// Puts the middle of a part's solid at `centre`, measured from its body's feet along the world's
    /// axes. `rotation` is a quaternion (x, y, z, w) that turns it from how it is in a creature that
    /// stands at rest, looking towards -z.
    pub fn new(part: PartId, centre: [f32; 3], rotation: [f32; 4]) -> Self {
        Self { part, centre, rotation }
    }
}

/// A point of a part's frame, turned by `rotation` and moved by `offset`, is that far from its anchor.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Mount {
    pub(crate) offset: Vec3,
    pub(crate) rotation: Rotation,
    /// What the anchor and the drift of its placement lack.
    pub(crate) anchor_z: f32,
    pub(crate) drift_z: f32,
}

impl Mount {
    /// With the part where a posture has it, in a creature that faces this way in the x and z.
    pub(super) fn in_stance(
        self,
        skeleton: &Skeleton,
        bone: &Bone,
        (facing, posture): (Vec2, Posture),
    ) -> Self {
        let ((pitch, centre), scale) = (bone.postures[posture as usize], skeleton.metres_per_tile);
        let lean = Rotation::about(Vec3::X, Vec2::new(pitch.x, -pitch.y));
        let turn = Rotation::about(Vec3::Y, Vec2::new(-facing.y, -facing.x));
        let offset = turn.apply(centre * scale - lean.apply(bone.centre * scale));
        Self { offset: math::snap3(offset), rotation: lean.then(turn), ..self }
    }

    /// With the middle of the part's solid at `centre`.
    pub(super) fn at(self, bone: &Bone, centre: Vec3, rotation: Rotation) -> Self {
        Self { offset: math::snap3(centre - rotation.apply(bone.solid.centre)), rotation, ..self }
    }

    /// A point of the part's frame, measured from the anchor.
    #[inline]
    pub(crate) fn place(&self, point: Vec3) -> Vec3 {
        self.offset + self.rotation.apply(point)
    }

    /// The part's solid, measured from the anchor.
    pub(crate) fn geometry(&self, bone: &Bone) -> Geometry3d {
        let (centre, rotation) = (self.place(bone.solid.centre).into(), self.rotation.to_array());
        Geometry3d::SweptEllipsoid {
            centre,
            half: bone.solid.half.into(),
            radii: bone.solid.radii.into(),
            rotation,
        }
    }

    #[inline]
    pub(super) fn to_shared(self, line: Line) -> Line {
        Line { origin: self.place(line.origin), direction: self.rotation.apply(line.direction) }
    }

    #[inline]
    pub(super) fn to_part(self, line: Line) -> Line {
        Line {
            origin: self.rotation.undo(line.origin - self.offset),
            direction: self.rotation.undo(line.direction),
        }
    }
}
