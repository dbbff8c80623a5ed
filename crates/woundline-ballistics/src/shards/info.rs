//! Shards as the game reads them.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use woundline_core::{
    Name, math, point,
    source::{ShardId, Source, SourceKind},
    with_depth,
};

use super::{CoolingClock, Pool, Shard};
use crate::{settings::Tuning, terrain::Frame};

/// What a shard is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShardState {
    /// In the air or the water.
    Flying,
    /// In the face of a tile.
    Stuck,
    /// Lying on a floor.
    Debris,
}

impl ShardState {
    /// The state as a lower-case word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flying => "flying",
            Self::Stuck => "stuck",
            Self::Debris => "debris",
        }
    }
}

/// The use of the shard pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShardCounts {
    /// Shards in flight.
    pub flying: u32,
    /// Shards in the face of a tile.
    pub stuck: u32,
    /// Shards lying on a floor.
    pub debris: u32,
    /// The most that there can be: the setting `shards.capacity`.
    pub capacity: u32,
    /// How many resting shards have ever been removed to make room for new ones.
    pub evicted: u64,
    /// How many new shards have ever been refused because the pool was full of flying ones.
    pub refused: u64,
}

/// One shard, in the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShardInfo {
    /// Its id.
    pub id: ShardId,
    /// What it is doing.
    pub state: ShardState,
    /// Where it is.
    pub position: [f32; 2],
    /// Zero at rest.
    pub velocity: [f32; 2],
    /// Its weight class.
    pub class: Name,
    /// Its material.
    pub material: Name,
    /// From 0 to 1.
    pub heat: f32,
    /// Its diameter before it began to shrink.
    pub size: f32,
    /// 1, until it fades at the end of its life. Below 1 it is harmless.
    pub opacity: f32,
    /// What threw it, and who.
    pub source: Source,
    /// A fragment's own mass, or that of a shard's class.
    pub mass_g: f32,
    #[doc(hidden)]
    pub depth: Option<[f32; 2]>,
}

with_depth!(ShardInfo { 0: position => position_3d, 1: velocity => velocity_3d });

/// One shard as a renderer wants it: 40 bytes of plain data for an instance buffer. This layout
/// never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ShardInstance {
    /// Where it is, in the game's units.
    pub position: [f32; 2],
    /// For drawing between ticks, and for streaks.
    pub velocity: [f32; 2],
    /// Its diameter, which shrinks as it fades.
    pub size: f32,
    /// In radians.
    pub rotation: f32,
    /// From 0 to 1.
    pub heat: f32,
    /// From 1 to 0.
    pub opacity: f32,
    /// The index of its material among the settings' shard materials.
    pub material: u32,
    /// The index of its weight class among the settings' classes.
    pub class: u32,
}

/// A [`ShardInstance`] of a 3D world, in 48 bytes. This layout never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ShardInstance3d {
    /// Where it is, in metres.
    pub position: [f32; 3],
    /// For drawing between ticks, and for streaks.
    pub velocity: [f32; 3],
    /// Its diameter, which shrinks as it fades.
    pub size: f32,
    /// In radians, about any axis that the renderer likes.
    pub rotation: f32,
    /// From 0 to 1.
    pub heat: f32,
    /// From 1 to 0.
    pub opacity: f32,
    /// The index of its material among the settings' shard materials.
    pub material: u32,
    /// The index of its weight class among the settings' classes.
    pub class: u32,
}

impl ShardInstance3d {
    #[doc(hidden)]
    #[inline]
    pub fn flat(self) -> ShardInstance {
        let Self {
            position: [x, y, _],
            velocity: [vx, vy, _],
            size,
            rotation,
            heat,
            opacity,
            material,
            class,
        } = self;
        ShardInstance {
            position: [x, y],
            velocity: [vx, vy],
            size,
            rotation,
            heat,
            opacity,
            material,
            class,
        }
    }
}

/// The opacity of a resting shard: 1, until it fades at the end of its life.
pub(crate) fn opacity(shard: &Shard, now: u32, tuning: &Tuning) -> f32 {
    let life = tuning.lifetimes[shard.data.queue(tuning.classes.len())];
    let left = life.saturating_sub(now.wrapping_sub(shard.since)) as f32 / life as f32;
    if left < tuning.shards.fade_share {
        math::min(left / tuning.shards.fade_share, 1.0)
    } else {
        1.0
    }
}

/// Reads the pool in the game's units.
#[derive(Clone, Copy)]
pub(crate) struct ShardView<'a> {
    pub(crate) pool: &'a Pool,
    pub(crate) tuning: &'a Tuning,
    pub(crate) frame: Frame,
    pub(crate) cooling: CoolingClock,
    pub(crate) now: u32,
}

impl ShardView<'_> {
    pub(crate) fn counts(self) -> ShardCounts {
        let pool = self.pool;
        ShardCounts {
            flying: pool.flying().len() as u32,
            stuck: pool.stuck,
            debris: pool.resting().len() as u32 - pool.stuck,
            capacity: pool.capacity(),
            evicted: pool.evicted,
            refused: pool.refused,
        }
    }

    pub(crate) fn infos(self) -> impl Iterator<Item = ShardInfo> {
        let Self { tuning, frame, cooling, .. } = self;
        self.each().map(move |(Shard { position, velocity, data, .. }, state, opacity)| {
            let ([position, velocity], depth) =
                point::split([frame.place_out(position), frame.offset_out(velocity)]);
            let class = tuning.class(data.class);
            ShardInfo {
                id: data.id(),
                state,
                position,
                velocity,
                class: class.name,
                material: tuning.shard_materials[usize::from(data.material)],
                heat: cooling.heat(&data),
                size: data.diameter(tuning) * frame.tile_size,
                opacity,
                source: data.source(SourceKind::Shard, tuning),
                mass_g: 1000.0
                    * data.fragment(tuning).map_or(class.entry.mass_kg, |size| size.mass_kg),
                depth,
            }
        })
    }

    pub(crate) fn instances(self) -> impl Iterator<Item = (ShardId, ShardInstance3d)> {
        let Self { tuning, frame, cooling, now, .. } = self;
        self.each().map(move |(shard, state, opacity)| {
            let spun = if state == ShardState::Flying { now.wrapping_sub(shard.since) } else { 0 };
            let instance = ShardInstance3d {
                position: frame.place_out(shard.position).vec3().into(),
                velocity: frame.offset_out(shard.velocity).vec3().into(),
                size: shard.data.diameter(tuning) * frame.tile_size * opacity,
                rotation: shard.data.turns_after(spun as f32 * tuning.tick_s) * TAU,
                heat: cooling.heat(&shard.data),
                opacity,
                material: shard.data.material.into(),
                class: shard.data.class.into(),
            };
            (shard.data.id(), instance)
        })
    }

    /// Each shard with its state and opacity, the flying ones first.
    fn each(self) -> impl Iterator<Item = (Shard, ShardState, f32)> {
        let Self { pool, tuning, now, .. } = self;
        let flying = pool.flying().map(|index| (pool.get(index), ShardState::Flying, 1.0));
        flying.chain(pool.resting().map(move |index| {
            let shard = pool.get(index);
            let state = if shard.data.is_stuck() { ShardState::Stuck } else { ShardState::Debris };
            (shard, state, opacity(&shard, now, tuning))
        }))
    }
}
