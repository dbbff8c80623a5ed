//! Explosions, shots and their effects.

use std::ffi::c_char;

use woundline::{BodyId, Explosion, Impact, Scatter, Shot, Weapon, World};

use crate::{
    boundary::{Growing, Out, check_flags, optional_text, read, text},
    context::{Outcome, WlStatus},
    handle::{Simulation, change, with},
    types::{WlAttack, WlVec2},
    world::WlWorld,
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
    /// Where.
    pub origin: WlVec2,
    /// How far it reaches.
    pub range: f32,
    /// What it does to the tile at its centre.
    pub tile_damage: f32,
    /// Who is behind it.
    pub attack: WlAttack,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and a raw pointer.
unsafe impl Growing for WlExplosion {}

/// A gun. It will never grow.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WlWeapon {
    /// One from the settings, such as "rifle", or null for one with the figures below.
    pub preset: *const c_char,
    /// What each of its shots does to a tile.
    pub structure_damage: f32,
    /// Each 10 of it add the damage to the power once more.
    pub knockback: f32,
    /// Less than 1 counts as 1.
    pub shots_per_fire: f32,
    /// The factor on how far its muzzle blast lifts dust; 0 stands for 1.
    pub muzzle_reach: f32,
}

impl WlWeapon {
    /// `preset` is null or a string.
    pub(crate) unsafe fn checked(self, world: &World) -> Outcome<Weapon> {
        // SAFETY: the caller's promise.
        if let Some(preset) = unsafe { optional_text("weapon.preset", self.preset) }? {
            return Ok(world.weapon(preset)?);
        }
        let weapon = Weapon::new(self.structure_damage, self.knockback, self.shots_per_fire)?;
        Ok(if self.muzzle_reach == 0.0 {
            weapon
        } else {
            weapon.with_muzzle_reach(self.muzzle_reach)?
        })
    }
}

/// Bits of `WlShot.flags`.
#[repr(u32)]
pub enum WlShotFlags {
    /// None of them.
    None = 0,
    /// Whatever tile it strikes counts as metal.
    AsMetal = 1,
}

