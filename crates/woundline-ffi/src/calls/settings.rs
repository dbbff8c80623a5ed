//! Reading the settings that are in force.

use std::{ffi::c_char, mem::offset_of};

use woundline::{Name, World};

use crate::{
    boundary::{
        arguments::enum_value,
        out::{Out, c_text},
        status::{CallResult, WlStatus},
        structs::Extensible,
    },
    calls::{shots::WlWeapon, strikes::WlBlow, world::wl_world_bodies},
    handles::{
        owners::{WlBodies, WlWorld},
        simulation::{Simulation, with_instance},
    },
    types::common::{WlArray, WlName},
};

/// The lists of names in the settings. A pool without a world has only the first four.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlNameList {
    /// The kinds of armour.
    Armour,
    /// What `WlBlow.preset` takes.
    Blows,
    /// The drugs.
    Drugs,
    /// The effects on parts, such as "burning". A client has none.
    Effects,
    /// The explosives.
    Explosives,
    /// The weapons.
    Weapons,
    /// What `WlShard.material` is an index into.
    ShardMaterials,
    /// What `WlShard.weight_class` is an index into.
    WeightClasses,
    /// The fluids.
    Fluids,
}

impl WlNameList {
    const ALL: [Self; 9] = [
        Self::Armour,
        Self::Blows,
        Self::Drugs,
        Self::Effects,
        Self::Explosives,
        Self::Weapons,
        Self::ShardMaterials,
        Self::WeightClasses,
        Self::Fluids,
    ];

    fn fill(self, simulation: &Simulation, buffer: &mut Vec<WlName>) -> CallResult<WlArray> {
        let mut fill = |names: &mut dyn Iterator<Item = &Name>| {
            WlArray::refill(buffer, names.map(|name| WlName::from(*name)))
        };
        let settings = || simulation.world().map(World::settings);
        Ok(match (self, simulation) {
            (Self::Armour, Simulation::Bodies(pool)) => fill(&mut pool.settings().armour()),
            (Self::Blows, Simulation::Bodies(pool)) => fill(&mut pool.settings().blows()),
            (Self::Drugs, Simulation::Bodies(pool)) => fill(&mut pool.settings().drugs()),
            (Self::Fluids, Simulation::Bodies(pool)) => fill(&mut pool.settings().fluids()),
            (Self::Armour, _) => fill(&mut settings()?.armour()),
            (Self::Blows, _) => fill(&mut settings()?.blows()),
            (Self::Drugs, _) => fill(&mut settings()?.drugs()),
            (Self::Fluids, _) => fill(&mut settings()?.fluids()),
            (Self::Effects, _) => fill(&mut simulation.local_bodies()?.effect_names()),
            (Self::Explosives, _) => fill(&mut settings()?.explosives()),
            (Self::Weapons, _) => fill(&mut settings()?.weapons()),
            (Self::ShardMaterials, _) => fill(&mut settings()?.shard_materials()),
            (Self::WeightClasses, _) => fill(&mut settings()?.classes()),
        })
    }
}

/// Each `WlName` of a `WlNameList`. For a world's bodies it is the same as `wl_world_names`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_names(
    bodies: *mut WlBodies,
    list: u32,
    names: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, list) =
                (Out::required("names", names)?, enum_value("WlNameList", list, &WlNameList::ALL)?);
            out.put(list.fill(&instance.simulation, &mut instance.buffers.names)?)
        })
    }
}

/// Each `WlName` of a `WlNameList`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_names(
    world: *mut WlWorld,
    list: u32,
    names: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { wl_bodies_names(wl_world_bodies(world), list, names) }
}

/// Every setting in force, as TOML that `wl_world_new` takes. The text is valid until this is
/// called again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_settings(
    world: *mut WlWorld,
    toml: *mut *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::required("toml", toml)?;
            instance.buffers.settings = c_text(instance.simulation.world()?.settings().to_toml());
            out.put(instance.buffers.settings.as_ptr())
        })
    }
}

/// A gun's figures, as in `WlWeapon`.
#[repr(C)]
pub struct WlWeaponInfo {
    /// Set this to the struct's size.
    pub size: u32,
    /// What its shots' damage and chips follow from.
    pub power: f32,
    /// The damage that each of its shots does to a tile.
    pub structure_damage: f32,
    /// It raises the power.
    pub knockback: f32,
    /// The pellets in one shot.
    pub shots_per_fire: f32,
    /// The factor on how far its muzzle blast lifts dust.
    pub muzzle_reach: f32,
    /// Its name in the settings, if it is from there.
    pub name: WlName,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlWeaponInfo {
    const FIRST_SIZE: usize = offset_of!(Self, name) + size_of::<WlName>();
}

/// The figures of a weapon from the settings, or of the game's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_weapon(
    world: *mut WlWorld,
    weapon: WlWeapon,
    info: *mut WlWeaponInfo,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let (out, weapon) =
                (Out::sized("info", info)?, weapon.checked(instance.simulation.world()?)?);
            out.put(WlWeaponInfo {
                size: 0,
                power: weapon.power(),
                structure_damage: weapon.structure_damage(),
                knockback: weapon.knockback(),
                shots_per_fire: weapon.shots_per_fire(),
                muzzle_reach: weapon.muzzle_reach(),
                name: weapon.name().into(),
            })
        })
    }
}

/// The size of a blow in points, however it is given. If `kind` is not null, it receives its
/// `WlBlowKind`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_measure_blow(
    bodies: *mut WlBodies,
    blow: *const WlBlow,
    points: *mut f32,
    kind: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, blow) =
                (Out::required("points", points)?, WlBlow::checked(blow, &instance.simulation)?);
            let points =
                woundline_core::check::within("the blow's points", blow.points(), 0.0..=f32::MAX)?;
            Out::optional(kind).put(blow.kind() as u32)?;
            out.put(points)
        })
    }
}
