//! Forecasts, autopsies and blame. They need the simulation itself, so a client has none.

use std::{ffi::c_char, mem::offset_of};

use woundline::{BodyId, Name, PartId, Treatment};
use woundline_core::describe::FieldType;

use crate::{
    boundary::{
        arguments::{enum_value, items, text},
        out::Out,
        status::{CallResult, WlStatus, bad_argument},
        structs::Extensible,
    },
    calls::care::treatment,
    handles::{owners::WlBodies, simulation::with_instance},
    types::{
        body::WlBlame,
        common::{WlArray, WlSource},
        described::WlDeathCause,
        value::FromValue,
    },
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
    /// How far each time may be from the real body's.
    pub tolerance_s: f64,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlForecast {
    const FIRST_SIZE: usize = offset_of!(Self, death_s) + size_of::<f64>();
}

/// The kinds of `WlCare`.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlCareKind {
    /// Its `treatment`.
    Treatment,
    /// A transfusion of its `blood_ml`.
    Blood,
    /// One dose of its `drug`.
    Drug,
    /// Its `blood_ml` of the fluid that its `drug` names.
    Fluid,
}

/// Care that a forecast gives first. It will never grow.
#[repr(C)]
pub struct WlCare {
    /// The part. For blood or a drug, any part of the body.
    pub part: u64,
    /// A `WlCareKind`.
    pub kind: u32,
    /// A `WlTreatment`.
    pub treatment: u32,
    /// The blood to give.
    pub blood_ml: f64,
    /// A drug from the settings, such as "painkiller".
    pub drug: *const c_char,
}

impl WlCare {
    /// `drug` is null or a string.
    unsafe fn checked(&self) -> CallResult<(PartId, Treatment)> {
        let kinds = [WlCareKind::Treatment, WlCareKind::Blood, WlCareKind::Drug, WlCareKind::Fluid];
        let given = match enum_value("WlCareKind", self.kind, &kinds)? {
            WlCareKind::Treatment if self.blood_ml != 0.0 || !self.drug.is_null() => {
                return Err(bad_argument(
                    "`care` has blood or a drug, and not the `kind` for it".into(),
                ));
            }
            WlCareKind::Treatment => treatment(self.treatment)?,
            WlCareKind::Blood => Treatment::Transfusion(self.blood_ml),
            // SAFETY: the caller's promise.
            WlCareKind::Drug => Treatment::Drug(Name::new(unsafe { text("drug", self.drug) }?)?),
            WlCareKind::Fluid => {
                // SAFETY: the caller's promise.
                Treatment::Fluid(Name::new(unsafe { text("drug", self.drug) }?)?, self.blood_ml)
            }
        };
        Ok((PartId::from_bits(self.part), given))
    }
}

/// Forecasts a body's fate by simulating a copy for up to `horizon_s`. Up to 900 it is exact, and
/// costs what those ticks would; past that it is rougher, and costs about a tenth of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_forecast(
    bodies: *mut WlBodies,
    body: u64,
    horizon_s: f64,
    forecast: *mut WlForecast,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { wl_bodies_forecast_with(bodies, body, std::ptr::null(), 0, horizon_s, forecast) }
}

/// As `wl_bodies_forecast`, giving the copy this care first. The body itself is untouched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_forecast_with(
    bodies: *mut WlBodies,
    body: u64,
    care: *const WlCare,
    count: usize,
    horizon_s: f64,
    forecast: *mut WlForecast,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::sized("forecast", forecast)?;
            let care = items("care", care, count)?.iter().map(|each| each.checked());
            let care: Vec<_> = care.collect::<CallResult<_>>()?;
            let found = instance.simulation.local_bodies()?.forecast(
                BodyId::from_bits(body),
                &care,
                horizon_s,
            )?;
            let [collapse_s, death_s] =
                [found.collapse_s, found.death_s].map(|seconds| seconds.unwrap_or(-1.0));
            out.put(WlForecast {
                size: 0,
                cause: WlDeathCause::from_value(found.cause.value()),
                collapse_s,
                death_s,
                tolerance_s: found.tolerance_s,
            })
        })
    }
}

/// The chain from wounds and lost blood to what failed. `wl_bodies_blame` has the attackers,
/// `wl_bodies_tracks` the tracks, and `wl_bodies_vitals` the conditions.
#[repr(C)]
pub struct WlAutopsy {
    /// Set this to the struct's size.
    pub size: u32,
    /// What it died of, unless it lives.
    pub cause: WlDeathCause,
    /// The simulated time at which it died, or -1.
    pub died_s: f64,
    /// The lost blood that no finding accounts for.
    pub other_lost_ml: f64,
    /// The source that is most to blame, or zeros.
    pub source: WlSource,
    /// Each a `WlFinding`, the largest share first.
    pub findings: WlArray,
    /// Each a `WlFailure`, in order.
    pub failures: WlArray,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlAutopsy {
    const FIRST_SIZE: usize = offset_of!(Self, failures) + size_of::<WlArray>();
}

/// Examines a body, dead or living.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_autopsy(
    bodies: *mut WlBodies,
    body: u64,
    autopsy: *mut WlAutopsy,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::sized("autopsy", autopsy)?;
            let found = instance.simulation.local_bodies()?.autopsy(BodyId::from_bits(body))?;
            let [findings, failures] = instance.buffers.autopsy.refill(&found);
            let (cause, died_s) = found.death.unzip();
            out.put(WlAutopsy {
                size: 0,
                cause: WlDeathCause::from_value(cause.value()),
                died_s: died_s.unwrap_or(-1.0),
                other_lost_ml: found.other_lost_ml,
                source: found.source.map(WlSource::from).unwrap_or_default(),
                findings,
                failures,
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
