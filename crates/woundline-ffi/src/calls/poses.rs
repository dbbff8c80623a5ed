//! Posing a whole body, and placing loose parts. These need a world, with or without ballistics.

use std::mem::offset_of;

use woundline::{BodyId, Error, ErrorKind, PartId, PartPose, Pose, Posture};

use crate::{
    boundary::{
        arguments::{check_flags, enum_value, items},
        out::Out,
        status::{CallResult, WlStatus},
        structs::{Extensible, read_struct},
    },
    handles::{
        owners::WlBodies,
        simulation::{Simulation, visible_body, with_instance, with_world},
    },
    types::common::WlVec2,
};

/// How a body holds itself.
#[repr(u32)]
pub enum WlPosture {
    /// As its rig is drawn.
    Standing,
    /// Low, on its feet.
    Crouching,
    /// On its front, with its head the way that it faces.
    Prone,
    /// On its back, with its feet the way that it faces.
    Lying,
}

/// Where one part is in a `WlPose`. It will never grow.
#[repr(C)]
pub struct WlPartPose {
    /// The part.
    pub part: u64,
    /// The middle of its outline, measured from its body's feet.
    pub centre: WlVec2,
    /// In radians, anticlockwise from how the facing and posture have it.
    pub angle: f32,
}

/// Bits of `WlPose.flags`.
#[repr(u32)]
pub enum WlPoseFlags {
    /// None of them.
    None = 0,
    /// The body keeps the facing that it has, whatever `facing` is.
    KeepFacing = 1,
    /// The body keeps the posture that it has, whatever `posture` is.
    KeepPosture = 2,
}

/// Where a whole body is, and how it holds itself.
#[repr(C)]
pub struct WlPose {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlPoseFlags`.
    pub flags: u32,
    /// Where its feet are.
    pub feet: WlVec2,
    /// In degrees: 0 is towards +x, 90 towards the viewer, as "human" is spawned, and 180 towards -x.
    pub facing: f32,
    /// A `WlPosture`.
    pub posture: u32,
    /// The parts that an animation places. The others are as the posture has them.
    pub parts: *const WlPartPose,
    /// How many there are. With 0, `parts` may be null.
    pub part_count: usize,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and a raw pointer.
unsafe impl Extensible for WlPose {
    const FIRST_SIZE: usize = offset_of!(Self, part_count) + size_of::<usize>();
}

impl WlPose {
    /// The pose, with its parts copied into `parts`.
    ///
    /// # Safety
    /// Its own `parts` must be as the crate's contract says.
    pub(crate) unsafe fn read<'a>(&self, parts: &'a mut Vec<PartPose>) -> CallResult<Pose<'a>> {
        // SAFETY: the caller's promise.
        let given = unsafe { items("parts", self.parts, self.part_count) }?;
        parts.clear();
        parts.extend(given.iter().map(|each| {
            PartPose::new(PartId::from_bits(each.part), each.centre.into(), each.angle)
        }));
        let [keep_facing, keep_posture] =
            [WlPoseFlags::KeepFacing as u32, WlPoseFlags::KeepPosture as u32];
        check_flags(self.flags, keep_facing | keep_posture)?;
        let mut pose = Pose::new(self.feet.into()).parts(parts);
        if self.flags & keep_facing == 0 {
            pose = pose.facing(self.facing);
        }
        if self.flags & keep_posture == 0 {
            pose = pose.posture(enum_value("WlPosture", self.posture, Posture::ALL)?);
        }
        Ok(pose)
    }
}

impl Simulation {
    fn stance(&self, body: u64) -> CallResult<(f32, Posture)> {
        if let Self::Client(client, _) = self {
            let view = visible_body(client, body)?;
            let unsent =
                || Error::new(ErrorKind::Unavailable, "the server has sent no pose of this body");
            return Ok(view.facing.zip(view.posture).ok_or_else(unsent)?);
        }
        let (world, body) = (self.world()?, BodyId::from_bits(body));
        Ok((world.facing(body)?, world.posture(body)?))
    }
}

/// Moves, turns and poses a whole body, with its hit shapes and its anatomy. It replaces what
/// `wl_bodies_pose` has set. It needs a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_pose_body(
    bodies: *mut WlBodies,
    body: u64,
    pose: *const WlPose,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let pose = read_struct("pose", pose)?.read(&mut instance.poses.parts)?;
            Ok(instance.simulation.world_mut()?.pose_body(BodyId::from_bits(body), pose)?)
        })
    }
}

/// The way that a body faces, as in `WlPose`. It needs a world, which may be a client's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_facing(
    bodies: *mut WlBodies,
    body: u64,
    degrees: *mut f32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Out::required("degrees", degrees)?.put(instance.simulation.stance(body)?.0)
        })
    }
}

/// The `WlPosture` that a body was last given. It needs a world, which may be a client's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_posture(
    bodies: *mut WlBodies,
    body: u64,
    posture: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Out::required("posture", posture)?.put(instance.simulation.stance(body)?.1 as u32)
        })
    }
}

/// Puts the middle of a loose part at a point, and throws it with a velocity of up to 60 tiles a
/// second each way. It needs a world, and without ballistics the part stays where it is put.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_place_part(
    bodies: *mut WlBodies,
    part: u64,
    point: WlVec2,
    velocity: WlVec2,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(bodies, |world| {
            Ok(world.place_part(PartId::from_bits(part), point.into(), velocity.into())?)
        })
    }
}
