//! Projectiles and thrown things: all that flies in real units. Positions are in tiles, and
//! velocities in metres a second.

mod pool;
mod projectile;
mod relay;
mod thrown;

pub(crate) use pool::{Flight, Pool};
pub(crate) use projectile::{Past, Projectile, ProjectileDepth};
pub use projectile::{ProjectileCounts, ProjectileInfo};
pub(crate) use relay::{Relay, ShapeContact, is_in_range};
use serde::{Deserialize, Serialize};
pub(crate) use thrown::Thrown;
use woundline_core::{
    Result, check,
    digest::Digest,
    format::{Storable, stored_list},
    math::{self, Vec3},
    memory,
    point::Point,
};

use crate::settings::Settings;

/// A missile passes through whoever sent it for this long.
pub(crate) const SKIPS_SENDER_S: f32 = 1.0;

/// The fastest wind.
const MAX_AIR_MPS: f32 = 1000.0;

/// Returns the wind as the state holds it.
pub fn check_air_velocity(velocity_mps: Point, is_3d: bool) -> Result<Vec3> {
    let velocity = math::snap3(velocity_mps.checked("the air's velocity", is_3d)?);
    check::within("the air's speed in m/s", velocity.length(), 0.0..=MAX_AIR_MPS).map(|_| velocity)
}

/// Each list is in the order of launch, which is the order in which they fly.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Missiles {
    pub(crate) projectiles: Pool,
    pub(crate) thrown: Vec<Thrown>,
    pub(crate) air_velocity: Vec3,
    /// How many projectiles have ever been refused.
    pub(crate) refused: u64,
}

impl Missiles {
    pub(crate) fn new(settings: &Settings) -> Result<Self> {
        Ok(Self {
            projectiles: Pool::new(settings.projectiles.capacity)?,
            thrown: memory::reserved(settings.thrown.capacity)?,
            ..Self::default()
        })
    }

    pub(crate) fn clear(&mut self) {
        self.projectiles.replace([]);
        self.thrown.clear();
    }

    /// Unlike a clone, it keeps the room that has been reserved.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.projectiles.replace(other.projectiles.iter());
        self.thrown.clone_from(&other.thrown);
        (self.air_velocity, self.refused) = (other.air_velocity, other.refused);
    }

    /// Adds what a replica shares to a hash. While it is all idle, it adds nothing.
    pub(crate) fn add_to(&self, digest: Digest) -> Digest {
        let Self { projectiles, thrown, air_velocity, refused } = self;
        if projectiles.is_empty()
            && thrown.is_empty()
            && (*air_velocity, *refused) == (Vec3::ZERO, 0)
        {
            return digest;
        }
        let mut digest =
            digest.value(&(projectiles.len() as u32, air_velocity.to_stored(), refused));
        digest = projectiles.iter().fold(digest, |digest, each| digest.value(&each.to_stored()));
        digest = digest.value(&stored_list(thrown));
        // A 2D world has none of these, but for the aim of a fan.
        let depths = projectiles
            .iter()
            .flat_map(|each| [each.position.z, each.velocity.z, each.depth().crossed.into()]);
        let aims = thrown
            .iter()
            .flat_map(|each| each.explosion.aim.map_or([0.0; 3], |aim| aim.vec3().into()));
        let rest = thrown
            .iter()
            .flat_map(|each| [each.position.z, each.velocity.z])
            .chain(aims)
            .chain([air_velocity.z]);
        let used = depths.chain(rest).zip(0_u32..).filter(|(each, _)| *each != 0.0);
        used.fold(digest, |digest, each| digest.value(&each))
    }
}
