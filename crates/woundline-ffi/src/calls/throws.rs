//! Explosives that are thrown, and go off when their fuses end.

use std::mem::offset_of;

use woundline::{BodyId, Explosion, Throw};
use woundline_core::point::Point;

use super::explosions::WlExplosion;
use crate::{
    boundary::{
        arguments::check_flags,
        out::Out,
        status::{CallResult, WlStatus, bad_argument},
        structs::{Extensible, read_struct},
    },
    handles::{
        owners::WlWorld,
        simulation::{with_instance, with_world},
    },
    types::{
        common::{WlArray, WlVec2, WlVec3},
        missiles::WlThrown,
    },
};

/// Bits of `WlThrow.flags`.
#[repr(u32)]
pub enum WlThrowFlags {
    /// None of them.
    None = 0,
    /// It is thrown at `target`, and not with `velocity`.
    AtTarget = 1,
}

/// How an explosive is thrown: with a velocity, or at a target.
#[repr(C)]
pub struct WlThrow {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlThrowFlags`.
    pub flags: u32,
    /// In the game's units a second.
    pub velocity: WlVec2,
    /// It takes the arc that passes through this point with the least speed.
    pub target: WlVec2,
    /// A body that it passes through for its first second, or 0.
    pub thrower: u64,
    /// Without a `thrower`, a group of shapes that it passes through for its first second, or 0.
    pub skip_group: u64,
    /// The time until it goes off. 0 keeps the setting `thrown.fuse_s`.
    pub fuse_s: f32,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Extensible for WlThrow {
    const FIRST_SIZE: usize = offset_of!(Self, fuse_s) + size_of::<f32>();
}

impl WlThrow {
    fn of(&self, explosion: Explosion, way: Option<WlVec3>) -> CallResult<Throw> {
        check_flags(self.flags, WlThrowFlags::AtTarget as u32)?;
        let [velocity, target] = [self.velocity, self.target].map(<[f32; 2]>::from);
        let throw = match (self.flags & WlThrowFlags::AtTarget as u32 != 0, way) {
            (false, None) if target == [0.0; 2] => Throw::new(explosion, velocity),
            (false, Some(_)) if target == [0.0; 2] => {
                Throw::new_3d(explosion, self.velocity.or_3d("velocity", way)?.vec3().into())
            }
            (true, _) if velocity == [0.0; 2] => {
                Throw::towards(explosion, self.target.or_3d("target", way)?)
            }
            _ => {
                return Err(bad_argument(String::from(
                    "a throw has either a `velocity`, or a `target` and `WL_THROW_FLAGS_AT_TARGET`",
                )));
            }
        };
        let throw = if self.fuse_s == 0.0 { throw } else { throw.fuse_s(self.fuse_s) };
        Ok(if self.skip_group == 0 { throw } else { throw.skip_group(self.skip_group) })
    }
}

/// Throws an explosive from its `origin`. It bounces and rolls, and goes off wherever it then is. If
/// `burst` is not null, it receives the number that the explosion's source will have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_throw(
    world: *mut WlWorld,
    explosion: *const WlExplosion,
    how: *const WlThrow,
    burst: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { throw(world, explosion, how, burst, Point::default(), None) }
}

/// As `wl_world_throw`, with the way that its fan will point. Zero stands for the way that it is thrown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_throw_aimed(
    world: *mut WlWorld,
    explosion: *const WlExplosion,
    aim: WlVec2,
    how: *const WlThrow,
    burst: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { throw(world, explosion, how, burst, Point::Xy(aim.into()), None) }
}

/// As `wl_world_throw_aimed`, in a 3D world. `origin` stands for the member of that name.
/// `way` is the velocity, or with `WL_THROW_FLAGS_AT_TARGET` the target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_throw_3d(
    world: *mut WlWorld,
    explosion: *const WlExplosion,
    origin: WlVec3,
    aim: WlVec3,
    how: *const WlThrow,
    way: WlVec3,
    burst: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { throw(world, explosion, how, burst, Point::Xyz(aim.into()), Some((origin, way))) }
}

/// The pointers are as the crate's contract says.
unsafe fn throw(
    world: *mut WlWorld,
    explosion: *const WlExplosion,
    how: *const WlThrow,
    burst: *mut u32,
    aim: Point,
    in_3d: Option<(WlVec3, WlVec3)>,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe {
        with_world(world, |world| {
            let how = read_struct("how", how)?;
            let (origin, way) = in_3d.unzip();
            let throw = how.of(WlExplosion::checked(explosion, origin, aim)?, way)?;
            let thrown = match how.thrower {
                0 => world.throw(throw)?,
                thrower => world.throw_as(BodyId::from_bits(thrower), throw)?,
            };
            Out::optional(burst).put(thrown.source.burst.unwrap_or(0))
        })
    }
}

/// Every `WlThrown` that has yet to go off, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_thrown(world: *mut WlWorld, thrown: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::required("thrown", thrown)?;
            let each = instance.simulation.world()?.thrown().map(WlThrown::from);
            out.put(WlArray::refill(&mut instance.buffers.thrown, each))
        })
    }
}
