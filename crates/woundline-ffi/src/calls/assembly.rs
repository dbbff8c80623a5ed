//! Building bodies from loose parts, and what parts carry.

use std::ffi::c_char;

use woundline::{BodyId, Name, PartId};

use crate::{
    boundary::{
        arguments::text,
        out::Out,
        status::{WlStatus, null},
    },
    calls::{bodies::WlBodyDef, creatures::WlCreature},
    handles::{
        owners::WlBodies,
        simulation::{Simulation, on_bodies, with_instance},
    },
    types::common::WlArray,
};

/// Adds the part of `def`'s creature that has this name, loose, and gives its id if `part` is not
/// null. In a world it falls from `def->feet`. It starts to use up its oxygen at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_spawn_part(
    bodies: *mut WlBodies,
    def: *const WlBodyDef,
    name: *const c_char,
    part: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (creature, point, def) = WlBodyDef::checked(def, &mut instance.presets)?;
            let name = text("name", name)?;
            let spawned = match &mut instance.simulation {
                Simulation::Bodies(bodies) => bodies.spawn_part(creature.anatomy(), name, def)?,
                other => other.world_mut()?.spawn_part(&creature, name, point, def)?,
            };
            Out::optional(part).put(spawned.to_bits())
        })
    }
}

/// Makes the part of a creature that has this name, such as a prosthesis, and attaches it to
/// `parent`. It gives its id if `part` is not null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_attach_new(
    bodies: *mut WlBodies,
    creature: *const WlCreature,
    name: *const c_char,
    parent: u64,
    part: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let creature = &creature.as_ref().ok_or_else(|| null("creature"))?.creature;
            let (name, parent) = (text("name", name)?, PartId::from_bits(parent));
            let made = match &mut instance.simulation {
                Simulation::Bodies(bodies) => {
                    bodies.attach_new(creature.anatomy(), name, parent)?
                }
                other => other.world_mut()?.attach_new(creature, name, parent)?,
            };
            Out::optional(part).put(made.to_bits())
        })
    }
}

/// Gives a part another name, so that one body can have two of a kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_rename(
    bodies: *mut WlBodies,
    part: u64,
    name: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let name = Name::new(text("name", name)?)?;
            Ok(on_bodies!(instance, rename(PartId::from_bits(part), name))?)
        })
    }
}

/// Sets the game's own number for a part, which `WlPart` hands back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_set_part_tag(
    bodies: *mut WlBodies,
    part: u64,
    tag: u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, set_part_tag(PartId::from_bits(part), tag))?)
        })
    }
}

/// Stops a body's metabolism, so that organs which arrive late do no harm, or with 0 restarts it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_set_suspended(
    bodies: *mut WlBodies,
    body: u64,
    suspended: u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, set_suspended(BodyId::from_bits(body), suspended != 0))?)
        })
    }
}

/// Has a part wear or hold an item, known by the game's own number. When the part leaves,
/// `WL_EVENT_KIND_ITEM_LOST` says what became of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_give_item(
    bodies: *mut WlBodies,
    part: u64,
    item: u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, give_item(PartId::from_bits(part), item))?)
        })
    }
}

/// Takes an item back. If `found` is not null, it receives 1 if the part had it, otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_take_item(
    bodies: *mut WlBodies,
    part: u64,
    item: u64,
    found: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let had = on_bodies!(instance, take_item(PartId::from_bits(part), item))?;
            Out::optional(found).put(had.into())
        })
    }
}

/// The items that a part wears or holds, each a `uint64_t`. A client is not sent them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_items(
    bodies: *mut WlBodies,
    part: u64,
    items: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::required("items", items)?;
            let each = instance.simulation.local_bodies()?.items(PartId::from_bits(part))?;
            out.put(WlArray::refill(&mut instance.buffers.items, each))
        })
    }
}
