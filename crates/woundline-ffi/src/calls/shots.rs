//! Guns and their shots.

use std::{ffi::c_char, mem::offset_of};

use woundline::{BodyId, Impact, Shot, Weapon, World};
use woundline_core::point::Point;

use crate::{
    boundary::{
        arguments::{check_flags, optional_text},
        out::Out,
        status::{CallResult, WlStatus, bad_argument},
        structs::{Extensible, read_struct},
    },
    handles::{
        owners::WlWorld,
        simulation::{Simulation, with_instance, with_world},
    },
    types::common::{WlAttack, WlVec2, WlVec3},
};

/// A gun. It will never grow.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WlWeapon {
    /// One from the settings, such as "rifle", or null for one with the figures below.
    pub preset: *const c_char,
    /// The damage that each of its shots does to a tile.
    pub structure_damage: f32,
    /// Raises the power, which is `structure_damage * (1 + knockback / 10) * shots_per_fire`.
    pub knockback: f32,
    /// The pellets in one shot. Less than 1 counts as 1.
    pub shots_per_fire: f32,
    /// The factor on how far its muzzle blast lifts dust; 0 stands for 1.
    pub muzzle_reach: f32,
}

impl WlWeapon {
    /// `preset` is null or a string.
    pub(crate) unsafe fn checked(self, world: &World) -> CallResult<Weapon> {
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
    /// Its range is 0, so it strikes no tile.
    NoRange = 2,
    /// For `wl_world_impact`: it shows the particles alone, with no damage to the tile and no
    /// chips.
    Harmless = 4,
}

/// A shot. `wl_world_muzzle_blast` and `wl_world_impact` take one too, and play only that stage of
/// it.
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
    /// Who caused it, and what it can hit.
    pub attack: WlAttack,
    /// A body that it passes through, or 0.
    pub shooter: u64,
    /// Without a `shooter`, a group of shapes that it passes through, or 0.
    pub skip_group: u64,
    /// How far it goes, in the game's units. 0 keeps the setting `shots.range`.
    pub range: f32,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and a raw pointer.
unsafe impl Extensible for WlShot {
    const FIRST_SIZE: usize = offset_of!(Self, skip_group) + size_of::<u64>();
}

impl WlShot {
    /// `pointer` is as the crate's contract says.
    unsafe fn checked(pointer: *const Self, world: &World) -> CallResult<(Self, Weapon)> {
        // SAFETY: the caller's promise.
        unsafe {
            let shot = read_struct("shot", pointer)?;
            check_flags(shot.flags, WlShotFlags::Harmless as u32 * 2 - 1)?;
            if shot.has(WlShotFlags::NoRange) && shot.range != 0.0 {
                return Err(bad_argument(
                    "`shot` has both a `range` and `WL_SHOT_FLAGS_NO_RANGE`".into(),
                ));
            }
            shot.weapon.checked(world).map(|weapon| (shot, weapon))
        }
    }

    fn has(&self, flag: WlShotFlags) -> bool {
        self.flags & flag as u32 != 0
    }

    /// Its origin and direction, or those that a 3D call gives.
    fn line(&self, in_3d: Option<(WlVec3, WlVec3)>) -> CallResult<(Point, Point)> {
        let (origin, direction) = in_3d.unzip();
        Ok((self.origin.or_3d("origin", origin)?, self.direction.or_3d("direction", direction)?))
    }

    fn fired_by(&self, weapon: Weapon, (origin, direction): (Point, Point)) -> Shot {
        let shot = Shot::of(weapon, origin, direction)
            .attack(self.attack.into())
            .as_metal(self.has(WlShotFlags::AsMetal));
        let has_range = self.range != 0.0 || self.has(WlShotFlags::NoRange);
        let shot = if has_range { shot.range(self.range) } else { shot };
        if self.skip_group == 0 { shot } else { shot.skip_group(self.skip_group) }
    }
}

/// Fires one instant ray, which range, water and cover weaken. On a client's world it only predicts
/// the muzzle flash, which is then not shown again when the server's shot with the same attack
/// arrives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_shoot(world: *mut WlWorld, shot: *const WlShot) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { shoot(world, shot, None) }
}

