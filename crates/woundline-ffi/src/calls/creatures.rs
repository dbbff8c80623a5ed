//! Kinds of creature.

use std::ffi::c_char;

use woundline::{Creature, PartId};

use crate::{
    boundary::{
        arguments::{file, free, text},
        out::Out,
        status::{CallResult, WlStatus},
    },
    handles::{
        context::{WlContext, with_context},
        owners::WlBodies,
    },
    types::{
        anatomy::WlSolid,
        common::{WlArray, WlName},
    },
};

/// A kind of creature. One can serve any number of worlds.
pub struct WlCreature {
    pub(crate) creature: Creature,
    context: WlContext,
    // These are filled once, since worlds on several threads may share a creature.
    part_names: Vec<WlName>,
    solids: Vec<WlSolid>,
}

impl WlCreature {
    fn new(context: &WlContext, creature: Creature) -> Self {
        let anatomy = creature.anatomy();
        let part_names = anatomy.part_names().map(|name| WlName::from(*name)).collect();
        let solids = anatomy.solids().map(WlSolid::from).collect();
        Self { creature, context: context.clone(), part_names, solids }
    }
}

/// Runs a call on a creature, which is null or live.
unsafe fn with_creature(
    creature: *const WlCreature,
    call: impl FnOnce(&WlCreature) -> CallResult,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe { creature.as_ref() }
        .map_or(WlStatus::NullPointer, |creature| creature.context.guard(|| call(creature)))
}

/// Reads a creature file, and gives it a name for the console.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_creature_new(
    context: *const WlContext,
    name: *const c_char,
    toml: *const c_char,
    length: usize,
    creature: *mut *mut WlCreature,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_context(context, |context| {
            let out = Out::handle("creature", creature)?;
            let read = Creature::from_toml(text("name", name)?, file("toml", toml, length)?)?;
            out.put_boxed(WlCreature::new(context, read))
        })
    }
}

/// Creates a built-in creature: "human", "action" or "classic".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_creature_preset(
    context: *const WlContext,
    name: *const c_char,
    creature: *mut *mut WlCreature,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_context(context, |context| {
            let out = Out::handle("creature", creature)?;
            out.put_boxed(WlCreature::new(
                context,
                Creature::preset(&text("name", name)?.to_lowercase())?,
            ))
        })
    }
}

/// Gives the creature that a part was made from, as a new handle that you free. It needs a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_creature_of(
    bodies: *mut WlBodies,
    part: u64,
    creature: *mut *mut WlCreature,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let Some(WlBodies { handle, .. }) = bodies.as_ref() else { return WlStatus::NullPointer };
        handle.run(|instance| {
            let out = Out::handle("creature", creature)?;
            let found = instance.simulation.world_mut()?.creature_of(PartId::from_bits(part))?;
            out.put_boxed(WlCreature::new(&handle.context, found.clone()))
        })
    }
}

/// Frees a creature. Bodies that were spawned from it stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_creature_free(creature: *mut WlCreature) {
    // SAFETY: the crate's contract.
    unsafe { free(creature) }
}

/// The name by which the console knows a creature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_creature_name(
    creature: *const WlCreature,
    name: *mut WlName,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_creature(creature, |own| Out::required("name", name)?.put(own.creature.name().into()))
    }
}

/// The `WlName` of each of its parts, spares such as prostheses included. They are valid until the
/// creature is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_creature_part_names(
    creature: *const WlCreature,
    names: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_creature(creature, |own| {
            Out::required("names", names)?.put(WlArray::of(&own.part_names))
        })
    }
}

/// Every `WlSolid` of a creature, each part before what is in it. They are valid until the creature
/// is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_creature_solids(
    creature: *const WlCreature,
    solids: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_creature(creature, |own| {
            Out::required("solids", solids)?.put(WlArray::of(&own.solids))
        })
    }
}