/// A shot, or one piece of it.
#[repr(C)]
pub struct WlShot {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlShotFlags`.
    pub flags: u32,
    /// What fires it.
    pub weapon: WlWeapon,
    /// The muzzle, or for an impact the point that is struck.
    pub origin: WlVec2,
    /// Which way it goes, at any length.
    pub direction: WlVec2,
    /// Who is behind it.
    pub attack: WlAttack,
    /// A body that it passes through, or 0.
    pub shooter: u64,
    /// Without a `shooter`, a group of shapes that it passes through, or 0.
    pub skip_group: u64,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and a raw pointer.
unsafe impl Growing for WlShot {}

impl WlShot {
    /// `pointer` is as the crate's contract says.
    unsafe fn checked(pointer: *const Self, world: &World) -> Outcome<(Self, Weapon)> {
        // SAFETY: the caller's promise.
        unsafe {
            let shot = read("shot", pointer)?;
            check_flags(shot.flags, WlShotFlags::AsMetal as u32)?;
            shot.weapon.checked(world).map(|weapon| (shot, weapon))
        }
    }

    fn fired_by(&self, weapon: Weapon) -> Shot {
        let shot = Shot::new(weapon, self.origin.into(), self.direction.into())
            .attack(self.attack.into())
            .as_metal(self.flags != 0);
        if self.skip_group == 0 { shot } else { shot.skip_group(self.skip_group) }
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
        change(world, |world| {
            let WlExplosion { flags, kind, origin, range, tile_damage, attack, .. } =
                read("explosion", explosion)?;
            check_flags(flags, WlExplosionFlags::NoEffects as u32 * 2 - 1)?;
            let explosion = match optional_text("kind", kind)? {
                Some(kind) => Explosion::new(kind, origin.into()),
                None => Explosion::custom(range, tile_damage, origin.into()),
            };
            let lacks = |flag: WlExplosionFlags| flags & flag as u32 == 0;
            let explosion = explosion
                .attack(attack.into())
                .tile_damage(lacks(WlExplosionFlags::NoTileDamage))
                .pressure(lacks(WlExplosionFlags::NoPressure))
                .shards(lacks(WlExplosionFlags::NoShards))
                .effects(lacks(WlExplosionFlags::NoEffects));
            Ok(world.explode(explosion).map(drop)?)
        })
    }
}

/// Fires a ray that ends in the first shape or tile. On a client's world it only shows the flash at
/// once, and not again when the server's shot with the same attack comes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_shoot(world: *mut WlWorld, shot: *const WlShot) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            let (own, weapon) = WlShot::checked(shot, core.simulation.world()?)?;
            match (&mut core.simulation, own.fired_by(weapon)) {
                (Simulation::Client(client, _), shot) => client.predict_shot(shot)?,
                (other, shot) if own.shooter == 0 => _ = other.own_world()?.shoot(shot)?,
                (other, shot) => {
                    _ = other.own_world()?.shoot_as(BodyId::from_bits(own.shooter), shot)?
                }
            }
            Ok(())
        })
    }
}

/// Shows a shot's flash and the dust that it lifts, with no bullet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_muzzle_blast(
    world: *mut WlWorld,
    shot: *const WlShot,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        change(world, |world| {
            let (shot, weapon) = WlShot::checked(shot, world)?;
            Ok(world.muzzle_blast(weapon, shot.origin.into(), shot.direction.into())?)
        })
    }
}

/// Lands a bullet that the game traced itself, at the shot's `origin` on a face with this normal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_impact(
    world: *mut WlWorld,
    shot: *const WlShot,
    normal: WlVec2,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        change(world, |world| {
            let (shot, weapon) = WlShot::checked(shot, world)?;
            let impact = Impact::new(weapon, shot.origin.into(), normal.into())
                .direction(shot.direction.into());
            Ok(world
                .impact(impact.attack(shot.attack.into()).as_metal(shot.flags != 0))
                .map(drop)?)
        })
    }
}

/// For a host that cannot hook a gun's code. Report each frame whether each weapon, known by your own
/// number, is firing. `fired` becomes 1 once for each change from no to yes, and else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_poll_weapon(
    world: *mut WlWorld,
    weapon: u64,
    firing: u32,
    fired: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            let out = Out::needed("fired", fired)?;
            out.put(u32::from(match &mut core.simulation {
                Simulation::Client(client, _) => client.poll_weapon(weapon, firing != 0),
                other => other.own_world()?.poll_weapon(weapon, firing != 0),
            }))
        })
    }
}

/// Forgets a polled weapon that is gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_forget_weapon(world: *mut WlWorld, weapon: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            match &mut core.simulation {
                Simulation::Client(client, _) => client.forget_weapon(weapon),
                other => other.own_world()?.forget_weapon(weapon),
            }
            Ok(())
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
        change(world, |world| {
            let scatter = Scatter::new(origin.into(), count, speed).attack(attack.into());
            let scatter = optional_text("material", material)?
                .map_or(scatter, |material| scatter.material(material));
            Ok(world.scatter(scatter).map(drop)?)
        })
    }
}

/// Removes every shard.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_clear_shards(world: *mut WlWorld) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { change(world, |world| Ok(world.clear_shards()?)) }
}

/// Plays one of the settings' particle effects, such as "sparks". `direction` may be zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_play_effect(
    world: *mut WlWorld,
    effect: *const c_char,
    point: WlVec2,
    direction: WlVec2,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        change(world, |world| {
            Ok(world.play_effect(text("effect", effect)?, point.into(), direction.into())?)
        })
    }
}

/// Sets the velocity of the air that carries particles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_set_wind(world: *mut WlWorld, wind: WlVec2) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { change(world, |world| Ok(world.set_wind(wind.into())?)) }
}
