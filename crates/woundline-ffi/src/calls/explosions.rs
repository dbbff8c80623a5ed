//! Explosions and loose shards.

use std::{ffi::c_char, mem::offset_of};

use woundline::{Explosion, Scatter};
use woundline_core::point::Point;

use crate::{
    boundary::{
        arguments::{check_flags, optional_text},
        status::{CallResult, WlStatus},
        structs::{Extensible, read_struct},
    },
    handles::{owners::WlWorld, simulation::with_world},
    types::common::{WlAttack, WlVec2, WlVec3},
};

/// Bits of `WlExplosion.flags`.
#[repr(u32)]
pub enum WlExplosionFlags {
    /// None of them.
    None = 0,
    /// Neither the blast nor its shards damage tiles.
    NoTileDamage = 1,
    /// The blast itself hits nothing.
    NoPressure = 2,
    /// It throws no shards.
    NoShards = 4,
    /// It shows no flash, sparks or smoke.
    NoEffects = 8,
}

/// An explosion to set off.
#[repr(C)]
pub struct WlExplosion {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlExplosionFlags`.
    pub flags: u32,
    /// An explosive from the settings, such as "mine", or null for one of `range` and `tile_damage`.
    pub kind: *const c_char,
    /// Its centre.
    pub origin: WlVec2,
    /// How far it reaches.
    pub range: f32,
    /// The damage to the tile at its centre.
    pub tile_damage: f32,
    /// Who caused it, and what it can hit.
    pub attack: WlAttack,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and a raw pointer.
unsafe impl Extensible for WlExplosion {
    const FIRST_SIZE: usize = offset_of!(Self, attack) + size_of::<WlAttack>();
}

impl WlExplosion {
    /// `pointer` is as the crate's contract says. A 3D call gives the origin. `aim` may be zero.
    pub(crate) unsafe fn checked(
        pointer: *const Self,
        in_3d: Option<WlVec3>,
        aim: Point,
    ) -> CallResult<Explosion> {
        // SAFETY: the caller's promise.
        let Self { flags, kind, origin, range, tile_damage, attack, .. } =
            unsafe { read_struct("explosion", pointer) }?;
        check_flags(flags, WlExplosionFlags::NoEffects as u32 * 2 - 1)?;
        let origin = origin.or_3d("origin", in_3d)?;
        // SAFETY: the caller's promise.
        let explosion = match (unsafe { optional_text("kind", kind) }?, origin) {
            (Some(kind), _) => Explosion::at(kind, origin),
            (None, Point::Xy(origin)) => Explosion::custom(range, tile_damage, origin),
            (None, Point::Xyz(origin)) => Explosion::custom_3d(range, tile_damage, origin),
        };
        let is_aimed = aim.coordinates().iter().any(|each| *each != 0.0);
        let explosion = if is_aimed { explosion.aimed(aim) } else { explosion };
        let lacks = |flag: WlExplosionFlags| flags & flag as u32 == 0;
        Ok(explosion
            .attack(attack.into())
            .tile_damage(lacks(WlExplosionFlags::NoTileDamage))
            .pressure(lacks(WlExplosionFlags::NoPressure))
            .shards(lacks(WlExplosionFlags::NoShards))
            .effects(lacks(WlExplosionFlags::NoEffects)))
    }
}

/// Digs the crater and throws the shards at once. The pressure lands with the next tick's hits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_explode(
    world: *mut WlWorld,
    explosion: *const WlExplosion,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            Ok(world.explode(WlExplosion::checked(explosion, None, Point::default())?).map(drop)?)
        })
    }
}

/// Throws loose shards of a shard material such as "stone", or with null of every one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_scatter(
    world: *mut WlWorld,
    origin: WlVec2,
    count: u32,
    speed: f32,
    material: *const c_char,
    attack: WlAttack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let scatter = Scatter::new(origin.into(), count, speed).attack(attack.into());
            let scatter = optional_text("material", material)?
                .map_or(scatter, |material| scatter.material(material));
            Ok(world.scatter(scatter).map(drop)?)
        })
    }
}

/// Removes every shard, projectile and thrown thing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_clear_shards(world: *mut WlWorld) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.clear_shards()?)) }
}

/// As `wl_world_explode`, with the way that its fan points, if it has one. Zero stands for +x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_explode_aimed(
    world: *mut WlWorld,
    explosion: *const WlExplosion,
    aim: WlVec2,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let explosion = WlExplosion::checked(explosion, None, Point::Xy(aim.into()))?;
            Ok(world.explode(explosion).map(drop)?)
        })
    }
}

/// As `wl_world_explode_aimed`, in a 3D world. `origin` stands for the member of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_explode_3d(
    world: *mut WlWorld,
    explosion: *const WlExplosion,
    origin: WlVec3,
    aim: WlVec3,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            Ok(world
                .explode(WlExplosion::checked(explosion, Some(origin), Point::Xyz(aim.into()))?)
                .map(drop)?)
        })
    }
}

/// As `wl_world_scatter`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_scatter_3d(
    world: *mut WlWorld,
    origin: WlVec3,
    count: u32,
    speed: f32,
    material: *const c_char,
    attack: WlAttack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let scatter = Scatter::new_3d(origin.into(), count, speed).attack(attack.into());
            let scatter = optional_text("material", material)?
                .map_or(scatter, |material| scatter.material(material));
            Ok(world.scatter(scatter).map(drop)?)
        })
    }
}
