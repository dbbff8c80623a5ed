//! One projectile in flight.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use woundline_core::{
    Name,
    math::{IVec3, Vec2, Vec3},
    point,
    source::{ShardId, Source, SourceKind},
    through::Through,
    with_depth,
};

use crate::{
    input::Attack,
    settings::{Round, Tuning},
    shapes::Group,
    terrain::Frame,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Projectile {
    /// The number of its shot, and its index among that shot's pellets.
    pub(crate) id: ShardId,
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    /// The low bits of the tick in which it was fired.
    pub(crate) since: u32,
    /// An index into the tuning's rounds.
    pub(crate) round: u16,
    pub(crate) ricochets: u8,
    /// The tile or voxel that it last went into. It lost the energy for all of that as it went in.
    pub(crate) crossed: Option<[u16; 3]>,
    pub(crate) attack: Attack,
    #[serde(skip)]
    pub(crate) past: Past,
}

/// What a projectile has met. Only its hits depend on this, so a replica is not sent it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Past {
    /// Its shooter.
    pub(crate) skipped: Option<Group>,
    /// The latest bodies and shapes that it has gone into, which it may still be inside.
    pub(crate) passed: ArrayVec<u64, 4>,
    /// How many shapes it has met.
    pub(crate) contacts: u8,
    pub(crate) through: Through,
    pub(crate) origin: Vec2,
    /// The slope at which a pellet leaves the world's plane.
    pub(crate) drift: f32,
    /// For all its flight it meets the shapes as they were so many ticks before.
    pub(crate) lag: Option<f32>,
}

/// The z of each of a projectile's fields, which a file holds apart.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ProjectileDepth {
    pub(crate) position: f32,
    pub(crate) velocity: f32,
    pub(crate) crossed: u16,
}

impl Projectile {
    pub(crate) fn new(id: ShardId, position: Vec3, velocity: Vec3, attack: Attack) -> Self {
        let past = Past { origin: position.truncate(), ..Past::default() };
        Self {
            id,
            position,
            velocity,
            since: 0,
            round: 0,
            ricochets: 0,
            crossed: None,
            attack,
            past,
        }
    }

    #[inline]
    pub(crate) fn crossed_cell(&self) -> Option<IVec3> {
        self.crossed.map(|cell| IVec3::from(cell.map(i32::from)))
    }

    pub(crate) fn depth(&self) -> ProjectileDepth {
        let crossed = self.crossed.map_or(0, |cell| cell[2]);
        ProjectileDepth { position: self.position.z, velocity: self.velocity.z, crossed }
    }

    pub(crate) fn set_depth(&mut self, depth: ProjectileDepth) {
        (self.position.z, self.velocity.z) = (depth.position, depth.velocity);
        self.crossed.iter_mut().for_each(|cell| cell[2] = depth.crossed);
    }

    pub(crate) fn source(&self, round: &Round) -> Source {
        let mut source = self.attack.source(SourceKind::Bullet, round.name, self.id.burst());
        source.shard = Some(self.id);
        source
    }

    pub(crate) fn info(&self, tuning: &Tuning, frame: Frame) -> ProjectileInfo {
        let round = &tuning.rounds[usize::from(self.round)];
        let motion = [
            frame.place_out(self.position),
            frame.offset_out(self.velocity * tuning.tiles_per_metre),
        ];
        let ([position, velocity], depth) = point::split(motion);
        ProjectileInfo {
            id: self.id,
            cartridge: round.cartridge,
            position,
            velocity,
            depth,
            speed_mps: self.velocity.length(),
            source: self.source(round),
        }
    }
}

/// One projectile, in the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectileInfo {
    /// The number of its shot, and its index among that shot's pellets.
    pub id: ShardId,
    /// Its cartridge.
    pub cartridge: Name,
    /// Where it is.
    pub position: [f32; 2],
    /// How it moves.
    pub velocity: [f32; 2],
    /// Its speed over the ground.
    pub speed_mps: f32,
    /// What fired it, and who.
    pub source: Source,
    #[doc(hidden)]
    pub depth: Option<[f32; 2]>,
}

with_depth!(ProjectileInfo { 0: position => position_3d, 1: velocity => velocity_3d });

/// The use of the pools of projectiles and thrown things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProjectileCounts {
    /// Projectiles in flight.
    pub flying: u32,
    /// The most that there can be: the setting `projectiles.capacity`.
    pub capacity: u32,
    /// How many have ever been refused because the pool was full.
    pub refused: u64,
    /// Thrown things that have yet to go off.
    pub thrown: u32,
}
