//! Saves and replays. Each file that is given out replaces the one before it.

use woundline::{BodyId, World};

use crate::{
    boundary::{Out, items},
    context::WlStatus,
    handle::{change, with},
    types::{WlArray, WlVec2},
    world::WlWorld,
};

unsafe fn give_file(
    world: *mut WlWorld,
    file: *mut WlArray,
    make: impl FnOnce(&mut World) -> woundline::Result<Vec<u8>>,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            let out = Out::needed("file", file)?;
            core.arrays.file = make(core.simulation.own_world()?)?;
            out.put(WlArray::of(&core.arrays.file))
        })
    }
}

/// The whole state as bytes. They are valid until this world next gives a file of any kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_save(world: *mut WlWorld, file: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { give_file(world, file, |world| world.save()) }
}

/// Becomes the world that was saved, settings included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_load(
    world: *mut WlWorld,
    file: *const u8,
    length: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { change(world, |world| Ok(world.load(items("file", file, length)?)?)) }
}

/// One body as bytes, which are valid as those of `wl_world_save` are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_save_body(
    world: *mut WlWorld,
    body: u64,
    file: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { give_file(world, file, |world| world.save_body(BodyId::from_bits(body))) }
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
        change(world, |world| {
            Out::optional(body)
                .put(world.load_body(items("file", file, length)?, feet.into())?.to_bits())
        })
    }
}

/// Records every change from now on, for `woundline replay` and the sandbox.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_start_recording(world: *mut WlWorld) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { change(world, |world| Ok(world.start_recording()?)) }
}

/// The replay as bytes, which are valid as those of `wl_world_save` are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_finish_recording(
    world: *mut WlWorld,
    file: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { give_file(world, file, World::finish_recording) }
}
