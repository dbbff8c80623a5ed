//! Bodies that follow a skinned mesh's joints.

use bevy::{
    ecs::system::SystemParam,
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    prelude::*,
};
use woundline::{BodyId, BonePose3d, Error, ErrorKind, PartId, Pose3d};

use crate::{
    body::{self, BodyState, Rigged, Stance},
    simulation::{Refused, Simulation},
};

/// Each part with its joint and its tip. A bone has its names in Godot and VRM, and in Mixamo.
const HUMANOID: [[&str; 3]; 10] = [
    ["torso", "Hips", "Neck"],
    ["head", "Head", ""],
    ["arm_left", "LeftUpperArm|LeftArm", "LeftHand"],
    ["arm_right", "RightUpperArm|RightArm", "RightHand"],
    ["hand_left", "LeftHand", ""],
    ["hand_right", "RightHand", ""],
    ["leg_left", "LeftUpperLeg|LeftUpLeg", "LeftFoot"],
    ["leg_right", "RightUpperLeg|RightUpLeg", "RightFoot"],
    ["foot_left", "LeftFoot", ""],
    ["foot_right", "RightFoot", ""],
];

/// Makes the body of this entity, in a 3D world, follow the joints of a `SkinnedMesh` among its
/// descendants, as soon as that has loaded. Joints are found by their `Name`.
#[derive(Clone, Debug, Component)]
#[require(Binding)]
pub struct Rig {
    bones: Vec<[String; 3]>,
    looks: Dir3,
}

impl Default for Rig {
    /// Without bones.
    fn default() -> Self {
        Self { bones: Vec::new(), looks: Dir3::Z }
    }
}

impl Rig {
    /// For a human, with the bone names of Mixamo or of Godot's humanoid profile.
    pub fn humanoid() -> Self {
        Self { bones: HUMANOID.map(|row| row.map(str::to_owned)).into(), ..Self::default() }
    }

    /// Has a part follow a joint, in place of any that it had. With a [tip](BonePose3d::towards) it lies
    /// between the two.
    #[must_use]
    pub fn bone(mut self, part: &str, joint: &str, tip: Option<&str>) -> Self {
        self.bones.retain(|[each, ..]| each != part);
        self.bones.push([part, joint, tip.unwrap_or("")].map(str::to_owned));
        self
    }

    /// The level way that the mesh looks at rest. By default it is +z, as in glTF.
    #[must_use]
    pub fn looking(self, looks: Dir3) -> Self {
        Self { looks, ..self }
    }
}

struct Bone {
    part: PartId,
    joint: Entity,
    tip: Option<Entity>,
    /// From a creature that looks towards -z to the joint's own frame.
    into_joint: Quat,
}

#[derive(Default, Component)]
pub(crate) struct Binding {
    /// The body that the bones were found for.
    body: Option<BodyId>,
    bones: Vec<Bone>,
}

#[derive(SystemParam)]
pub(crate) struct Skins<'w, 's> {
    children: Query<'w, 's, &'static Children>,
    skins: Query<'w, 's, &'static SkinnedMesh>,
    names: Query<'w, 's, &'static Name>,
    bindposes: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
}

impl Skins<'_, '_> {
    /// The joints under an entity that have loaded, with their inverse bind poses.
    fn joints(&self, root: Entity) -> impl Iterator<Item = (Entity, Mat4)> {
        let all = [root].into_iter().chain(self.children.iter_descendants(root));
        let skins = all.filter_map(|entity| self.skins.get(entity).ok()).filter_map(|skin| {
            Some((skin, self.bindposes.as_ref()?.get(&skin.inverse_bindposes)?))
        });
        skins.flat_map(|(skin, poses)| skin.joints.iter().copied().zip(poses.iter().copied()))
    }

    fn find(&self, root: Entity, wanted: &str) -> woundline::Result<(Entity, Mat4)> {
        let is_named = |name: &Name| {
            // Mixamo puts a prefix on each name.
            let short = name.rsplit(':').next().unwrap_or(name).trim_start_matches("mixamorig");
            wanted.split('|').any(|each| each == name.as_str() || each.eq_ignore_ascii_case(short))
        };
        let found = self.joints(root).find(|(joint, _)| self.names.get(*joint).is_ok_and(is_named));
        found.ok_or_else(|| {
            let why = format!("its rig has no joint named `{}`", wanted.replace('|', "` or `"));
            Error::new(ErrorKind::UnknownName, why)
        })
    }

