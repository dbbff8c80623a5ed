//! What happened to the terrain and the shapes.

mod cue;
mod hit;
mod impact;
mod tracer;

use serde::{Deserialize, Serialize};
use woundline_core::{source::Source, with_depth};

pub(crate) use cue::CueBuffer;
pub use cue::{Cue, CueKind};
pub use hit::{BlastWave, BulletHit, Hit};
pub use impact::{BulletImpact, ImpactKind};
pub(crate) use tracer::Tracers;
pub use tracer::{Tracer, Tracer3d};

use crate::{
    level::{LevelElement, VoxelBox},
    shapes::{Armour, ShapeId},
    terrain::{MaterialId, TileRect},
};

/// Something that happened. The world that drains it adds the tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// An explosion went off. It comes before the damage that it did.
    Explosion(Detonation),
    /// A shot was fired. It comes before the damage that it did.
    Shot(Fired),
    /// A tile was damaged or broken.
    TileDamaged(TileDamage),
    /// Tiles in this rectangle changed.
    TerrainChanged(TileRect),
    /// A shape was hit.
    Hit(Hit),
    /// A shape's armour wore out. It follows the hit that did it.
    ArmourWornOut(ShapeId, Armour),
    /// A bullet met the face of a tile. It comes before the damage that it did.
    Impact(BulletImpact),
    /// Something was thrown.
    Thrown(ThrownInfo),
    /// A physical explosive's wave reached a body.
    Blast(BlastWave),
    /// A voxel or a triangle was damaged.
    LevelDamaged(LevelDamage),
    /// These voxels changed, or with `None`, the meshes or the whole level did.
    LevelChanged(Option<VoxelBox>),
}

/// Damage to one voxel or triangle. A triangle's is only reported, for the game to apply, and so is
/// a voxel's with host-owned terrain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LevelDamage {
    /// The voxel or triangle. A blast names only the nearest triangle of each mesh.
    pub element: LevelElement,
    /// The middle of the voxel, or the point on the triangle.
    pub point: [f32; 3],
    /// What it was made of.
    pub material: MaterialId,
    /// The health that it lost.
    pub damage: u16,
    /// Whether that was all that a voxel had left, or all that a triangle's material has.
    pub broken: bool,
    /// What did it, and who.
    pub source: Source,
}

/// An explosive that has been thrown, and has yet to go off. Lengths are in the game's units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ThrownInfo {
    /// Its kind, as `weapon`, who threw it, and the number that its explosion will have.
    pub source: Source,
    /// Where it is.
    pub position: [f32; 2],
    /// How it moves.
    pub velocity: [f32; 2],
    /// The time until it goes off.
    pub fuse_s: f32,
    #[doc(hidden)]
    pub depth: Option<[f32; 2]>,
}

with_depth!(ThrownInfo { 0: position => position_3d, 1: velocity => velocity_3d });

/// Damage to one tile. With host-owned terrain it is only reported, for the game to apply.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TileDamage {
    /// The tile's column and row.
    pub tile: [u32; 2],
    /// What it was made of.
    pub material: MaterialId,
    /// The health that it lost.
    pub damage: u16,
    /// Whether it broke, having no health left.
    pub broken: bool,
    /// What did it, and who.
    pub source: Source,
}

/// An explosion that went off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Detonation {
    /// Its kind, as `weapon`, the number of its burst, and who is behind it.
    pub source: Source,
    /// Where.
    pub origin: [f32; 2],
    /// How far its blast reached, in the game's units.
    pub range: f32,
    /// The shards of its own that took off.
    pub shards: u32,
    /// The further shards that broken tiles threw.
    pub secondary_shards: u32,
    /// The shards that did not take off, because the pool was full of flying ones.
    pub refused_shards: u32,
    /// The tiles or voxels that the blast broke.
    pub broken_tiles: u32,
    /// Whether it should be shown with a flash, sparks and smoke.
    pub effects: bool,
    #[doc(hidden)]
    pub depth: Option<[f32; 1]>,
}

with_depth!(Detonation { 0: origin => origin_3d });

/// A shot that was fired.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fired {
    /// Its weapon, its number, and who fired it.
    pub source: Source,
    /// Its weapon's power. A cartridge has a point for each 12.5 J at the muzzle.
    pub power: f32,
    /// Where it began.
    pub origin: [f32; 2],
    /// Where a ray first met a shape or a solid tile, or else where it ended. Projectiles have yet
    /// to fly, so for them it is `origin`.
    pub end: [f32; 2],
    /// The shape that the ray met first. That hit lands with the next step's.
    pub shape: Option<ShapeId>,
    /// The tile that the ray met first.
    pub tile: Option<[u32; 2]>,
    /// The shards that it chipped off.
    pub chips: u32,
    /// The projectiles that took off; 0 for a ray.
    pub projectiles: u32,
    /// The projectiles that did not take off, because their pool was full.
    pub refused: u32,
    /// In a 3D world, the voxel or triangle that the ray met first.
    pub element: Option<LevelElement>,
    #[doc(hidden)]
    pub depth: Option<[f32; 2]>,
}

with_depth!(Fired { 0: origin => origin_3d, 1: end => end_3d });
