//! Harm other than a blow, with an attacker who is to blame for what follows from it.

use std::ffi::c_char;

use woundline::{BodyId, PartId};

use crate::{
    boundary::{arguments::text, out::Out, status::WlStatus},
    calls::care::air_of,
    handles::{
        owners::WlBodies,
        simulation::{on_bodies, with_instance},
    },
    types::common::WlAttack,
};

/// As `wl_bodies_sever`. Whoever takes a head or a heart has the kill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_sever_by(
    bodies: *mut WlBodies,
    part: u64,
    attack: WlAttack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, sever_by(PartId::from_bits(part), attack.into()))?)
        })
    }
}

/// As `wl_bodies_destroy`, naming who is to blame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_destroy_by(
    bodies: *mut WlBodies,
    part: u64,
    attack: WlAttack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, destroy_by(PartId::from_bits(part), attack.into()))?)
        })
    }
}

/// As `wl_bodies_kill`. The attacker has all the blame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_kill_by(
    bodies: *mut WlBodies,
    body: u64,
    attack: WlAttack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, kill_by(BodyId::from_bits(body), attack.into()))?)
        })
    }
}

/// As `wl_bodies_set_air`. The attacker has the blame if the body suffocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_set_air_by(
    bodies: *mut WlBodies,
    body: u64,
    air: u32,
    percent: f64,
    attack: WlAttack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (body, air) = (BodyId::from_bits(body), air_of(air, percent)?);
            Ok(on_bodies!(instance, set_air_by(body, air, attack.into()))?)
        })
    }
}

/// As `wl_bodies_dose`. The attacker has the blame if the dose stops the body's breath or heart, and
/// no wound explains that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_dose_by(
    bodies: *mut WlBodies,
    part: u64,
    drug: *const c_char,
    attack: WlAttack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (part, drug) = (PartId::from_bits(part), text("drug", drug)?);
            Ok(on_bodies!(instance, give_drug_by(part, drug, attack.into()))?)
        })
    }
}

/// Starts an effect from the settings, such as "burning", or starts it again. The wounds that it
/// makes are the attacker's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_add_effect_by(
    bodies: *mut WlBodies,
    part: u64,
    effect: *const c_char,
    attack: WlAttack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (part, effect) = (PartId::from_bits(part), text("effect", effect)?);
            Ok(on_bodies!(instance, add_effect_by(part, effect, [0.0; 4], attack.into()))?)
        })
    }
}

/// Ends an effect. If `found` is not null, it receives 1 if the part had the effect, otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_remove_effect(
    bodies: *mut WlBodies,
    part: u64,
    effect: *const c_char,
    found: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (part, effect) = (PartId::from_bits(part), text("effect", effect)?);
            Out::optional(found).put(on_bodies!(instance, remove_effect(part, effect))?.into())
        })
    }
}
