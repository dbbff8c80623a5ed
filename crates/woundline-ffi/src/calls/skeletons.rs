//! Posing a body by the bones of a game's skeleton.

use woundline::{BodyId, BonePose, BonePose3d, PartId};

use crate::{
    boundary::{arguments::items, status::WlStatus, structs::read_struct},
    calls::{bodies_3d::WlPose3d, poses::WlPose},
    handles::{owners::WlBodies, simulation::with_instance},
    types::{
        common::{WlVec2, WlVec3},
        geometry::WlQuat,
    },
};

/// The bone that one part follows. It will never grow.
#[repr(C)]
pub struct WlBonePose {
    /// The part.
    pub part: u64,
    /// Where the bone starts, measured from the body's feet.
    pub joint: WlVec2,
    /// In radians, anticlockwise from the skeleton's rest pose.
    pub angle: f32,
    /// Not 0 to lay the part between `joint` and `towards`.
    pub has_tip: u32,
    /// The tip, such as an arm's wrist.
    pub towards: WlVec2,
}

/// The bone that one part follows in a 3D world. It will never grow.
#[repr(C)]
pub struct WlBonePose3d {
    /// The part.
    pub part: u64,
    /// Where the bone starts, measured from the body's feet along the world's axes.
    pub joint: WlVec3,
    /// From how the bone is when the skeleton rests and looks towards -z.
    pub rotation: WlQuat,
    /// Not 0 to lay the part between `joint` and `towards`.
    pub has_tip: u32,
    /// The tip, such as an arm's wrist.
    pub towards: WlVec3,
}

/// As `wl_bodies_pose_body`, with parts that follow the bones of an animated skeleton. A bone whose
/// part has left the body is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_pose_skeleton(
    bodies: *mut WlBodies,
    body: u64,
    pose: *const WlPose,
    bones: *const WlBonePose,
    bone_count: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (pose, poses) = (read_struct("pose", pose)?, &mut instance.poses);
            poses.bones.clear();
            poses.bones.extend(items("bones", bones, bone_count)?.iter().map(|it| {
                let bone = BonePose::new(PartId::from_bits(it.part), it.joint.into(), it.angle);
                if it.has_tip == 0 { bone } else { bone.towards(it.towards.into()) }
            }));
            let (world, pose) = (instance.simulation.world_mut()?, pose.read(&mut poses.parts)?);
            Ok(world.pose_skeleton(BodyId::from_bits(body), pose, &poses.bones)?)
        })
    }
}

/// As `wl_bodies_pose_skeleton`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_pose_skeleton_3d(
    bodies: *mut WlBodies,
    body: u64,
    pose: *const WlPose3d,
    bones: *const WlBonePose3d,
    bone_count: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (pose, poses) = (read_struct("pose", pose)?, &mut instance.poses);
            poses.bones_3d.clear();
            poses.bones_3d.extend(items("bones", bones, bone_count)?.iter().map(|it| {
                let part = PartId::from_bits(it.part);
                let bone = BonePose3d::new(part, it.joint.into(), it.rotation.into());
                if it.has_tip == 0 { bone } else { bone.towards(it.towards.into()) }
            }));
            let (world, pose) = (instance.simulation.world_mut()?, pose.read(&mut poses.parts_3d)?);
            Ok(world.pose_skeleton_3d(BodyId::from_bits(body), pose, &poses.bones_3d)?)
        })
    }
}
