//! Explosives that are thrown, and go off when their fuses end.

use std::mem::offset_of;

use woundline::{BodyId, Explosion, Throw};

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
        common::{WlArray, WlVec2},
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
    fn of(&self, explosion: Explosion) -> CallResult<Throw> {
        check_flags(self.flags, WlThrowFlags::AtTarget as u32)?;
        let [velocity, target] = [self.velocity, self.target].map(<[f32; 2]>::from);
        let throw = match self.flags & WlThrowFlags::AtTarget as u32 != 0 {
            false if target == [0.0; 2] => Throw::new(explosion, velocity),
            true if velocity == [0.0; 2] => Throw::at(explosion, target),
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
    unsafe {
        with_world(world, |world| {
            let how = read_struct("how", how)?;
            let throw = how.of(WlExplosion::checked(explosion)?)?;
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
