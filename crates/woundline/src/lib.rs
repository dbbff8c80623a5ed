//! Damage for multiplayer games. A blast throws shards through destructible terrain, shards wound
//! bodies, and wounds bleed, starve tissue of oxygen and kill. The same seed and calls give the
//! same bits on every machine, and a warmed-up step allocates nothing.
//!
//! Start with [`World`]. The game owns the loop: it calls methods, runs a tick, and reads events.
//!
//! ```
#![doc = include_str!("../examples/embed.rs")]
//! ```
//!
//! Many types implement serde's traits, for the library's own files and messages. Those forms may
//! change in any release; store [saves](World::save) and [settings](Settings::to_toml) instead.

pub mod console;
mod creature;
mod event;
mod input;
#[doc(hidden)]
pub mod internal;
mod journal;
mod map;
mod output;
mod recorder;
mod replay;
mod rig;
mod save;
mod self_test;
mod settings;
mod stages;
mod state;
mod world;

pub use creature::{Creature, Posture};
pub use event::{Event, EventKind};
pub use map::{Map, Map3d};
pub use replay::{Divergence, Replay, Subsystem};
pub use rig::{
    bones::{BonePose, BonePose3d},
    mount::{PartPose3d, Pose3d},
    pose::{PartPose, Pose},
};
pub use save::Snapshot;
pub use self_test::self_test;
pub use settings::Settings;
pub use world::World;
pub use woundline_ballistics::{
    Armour, Attack, BulletImpact, Burst, Cast, Detonation, Explosion, Fired, Geometry, Geometry3d,
    Hit, Impact, ImpactKind, Level, LevelCast, LevelDamage, LevelElement, Material, MaterialId,
    MaterialKind, Mesh, MeshId, ProjectileCounts, ProjectileDef, ProjectileInfo, Scatter, ShapeDef,
    ShapeHit, ShapeId, ShardCounts, ShardDef, ShardInfo, ShardInstance, ShardInstance3d,
    ShardState, Shot, SimdLevel, Sweep, Terrain, Throw, ThrownInfo, Tile, TileDamage, TileRect,
    Tracer, Tracer3d, VoxelBox, VoxelGrid, Weapon, WeaponField,
};
/// Bodies without a world, with their own `Settings` and `Event`.
pub use woundline_body as body;
pub use woundline_body::{
    Advanced, Advice, Aim, Air, Anatomy, ArmourFate, Assembly, Attacker, Autopsy, Blow, BlowKind,
    Bodies, BodyDef, BodyEvent, BodyId, BreathSign, Breathing, Condition, DamageType, DeathCause,
    EffectFn, EffectState, EffectStep, Error, ErrorKind, Exposure, Faculty, Finding, Forecast,
    Harm, HeartRhythm, ItemFate, Layer, Location, Mind, Name, PartId, PartInfo, PartRef, PulseSign,
    Responsiveness, Result, Severance, ShardId, Side, Signs, SkinSign, Solid, SolidKind, Source,
    SourceKind, StepKind, Through, Track, TrackEnd, TrackInfo, TrackPath, TrackStep, Treatment,
    Vitals, WoundCounts, WoundInfo, WoundKind,
};
pub use woundline_fx::{ParticleCounts, ParticleInstance, ParticleInstance3d, ParticlePool};

/// The largest scenario, settings or creature file, in bytes. A host need never read more than
/// one byte past it.
pub const MAX_FILE_BYTES: usize = woundline_core::encoding::MAX_FILE_BYTES;

/// Rises with each release whose results differ from the last one's, given the same seed and calls.
pub const SIMULATION_VERSION: u32 = 2;
