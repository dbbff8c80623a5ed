//! Saves and replays. Each file that is returned replaces the one before it.

use woundline::{BodyId, World};

use crate::{
    boundary::{arguments::items, out::Out, status::WlStatus},
    handles::{
        owners::WlWorld,
        simulation::{with_instance, with_world},
    },
    types::common::{WlArray, WlVec2},
};

unsafe fn return_file(
    world: *mut WlWorld,
    file: *mut WlArray,
    make: impl FnOnce(&mut World) -> woundline::Result<Vec<u8>>,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::required("file", file)?;
            instance.buffers.file = make(instance.simulation.world_mut()?)?;
            out.put(WlArray::of(&instance.buffers.file))
        })
    }
}

/// Saves the whole state. The bytes are valid until this world next returns a save or a replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_save(world: *mut WlWorld, file: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { return_file(world, file, |world| world.save()) }
}

/// Replaces the world with a saved one, settings included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_load(
    world: *mut WlWorld,
    file: *const u8,
    length: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.load(items("file", file, length)?)?)) }
}

/// Saves one body. The bytes are valid until this world next returns a save or a replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_save_body(
    world: *mut WlWorld,
    body: u64,
    file: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { return_file(world, file, |world| world.save_body(BodyId::from_bits(body))) }
}

/// Adds a saved body, and gives its new id if `body` is not null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_load_body(
    world: *mut WlWorld,
    file: *const u8,
    length: usize,
    feet: WlVec2,
    body: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            Out::optional(body)
                .put(world.load_body(items("file", file, length)?, feet.into())?.to_bits())
        })
    }
}

/// Records every change from now on, for `woundline replay` and the sandbox.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_start_recording(world: *mut WlWorld) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.start_recording()?)) }
}

/// Ends the recording and returns the replay. The bytes are valid until this world next returns a
/// save or a replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_finish_recording(
    world: *mut WlWorld,
    file: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { return_file(world, file, World::finish_recording) }
}

/// Takes the next bytes of the recording, so that a long one need not stay in memory.
/// `wl_world_finish_recording` then returns only the rest. The bytes are valid until this world
/// next returns a save or a replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_drain_recording(
    world: *mut WlWorld,
    file: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { return_file(world, file, World::drain_recording) }
}
