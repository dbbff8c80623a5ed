//! Which bone each part follows, and reading the bones' places.

use std::collections::BTreeMap;

use godot::{
    classes::{Bone2D, Skeleton2D, Skeleton3D},
    prelude::*,
};
use woundline::{BodyId, BonePose, BonePose3d, PartId, Pose, Pose3d, Posture, Result, World};
use woundline_core::name;

use crate::{frame::Frame, simulation::mistake};

/// Each part with its joint and its tip, by the names of `SkeletonProfileHumanoid`.
const HUMANOID: [(&str, &[&str]); 10] = [
    ("torso", &["Hips", "Neck"]),
    ("head", &["Head"]),
    ("arm_left", &["LeftUpperArm", "LeftHand"]),
    ("arm_right", &["RightUpperArm", "RightHand"]),
    ("hand_left", &["LeftHand"]),
    ("hand_right", &["RightHand"]),
    ("leg_left", &["LeftUpperLeg", "LeftFoot"]),
    ("leg_right", &["RightUpperLeg", "RightFoot"]),
    ("foot_left", &["LeftFoot"]),
    ("foot_right", &["RightFoot"]),
];

/// A skeleton of either dimension.
pub(crate) trait Bones {
    type Bone: Clone;

    fn find(&self, name: &str) -> Option<Self::Bone>;
}

/// The names of each part's joint and, if it has one, its tip.
#[derive(Default)]
pub(crate) struct Table(BTreeMap<String, Vec<String>>);

impl Table {
    /// The user's rows, and for the other parts those humanoid ones that the skeleton has bones for.
    pub(crate) fn new(skeleton: &impl Bones, given: &VarDictionary) -> Result<Self> {
        let has = |bone: &str| skeleton.find(bone).is_some();
        let usual = HUMANOID.iter().filter(|(_, bones)| has(bones[0]));
        let mut rows = BTreeMap::from_iter(usual.map(|(part, bones)| {
            let bones = bones.iter().filter(|bone| has(bone)).map(|bone| (*bone).to_owned());
            ((*part).to_owned(), bones.collect())
        }));
        for (part, bones) in given.iter_shared() {
            let (part, bones) = (part.stringify().to_string(), bones.stringify().to_string());
            let bones = Vec::from_iter(bones.split(',').map(|bone| bone.trim().to_owned()));
            if let Some(missing) = bones.iter().find(|bone| !has(bone)) {
                return Err(mistake(format!("its skeleton has no bone `{missing}`, for `{part}`")));
            } else if bones.len() > 2 {
                return Err(mistake(format!(
                    "`{part}` takes a bone, or two with a comma between them"
                )));
            }
            rows.insert(part.trim().to_lowercase(), bones);
        }
        match rows.is_empty() {
            true => Err(mistake(
                "its skeleton has no humanoid bone names, such as Hips; name its bones in `bones`",
            )),
            false => Ok(Self(rows)),
        }
    }

    /// The bone of a part, or an empty string.
    pub(crate) fn bone_of(&self, part: &str) -> &str {
        self.0.get(part).map_or("", |bones| &bones[0])
    }

    /// The bones of all but these parts.
    pub(crate) fn bones_without(&self, parts: &[woundline::Name]) -> impl Iterator<Item = &str> {
        let lost = self.0.iter().filter(|(part, _)| !parts.iter().any(|name| name.matches(part)));
        lost.map(|(_, bones)| bones[0].as_str())
    }

    /// Finds the bones of the parts that a body has.
    pub(crate) fn bind<S: Bones>(
        &self,
        skeleton: &S,
        world: &World,
        body: BodyId,
    ) -> Result<Vec<Bound<S>>> {
        let (bodies, mut bound) = (world.bodies()?, Vec::new());
        for (part, bones) in &self.0 {
            let mut found = bones.iter().filter_map(|bone| skeleton.find(bone));
            match (bodies.find_part(body, part), found.next()) {
                (Ok(part), Some(joint)) => bound.push(Bound { part, joint, tip: found.next() }),
                _ if HUMANOID.iter().any(|(usual, _)| usual == part) => {}
                // A part that the creature has lost is no mistake.
                _ => {
                    for root in bodies.parts(body)?.take(1) {
                        name::position(
                            "part",
                            part,
                            world.creature_of(root)?.anatomy().part_names(),
                        )?;
                    }
                }
            }
        }
        Ok(bound)
    }
}

pub(crate) struct Bound<S: Bones> {
    part: PartId,
    joint: S::Bone,
    tip: Option<S::Bone>,
}

impl Bones for Gd<Skeleton3D> {
    type Bone = i32;

    fn find(&self, name: &str) -> Option<i32> {
        Some(self.find_bone(name)).filter(|index| *index >= 0)
    }
}

impl Bones for Gd<Skeleton2D> {
    type Bone = Gd<Bone2D>;