/// As `wl_world_shoot`, in a 3D world. The arguments stand for the members of the same names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_shoot_3d(
    world: *mut WlWorld,
    shot: *const WlShot,
    origin: WlVec3,
    direction: WlVec3,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { shoot(world, shot, Some((origin, direction))) }
}

/// The pointers are as the crate's contract says.
unsafe fn shoot(
    world: *mut WlWorld,
    shot: *const WlShot,
    in_3d: Option<(WlVec3, WlVec3)>,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe {
        with_instance(world, |instance| {
            let (own, weapon) = WlShot::checked(shot, instance.simulation.world()?)?;
            if own.has(WlShotFlags::Harmless) {
                return Err(bad_argument(
                    "only an impact can have `WL_SHOT_FLAGS_HARMLESS`".into(),
                ));
            }
            match (&mut instance.simulation, own.fired_by(weapon, own.line(in_3d)?)) {
                (Simulation::Client(client, _), shot) => client.predict_shot(shot)?,
                (other, shot) if own.shooter == 0 => _ = other.world_mut()?.shoot(shot)?,
                (other, shot) => {
                    _ = other.world_mut()?.shoot_as(BodyId::from_bits(own.shooter), shot)?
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
    unsafe { muzzle_blast(world, shot, None) }
}

/// As `wl_world_muzzle_blast`, in a 3D world. The arguments stand for the members of the same names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_muzzle_blast_3d(
    world: *mut WlWorld,
    shot: *const WlShot,
    origin: WlVec3,
    direction: WlVec3,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { muzzle_blast(world, shot, Some((origin, direction))) }
}

/// The pointers are as the crate's contract says.
unsafe fn muzzle_blast(
    world: *mut WlWorld,
    shot: *const WlShot,
    in_3d: Option<(WlVec3, WlVec3)>,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe {
        with_world(world, |world| {
            let (shot, weapon) = WlShot::checked(shot, world)?;
            Ok(match shot.line(in_3d)? {
                (Point::Xyz(origin), Point::Xyz(direction)) => {
                    world.muzzle_blast_3d(weapon, origin, direction)
                }
                (origin, direction) => world.muzzle_blast(weapon, origin.xy(), direction.xy()),
            }?)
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
    unsafe { impact(world, shot, Point::Xy(normal.into()), None) }
}

/// As `wl_world_impact`, in a 3D world. The arguments stand for the members of the same names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_impact_3d(
    world: *mut WlWorld,
    shot: *const WlShot,
    origin: WlVec3,
    direction: WlVec3,
    normal: WlVec3,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { impact(world, shot, Point::Xyz(normal.into()), Some((origin, direction))) }
}

/// The pointers are as the crate's contract says.
unsafe fn impact(
    world: *mut WlWorld,
    shot: *const WlShot,
    normal: Point,
    in_3d: Option<(WlVec3, WlVec3)>,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe {
        with_world(world, |world| {
            let (shot, weapon) = WlShot::checked(shot, world)?;
            let (origin, direction) = shot.line(in_3d)?;
            let impact = Impact::of(weapon, origin, normal).along(direction);
            Ok(world
                .impact(
                    impact
                        .attack(shot.attack.into())
                        .as_metal(shot.has(WlShotFlags::AsMetal))
                        .harmless(shot.has(WlShotFlags::Harmless)),
                )
                .map(drop)?)
        })
    }
}

/// Detects shots for a host that cannot hook a gun's code. Each frame, report whether each weapon,
/// identified by your own number, is firing. `fired` is 1 when the weapon starts to fire, otherwise
/// 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_poll_weapon(
    world: *mut WlWorld,
    weapon: u64,
    firing: u32,
    fired: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::required("fired", fired)?;
            out.put(u32::from(match &mut instance.simulation {
                Simulation::Client(client, _) => client.poll_weapon(weapon, firing != 0),
                other => other.world_mut()?.poll_weapon(weapon, firing != 0),
            }))
        })
    }
}

/// Forgets a polled weapon that is gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_forget_weapon(world: *mut WlWorld, weapon: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            match &mut instance.simulation {
                Simulation::Client(client, _) => client.forget_weapon(weapon),
                other => other.world_mut()?.forget_weapon(weapon),
            }
            Ok(())
        })
    }
}
