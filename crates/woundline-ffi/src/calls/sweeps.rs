//! Casting a ray or a moving outline against the hit shapes, as a melee attack does.

use std::mem::offset_of;

use woundline::{BodyId, PartId, Sweep};

use crate::{
    boundary::{
        out::Out,
        status::WlStatus,
        structs::{Extensible, read_struct},
    },
    handles::{owners::WlWorld, simulation::with_world},
    types::{
        common::{WlVec2, WlVec3},
        geometry::{WlGeometry, WlGeometry3d},
    },
};

/// An outline that moves in a straight line, without turning.
#[repr(C)]
pub struct WlSweep {
    /// Set this to the struct's size.
    pub size: u32,
    /// Where it starts. A circle with a radius of 0 makes a ray.
    pub geometry: WlGeometry,
    /// How far it moves. With zero, it finds a shape that the outline overlaps.
    pub offset: WlVec2,
    /// As `WlAttack.spares`.
    pub spares: u32,
    /// A body whose own parts it passes through, or 0.
    pub attacker: u64,
    /// Without an `attacker`, a group of shapes that it passes through, or 0.
    pub skip_group: u64,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Extensible for WlSweep {
    const FIRST_SIZE: usize = offset_of!(Self, skip_group) + size_of::<u64>();
}

/// Where a `WlSweep` first meets a hit shape. If it meets none, all but `size` is zero.
#[derive(Default)]
#[repr(C)]
pub struct WlShapeHit {
    /// Set this to the struct's size.
    pub size: u32,
    /// The share of the way that it had gone, from 0 to 1.
    pub fraction: f32,
    /// The shape.
    pub shape: u64,
    /// The part that the shape stands for, or 0 if the shape is the game's own.
    pub part: u64,
    /// The body that the part is in or came from, or 0.
    pub body: u64,
    /// Where, on the shape.
    pub point: WlVec2,
    /// The shape's outward normal there.
    pub normal: WlVec2,
    /// In a 3D world, the z of `point`.
    pub point_z: f32,
    /// In a 3D world, the z of `normal`.
    pub normal_z: f32,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlShapeHit {
    const FIRST_SIZE: usize = offset_of!(Self, normal) + size_of::<WlVec2>();
}

/// Finds the first hit shape that a sweep meets, of those that no solid tile hides from where it
/// starts. It changes nothing. It needs ballistics, and a client has no shapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_cast_shapes(
    world: *mut WlWorld,
    sweep: *const WlSweep,
    hit: *mut WlShapeHit,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { cast_shapes(world, sweep, hit, None) }
}

/// As `wl_world_cast_shapes`, in a 3D world. The arguments stand for the members of the same names.
/// Only a sphere or a capsule can be swept, and a sphere with a radius of 0 makes a ray.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_cast_shapes_3d(
    world: *mut WlWorld,
    sweep: *const WlSweep,
    geometry: WlGeometry3d,
    offset: WlVec3,
    hit: *mut WlShapeHit,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { cast_shapes(world, sweep, hit, Some((geometry, offset))) }
}

/// The pointers are as the crate's contract says.
unsafe fn cast_shapes(
    world: *mut WlWorld,
    sweep: *const WlSweep,
    hit: *mut WlShapeHit,
    in_3d: Option<(WlGeometry3d, WlVec3)>,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe {
        with_world(world, |world| {
            let (out, own) = (Out::sized("hit", hit)?, read_struct("sweep", sweep)?);
            let offset = own.offset.or_3d("offset", in_3d.unzip().1)?;
            let sweep = match in_3d {
                None => Sweep::outline(own.geometry.checked()?, offset.xy()),
                Some((solid, _)) => {
                    Sweep::volume(solid.in_place_of(own.geometry)?, offset.vec3().into())
                }
            };
            let sweep = sweep.mask(!own.spares);
            let found = match (own.attacker, own.skip_group) {
                (0, 0) => world.cast_shapes(sweep),
                (0, group) => world.cast_shapes(sweep.skip_group(group)),
                (attacker, _) => world.cast_shapes_as(BodyId::from_bits(attacker), sweep),
            };
            let Some(found) = found? else { return out.put(WlShapeHit::default()) };
            let part = world.part_of(found.shape);
            let body = part.and_then(|part| world.bodies().ok()?.part_ref(part)?.body);
            out.put(WlShapeHit {
                size: 0,
                fraction: found.fraction,
                shape: found.shape.to_bits(),
                part: part.map_or(0, PartId::to_bits),
                body: body.map_or(0, BodyId::to_bits),
                point: found.point.into(),
                normal: found.normal.into(),
                point_z: found.point_3d()[2],
                normal_z: found.normal_3d()[2],
            })
        })
    }
}
