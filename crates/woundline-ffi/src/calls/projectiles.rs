//! Cartridges, and the projectiles that they fire.

use std::{ffi::c_char, mem::offset_of};

use woundline::{BodyId, ProjectileDef};

use crate::{
    boundary::{
        arguments::{check_flags, text},
        out::Out,
        status::{CallResult, WlStatus, bad_argument},
        structs::{Extensible, read_struct},
    },
    handles::{
        owners::WlWorld,
        simulation::{Simulation, with_instance, with_world},
    },
    types::{
        common::{WlArray, WlAttack, WlName, WlVec2, WlVec3},
        missiles::WlProjectile,
    },
};

/// Bits of `WlProjectileDef.flags`.
#[repr(u32)]
pub enum WlProjectileFlags {
    /// None of them.
    None = 0,
    /// Every projectile follows the bore's line, whatever the cartridge's spread.
    NoSpread = 1,
}

/// One shot of a cartridge: a bullet, or all of its pellets.
#[repr(C)]
pub struct WlProjectileDef {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlProjectileFlags`.
    pub flags: u32,
    /// A cartridge such as "rifle_762", or a weapon that has one, such as "rifle".
    pub cartridge: *const c_char,
    /// The muzzle, which may be outside the map.
    pub origin: WlVec2,
    /// The way that the bore points, at any length but 0.
    pub direction: WlVec2,
    /// Who fired it, and what it can hit.
    pub attack: WlAttack,
    /// A body that it passes through on the way out, or 0.
    pub shooter: u64,
    /// Without a `shooter`, a group of shapes that it passes through on the way out, or 0.
    pub skip_group: u64,
    /// The speed at the muzzle. 0 keeps the cartridge's.
    pub speed_mps: f32,
    /// The most degrees by which each projectile leaves the bore's line. 0 keeps the cartridge's.
    pub spread: f32,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and a raw pointer.
unsafe impl Extensible for WlProjectileDef {
    const FIRST_SIZE: usize = offset_of!(Self, spread) + size_of::<f32>();
}

impl WlProjectileDef {
    /// Returns the shot and its shooter. `pointer` is as the crate's contract says.
    unsafe fn checked(
        pointer: *const Self,
        in_3d: Option<(WlVec3, WlVec3)>,
    ) -> CallResult<(ProjectileDef, Option<BodyId>)> {
        // SAFETY: the caller's promise.
        let (own, cartridge) = unsafe {
            let own = read_struct("shot", pointer)?;
            let cartridge = text("cartridge", own.cartridge)?;
            (own, cartridge)
        };
        check_flags(own.flags, WlProjectileFlags::NoSpread as u32)?;
        let (origin, direction) = in_3d.unzip();
        let (origin, direction) =
            (own.origin.or_3d("origin", origin)?, own.direction.or_3d("direction", direction)?);
        let mut shot = ProjectileDef::of(cartridge, origin, direction).attack(own.attack.into());
        if own.skip_group != 0 {
            shot = shot.skip_group(own.skip_group);
        }
        if own.speed_mps != 0.0 {
            shot = shot.speed_mps(own.speed_mps);
        }
        match (own.spread != 0.0, own.flags & WlProjectileFlags::NoSpread as u32 != 0) {
            (false, false) => {}
            (true, true) => {
                let why = "`shot` has both a `spread` and `WL_PROJECTILE_FLAGS_NO_SPREAD`";
                return Err(bad_argument(why.into()));
            }
            _ => shot = shot.spread(own.spread),
        }
        Ok((shot, (own.shooter != 0).then(|| BodyId::from_bits(own.shooter))))
    }
}

/// What came of firing a cartridge.
#[derive(Default)]
#[repr(C)]
pub struct WlFired {
    /// Set this to the struct's size.
    pub size: u32,
    /// The number of the shot, as in the source of each of its events.
    pub burst: u32,
    /// The projectiles that took off.
    pub projectiles: u32,
    /// The projectiles that did not, because their pool was full.
    pub refused: u32,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Extensible for WlFired {
    const FIRST_SIZE: usize = offset_of!(Self, refused) + size_of::<u32>();
}

/// Fires one shot of a cartridge, whose projectiles fly from the next tick on. `fired` may be null.
/// On a client's world it only predicts the muzzle flash, as `wl_world_shoot` does, and gives zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_fire(
    world: *mut WlWorld,
    shot: *const WlProjectileDef,
    fired: *mut WlFired,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { fire(world, shot, fired, None) }
}

/// As `wl_world_fire`, in a 3D world. The arguments stand for the members of the same names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_fire_3d(
    world: *mut WlWorld,
    shot: *const WlProjectileDef,
    origin: WlVec3,
    direction: WlVec3,
    fired: *mut WlFired,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { fire(world, shot, fired, Some((origin, direction))) }
}

/// The pointers are as the crate's contract says.
unsafe fn fire(
    world: *mut WlWorld,
    shot: *const WlProjectileDef,
    fired: *mut WlFired,
    in_3d: Option<(WlVec3, WlVec3)>,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::optional_sized("fired", fired)?;
            let (shot, shooter) = WlProjectileDef::checked(shot, in_3d)?;
            let fired = match (&mut instance.simulation, shooter) {
                (Simulation::Client(client, _), _) => {
                    client.predict_fire(shot)?;
                    return out.put(WlFired::default());
                }
                (other, None) => other.world_mut()?.fire(shot)?,
                (other, Some(shooter)) => other.world_mut()?.fire_as(shooter, shot)?,
            };
            out.put(WlFired {
                size: 0,
                burst: fired.source.burst.unwrap_or(0),
                projectiles: fired.projectiles,
                refused: fired.refused,
            })
        })
    }
}

/// Every `WlProjectile` in flight, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_projectiles(
    world: *mut WlWorld,
    projectiles: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::required("projectiles", projectiles)?;
            let each = instance.simulation.world()?.projectiles().map(WlProjectile::from);
            out.put(WlArray::refill(&mut instance.buffers.projectiles, each))
        })
    }
}

/// The `WlName` of each cartridge in the settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_cartridges(world: *mut WlWorld, names: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let (out, world) = (Out::required("names", names)?, instance.simulation.world()?);
            let each = world.settings().cartridges().map(|name| WlName::from(*name));
            out.put(WlArray::refill(&mut instance.buffers.cartridges, each))
        })
    }
}

/// Gives the cartridge of a weapon such as "rifle". The name is empty for a weapon that has none,
/// and so can only shoot rays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_cartridge_of(
    world: *mut WlWorld,
    weapon: *const c_char,
    cartridge: *mut WlName,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let (out, weapon) = (Out::required("cartridge", cartridge)?, text("weapon", weapon)?);
            let world = instance.simulation.world()?;
            let weapon = world.weapon(weapon)?.name();
            out.put(world.settings().cartridge_of(&weapon).unwrap_or_default().into())
        })
    }
}

/// Sets the wind that projectiles feel, in metres a second. Particles have `wl_world_set_wind`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_set_air_velocity(
    world: *mut WlWorld,
    velocity_mps: WlVec2,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.set_air_velocity(velocity_mps.into())?)) }
}

/// Gives the wind that projectiles feel, in metres a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_air_velocity(
    world: *mut WlWorld,
    velocity_mps: *mut WlVec2,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::required("velocity_mps", velocity_mps)?;
            out.put(instance.simulation.world()?.air_velocity()?.into())
        })
    }
}

/// As `wl_world_set_air_velocity`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_set_air_velocity_3d(
    world: *mut WlWorld,
    velocity_mps: WlVec3,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.set_air_velocity_3d(velocity_mps.into())?)) }
}

/// As `wl_world_air_velocity`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_air_velocity_3d(
    world: *mut WlWorld,
    velocity_mps: *mut WlVec3,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::required("velocity_mps", velocity_mps)?;
            out.put(instance.simulation.world()?.air_velocity_3d()?.into())
        })
    }
}
