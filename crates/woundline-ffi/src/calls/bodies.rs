//! Making bodies, moving them and taking them apart.

use std::{ffi::c_char, mem::offset_of};

use woundline::{Assembly, Bodies, BodyDef, BodyId, Creature, PartId};

use crate::{
    boundary::{
        arguments::{check_flags, enum_value, file, free, optional_name, optional_text, text},
        out::Out,
        status::{CallResult, WlStatus, not_applicable},
        structs::{Extensible, read_struct},
    },
    calls::creatures::WlCreature,
    handles::{
        context::{WlContext, with_context},
        owners::WlBodies,
        simulation::{Handle, Simulation, on_bodies, with_instance, with_world},
    },
    types::{common::WlVec2, geometry::WlGeometry},
};

/// Which of its creature's parts a body or a loose part starts with.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlStartingParts {
    /// A body has every part but the spares, and a loose part has its organs.
    Whole,
    /// The same without the organs.
    WithoutOrgans,
    /// Only the root.
    RootOnly,
}

/// Bits of `WlBodyDef.flags`.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlSpawnFlags {
    /// None of them.
    None = 0,
    /// It starts with its metabolism stopped; see `wl_bodies_set_suspended`.
    Suspended = 1,
}

/// How to spawn a body, or a loose part.
#[repr(C)]
pub struct WlBodyDef {
    /// Set this to the struct's size.
    pub size: u32,
    /// Where its feet are. A pool without a world ignores this.
    pub feet: WlVec2,
    /// "human", "action" or "classic". Null stands for "human".
    pub preset: *const c_char,
    /// Null, or a creature to use in place of the preset.
    pub creature: *const WlCreature,
    /// Null, or a name for events and the console.
    pub name: *const c_char,
    /// The game's own number, which events hand back.
    pub tag: u64,
    /// A `WlStartingParts`.
    pub starting_parts: u32,
    /// `WlSpawnFlags`.
    pub flags: u32,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and raw pointers.
unsafe impl Extensible for WlBodyDef {
    const FIRST_SIZE: usize = offset_of!(Self, tag) + size_of::<u64>();
}

impl WlBodyDef {
    /// Returns the creature, its place and the options. `pointer` is as the crate's contract says.
    pub(crate) unsafe fn checked(
        pointer: *const Self,
        presets: &mut Vec<Creature>,
    ) -> CallResult<(Creature, [f32; 2], BodyDef)> {
        // SAFETY: the caller's promise.
        let (own, preset, name, given) = unsafe {
            let own = read_struct("def", pointer)?;
            let preset = optional_text("preset", own.preset)?.unwrap_or("human");
            let (name, given) = (optional_name("name", own.name)?, own.creature.as_ref());
            (own, preset, name, given)
        };
        check_flags(own.flags, WlSpawnFlags::Suspended as u32)?;
        let all = [Assembly::Whole, Assembly::WithoutOrgans, Assembly::RootOnly];
        let def = BodyDef::new()
            .name(name)
            .tag(own.tag)
            .assembly(enum_value("WlStartingParts", own.starting_parts, &all)?)
            .suspended(own.flags & WlSpawnFlags::Suspended as u32 != 0);
        let known = presets.iter().find(|each| each.name().matches(preset));
        let creature = match given.map(|given| &given.creature).or(known) {
            Some(creature) => creature.clone(),
            None => presets.push_mut(Creature::preset(&preset.to_lowercase())?).clone(),
        };
        Ok((creature, own.feet.into(), def))
    }
}

/// Creates a pool of bodies without a world. It has no positions, console, saves or replication.
/// `settings` is TOML with the sections `bodies`, `effects`, `drugs`, `blows` and `armour`, and may
/// be empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_new(
    context: *const WlContext,
    settings: *const c_char,
    length: usize,
    bodies: *mut *mut WlBodies,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_context(context, |context| {
            let out = Out::handle("bodies", bodies)?;
            let bodies = Bodies::new(&woundline_body::Settings::from_toml(file(
                "settings", settings, length,
            )?)?)?;
            out.put_boxed(WlBodies {
                handle: Handle::new(context, Simulation::Bodies(Box::new(bodies))),
                owned: true,
            })
        })
    }
}

/// Frees a pool of bodies. It ignores a world's bodies, which are freed with their world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_free(bodies: *mut WlBodies) {
    // SAFETY: the crate's contract; those that are owned came from a box.
    unsafe {
        if bodies.as_ref().is_some_and(|bodies| bodies.owned) {
            free(bodies);
        }
    }
}

