//! Shards and particles, ready for an instanced draw.

use std::mem::offset_of;

use woundline::{ParticleInstance, ParticlePool, ShardInstance};

use crate::{
    boundary::{Out, choose},
    context::WlStatus,
    handle::{Simulation, with},
    types::{WlArray, WlVec2},
    world::WlWorld,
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
    /// Its place among the settings' shard materials, in order of name.
    pub material: u32,
    /// The same for its weight class.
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

// The library's own instances are handed out as these.
const _: () = assert!(
    size_of::<WlShard>() == size_of::<ShardInstance>()
        && offset_of!(WlShard, heat) == offset_of!(ShardInstance, heat)
        && size_of::<WlParticle>() == size_of::<ParticleInstance>()
        && offset_of!(WlParticle, stretch_s) == offset_of!(ParticleInstance, stretch_s)
);

/// The pools of particles.
#[repr(u32)]
pub enum WlParticlePool {
    /// Dust, smoke and chunks: blend them.
    Lit,
    /// Flashes, fire and embers: add them.
    Glowing,
    /// Sparks: add them, stretched.
    Sparks,
}

/// Every `WlShard`. A client's have the server's corrections eased.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_shards(world: *mut WlWorld, shards: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            let (out, buffer) = (Out::needed("shards", shards)?, &mut core.arrays.shards);
            out.put(WlArray::of(match &core.simulation {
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
        with(world, |core| {
            let kind = choose("WlParticlePool", pool, ParticlePool::ALL)?;
            let (out, buffer) =
                (Out::needed("particles", particles)?, &mut core.arrays.particles[pool as usize]);
            // A client that has yet to join has none.
            out.put(WlArray::of(
                core.simulation.world().map_or(&[], |world| world.particle_instances(kind, buffer)),
            ))
        })
    }
}