    fn bind(
        &self,
        (root, rig): (Entity, &Rig),
        body: BodyId,
        simulation: &Simulation,
    ) -> woundline::Result<Vec<Bone>> {
        simulation.level()?;
        let (bodies, mut bones) = (simulation.bodies()?, Vec::new());
        let into_mesh = Transform::IDENTITY.looking_to(rig.looks, Dir3::Y).rotation;
        for [name, joint, tip] in &rig.bones {
            let (joint, bindpose) = self.find(root, joint)?;
            let tip = (!tip.is_empty()).then(|| self.find(root, tip)).transpose()?;
            let into_joint = bindpose.to_scale_rotation_translation().1 * into_mesh;
            match bodies.find_part(body, name) {
                Ok(part) => bones.push(Bone { part, joint, tip: tip.map(|it| it.0), into_joint }),
                // A part that the creature has lost is no mistake.
                Err(error) => {
                    let root = bodies.parts(body)?.next().ok_or_else(|| error.clone())?;
                    let mut known = simulation.creature_of(root)?.anatomy().part_names();
                    known.find(|each| each.matches(name)).ok_or(error)?;
                }
            }
        }
        Ok(bones)
    }
}

type Rigging<'a> = (Entity, Ref<'a, Rig>, &'a mut Binding, &'a BodyState);

pub(crate) fn bind(
    mut commands: Commands,
    mut rigs: Query<Rigging<'_>>,
    skins: Skins,
    mut lost: RemovedComponents<Rig>,
    simulation: Res<Simulation>,
    mut refusals: MessageWriter<Refused>,
) {
    for entity in lost.read() {
        _ = commands.get_entity(entity).map(|mut it| _ = it.try_remove::<Rigged>());
    }
    for (entity, rig, mut binding, state) in &mut rigs {
        // A scene that is loaded again has new joints.
        if rig.is_changed() || binding.bones.iter().any(|bone| !skins.names.contains(bone.joint)) {
            *binding = Binding::default();
            commands.entity(entity).try_remove::<Rigged>();
        }
        if binding.body == Some(state.id) || skins.joints(entity).next().is_none() {
            continue;
        }
        binding.body = Some(state.id);
        match skins.bind((entity, &rig), state.id, &simulation) {
            Ok(bones) => {
                binding.bones = bones;
                commands.entity(entity).try_insert(Rigged);
            }
            Err(error) => _ = refusals.write(Refused::new(entity, error)),
        }
    }
}

type Follower<'a> = (Entity, &'a Rig, &'a Binding, &'a BodyState, Option<&'a Stance>);

pub(crate) fn follow(
    rigs: Query<Follower<'_>, With<Rigged>>,
    transforms: TransformHelper,
    mut poses: Local<Vec<BonePose3d>>,
    mut simulation: ResMut<Simulation>,
    mut refusals: MessageWriter<Refused>,
) {
    let at = |entity: Entity| body::placement(entity, &transforms);
    for (entity, rig, binding, state, stance) in &rigs {
        if body::vitals_if_tagged(&simulation, state.vitals.tag, state.id).is_none() {
            continue;
        }
        let (root, feet) = (at(entity), at(entity).translation());
        poses.clear();
        poses.extend(binding.bones.iter().map(|bone| {
            let (_, rotation, joint) = at(bone.joint).to_scale_rotation_translation();
            let rotation = (rotation * bone.into_joint).to_array();
            let pose = BonePose3d::new(bone.part, (joint - feet).into(), rotation);
            bone.tip.map_or(pose, |tip| pose.towards((at(tip).translation() - feet).into()))
        }));
        let pose = Pose3d::new(feet.into()).facing(body::facing_of(root.rotation() * *rig.looks));
        let pose = stance.map_or(pose.clone(), |stance| pose.posture(stance.posture));
        if let Err(error) = simulation.pose_skeleton_3d(state.id, pose, &poses) {
            refusals.write(Refused::new(entity, error));
        }
    }
}