/// Adds `seconds` to the clock of a pool without a world, and runs the ticks that are due.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_advance(bodies: *mut WlBodies, seconds: f64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| match &mut instance.simulation {
            Simulation::Bodies(bodies) => {
                instance.skipped_ticks += bodies.advance(seconds)?.skipped;
                Ok(())
            }
            _ => Err(not_applicable("these bodies keep their world's time; advance that")),
        })
    }
}

/// Runs one metabolic tick of a pool without a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_step(bodies: *mut WlBodies) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let Simulation::Bodies(bodies) = &mut instance.simulation else {
                return Err(not_applicable("these bodies keep their world's time; step that"));
            };
            bodies.step();
            Ok(())
        })
    }
}

/// A hash of the bodies' state. It is the same on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_hash(bodies: *mut WlBodies, hash: *mut u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Out::required("hash", hash)?.put(instance.simulation.local_bodies()?.hash())
        })
    }
}

/// Adds a healthy creature, and gives its id if `body` is not null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_spawn(
    bodies: *mut WlBodies,
    def: *const WlBodyDef,
    body: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (creature, feet, def) = WlBodyDef::checked(def, &mut instance.presets)?;
            let spawned = match &mut instance.simulation {
                Simulation::Bodies(bodies) => bodies.spawn(creature.anatomy(), def)?,
                other => other.world_mut()?.spawn(&creature, feet, def)?,
            };
            Out::optional(body).put(spawned.to_bits())
        })
    }
}

/// Removes a body with its attached parts, without a death.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_despawn(bodies: *mut WlBodies, body: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, despawn(BodyId::from_bits(body)))?)
        })
    }
}

/// As `wl_bodies_despawn`, and also removes the loose parts that came from the body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_despawn_with_pieces(
    bodies: *mut WlBodies,
    body: u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, despawn_with_pieces(BodyId::from_bits(body)))?)
        })
    }
}

/// Removes a part with all that is on it or in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_despawn_part(bodies: *mut WlBodies, part: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, despawn_part(PartId::from_bits(part)))?)
        })
    }
}

/// Cuts a part off, or takes an organ out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_sever(bodies: *mut WlBodies, part: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| Ok(on_bodies!(instance, sever(PartId::from_bits(part)))?))
    }
}

/// Attaches a loose part to `parent`, or puts a loose organ into it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_attach(
    bodies: *mut WlBodies,
    part: u64,
    parent: u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, attach(PartId::from_bits(part), PartId::from_bits(parent)))?)
        })
    }
}

/// Destroys a part with its organs. The parts on it fall off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_destroy(bodies: *mut WlBodies, part: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, destroy(PartId::from_bits(part)))?)
        })
    }
}

/// Destroys a creature's brains, wherever they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_kill(bodies: *mut WlBodies, body: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| Ok(on_bodies!(instance, kill(BodyId::from_bits(body)))?))
    }
}

/// Moves a body's feet, and its shapes with them. It needs a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_move(
    bodies: *mut WlBodies,
    body: u64,
    feet: WlVec2,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(bodies, |world| Ok(world.move_body(BodyId::from_bits(body), feet.into())?))
    }
}

/// Gives a part another outline, measured from its body's feet. It needs a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_pose(
    bodies: *mut WlBodies,
    part: u64,
    pose: WlGeometry,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(bodies, |world| Ok(world.pose_part(PartId::from_bits(part), pose.checked()?)?))
    }
}

/// Sets which attacks hit a body: see `WlAttack.spares`. With 0, none does. It needs a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_set_mask(
    bodies: *mut WlBodies,
    body: u64,
    mask: u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(bodies, |world| Ok(world.set_body_mask(BodyId::from_bits(body), mask)?)) }
}

/// Puts new armour, such as "vest", on each part that it covers, in place of any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_wear(
    bodies: *mut WlBodies,
    body: u64,
    armour: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, wear(BodyId::from_bits(body), text("armour", armour)?))?)
        })
    }
}

/// Takes armour of this kind off. If `found` is not null, it receives 1 if the body wore any,
/// otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_take_off(
    bodies: *mut WlBodies,
    body: u64,
    armour: *const c_char,
    found: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (body, armour) = (BodyId::from_bits(body), text("armour", armour)?);
            Out::optional(found).put(on_bodies!(instance, take_off(body, armour))?.into())
        })
    }
}

/// Puts a weapon from the settings in a body's hand, or with null empties it. It needs a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_hold(
    bodies: *mut WlBodies,
    body: u64,
    weapon: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(bodies, |world| {
            Ok(world.hold(BodyId::from_bits(body), optional_text("weapon", weapon)?)?)
        })
    }
}
