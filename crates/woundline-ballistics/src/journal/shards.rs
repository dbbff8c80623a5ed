//! The compact forms in which single shards and their ids are sent.

use bytemuck::Zeroable;
use serde::{Deserialize, Serialize};
use woundline_core::{
    math::{Vec2, Vec3},
    point::Point,
    source::{ShardId, join_id, split_id},
};

use crate::{
    settings::Tuning,
    shards::{BALL, BREAKS_TILES, CoolingClock, FRAGMENT, Shard, ShardData},
};

/// An id, as its difference from the one before it in a sorted batch. The first counts from 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum IdDelta {
    /// The next index of the same burst.
    Next,
    /// This index of the same burst.
    Index(u32),
    /// This many bursts later, with this index.
    Whole(u32, u32),
    /// The same, with this path of shatterings.
    Piece(u32, u32, u16),
    /// Another piece of the same shard, with this path of shatterings.
    Sibling(u16),
}

impl IdDelta {
    pub(crate) fn encode(ids: impl IntoIterator<Item = ShardId>) -> impl Iterator<Item = Self> {
        ids.into_iter().scan((0, 0), |last, id| {
            let (burst, index, path) = split_id(id);
            let (before, next) = std::mem::replace(last, (burst, index + 1));
            Some(match (burst.wrapping_sub(before), path) {
                (0, 0) if index == next => Self::Next,
                (0, 0) => Self::Index(index),
                (bursts, 0) => Self::Whole(bursts, index),
                (0, path) if index + 1 == next => Self::Sibling(path),
                (bursts, path) => Self::Piece(bursts, index, path),
            })
        })
    }

    pub(crate) fn decode(steps: impl Iterator<Item = Self>) -> impl Iterator<Item = ShardId> {
        steps.scan((0_u32, 0_u32), |last, step| {
            let (bursts, index, path) = match step {
                Self::Next => (0, last.1, 0),
                Self::Index(index) => (0, index, 0),
                Self::Whole(bursts, index) => (bursts, index, 0),
                Self::Piece(bursts, index, path) => (bursts, index, path),
                Self::Sibling(path) => (0, last.1.wrapping_sub(1), path),
            };
            *last = (last.0.wrapping_add(bursts), index.wrapping_add(1));
            Some(join_id(last.0, index, path))
        })
    }
}

/// A new shard. Its size and rotation are derived from its id by integer arithmetic.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Spawn {
    id: IdDelta,
    start: Start,
    /// Two little-endian `i16`, where 32,767 is `shards.max_speed`.
    velocity: [[u8; 2]; 2],
    class: u8,
    material: u8,
    /// In 255ths.
    heat: u8,
}

/// Where a shard starts and what threw it, if those differ from the shard before it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Start {
    Same,
    At([f32; 2]),
    From([f32; 2], Cause),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Cause {
    weapon: u8,
    instigator: u64,
    tag: u64,
    breaks_tiles: bool,
}

/// A shard that has come to rest.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rest {
    pub(crate) id: IdDelta,
    position: [f32; 2],
    /// The high five bits of its rotation, then three for the side that it rests on and how.
    orientation: u8,
}

/// What a [`Spawn`] lacks for a fragment, or for any shard of a 3D world.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SpawnDepth {
    z: f32,
    /// In place of the spawn's, which cannot hold a fragment's.
    velocity: [f32; 3],
    /// The step of a fragment's mass, and whether it is a ball.
    fragment: Option<(u8, bool)>,
}

/// What a [`Rest`] lacks in a 3D world.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RestDepth {
    z: f32,
    support_bits: u8,
}

/// A fragment as it leaves a shape that it has gone through or glanced off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Deflection {
    pub(crate) id: IdDelta,
    position: Point,
    velocity: Point,
    counts: u8,
    came_through: u8,
}

impl SpawnDepth {
    /// It is empty if none of the shards needs one.
    pub(crate) fn encode(shards: &[Shard], is_3d: bool) -> Vec<Self> {
        let encode = |Shard { position, velocity, data, .. }: &Shard| Self {
            z: position.z,
            velocity: (*velocity).into(),
            fragment: data.is_fragment().then_some((data.size, data.flags & BALL != 0)),
        };
        let is_needed = is_3d || shards.iter().any(|shard| shard.data.is_fragment());
        shards.iter().filter(|_| is_needed).map(encode).collect()
    }

    pub(crate) fn add_to(&self, shard: &mut Shard) {
        (shard.position.z, shard.velocity) = (self.z, self.velocity.into());
        if let Some((size, is_ball)) = self.fragment {
            shard.data.size = size;
            shard.data.flags |= FRAGMENT | if is_ball { BALL } else { 0 };
        }
    }
}

