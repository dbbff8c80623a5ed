//! Making a world, and running it.

use std::{ffi::c_char, mem::offset_of};

use woundline::{Settings, World};

use crate::{
    boundary::{
        arguments::{file, free},
        out::Out,
        status::WlStatus,
        structs::Extensible,
    },
    handles::{
        context::{WlContext, with_context},
        owners::{WlBodies, WlWorld},
        simulation::{Handle, Simulation, with_instance, with_world},
    },
    types::common::WlVec2,
};

/// A world's clock, map and pools.
#[derive(Default)]
#[repr(C)]
pub struct WlWorldInfo {
    /// Set this to the struct's size.
    pub size: u32,
    /// Shards in flight.
    pub flying_shards: u32,
    /// Shards that are stuck or lie on the ground.
    pub resting_shards: u32,
    /// How many tiles are solid.
    pub solid_tiles: u32,
    /// How many ticks have begun.
    pub tick: u64,
    /// Ticks a second.
    pub tick_rate: f64,
    /// How far time has come towards the next tick, from 0 to 1.
    pub tick_fraction: f64,
    /// The map's width in tiles; 0 without ballistics.
    pub width: u32,
    /// The map's height in tiles; 0 without ballistics.
    pub height: u32,
    /// The map's lower left corner.
    pub origin: WlVec2,
    /// The side of a tile.
    pub tile_size: f32,
    /// The total of shards that were evicted or refused because the pool was full. It saturates.
    pub lost_shards: u32,
    /// The total of projectiles that were refused because their pool was full.
    pub refused_projectiles: u64,
    /// Projectiles in flight.
    pub flying_projectiles: u32,
    /// The most that there can be.
    pub projectile_capacity: u32,
    /// Thrown things that have yet to go off.
    pub thrown: u32,
    /// The side of a tile in metres, for projectiles, thrown things and the thickness of cover.
    pub metres_per_tile: f32,
    /// The simulated time.
    pub seconds: f64,
    /// The seed of all randomness.
    pub seed: u64,
    /// The most time that one `wl_world_advance` makes up for after a stall.
    pub max_catch_up_s: f64,
    /// The total of ticks that were given up past that.
    pub skipped_ticks: u64,
    /// The total of resting shards that made room for new ones.
    pub evicted_shards: u64,
    /// The total of new shards that found the pool full of flying ones.
    pub refused_shards: u64,
    /// Those of the resting shards that are in the face of a tile.
    pub stuck_shards: u32,
    /// The most shards that there can be.
    pub shard_capacity: u32,
    /// The ambient temperature, in degrees Celsius; 0 without ballistics.
    pub temperature: f32,
    /// 1 if it is 3D, otherwise 0. It then has no tiles; see `wl_world_level`.
    pub is_3d: u32,
}

// SAFETY: it is `repr(C)` and starts with its size.
unsafe impl Extensible for WlWorldInfo {
    const FIRST_SIZE: usize = offset_of!(Self, lost_shards) + size_of::<u32>();
}

/// Creates a world. `settings` is TOML that overrides only the keys that it names, and may be
/// empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_new(
    context: *const WlContext,
    settings: *const c_char,
    length: usize,
    world: *mut *mut WlWorld,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_context(context, |context| {
            let out = Out::handle("world", world)?;
            let world = World::new(&Settings::from_toml(file("settings", settings, length)?)?)?;
            out.put_boxed(WlWorld::new(
                Handle::new(context, Simulation::World(Box::new(world), None)),
                true,
            ))
        })
    }
}

/// Frees a world. It ignores a client's world, which is freed with its client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_free(world: *mut WlWorld) {
    // SAFETY: the crate's contract; one that is owned came from a box.
    unsafe {
        if world.as_ref().is_some_and(|world| world.owned) {
            free(world);
        }
    }
}

/// The world's bodies, which are freed with it. Null for a null world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_bodies(world: *mut WlWorld) -> *mut WlBodies {
    // SAFETY: the crate's contract. No handle is ever written through.
    unsafe { world.as_ref() }
        .map_or(std::ptr::null_mut(), |world| std::ptr::from_ref(&world.bodies).cast_mut())
}

/// Runs one tick, or the rest of one that has begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_step(world: *mut WlWorld) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            world.step();
            Ok(())
        })
    }
}

/// Adds `seconds` to the clock and runs the ticks that are due. If `ticks` is not null, it receives
/// their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_advance(
    world: *mut WlWorld,
    seconds: f64,
    ticks: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let advanced = instance.simulation.world_mut()?.advance(seconds)?;
            instance.skipped_ticks += advanced.skipped;
            Out::optional(ticks).put(advanced.ticks)
        })
    }
}

/// Starts a tick and flies the shards. The pending hits can then be changed, until `wl_world_step`
/// finishes the tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_begin_step(world: *mut WlWorld) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.begin_step()?)) }
}

/// Reads the clock, the size of the map and the use of the pools.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_info(world: *mut WlWorld, info: *mut WlWorldInfo) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let (out, world) = (Out::sized("info", info)?, instance.simulation.world()?);
            let (shards, missiles) = (world.shard_counts(), world.projectile_counts());
            let mut info = WlWorldInfo {
                flying_shards: shards.flying,
                resting_shards: shards.stuck + shards.debris,
                lost_shards: (shards.evicted + shards.refused).try_into().unwrap_or(u32::MAX),
                refused_projectiles: missiles.refused,
                flying_projectiles: missiles.flying,
                projectile_capacity: missiles.capacity,
                thrown: missiles.thrown,
                metres_per_tile: world.settings().metres_per_tile(),
                tick: world.tick(),
                seconds: world.seconds(),
                seed: world.settings().seed(),
                max_catch_up_s: world.settings().max_catch_up_s(),
                skipped_ticks: instance.skipped_ticks,
                evicted_shards: shards.evicted,
                refused_shards: shards.refused,
                stuck_shards: shards.stuck,
                shard_capacity: shards.capacity,
                tick_rate: world.settings().tick_rate(),
                tick_fraction: match &instance.simulation {
                    Simulation::Client(client, _) => client.tick_fraction(),
                    _ => world.tick_fraction(),
                },
                temperature: world.temperature().unwrap_or_default(),
                is_3d: world.is_3d().into(),
                ..WlWorldInfo::default()
            };
            if let Ok(terrain) = world.terrain() {
                [info.width, info.height] = terrain.size();
                (info.origin, info.tile_size) = (terrain.origin().into(), terrain.tile_size());
                info.solid_tiles = terrain.solid_tiles();
            }
            out.put(info)
        })
    }
}

/// A hash of all that can affect the future. It is the same on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_hash(world: *mut WlWorld, hash: *mut u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Out::required("hash", hash)?.put(world.hash())) }
}

/// Sets how many threads share the work. The default is 1, which starts no thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_set_threads(world: *mut WlWorld, count: u32) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.set_threads(count)?)) }
}

/// Replaces the settings of a running world, and keeps its state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_retune(
    world: *mut WlWorld,
    settings: *const c_char,
    length: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            Ok(world.retune(&Settings::from_toml(file("settings", settings, length)?)?)?)
        })
    }
}