    fn find(&self, name: &str) -> Option<Gd<Bone2D>> {
        let named = self.find_children_ex(name).type_("Bone2D").owned(false).done();
        named.iter_shared().find(|node| node.get_name() == name)?.try_cast().ok()
    }
}

/// What a body is posed from.
pub(crate) struct Stance<'a, N: GodotClass, S: Bones> {
    pub(crate) node: &'a Gd<N>,
    pub(crate) posture: Posture,
    pub(crate) skeleton: Option<(&'a S, &'a [Bound<S>])>,
}

impl Stance<'_, Node3D, Gd<Skeleton3D>> {
    pub(crate) fn apply(&self, world: &mut World, body: BodyId, _: Frame) -> Result<()> {
        let at = self.node.get_global_transform();
        // A node looks towards its -z, and a humanoid skeleton towards its +z.
        let ahead =
            self.skeleton.map_or(-at.basis.col_c(), |(it, _)| it.get_global_basis().col_c());
        let (feet, facing) = (at.origin.to_array(), libm::atan2f(ahead.z, ahead.x).to_degrees());
        let pose = Pose3d::new(feet).facing(facing).posture(self.posture);
        let Some((skeleton, bound)) = self.skeleton else {
            let is_same =
                (world.body_position_3d(body)?, world.facing(body)?, world.posture(body)?);
            return if is_same == (feet, facing, self.posture) {
                Ok(())
            } else {
                world.pose_body_3d(body, pose)
            };
        };
        let (space, count) = (skeleton.get_global_transform(), skeleton.get_bone_count());
        let now = |bone: i32| space * skeleton.get_bone_global_pose(bone);
        let about = Basis::from_diagonal(-1.0, 1.0, -1.0);
        let bones = bound
            .iter()
            .filter(|it| it.joint < count && it.tip.is_none_or(|tip| tip < count))
            .map(|it| {
                let (joint, rest) = (now(it.joint), skeleton.get_bone_global_rest(it.joint));
                let turn = rotation(joint.basis) * rotation(rest.basis).inverse() * rotation(about);
                let pose = BonePose3d::new(
                    it.part,
                    (joint.origin - at.origin).to_array(),
                    [turn.x, turn.y, turn.z, turn.w],
                );
                it.tip.map_or(pose, |tip| pose.towards((now(tip).origin - at.origin).to_array()))
            });
        world.pose_skeleton_3d(body, pose, &Vec::from_iter(bones))
    }
}

/// A bone that is scaled to nothing, to hide a lost limb, has no rotation of its own.
pub(crate) fn rotation(basis: Basis) -> Quaternion {
    let axes = [basis.col_a(), basis.col_b()].map(Vector3::try_normalized);
    let Some((x, z)) =
        axes[0].zip(axes[1]).and_then(|(x, y)| Some((x, x.cross(y).try_normalized()?)))
    else {
        return Quaternion::default();
    };
    Basis::from_cols(x, z.cross(x), z).get_quaternion()
}

impl Stance<'_, Node2D, Gd<Skeleton2D>> {
    pub(crate) fn apply(&self, world: &mut World, body: BodyId, frame: Frame) -> Result<()> {
        let at = self.node.get_global_transform();
        let space = self.skeleton.map_or(at, |(it, _)| it.get_global_transform());
        let (feet, facing) = (
            frame.point(at.origin).xy(),
            if space.determinant() < 0.0 { Pose::LEFT } else { Pose::RIGHT },
        );
        let pose = Pose::new(feet).facing(facing).posture(self.posture);
        let Some((_, bound)) = self.skeleton else {
            let is_same = (world.body_position(body)?, world.facing(body)?, world.posture(body)?);
            return if is_same == (feet, facing, self.posture) {
                Ok(())
            } else {
                world.pose_body(body, pose)
            };
        };
        let from_feet =
            |bone: &Gd<Bone2D>| frame.vector(bone.get_global_position() - at.origin).xy();
        let is_there = |bone: &&Gd<Bone2D>| bone.is_instance_valid() && bone.is_inside_tree();
        let upright =
            if facing == Pose::LEFT { Transform2D::FLIP_X } else { Transform2D::IDENTITY };
        let bones = bound.iter().filter(|it| is_there(&&it.joint)).map(|it| {
            let (rest, now) =
                ((upright * it.joint.get_skeleton_rest()).a, it.joint.get_global_transform().a);
            // With y down, Godot's angles run clockwise.
            let pose = BonePose::new(
                it.part,
                from_feet(&it.joint),
                -libm::atan2f(rest.cross(now), rest.dot(now)),
            );
            it.tip.as_ref().filter(is_there).map_or(pose, |tip| pose.towards(from_feet(tip)))
        });
        world.pose_skeleton(body, pose, &Vec::from_iter(bones))
    }
}
