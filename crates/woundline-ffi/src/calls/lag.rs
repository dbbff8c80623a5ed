//! Lag compensation: resolving an attack as its player saw the world.

use crate::{
    boundary::{out::Out, status::WlStatus},
    calls::client::{WlClient, with_client},
    handles::{
        owners::WlWorld,
        simulation::{with_instance, with_world},
    },
};

/// Keeps where every hit shape was at the end of each tick, for so many seconds: up to 2, and by
/// default 0. No attack is resolved further back than that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_set_history_s(world: *mut WlWorld, seconds: f64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.set_history_s(seconds)?)) }
}

/// Gives what `wl_world_set_history_s` last set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_history_s(world: *mut WlWorld, seconds: *mut f64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            Out::required("seconds", seconds)?.put(instance.simulation.world()?.history_s())
        })
    }
}

/// Until `wl_world_end_lag_compensation` or the next step, has shots, projectiles, casts and strikes
/// along a line meet bodies and shapes as they were at the end of `tick`, which may have a fraction.
/// The level and the cover are met as they are now. A tick in the future or before the history is
/// taken as the nearest that it holds, which is given if `granted` is not null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_begin_lag_compensation(
    world: *mut WlWorld,
    tick: f64,
    granted: *mut f64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| Out::optional(granted).put(world.begin_lag_compensation(tick)?))
    }
}

/// Has attacks meet the present again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_end_lag_compensation(world: *mut WlWorld) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.end_lag_compensation()?)) }
}

/// Gives the tick, with its fraction, at which a client shows its bodies. Send it with an attack, for
/// the server's game to pass to `wl_world_begin_lag_compensation`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_pose_tick(client: *mut WlClient, tick: *mut f64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_client(client, |client| Out::required("tick", tick)?.put(client.pose_tick())) }
}
