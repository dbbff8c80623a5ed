//! Terrain, shards, explosions and shots. It knows hit shapes, not bodies.
//!
//! This crate is internal. It is pinned exactly and may change in any release. Depend on
//! `woundline`, which re-exports the types that are meant for you.

mod ballistics;
mod burst;
mod crater;
mod cue;
mod event;
mod explosion;
mod flight;
mod frame;
mod hit;
mod input;
mod outcome;
mod pool;
mod replica;
mod retune;
mod save;
mod settings;
mod shapes;
mod shard;
mod shot;
mod terrain;
mod tuning;
mod view;
mod weapon;

pub use ballistics::Ballistics;
pub use burst::{Attack, Burst, Scatter, ShardDef};
pub use cue::{Cue, CueKind};
pub use event::{Event, TileDamage};
pub use explosion::{Detonation, Explosion};
pub use flight::SimdLevel;
pub use frame::Frame;
pub use hit::Hit;
pub use input::{Applied, Input};
pub use replica::{Change, Patch, Survey, Wanted};
pub use retune::renumber;
pub use settings::{MAX_SHARDS, MaterialKind, SECTIONS, Settings};
pub use shapes::{Armour, Geometry, ShapeDef, ShapeId};
pub use shot::{Fired, Impact, Shot, safe_direction};
pub use terrain::{
    Cast, MAX_MAP_SIDE, Material, MaterialId, Terrain, Tile, TileRect, check_map_size,
};
pub use view::{ShardCounts, ShardInfo, ShardInstance, ShardState};
pub use weapon::{Weapon, WeaponField};
