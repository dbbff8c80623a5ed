//! Terrain, shards, explosions and shots. It knows hit shapes, not bodies.
//!
//! This crate is internal. It is pinned exactly and may change in any release. Depend on
//! `woundline`, which re-exports the types that are meant for you.

// Each module imports only from those above it.

mod settings;

mod rules;
mod terrain;

mod shapes;
mod shards;

mod events;
mod flight;

mod input;
mod state;

mod journal;
mod systems;

mod save;

mod ballistics;

mod replica;

pub use ballistics::Ballistics;
pub use events::{Cue, CueKind, Detonation, Event, Fired, Hit, TileDamage};
pub use flight::SimdLevel;
pub use input::{Applied, Attack, Burst, Explosion, Impact, Input, Scatter, ShardDef, Shot};
pub use journal::Change;
pub use replica::{
    BallisticsReplica, Patch, RepairRequest, StateHashes, StateSummary, checksum, shot_key,
};
pub use save::retune::renumber;
pub use settings::{
    MAX_MAP_SIDE, MAX_SHARDS, MaterialKind, SECTIONS, Settings, Weapon, WeaponField,
};
pub use shapes::{Armour, Geometry, ShapeDef, ShapeHit, ShapeId, Sweep};
pub use shards::{ShardCounts, ShardInfo, ShardInstance, ShardState};
pub use terrain::{
    Cast, Frame, Material, MaterialId, Terrain, Tile, TileRect, check_map_size, safe_direction,
    unit_direction,
};
