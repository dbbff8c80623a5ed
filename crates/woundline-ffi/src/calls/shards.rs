//! Throwing the game's own shards, and reading them one by one.

use std::{ffi::c_char, mem::offset_of};

use woundline::{Burst, ShardDef};
use woundline_core::point::Point;

use crate::{
    boundary::{
        arguments::{check_flags, items, optional_text, text},
        out::Out,
        status::{CallResult, WlStatus, bad_argument},
        structs::Extensible,
    },
    handles::{
        owners::WlWorld,
        simulation::{with_instance, with_world},
    },
    types::{
        common::{WlArray, WlAttack, WlVec2},
        shard::WlShardInfo,
    },
};

/// Bits of `WlShardDef.flags`.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlShardFlags {
    /// None of them.
    None = 0,
    /// It has its `heat`, in place of its class's.
    OwnHeat = 1,
    /// It has its `damage_share`, in place of 1.
    OwnDamage = 2,
}

/// One shard that the game throws itself. It will never grow.
#[repr(C)]
pub struct WlShardDef {
    /// Such as "medium".
    pub weight_class: *const c_char,
    /// Such as "stone". Null stands for "metal".
    pub material: *const c_char,
    /// Where it starts.
    pub position: WlVec2,
    /// One past the setting `shards.max_speed` is slowed to that.
    pub velocity: WlVec2,
    /// `WlShardFlags`.
    pub flags: u32,
    /// From 0 to 1.
    pub heat: f32,
    /// A share of its class's damage, from 0 to 2.5.
    pub damage_share: f32,
}

impl WlShardDef {
    /// Its names are null or strings. `z` is that of its position and its velocity, in a 3D world.
    unsafe fn checked(&self, z: Option<(f32, f32)>) -> CallResult<ShardDef> {
        // SAFETY: the caller's promise.
        let (class, material) = unsafe {
            (text("weight_class", self.weight_class)?, optional_text("material", self.material)?)
        };
        check_flags(self.flags, WlShardFlags::OwnDamage as u32 * 2 - 1)?;
        let own = |what: &str, flag: WlShardFlags, value: f32| match self.flags & flag as u32 {
            0 if value != 0.0 => {
                Err(bad_argument(format!("a shard has a `{what}`, and not the flag for it")))
            }
            0 => Ok(None),
            _ => Ok(Some(value)),
        };
        let (position_z, velocity_z) = z.unzip();
        let def = ShardDef::of(
            class,
            Point::join(self.position.into(), position_z),
            Point::join(self.velocity.into(), velocity_z),
        );
        let def = material.map_or(def, |name| def.material(name));
        let def = own("heat", WlShardFlags::OwnHeat, self.heat)?.map_or(def, |heat| def.heat(heat));
        let share = own("damage_share", WlShardFlags::OwnDamage, self.damage_share)?;
        Ok(share.map_or(def, |share| def.damage_share(share)))
    }
}

/// The shards that one call added.
#[repr(C)]
pub struct WlAddedShards {
    /// Set this to the struct's size.
    pub size: u32,
    /// Their number, as in the source of each of their events.
    pub burst: u32,
    /// How many took off.
    pub shards: u32,
    /// How many more did not, because the pool was full of flying shards.
    pub refused: u32,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlAddedShards {
    const FIRST_SIZE: usize = offset_of!(Self, refused) + size_of::<u32>();
}

impl From<Burst> for WlAddedShards {
    fn from(burst: Burst) -> Self {
        Self { size: 0, burst: burst.number, shards: burst.shards, refused: burst.refused }
    }
}

/// Throws the game's own shards, as one burst in this order. `added` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_add_shards(
    world: *mut WlWorld,
    shards: *const WlShardDef,
    count: usize,
    attack: WlAttack,
    added: *mut WlAddedShards,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let out = Out::optional_sized("added", added)?;
            let shards = items("shards", shards, count)?.iter().map(|shard| shard.checked(None));
            let burst =
                world.add_shards(&shards.collect::<CallResult<Vec<_>>>()?, attack.into())?;
            out.put(burst.into())
        })
    }
}

/// The `WlShardInfo` of every shard, in no particular order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_shard_details(
    world: *mut WlWorld,
    shards: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::required("shards", shards)?;
            let each = instance.simulation.world()?.shards().map(WlShardInfo::from);
            out.put(WlArray::refill(&mut instance.buffers.shard_details, each))
        })
    }
}

/// A `WlShardDef` of a 3D world. It will never grow.
#[repr(C)]
pub struct WlShardDef3d {
    /// All but the z of its vectors.
    pub def: WlShardDef,
    /// The z of its position.
    pub position_z: f32,
    /// The z of its velocity.
    pub velocity_z: f32,
}

/// As `wl_world_add_shards`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_add_shards_3d(
    world: *mut WlWorld,
    shards: *const WlShardDef3d,
    count: usize,
    attack: WlAttack,
    added: *mut WlAddedShards,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let out = Out::optional_sized("added", added)?;
            let shards = items("shards", shards, count)?
                .iter()
                .map(|shard| shard.def.checked(Some((shard.position_z, shard.velocity_z))));
            let shards = shards.collect::<CallResult<Vec<_>>>()?;
            out.put(world.add_shards(&shards, attack.into())?.into())
        })
    }
}
