//! Copies of a world in memory, to go back to.

use woundline::Snapshot;

use crate::{
    boundary::{
        arguments::free,
        out::Out,
        status::{WlStatus, null},
    },
    handles::{
        context::WlContext,
        owners::WlWorld,
        simulation::{Handle, with_world},
    },
};

/// The state of a world at one moment. It reserves as much memory as the world.
pub struct WlSnapshot {
    snapshot: Snapshot,
    context: WlContext,
}

/// Copies a world's state into a new snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_snapshot(
    world: *mut WlWorld,
    snapshot: *mut *mut WlSnapshot,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let Some(handle) = world.as_ref().map(AsRef::<Handle>::as_ref) else {
            return WlStatus::NullPointer;
        };
        handle.run(|instance| {
            let out = Out::handle("snapshot", snapshot)?;
            let snapshot = instance.simulation.world_mut()?.snapshot()?;
            out.put_boxed(WlSnapshot { snapshot, context: handle.context.clone() })
        })
    }
}

/// Overwrites a snapshot of a world with the same settings. Once it has held the same map size and
/// kinds of creature, this allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_snapshot_into(
    world: *mut WlWorld,
    snapshot: *mut WlSnapshot,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let own = snapshot.as_mut().ok_or_else(|| null("snapshot"))?;
            Ok(world.snapshot_into(&mut own.snapshot)?)
        })
    }
}

/// Goes back, or forward, to a snapshot of a world with the same settings. Particles and unread
/// events stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_restore(
    world: *mut WlWorld,
    snapshot: *const WlSnapshot,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let own = snapshot.as_ref().ok_or_else(|| null("snapshot"))?;
            Ok(world.restore(&own.snapshot)?)
        })
    }
}

/// The tick at which a snapshot was taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_snapshot_tick(snapshot: *const WlSnapshot, tick: *mut u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let Some(own) = snapshot.as_ref() else { return WlStatus::NullPointer };
        own.context.guard(|| Out::required("tick", tick)?.put(own.snapshot.tick()))
    }
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_snapshot_free(snapshot: *mut WlSnapshot) {
    // SAFETY: the crate's contract.
    unsafe { free(snapshot) }
}