impl RestDepth {
    pub(crate) fn of(shard: &Shard) -> Self {
        Self { z: shard.position.z, support_bits: shard.data.support_bits() }
    }

    pub(crate) fn add_to(&self, shard: &mut Shard) {
        shard.position.z = self.z;
        shard.data.set_support_bits(self.support_bits);
    }
}

impl Deflection {
    /// `shards` are in order of id.
    pub(crate) fn encode(shards: &[Shard]) -> Vec<Self> {
        let encode = |(id, Shard { position, velocity, data, .. }): (IdDelta, &Shard)| Self {
            id,
            position: Point::compact(*position),
            velocity: Point::compact(*velocity),
            counts: data.counts,
            came_through: data.damage_percent,
        };
        ids(shards).zip(shards).map(encode).collect()
    }

    /// The shard is unchecked.
    pub(crate) fn apply(&self, shard: Shard) -> Shard {
        let data =
            ShardData { counts: self.counts, damage_percent: self.came_through, ..shard.data };
        Shard { position: self.position.vec3(), velocity: self.velocity.vec3(), data, ..shard }
    }
}

const SUPPORT_BITS: u8 = 0b111;
const FULL_SPEED: f32 = i16::MAX as f32;

fn ids(shards: &[Shard]) -> impl Iterator<Item = IdDelta> {
    IdDelta::encode(shards.iter().map(|shard| shard.data.id()))
}

impl Spawn {
    /// `shards` are in order of id.
    pub(crate) fn encode(shards: &[Shard], tuning: &Tuning, cooling: CoolingClock) -> Vec<Self> {
        let mut last = (Vec2::ZERO, Cause::default());
        let scale = FULL_SPEED / tuning.shards.max_speed;
        let encode = |(id, Shard { position, velocity, data, .. }): (IdDelta, &Shard)| {
            let (position, velocity) = (&position.truncate(), velocity.truncate());
            let (weapon, instigator, tag) = (data.weapon, data.instigator, data.tag);
            let cause = Cause { weapon, instigator, tag, breaks_tiles: data.breaks_tiles() };
            let before = std::mem::replace(&mut last, (*position, cause));
            let start = match (before.0 == *position, before.1 == cause) {
                (true, true) => Start::Same,
                (false, true) => Start::At((*position).into()),
                _ => Start::From((*position).into(), cause),
            };
            let velocity =
                velocity.to_array().map(|each| (libm::roundf(each * scale) as i16).to_le_bytes());
            let heat = (cooling.heat(data) * 255.0 + 0.5) as u8;
            Self { id, start, velocity, class: data.class, material: data.material, heat }
        };
        ids(shards).zip(shards).map(encode).collect()
    }

    /// The shards are unchecked, and have no size, rotation or age yet.
    pub(crate) fn decode<'a>(
        spawns: &'a [Self],
        tuning: &Tuning,
        cooling: CoolingClock,
    ) -> impl Iterator<Item = Shard> + use<'a> {
        let (mut position, mut cause) = (Vec2::ZERO, Cause::default());
        let scale = tuning.shards.max_speed / FULL_SPEED;
        IdDelta::decode(spawns.iter().map(|spawn| spawn.id)).zip(spawns).map(move |(id, spawn)| {
            match spawn.start {
                Start::Same => {}
                Start::At(point) => position = point.into(),
                Start::From(point, new) => (position, cause) = (point.into(), new),
            }
            let data = ShardData {
                id: id.to_bits(),
                tag: cause.tag,
                instigator: cause.instigator,
                weapon: cause.weapon,
                flags: if cause.breaks_tiles { BREAKS_TILES } else { 0 },
                class: spawn.class,
                material: spawn.material,
                cold_at: cooling.cold_at(f32::from(spawn.heat) / 255.0),
                ..ShardData::zeroed()
            };
            let velocity = spawn.velocity.map(|each| f32::from(i16::from_le_bytes(each)) * scale);
            Shard {
                position: position.extend(0.0),
                velocity: Vec2::from(velocity).extend(0.0),
                since: 0,
                data,
            }
        })
    }
}

impl Rest {
    /// `shards` are in order of id.
    pub(crate) fn encode(shards: &[Shard]) -> Vec<Self> {
        let encode = |(id, Shard { position, data, .. }): (IdDelta, &Shard)| Self {
            id,
            position: position.truncate().into(),
            orientation: data.rotation & !SUPPORT_BITS | data.support_bits() & SUPPORT_BITS,
        };
        ids(shards).zip(shards).map(encode).collect()
    }

    pub(crate) fn place(&self, shard: &mut Shard) {
        shard.position = Vec3::new(self.position[0], self.position[1], 0.0);
        shard.data.rotation = self.orientation & !SUPPORT_BITS;
        shard.data.set_support_bits(self.orientation & SUPPORT_BITS);
    }
}
