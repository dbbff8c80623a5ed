//! Projectiles and thrown things: all that flies in real units. Positions are in tiles, and
//! velocities in metres a second.

mod pool;
mod projectile;
mod relay;
mod thrown;

pub(crate) use pool::{Flight, Pool};
pub(crate) use projectile::{Past, Projectile};
pub use projectile::{ProjectileCounts, ProjectileInfo};
pub(crate) use relay::{Relay, ShapeContact, is_in_range};
use serde::{Deserialize, Serialize};
pub(crate) use thrown::Thrown;
use woundline_core::{
    Result, check,
    digest::Digest,
    format::{Storable, stored_list},
    math::{self, Vec2},
    memory,
};

use crate::settings::Settings;

/// A missile passes through whoever sent it for this long.
pub(crate) const SKIPS_SENDER_S: f32 = 1.0;

/// The fastest wind.
const MAX_AIR_MPS: f32 = 1000.0;

/// Returns the wind as the state holds it.
pub fn check_air_velocity(velocity_mps: [f32; 2]) -> Result<Vec2> {
    check::point("the air's velocity", velocity_mps)?;
    let velocity = math::snap2(velocity_mps.into());
    check::within("the air's speed in m/s", velocity.length(), 0.0..=MAX_AIR_MPS).map(|_| velocity)
}

/// Each list is in the order of launch, which is the order in which they fly.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Missiles {
    pub(crate) projectiles: Pool,
    pub(crate) thrown: Vec<Thrown>,
    pub(crate) air_velocity: Vec2,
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
            && (*air_velocity, *refused) == (Vec2::ZERO, 0)
        {
            return digest;
        }
        let digest = digest.value(&(projectiles.len() as u32, air_velocity, refused));
        let digest =
            projectiles.iter().fold(digest, |digest, each| digest.value(&each.to_stored()));
        digest.value(&stored_list(thrown))
    }
}
