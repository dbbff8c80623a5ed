//! Shards, particles and tracers, ready for an instanced draw.

use std::{ffi::c_char, mem::offset_of};

use woundline::{ParticleInstance, ParticlePool, ShardInstance, Tracer};

use crate::{
    boundary::{
        arguments::{enum_value, text},
        out::Out,
        status::WlStatus,
        structs::Extensible,
    },
    handles::{
        owners::WlWorld,
        simulation::{Simulation, with_instance, with_world},
    },
    types::common::{WlArray, WlVec2},
};

/// One shard. It will never grow, so an array of them can go to a GPU as it is.
#[repr(C)]
pub struct WlShard {
    /// Where it is.
    pub position: WlVec2,
    /// For drawing between ticks, and for streaks.
    pub velocity: WlVec2,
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

/// One particle. It will never grow, so an array of them can go to a GPU as it is.
#[repr(C)]
pub struct WlParticle {
    /// Its centre, or for a spark its head.
    pub position: WlVec2,
    /// For drawing between ticks, and for stretching.
    pub velocity: WlVec2,
    /// Its diameter, or for a spark its width.
    pub size: f32,
    /// A spark trails back to `position - velocity * stretch_s`. It is 0 for other particles.
    pub stretch_s: f32,
    /// In radians.
    pub rotation: f32,
    /// Red, green and blue in sRGB, then an alpha that is not premultiplied.
    pub colour: [u8; 4],
}

/// One straight stretch of a bullet's path. It will never grow, so an array of them can go to a GPU as
/// it is.
#[repr(C)]
pub struct WlTracer {
    /// Where the stretch began.
    pub from: WlVec2,
    /// Where it ended.
    pub to: WlVec2,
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
    size_of::<WlShard>() == size_of::<ShardInstance>()
        && offset_of!(WlShard, heat) == offset_of!(ShardInstance, heat)
        && size_of::<WlParticle>() == size_of::<ParticleInstance>()
        && offset_of!(WlParticle, stretch_s) == offset_of!(ParticleInstance, stretch_s)
        && size_of::<WlTracer>() == size_of::<Tracer>()
        && offset_of!(WlTracer, burst) == offset_of!(Tracer, burst)
);

/// The pools of particles.
#[repr(u32)]
pub enum WlParticlePool {
    /// Dust, smoke and chunks. Draw them with alpha blending.
    Lit,
    /// Flashes, fire and embers. Draw them with additive blending.
    Glowing,
    /// Sparks. Draw them stretched, with additive blending.
    Sparks,
}

/// Every `WlShard`. On a client, the server's corrections are smoothed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_shards(world: *mut WlWorld, shards: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let (out, buffer) = (Out::required("shards", shards)?, &mut instance.buffers.shards);
            out.put(WlArray::of(match &instance.simulation {
                Simulation::Client(client, _) => client.shard_instances(buffer),
                other => other.world()?.shard_instances(buffer),
            }))
        })
    }
}

/// Every visible `WlParticle` of a `WlParticlePool`, oldest first. Each pool has an array of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_particles(
    world: *mut WlWorld,
    pool: u32,
    particles: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let kind = enum_value("WlParticlePool", pool, ParticlePool::ALL)?;
            let (out, buffer) = (
                Out::required("particles", particles)?,
                &mut instance.buffers.particles[pool as usize],
            );
            // A client that has not joined yet has no particles.
            out.put(WlArray::of(
                instance
                    .simulation
                    .world()
                    .map_or(&[], |world| world.particle_instances(kind, buffer)),
            ))
        })
    }
}

/// Every `WlTracer` that rays and projectiles flew in the time that the last `wl_world_events`
/// covered, so call that first. A bullet that crosses a room within one tick is seen only here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_tracers(world: *mut WlWorld, tracers: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            Out::required("tracers", tracers)?.put(WlArray::of(instance.buffers.tracers.lend()))
        })
    }
}

/// Plays one of the settings' particle effects, such as "sparks". `direction` may be zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_play_effect(
    world: *mut WlWorld,
    effect: *const c_char,
    point: WlVec2,
    direction: WlVec2,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            Ok(world.play_effect(text("effect", effect)?, point.into(), direction.into())?)
        })
    }
}

/// Sets the velocity of the air that carries particles. Projectiles have `wl_world_set_air_velocity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_set_wind(world: *mut WlWorld, wind: WlVec2) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.set_wind(wind.into())?)) }
}

/// How full the pools of particles are.
#[repr(C)]
pub struct WlParticleCounts {
    /// Set this to the struct's size.
    pub size: u32,
    /// The particles in all pools, including those that have yet to start.
    pub live: u32,
    /// The total that were removed early to make room for newer ones.
    pub evicted: u64,
    /// The total of effects that were skipped because too many came in one tick.
    pub dropped_effects: u64,
    /// The capacity of all pools.
    pub capacity: u32,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlParticleCounts {
    const FIRST_SIZE: usize = offset_of!(Self, capacity) + size_of::<u32>();
}

/// Counts the particles one by one, so ask seldom.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_particle_counts(
    world: *mut WlWorld,
    counts: *mut WlParticleCounts,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::sized("counts", counts)?;
            let found = instance.simulation.world()?.particle_counts();
            out.put(WlParticleCounts {
                size: 0,
                live: found.live,
                evicted: found.evicted,
                dropped_effects: found.dropped_effects,
                capacity: found.capacity,
            })
        })
    }
}

/// Removes every particle, as after a rewind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_clear_particles(world: *mut WlWorld) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            world.clear_particles();
            Ok(())
        })
    }
}
