//! The shards, particles and tracers of a 3D world, ready for an instanced draw.

use std::{ffi::c_char, mem::offset_of};

use woundline::{ParticleInstance3d, ParticlePool, ShardInstance3d, Tracer3d};

use crate::{
    boundary::{
        arguments::{enum_value, text},
        out::Out,
        status::WlStatus,
    },
    handles::{
        owners::WlWorld,
        simulation::{Simulation, with_instance, with_world},
    },
    types::common::{WlArray, WlVec3},
};

/// A `WlShard` of a 3D world. It will never grow.
#[repr(C)]
pub struct WlShard3d {
    /// Where it is.
    pub position: WlVec3,
    /// For drawing between ticks, and for streaks.
    pub velocity: WlVec3,
    /// Its diameter, which shrinks as it fades.
    pub size: f32,
    /// In radians.
    pub rotation: f32,
    /// From 0 to 1.
    pub heat: f32,
    /// From 1 to 0.
    pub opacity: f32,
    /// The index of its material among the settings' shard materials, sorted by name.
    pub material: u32,
    /// The index of its weight class, also sorted by name.
    pub weight_class: u32,
}

/// A `WlParticle` of a 3D world. It will never grow.
#[repr(C)]
pub struct WlParticle3d {
    /// Its centre, or for a spark its head.
    pub position: WlVec3,
    /// For drawing between ticks, and for stretching.
    pub velocity: WlVec3,
    /// Its diameter, or for a spark its width.
    pub size: f32,
    /// A spark trails back to `position - velocity * stretch_s`. It is 0 for other particles.
    pub stretch_s: f32,
    /// In radians.
    pub rotation: f32,
    /// Red, green and blue in sRGB, then an alpha that is not premultiplied.
    pub colour: [u8; 4],
}

/// A `WlTracer` of a 3D world. It will never grow.
#[repr(C)]
pub struct WlTracer3d {
    /// Where the stretch began.
    pub from: WlVec3,
    /// Where it ended.
    pub to: WlVec3,
    /// The bullet's speed at its start.
    pub speed_mps: f32,
    /// The bullet's diameter.
    pub calibre_mm: f32,
    /// The number of its shot, as in its source.
    pub burst: u32,
    /// Which of the shot's pellets it is, from 0.
    pub pellet: u32,
}

// C is given the library's own instance buffers without a copy, so the layouts must match.
const _: () = assert!(
    size_of::<WlShard3d>() == size_of::<ShardInstance3d>()
        && offset_of!(WlShard3d, heat) == offset_of!(ShardInstance3d, heat)
        && size_of::<WlParticle3d>() == size_of::<ParticleInstance3d>()
        && offset_of!(WlParticle3d, stretch_s) == offset_of!(ParticleInstance3d, stretch_s)
        && size_of::<WlTracer3d>() == size_of::<Tracer3d>()
        && offset_of!(WlTracer3d, burst) == offset_of!(Tracer3d, burst)
);

/// As `wl_world_shards`, with each a `WlShard3d`. In a 2D world it is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_shards_3d(world: *mut WlWorld, shards: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let (out, buffer) = (Out::required("shards", shards)?, &mut instance.buffers.shards_3d);
            out.put(WlArray::of(match &instance.simulation {
                Simulation::Client(client, _) => client.shard_instances_3d(buffer),
                other => other.world()?.shard_instances_3d(buffer),
            }))
        })
    }
}

/// As `wl_world_particles`, with each a `WlParticle3d`. In a 2D world it is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_particles_3d(
    world: *mut WlWorld,
    pool: u32,
    particles: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let kind = enum_value("WlParticlePool", pool, ParticlePool::ALL)?;
            let out = Out::required("particles", particles)?;
            let buffer = &mut instance.buffers.particles_3d[pool as usize];
            // A client that has not joined yet has no particles.
            let world = instance.simulation.world();
            out.put(WlArray::of(
                world.map_or(&[], |world| world.particle_instances_3d(kind, buffer)),
            ))
        })
    }
}

/// As `wl_world_tracers`, with each a `WlTracer3d`. In a 2D world it is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_tracers_3d(
    world: *mut WlWorld,
    tracers: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            Out::required("tracers", tracers)?.put(WlArray::of(instance.buffers.tracers_3d.lend()))
        })
    }
}

/// As `wl_world_play_effect`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_play_effect_3d(
    world: *mut WlWorld,
    effect: *const c_char,
    point: WlVec3,
    direction: WlVec3,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            Ok(world.play_effect_3d(text("effect", effect)?, point.into(), direction.into())?)
        })
    }
}

/// As `wl_world_set_wind`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_set_wind_3d(world: *mut WlWorld, wind: WlVec3) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.set_wind_3d(wind.into())?)) }
}
