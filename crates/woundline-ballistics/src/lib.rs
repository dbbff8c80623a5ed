//! Terrain, shards, explosions, shots, projectiles and thrown things. It knows hit shapes, not bodies.
//!
//! This crate is internal. It is pinned exactly and may change in any release. Depend on
//! `woundline`, which re-exports the types that are meant for you.

// Each module imports only from those above it.

mod settings;

mod rules;

mod terrain;

mod index;

mod level;

mod scenery;

mod shapes;
mod shards;

mod events;
mod flight;

mod input;

mod missiles;

mod state;

mod journal;
mod systems;

mod save;

mod ballistics;

mod replica;

pub use ballistics::{Ballistics, UnwrittenShards};
pub use events::{
    BlastWave, BulletHit, BulletImpact, Cue, CueKind, Detonation, Event, Fired, Hit, ImpactKind,
    LevelDamage, ThrownInfo, TileDamage, Tracer, Tracer3d,
};
pub use flight::SimdLevel;
pub use input::{
    Applied, Attack, Burst, Explosion, Impact, Input, LevelInput, ProjectileDef, Scatter, ShardDef,
    Shot, Throw,
};
pub use journal::Change;
pub use level::{
    Level, LevelCast, LevelElement, MAX_TRIANGLES, Mesh, MeshId, MeshRef, MeshStore, VoxelBox,
    VoxelGrid, check_level_size,
};
pub use missiles::{ProjectileCounts, ProjectileInfo, check_air_velocity};
pub use replica::{
    BallisticsReplica, Patch, RepairRequest, StateHashes, StateSummary, checksum, projectile_key,
    shot_key,
};
pub use save::retune::renumber;
pub use scenery::Scenery;
pub use settings::{
    Bullet, MAX_FLIGHT_S, MAX_MAP_SIDE, MAX_SHARDS, MaterialKind, SECTIONS, Settings, Weapon,
    WeaponField,
};
pub use shapes::{
    AnyGeometry, Armour, Geometry, Geometry3d, MAX_HISTORY_S, Moment, PartTurn, PastShape,
    ShapeDef, ShapeHit, ShapeId, Sweep, TELEPORT_MPS,
};
pub use shards::{ShardCounts, ShardInfo, ShardInstance, ShardInstance3d, ShardState};
pub use state::EVENT_CAPACITY_3D;
pub use systems::passage::Flesh;
pub use terrain::{
    Cast, Frame, Material, MaterialId, Terrain, Tile, TileRect, check_map_size, find_material,
    safe_direction, unit_vector,
};
