//! All that is known of a shard, as an element of the arrays that C reads.

use woundline::{ShardInfo, ShardState};

use crate::types::common::{WlName, WlSource, WlVec2};

/// What a shard is doing.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlShardState {
    /// In the air or the water.
    Flying,
    /// In the face of a tile.
    Stuck,
    /// Lying on a floor.
    Debris,
}

/// One shard, for the rules of a game. To draw shards, use `WlShard`.
#[repr(C)]
pub struct WlShardInfo {
    /// Its id, as in the `shard` of a hit's source.
    pub id: u64,
    /// What threw it, and who.
    pub source: WlSource,
    /// What it is doing.
    pub state: WlShardState,
    /// Where it is.
    pub position: WlVec2,
    /// Zero at rest.
    pub velocity: WlVec2,
    /// From 0 to 1.
    pub heat: f32,
    /// Its diameter before it began to shrink.
    pub size: f32,
    /// 1, until it fades at the end of its life. Below 1 it is harmless.
    pub opacity: f32,
    /// Such as "medium".
    pub weight_class: WlName,
    /// Such as "metal".
    pub material: WlName,
    /// In a 3D world, the z of `position`.
    pub position_z: f32,
    /// In a 3D world, the z of `velocity`.
    pub velocity_z: f32,
    /// A fragment's own mass, or that of a shard's class.
    pub mass_g: f32,
}

impl From<ShardInfo> for WlShardInfo {
    fn from(shard: ShardInfo) -> Self {
        Self {
            id: shard.id.to_bits(),
            source: shard.source.into(),
            state: match shard.state {
                ShardState::Flying => WlShardState::Flying,
                ShardState::Stuck => WlShardState::Stuck,
                _ => WlShardState::Debris,
            },
            position: shard.position.into(),
            velocity: shard.velocity.into(),
            heat: shard.heat,
            size: shard.size,
            opacity: shard.opacity,
            weight_class: shard.class.into(),
            material: shard.material.into(),
            position_z: shard.position_3d()[2],
            velocity_z: shard.velocity_3d()[2],
            mass_g: shard.mass_g,
        }
    }
}
