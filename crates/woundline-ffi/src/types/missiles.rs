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
    /// In a 3D world, the z of `position`.
    pub position_z: f32,
    /// In a 3D world, the z of `velocity`.
    pub velocity_z: f32,
}

impl From<ProjectileInfo> for WlProjectile {
    fn from(info: ProjectileInfo) -> Self {
        Self {
            source: info.source.into(),
            position: info.position.into(),
            velocity: info.velocity.into(),
            speed_mps: info.speed_mps,
            cartridge: info.cartridge.into(),
            position_z: info.position_3d()[2],
            velocity_z: info.velocity_3d()[2],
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
    /// In a 3D world, the z of `position`.
    pub position_z: f32,
    /// In a 3D world, the z of `velocity`.
    pub velocity_z: f32,
}

impl From<ThrownInfo> for WlThrown {
    fn from(info: ThrownInfo) -> Self {
        Self {
            source: info.source.into(),
            position: info.position.into(),
            velocity: info.velocity.into(),
            fuse_s: info.fuse_s,
            position_z: info.position_3d()[2],
            velocity_z: info.velocity_3d()[2],
        }
    }
}
