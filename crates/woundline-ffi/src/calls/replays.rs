//! Playing a recording into a world.

use std::{mem::offset_of, sync::Mutex};

use woundline::{Replay, Subsystem, World};

use crate::{
    boundary::{
        arguments::{free, items},
        out::Out,
        status::{CallResult, WlStatus},
        structs::Extensible,
    },
    handles::{context::lock, owners::WlWorld, simulation::Handle},
};

/// A recording, and a position in it. It plays into the world that it was opened with.
pub struct WlReplay {
    handle: Handle,
    replay: Mutex<Replay>,
}

/// Bits of `WlReplayInfo.divergence`: what differed from the recording.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlDivergenceFlags {
    /// None of them.
    None = 0,
    /// The tiles.
    Terrain = 1,
    /// Shards, flying and resting.
    Shards = 2,
    /// Hit shapes, their armour, and the hits that have yet to land.
    Shapes = 4,
    /// Bodies, parts and wounds.
    Bodies = 8,
    /// Where bodies and parts are.
    Rigs = 16,
    /// A call that was accepted when it was recorded is now refused.
    Inputs = 32,
    /// Something that this header has no name for.
    Other = 64,
}

fn flag_of(subsystem: &Subsystem) -> WlDivergenceFlags {
    match subsystem {
        Subsystem::Terrain => WlDivergenceFlags::Terrain,
        Subsystem::Shards => WlDivergenceFlags::Shards,
        Subsystem::Shapes => WlDivergenceFlags::Shapes,
        Subsystem::Bodies => WlDivergenceFlags::Bodies,
        Subsystem::Rigs => WlDivergenceFlags::Rigs,
        Subsystem::Inputs => WlDivergenceFlags::Inputs,
        _ => WlDivergenceFlags::Other,
    }
}

/// A replay's file, and how its playing has gone so far.
#[repr(C)]
pub struct WlReplayInfo {
    /// Set this to the struct's size.
    pub size: u32,
    /// The `wl_simulation_version` that recorded it. Only a replay of this library's is checked.
    pub simulation_version: u32,
    /// 1 if the file stops before the end of the recording, as after a crash, otherwise 0. It still
    /// plays that far.
    pub cut_off: u32,
    /// `WlDivergenceFlags` for the first tick that differed, or 0 if none has.
    pub divergence: u32,
    /// That tick.
    pub diverged_tick: u64,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlReplayInfo {
    const FIRST_SIZE: usize = offset_of!(Self, diverged_tick) + size_of::<u64>();
}

/// Runs a call on a replay, which is null or live.
unsafe fn with_replay(
    replay: *const WlReplay,
    call: impl FnOnce(&mut Replay, &mut World, &Handle) -> CallResult,
) -> WlStatus {
    // SAFETY: the caller's promise.
    let Some(WlReplay { handle, replay }) = (unsafe { replay.as_ref() }) else {
        return WlStatus::NullPointer;
    };
    handle.run(|instance| call(&mut lock(replay), instance.simulation.world_mut()?, handle))
}

/// Checks a recording's file, and replaces the world with its first state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_replay_open(
    world: *mut WlWorld,
    file: *const u8,
    length: usize,
    replay: *mut *mut WlReplay,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let Some(handle) = world.as_ref().map(AsRef::<Handle>::as_ref) else {
            return WlStatus::NullPointer;
        };
        handle.run(|instance| {
            let (out, file) = (Out::handle("replay", replay)?, items("file", file, length)?);
            let opened = Replay::open(file, instance.simulation.world_mut()?)?;
            out.put_boxed(WlReplay { handle: handle.clone(), replay: Mutex::new(opened) })
        })
    }
}

/// Makes a replay that shares the file and has its own position in it. To rewind, keep one with
/// each `WlSnapshot`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_replay_clone(
    replay: *const WlReplay,
    copy: *mut *mut WlReplay,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_replay(replay, |replay, _, handle| {
            let own = WlReplay { handle: handle.clone(), replay: Mutex::new(replay.clone()) };
            Out::handle("copy", copy)?.put_boxed(own)
        })
    }
}

/// Frees a replay. A world's memory is released only once its replays are freed too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_replay_free(replay: *mut WlReplay) {
    // SAFETY: the crate's contract.
    unsafe { free(replay) }
}

/// Makes the recorded calls up to the end of the next tick. `played` is 1, or 0 if there was no
/// next tick. If the file proves corrupt, the calls before that point have been made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_replay_step(replay: *mut WlReplay, played: *mut u32) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_replay(replay, |replay, world, _| {
            Out::required("played", played)?.put(replay.step(world)?.into())
        })
    }
}

/// Reads whether a replay is whole, and whether it has differed from its recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_replay_info(
    replay: *const WlReplay,
    info: *mut WlReplayInfo,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_replay(replay, |replay, _, _| {
            let first = replay.divergence();
            let differing = first.iter().flat_map(|first| &first.subsystems);
            Out::sized("info", info)?.put(WlReplayInfo {
                size: 0,
                simulation_version: replay.simulation_version(),
                cut_off: replay.is_cut_off().into(),
                divergence: differing.fold(0, |all, each| all | flag_of(each) as u32),
                diverged_tick: first.map_or(0, |first| first.tick),
            })
        })
    }
}
