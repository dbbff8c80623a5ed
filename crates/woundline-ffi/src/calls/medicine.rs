//! Fluids, surroundings, and what a medic sees and should do.

use std::ffi::c_char;

use woundline::{Advice, BodyId, Exposure, Name, Treatment};
use woundline_core::describe::DescribeStruct;

use super::{care::TREATMENTS, prognosis::WlCareKind};
use crate::{
    boundary::{
        arguments::{enum_value, text},
        out::Out,
        status::WlStatus,
        structs::Extensible,
    },
    handles::{
        owners::WlBodies,
        simulation::{Simulation, on_bodies, visible_body, with_instance},
    },
    types::{advice::WlAdvice, common::WlArray, described::WlSigns},
};

/// What surrounds a body.
#[repr(u32)]
pub enum WlExposure {
    /// Nothing that warms or cools it.
    None,
    /// Air, through ordinary clothes.
    Air,
    /// Water, up to the neck.
    Water,
}

impl From<Advice> for WlAdvice {
    fn from(advice: Advice) -> Self {
        let (kind, name, ml) = match advice.treatment {
            Treatment::Transfusion(ml) => (WlCareKind::Blood, Name::default(), ml),
            Treatment::Fluid(fluid, ml) => (WlCareKind::Fluid, fluid, ml),
            Treatment::Drug(drug) => (WlCareKind::Drug, drug, 0.0),
            _ => (WlCareKind::Treatment, Name::default(), 0.0),
        };
        let listed = TREATMENTS.iter().find(|(_, each)| *each == advice.treatment);
        Self {
            part: advice.part.to_bits(),
            ml,
            kind: kind as u32,
            treatment: listed.map_or(0, |(number, _)| *number),
            urgency: advice.urgency,
            name: name.into(),
        }
    }
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlSigns {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, skin) + size_of::<u32>();
}

/// As `wl_bodies_transfuse`, with a fluid from the settings, such as "saline".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_infuse(
    bodies: *mut WlBodies,
    body: u64,
    fluid: *const c_char,
    ml: f64,
    taken: *mut f64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (body, fluid) = (BodyId::from_bits(body), text("fluid", fluid)?);
            Out::optional(taken).put(on_bodies!(instance, infuse(body, fluid, ml))?)
        })
    }
}

/// Sets a body's `WlExposure`, which warms or cools it until it is set again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_set_exposure(
    bodies: *mut WlBodies,
    body: u64,
    exposure: u32,
    celsius: f32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let kinds = [Exposure::None, Exposure::Air(celsius), Exposure::Water(celsius)];
            let exposure = enum_value("WlExposure", exposure, &kinds)?;
            Ok(on_bodies!(instance, set_exposure(BodyId::from_bits(body), exposure))?)
        })
    }
}

/// What a medic could find out without instruments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_signs(
    bodies: *mut WlBodies,
    body: u64,
    signs: *mut WlSigns,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, mut own) = (Out::sized("signs", signs)?, WlSigns::default());
            let found = match &instance.simulation {
                Simulation::Client(client, _) => visible_body(client, body)?.signs,
                own => own.local_bodies()?.signs(BodyId::from_bits(body))?,
            };
            found.describe(|field, value| own.store(field.name, value));
            out.put(own)
        })
    }
}

/// A `WlAdvice` for each treatment that would help a body now, best first. A client has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_advice(
    bodies: *mut WlBodies,
    body: u64,
    advice: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::required("advice", advice)?;
            let each = instance.simulation.local_bodies()?.advice(BodyId::from_bits(body))?;
            out.put(WlArray::refill(
                &mut instance.buffers.advice,
                each.into_iter().map(WlAdvice::from),
            ))
        })
    }
}
