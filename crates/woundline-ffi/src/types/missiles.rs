//! Projectiles and thrown things, as elements of the arrays that C reads.

use woundline::{ProjectileInfo, ThrownInfo};

use super::common::{WlName, WlSource, WlVec2};

/// One projectile in flight.
#[repr(C)]
pub struct WlProjectile {
    /// What fired it, and who. Its `shard` is the projectile's id.
    pub source: WlSource,
    /// Where it is.
    pub position: WlVec2,
    /// In the game's units a second.
    pub velocity: WlVec2,
    /// Its speed over the ground.
    pub speed_mps: f32,
    /// Its cartridge.
    pub cartridge: WlName,
}

impl From<ProjectileInfo> for WlProjectile {
    fn from(info: ProjectileInfo) -> Self {
        Self {
            source: info.source.into(),
            position: info.position.into(),
            velocity: info.velocity.into(),
            speed_mps: info.speed_mps,
            cartridge: info.cartridge.into(),
        }
    }
}

/// An explosive that has been thrown, and has yet to go off.
#[repr(C)]
pub struct WlThrown {
    /// Its kind, as `weapon`, who threw it, and the number that its explosion will have.
    pub source: WlSource,
    /// Where it is.
    pub position: WlVec2,
    /// In the game's units a second.
    pub velocity: WlVec2,
    /// The time until it goes off.
    pub fuse_s: f32,
}

impl From<ThrownInfo> for WlThrown {
    fn from(info: ThrownInfo) -> Self {
        Self {
            source: info.source.into(),
            position: info.position.into(),
            velocity: info.velocity.into(),
            fuse_s: info.fuse_s,
        }
    }
}
