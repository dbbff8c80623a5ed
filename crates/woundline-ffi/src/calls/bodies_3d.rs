//! Spawning, posing and striking bodies in a 3D world.

use std::{ffi::c_char, mem::offset_of};

use woundline::{BodyId, PartId, PartPose3d, Pose3d, Posture};

use crate::{
    boundary::{
        arguments::{check_flags, enum_value, items, text},
        out::Out,
        status::{CallResult, WlStatus},
        structs::{Extensible, read_struct},
    },
    calls::{
        bodies::WlBodyDef,
        poses::WlPoseFlags,
        strikes::{WlBlow, WlTrack},
    },
    handles::{
        owners::{WlBodies, WlWorld},
        simulation::{with_instance, with_world},
    },
    types::{
        common::{WlVec2, WlVec3},
        geometry::WlQuat,
    },
};

/// Where one part is in a `WlPose3d`. It will never grow.
#[repr(C)]
pub struct WlPartPose3d {
    /// The part.
    pub part: u64,
    /// The middle of its solid, measured from its body's feet along the world's axes.
    pub centre: WlVec3,
    /// From how it is in a creature that stands at rest, looking towards -z.
    pub rotation: WlQuat,
}

/// Where a whole body is in a 3D world, and how it holds itself.
#[repr(C)]
pub struct WlPose3d {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlPoseFlags`.
    pub flags: u32,
    /// Where its feet are.
    pub feet: WlVec3,
    /// In degrees: 0 is towards +x, and 90 towards +z, as "human" is spawned.
    pub facing: f32,
    /// A `WlPosture`.
    pub posture: u32,
    /// The parts that an animation places. The others are as the posture has them.
    pub parts: *const WlPartPose3d,
    /// How many there are. With 0, `parts` may be null.
    pub part_count: usize,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and a raw pointer.
unsafe impl Extensible for WlPose3d {
    const FIRST_SIZE: usize = offset_of!(Self, part_count) + size_of::<usize>();
}

impl WlPose3d {
    /// The pose, with its parts copied into `parts`.
    ///
    /// # Safety
    /// Its own `parts` must be as the crate's contract says.
    pub(crate) unsafe fn read<'a>(&self, parts: &'a mut Vec<PartPose3d>) -> CallResult<Pose3d<'a>> {
        // SAFETY: the caller's promise.
        let given = unsafe { items("parts", self.parts, self.part_count) }?;
        parts.clear();
        parts.extend(given.iter().map(|each| {
            PartPose3d::new(PartId::from_bits(each.part), each.centre.into(), each.rotation.into())
        }));
        let [keep_facing, keep_posture] =
            [WlPoseFlags::KeepFacing as u32, WlPoseFlags::KeepPosture as u32];
        check_flags(self.flags, keep_facing | keep_posture)?;
        let mut pose = Pose3d::new(self.feet.into()).parts(parts);
        if self.flags & keep_facing == 0 {
            pose = pose.facing(self.facing);
        }
        if self.flags & keep_posture == 0 {
            pose = pose.posture(enum_value("WlPosture", self.posture, Posture::ALL)?);
        }
        Ok(pose)
    }
}

fn feet_in_place_of(member: [f32; 2], feet: WlVec3) -> CallResult<[f32; 3]> {
    WlVec2::from(member).or_3d("feet", Some(feet)).map(|_| feet.into())
}

/// As `wl_bodies_spawn`, in a 3D world. `feet` stands for the member of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_spawn_3d(
    bodies: *mut WlBodies,
    def: *const WlBodyDef,
    feet: WlVec3,
    body: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (creature, member, def) = WlBodyDef::checked(def, &mut instance.presets)?;
            let (world, feet) = (instance.simulation.world_mut()?, feet_in_place_of(member, feet)?);
            Out::optional(body).put(world.spawn_3d(&creature, feet, def)?.to_bits())
        })
    }
}

/// As `wl_bodies_spawn_part`, in a 3D world. `feet` stands for the member of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_spawn_part_3d(
    bodies: *mut WlBodies,
    def: *const WlBodyDef,
    name: *const c_char,
    feet: WlVec3,
    part: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (creature, member, def) = WlBodyDef::checked(def, &mut instance.presets)?;
            let (world, point) =
                (instance.simulation.world_mut()?, feet_in_place_of(member, feet)?);
            let spawned = world.spawn_part_3d(&creature, text("name", name)?, point, def)?;
            Out::optional(part).put(spawned.to_bits())
        })
    }
}

/// As `wl_world_load_body`, in a 3D world. The body may come from either kind of world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_load_body_3d(
    world: *mut WlWorld,
    file: *const u8,
    length: usize,
    feet: WlVec3,
    body: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let loaded = world.load_body_3d(items("file", file, length)?, feet.into())?;
            Out::optional(body).put(loaded.to_bits())
        })
    }
}

/// As `wl_bodies_move`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_move_3d(
    bodies: *mut WlBodies,
    body: u64,
    feet: WlVec3,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(bodies, |world| Ok(world.move_body_3d(BodyId::from_bits(body), feet.into())?))
    }
}

/// As `wl_bodies_pose_body`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_pose_body_3d(
    bodies: *mut WlBodies,
    body: u64,
    pose: *const WlPose3d,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let pose = read_struct("pose", pose)?.read(&mut instance.poses.parts_3d)?;
            Ok(instance.simulation.world_mut()?.pose_body_3d(BodyId::from_bits(body), pose)?)
        })
    }
}

/// As `wl_bodies_place_part`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_place_part_3d(
    bodies: *mut WlBodies,
    part: u64,
    point: WlVec3,
    velocity: WlVec3,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(bodies, |world| {
            Ok(world.place_part_3d(PartId::from_bits(part), point.into(), velocity.into())?)
        })
    }
}

/// As `wl_bodies_strike`, along a line in a 3D world, such as `wl_world_cast_shapes_3d` gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_strike_at_3d(
    bodies: *mut WlBodies,
    part: u64,
    blow: *const WlBlow,
    point: WlVec3,
    direction: WlVec3,
    track: *mut WlTrack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::optional_sized("track", track)?;
            let (part, blow) =
                (PartId::from_bits(part), WlBlow::checked(blow, &instance.simulation)?);
            let world = instance.simulation.world_mut()?;
            out.put(world.strike_at_3d(part, blow, point.into(), direction.into())?.into())
        })
    }
}
