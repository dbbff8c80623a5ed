//! Forecasts and blame. They need the simulation itself, so a client has neither.

use std::mem::offset_of;

use woundline::BodyId;
use woundline_core::describe::FieldType;

use crate::{
    boundary::{out::Out, status::WlStatus, structs::Extensible},
    handles::{owners::WlBodies, simulation::with_instance},
    types::{body::WlBlame, common::WlArray, described::WlDeathCause, value::FromValue},
};

/// What happens to a body if nothing more is done to it. A time past the horizon is -1.
#[repr(C)]
pub struct WlForecast {
    /// Set this to the struct's size.
    pub size: u32,
    /// What it dies of.
    pub cause: WlDeathCause,
    /// The seconds until it is not conscious.
    pub collapse_s: f64,
    /// The seconds until it dies.
    pub death_s: f64,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlForecast {
    const FIRST_SIZE: usize = offset_of!(Self, death_s) + size_of::<f64>();
}

/// Forecasts a body's fate by simulating a copy for up to `horizon_s`. It costs as much as running
/// those ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_forecast(
    bodies: *mut WlBodies,
    body: u64,
    horizon_s: f64,
    forecast: *mut WlForecast,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::sized("forecast", forecast)?;
            let found = instance.simulation.local_bodies()?.forecast(
                BodyId::from_bits(body),
                &[],
                horizon_s,
            )?;
            let [collapse_s, death_s] =
                [found.collapse_s, found.death_s].map(|seconds| seconds.unwrap_or(-1.0));
            out.put(WlForecast {
                size: 0,
                cause: WlDeathCause::from_value(found.cause.value()),
                collapse_s,
                death_s,
            })
        })
    }
}

/// A `WlBlame` for each of a body's attackers, the largest share first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_blame(
    bodies: *mut WlBodies,
    body: u64,
    blame: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let attackers =
                instance.simulation.local_bodies()?.autopsy(BodyId::from_bits(body))?.attackers;
            let each = attackers.iter().map(|each| WlBlame {
                instigator: each.instigator,
                share: each.share,
                lost_ml: each.lost_ml,
            });
            Out::required("blame", blame)?.put(WlArray::refill(&mut instance.buffers.blame, each))
        })
    }
}
