//! What goes on in a body over time: effects, drugs, bleeds and the beat of a heart.

use std::ffi::c_char;

use woundline::{BodyId, Name, PartId, Treatment};

use crate::{
    boundary::{arguments::text, out::Out, status::WlStatus},
    handles::{
        owners::WlBodies,
        simulation::{on_bodies, with_instance},
    },
    types::common::{WlArray, WlAttack, WlName},
};

/// Starts an effect from the settings, such as "burning", or starts it again. It stays through
/// severing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_add_effect(
    bodies: *mut WlBodies,
    part: u64,
    effect: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (part, effect) = (PartId::from_bits(part), text("effect", effect)?);
            Ok(on_bodies!(instance, add_effect(part, effect, [0.0; 4]))?)
        })
    }
}

/// The `WlName` of each effect on a part, in the order in which they run. A client is not sent
/// them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_effects(
    bodies: *mut WlBodies,
    part: u64,
    names: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::required("names", names)?;
            let each = instance.simulation.local_bodies()?.effects(PartId::from_bits(part))?;
            out.put(WlArray::refill(
                &mut instance.buffers.effects,
                each.map(|(name, _)| name.into()),
            ))
        })
    }
}

/// The `WlName` of the drug of each dose that is still in a body, oldest first. A client is not
/// sent them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_doses(
    bodies: *mut WlBodies,
    body: u64,
    names: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::required("names", names)?;
            let each = instance.simulation.local_bodies()?.doses(BodyId::from_bits(body))?;
            out.put(WlArray::refill(&mut instance.buffers.doses, each.map(WlName::from)))
        })
    }
}

/// Removes every dose of a drug from the part's body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_undo_dose(
    bodies: *mut WlBodies,
    part: u64,
    drug: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let drug = Treatment::Drug(Name::new(text("drug", drug)?)?);
            Ok(on_bodies!(instance, undo_treatment(PartId::from_bits(part), drug))?)
        })
    }
}

/// Gives a part a bleed that neither follows the pressure nor clots, in place of any that it has. A
/// rate of 0 ends it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_set_bleed(
    bodies: *mut WlBodies,
    part: u64,
    ml_per_min: f64,
    attack: WlAttack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let part = PartId::from_bits(part);
            Ok(on_bodies!(instance, set_bleed(part, ml_per_min, attack.into()))?)
        })
    }
}

/// Sets a heart's beats a minute, and holds them there until it starves or is restarted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_set_heart_rate(
    bodies: *mut WlBodies,
    heart: u64,
    bpm: f64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, set_heart_rate(PartId::from_bits(heart), bpm))?)
        })
    }
}
